//! Whoever an argument sends into a match, and the matches that it plays.

use super::material::{self, Material};
use super::train::Learning;
use crate::cli::console;
use crate::{Error, Result};
use fragmime_fight::game::{FRAMES_A_SECOND, STAGE_HALF_WIDTH};
use fragmime_fight::{Contender, Content, Learner, Mind, Model, Settings, TooManyFrames, scripted};
use std::path::{Path, PathBuf};

const LONGEST_SECONDS: f64 = Settings::LONGEST_SECONDS;

/// What one argument names.
pub enum Named {
    Fighter(Contender),
    Material(Material),
}

impl Named {
    pub fn open_all(arguments: &[PathBuf]) -> Result<Vec<Self>> {
        arguments.iter().map(|argument| Self::open(argument)).collect()
    }

    /// The files that `all` were read from, with those that were found in folders.
    pub fn files(all: &[Self], arguments: &[PathBuf]) -> Vec<PathBuf> {
        let found = all.iter().flat_map(|named| match named {
            Self::Material(material) => &material.files[..],
            Self::Fighter(_) => &[],
        });
        found.chain(arguments).cloned().collect()
    }

    pub fn is_material(&self) -> bool {
        matches!(self, Self::Material(_))
    }

    pub fn open(argument: &Path) -> Result<Self> {
        if let Some(name) = argument.to_str().and_then(|it| it.strip_prefix(scripted::PREFIX)) {
            return scripted(name).map(Self::Fighter);
        }
        if argument.is_dir() || material::bundled_name(argument).is_some() {
            return Material::open(&[argument.into()]).map(Self::Material);
        }
        Ok(match material::read(argument)? {
            Content::Fighter(model) => Self::Fighter(Contender {
                name: material::stem(argument),
                mind: Mind::Learned(model),
            }),
            content => Self::Material(Material::of(content, argument)?),
        })
    }
}

pub fn scripted(name: &str) -> Result<Contender> {
    Contender::scripted(name).ok_or_else(|| {
        let advice = format!("there are {}", scripted::NAMES.join(", "));
        Error::new(format!("no scripted fighter \"{name}\""), advice).wrong_call()
    })
}

/// Named after its learner and the argument that it learned from.
pub fn learned(model: Model, argument: &Path) -> Contender {
    let source =
        material::bundled_name(argument).map_or_else(|| material::stem(argument), String::from);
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
        Named::Material(it) => Ok(learned(learning.train(&it, learner, seed)?, argument)),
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
        let refuse = |cause, advice: String| Err(Error::new(cause, advice).wrong_call());
        let rate = f64::from(FRAMES_A_SECOND);
        let seconds =
            self.seconds.unwrap_or((f64::from(usual_frames) / rate).clamp(1.0, LONGEST_SECONDS));
        if !(1.0..=LONGEST_SECONDS).contains(&seconds) {
            return refuse("--seconds is out of range", format!("give 1 to {LONGEST_SECONDS}"));
        }
        if !self.start.iter().all(|x| x.abs() <= STAGE_HALF_WIDTH) {
            return refuse(
                "--start is off the stage",
                format!("give -{0} to {0}", STAGE_HALF_WIDTH),
            );
        }
        Ok(Settings {
            frames: (seconds * rate).round() as u32,
            start_x: self.start[..].try_into().unwrap_or(Settings::default().start_x),
            delay_frames: [self.delay.unwrap_or(0); 2],
            knockout: self.knockout,
        })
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
