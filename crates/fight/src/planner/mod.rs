//! δ-search (Liu 2017): plans towards the teacher's strikes with the teacher's actions.
//!
//! The search is best-first. Situations that the teacher was in go first, by known transitions of cost 1.
//! The predictor expands all others at cost λ/c, for a confidence c. Any step that ends unlike its
//! prediction leads to a new plan. Departures from the thesis:
//!
//! - A situation has the players' offset and who is cornered, not both places, so what was shown in one
//!   place is known in all. It also has the last two actions, which keep the teacher's order and timing.
//! - A search ends after a count of expansions and nodes, not after 50 ms, so that seeds repeat.
//! - Lengths of actions fall into ten bands of at most 64 examples, so more data adds no successors and no
//!   time.
//! - The known queue goes first only for 12 expansions, as long known chains count on the opponent
//!   repeating itself.
//! - Weights are similarities to the 16th power, as nearly all similarities lie above 0.6.
//! - c also counts how usual the step is, as with much data every step has an example nearby.
//! - Surprises correct predictions but add no confidence, or the fighter would learn to imitate itself.
//! - Costs are scattered by chance and follow the teacher's mix of actions. The last demonstration counts
//!   four times the first, as players change while they learn.

mod goal;
mod layer;
mod mix;
mod predictor;
mod search;
mod situation;
#[cfg(test)]
mod tests;
mod transitions;

use crate::{Demonstration, Layer};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use transitions::{Transition, transitions};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Planner {
    /// The transitions of each, in the order given.
    #[serde(deserialize_with = "crate::file::short_list")]
    demonstrations: Vec<Vec<Transition>>,
}

impl Planner {
    pub fn learn(demonstrations: &[Demonstration]) -> Self {
        Self { demonstrations: demonstrations.iter().copied().map(transitions).collect() }
    }

    pub fn is_valid(&self) -> bool {
        self.demonstrations.iter().flatten().all(Transition::is_valid)
    }

    pub fn layer(&self) -> impl Layer + use<> {
        layer::Planning::new(&self.demonstrations)
    }
}

impl fmt::Display for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = self.demonstrations.concat();
        let situations: BTreeSet<_> = all.iter().map(|shown| shown.prior).collect();
        let (transitions, situations) = (all.len(), situations.len());
        writeln!(f, "δ-search: {transitions} known transitions out of {situations} situations.")?;
        let mut goals = BTreeMap::<String, usize>::new();
        for goal in goal::Goal::all(&all) {
            *goals.entry(goal.to_string()).or_default() += 1;
        }
        write!(f, "Goals, with how often the teacher reached each:")?;
        goals.iter().try_for_each(|(goal, count)| write!(f, "\n{count:5}  {goal}"))
    }
}
