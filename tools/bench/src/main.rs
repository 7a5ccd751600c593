//! Measures fragmime's speed. `tools/speed.sh` builds it, and brings the peers.

mod arena;
mod clock;
mod decision;
mod duel;
mod kmeans;
mod learning;
mod mlp;
mod parse;
mod peer;
mod row;
mod setup;
mod step;
mod training;

use clap::Parser;
use clap::builder::PossibleValuesParser;
use row::Row;
use setup::Setup;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Measure = fn(&Setup) -> Result<Vec<Row>>;

const SEED: u64 = 1;
const MEASURES: &[(&str, Measure)] = &[
    ("parse", parse::measure),
    ("kmeans", kmeans::measure),
    ("mlp", mlp::measure),
    ("step", step::measure),
    ("decision", decision::measure),
    ("duel", duel::measure),
    ("cloning", learning::cloning),
    ("practice", learning::practice),
    ("training", training::measure),
    ("arena", arena::measure),
];

/// Prints a Markdown table of speeds, each beside its peer
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    setup: Setup,
    /// What to measure [default: everything]
    #[arg(value_parser = PossibleValuesParser::new(MEASURES.iter().map(|(name, _)| *name)))]
    rows: Vec<String>,
}

fn main() -> ExitCode {
    let Arguments { setup, rows } = Arguments::parse();
    let one_core = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    one_core.build_global().expect("nothing has used the pool yet");
    let is_wanted = |name: &str| rows.is_empty() || rows.iter().any(|row| row == name);
    let mut status = ExitCode::SUCCESS;
    println!("{}", Row::HEADER);
    for (name, measure) in MEASURES.iter().filter(|(name, _)| is_wanted(name)) {
        match measure(&setup) {
            Ok(rows) => rows.iter().for_each(|row| println!("{row}")),
            Err(error) => {
                eprintln!("{name}: {error}");
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}
