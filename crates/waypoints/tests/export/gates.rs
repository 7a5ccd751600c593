//! A vault that is entered by a door with a button, and left by one that opens only from inside.

use crate::ktx::assert_playable;
use crate::yard;
use fragmime_core::{Game, Vec3};
use fragmime_nav::{EdgeKind, Graph, Node, Role};
use fragmime_testkit::maps::{block, entity, room};
use fragmime_waypoints::{BotFile, Waypoints};
use fragmime_world::World;

/// The vault lies across the room, between x = -100 and 100. The way round it is at y = 450.
fn vault() -> World {
    let wall = |x| {
        block([x, -512, 0], [x + 8, -48, 256], "wall")
            + &block([x, 48, 0], [x + 8, 400, 256], "wall")
    };
    let door = |x, name| {
        entity(
            "func_door",
            &[("targetname", name), ("angle", "-1")],
            &block([x, -48, 0], [x + 8, 48, 256], "wall"),
        )
    };
    let entities = [
        entity("item_armorInv", &[("origin", "0 0 0")], ""),
        entity("info_player_deathmatch", &[("origin", "-200 0 24")], ""),
        door(-108, "button"),
        door(100, "inside"),
        entity(
            "trigger_multiple",
            &[("target", "inside")],
            &block([40, -48, 0], [90, 48, 64], "trigger"),
        ),
    ];
    room(
        &(wall(-108) + &wall(100) + &block([-100, 392, 0], [100, 400, 256], "wall")),
        &entities.concat(),
    )
}

#[test]
fn what_lies_behind_a_gate_is_linked_but_draws_no_bot_to_it() {
    let (world, floor) = (vault(), |x, y| Vec3::new(x, y, 24.0));
    let [west, armour, east] = [-200.0, 0.0, 200.0].map(|x| floor(x, 0.0));
    let round = [west, floor(-200.0, 450.0), floor(200.0, 450.0), east];
    let item = world.layout().items[0];
    let node = |origin| Node { origin, role: Role::Place, time_share: 0.2 };
    let mut graph =
        Graph { nodes: round.into_iter().chain([armour]).map(node).collect(), edges: Vec::new() };
    (graph.nodes[0].role, graph.nodes[4].role) =
        (Role::Spawn, Role::Item { kind: item.kind, origin: item.origin });
    let walks = round.windows(2).map(|pair| ([pair[0], pair[1]], EdgeKind::Walk));
    for ([one, other], kind) in
        walks.chain([([west, armour], EdgeKind::Door), ([armour, east], EdgeKind::Door)])
    {
        yard::join(&mut graph, [one, other], kind, 9.0, None);
        yard::join(&mut graph, [other, one], kind, 9.0, None);
    }
    let waypoints =
        Waypoints { game: Game::QuakeWorld, map: "room".into(), graph, states: Vec::new() };
    let exported = waypoints.to_ktx(&world, None).unwrap();
    assert!(exported.warnings[0].ends_with("on the way to ra (0 0 24)"), "{:?}", exported.warnings);

    let file = BotFile::parse(str::from_utf8(&exported.bytes).unwrap()).unwrap();
    assert_playable(&file);
    let vault = &file.markers[&0];
    assert_eq!(
        (vault.goal, file.markers.values().filter(|it| it.zone == vault.zone).count()),
        (None, 1)
    );
    let read = Waypoints::from_ktx(&file, &world).unwrap().graph;
    assert!(yard::leads(&read, west, armour) && yard::leads(&read, armour, west));
    let has = |from, to| {
        read.edges
            .iter()
            .any(|it| [it.from, it.to] == [from, to].map(|at| yard::nearest(&read, at)))
    };
    assert!(
        !(has(west, armour) && has(armour, east) || has(east, armour) && has(armour, west)),
        "a short cut"
    );
}
