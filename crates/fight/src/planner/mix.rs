//! Keeps the fighter's mix of actions near the teacher's.
//!
//! A search finds the cheapest plan every time, so left alone it wears out a few of the teacher's
//! ways and neglects the rest.

use super::transitions::Transition;
use crate::Action;

const STRICTNESS: f32 = 1.5;

/// A number for each action after each other.
type Pairs = [[f32; Action::COUNT]; Action::COUNT];

pub struct Mix {
    /// Each pair's share of the teacher's actions.
    shares: Pairs,
    counts: Pairs,
    total: f32,
}

impl Mix {
    pub fn new(transitions: &[Transition]) -> Self {
        let mut shares = Pairs::default();
        let begun = || transitions.iter().filter(|t| t.action != t.prior.action && !t.is_partial);
        let each = 1.0 / begun().count() as f32;
        begun().for_each(|shown| *cell(&mut shares, shown.prior.action, shown.action) += each);
        Self { shares, counts: Pairs::default(), total: 0.0 }
    }

    pub fn note(&mut self, before: Action, action: Action) {
        *cell(&mut self.counts, before, action) += 1.0;
        self.total += 1.0;
    }

    /// Above 1 if the fighter has done this more often than the teacher would have by now.
    pub fn overuse(&self, transition: &Transition) -> f32 {
        let (before, action) = (transition.prior.action.index(), transition.action.index());
        if before == action {
            return 1.0;
        }
        let sum = |pairs: &Pairs| pairs.iter().map(|row| row[action]).sum::<f32>();
        let pair =
            (self.counts[before][action] + 1.0) / (self.shares[before][action] * self.total + 1.0);
        let single = (sum(&self.counts) + 1.0) / (sum(&self.shares) * self.total + 1.0);
        (pair * single).powf(STRICTNESS)
    }
}

fn cell(pairs: &mut Pairs, before: Action, action: Action) -> &mut f32 {
    &mut pairs[before.index()][action.index()]
}
