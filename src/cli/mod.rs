//! The command line, a file for each subcommand. Not part of the library's interface.

mod console;
mod inspect;
mod scoreboard;

use crate::Error;
use clap::{Parser, Subcommand};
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
    /// Show what demos hold: levels, players and their totals
    Inspect(inspect::Args),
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
        Self::Failed(error)
    }
}

type Outcome = Result<(), Stop>;

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Inspect(args) => inspect::run(&args),
    };
    match outcome {
        Ok(()) | Err(Stop::PipeClosed) => ExitCode::SUCCESS,
        Err(Stop::Reported) => FAILED.into(),
        Err(Stop::Failed(error)) => {
            console::error(&error);
            if error.is_wrong_call() { WRONG_CALL } else { FAILED }.into()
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
