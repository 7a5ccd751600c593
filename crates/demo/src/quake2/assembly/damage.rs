//! Damage events: the hits that were seen, with the amounts that their victims felt where those are known.

use super::hits::Scene;
use super::notes::{Notes, Vitals};
use super::roster::Seat;
use crate::sightings::is_followed;
use fragmime_core::{Cause, Event, EventKind, PlayerId, Recording};
use std::collections::BTreeMap;

/// Points of health and armour lost in one frame.
#[derive(Clone, Copy)]
struct Hurt {
    amount: i16,
    /// A pickup in the same frame, or a death, hides a part of the loss.
    is_whole: bool,
}

/// `recording.events` must hold the sounds, the impacts and the deaths.
pub(super) fn find(recording: &Recording, notes: &Notes, seats: &[Seat]) -> Vec<Event> {
    let (scene, mut hurts) = (Scene::new(recording, notes), hurts(recording, seats));
    let hits = scene.hits(|victim, time_ms| hurts.contains_key(&(time_ms, victim)));
    let mut events: Vec<Event> = scene.beams().collect();
    for group in hits.chunk_by(|one, other| (one.0, one.1.victim) == (other.0, other.1.victim)) {
        let (time_ms, victim) = (group[0].0, group[0].1.victim);
        let expected: f32 = group.iter().map(|(_, hit)| hit.expected).sum();
        let scale = match hurts.remove(&(time_ms, victim)) {
            Some(Hurt { amount, is_whole: true }) => f32::from(amount) / expected,
            Some(Hurt { amount, .. }) => (f32::from(amount) / expected).max(1.0),
            None if is_followed(recording, victim) => continue,
            None => 1.0,
        };
        let kinds = group.iter().map(|(_, hit)| hit.event(hit.expected * scale));
        events.extend(kinds.map(|kind| Event { time_ms, kind }));
    }
    let unexplained = hurts.into_iter().filter(|(_, hurt)| hurt.amount > 0);
    events.extend(unexplained.map(|((time_ms, victim), Hurt { amount, .. })| {
        let (attacker, cause) = blame(recording, notes, time_ms, victim);
        let kind = EventKind::Damage { victim, attacker, amount, cause, splash: false, from: None };
        Event { time_ms, kind }
    }));
    events
}

fn hurts(recording: &Recording, seats: &[Seat]) -> BTreeMap<(u32, PlayerId), Hurt> {
    let of_player = |victim: PlayerId| {
        let vitals = seats[victim.index()].vitals.iter();
        let hurts = vitals.clone().zip(vitals.skip(1));
        hurts.filter_map(move |((_, before), (time_ms, after))| {
            Some(((time_ms, victim), hurt(before, after)?))
        })
    };
    recording.player_ids().filter(|&id| is_followed(recording, id)).flat_map(of_player).collect()
}

fn hurt(before: &Vitals, after: &Vitals) -> Option<Hurt> {
    let died = after.health <= 0;
    let worn = before.armour.zip(after.armour).filter(|_| !died);
    let (health, armour) =
        (before.health - after.health, worn.map_or(0, |(old, new)| old.0 - new.0));
    let amount = health.max(0) + armour.max(0);
    let is_whole = !died && health >= 0 && armour >= 0 && amount > 0 && before.taken == after.taken;
    (before.health > 0 && (after.is_hurt || died)).then_some(Hurt { amount, is_whole })
}

/// Without a hit in sight, an obituary or a hard landing may still tell.
fn blame(
    recording: &Recording,
    notes: &Notes,
    time_ms: u32,
    victim: PlayerId,
) -> (Option<PlayerId>, Cause) {
    let announced =
        recording.events_in(time_ms..time_ms + 1).iter().rev().take(512).find_map(|event| {
            let EventKind::Death { victim: dead, killer, cause } = event.kind else { return None };
            (dead == victim).then_some((killer, cause))
        });
    let fell = notes.hard_landings.around(time_ms, 0).any(|found| *found.value == victim);
    announced.unwrap_or((None, if fell { Cause::Fall } else { Cause::Unknown }))
}
