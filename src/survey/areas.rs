//! The parts of a map that nobody uses, and those that nobody leaves.

use super::play::Play;
use fragmime_core::Vec3;
use fragmime_nav::{EdgeKind, NavMap, NodeId};
use serde::Serialize;
use std::cmp::Reverse;

/// A node is dead if it gets less than this share of the mean node's time.
const DEAD_SHARE: f32 = 0.05;
/// Fewer dead nodes together are only a corner.
const SMALLEST_AREA: usize = 5;

#[derive(Clone, Serialize)]
pub(super) struct Area {
    /// The node nearest to its middle.
    pub origin: [f32; 3],
    /// Of the graph's nodes.
    pub share_of_map: f32,
    pub nodes: Vec<[f32; 3]>,
}

impl Area {
    fn of(nodes: &[NodeId], nav: &NavMap) -> Self {
        let origins = Vec::from_iter(nodes.iter().map(|&node| nav.graph.origin(node).round()));
        let middle = origins.iter().sum::<Vec3>() / origins.len() as f32;
        let origin = origins.iter().min_by_key(|it| it.distance(middle) as u32).unwrap_or(&middle);
        Self {
            origin: origin.to_array(),
            share_of_map: nodes.len() as f32 / nav.graph.nodes.len() as f32,
            nodes: origins.iter().map(|it| it.to_array()).collect(),
        }
    }
}

/// The largest first.
pub(super) fn dead(plays: &[Play], nav: &NavMap) -> Vec<Area> {
    let mut visits = vec![0_u32; nav.graph.nodes.len()];
    for &position in plays.iter().flat_map(|play| &play.positions) {
        visits[nav.locate(position).index()] += 1;
    }
    let reached = nav.router.reach_from(nav.hub, &nav.costs_on_foot()).cost;
    let open = reached.iter().filter(|cost| cost.is_finite()).count();
    let least = DEAD_SHARE * visits.iter().sum::<u32>() as f32 / open as f32;
    let is_dead = |(&visits, cost): (&u32, &f32)| cost.is_finite() && (visits as f32) < least;
    let mut is_left = Vec::from_iter(visits.iter().zip(&reached).map(is_dead));
    let mut areas = Vec::new();
    for first in nav.graph.node_ids() {
        let mut area = Vec::from_iter(std::mem::take(&mut is_left[first.index()]).then_some(first));
        let mut searched = 0;
        while let Some(&node) = area.get(searched) {
            let edges = nav.router.edges_from(node).map(|edge| &nav.graph.edges[edge]);
            let beside = edges.filter(|it| matches!(it.kind, EdgeKind::Walk | EdgeKind::Swim));
            area.extend(
                beside.map(|it| it.to).filter(|it| std::mem::take(&mut is_left[it.index()])),
            );
            searched += 1;
        }
        areas.extend((area.len() >= SMALLEST_AREA).then(|| Area::of(&area, nav)));
    }
    areas.sort_by_key(|area| Reverse(area.nodes.len()));
    areas
}

pub(super) fn traps(nav: &NavMap) -> Vec<Area> {
    nav.traps().iter().map(|nodes| Area::of(nodes, nav)).collect()
}
