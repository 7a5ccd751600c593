//! Cross-validation over the folds of a table.

use super::examples::{Examples, Score};
use super::network::{Network, PAPER_TERMS};
use super::search::Search;
use super::table::Table;
use fragmime_learn::rng;
use rayon::prelude::*;

#[derive(Clone, Debug)]
pub struct Fold {
    /// Learned from all other folds, one for each of the table's actions.
    pub networks: Vec<Network>,
    pub training: Score,
    pub test: Score,
}

#[derive(Clone, Debug)]
pub struct CrossValidation {
    pub folds: Vec<Fold>,
}

impl CrossValidation {
    /// `fold_done` is called as each fold ends.
    pub fn run(table: &Table, search: Search, seed: u64, fold_done: &(dyn Fn() + Sync)) -> Self {
        let fold = |fold: usize| {
            let [training, test] = table.split(fold);
            let networks = search.ranking(&training, &mut rng(seed, fold as u64));
            fold_done();
            Fold { training: training.score(&networks), test: test.score(&networks), networks }
        };
        Self { folds: (0..table.folds.len()).into_par_iter().map(fold).collect() }
    }

    /// The share of all rows whose action came first when they were left out.
    pub fn accuracy(&self) -> f64 {
        self.share(|counts| counts.iter().sum())
    }

    pub fn recall(&self, action: usize) -> f64 {
        self.share(|counts| counts[action])
    }

    pub fn median_accuracy(&self) -> f64 {
        let mut sorted = Vec::from_iter(self.folds.iter().map(|fold| fold.test.accuracy()));
        sorted.sort_by(f64::total_cmp);
        sorted[sorted.len() / 2].midpoint(sorted[(sorted.len() - 1) / 2])
    }

    fn share(&self, count: impl Fn(&[usize]) -> usize) -> f64 {
        let right: usize = self.folds.iter().map(|fold| count(&fold.test.right)).sum();
        let rows: usize = self.folds.iter().map(|fold| count(&fold.test.rows)).sum();
        right as f64 / rows.max(1) as f64
    }
}

impl Table {
    /// The rows outside a fold, and those in it.
    pub fn split(&self, fold: usize) -> [Examples; 2] {
        [false, true].map(|inside| {
            let rows = self.rows.iter().filter(|row| (row.fold == fold) == inside);
            let examples = Vec::from_iter(rows.map(|row| row.example()));
            Examples::new(&examples, self.actions.len(), PAPER_TERMS)
        })
    }
}
