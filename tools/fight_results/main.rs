//! Makes every table of docs/fight-results.md, as Markdown on standard output.
//!
//!     cargo run --release --example fight_results -- $CORPUS [TABLE]... [--seeds N]

mod fit;
mod imitation;
mod scale;
mod study;
#[allow(dead_code)]
#[path = "../results/table.rs"]
mod table;

use clap::{Parser, ValueEnum};
use fragmime_fight::Learner;
use std::path::PathBuf;
use std::process::ExitCode;
use study::Study;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Parser)]
struct Options {
    /// The folder that holds fighting/fg
    corpus: PathBuf,
    /// The tables to make [default: all]
    tables: Vec<Name>,
    /// How many matches each fighter plays
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=1000))]
    seeds: u64,
    /// Only this learner, beside the blind replay; may be repeated
    #[arg(long = "learner", value_name = "NAME")]
    learners: Vec<Learner>,
    /// Write the matches of the fighters trained on three demonstrations into this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Name {
    Fit,
    Imitation,
    Data,
    Time,
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<()> {
    let is_chosen = |learner: &Learner| {
        options.learners.is_empty()
            || options.learners.contains(learner)
            || *learner == Learner::Replay
    };
    let learners = Learner::ALL.into_iter().filter(is_chosen).collect();
    let study = Study::read(&options.corpus, learners, options.seeds)?;
    let tables = if options.tables.is_empty() { Name::value_variants() } else { &options.tables };
    tables.iter().try_for_each(|name| match name {
        Name::Fit => fit::tables(&study),
        Name::Imitation => imitation::tables(&study, options.save.as_deref()),
        Name::Data => scale::data(&study),
        Name::Time => scale::time(&study),
    })
}
