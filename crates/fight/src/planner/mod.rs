//! δ-search (Liu 2017): plans towards the teacher's strikes with the teacher's actions.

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
