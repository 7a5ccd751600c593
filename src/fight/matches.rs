//! Matches, played here or read from files.

use super::dataset::Dataset;
use super::{Fighter, Score};
use crate::output::Output;
use crate::{Error, Result};
use fragmime_fight::game::{FRAMES_A_SECOND, STAGE_HALF_WIDTH};
use fragmime_fight::{Pairing, Recording, Settings, Side};
use std::cell::RefCell;
use std::fmt;
use std::path::Path;

/// How to play. Start from the default, and set the fields that should differ.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MatchOptions {
    /// The length, from 1 to 600. By default 20, and in an evaluation that of the recorded matches.
    pub seconds: Option<f64>,
    /// How late all but scripted fighters see their opponent.
    pub delay_frames: u32,
    /// Where the two start, from -10 to 10; by default at -2 and 2.
    pub start: Option<[f32; 2]>,
    /// Ends the match when a player has no health left.
    pub knockout: bool,
    /// The same fighters, options and seed give the same match.
    pub seed: u64,
}

impl MatchOptions {
    /// As they are for two learned fighters.
    pub(crate) fn settings(&self, usual_frames: u32) -> Result<Settings> {
        const LONGEST: f64 = Settings::LONGEST_SECONDS;
        let refuse = |cause, advice: String| Err(Error::new(cause, advice).wrong_call());
        let rate = f64::from(FRAMES_A_SECOND);
        let seconds = self.seconds.unwrap_or((f64::from(usual_frames) / rate).clamp(1.0, LONGEST));
        if !(1.0..=LONGEST).contains(&seconds) {
            return refuse("--seconds is out of range", format!("give 1 to {LONGEST}"));
        }
        let start_x = self.start.unwrap_or(Settings::default().start_x);
        if !start_x.iter().all(|x| x.abs() <= STAGE_HALF_WIDTH) {
            let advice = format!("give -{STAGE_HALF_WIDTH} to {STAGE_HALF_WIDTH}");
            return refuse("--start is off the stage", advice);
        }
        Ok(Settings {
            frames: (seconds * rate).round() as u32,
            start_x,
            delay_frames: [self.delay_frames; 2],
            knockout: self.knockout,
        })
    }
}

/// A match that has been played.
#[derive(Clone)]
pub struct Match(pub(crate) Recording);

impl Match {
    /// The first fighter starts on the left.
    ///
    /// # Errors
    /// If the options are out of range.
    pub fn play(fighters: [&Fighter; 2], options: &MatchOptions) -> Result<Self> {
        let settings = options.settings(Settings::default().frames)?;
        let pairing = Pairing::new(fighters.map(|it| &*it.0), settings);
        Ok(Self(pairing.play(1, options.seed, &|| {}).map_err(Error::explained)?.remove(0)))
    }

    /// In the order in which the fighters were named.
    pub fn scores(&self) -> [Score; 2] {
        Side::BOTH.map(|side| Score::of(std::slice::from_ref(&self.0), side))
    }

    /// Writes a `.fight` file, whole or not at all.
    ///
    /// # Errors
    /// If the name has another ending, the file holds a recording of people, or it cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Output::ending_in(&[".fight"], path.as_ref(), &[])?.write(&self.0.to_bytes())
    }
}

/// Matches or tables to learn from or to compare with.
pub struct Recordings(pub(crate) Dataset, Vec<String>);

impl Recordings {
    /// Reads `.fight` files, FG's logs and tables, FightingICE replays, CSV tables, folders of them,
    /// and the matches of a scripted teacher, such as `bundled:rusher`.
    ///
    /// # Errors
    /// If a named file cannot be read, or nothing is found.
    pub fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let paths = Vec::from_iter(paths.into_iter().map(|it| it.as_ref().to_owned()));
        let warnings = RefCell::new(Vec::new());
        let dataset = Dataset::open(&paths, &|text| warnings.borrow_mut().push(text.to_owned()))?;
        Ok(Self(dataset, warnings.take()))
    }

    /// Sentences about the files and rows that were left out.
    pub fn warnings(&self) -> &[String] {
        &self.1
    }
}

impl FromIterator<Match> for Recordings {
    fn from_iter<I: IntoIterator<Item = Match>>(matches: I) -> Self {
        let mut dataset = Dataset::default();
        dataset.recordings.extend(matches.into_iter().map(|it| it.0));
        Self(dataset, Vec::new())
    }
}

impl fmt::Debug for Match {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Match").field("names", &self.0.names).finish_non_exhaustive()
    }
}

impl fmt::Debug for Recordings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Recordings").field("files", &self.0.files).finish_non_exhaustive()
    }
}
