//! Who died, by whose hand and of what, and the scores that follow.

use super::notes::Notes;
use super::roster::{Seat, names_at};
use crate::quake2::codec::FRAME_MS;
use crate::quake2::obituary::Obituary;
use crate::sightings::is_followed;
use crate::timeline::Timeline;
use fragmime_core::{Cause, Event, EventKind, PlayerId, Recording};

/// Prints are resent when lost, so they can trail the death by this much.
const LAG_MS: u32 = 500;

pub(super) fn find(recording: &Recording, notes: &Notes, seats: &[Seat]) -> Vec<Event> {
    let obituaries: Timeline<Obituary> = (notes.lines.iter())
        .filter_map(|(time, line)| Some((time, Obituary::parse(line, &names_at(seats, time))?)))
        .collect();
    let mut used = vec![false; obituaries.len()];
    let mut deaths = Vec::new();
    for victim in recording.player_ids() {
        let track = &recording.player(victim).track;
        let falls = (1..track.len()).filter(|&row| {
            track.alive[row - 1]
                && !track.alive[row]
                && track.time_ms[row] - track.time_ms[row - 1] <= 2 * FRAME_MS
        });
        for time_ms in falls.map(|row| track.time_ms[row]) {
            let mut near = obituaries.around(time_ms, LAG_MS);
            let found = near.find(|found| found.value.victim == victim && !used[found.row]);
            let unannounced = || Obituary {
                victim,
                killer: scorer(notes, time_ms, victim),
                cause: Cause::Unknown,
            };
            let found = found.inspect(|found| used[found.row] = true);
            deaths.push((time_ms, found.map_or_else(unannounced, |found| *found.value)));
        }
    }
    let unseen = obituaries.iter().zip(used).filter(|(_, used)| !used);
    deaths.extend(unseen.map(|((time_ms, obituary), _)| (time_ms, *obituary)));
    let event = |(time_ms, Obituary { victim, killer, cause })| Event {
        time_ms,
        kind: EventKind::Death { victim, killer, cause },
    };
    deaths.into_iter().map(event).collect()
}

/// Mods have their own wording. If one score alone changed with the death, it is the killer's.
fn scorer(notes: &Notes, time_ms: u32, victim: PlayerId) -> Option<PlayerId> {
    let mut changed = notes.scores.around(time_ms, 0).map(|found| found.value.0);
    changed.next().filter(|&player| player != victim && changed.next().is_none())
}

enum Change {
    By(i32),
    To(i32),
}

/// The scores that the demo states, and between them those that obituaries imply.
/// `recording.events` must hold the deaths.
pub(super) fn scores(recording: &Recording, notes: &Notes, _: &[Seat]) -> Vec<Event> {
    let implied = recording.events.iter().filter_map(|event| {
        let EventKind::Death { victim, killer, cause } = event.kind else { return None };
        let player = killer.or((cause != Cause::Unknown).then_some(victim))?;
        let is_own_side = player == victim || recording.are_teammates(player, victim);
        let counts = recording.match_ms.contains(&event.time_ms) && !is_followed(recording, player);
        counts.then_some((event.time_ms, (player, Change::By(if is_own_side { -1 } else { 1 }))))
    });
    let start_ms = recording.match_ms.start;
    let wiped = recording.player_ids().filter(|&id| start_ms > 0 && !is_followed(recording, id));
    let stated = notes.scores.iter().map(|(time, &(id, frags))| (time, (id, Change::To(frags))));
    let changes: Timeline<_> =
        wiped.map(|id| (start_ms, (id, Change::To(0)))).chain(implied).chain(stated).collect();
    let mut scores = vec![0i32; recording.players.len()];
    let score = |(time_ms, (player, change)): (u32, &(PlayerId, Change))| {
        let old = scores[player.index()];
        let frags = match *change {
            Change::By(step) => old + step,
            Change::To(frags) => frags,
        };
        scores[player.index()] = frags;
        (frags != old)
            .then_some(Event { time_ms, kind: EventKind::Score { player: *player, frags } })
    };
    changes.iter().filter_map(score).collect()
}

/// The final score is that of the match's end: some mods wipe it soon after.
pub(super) fn settle_frags(recording: &mut Recording) {
    let end_ms = recording.match_ms.end;
    for event in recording.events.iter().take_while(|event| event.time_ms <= end_ms) {
        if let EventKind::Score { player, frags } = event.kind {
            recording.players[player.index()].frags = frags;
        }
    }
}
