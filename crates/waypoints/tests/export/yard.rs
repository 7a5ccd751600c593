//! A room with a wall, a lift, a crate, a pillar and a teleporter, and a dense graph over it.

use fragmime_core::{Game, Vec3};
use fragmime_nav::{Edge, EdgeKind, Graph, Node, NodeId, Role, Router};
use fragmime_testkit::maps::{block, entity, room};
use fragmime_waypoints::Waypoints;
use fragmime_world::{Hull, Space, World};

pub const LIFT: Vec3 = Vec3::new(-336.0, -400.0, 32.0);
pub const LEDGE: Vec3 = Vec3::new(-448.0, -400.0, 152.0);
pub const CRATE: Vec3 = Vec3::new(256.0, -64.0, 56.0);
pub const PILLAR: Vec3 = Vec3::new(320.0, 320.0, 152.0);
pub const TELEPORTER: Vec3 = Vec3::new(480.0, -480.0, 24.0);
pub const EXIT: Vec3 = Vec3::new(-256.0, 384.0, 24.0);
pub const SPAWN: Vec3 = Vec3::new(-128.0, 0.0, 24.0);
/// Of the entities below, all but the light, the wall and the armour that is not in deathmatch.
pub const OWN_MARKERS: usize = 8;

pub fn world() -> World {
    let brushes = [
        block([0, -512, 0], [16, 256, 256], "wall"),
        block([-512, -512, 0], [-384, -256, 128], "wall"),
        block([208, -112, 0], [304, -16, 32], "wall"),
        block([272, 272, 0], [368, 368, 128], "wall"),
    ];
    let point = |class, origin| entity(class, &[("origin", origin)], "");
    let entities = [
        point("light", "0 0 200"),
        point("info_player_deathmatch", "-128 0 24"),
        entity("item_armor1", &[("origin", "-128 128 0"), ("spawnflags", "2048")], ""),
        point("item_armorInv", "-448 -400 128"),
        entity("func_wall", &[], &block([500, 500, 240], [512, 512, 256], "wall")),
        entity(
            "func_plat",
            &[("height", "120")],
            &block([-384, -448, 112], [-288, -352, 128], "wall"),
        ),
        point("weapon_rocketlauncher", "256 -64 32"),
        point("item_armor2", "320 320 128"),
        entity(
            "trigger_teleport",
            &[("target", "t")],
            &block([464, -496, 0], [496, -464, 64], "trigger"),
        ),
        entity("info_teleport_destination", &[("origin", "-256 384 0"), ("targetname", "t")], ""),
        point("info_player_deathmatch", "100 -300 24"),
    ];
    room(&brushes.concat(), &entities.concat())
}

pub fn nearest(graph: &Graph, to: Vec3) -> NodeId {
    let distance = |node: &NodeId| graph.origin(*node).distance(to);
    graph.node_ids().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap()
}

pub fn join(graph: &mut Graph, ends: [Vec3; 2], kind: EdgeKind, traffic: f32, via: Option<Vec3>) {
    let [from, to] = ends.map(|end| nearest(graph, end));
    graph.edges.push(Edge { from, to, kind, traffic, via, is_explored: false });
    graph.edges.sort_by_key(|edge| edge.from);
}

/// The second spawn has no node.
pub fn waypoints(world: &World) -> Waypoints {
    let mut graph = grid(world);
    let items = world.layout().items.iter();
    let items = items
        .map(|it| (it.origin + Vec3::Z * 24.0, Role::Item { kind: it.kind, origin: it.origin }));
    for (origin, role) in items.chain([(LIFT, Role::Lift)]) {
        graph.nodes.push(Node { origin, role, time_share: 0.001 });
    }
    for (origin, role) in [(SPAWN, Role::Spawn), (EXIT, Role::Exit)] {
        let node = nearest(&graph, origin);
        graph.nodes[node.index()].role = role;
    }
    let floor = |x, y| Vec3::new(x, y, 24.0);
    let edges = [
        ([floor(-256.0, -384.0), LIFT], EdgeKind::Walk, None),
        ([LIFT, floor(-256.0, -384.0)], EdgeKind::Walk, None),
        ([floor(-256.0, -384.0), LEDGE], EdgeKind::Lift, Some(LIFT)),
        ([LEDGE, floor(-448.0, -192.0)], EdgeKind::Drop, Some(LEDGE.with_y(-236.0))),
        ([floor(128.0, -64.0), CRATE], EdgeKind::Jump, None),
        ([CRATE, floor(384.0, -64.0)], EdgeKind::Drop, None),
        ([floor(128.0, 320.0), PILLAR], EdgeKind::RocketJump, None),
        ([PILLAR, floor(320.0, 128.0)], EdgeKind::Drop, None),
        ([floor(384.0, -448.0), EXIT], EdgeKind::Teleport, Some(floor(455.0, -470.0))),
        // A flight that curves round the end of the wall.
        ([floor(-64.0, 192.0), floor(64.0, 192.0)], EdgeKind::LongJump, Some(floor(-40.0, 270.0))),
    ];
    edges.into_iter().for_each(|(ends, kind, via)| join(&mut graph, ends, kind, 5.0, via));
    Waypoints { game: Game::QuakeWorld, map: "room".into(), graph, states: Vec::new() }
}

fn grid(world: &World) -> Graph {
    let solids = world.layout().solids(&[]);
    let space = Space { world, solids: &solids };
    let places = (0..15 * 15)
        .map(|it| Vec3::new((it % 15 - 7) as f32 * 64.0, (it / 15 - 7) as f32 * 64.0, 24.05));
    let places =
        places.filter(|&at| !space.is_solid(Hull::Player, at) && at.distance(TELEPORTER) > 64.0);
    let nodes = places.map(|origin| Node { origin, role: Role::Place, time_share: 0.001 });
    let mut graph = Graph { nodes: nodes.collect(), edges: Vec::new() };
    for (from, to) in graph.node_ids().flat_map(|from| (0..225).map(move |to| (from, NodeId(to)))) {
        let is_free = |start: Vec3, end| {
            start.distance(end) < 100.0 && space.trace(Hull::Player, start, end).fraction == 1.0
        };
        if from != to && graph.contains(to) && is_free(graph.origin(from), graph.origin(to)) {
            graph.edges.push(Edge {
                from,
                to,
                kind: EdgeKind::Walk,
                traffic: 3.0,
                via: None,
                is_explored: false,
            });
        }
    }
    graph
}

/// Whether the graph leads from the node nearest to one place to that nearest to the other.
pub fn leads(graph: &Graph, from: Vec3, to: Vec3) -> bool {
    let reach = Router::new(graph).reach_from(nearest(graph, from), &vec![1.0; graph.edges.len()]);
    reach.cost[nearest(graph, to).index()].is_finite()
}

#[track_caller]
pub fn assert_sound(graph: &Graph, world: &World) {
    for item in [LEDGE, CRATE, PILLAR] {
        assert!(graph.origin(nearest(graph, item)).distance(item) < 8.0);
        assert!(leads(graph, SPAWN, item) && leads(graph, item, SPAWN), "{item}");
    }
    for edge in graph.edges.iter().filter(|edge| edge.kind != EdgeKind::Teleport) {
        let [start, end] = [edge.from, edge.to].map(|node| graph.origin(node).with_z(200.0));
        assert!(Space::from(world).is_clear(start, end), "{start} to {end} passes the wall");
    }
}
