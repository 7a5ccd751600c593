//! All that is noted of one player in one match, so that the recording need not be kept.

use super::counts::{Count, Counts};
use super::{combat, items, spawns};
use crate::behaviour::Behaviour;
use crate::{Measure, Sample};
use fragmime_core::{EventKind, Game, PlayerId, Recording, SoundKind, Vec3, Viewpoint};
use fragmime_world::World;
use serde::Serialize;
use std::ops::Range;

const BLOCK_MS: usize = 60_000;
/// A short match is cut finer, down to half that length, to have this many.
const WANTED_BLOCKS: usize = 10;
const MIN_BLOCKS: usize = 4;
/// A damaged clock must not make for millions.
const MAX_BLOCKS: usize = 240;
/// The player was not in the game during a longer gap.
const MAX_GAP_MS: u32 = 2000;
const POSITION_PERIOD_MS: usize = 500;

/// One player in one match.
#[derive(Clone, Debug)]
pub struct Appearance {
    pub(super) name: String,
    pub(super) is_bot: bool,
    /// The same for all who played that match.
    pub(super) match_id: usize,
    pub(super) game: Game,
    pub(super) setting: Setting,
    pub(super) has_map: bool,
    /// The match in even stretches of about a minute at most.
    pub(super) blocks: Vec<Block>,
    /// The major items' short names and places.
    pub(super) landmarks: Vec<(&'static str, Vec3)>,
}

/// What must be alike for a comparison to be fair.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) struct Setting {
    pub map: String,
    /// `None` where play under different rules is pooled.
    pub mode: Option<u8>,
    /// Such as "duel".
    pub format: String,
    pub variant: Option<String>,
}

/// What has a place is counted later, when all matches on the map have shown its landmarks.
#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    pub counts: Counts,
    pub positions: Vec<Vec3>,
    /// Where the player stood when a fight ended, and whether it was won.
    pub fights: Vec<(Vec3, bool)>,
    pub takings: Vec<items::Taking>,
    pub starts: Vec<spawns::Start>,
}

/// The player that is being looked at, in a span throughout which the recording follows them.
#[derive(Clone)]
pub(super) struct Subject<'a> {
    pub recording: &'a Recording,
    pub id: PlayerId,
    pub span_ms: Range<u32>,
}

impl Appearance {
    /// Without the map, walls are taken to hide nobody.
    pub fn of(
        recording: &Recording,
        id: PlayerId,
        world: Option<&World>,
        match_id: usize,
        format: String,
    ) -> Self {
        let (player, game) = (recording.player(id), recording.rules.game);
        let world = world.and_then(|world| world.under(game).ok());
        let (spans, losses) = (Vec::from_iter(spans(&recording.match_ms)), recording.losses());
        let behaviours = Behaviour::in_spans(recording, id, world, &spans);
        let block = |(span_ms, behaviour): (Range<u32>, &Behaviour)| {
            let mut block = Block::default();
            for span_ms in followed_parts(recording, id, span_ms) {
                let subject = Subject { recording, id, span_ms };
                note_movement(&subject, &mut block);
                combat::note_shots(&subject, &behaviour.shots, &mut block.counts);
                combat::note_damage(&subject, &losses, &mut block.counts);
                combat::note_outcomes(&subject, &mut block);
                items::note(&subject, &mut block);
                spawns::note(&subject, &mut block);
            }
            note_behaviour(behaviour, &mut block.counts);
            items::note_timing(game, &behaviour.timing, &mut block.counts);
            block
        };
        Self {
            name: player.name.clone(),
            is_bot: player.is_bot,
            match_id,
            game,
            setting: Setting::of(recording, format),
            has_map: world.is_some(),
            blocks: spans.into_iter().zip(&behaviours).map(block).collect(),
            landmarks: items::landmarks(recording),
        }
    }

    pub(super) fn minutes(&self) -> f64 {
        self.blocks.iter().map(|block| block.counts.get(Count::Minutes)).sum()
    }
}

impl Setting {
    fn of(recording: &Recording, format: String) -> Self {
        Self {
            map: recording.map.to_lowercase(),
            mode: Some(recording.rules.mode),
            format,
            variant: recording.variant.clone(),
        }
    }

