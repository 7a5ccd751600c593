//! Carries plans out, and plans again when the game goes another way.

use super::goal::Goal;
use super::search::{Graph, PlannedStep};
use super::situation::Situation;
use super::transitions::Transition;
use crate::{Action, Bids, Decision, Insight, Layer, View};
use fragmime_learn::Rng;
use std::collections::VecDeque;

/// A goal that is not reached in this time is given up.
const GOAL_FRAMES: u32 = 180;
/// A plan stands while each step ends at least this near to where it should.
const AS_PLANNED: f32 = 0.95;

/// A step under way.
struct Running {
    step: PlannedStep,
    began_in: Situation,
    start: u32,
}

pub struct Planning {
    graph: Graph,
    goals: Vec<Goal>,
    /// With the frame on which it was drawn.
    goal: Option<(Goal, u32)>,
    plan: VecDeque<PlannedStep>,
    running: Option<Running>,
    /// The action before the current one, and the current one.
    history: [Action; 2],
}

impl Planning {
    pub fn new(demonstrations: &[Vec<Transition>]) -> Self {
        Self {
            graph: Graph::new(demonstrations),
            goals: Goal::all(&demonstrations.concat()),
            goal: None,
            plan: VecDeque::new(),
            running: None,
            history: [Action::Stand; 2],
        }
    }

    /// Ends the running step if it is over, and learns from it if it went wrong.
    fn review(&mut self, view: &View, now: Situation) {
        let Some(Running { step, began_in, start }) = &self.running else { return };
        let (planned, frames) = (step.transition, view.frame.saturating_sub(*start));
        let is_cut_short = now.action != planned.action || now.finishing || now.is_strike();
        // An attack takes as long as it takes, and so does a move that was seen through.
        let is_timed = !planned.action.is_attack() && !planned.result.finishing;
        let is_over = is_cut_short || (is_timed && frames >= planned.frames);
        if !is_over {
            return;
        }
        if now != planned.result && now.action == planned.action {
            let lived = Transition { prior: *began_in, frames, result: now, ..planned };
            self.graph.predictor.update(&planned, lived);
        }
        if now.similarity(&planned.result) < AS_PLANNED {
            self.plan.clear();
        }
        // A goal gets one try.
        if self.goal.is_some_and(|(goal, _)| goal.0.action == planned.action) {
            self.goal = None;
            self.plan.clear();
        }
        self.running = None;
    }

    fn replan(&mut self, frame: u32, now: Situation, rng: &mut Rng) {
        let kept = self.goal.filter(|&(_, drawn)| frame.saturating_sub(drawn) < GOAL_FRAMES);
        let mix = &self.graph.mix;
        self.goal = kept.or_else(|| Some((Goal::draw(&self.goals, &now, mix, rng)?, frame)));
        self.plan = self.goal.map_or(vec![], |(goal, _)| self.graph.search(now, goal, rng)).into();
    }
}

impl Layer for Planning {
    fn name(&self) -> &'static str {
        "delta-search"
    }

    fn propose(&mut self, view: &View, rng: &mut Rng, bids: &mut Bids) {
        if view.own.action != self.history[1] {
            self.graph.mix.note([self.history[0], self.history[1], view.own.action]);
            self.history = [self.history[1], view.own.action];
        }
        let now = Situation::of(view, self.history[0]);
        self.review(view, now);
        if let Some(running) = &self.running {
            return bids.hold(running.step.confidence, "in the middle of a step");
        }
        if !view.own.can_act() || bids.is_settled() {
            return;
        }
        match self.plan.front().filter(|step| now.permits(step.transition.action)) {
            Some(step) => bids.follow_up(step.transition.action, step.confidence, "as planned"),
            None => {
                self.replan(view.frame, now, rng);
                if let Some(step) = self.plan.front() {
                    bids.offer(step.transition.action, step.confidence, "a new plan");
                }
            }
        }
    }

    fn decided(&mut self, view: &View, decision: Decision) {
        if decision.won.is_none() {
            self.running = None;
            self.plan.clear();
        } else if self.running.is_none() {
            let (began_in, start) = (Situation::of(view, self.history[0]), view.frame);
            self.running = self.plan.pop_front().map(|step| Running { step, began_in, start });
        }
    }

    fn show(&self, insight: &mut Insight) {
        let steps = self.running.iter().map(|running| &running.step).chain(&self.plan);
        insight.plan = steps.map(|step| (step.transition.action, step.transition.frames)).collect();
        insight.goal = self.goal.map(|(goal, _)| goal.to_string());
    }
}
