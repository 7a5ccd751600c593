use super::material::Material;
use super::train::Learning;
use crate::Error;
use crate::cli::{Outcome, console};
use fragmime_fight::utility::{CrossValidation, Fold, Table};
use fragmime_report::aligned;
use serde_json::{Map, Value, json};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// CSV tables of states and actions, FightingICE replays, or folders of them
    #[arg(required = true, value_name = "TABLE")]
    tables: Vec<PathBuf>,
    #[command(flatten)]
    learning: Learning,
    /// The same seed gives the same result
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print one JSON object instead of the summary
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let material = Material::open(&args.tables)?;
    let table = material.table(args.learning.player.as_deref())?;
    table.check_folds().map_err(|cause| material.blame(Error::explained(cause)))?;
    let bar = console::progress("learning", table.folds.len() as u64);
    let search = args.learning.search.unwrap_or_default();
    let found = CrossValidation::run(&table, search, args.seed, &|| bar.inc(1));
    drop(bar);
    if args.json {
        console::print(to_json(&table, &found))
    } else {
        console::print_lines(describe(&table, &found))
    }
}

fn to_json(table: &Table, found: &CrossValidation) -> Value {
    let by_action = |value: &dyn Fn(usize) -> Value| {
        Map::from_iter(table.actions.iter().enumerate().map(|(at, name)| (name.clone(), value(at))))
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
        "accuracy": found.accuracy(),
        "median_accuracy": found.median_accuracy(),
        "recall": by_action(&|action| found.recall(action).into()),
        "folds": Vec::from_iter(table.folds.iter().zip(&found.folds).map(fold)),
    })
}

fn describe(table: &Table, found: &CrossValidation) -> String {
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let header = |cells: &[&str]| vec![Vec::from_iter(cells.iter().map(|&cell| cell.to_owned()))];
    let mut folds = header(&["Fold", "Rows", "Accuracy", "In training", "Rank loss"]);
    for (name, Fold { test, training, .. }) in table.folds.iter().zip(&found.folds) {
        let rows = test.rows.iter().sum::<usize>().to_string();
        let [accuracy, in_training] = [test, training].map(|score| percent(score.accuracy()));
        folds.push(vec![name.clone(), rows, accuracy, in_training, test.rank_loss.to_string()]);
    }
    let mut actions = header(&["Action", "Rows", "Recall"]);
    for (action, name) in table.actions.iter().enumerate() {
        let rows = table.rows.iter().filter(|row| row.action == action).count();
        actions.push(vec![name.clone(), rows.to_string(), percent(found.recall(action))]);
    }
    let [accuracy, median] = [found.accuracy(), found.median_accuracy()].map(percent);
    let (folds, actions) = (aligned(&folds), aligned(&actions));
    format!(
        "{folds}\n\n{actions}\n\nAccuracy on left-out rows: {accuracy}; median of the folds: {median}."
    )
}
