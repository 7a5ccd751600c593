use crate::Sample;
use crate::behaviour::Behaviour;
use crate::classifier::Motion;
use crate::resampling::BLOCKS;
use fragmime_core::{PlayerId, Recording, Rules, Vec3};
use fragmime_world::World;
use rayon::prelude::*;
use std::iter::zip;
use std::ops::Range;

/// All that is measured of one player in one recording.
#[derive(Clone, Debug)]
pub struct Play {
    pub name: String,
    pub is_bot: bool,
    pub sample: Sample,
    pub(crate) motion: Motion,
    pub(crate) behaviour: Behaviour,
    pub(crate) setting: Setting,
    /// The same for all players of one recording.
    pub(crate) fingerprint: u64,
    /// The match in equal spans of time, for when there are too few matches to resample.
    pub(crate) blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub span_ms: Range<u32>,
    pub behaviour: Behaviour,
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
        let Range { start, end } = recording.match_ms;
        let length_ms = end.saturating_sub(start).div_ceil(BLOCKS as u32);
        let edge = |block: usize| end.min(start.saturating_add(length_ms * block as u32));
        let spans = Vec::from_iter((0..BLOCKS).map(|block| edge(block)..edge(block + 1)));
        let behaviours = Behaviour::in_spans(recording, player, world, &spans);
        Self {
            name: recording.player(player).name.clone(),
            is_bot: recording.player(player).is_bot,
            sample: Sample::of(recording, player),
            motion: Motion::of(recording, player),
            behaviour: Behaviour::pooled(&behaviours),
            setting: Setting::of(recording),
            fingerprint: recording.fingerprint(),
            blocks: zip(spans, behaviours)
                .map(|(span_ms, behaviour)| Block { span_ms, behaviour })
                .collect(),
        }
    }

    /// Whether both are of one player in one match, though one demo may be renamed or cut off.
    pub(crate) fn is_copy_of(&self, other: &Self) -> bool {
        // Two who never move are told apart only by their names.
        self.sample.is_copy_of(&other.sample)
            && (self.name == other.name || self.sample.still().max(other.sample.still()) < 0.5)
    }

    pub(crate) fn block_at(&self, time_ms: u32) -> usize {
        self.blocks.partition_point(|block| block.span_ms.end <= time_ms).min(BLOCKS - 1)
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
