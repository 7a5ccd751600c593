//! What each edge costs a route.

use crate::{Edge, EdgeKind, Graph};

/// The crossings that an edge is credited with where there are no demos, which makes its cost that of a usual way.
const PRIOR_TRAFFIC: f32 = 5.0;

/// Ways that few people took cost more, and risky ones more still. The fewer the demos, the less they tell.
pub fn edge_costs(graph: &Graph) -> Vec<f32> {
    let traffic: f32 = graph.edges.iter().map(|edge| edge.traffic).sum();
    let prior = PRIOR_TRAFFIC * (-2.0 * traffic / graph.edges.len().max(1) as f32).exp();
    let cost = |edge: &Edge| {
        let (length, rarity) = (edge.length(graph), 1.0 / (1.0 + edge.traffic + prior));
        let risk = match edge.kind {
            EdgeKind::Walk => 0.0,
            EdgeKind::Crouch => length * 2.0,
            EdgeKind::Swim => length * if edge.traffic > 0.0 { 0.4 } else { 1.5 },
            EdgeKind::Drop | EdgeKind::Teleport | EdgeKind::Push => 20.0 + 200.0 * rarity,
            EdgeKind::Jump => 50.0 + 400.0 * rarity,
            EdgeKind::Lift | EdgeKind::Door | EdgeKind::Ladder => 120.0 + 200.0 * rarity,
            EdgeKind::LongJump | EdgeKind::RocketJump => 250.0 + 800.0 * rarity,
        };
        length * (1.0 + 0.6 * rarity) + risk
    };
    graph.edges.iter().map(cost).collect()
}
