//! Playing from the acting graph: one retrieval a frame.
//!
//! The first level that answers decides: the chain's next moment if its situation is the present one; all
//! moments of the situation; the same two by the coarser place; and all moments of the present action,
//! where Ito's fighter does nothing. Each candidate is a vote, which counts for less the more its exact
//! distance, timing and last two actions differ. That is what times an attack to an opponent who is getting
//! up.

use super::situation::Detail;
use super::{Edges, Knowledge};
use crate::choice::History;
use crate::{Action, Bids, Decision, Layer, View};
use fragmime_learn::{Rng, roulette};
use std::sync::Arc;

/// A query looks at no more moments than this, evenly spread, so that hours of play fit in a frame.
const MAX_CANDIDATES: usize = 2000;
/// What a second choice's confidence is multiplied by.
const SECOND_CHOICE: f32 = 0.01;

/// Ito's four retrieval levels, from the strictest, and one for where he finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    ChainInSituation,
    Situation,
    ChainInPlace,
    Place,
    Nearest,
}

impl Level {
    const ALL: [Self; 5] =
        [Self::ChainInSituation, Self::Situation, Self::ChainInPlace, Self::Place, Self::Nearest];

    /// A level answers only if one of its moments differs by no more than this. A chain gets more
    /// room, so that it is not left midway.
    fn limit(self) -> f32 {
        match self {
            Self::ChainInSituation | Self::ChainInPlace => 7.0,
            Self::Situation | Self::Place => 4.0,
            Self::Nearest => f32::INFINITY,
        }
    }

    fn reason(self) -> &'static str {
        match self {
            Self::ChainInSituation => "level 1: the chain goes on in the same situation",
            Self::Situation => "level 2: the same situation",
            Self::ChainInPlace => "level 3: the chain goes on in the same place",
            Self::Place => "level 4: the same place",
            Self::Nearest => "the nearest situation",
        }
    }
}

pub struct GraphLayer {
    graph: Arc<Knowledge>,
    history: History,
    /// The moment after the one that was last applied.
    link: Option<usize>,
    /// This frame's bids, each with the moment that it came from.
    offered: Vec<(Action, usize)>,
}

/// What is asked of the graph on one frame.
struct Query<'a> {
    graph: &'a Knowledge,
    /// With the opponent on the right.
    view: View,
    detail: Detail,
    link: Option<usize>,
}

impl Query<'_> {
    fn candidates(&self, level: Level) -> Vec<usize> {
        let situation = self.detail.situation();
        let linked = self.link.map(|link| (link, self.graph.moments[link].detail.situation()));
        let place = self.graph.nodes.get(&situation.coarse);
        let moments = |edges: &Edges| Vec::from_iter(edges.values().flatten().copied());
        match level {
            Level::ChainInSituation => {
                Vec::from_iter(linked.filter(|it| it.1 == situation).map(|it| it.0))
            }
            Level::Situation => place.and_then(|it| it.get(&situation)).map_or(vec![], moments),
            Level::ChainInPlace => {
                Vec::from_iter(linked.filter(|it| it.1.coarse == situation.coarse).map(|it| it.0))
            }
            Level::Place => place.iter().flat_map(|it| it.values()).flat_map(moments).collect(),
            Level::Nearest => self.graph.during[self.detail.action.index()].clone(),
        }
    }

    fn action(&self, moment: usize) -> Action {
        self.graph.moments[moment].begun.unwrap_or(self.detail.action)
    }

    fn difference(&self, moment: usize) -> f32 {
        self.detail.difference(&self.graph.moments[moment].detail)
    }

    /// Each moment is a vote, so an edge weighs as its counter; nearer moments count for more.
    fn draw(&self, mut candidates: Vec<usize>, limit: f32, rng: &mut Rng) -> Option<usize> {
        let is_possible = |action| self.view.own.first_step(action).is_some();
        candidates.retain(|&moment| self.graph.moments[moment].begun.is_none_or(is_possible));
        let step = candidates.len().div_ceil(MAX_CANDIDATES).max(1);
        let differences =
            Vec::from_iter(candidates.iter().step_by(step).map(|&it| self.difference(it)));
        let least = differences.iter().copied().reduce(f32::min).filter(|&least| least <= limit)?;
        let weights = Vec::from_iter(differences.iter().map(|it| (least - it).exp()));
        roulette(&weights, rng).map(|drawn| candidates[drawn * step])
    }

    fn first_choice(&self, rng: &mut Rng) -> Option<(Level, usize)> {
        let at =
            |level: Level| Some((level, self.draw(self.candidates(level), level.limit(), rng)?));
        Level::ALL.into_iter().find_map(at)
    }

    /// Something to begin other than `first`, for when a filter objects to that.
    fn second_choice(&self, first: Option<Action>, rng: &mut Rng) -> Option<usize> {
        let ending = &self.graph.ending;
        let mut among = |moments: &[Vec<usize>]| {
            let others = moments.iter().flatten().filter(|&&it| Some(self.action(it)) != first);
            self.draw(others.copied().collect(), f32::INFINITY, rng)
        };
        let own = std::slice::from_ref(&ending[self.detail.action.index()]);
        among(own).or_else(|| self.view.own.is_free().then(|| among(ending))?)
    }
}

impl GraphLayer {
    pub(super) fn new(graph: Arc<Knowledge>) -> Self {
        Self { graph, history: History::default(), link: None, offered: Vec::new() }
    }
}

impl Layer for GraphLayer {
    fn name(&self) -> &'static str {
        "graph"
    }

    fn propose(&mut self, view: &View, rng: &mut Rng, bids: &mut Bids) {
        self.history.observe(view);
        self.offered.clear();
        if !view.own.can_act() {
            return;
        }
        let facing = view.facing_right();
        let detail = Detail::new(&facing, self.history.earlier);
        let query = Query { graph: &self.graph, view: facing, detail, link: self.link };
        let confidence = |moment| 1.0 / (1.0 + query.difference(moment) / 6.0);
        let first = query.first_choice(rng);
        if let Some((level, moment)) = first {
            let action = view.oriented(query.action(moment));
            // A jump or a crouch is usually the first half of an attack.
            if action == view.own.action || !view.own.grounded || action == Action::LowAttack {
                bids.follow_up(action, confidence(moment), level.reason());
            } else {
                bids.offer(action, confidence(moment), level.reason());
            }
            self.offered.push((action, moment));
        }
        if let Some(moment) = query.second_choice(first.map(|it| query.action(it.1)), rng) {
            let action = view.oriented(query.action(moment));
            let first_confidence = first.map_or(1.0, |it| confidence(it.1));
            bids.offer(action, SECOND_CHOICE * first_confidence, "second choice");
            self.offered.push((action, moment));
        }
    }

    fn decided(&mut self, view: &View, decision: Decision) {
        if view.own.can_act() {
            let applied = self.offered.iter().find(|(action, _)| Some(*action) == decision.won);
            let linked = applied.filter(|(_, moment)| self.graph.moments[*moment].is_linked);
            self.link = linked.map(|(_, moment)| moment + 1);
        }
    }
}
