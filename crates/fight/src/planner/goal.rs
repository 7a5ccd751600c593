//! What a plan is for: a strike like one of the teacher's.

use super::mix::Mix;
use super::situation::Situation;
use super::transitions::{Transition, spread};
use crate::Status;
use fragmime_learn::{Rng, roulette};
use std::fmt;

/// A strike this many cells nearer or farther than the goal's still reaches it.
const SLACK_CELLS: u8 = 1;
const MAX_GOALS: usize = 1000;

/// The transition that ended in the strike.
#[derive(Clone, Copy, Debug)]
pub struct Goal(pub Transition);

impl Goal {
    /// The teacher's strikes, blocked ones too. For a teacher who struck nobody, the ends of all
    /// actions.
    pub fn all(transitions: &[Transition]) -> Vec<Self> {
        let has_struck = transitions.iter().any(|shown| shown.result.is_strike());
        let is_goal = |shown: &Transition| {
            if has_struck { shown.result.is_strike() } else { !shown.is_partial }
        };
        let goals: Vec<_> = transitions.iter().copied().filter(is_goal).collect();
        spread(&goals, MAX_GOALS).into_iter().map(Self).collect()
    }

    /// Draws one by its similarity to `start`, less often if its attack is overused.
    pub fn draw(goals: &[Self], start: &Situation, mix: &Mix, rng: &mut Rng) -> Option<Self> {
        let weight = |goal: &Self| start.similarity(&goal.0.result).powi(2) / mix.overuse(&goal.0);
        roulette(&goals.iter().map(weight).collect::<Vec<_>>(), rng).map(|index| goals[index])
    }

    pub fn is_reached(&self, at: &Situation) -> bool {
        let strike = &self.0.result;
        (at.action, at.opponent.status) == (strike.action, strike.opponent.status)
            && at.offset.unsigned_abs().abs_diff(strike.offset.unsigned_abs()) <= SLACK_CELLS
    }

    /// The distance between the qualities that the thesis compares: how far apart the players
    /// are, whether each is on the ground, and their statuses.
    pub fn heuristic(&self, at: &Situation) -> f32 {
        let qualities =
            |s: &Situation| (s.offset.unsigned_abs(), s.own.height.abs_diff(s.opponent.height));
        let strike = &self.0.result;
        let ((across, up), (goal_across, goal_up)) = (qualities(at), qualities(strike));
        f32::from(across.abs_diff(goal_across)) / 2.0
            + f32::from(up.abs_diff(goal_up))
            + differs(at.own.grounded, strike.own.grounded)
            + differs(at.opponent.grounded, strike.opponent.grounded)
            + differs(at.own.status, strike.own.status)
            + differs(at.opponent.status, strike.opponent.status)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Situation { action, offset, opponent, .. } = self.0.result;
        let outcome = match opponent.status {
            Status::FreshHit => "hits",
            Status::FreshBlock => "is blocked",
            _ => "ends",
        };
        write!(f, "{action} {outcome} at {:.1} units", f32::from(offset.unsigned_abs()) / 2.0)
    }
}

fn differs<T: PartialEq>(one: T, other: T) -> f32 {
    f32::from(one != other)
}
