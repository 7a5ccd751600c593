//! Finds a way out of places, such as spawns, from which the demos show none.

use crate::probe::{straight_way, stride_along};
use crate::{Edge, EdgeKind, Graph, Locator, Node, NodeId, Role, Router};
use fragmime_core::{Vec2, Vec3};
use fragmime_world::{Hull, Space};
use std::collections::BTreeSet;

const STRIDE: f32 = 32.0;
const MOST_PLACES_SEARCHED: usize = 5000;
/// One node for this many strides, where the way is straight.
const STRIDES_PER_NODE: usize = 4;

/// Joins every node that cannot reach the busiest one to a node that can, by walking and dropping.
pub(crate) fn rescue(graph: &mut Graph, space: Space) {
    let share = |node: &NodeId| graph.nodes[node.index()].time_share;
    let Some(hub) = graph.node_ids().max_by(|a, b| share(a).total_cmp(&share(b))) else { return };
    let joined = |graph: &Graph| -> Vec<bool> {
        Router::new(graph)
            .field_to(hub, &vec![1.0; graph.edges.len()])
            .cost
            .iter()
            .map(|cost| cost.is_finite())
            .collect()
    };
    let locator = Locator::new(&graph.nodes);
    let mut is_joined = joined(graph);
    for start in graph.node_ids() {
        if is_joined[start.index()] {
            continue;
        }
        let way_in = |place: Vec3| {
            let is_near = |node: &NodeId| {
                is_joined[node.index()] && graph.origin(*node).distance(place) < STRIDE * 2.0
            };
            locator
                .nearest(place, 2)
                .filter(is_near)
                .find(|&node| straight_way(space, place, graph.origin(node)).is_some())
        };
        if let Some((way, end)) = search(graph.origin(start), space, way_in) {
            lay(graph, start, &way, end, space);
            is_joined = joined(graph);
        }
    }
}

/// The places from `start` to the first one that has a way in, breadth first.
fn search(
    start: Vec3,
    space: Space,
    way_in: impl Fn(Vec3) -> Option<NodeId>,
) -> Option<(Vec<Vec3>, NodeId)> {
    let cell = |place: Vec3| ((place - start) / STRIDE).round().as_ivec3().to_array();
    let (mut places, mut seen) = (vec![(start, None)], BTreeSet::from([cell(start)]));
    for next in 0..MOST_PLACES_SEARCHED {
        let (here, _) = *places.get(next)?;
        if let Some(end) = way_in(here) {
            let back = std::iter::successors(Some(next), |&place| places[place].1);
            let mut way: Vec<Vec3> = back.map(|place| places[place].0).collect();
            way.reverse();
            return Some((way, end));
        }
        let onward = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .map(|side| stride_along(space, Hull::Player, here, side * STRIDE, |_| {}));
        places.extend(
            onward
                .into_iter()
                .flatten()
                .filter(|(there, _)| seen.insert(cell(*there)))
                .map(|(there, _)| (there, Some(next))),
        );
    }
    None
}

fn lay(graph: &mut Graph, start: NodeId, way: &[Vec3], end: NodeId, space: Space) {
    let (mut from, mut at) = (start, 0);
    let link = |graph: &mut Graph, from, to| {
        let kind =
            straight_way(space, graph.origin(from), graph.origin(to)).unwrap_or(EdgeKind::Walk);
        graph.edges.push(Edge { from, to, kind, traffic: 0.0, via: None });
    };
    while at + 1 < way.len() {
        let farthest = (at + STRIDES_PER_NODE).min(way.len() - 1);
        at = (at + 2..=farthest)
            .rev()
            .find(|&next| straight_way(space, way[at], way[next]).is_some())
            .unwrap_or(at + 1);
        let to = NodeId(graph.nodes.len() as u32);
        graph.nodes.push(Node { origin: way[at], role: Role::Place, time_share: 0.0 });
        link(graph, from, to);
        from = to;
    }
    link(graph, from, end);
    graph.edges.sort_by_key(|edge| (edge.from, edge.to));
}
