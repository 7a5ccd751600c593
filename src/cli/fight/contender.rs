//! Whoever an argument sends into a match, and the matches that it plays.

use super::WARN;
use super::dataset::{self, Dataset};
use super::train::Learning;
use crate::cli::console;
use crate::fight::{Fighter, MatchOptions};
use crate::{Error, Result};
use fragmime_fight::{Contender, Content, Learner, Mind, Model, Settings, TooManyFrames, scripted};
use std::path::{Path, PathBuf};

/// What one argument names.
pub enum Named {
    Fighter(Contender),
    Dataset(Dataset),
}

impl Named {
    pub fn open_all(arguments: &[PathBuf]) -> Result<Vec<Self>> {
        arguments.iter().map(|argument| Self::open(argument)).collect()
    }

    /// The files that `all` were read from, with those that were found in folders.
    pub fn files(all: &[Self], arguments: &[PathBuf]) -> Vec<PathBuf> {
        let found = all.iter().flat_map(|named| match named {
            Self::Dataset(dataset) => &dataset.files[..],
            Self::Fighter(_) => &[],
        });
        found.chain(arguments).cloned().collect()
    }

    pub fn is_material(&self) -> bool {
        matches!(self, Self::Dataset(_))
    }

    pub fn open(argument: &Path) -> Result<Self> {
        if let Some(name) = argument.to_str().and_then(|it| it.strip_prefix(scripted::PREFIX)) {
            return scripted(name).map(Self::Fighter);
        }
        if argument.is_dir() || dataset::bundled_name(argument).is_some() {
            return Dataset::open(&[argument.into()], WARN).map(Self::Dataset);
        }
        Ok(match dataset::read(argument)? {
            Content::Fighter(model) => Self::Fighter(Contender {
                name: dataset::stem(argument),
                mind: Mind::Learned(model),
            }),
            content => Self::Dataset(Dataset::of(content, argument, WARN)?),
        })
    }
}

pub fn scripted(name: &str) -> Result<Contender> {
    Fighter::scripted(name).map(|Fighter(it)| Contender::clone(&it))
}

/// Named after its learner and the argument that it learned from.
pub fn learned(model: Model, argument: &Path) -> Contender {
    let source =
        dataset::bundled_name(argument).map_or_else(|| dataset::stem(argument), String::from);
    Contender { name: format!("{} of {source}", model.learner()), mind: Mind::Learned(model) }
}

/// Fighters as they are; from matches and tables one is learned on the spot.
pub fn open_all(
    arguments: &[PathBuf],
    learner: Option<Learner>,
    learning: &Learning,
    seed: u64,
) -> Result<Vec<Contender>> {
    learn_all(Named::open_all(arguments)?, arguments, learner, learning, seed)
}

/// As [`of_all`], but flags for learning need something to learn from.
pub fn learn_all(
    named: Vec<Named>,
    arguments: &[PathBuf],
    learner: Option<Learner>,
    learning: &Learning,
    seed: u64,
) -> Result<Vec<Contender>> {
    let learns = named.iter().any(Named::is_material);
    if !learns && (learner.is_some() || *learning != Learning::default()) {
        return Err(nothing_to_learn());
    }
    of_all(named, arguments, learner, learning, seed)
}

/// `named` is what the `arguments` name.
pub fn of_all(
    named: Vec<Named>,
    arguments: &[PathBuf],
    learner: Option<Learner>,
    learning: &Learning,
    seed: u64,
) -> Result<Vec<Contender>> {
    let contender = |(named, argument): (Named, &PathBuf)| match named {
        Named::Fighter(fighter) => Ok(fighter),
        Named::Dataset(it) => Ok(learned(learning.train(&it, learner, seed)?, argument)),
    };
    named.into_iter().zip(arguments).map(contender).collect()
}

pub fn nothing_to_learn() -> Error {
    let cause = "a fighter is named that has learned already";
    Error::new(cause, "name matches or a table to learn from, or leave out the flags for learning")
        .wrong_call()
}

/// The flags of every command that plays matches.
#[derive(Debug, Default, PartialEq, clap::Args)]
pub struct Playing {
    /// The length of a match [default: 20; in eval, that of the recorded ones]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// How many frames late learned fighters see their opponent; FightingICE's is 15 [default: 0]
    #[arg(long, value_name = "FRAMES", value_parser = clap::value_parser!(u32).range(..=600))]
    delay: Option<u32>,
    /// Where the two start, from -10 to 10 [default: -2 2]
    #[arg(long, num_args = 2, value_name = "X", allow_negative_numbers = true, action = clap::ArgAction::Set)]
    start: Vec<f32>,
    /// End a match when a player has no health left
    #[arg(long)]
    knockout: bool,
}

impl Playing {
    /// As they are for two learned fighters.
    pub fn settings(&self, usual_frames: u32) -> Result<Settings> {
        let options = MatchOptions {
            seconds: self.seconds,
            delay_frames: self.delay.unwrap_or(0),
            start: self.start[..].try_into().ok(),
            knockout: self.knockout,
            seed: 0,
        };
        options.settings(usual_frames)
    }
}

/// Runs `play` under a progress bar that it advances once a match.
pub fn with_progress<T>(
    matches: u32,
    play: impl FnOnce(&(dyn Fn() + Sync)) -> Result<T, TooManyFrames>,
) -> Result<T> {
    let bar = console::progress("playing", matches.into());
    play(&|| bar.inc(1))
        .map_err(|cause| Error::new(cause, "lower --matches or --seconds").wrong_call())
}
