//! Spawns and teleports: the breaks in a player's path.

use super::notes::Notes;
use super::roster::Seat;
use crate::quake2::codec::FRAME_MS;
use crate::sightings::is_followed;
use fragmime_core::{Event, EventKind, PlayerId, Recording};

/// `recording.events` must hold the deaths. Each event is timed by the first row at the new place.
pub(super) fn find(recording: &Recording, notes: &Notes, _: &[Seat]) -> Vec<Event> {
    let mut arrivals = vec![Vec::new(); recording.players.len()];
    notes.arrivals.iter().for_each(|(time_ms, player)| arrivals[player.index()].push(time_ms));
    let mut events = Vec::new();
    for (player, arrivals) in recording.player_ids().zip(arrivals) {
        let (track, mut arrivals) =
            (&recording.player(player).track, arrivals.into_iter().peekable());
        for (row, &time_ms) in track.time_ms.iter().enumerate() {
            let passed = std::iter::from_fn(|| arrivals.next_if(|&arrival| arrival <= time_ms));
            let arrived = passed.last() == Some(time_ms);
            events.extend(
                break_at(recording, player, row, arrived).map(|kind| Event { time_ms, kind }),
            );
        }
    }
    events
}

fn break_at(
    recording: &Recording,
    player: PlayerId,
    row: usize,
    arrived: bool,
) -> Option<EventKind> {
    let (track, spawn) = (&recording.player(player).track, EventKind::Spawn { player });
    let time_ms = track.alive[row].then_some(track.time_ms[row])?;
    let Some(before) = row.checked_sub(1) else { return arrived.then_some(spawn) };
    let is_next = time_ms - track.time_ms[before] <= 3 * FRAME_MS;
    if !track.alive[before] {
        return (arrived || is_next).then_some(spawn);
    }
    // The frame with the flash may be lost, but the hold after a teleport lasts into the next.
    let is_held = |row| track.footwork_at(row).is_some_and(|footwork| footwork.timer.teleport);
    if !arrived && (!is_held(row) || is_held(before)) {
        return None;
    }
    let since = recording.events_in(track.time_ms[before]..time_ms + 1).iter().rev().take(4096);
    let died = since
        .into_iter()
        .any(|event| matches!(event.kind, EventKind::Death { victim, .. } if victim == player));
    let at_start =
        time_ms.abs_diff(recording.match_ms.start) <= 2 * FRAME_MS && recording.match_ms.start > 0;
    let rejoined = !is_next && is_followed(recording, player);
    let is_spawn = died || at_start || rejoined || time_ms >= recording.match_ms.end;
    Some(if is_spawn { spawn } else { EventKind::Teleport { player } })
}