    pub fn of_any_rules(&self) -> Self {
        Self { map: self.map.clone(), mode: None, format: "mixed".into(), variant: None }
    }

    pub fn title(&self) -> String {
        let Self { map, mode, format, variant } = self;
        let Some(mode) = mode else { return format!("{map} (different rules)") };
        let variant = variant.as_ref().map_or(String::new(), |variant| format!(", {variant}"));
        format!("{map} ({format}, deathmatch {mode}{variant})")
    }
}

impl Subject<'_> {
    pub fn is_opponent(&self, other: PlayerId) -> bool {
        other != self.id && !self.recording.are_teammates(self.id, other)
    }

    /// Where somebody was, if the recording shows them alive then.
    pub fn position(&self, player: PlayerId, time_ms: u32) -> Option<Vec3> {
        const STALE_MS: u32 = 500;
        let track = &self.recording.player(player).track;
        let row = track.row_at(time_ms)?;
        let is_shown = track.alive[row] && time_ms - track.time_ms[row] <= STALE_MS;
        Some(track.origin[row]).filter(|origin| is_shown && origin.is_finite())
    }
}

fn spans(match_ms: &Range<u32>) -> impl Iterator<Item = Range<u32>> {
    let finer = (2 * match_ms.len() / BLOCK_MS).clamp(MIN_BLOCKS, WANTED_BLOCKS);
    let count = (match_ms.len() / BLOCK_MS).clamp(finer, MAX_BLOCKS) as u64;
    let edge = move |block: u64| match_ms.start + (match_ms.len() as u64 * block / count) as u32;
    (0..count).map(move |block| edge(block)..edge(block + 1))
}

/// A spectator's camera is with a player only at times.
fn followed_parts(recording: &Recording, id: PlayerId, span_ms: Range<u32>) -> Vec<Range<u32>> {
    if recording.viewpoint != Viewpoint::Spectator {
        return vec![span_ms];
    }
    let watched = recording.player(id).watched_ms.iter();
    let parts = watched.map(|it| it.start.max(span_ms.start)..it.end.min(span_ms.end));
    parts.filter(|part| !part.is_empty()).collect()
}

fn note_behaviour(behaviour: &Behaviour, counts: &mut Counts) {
    if behaviour.has_damage {
        counts.add(Count::MinutesWithDamage, counts.get(Count::Minutes));
    }
    counts.add(Count::Suicides, behaviour.suicides);
    counts.add(Count::Respawns, behaviour.signs.respawns_s.len() as u32);
    counts.add(Count::RespawnSeconds, behaviour.signs.respawns_s.iter().sum::<f32>());
    for (pace, moments) in behaviour.signs.paces.iter().enumerate() {
        counts.add(Count::MomentsAtPace(pace), moments.held);
        counts.add(Count::Moments, moments.held);
    }
}

fn note_movement(subject: &Subject, block: &mut Block) {
    let Subject { recording, id, span_ms } = subject;
    let (track, counts) = (&recording.player(*id).track, &mut block.counts);
    let frames = || track.time_ms.windows(2).filter(|pair| span_ms.contains(&pair[0]));
    let steps_ms = frames().map(|pair| pair[1] - pair[0]).filter(|&ms| ms <= MAX_GAP_MS);
    counts.add(Count::Minutes, steps_ms.map(f64::from).sum::<f64>() / 60_000.0);

    let sample = Sample::of_track(track, span_ms.clone());
    for &speed in sample.values(Measure::Speed).values() {
        counts.add(Count::Steps, 1);
        counts.add(Count::Speed, speed);
    }
    counts.add(Count::Turn, sample.values(Measure::Turn).values().iter().sum::<f32>());
    block.positions.extend(sample.origins().step_by(POSITION_PERIOD_MS / 100));

    for event in recording.events_in(span_ms.clone()) {
        if let EventKind::Sound { player, kind: SoundKind::Jump, .. } = event.kind {
            counts.add(Count::Jumps, player == Some(*id));
        }
    }
}
