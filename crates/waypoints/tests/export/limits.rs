//! Files far larger than any map needs.

use fragmime_core::{Game, Vec3};
use fragmime_nav::{Graph, Node, Role, StateField};
use fragmime_waypoints::{BotFile, Comparison, NavFile, Waypoints};

/// All in one place.
fn heap(nodes: usize, states: usize) -> Waypoints {
    let node = Node { origin: Vec3::ZERO, role: Role::Place, time_share: 0.0 };
    let state = StateField { description: String::new(), time_share: 0.0, potential: vec![0.0] };
    let graph = Graph { nodes: vec![node; nodes], edges: Vec::new() };
    Waypoints { game: Game::Quake2, map: "heap".into(), graph, states: vec![state; states] }
}

#[test]
fn too_many_nodes_or_states_are_refused() {
    let refusal = |it: Waypoints| Waypoints::from_json(&it.to_json()).unwrap_err().to_string();
    assert_eq!(refusal(heap(65_537, 0)), "it has 65537 nodes, and may have 65536");
    assert_eq!(refusal(heap(1, 257)), "it has 257 states, and may have 256");

    let mut kex = [*b"NAV3", 6i32.to_le_bytes(), 70_000i32.to_le_bytes()].concat();
    kex.resize(28 + 70_000 * 20, 0);
    assert!(NavFile::parse(&kex).unwrap_err().to_string().starts_with("it has 70000 nodes"));
}

#[test]
fn graphs_too_large_to_compare_are_refused() {
    let [fitting, large] = [12_000, 12_001].map(|nodes| heap(nodes, 0).graph);
    assert!(Comparison::new(&fitting, &heap(1, 0).graph, None).is_ok());
    assert!(Comparison::new(&fitting, &large, None).is_err());
}

#[test]
fn an_error_does_not_quote_a_whole_file() {
    let text = format!("SetZone 1 {}", "x".repeat(100_000));
    assert!(BotFile::parse(&text).unwrap_err().to_string().len() < 100);
}
