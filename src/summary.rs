//! What demos and matches are reported as. Scripts depend on the field names: only add to them.

use crate::Demo;
use fragmime_core::{Game, PlayerId, Recording, Tally, Viewpoint};
use fragmime_demo::Pause;
use fragmime_eval::{Measure, Sample};
use serde::Serialize;
use std::borrow::Cow;
use std::ops::Range;

#[derive(Debug, Serialize)]
pub(crate) struct DemoSummary<'a> {
    pub file: Cow<'a, str>,
    pub format: &'static str,
    pub game: &'static str,
    pub warnings: &'a [String],
    pub levels: Vec<LevelSummary<'a>>,
}

#[derive(Debug, Serialize)]
pub(crate) struct LevelSummary<'a> {
    #[serde(skip)]
    pub game: Game,
    pub map: &'a str,
    pub duration_s: f64,
    pub match_start_s: f64,
    pub match_end_s: f64,
    /// A part of the duration.
    pub paused_s: f64,
    pub mode: u8,
    pub teams: bool,
    pub powerups: bool,
    pub variant: Option<&'a str>,
    pub viewpoint: &'static str,
    pub recorder: Option<&'a str>,
    pub players: Vec<PlayerSummary<'a>>,
}

#[derive(Debug, Serialize)]
pub(crate) struct PlayerSummary<'a> {
    pub name: &'a str,
    pub team: &'a str,
    pub slot: u8,
    pub is_bot: bool,
    /// Whether all of their play is shown; otherwise shots, hits and pickups are only those witnessed.
    pub followed: bool,
    /// Of the match. A spectator's camera may follow them for only a part of it.
    pub followed_s: f64,
    pub commands: usize,
    #[serde(flatten)]
    pub tally: Tally,
    /// Only for matches.
    #[serde(flatten)]
    pub pace: Option<Pace>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Pace {
    pub mean_speed: f32,
    pub still: f32,
    pub longest_stay_s: f32,
}

impl Pace {
    pub fn of(level: &Recording, id: PlayerId) -> Self {
        let sample = Sample::of(level, id);
        let speeds = sample.values(Measure::Speed).summary();
        Self {
            mean_speed: speeds.map_or(0.0, |speeds| speeds.mean),
            still: sample.still(),
            longest_stay_s: sample.longest_stay_s(),
        }
    }
}

impl<'a> DemoSummary<'a> {
    pub fn new(demo: &'a Demo, content: &fragmime_demo::Demo) -> Self {
        let (format, levels) = (content.format, demo.levels().iter().zip(&content.pauses));
        Self {
            file: demo.path().to_string_lossy(),
            format: format.name(),
            game: format.game().name(),
            warnings: demo.warnings(),
            levels: levels
                .map(|(level, pauses)| LevelSummary::with_pauses(level, pauses))
                .collect(),
        }
    }
}

impl<'a> LevelSummary<'a> {
    pub fn new(level: &'a Recording) -> Self {
        Self::with_pauses(level, &[])
    }

    /// The times are those of the file, which go on in pauses.
    fn with_pauses(level: &'a Recording, pauses: &[Pause]) -> Self {
        let paused_ms = |until_ms: u32| -> f64 {
            let before = pauses.iter().filter(|pause| pause.after_ms < until_ms);
            before.fold(0.0, |sum, pause| sum + f64::from(pause.length_ms))
        };
        let seconds = |ms: u32| (f64::from(ms) + paused_ms(ms)) / 1000.0;
        let (viewpoint, recorder) = match level.viewpoint {
            Viewpoint::Server => ("server", None),
            Viewpoint::FirstPerson(id) => ("first_person", Some(level.player(id).name.as_str())),
            Viewpoint::Spectator => ("spectator", None),
        };
        Self {
            game: level.rules.game,
            map: &level.map,
            duration_s: seconds(level.duration_ms),
            match_start_s: seconds(level.match_ms.start),
            match_end_s: seconds(level.match_ms.end),
            paused_s: paused_ms(u32::MAX) / 1000.0,
            mode: level.rules.mode,
            teams: level.rules.teams,
            powerups: level.rules.powerups,
            variant: level.variant.as_deref(),
            viewpoint,
            recorder,
            players: level.player_ids().map(|id| PlayerSummary::new(level, id)).collect(),
        }
    }
}

impl<'a> PlayerSummary<'a> {
    fn new(level: &'a Recording, id: PlayerId) -> Self {
        let (player, followed) = (level.player(id), level.followed().contains(&id));
        let Range { start, end } = level.match_ms;
        let in_match = |span: &Range<u32>| span.end.min(end).saturating_sub(span.start.max(start));
        let followed_ms = match level.viewpoint {
            Viewpoint::Spectator => player.watched_ms.iter().map(in_match).sum(),
            _ => in_match(&level.match_ms) * u32::from(followed),
        };
        Self {
            name: &player.name,
            team: &player.team,
            slot: player.slot,
            is_bot: player.is_bot,
            followed,
            followed_s: f64::from(followed_ms) / 1000.0,
            commands: player.commands.command.len(),
            tally: level.tally(id),
            pace: None,
        }
    }
}
