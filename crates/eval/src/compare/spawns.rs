//! The first seconds of each life.

use super::appearance::{Block, Subject};
use super::counts::{Count, Counts, Spot};
use super::items::is_major;
use fragmime_core::{Event, EventKind, Vec3};

pub(super) const OPENING_S: u32 = 10;
/// Where the player is after this long tells which way they went.
pub(super) const HEADING_S: u32 = 3;
pub(super) const PATH_S: u32 = 5;
const PATH_PERIOD_MS: u32 = 100;

#[derive(Clone, Debug)]
pub(super) struct Start {
    /// From the spawn point on, so never empty.
    pub path: Vec<Vec3>,
    /// The kinds of major items taken in the opening, in order.
    pub items: Vec<&'static str>,
    pub died: bool,
}

impl Start {
    pub fn heading(&self) -> Option<Vec3> {
        self.path.get((HEADING_S * 1000 / PATH_PERIOD_MS) as usize).copied()
    }

    pub fn count(&self, spawn: Option<Spot>, counts: &mut Counts) {
        counts.add(Count::Spawns(spawn), 1);
        counts.add(Count::EarlyDeaths(spawn), self.died);
        self.items.iter().for_each(|item| counts.add(Count::EarlyPickups(spawn, item), 1));
    }
}

pub(super) fn note(subject: &Subject, block: &mut Block) {
    let Subject { recording, id, span_ms } = subject;
    let spawns = recording.events_in(span_ms.clone()).iter();
    for &Event { time_ms, .. } in spawns.filter(|it| it.kind == EventKind::Spawn { player: *id }) {
        if let Some(start) = start(subject, time_ms) {
            start.count(None, &mut block.counts);
            block.starts.push(start);
        }
    }
}

fn dies(subject: &Subject, event: &Event) -> bool {
    matches!(event.kind, EventKind::Death { victim, .. } if victim == subject.id)
}

/// `None` if the match ends, or the camera leaves, within the opening.
fn start(subject: &Subject, spawn_ms: u32) -> Option<Start> {
    let Subject { recording, id, .. } = *subject;
    let end_ms =
        spawn_ms.checked_add(OPENING_S * 1000).filter(|&ms| ms <= recording.match_ms.end)?;
    if !recording.is_followed_through(id, spawn_ms..end_ms) {
        return None;
    }
    let opening = recording.events_in(spawn_ms..end_ms);
    let death = opening.iter().find(|event| event.time_ms > spawn_ms && dies(subject, event));
    let end_ms = death.map_or(end_ms, |death| death.time_ms);
    let mut items = Vec::new();
    for event in recording.events_in(spawn_ms..end_ms) {
        if let EventKind::Pickup { player, item, .. } = event.kind
            && let spec = recording.rules.game.item(item)
            && player == id
            && is_major(spec.effect)
            && !items.contains(&spec.name)
        {
            items.push(spec.name);
        }
    }
    // The event can come a frame before the row that shows the new place.
    let times = &recording.player(id).track.time_ms;
    let first_ms = *times.get(times.partition_point(|&time_ms| time_ms < spawn_ms))?;
    let times = (first_ms..end_ms.min(spawn_ms + PATH_S * 1000)).step_by(PATH_PERIOD_MS as usize);
    let path = Vec::from_iter(times.map_while(|time_ms| subject.position(id, time_ms)));
    (!path.is_empty()).then_some(Start { path, items, died: death.is_some() })
}
