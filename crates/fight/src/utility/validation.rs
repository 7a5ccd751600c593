//! Cross-validation over the folds of a table.

use super::examples::{Examples, Score};
use super::network::{Network, PAPER_TERMS};
use super::search::Search;
use super::table::Table;
use fragmime_learn::rng;
use fragmime_report::aligned;
use rayon::prelude::*;
use serde_json::{Map, Value, json};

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

    /// Scripts depend on the field names: only add to them.
    pub fn to_json(&self, table: &Table) -> Value {
        let by_action = |value: &dyn Fn(usize) -> Value| {
            Map::from_iter(
                table.actions.iter().enumerate().map(|(at, name)| (name.clone(), value(at))),
            )
        };
        let fold = |(name, fold): (&String, &Fold)| {
            json!({
                "name": name,
                "rows": fold.test.rows.iter().sum::<usize>(),
                "accuracy": fold.test.accuracy(),
                "training_accuracy": fold.training.accuracy(),
                "rank_loss": fold.test.rank_loss,
                "formulas": by_action(&|action| fold.networks[action].to_string().into()),
            })
        };
        json!({
            "accuracy": self.accuracy(),
            "median_accuracy": self.median_accuracy(),
            "recall": by_action(&|action| self.recall(action).into()),
            "folds": Vec::from_iter(table.folds.iter().zip(&self.folds).map(fold)),
        })
    }

    /// For a terminal.
    pub fn summary(&self, table: &Table) -> String {
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        let header =
            |cells: &[&str]| vec![Vec::from_iter(cells.iter().map(|&cell| cell.to_owned()))];
        let mut folds = header(&["Fold", "Rows", "Accuracy", "In training", "Rank loss"]);
        for (name, Fold { test, training, .. }) in table.folds.iter().zip(&self.folds) {
            let rows = test.rows.iter().sum::<usize>().to_string();
            let [accuracy, in_training] = [test, training].map(|score| percent(score.accuracy()));
            folds.push(vec![name.clone(), rows, accuracy, in_training, test.rank_loss.to_string()]);
        }
        let mut actions = header(&["Action", "Rows", "Recall"]);
        for (action, name) in table.actions.iter().enumerate() {
            let rows = table.rows.iter().filter(|row| row.action == action).count();
            actions.push(vec![name.clone(), rows.to_string(), percent(self.recall(action))]);
        }
        let [accuracy, median] = [self.accuracy(), self.median_accuracy()].map(percent);
        let (folds, actions) = (aligned(&folds), aligned(&actions));
        format!(
            "{folds}\n\n{actions}\n\nAccuracy on left-out rows: {accuracy}; median of the folds: {median}."
        )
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
