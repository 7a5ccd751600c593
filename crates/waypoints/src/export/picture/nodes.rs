//! Nodes: a field as colour, and labels on items, spawns and the like.

use super::{Heights, flat};
use fragmime_core::{Effect, Game, Vec3};
use fragmime_nav::{Graph, Node, NodeId, Role, StateField};
use fragmime_report::{Colour, Plan};

pub(super) fn draw(
    plan: &mut Plan,
    graph: &Graph,
    game: Game,
    state: Option<&StateField>,
    heights: &Heights,
) {
    let values: Vec<f32> = match state {
        Some(state) => state.potential.iter().map(|potential| -potential).collect(),
        None => graph.nodes.iter().map(|node| node.time_share.sqrt()).collect(),
    };
    let mut nodes: Vec<_> = graph.node_ids().zip(&graph.nodes).zip(levels(&values)).collect();
    nodes.retain(|((_, node), _)| heights.contains(&node.origin.z));
    nodes.sort_by(|a, b| a.0.1.origin.z.total_cmp(&b.0.1.origin.z));
    for &((id, node), level) in &nodes {
        let radius = [7.5, 5.5, 5.0, 3.5][landmark(node, game).map_or(3, |(rank, _)| rank)];
        plan.dot_with_tip(flat(node.origin), radius, Colour::heat(level), &tip(id, node, game));
    }

    let named = |node: &Node| Some((landmark(node, game)?, flat(node.origin)));
    let mut landmarks: Vec<_> = nodes.iter().filter_map(|((_, node), _)| named(node)).collect();
    landmarks.sort_by_key(|((rank, _), _)| *rank);
    landmarks.iter().for_each(|((_, name), at)| plan.label(*at, name));
    plan.legend_heat(&match state {
        Some(StateField { description, time_share, .. }) => format!(
            "darker nodes draw a player with {description} ({:.0}% of the time)",
            time_share * 100.0
        ),
        None => "darker nodes are where more time was spent".into(),
    });
}

/// From 0 to 1, without the extremes: one cut-off node would wash out the rest.
fn levels(values: &[f32]) -> Vec<f32> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f32::total_cmp);
    let at =
        |share: f32| sorted.get((share * sorted.len() as f32) as usize).copied().unwrap_or(0.0);
    let (low, high) = (at(0.05), at(0.99));
    values.iter().map(|value| ((value - low) / (high - low).max(1e-6)).clamp(0.0, 1.0)).collect()
}

/// A node's label, and its rank among labels. The items that people fight over come first, in capitals.
fn landmark(node: &Node, game: Game) -> Option<(usize, String)> {
    let item = match node.role {
        Role::Place => return None,
        Role::Spawn => return Some((1, "spawn".into())),
        Role::Exit => return Some((2, "exit".into())),
        Role::Lift => return Some((1, "lift".into())),
        Role::Item { kind, .. } => game.item(kind),
    };
    Some(match item.effect {
        Effect::Health { points: points @ ..100, .. } => (2, format!("+{points}")),
        effect if !effect.is_major() => (2, item.name.into()),
        _ => (0, item.name.to_uppercase()),
    })
}

fn tip(id: NodeId, node: &Node, game: Game) -> String {
    let name = landmark(node, game).map(|(_, name)| format!(", {name}")).unwrap_or_default();
    let (Vec3 { x, y, z }, percent) = (node.origin, node.time_share * 100.0);
    format!("node {}{name}, at {x:.0} {y:.0} {z:.0}, {percent:.2}% of the time", id.0)
}
