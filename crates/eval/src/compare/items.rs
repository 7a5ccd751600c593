//! Pickups, their timing, and what they add up to.

use super::appearance::{Block, Subject};
use super::counts::{Count, Counts};
use crate::behaviour::Timing;
use fragmime_core::{Effect, EventKind, Game, Recording, Vec3, Viewpoint};

/// A taking is placed at the item or at the taker, so two of one item can be this far apart.
pub(super) const SAME_SPOT: f32 = 128.0;
pub(super) const ON_TIME_S: f32 = 2.0;
const STACK_PERIOD_MS: usize = 1000;

/// Somebody took an item that then stays away.
#[derive(Clone, Copy, Debug)]
pub(super) struct Taking {
    pub item: &'static str,
    pub origin: Vec3,
    pub is_own: bool,
}

/// Whether it has a place on the map, and people plan their rounds by it.
pub(super) fn is_major(effect: Effect) -> bool {
    match effect {
        Effect::Powerup(powerup) => powerup.is_decisive(),
        _ => effect.is_major(),
    }
}

pub(super) fn landmarks(recording: &Recording) -> Vec<(&'static str, Vec3)> {
    let items = recording.items.iter().map(|it| (recording.rules.game.item(it.kind), it.origin));
    let major = items.filter(|(spec, origin)| is_major(spec.effect) && origin.is_finite());
    major.map(|(spec, origin)| (spec.name, origin)).collect()
}

pub(super) fn note(subject: &Subject, Block { counts, takings, .. }: &mut Block) {
    let Subject { recording, id, span_ms } = subject;
    for event in recording.events_in(span_ms.clone()) {
        let EventKind::Pickup { player, item, origin } = event.kind else { continue };
        let (spec, is_own) = (recording.rules.game.item(item), player == *id);
        let away_ms = recording.rules.return_ms(item).filter(|&ms| ms > 0 && is_major(spec.effect));
        // A first-person demo misses most of the others' pickups.
        if away_ms.is_some() && recording.viewpoint == Viewpoint::Server {
            takings.push(Taking { item: spec.name, origin, is_own });
        }
        if !is_own {
            continue;
        }
        counts.add(Count::Pickups(spec.name), 1);
        counts.add(Count::Armours, matches!(spec.effect, Effect::Armour { .. }));
    }
    let inventory = &recording.player(*id).inventory;
    let times = span_ms.clone().step_by(STACK_PERIOD_MS.max(span_ms.len() / 1000));
    let living = times.filter(|&time_ms| subject.position(*id, time_ms).is_some());
    for held in living.filter_map(|time_ms| inventory.at(time_ms)) {
        counts.add(Count::StackSamples, 1);
        counts.add(Count::Stack, held.endurance());
    }
}

pub(super) fn note_timing(game: Game, timing: &Timing, counts: &mut Counts) {
    // The waits for powerups are those of all players.
    let is_personal = |item: &str| {
        !game.item_kinds().any(|it| game.is_optional_powerup(it) && game.item(it).name == item)
    };
    for (&item, waits_s) in timing.waits_s.iter().filter(|(item, _)| is_personal(item)) {
        for &wait_s in waits_s {
            counts.add(Count::TimedPickups(None), 1);
            counts.add(Count::TimedPickups(Some(item)), 1);
            counts.add(Count::WaitSeconds(item), wait_s);
            counts.add(Count::PickupsOnTime, wait_s <= ON_TIME_S);
        }
    }
}
