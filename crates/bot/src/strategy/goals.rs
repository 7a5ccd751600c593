//! A map's goals, and how often people in each state went to each.

use super::States;
use fragmime_core::Game;
use fragmime_nav::NodeId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Goal {
    /// Keeping to wherever the player is.
    Stay,
    /// Whichever dropped pack is in mind.
    Pack,
    /// A row of [`Goals::hotspots`].
    Hotspot(u16),
    /// The item at this node.
    Item(NodeId),
}

/// One choice of a goal by a person.
#[derive(Clone, Copy, Debug)]
pub struct Trip {
    /// `None` where that is not known.
    pub state: Option<usize>,
    pub from: Option<NodeId>,
    pub goal: Goal,
    pub weight: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goals {
    pub states: States,
    /// The places, other than items, where people's trips ended.
    pub hotspots: Vec<NodeId>,
    /// For each node, the hotspot that it is nearest to.
    pub regions: Vec<u16>,
    /// For each goal that anybody chose, in order.
    counts: Vec<(Goal, Counts)>,
    total: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Counts {
    all: f32,
    by_state: Vec<f32>,
    /// By the region that people set out from. Most have none.
    by_region: Vec<(u16, f32)>,
}

/// How often people chose a goal: ever, in one state, and from one region.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Popularity {
    pub all: f32,
    pub in_state: f32,
    pub from_region: f32,
}

impl Goals {
    pub fn new(states: States, hotspots: Vec<NodeId>, regions: Vec<u16>) -> Self {
        Self { states, hotspots, regions, counts: Vec::new(), total: 0.0 }
    }

    /// With other regions, and `hotspots` that begin with its own.
    pub(crate) fn extended(&self, hotspots: Vec<NodeId>, regions: Vec<u16>) -> Self {
        Self { hotspots, regions, ..self.clone() }
    }

    pub fn count(&mut self, Trip { state, from, goal, weight }: Trip) {
        let region = from.map(|node| self.regions[node.index()]);
        let at = self.counts.binary_search_by_key(&goal, |it| it.0).unwrap_or_else(|at| {
            let by_state = vec![0.0; self.states.len()];
            self.counts.insert(at, (goal, Counts { all: 0.0, by_state, by_region: Vec::new() }));
            at
        });
        let counts = &mut self.counts[at].1;
        counts.all += weight;
        self.total += weight;
        match state {
            Some(state) => counts.by_state[state] += weight,
            None => counts
                .by_state
                .iter_mut()
                .zip(&self.states.shares)
                .for_each(|(count, share)| *count += weight * share),
        }
        match (region, counts.by_region.iter_mut().find(|it| Some(it.0) == region)) {
            (_, Some((_, count))) => *count += weight,
            (region, None) => counts.by_region.extend(region.map(|region| (region, weight))),
        }
    }

    /// The goals that anybody chose.
    pub fn chosen(&self) -> usize {
        self.counts.len()
    }

    /// How often such a goal was chosen, on average.
    pub(super) fn usual_count(&self) -> f32 {
        self.total / self.counts.len().max(1) as f32
    }

    pub fn region(&self, node: NodeId) -> usize {
        self.regions[node.index()].into()
    }

    pub(super) fn popularity(&self, goal: Goal, state: usize, region: Option<usize>) -> Popularity {
        let Ok(at) = self.counts.binary_search_by_key(&goal, |it| it.0) else {
            return Popularity::default();
        };
        let counts = &self.counts[at].1;
        let from = counts.by_region.iter().find(|it| Some(usize::from(it.0)) == region);
        Popularity {
            all: counts.all,
            in_state: counts.by_state[state],
            from_region: from.map_or(0.0, |it| it.1),
        }
    }

    pub(crate) fn is_valid(&self, game: Game, nodes: usize) -> bool {
        let is_count = |count: &f32| (0.0..1e9).contains(count);
        let is_valid = |(_, it): &(Goal, Counts)| {
            let by_region = it.by_region.iter().map(|it| &it.1);
            it.by_state.len() == self.states.len()
                && it.by_state.iter().chain(by_region).chain([&it.all]).all(is_count)
        };
        self.states.is_valid(game)
            && self.states.len() <= crate::config::MAX_STATES
            && self.hotspots.len() <= crate::config::MAX_HOTSPOTS
            && self.hotspots.iter().all(|node| node.index() < nodes)
            && self.regions.len() == nodes
            && self.regions.iter().all(|&region| usize::from(region) < self.hotspots.len())
            && self.counts.is_sorted_by(|one, next| one.0 < next.0)
            && self.counts.iter().all(is_valid)
            && is_count(&self.total)
    }
}
