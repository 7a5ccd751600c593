//! Keeps the fighter's mix of actions near the teacher's.
//!
//! A search finds the cheapest plan every time, so left alone it wears out a few of the teacher's
//! ways and neglects the rest. And the more data it has, the more one-off slips it can copy.

use super::transitions::Transition;
use crate::Action;

/// The powers to which overuse is raised, for runs of one, two and three actions.
const STRICTNESS: [f32; 3] = [1.5, 1.5, 1.0];
/// About a match's worth. A run of actions that the teacher shows less often than once in so many
/// is no habit.
const HABIT_ACTIONS: f32 = 70.0;
const MIN_RATE: f32 = 0.1;
/// What a run counts for as a habit, if the teacher showed it facing the other way.
const MIRRORED_WEIGHT: f32 = 0.3;
/// Players change as they learn, so the last demonstration counts this many times the first.
const RECENCY: f32 = 4.0;

/// A number for each run of one, two and three actions.
struct Runs(Vec<f32>);

impl Runs {
    /// One more than there are actions, for "any".
    const BASE: usize = Action::COUNT + 1;

    fn new() -> Self {
        Self(vec![0.0; Self::BASE.pow(3)])
    }

    fn places(run: [Action; 3]) -> [usize; 3] {
        let [first, second, last] = run.map(|action| action.index() + 1);
        let pair = second * Self::BASE + last;
        [last, pair, first * Self::BASE * Self::BASE + pair]
    }

    fn add(&mut self, run: [Action; 3], amount: f32) {
        Self::places(run).into_iter().for_each(|place| self.0[place] += amount);
    }

    /// Of the run's last action, its last two, and all three.
    fn get(&self, run: [Action; 3]) -> [f32; 3] {
        Self::places(run).map(|place| self.0[place])
    }
}

pub struct Mix {
    /// Of the teacher's actions.
    shares: Runs,
    counts: Runs,
    total: f32,
}

fn run(transition: &Transition) -> [Action; 3] {
    [transition.prior.earlier, transition.prior.action, transition.action]
}

impl Mix {
    pub fn new(demonstrations: &[Vec<Transition>]) -> Self {
        let last = demonstrations.len().saturating_sub(1).max(1) as f32;
        let begun = demonstrations.iter().enumerate().flat_map(|(index, shown)| {
            let weight = RECENCY.powf(index as f32 / last);
            let whole = shown.iter().filter(|it| it.action != it.prior.action && !it.is_partial);
            whole.map(move |transition| (run(transition), weight))
        });
        let (mut shares, total) = (Runs::new(), begun.clone().map(|it| it.1).sum::<f32>());
        begun.for_each(|(run, weight)| shares.add(run, weight / total));
        Self { shares, counts: Runs::new(), total: 0.0 }
    }

    pub fn note(&mut self, run: [Action; 3]) {
        self.counts.add(run, 1.0);
        self.total += 1.0;
    }

    /// Above 1 if the fighter has done this more often than the teacher would have by now, or
    /// if it is no habit of the teacher's.
    pub fn overuse(&self, transition: &Transition) -> f32 {
        if transition.prior.action == transition.action {
            return 1.0;
        }
        let run = run(transition);
        let (shares, counts) = (self.shares.get(run), self.counts.get(run));
        let mirrored = self.shares.get(run.map(Action::mirrored));
        let factor = |at: usize| {
            let ratio = (counts[at] + 1.0) / (shares[at] * self.total + 1.0);
            let rate = (shares[at] + MIRRORED_WEIGHT * mirrored[at]) * HABIT_ACTIONS;
            ratio.powf(STRICTNESS[at]) / if at == 0 { 1.0 } else { rate.clamp(MIN_RATE, 1.0) }
        };
        (0..STRICTNESS.len()).map(factor).product()
    }
}
