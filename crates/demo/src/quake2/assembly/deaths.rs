//! Who died, by whose hand and of what, and the scores that follow.

use super::notes::Notes;
use super::roster::{Seat, names_in};
use crate::matches::freeze_scores;
use crate::quake2::codec::FRAME_MS;
use crate::quake2::obituary::Obituary;
use crate::sightings::{is_followed, row_near};
use crate::timeline::Timeline;
use fragmime_core::{Cause, Event, EventKind, PlayerId, Recording};

/// Prints are resent when lost, so they can trail the death by this much.
const LAG_MS: u32 = 500;

/// How long after its shot a weapon can kill.
const LONGEST_FLIGHT_MS: u32 = 3000;

/// An obituary, with everybody whom its names may mean.
struct Report {
    victims: Vec<PlayerId>,
    /// Empty unless it tells of a kill.
    killers: Vec<PlayerId>,
    is_suicide: bool,
    cause: Cause,
}

impl Report {
    fn of(line: &str, names: &[(&str, PlayerId)], recording: &Recording) -> Option<Self> {
        let (Obituary { victim, killer, cause }, is_kill) = Obituary::parse(line, names)?;
        let namesakes = |id| {
            let name = names.iter().find(|named| named.1 == id).map(|named| named.0);
            let all = names.iter().filter(|named| Some(named.0) == name).map(|named| named.1);
            // Those who are never seen are spectators, unless nobody else has the name.
            let (seen, unseen): (Vec<_>, Vec<_>) =
                all.partition(|&id| !recording.player(id).track.is_empty());
            if seen.is_empty() { unseen } else { seen }
        };
        let killers = killer.filter(|_| is_kill).map(namesakes).unwrap_or_default();
        let is_suicide = killer.is_some() && !is_kill;
        Some(Self { victims: namesakes(victim), killers, is_suicide, cause })
    }

    /// For a death that nobody saw: of several, the only one who was out of sight.
    fn unseen_victim(&self, recording: &Recording, time_ms: u32) -> Option<PlayerId> {
        let is_unseen = |&id: &PlayerId| row_near(recording, id, time_ms).is_none();
        let victims = || self.victims.iter().copied();
        only(victims()).or_else(|| only(victims().filter(is_unseen)))
    }

    /// Of several killers, it is the one who last fired the weapon.
    fn about(&self, victim: PlayerId, recording: &Recording, time_ms: u32) -> Obituary {
        let others = || self.killers.iter().copied().filter(|&id| id != victim);
        let shooter = || {
            let events =
                recording.events_in(time_ms.saturating_sub(LONGEST_FLIGHT_MS)..time_ms + 1);
            events.iter().rev().take(512).find_map(|event| match event.kind {
                EventKind::Shot { player, weapon } if self.cause == Cause::Weapon(weapon) => {
                    others().find(|&id| id == player)
                }
                _ => None,
            })
        };
        let killer = match self.killers[..] {
            [] => self.is_suicide.then_some(victim),
            [killer] => Some(killer),
            _ => only(others()).or_else(shooter),
        };
        Obituary { victim, killer, cause: self.cause }
    }
}

fn only(mut players: impl Iterator<Item = PlayerId>) -> Option<PlayerId> {
    players.next().filter(|_| players.next().is_none())
}

pub(super) fn find(recording: &Recording, notes: &Notes, seats: &[Seat]) -> Vec<Event> {
    let obituaries: Timeline<Report> = (notes.lines.iter())
        .filter_map(|(time, line)| {
            Some((time, Report::of(line, &names_in(line, seats, time), recording)?))
        })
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
            let found =
                near.find(|found| !used[found.row] && found.value.victims.contains(&victim));
            let unannounced = || Obituary {
                victim,
                killer: scorer(notes, time_ms, victim),
                cause: Cause::Unknown,
            };
            let found = found.inspect(|found| used[found.row] = true);
            let announced = found.map(|found| found.value.about(victim, recording, time_ms));
            deaths.push((time_ms, announced.unwrap_or_else(unannounced)));
        }
    }
    let unseen = obituaries.iter().zip(used).filter(|(_, used)| !used);
    deaths.extend(unseen.filter_map(|((time_ms, report), _)| {
        Some((time_ms, report.about(report.unseen_victim(recording, time_ms)?, recording, time_ms)))
    }));
    let event = |(time_ms, Obituary { victim, killer, cause })| Event {
        time_ms,
        kind: EventKind::Death { victim, killer, cause },
    };
    deaths.into_iter().map(event).collect()
}

/// Mods have their own wording. If one score alone changed with the death, it is the killer's.
fn scorer(notes: &Notes, time_ms: u32, victim: PlayerId) -> Option<PlayerId> {
    only(notes.scores.around(time_ms, 0).map(|found| found.value.0)).filter(|&id| id != victim)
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
        let in_match = notes.matches.iter().any(|span| span.contains(&event.time_ms));
        let counts = in_match && !is_followed(recording, player);
        counts.then_some((event.time_ms, (player, Change::By(if is_own_side { -1 } else { 1 }))))
    });
    let starts = notes.matches.iter().map(|span| span.start).filter(|&start_ms| start_ms > 0);
    let wiped = starts.flat_map(|start_ms| {
        let unfollowed = recording.player_ids().filter(|&id| !is_followed(recording, id));
        unfollowed.map(move |id| (start_ms, (id, Change::To(0))))
    });
    let stated = notes.scores.iter().map(|(time, &(id, frags))| (time, (id, Change::To(frags))));
    let changes: Timeline<_> = wiped.chain(implied).chain(stated).collect();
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
    freeze_scores(recording, |time_ms, _| time_ms > end_ms);
    for event in &recording.events {
        if let EventKind::Score { player, frags } = event.kind {
            recording.players[player.index()].frags = frags;
        }
    }
}
