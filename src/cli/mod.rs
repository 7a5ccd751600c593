//! The command line, a file for each subcommand. Not part of the library's interface.

mod browser;
mod choosing;
mod compare;
mod completions;
mod connect;
mod console;
mod describe;
pub mod embedded;
mod eval;
mod export;
mod fight;
mod folder;
mod inputs;
mod inspect;
mod maps;
mod play;
mod play_match;
mod practice;
mod quickstart;
mod samples;
mod scoreboard;
mod series;
mod signals;
mod spar;
mod survey;
mod train;
mod view;
mod waypoints;

use crate::Error;
use clap::{Parser, Subcommand};
use std::ffi::OsString;
use std::process::ExitCode;

const FAILED: u8 = 1;
const WRONG_CALL: u8 = 2;

/// Learns game bots from recordings of people.
#[derive(Debug, Parser)]
#[command(name = "fragmime", version, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Train on a bundled demo, play a match and export waypoints
    Quickstart(quickstart::Args),
    /// Show what demos, maps and bots hold
    Inspect(inspect::Args),
    /// Write demos' frames, events or training samples as Parquet or CSV tables
    Export(export::Args),
    /// Learn a bot from demos
    Train(train::Args),
    /// Make a bot stronger by playing it against itself
    Practice(practice::Args),
    /// Play bots against each other in the arena
    Match(play_match::Args),
    /// Watch a demo, a bot or a map in the browser, or two side by side
    View(view::Args),
    /// Play against bots in the browser, and record it as a demo
    Play(play::Args),
    /// Play on a QuakeWorld server
    Connect(connect::Args),
    /// Start a local QuakeWorld server with bots in it, for duels, team games or free-for-all
    Spar(spar::Args),
    /// Measure how human a bot or a recorded player is
    Eval(eval::Args),
    /// Show what two players do differently, over all their demos
    Compare(compare::Args),
    /// Export a map's routes as JSON, a picture, glTF or an engine's file
    Waypoints(waypoints::Args),
    /// Report on a map from a series of bot matches, for its mapper
    Survey(survey::Args),
    /// The 2D fighting mode: learn, play, measure and explain fighters
    #[command(subcommand)]
    Fight(fight::Command),
    /// Print a script that lets a shell complete commands and flags
    Completions(completions::Args),
}

/// Why a subcommand ended early.
#[derive(Debug)]
enum Stop {
    Failed(Error),
    /// The errors have been printed already.
    Reported,
    /// Whoever read the results has had enough, as `head` does.
    PipeClosed,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        if error.is_closed_pipe() { Self::PipeClosed } else { Self::Failed(error) }
    }
}

type Outcome = Result<(), Stop>;

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    run(std::env::args_os().collect()).into()
}

/// Gives the exit code. The first argument is the program's name.
pub fn run(arguments: Vec<OsString>) -> u8 {
    signals::watch();
    crate::output::LISTENER.get_or_init(|| console::heed);
    let outcome = match Cli::parse_from(arguments).command {
        Command::Quickstart(args) => quickstart::run(&args),
        Command::Inspect(args) => inspect::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Train(args) => train::run(&args),
        Command::Practice(args) => practice::run(&args),
        Command::Match(args) => play_match::run(&args),
        Command::View(args) => view::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Connect(args) => connect::run(&args),
        Command::Spar(args) => spar::run(&args),
        Command::Eval(args) => eval::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Waypoints(args) => waypoints::run(&args),
        Command::Survey(args) => survey::run(&args),
        Command::Fight(command) => fight::run(&command),
        Command::Completions(args) => completions::run(&args),
    };
    match outcome {
        Ok(()) | Err(Stop::PipeClosed) => 0,
        Err(Stop::Reported) => FAILED,
        Err(Stop::Failed(error)) => {
            console::error(&error);
            if error.is_wrong_call() { WRONG_CALL } else { FAILED }
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_arguments_are_consistent() {
        super::Cli::command().debug_assert();
    }
}
