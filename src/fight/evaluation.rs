//! Judging a fighter against recorded players.

use super::{Fighter, MatchOptions, Recordings};
use crate::{Error, Result};
use fragmime_fight::evaluation::{Field, Trial};
use fragmime_fight::scripted;
use std::fmt;

/// How to judge. Start from the default, and set the fields that should differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EvalOptions {
    /// Part of the name of the player to compare with. By default the first of each match.
    pub player: Option<String>,
    /// The number of matches that the fighter plays; 20 by default.
    pub matches: u32,
    /// The options of the first of them. Each further one adds 1 to the seed.
    pub play: MatchOptions,
    /// By default the scripted defender.
    pub opponent: Option<Fighter>,
}

impl Default for EvalOptions {
    fn default() -> Self {
        let (matches, play) = (Trial::DEFAULT_MATCHES, MatchOptions::default());
        Self { player: None, matches, play, opponent: None }
    }
}

/// How much a fighter resembles recorded players. It displays as a report, whose wording may change.
#[derive(Clone, Debug)]
pub struct Evaluation(fragmime_fight::evaluation::Evaluation);

impl Evaluation {
    /// Plays matches, and compares them with those in `against`.
    ///
    /// # Errors
    /// If `against` holds no matches, the name picks nobody or several, or the options are out of range.
    pub fn of_fighter(
        fighter: &Fighter,
        against: &Recordings,
        options: &EvalOptions,
    ) -> Result<Self> {
        Self::watched(fighter, against, options, &|| {})
    }

    /// Reasons to doubt the comparison.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// The line that `fragmime fight eval --json` prints.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// A page that needs no other file.
    pub fn to_html(&self) -> String {
        self.0.to_html()
    }

    /// `progress` is called for each match.
    pub(crate) fn watched(
        fighter: &Fighter,
        against: &Recordings,
        options: &EvalOptions,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Self> {
        let references = against.0.demonstrations(options.player.as_deref())?;
        if options.matches == 0 || references.is_empty() {
            return Err(Error::explained("each side needs at least one match").wrong_call());
        }
        let defender = Fighter::scripted(scripted::DEFENDER)?;
        let (opponent, play) = (options.opponent.as_ref().unwrap_or(&defender), &options.play);
        let settings = play.settings(Trial::frames_like(&references))?;
        let trial =
            Trial::play(&fighter.0, &opponent.0, settings, options.matches, play.seed, progress)
                .map_err(|cause| Error::new(cause, "play fewer or shorter matches").wrong_call())?;
        let (trials, others) = (&[trial], against.0.demonstrations(None)?);
        let field = Field { trials, judged: Vec::new(), references, others };
        Ok(Self(fragmime_fight::evaluation::Evaluation::of(&field)))
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
