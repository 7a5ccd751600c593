//! What a demo shows of its players.

use crate::{Demo, Score};
use fragmime_core::{Player, PlayerId, Recording};
use std::fmt;

/// One player on one level of a [`Demo`]. Spectators are not players.
#[derive(Clone, Copy)]
pub struct RecordedPlayer<'a> {
    level: usize,
    recording: &'a Recording,
    id: PlayerId,
}

/// A player at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// Since the level began, without pauses.
    pub time_s: f64,
    /// False during the warm-up and the final scoreboard.
    pub in_match: bool,
    /// In map units, with z up.
    pub position: [f32; 3],
    /// In degrees; positive looks down.
    pub pitch: f32,
    /// In degrees; 0 looks along x and 90 along y.
    pub yaw: f32,
    /// False from a death until the next spawn.
    pub alive: bool,
    /// `None` where the demo does not show it, as for others than the recorder of a first-person demo.
    pub health: Option<i32>,
    /// Known when the health is.
    pub armour: Option<i32>,
    /// The short name of the weapon in hand, such as `rl`. Known when the health is.
    pub weapon: Option<&'static str>,
}

impl Demo {
    /// The players of each level in turn.
    pub fn players(&self) -> impl Iterator<Item = RecordedPlayer<'_>> {
        self.levels().iter().enumerate().flat_map(|(level, recording)| {
            recording.player_ids().map(move |id| RecordedPlayer { level, recording, id })
        })
    }
}

impl<'a> RecordedPlayer<'a> {
    /// Without colours. A stranger chose it, so escape it wherever it is written.
    pub fn name(&self) -> &'a str {
        &self.player().name
    }

    /// Whether the server called it a bot.
    pub fn is_bot(&self) -> bool {
        self.player().is_bot
    }

    /// Which of the demo's levels, from 0.
    pub fn level(&self) -> usize {
        self.level
    }

    /// The name of the level's map.
    pub fn map(&self) -> &'a str {
        &self.recording.map
    }

    /// The totals of the match, as far as the demo shows them.
    pub fn score(&self) -> Score {
        Score::of(self.recording, self.id)
    }

    /// In order of time. A first-person demo shows others only while they are near its recorder.
    pub fn frames(&self) -> impl Iterator<Item = Frame> + use<'a> {
        let (track, recording, id) = (&self.player().track, self.recording, self.id);
        track.time_ms.iter().enumerate().map(move |(row, &time_ms)| {
            let owned = recording.inventory_at(id, time_ms);
            Frame {
                time_s: f64::from(time_ms) / 1000.0,
                in_match: recording.match_ms.contains(&time_ms),
                position: track.origin[row].into(),
                pitch: track.view[row].pitch,
                yaw: track.view[row].yaw,
                alive: track.alive[row],
                health: owned.map(|it| it.health.into()),
                armour: owned.map(|it| it.armour.into()),
                weapon: owned.map(|it| recording.rules.game.weapon(it.weapon).name),
            }
        })
    }

    fn player(&self) -> &'a Player {
        self.recording.player(self.id)
    }
}

impl fmt::Debug for RecordedPlayer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("RecordedPlayer").field("name", &self.name()).finish_non_exhaustive()
    }
}
