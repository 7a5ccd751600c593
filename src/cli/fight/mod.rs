//! The 2D fighting mode's subcommands.

mod contender;
mod cross_validate;
mod eval;
mod explain;
mod play;
mod play_match;
mod quickstart;
mod saves;
mod train;

use super::{Outcome, console};
use crate::fight::dataset::{self, Warn};

const WARN: Warn = &|text| console::warn(text);

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Learn fighters from the bundled matches, play them and write a report
    Quickstart(quickstart::Args),
    /// Learn a fighter from matches or from a table
    Train(train::Args),
    /// Play two fighters against each other
    Match(play_match::Args),
    /// Fight in the browser, record rounds and train a copy of yourself
    Play(play::Args),
    /// Measure how much fighters or recorded players resemble people
    Eval(eval::Args),
    /// Show what a fighter learned; utility functions as formulas to edit
    Explain(explain::Args),
    /// Test the learning of utility functions on the folds of a table
    CrossValidate(cross_validate::Args),
}

pub(super) fn run(command: &Command) -> Outcome {
    match command {
        Command::Quickstart(args) => quickstart::run(args),
        Command::Train(args) => train::run(args),
        Command::Match(args) => play_match::run(args),
        Command::Play(args) => play::run(args),
        Command::Eval(args) => eval::run(args),
        Command::Explain(args) => explain::run(args),
        Command::CrossValidate(args) => cross_validate::run(args),
    }
}
