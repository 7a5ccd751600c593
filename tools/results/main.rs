//! Makes the tables of docs/results.md that tools/benchmark does not, as Markdown on standard output.
//!
//!     cargo run --release --example results -- $CORPUS TABLE... [--seeds N] [--minutes N]

mod drills;
mod figures;
mod fixture;
mod lab;
mod online;
mod sides;
mod site;
mod table;
mod tables;
mod travel;

use clap::{Parser, ValueEnum};
use lab::Lab;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Parser)]
struct Options {
    /// The folder that holds quakeworld/ and quake2/, each with demos/ and maps/
    corpus: PathBuf,
    /// The tables to make
    #[arg(required = true)]
    tables: Vec<Name>,
    /// How many matches each pairing plays
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u64).range(1..=100))]
    seeds: u64,
    /// The length of a match
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=120))]
    minutes: u32,
    /// Hours of practice in each training [default: as `train`]
    #[arg(long, value_name = "HOURS")]
    practice: Option<f32>,
    /// How many real servers run side by side; each takes about 3% of a core, or 6% with teams
    #[arg(long, default_value_t = 16, value_parser = clap::value_parser!(u8).range(1..))]
    servers: u8,
    /// For `ladder` and `frogbot-teams`: the folder of dm6.mime, dm4.mime and aerowalk.mime
    #[arg(long, value_name = "DIR")]
    bots: Option<PathBuf>,
    /// Write every match into this folder, to be watched
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Name {
    Duels,
    Drills,
    Quake2,
    Levels,
    Teams,
    Frogbots,
    FrogbotTeams,
    Ladder,
    Server,
}

fn main() -> ExitCode {
    match run(Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("error: {cause}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: Options) -> Result<()> {
    let is_wanted = |name: &&Name| options.tables.contains(name);
    let mut lab = Lab::new(&options)?;
    println!("Seeds: {}. Minutes a match: {}.", options.seeds, options.minutes);
    for name in Name::value_variants().iter().filter(is_wanted) {
        let start = Instant::now();
        let make = match name {
            Name::Duels => tables::duels,
            Name::Quake2 => tables::quake2,
            Name::Levels => tables::levels,
            Name::Teams => tables::teams,
            Name::Frogbots => tables::frogbots::base,
            Name::FrogbotTeams => tables::frogbots::teams,
            Name::Ladder => tables::frogbots::practised,
            Name::Server => tables::server,
            Name::Drills => |lab: &mut Lab| drills::print(&lab.corpus, &lab.settings),
        };
        make(&mut lab)?;
        eprintln!("{name:?} took {:.0} s", start.elapsed().as_secs_f32());
    }
    Ok(())
}
