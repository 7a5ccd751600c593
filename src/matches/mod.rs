//! Matches between bots in the arena.

mod explain;
mod lineup;
mod series;

pub(crate) use explain::Explanation;
pub(crate) use lineup::{Lineup, bot_name, plain_name, refusal};
pub use series::{Series, Standing};

use crate::output::Output;
use crate::summary::{LevelSummary, Pace};
use crate::{Bot, Error, Map, Result};
use fragmime_core::{Game, PlayerId, Recording};
use fragmime_world::World;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

/// How to play. Start from the default, and set the fields that should differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchOptions {
    /// The length of the match, up to 120; 10 by default.
    pub minutes: f64,
    /// The deathmatch mode. By default the first learned bot's, or among scripted players
    /// 3 in QuakeWorld and 1 in Quake II.
    pub mode: Option<u8>,
    /// Sets the first half of the players against the second.
    pub teams: bool,
    /// Whether quad, invulnerability and ring are in play. By default as in the first learned bot's
    /// demos; among scripted players they are.
    pub powerups: Option<bool>,
    /// The same bots, options and seed give the same match.
    pub seed: u64,
    pub(crate) game: Option<Game>,
    /// The times at which to note the layers' decisions.
    pub(crate) explain_s: Vec<f64>,
}

impl Default for MatchOptions {
    fn default() -> Self {
        Self {
            minutes: 10.0,
            mode: None,
            teams: false,
            powerups: None,
            seed: 0,
            game: None,
            explain_s: Vec::new(),
        }
    }
}

/// A match that has been played.
pub struct Match {
    pub(crate) recording: Recording,
    pub(crate) explanations: Vec<Explanation>,
    seed: u64,
    map_checksum: Option<i32>,
}

/// One player's totals. Weapons and items go by their short names, such as `rl` and `ra`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// In a [`Match`] it differs from every other player's.
    pub name: String,
    /// The final score.
    pub frags: i32,
    /// Of opponents.
    pub kills: u32,
    /// By any cause.
    pub deaths: u32,
    /// Deaths by one's own weapon or by the map, such as its lava.
    pub suicides: u32,
    /// Shotguns count each pellet, and lightning each cell.
    pub shots: BTreeMap<&'static str, u32>,
    /// The shots that hurt an opponent.
    pub hits: BTreeMap<&'static str, u32>,
    /// The items taken.
    pub pickups: BTreeMap<&'static str, u32>,
    /// Horizontal, while alive, in map units a second.
    pub mean_speed: f32,
    /// The share of 3 s windows in which the player went nowhere.
    pub still: f32,
    /// The longest that the player kept within 300 units of one place, in seconds.
    pub longest_stay_s: f32,
}

impl Score {
    pub(crate) fn of(recording: &Recording, player: PlayerId) -> Self {
        let (tally, pace) = (recording.tally(player), Pace::of(recording, player));
        Self {
            name: recording.player(player).name.clone(),
            frags: tally.frags,
            kills: tally.kills,
            deaths: tally.deaths,
            suicides: tally.suicides,
            shots: tally.shots,
            hits: tally.hits,
            pickups: tally.pickups,
            mean_speed: pace.mean_speed,
            still: pace.still,
            longest_stay_s: pace.longest_stay_s,
        }
    }
}

#[derive(Serialize)]
struct Report<'a> {
    game: &'static str,
    map: &'a str,
    mode: u8,
    teams: bool,
    powerups: bool,
    duration_s: f64,
    seed: u64,
    players: Vec<crate::summary::PlayerSummary<'a>>,
    explanations: &'a [Explanation],
}

impl Match {
    /// Plays 2 to 16 bots against each other. Naming one twice gives two players.
    ///
    /// # Errors
    /// If a bot learned another game, or the options or the number of players are out of range.
    pub fn play(bots: &[&Bot], map: &Map, options: &MatchOptions) -> Result<Self> {
        Lineup::new(bots, map, options)?.play(options.seed, &|_| {})
    }

    /// In the order in which the bots were named.
    pub fn scores(&self) -> Vec<Score> {
        self.recording.player_ids().map(|id| Score::of(&self.recording, id)).collect()
    }

    /// The line that `fragmime match --json` prints.
    pub fn to_json(&self) -> String {
        let LevelSummary { map, mode, teams, powerups, duration_s, players, .. } = self.summary();
        let (game, seed) = (self.recording.rules.game.name(), self.seed);
        let explanations = &self.explanations;
        let report =
            Report { game, map, mode, teams, powerups, duration_s, seed, players, explanations };
        serde_json::to_string(&report).expect("a report is plain data")
    }

    /// Writes a demo, `.mvd` for QuakeWorld and `.dm2` for Quake II, with `.gz` or without, whole or not at all.
    ///
    /// # Errors
    /// If the name has another ending, the file holds a recording of people or a bot, or it cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Output::ending_in(Self::endings(self.recording.rules.game), path.as_ref(), &[])?
            .write(&self.to_bytes()?)
    }

    pub(crate) fn recorded(recording: Recording, world: &World, seed: u64) -> Self {
        Self { recording, explanations: Vec::new(), seed, map_checksum: world.checksum() }
    }

    pub(crate) fn endings(game: Game) -> &'static [&'static str] {
        match game {
            Game::QuakeWorld => &[".mvd", ".mvd.gz"],
            Game::Quake2 => &[".dm2", ".dm2.gz"],
        }
    }

    pub(crate) fn to_bytes(&self) -> Result<Vec<u8>> {
        fragmime_demo::write_for_map(&self.recording, self.map_checksum)
            .map_err(|cause| Error::new(cause, "play without writing a demo"))
    }

    pub(crate) fn summary(&self) -> LevelSummary<'_> {
        let mut summary = LevelSummary::new(&self.recording);
        for (player, id) in summary.players.iter_mut().zip(self.recording.player_ids()) {
            player.pace = Some(Pace::of(&self.recording, id));
        }
        summary
    }
}

impl fmt::Debug for Match {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Match").field("map", &self.recording.map).finish_non_exhaustive()
    }
}
