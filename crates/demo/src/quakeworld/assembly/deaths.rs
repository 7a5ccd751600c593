//! Who died, by whose hand and of what.

use super::notes::Notes;
use super::roster::Cast;
use crate::quakeworld::obituary::Obituary;
use crate::timeline::{Timeline, cheapest};
use fragmime_core::{Cause, Event, EventKind, PlayerId, Recording};

/// Prints and scores are resent when lost, so they can trail the death by this much.
const LAG_MS: u32 = 700;
/// Rows further apart than this do not show when a player died.
const LONGEST_GAP_MS: u32 = 300;
const SAME_FRAME_MS: u32 = 60;

/// `recording.events` must hold the damage.
pub(super) fn find(recording: &Recording, notes: &Notes, cast: &Cast) -> Vec<Event> {
    let obituaries: Timeline<Obituary> = (notes.lines.iter())
        .filter_map(|(time, line)| Some((time, Obituary::parse(line, &cast.names_in(line, time))?)))
        .collect();
    let evidence =
        Evidence { recording, scores: score_changes(cast), stated: !notes.damage.is_empty() };
    let mut used = vec![false; obituaries.len()];
    let mut deaths = Vec::new();
    for (time_ms, &victim) in falls(recording, cast).iter() {
        let candidates = obituaries.around(time_ms, LAG_MS).filter_map(|found| {
            let doubt = match (found.value.victim, found.value.killer) {
                (Some(named), _) if named == victim => 0,
                (None, Some(killer)) if recording.are_teammates(killer, victim) => SAME_FRAME_MS,
                _ => return None,
            };
            let cost = (found.time_ms.abs_diff(time_ms) + doubt) as f32;
            (!used[found.row]).then_some((cost, (found.row, *found.value)))
        });
        let obituary = cheapest(candidates).inspect(|&(row, _)| used[row] = true);
        deaths.push(evidence.death(time_ms, victim, obituary.map(|found| found.1)));
    }
    for ((time_ms, obituary), used) in obituaries.iter().zip(used) {
        // Out of sight, or over within a frame: a second death at a spawn point, or giving up.
        if let (Some(victim), false) = (obituary.victim, used) {
            deaths.push(evidence.death(time_ms, victim, Some(*obituary)));
        }
    }
    deaths
}

/// The moments at which a player is seen to die.
fn falls(recording: &Recording, cast: &Cast) -> Timeline<PlayerId> {
    let of_player = |id: PlayerId| {
        let track = &recording.player(id).track;
        let watched = move |row: usize| {
            recording.is_followed_through(id, track.time_ms[row - 1]..track.time_ms[row])
                || track.time_ms[row] - track.time_ms[row - 1] <= LONGEST_GAP_MS
        };
        (cast.seats[id.index()].breaks.iter().copied())
            .filter(move |&row| {
                row > 0 && track.alive[row - 1] && !track.alive[row] && watched(row)
            })
            .map(move |row| (track.time_ms[row], id))
    };
    recording.player_ids().flat_map(of_player).collect()
}

fn score_changes(cast: &Cast) -> Timeline<(PlayerId, i32)> {
    let seats = (0..).map(PlayerId).zip(&cast.seats);
    seats
        .flat_map(|(id, seat)| {
            seat.scores.windows(2).map(move |pair| (pair[1].0, (id, pair[1].1 - pair[0].1)))
        })
        .collect()
}

struct Evidence<'a> {
    recording: &'a Recording,
    scores: Timeline<(PlayerId, i32)>,
    /// Whether the damage is the server's own account rather than inferred.
    stated: bool,
}

impl Evidence<'_> {
    fn death(&self, time_ms: u32, victim: PlayerId, obituary: Option<Obituary>) -> Event {
        let hit = self.last_hit(time_ms, victim);
        let cause_by = |killer| match hit {
            Some((attacker, cause)) if attacker == killer => cause,
            _ => Cause::Unknown,
        };
        let (killer, cause) = match (hit, obituary) {
            (Some(hit), None | Some(Obituary { killer: None, cause: Cause::Unknown, .. }))
                if self.stated =>
            {
                hit
            }
            (Some(hit), Some(Obituary { killer: None, by_teammate: true, cause, .. }))
                if self.stated && hit.1 == cause =>
            {
                hit
            }
            (_, Some(Obituary { killer: None, by_teammate: true, cause, .. })) => {
                (self.scorer(time_ms, victim), cause)
            }
            (_, Some(Obituary { killer, cause: Cause::Unknown, .. })) => (killer, cause_by(killer)),
            (_, Some(Obituary { killer, cause, .. })) => (killer, cause),
            (_, None) => {
                let killer = self.scorer(time_ms, victim);
                (killer, cause_by(killer))
            }
        };
        let killer = killer.filter(|_| cause != Cause::GaveUp);
        Event { time_ms, kind: EventKind::Death { victim, killer, cause } }
    }

    fn last_hit(&self, time_ms: u32, victim: PlayerId) -> Option<(Option<PlayerId>, Cause)> {
        let span = time_ms.saturating_sub(SAME_FRAME_MS)
            ..time_ms + if self.stated { 1 } else { SAME_FRAME_MS };
        self.recording.events_in(span).iter().rev().take(512).find_map(|event| match event.kind {
            EventKind::Damage { victim: hurt, attacker, cause, .. } if hurt == victim => {
                Some((attacker, cause))
            }
            _ => None,
        })
    }

    /// Whoever's score moved as it would for killing this victim.
    fn scorer(&self, time_ms: u32, victim: PlayerId) -> Option<PlayerId> {
        cheapest(self.scores.around(time_ms, 2 * SAME_FRAME_MS).filter_map(|found| {
            let &(player, change) = found.value;
            let own_side = player == victim || self.recording.are_teammates(player, victim);
            (own_side == (change < 0)).then_some((found.time_ms.abs_diff(time_ms) as f32, player))
        }))
    }
}
