use crate::yard::{self, CRATE, LEDGE, SPAWN};
use fragmime_core::{Game, Vec3};
use fragmime_nav::{Edge, EdgeKind, Graph, NavMap, Node, NodeId, Obstacle, Role, explore};
use fragmime_testkit::maps::{block, point, room};
use fragmime_waypoints::{Comparison, Coverage, ExportError, NavFormat, Waypoints};
use fragmime_world::Space;
use proptest::prelude::*;

#[test]
fn every_budget_that_can_be_met_keeps_the_items_and_the_wall() {
    let world = yard::world();
    let dense = yard::waypoints(&world);
    for budget in [120, 50, 16] {
        let (reduced, warnings) = dense.reduced(Some(&world), budget).unwrap();
        assert_eq!((reduced.graph.nodes.len(), warnings), (budget, Vec::new()));
        yard::assert_sound(&reduced.graph, &world);
        let ledge = yard::nearest(&reduced.graph, LEDGE);
        let mut up = reduced.graph.edges.iter().filter(|edge| edge.to == ledge);
        assert!(up.all(|edge| edge.kind == EdgeKind::Lift), "the drop became two-way");
    }
    let error = dense.reduced(Some(&world), 4).unwrap_err();
    assert!(matches!(error, ExportError::Budget { needed: 7..=16, allowed: 4 }), "{error}");
}

#[test]
fn a_mappers_edge_through_a_wall_is_left_out_and_named() {
    let world = yard::world();
    let mut edited = yard::waypoints(&world);
    let ends = [Vec3::new(-64.0, -256.0, 24.0), Vec3::new(64.0, -256.0, 24.0)];
    yard::join(&mut edited.graph, ends, EdgeKind::Walk, 0.0, None);
    let (reduced, warnings) = edited.reduced(Some(&world), 150).unwrap();
    yard::assert_sound(&reduced.graph, &world);
    assert!(
        warnings[0].ends_with("walls: the edges from (-64 -256 24) to (64 -256 24)"),
        "{warnings:?}"
    );
}

#[test]
fn a_drop_off_a_far_ledge_is_no_edge_through_a_wall() {
    let room = room(&block([-512, -512, 0], [0, 512, 180], "wall"), "");
    let [top, foot] = [Vec3::new(-400.0, 0.0, 204.05), Vec3::new(30.0, 0.0, 24.05)];
    for game in Game::ALL {
        let world = room.under(game).unwrap();
        let nodes = [top, foot].map(|origin| Node { origin, role: Role::Spawn, time_share: 0.5 });
        let mut graph = Graph { nodes: nodes.into(), edges: Vec::new() };
        yard::join(&mut graph, [top, foot], EdgeKind::Drop, 0.0, None);
        let given = Waypoints { game, map: "room".into(), graph, states: Vec::new() };
        let (Waypoints { graph, .. }, warnings) = given.reduced(Some(world), 10).unwrap();
        assert!(warnings.is_empty() && yard::leads(&graph, top, foot), "{warnings:?}");
        let is_clear = |edge: &Edge| {
            Space::from(world).is_clear(graph.origin(edge.from), graph.origin(edge.to))
        };
        assert!(graph.edges.iter().all(is_clear));
    }
}

#[test]
fn a_format_without_rocket_jumps_warns_of_what_needs_one() {
    let world = yard::world();
    let warnings =
        yard::waypoints(&world).to_nav(NavFormat::Jabot, Some(&world), None).unwrap().warnings;
    assert!(warnings[0].ends_with("on the way to ya (320 320 152)"), "{warnings:?}");
}

#[test]
fn what_nobody_came_to_is_told_from_what_cannot_be_reached() {
    let world = yard::world();
    let (mut waypoints, map) = (yard::waypoints(&world), NavMap::of(&world, explore(&world)));
    assert_eq!(waypoints.coverage(Some(&map)), Coverage::default());
    for place in [SPAWN, CRATE, yard::PILLAR] {
        let nodes = waypoints.graph.nodes.iter_mut();
        nodes.filter(|it| it.origin.distance(place) < 40.0).for_each(|it| it.time_share = 0.0);
    }
    let Coverage { unreachable, unvisited } = waypoints.coverage(Some(&map));
    assert_eq!(unvisited, ["spawn (-128 0 24)", "rl (256 -64 56)"]);
    assert_eq!(unreachable, [("ya (320 320 128)".into(), Obstacle::NoWay.reason())]);
}

