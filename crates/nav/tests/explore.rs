//! What exploration finds on small maps, and what it makes of a graph that it is given.

use fragmime_nav::{Access, EdgeKind, Graph, NavMap, Obstacle, SPACING, complete, explore};
use fragmime_testkit::maps::{block, entity, point, room};
use fragmime_world::World;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Across the room, from `west` to `east`.
fn band(west: i32, east: i32, top: i32, texture: &str) -> String {
    block([west, -512, 0], [east, 512, top], texture)
}

/// With a spawn in the west and an armour in the east, on floors of these heights.
fn course([west, east]: [i32; 2], brushes: &str, entities: &str) -> World {
    let points = point("info_player_deathmatch", [-400, 0, west + 24])
        + &point("item_armorInv", [420, 0, east]);
    room(brushes, &(points + entities))
}

fn access(world: &World) -> Access {
    NavMap::of(world, explore(world)).access()[0]
}

#[test]
fn each_obstacle_is_named() {
    let door = |keys: &[(&str, &str)]| entity("func_door", keys, &band(300, 316, 256, "metal"));
    let cases = [
        (course([0, 0], "", &door(&[("angle", "-1")])), Access::OnFoot),
        (course([0, 0], "", &door(&[("targetname", "none")])), Access::Blocked(Obstacle::Mover)),
        (course([0, 120], &band(340, 512, 120, "floor"), ""), Access::Blocked(Obstacle::NoWay)),
        (course([120, 0], &band(-512, 340, 120, "floor"), ""), Access::Blocked(Obstacle::Trap)),
        (course([0, 0], &band(200, 512, 30, "*lava"), ""), Access::Blocked(Obstacle::Hazard)),
    ];
    for (world, expected) in cases {
        assert_eq!(access(&world), expected);
        let traps = NavMap::of(&world, explore(&world)).traps().len();
        assert_eq!(traps, usize::from(expected == Access::Blocked(Obstacle::Trap)), "{expected:?}");
    }
}

/// The same graph, as if people had walked all of it.
fn travelled(world: &World) -> Graph {
    let mut graph = explore(world).clone();
    graph.edges.iter_mut().for_each(|edge| (edge.traffic, edge.is_explored) = (3.0, false));
    graph
}

#[test]
fn what_demos_never_showed_is_added_and_their_traffic_stays() {
    let known = travelled(&room(
        &band(0, 512, 256, "wall"),
        &point("info_player_deathmatch", [-400, 0, 24]),
    ));
    let world = course([0, 0], "", "");
    let graph = complete(&known, &world, SPACING);
    assert!(known.nodes.iter().zip(&graph.nodes).all(|(old, new)| old.origin == new.origin));
    assert!(known.edges.iter().all(|edge| graph.edges.contains(edge)));
    assert_eq!(NavMap::of(&world, &graph).access(), [Access::OnFoot]);
}

#[test]
fn a_new_wall_closes_the_ways_that_people_went() {
    let world = course([0, 0], &band(300, 316, 256, "wall"), "");
    let graph = complete(&travelled(&course([0, 0], "", "")), &world, SPACING);
    assert_eq!(NavMap::of(&world, &graph).access(), [Access::Blocked(Obstacle::NoWay)]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    /// A jump rises 45 units, and a landing may step up 18 more.
    #[test]
    fn a_ledge_is_climbed_only_if_a_jump_gets_up_it(west in 250..350, top in prop_oneof![20..42, 66..150]) {
        let world = course([0, top], &band(west, 512, top, "floor"), "");
        prop_assert_eq!(access(&world) == Access::OnFoot, top < 45);
        prop_assert_eq!(explore(&world).edges.iter().any(|it| it.kind == EdgeKind::Jump && it.via.is_some_and(|via| via.z < 30.0)), top < 45);
    }
}
