//! What stands in for people's habits where they showed none: the cheapest ways between spawns and major items.

use crate::tactics::BELIEF_TICKS;
use fragmime_core::TICK_S;
use fragmime_learn::Transitions;
use fragmime_nav::{NavMap, NodeId, Role};

/// Hotspots that no trip ended at are at least this far from every other.
const HOTSPOT_GAP: f32 = 400.0;
/// What any edge gets beside its expected traffic.
const STRAY_TRAFFIC: f32 = 0.004;
/// With this many crossings for each edge, people's time counts for two thirds.
const TELLING_TRAFFIC: f32 = 0.25;

pub(crate) struct Priors<'a> {
    map: &'a NavMap<'a>,
    /// For each edge.
    traffic: Vec<f32>,
}

impl<'a> Priors<'a> {
    pub fn of(map: &'a NavMap<'a>) -> Self {
        let traffic = map.expected_traffic().into_iter().zip(map.costs_on_foot());
        let with_strays =
            |(it, cost): (f32, f32)| if cost.is_finite() { it + STRAY_TRAFFIC } else { 0.0 };
        Self { map, traffic: traffic.map(with_strays).collect() }
    }

    /// For each node, the share of their time that a player is expected to spend there.
    pub fn time_shares(&self) -> Vec<f32> {
        let graph = &*self.map.graph;
        let mut time = vec![0.0; graph.nodes.len()];
        for (edge, traffic) in graph.edges.iter().zip(&self.traffic) {
            time[edge.to.index()] += traffic * edge.length(graph);
        }
        let total = time.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let seen =
            graph.edges.iter().map(|it| it.traffic).sum::<f32>() / graph.edges.len().max(1) as f32;
        let doubt = (-seen / TELLING_TRAFFIC).exp();
        let share = |(node, time): (&fragmime_nav::Node, f32)| {
            node.time_share * (1.0 - doubt) + time / total * doubt
        };
        graph.nodes.iter().zip(time).map(share).collect()
    }

    /// `seen`, with a row for each node that nobody left.
    pub fn wandering(&self, seen: Option<&Transitions>) -> Transitions {
        let graph = &*self.map.graph;
        let stride = BELIEF_TICKS as f32 * TICK_S * self.map.world.game().run_speed();
        let mut moves = Vec::new();
        for node in graph.node_ids() {
            let (from, known) = (node.index(), seen.map_or(&[][..], |it| it.row(node.index())));
            moves.extend(known.iter().map(|&(to, chance)| (from, to as usize, chance)));
            for row in self.map.router.edges_from(node).filter(|_| known.is_empty()) {
                let (edge, traffic) = (&graph.edges[row], self.traffic[row]);
                let leaves = (stride / edge.length(graph)).min(1.0);
                moves.push((from, edge.to.index(), traffic * leaves));
                moves.push((from, from, traffic * (1.0 - leaves)));
            }
        }
        Transitions::count(graph.nodes.len(), graph.nodes.len(), moves)
    }

    /// `known`, and then the busiest places that have none near, up to `most`. Never empty.
    pub fn hotspots(&self, known: &[NodeId], most: usize) -> Vec<NodeId> {
        let (graph, shares) = (&*self.map.graph, self.time_shares());
        let reached = self.map.router.reach_from(self.map.hub, &self.map.costs_on_foot()).cost;
        let is_fit = |node: &NodeId| {
            reached[node.index()].is_finite()
                && graph.nodes[node.index()].role != Role::Lift
                && self.map.world.liquid(graph.origin(*node)).is_none()
        };
        let mut places = Vec::from_iter(graph.node_ids().filter(is_fit));
        places.sort_by(|a, b| shares[b.index()].total_cmp(&shares[a.index()]));
        let mut hotspots = known.to_vec();
        for place in places {
            let gap = |other: &NodeId| {
                let offset = graph.origin(*other) - graph.origin(place);
                offset.with_z(offset.z * 2.5).length()
            };
            if hotspots.len() < most && hotspots.iter().all(|it| gap(it) > HOTSPOT_GAP) {
                hotspots.push(place);
            }
        }
        if hotspots.is_empty() { vec![self.map.hub] } else { hotspots }
    }

    /// For each node, the row of the hotspot that it is cheapest to get to.
    pub fn regions(&self, hotspots: &[NodeId]) -> Vec<u16> {
        let (graph, costs) = (&*self.map.graph, self.map.costs_on_foot());
        let field = self.map.router.field_to_any(hotspots.iter().map(|&it| (it, 0.0)), &costs);
        let region = |node: NodeId| {
            let bottom = field.path(node, graph).last().map_or(node, |it| graph.edges[it].to);
            hotspots.iter().position(|&it| it == bottom).unwrap_or(0) as u16
        };
        graph.node_ids().map(region).collect()
    }
}
