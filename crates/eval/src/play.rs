use crate::Sample;
use crate::conduct::Conduct;
use fragmime_core::{PlayerId, Recording, Rules, Vec3};
use fragmime_world::World;
use rayon::prelude::*;
use std::ops::Range;

/// All that is measured of one player in one recording.
#[derive(Clone, Debug)]
pub struct Play {
    pub name: String,
    pub is_bot: bool,
    pub sample: Sample,
    pub(crate) conduct: Conduct,
    pub(crate) setting: Setting,
}

/// The circumstances, which must be alike for a comparison to be fair.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub map: String,
    pub rules: Rules,
    pub variant: Option<String>,
    pub players: usize,
    /// The items that players name places after.
    pub landmarks: Vec<(&'static str, Vec3)>,
}

impl Play {
    /// Without the map, what the player saw is unknown, and the measures that need it say so.
    pub fn of(recording: &Recording, player: PlayerId, world: Option<&World>) -> Self {
        let world = world.and_then(|world| world.under(recording.rules.game).ok());
        Self {
            name: recording.player(player).name.clone(),
            is_bot: recording.player(player).is_bot,
            sample: Sample::of(recording, player),
            conduct: Conduct::of(recording, player, world),
            setting: Setting::of(recording),
        }
    }

    /// One for each player whose whole play the recording shows, bots included.
    pub fn all(recording: &Recording, world: Option<&World>) -> Vec<Self> {
        recording.followed().into_par_iter().map(|id| Self::of(recording, id, world)).collect()
    }

    /// One for each followed player who is not marked as a bot.
    pub fn humans(recording: &Recording, world: Option<&World>) -> Vec<Self> {
        let humans =
            recording.followed().into_par_iter().filter(|&id| !recording.player(id).is_bot);
        humans.map(|id| Self::of(recording, id, world)).collect()
    }
}

impl Setting {
    fn of(recording: &Recording) -> Self {
        let landmarks = recording.items.iter().filter_map(|item| {
            let spec = recording.rules.game.item(item.kind);
            spec.effect.is_major().then_some((spec.name, item.origin))
        });
        Self {
            map: recording.map.to_lowercase(),
            rules: recording.rules,
            variant: recording.variant.clone(),
            players: most_players_at_once(recording),
            landmarks: landmarks.collect(),
        }
    }
}

/// Someone who reconnects has a second row of the recording's players.
pub(crate) fn most_players_at_once(recording: &Recording) -> usize {
    let Range { start, end } = recording.match_ms;
    let times = recording.players.iter().map(|player| &player.track.time_ms);
    let stays: Vec<Range<u32>> = times
        .filter_map(|times| Some(start.max(*times.first()?)..end.min(*times.last()?)))
        .collect();
    let present = |time_ms| stays.iter().filter(|stay| stay.contains(&time_ms)).count();
    stays.iter().map(|stay| present(stay.start)).max().unwrap_or(0)
}
