//! Graphs learned from made-up walks on a bundled arena.

use fragmime_core::{Body, Command, Game, Step, Vec3};
use fragmime_nav::{Density, EdgeKind, Graph, Locator, Role, Router, Walk, learn};
use fragmime_testkit::maps;
use fragmime_world::{Hull, World};

/// A graph from one short walk, eastward or northward from the first spawn, and that walk's ends.
fn after_one_walk() -> (World, Graph, [Vec3; 2]) {
    let world = World::load(include_bytes!("../../../maps/millrace.map"), "millrace").unwrap();
    let spawn = world.layout().spawns[0].origin;
    let start = world.trace(Hull::Player, spawn, spawn - Vec3::Z * 64.0).end;
    let ends = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y]
        .map(|side| world.trace(Hull::Player, start, start + side * 200.0).end);
    let end =
        ends.into_iter().max_by(|a, b| a.distance(start).total_cmp(&b.distance(start))).unwrap();
    let step = |tick: u32| Step {
        time_ms: tick * 13,
        body: Body { on_ground: true, ..Body::at(start.lerp(end, tick as f32 / 50.0)) },
        command: Command::default(),
        knocked: false,
        teleported: false,
    };
    let steps: Vec<Step> = (0..=50).map(step).collect();
    let density = Density { spacing: 64.0, nodes: None };
    let topology = learn(
        &[Walk { steps: &steps, weight: 1.0 }],
        &world,
        density,
        &mut fragmime_learn::rng(1, 0),
    )
    .unwrap();
    assert!(topology.graph.is_valid(world.game()));
    (world, topology.graph, [start, end])
}

#[test]
fn traffic_runs_only_the_way_that_was_walked() {
    let (_, graph, [start, end]) = after_one_walk();
    let travelled: Vec<_> = graph.edges.iter().filter(|edge| edge.traffic > 0.0).collect();
    assert!(!travelled.is_empty());
    assert!(
        travelled
            .iter()
            .all(|edge| (graph.origin(edge.to) - graph.origin(edge.from)).dot(end - start) > 0.0)
    );
}

#[test]
fn every_item_has_a_node_and_spawns_that_nobody_used_lead_to_the_walk() {
    let (world, graph, [_, end]) = after_one_walk();
    let items = graph.nodes.iter().filter(|node| matches!(node.role, Role::Item { .. }));
    assert_eq!(items.count(), world.layout().items.len());

    let field = Router::new(&graph).field_to(
        Locator::new(&graph.nodes).locate(end, (&world).into()),
        &vec![1.0; graph.edges.len()],
    );
    let spawns: Vec<_> =
        graph.node_ids().filter(|node| graph.nodes[node.index()].role == Role::Spawn).collect();
    let joined = spawns.iter().filter(|spawn| field.cost[spawn.index()].is_finite()).count();
    assert!(spawns.len() == 6 && joined >= 4, "{joined}");
}

/// A floor at 0, with a duct 32 high from x = 200 to 400, and a tower 200 high from x = 600 on.
fn duct_and_tower() -> World {
    let brushes = [
        maps::block([-64, -64, -16], [900, 64, 0], "stone"),
        maps::block([200, -64, 32], [400, 64, 300], "stone"),
        maps::block([600, -64, 0], [900, 64, 200], "stone"),
    ];
    maps::world("duct", &brushes.concat(), "")
}

#[test]
fn a_duct_is_crouched_through_and_a_ladder_climbed() {
    let standing =
        |x: i16, z: f32| Body { on_ground: true, ..Body::at(Vec3::new(x.into(), 0.0, z + 24.125)) };
    let below = (0..=580)
        .step_by(4)
        .map(|x| Body { crouched: (170..430).contains(&x), ..standing(x, 0.0) });
    let climbing = (1..100u8).map(|up| Body {
        on_ground: false,
        on_ladder: true,
        ..standing(580, f32::from(up) * 2.0)
    });
    let above = (590..800).step_by(4).map(|x| standing(x, 200.0));
    let step = |(body, tick): (Body, u32)| Step {
        time_ms: tick * 13,
        body,
        command: Command::default(),
        knocked: false,
        teleported: false,
    };
    let steps: Vec<Step> = below.chain(climbing).chain(above).zip(0..).map(step).collect();
    let (world, density) = (duct_and_tower(), Density { spacing: 64.0, nodes: None });
    let (walks, rng) = ([Walk { steps: &steps, weight: 1.0 }], &mut fragmime_learn::rng(1, 0));
    let graph = learn(&walks, world.under(Game::Quake2).unwrap(), density, rng).unwrap().graph;
    let travelled: Vec<_> = graph.edges.iter().filter(|edge| edge.traffic > 0.0).collect();
    for edge in &travelled {
        let (from, to) = (graph.origin(edge.from), graph.origin(edge.to));
        let expected = match () {
            () if to.z > from.z + 100.0 => EdgeKind::Ladder,
            () if to.x > 184.0 && from.x < 416.0 => EdgeKind::Crouch,
            () => EdgeKind::Walk,
        };
        assert_eq!(edge.kind, expected, "{from} to {to}");
    }
    let ladder = travelled.iter().find(|edge| edge.kind == EdgeKind::Ladder).unwrap();
    assert!(ladder.via.unwrap().distance(Vec3::new(580.0, 0.0, 26.0)) < 1.0);
    assert!(travelled.iter().any(|edge| edge.kind == EdgeKind::Crouch));
}
