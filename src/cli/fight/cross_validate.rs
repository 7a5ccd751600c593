use super::WARN;
use super::dataset::Dataset;
use super::train::Learning;
use crate::Error;
use crate::cli::{Outcome, console};
use fragmime_fight::utility::CrossValidation;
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
    let dataset = Dataset::open(&args.tables, WARN)?;
    let table = dataset.table(args.learning.player.as_deref(), WARN)?;
    table.check_folds().map_err(|cause| dataset.blame(Error::explained(cause)))?;
    let bar = console::progress("learning", table.folds.len() as u64);
    let search = args.learning.search.unwrap_or_default();
    let found = CrossValidation::run(&table, search, args.seed, &|| bar.inc(1));
    drop(bar);
    if args.json {
        console::print(found.to_json(&table))
    } else {
        console::print_lines(found.summary(&table))
    }
}
