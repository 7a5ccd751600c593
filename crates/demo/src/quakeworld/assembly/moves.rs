//! Spawns and teleports: the breaks in a player's path.

use super::notes::Notes;
use super::roster::{Cast, SHORTEST_LEAP};
use crate::quakeworld::codec::temp;
use fragmime_core::{Event, EventKind, PlayerId, Recording};

/// The server turns the view a little before or after the frame that shows the new place.
const SPREAD_MS: u32 = 150;
/// Everyone is put at a spawn point within this time of the match's start.
const START_SPREAD_MS: u32 = 300;

/// `recording.events` must hold the deaths. Each event is timed by the first row at the new place.
pub(super) fn find(recording: &Recording, notes: &Notes, cast: &Cast) -> Vec<Event> {
    let finder = Finder { recording, notes, cast };
    let mut events = Vec::new();
    for (player, seat) in recording.player_ids().zip(&cast.seats) {
        let track = &recording.player(player).track;
        for &row in seat.breaks.iter().filter(|&&row| track.alive[row]) {
            let time_ms = track.time_ms[row];
            events.extend(finder.break_at(player, row).map(|kind| Event { time_ms, kind }));
        }
    }
    events
}

struct Finder<'a> {
    recording: &'a Recording,
    notes: &'a Notes,
    cast: &'a Cast,
}

impl Finder<'_> {
    fn break_at(&self, player: PlayerId, row: usize) -> Option<EventKind> {
        let track = &self.recording.player(player).track;
        let (time_ms, origin) = (track.time_ms[row], track.origin[row]);
        let spawn = EventKind::Spawn { player };
        let turned = || {
            let mut turns = self.notes.turns.around(time_ms, SPREAD_MS);
            turns.any(|found| self.cast.id(*found.value) == Some(player))
        };
        let Some(before) = row.checked_sub(1) else { return turned().then_some(spawn) };
        let elapsed_ms = time_ms - track.time_ms[before];
        if elapsed_ms > SPREAD_MS
            && !self.recording.is_followed_through(player, track.time_ms[before]..time_ms)
        {
            return None;
        }
        if !track.alive[before] {
            return Some(spawn);
        }
        // Lag also makes players leap, but not far, and without a turn or a flash. Proxies drop the turn.
        let flashed = || {
            self.notes.flashes.around(time_ms, SPREAD_MS).any(|found| {
                found.value.kind == temp::TELEPORT && found.value.origin.distance(origin) < 80.0
            })
        };
        let excess = origin.distance(track.origin[before]) - elapsed_ms as f32;
        let is_exact = track.after_command[row].is_some();
        if !(excess > SHORTEST_LEAP && (turned() || flashed()) || excess > 320.0 && is_exact) {
            return None;
        }
        let at_start = self.notes.is_near_start(time_ms, START_SPREAD_MS);
        Some(if at_start || self.died_around(time_ms, player) {
            spawn
        } else {
            EventKind::Teleport { player }
        })
    }

    fn died_around(&self, time_ms: u32, player: PlayerId) -> bool {
        let events = self.recording.events_in(time_ms.saturating_sub(SPREAD_MS)..time_ms + 1);
        (events.iter().take(512))
            .any(|event| matches!(event.kind, EventKind::Death { victim, .. } if victim == player))
    }
}