#[test]
fn a_way_round_lava_keeps_its_distance_but_a_needed_ledge_stays() {
    let places_beside_lava = |north: i32| {
        let lava = block([-100, -512, 0], [100, north, 12], "*lava");
        let ends = point("info_player_deathmatch", [-400, -300, 24])
            + &point("item_armorInv", [400, -300, 0]);
        let world = room(&lava, &ends);
        let graph = explore(&world).clone();
        let waypoints =
            Waypoints { game: Game::QuakeWorld, map: "room".into(), graph, states: Vec::new() };
        let (reduced, warnings) = waypoints.reduced(Some(&world), 300).unwrap();
        assert!(warnings.is_empty(), "{warnings:?}");
        let is_beside = |it: &&Node| it.origin.x.abs() < 100.0 && it.origin.y < north as f32 + 40.0;
        reduced.graph.nodes.iter().filter(is_beside).count()
    };
    assert_eq!(places_beside_lava(200), 0);
    assert!(places_beside_lava(470) > 0);
}

#[test]
fn a_comparison_finds_what_each_side_lacks_wherever_the_nodes_lie() {
    let world = yard::world();
    let mut ours = yard::waypoints(&world);
    let mut theirs = ours.reduced(Some(&world), 120).unwrap().0.graph;
    let same = Comparison::new(&ours.graph, &theirs, Some(&world)).unwrap();
    assert!(same.missed.is_empty() && same.only_ours.is_empty(), "{same}");

    ours.graph.edges.retain(|edge| edge.kind != EdgeKind::Lift);
    theirs.edges.retain(|edge| edge.kind != EdgeKind::Teleport);
    let differing = Comparison::new(&ours.graph, &theirs, Some(&world)).unwrap();
    assert_eq!(differing.found[&EdgeKind::Lift], (0, 1));
    let report = differing.to_string();
    assert!(report.contains("Links missed: 1\n  lift from (-336 -400 32)"), "{report}");
    assert!(report.contains("teleport from (384 -448 24) to (-256 384 24), 5 times"), "{report}");
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    /// The nodes lie on a line, so that without a map any of them can be bypassed.
    #[test]
    fn spawns_lead_to_just_the_spawns_that_they_did(
        ends in prop::collection::vec((0..14u32, 0..14u32), 8..40),
        budget in 5..14usize,
    ) {
        let place = |node: u32| Vec3::X * 50.0 * node as f32;
        let role = |node: u32| if node.is_multiple_of(4) { Role::Spawn } else { Role::Place };
        let nodes = (0..14).map(|node| Node { origin: place(node), role: role(node), time_share: 0.0 });
        let edge = |&(from, to)| Edge { from: NodeId(from), to: NodeId(to), kind: EdgeKind::Walk, traffic: 1.0, via: None, is_explored: false };
        let mut graph = Graph { nodes: nodes.collect(), edges: ends.iter().map(edge).collect() };
        graph.edges.sort_by_key(|edge| edge.from);
        let dense = Waypoints { game: Game::Quake2, map: String::new(), graph, states: Vec::new() };
        let reduced = dense.reduced(None, budget);
        prop_assume!(reduced.is_ok());
        let reduced = reduced.unwrap().0.graph;
        prop_assert!(reduced.nodes.len() <= budget && reduced.is_valid(Game::Quake2));
        for (from, to) in (0..16).map(|pair| (place(pair / 4 * 4), place(pair % 4 * 4))) {
            prop_assert_eq!(yard::leads(&reduced, from, to), yard::leads(&dense.graph, from, to));
        }
        let has = |graph: &Graph, from: Vec3, to: Vec3| {
            graph.edges.iter().any(|edge| (graph.origin(edge.from), graph.origin(edge.to)) == (from, to))
        };
        for (from, to) in ends.into_iter().map(|(from, to)| (place(from), place(to))) {
            prop_assert!(has(&dense.graph, to, from) || !has(&reduced, to, from));
        }
    }
}
