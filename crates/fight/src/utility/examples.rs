//! States with the action taken in each, and the rank loss of networks on them.

use super::input::Inputs;
use super::network::{Network, Term};

/// As many as `Example::open` has bits.
pub const MAX_ACTIONS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Example {
    pub inputs: Inputs,
    pub action: usize,
    /// A bit for each action that could have been taken.
    pub open: u64,
}

/// Examples as columns, with the rows of each action together.
#[derive(Clone, Debug)]
pub struct Examples {
    /// The values of each term.
    pub columns: Vec<Vec<f64>>,
    pub open: Vec<u64>,
    /// The rows of each action.
    pub rows_of: Vec<std::ops::Range<usize>>,
}

impl Examples {
    /// Networks learned from these can use the first `terms` terms.
    pub fn new<'a>(
        examples: impl IntoIterator<Item = &'a Example>,
        actions: usize,
        terms: usize,
    ) -> Self {
        let mut sorted = Vec::from_iter(examples);
        sorted.sort_by_key(|example| example.action);
        let start = |action| sorted.partition_point(|example| example.action < action);
        let column = |term| sorted.iter().map(|it| Term(term).value(&it.inputs)).collect();
        Self {
            columns: (0..terms).map(column).collect(),
            open: sorted.iter().map(|example| example.open).collect(),
            rows_of: (0..actions).map(|action| start(action)..start(action + 1)).collect(),
        }
    }

    pub fn rows(&self) -> usize {
        self.open.len()
    }

    pub fn actions(&self) -> usize {
        self.rows_of.len()
    }

    /// About `most` rows, evenly spread, with each action keeping its share and at least one row.
    pub fn thinned(&self, most: usize) -> Self {
        let step = self.rows().div_ceil(most).max(1);
        let (mut kept, mut rows_of) = (Vec::new(), Vec::new());
        for rows in &self.rows_of {
            let start = kept.len();
            kept.extend(rows.clone().step_by(step));
            rows_of.push(start..kept.len());
        }
        let column = |values: &Vec<f64>| kept.iter().map(|&row| values[row]).collect();
        Self {
            columns: self.columns.iter().map(column).collect(),
            open: kept.iter().map(|&row| self.open[row]).collect(),
            rows_of,
        }
    }

    /// The utility of `action` in each row; minus infinity where it could not have been taken.
    pub fn utilities(&self, action: usize, network: &Network) -> Vec<f64> {
        let mut utilities = network.utilities(&self.columns);
        for (utility, open) in utilities.iter_mut().zip(&self.open) {
            *utility = if open >> action & 1 == 1 { *utility } else { f64::NEG_INFINITY };
        }
        utilities
    }

    /// The paper's loss: in each row, how many other actions are at least as useful as the one taken.
    pub fn rank_loss(&self, utilities: &[impl AsRef<[f64]>]) -> usize {
        let mut loss = 0;
        for (taken, rows) in self.rows_of.iter().enumerate() {
            let own = &utilities[taken].as_ref()[rows.clone()];
            for (_, other) in utilities.iter().enumerate().filter(|(other, _)| *other != taken) {
                let pairs = other.as_ref()[rows.clone()].iter().zip(own);
                loss += pairs.filter(|(other, own)| other >= own).count();
            }
        }
        loss
    }

    /// How `networks`, one for each action, do on these examples.
    pub fn score(&self, networks: &[Network]) -> Score {
        let utilities =
            Vec::from_iter(networks.iter().enumerate().map(|(at, it)| self.utilities(at, it)));
        let is_first = |taken: usize, row: usize| {
            utilities.iter().filter(|other| other[row] >= utilities[taken][row]).count() == 1
        };
        let right = |(taken, rows): (usize, &std::ops::Range<usize>)| {
            rows.clone().filter(|&row| is_first(taken, row)).count()
        };
        Score {
            rank_loss: self.rank_loss(&utilities),
            rows: self.rows_of.iter().map(ExactSizeIterator::len).collect(),
            right: self.rows_of.iter().enumerate().map(right).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    pub rank_loss: usize,
    /// How many rows each action has.
    pub rows: Vec<usize>,
    /// In how many of them it alone comes first.
    pub right: Vec<usize>,
}

impl Score {
    pub fn accuracy(&self) -> f64 {
        self.right.iter().sum::<usize>() as f64 / self.rows.iter().sum::<usize>().max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::utility::network::{Combination, PAPER_TERMS};

    #[test]
    fn ties_count_against_and_closed_actions_do_not() {
        let example = |action, open| Example { inputs: Inputs::from_fn(|_| 0.5), action, open };
        let examples = [example(2, 0b111), example(0, 0b111), example(1, 0b011), example(1, 0b010)];
        let plus_health =
            |coefficient| Network { operations: 0b10, combination: Combination::Sum, coefficient };
        let score =
            Examples::new(&examples, 3, PAPER_TERMS).score(&[1.0, 1.0, 2.0].map(plus_health));
        assert_eq!(score, Score { rank_loss: 3, rows: vec![1, 2, 1], right: vec![0, 1, 1] });
        assert_eq!(score.accuracy(), 0.5);
    }
}
