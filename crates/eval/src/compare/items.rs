//! Pickups, their timing, and what they add up to.

use super::appearance::{Block, Subject};
use super::counts::Count;
use fragmime_core::{Effect, Event, EventKind, ItemKind, Recording, SoundKind, Vec3, Viewpoint};

/// A taking is placed at the item or at the taker, so two of one item can be this far apart.
pub(super) const SAME_SPOT: f32 = 128.0;
pub(super) const ON_TIME_S: f32 = 2.0;
/// Events and sounds of one moment can be timed this far apart.
const JITTER_MS: u32 = 500;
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
    for &Event { time_ms, kind } in recording.events_in(span_ms.clone()) {
        let EventKind::Pickup { player, item, origin } = kind else { continue };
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
        if let Some(wait_s) = away_ms.and_then(|ms| wait_s(recording, item, origin, time_ms, ms)) {
            counts.add(Count::TimedPickups(None), 1);
            counts.add(Count::TimedPickups(Some(spec.name)), 1);
            counts.add(Count::WaitSeconds(spec.name), wait_s);
            counts.add(Count::PickupsOnTime, wait_s <= ON_TIME_S);
        }
    }
    let inventory = &recording.player(*id).inventory;
    let times = span_ms.clone().step_by(STACK_PERIOD_MS.max(span_ms.len() / 1000));
    let living = times.filter(|&time_ms| subject.position(*id, time_ms).is_some());
    for held in living.filter_map(|time_ms| inventory.at(time_ms)) {
        counts.add(Count::StackSamples, 1);
        counts.add(Count::Stack, held.endurance());
    }
}

/// How long the item had been back, if that is known and less than the `away_ms` that it stays away.
///
/// A first-person demo misses takings out of earshot, but none fits into so short a wait.
fn wait_s(
    recording: &Recording,
    item: ItemKind,
    at: Vec3,
    now_ms: u32,
    away_ms: u32,
) -> Option<f32> {
    let is_here = |origin: Vec3| origin.distance(at) < SAME_SPOT;
    let effect = |item| recording.rules.game.item(item).effect;
    let is_taking = |event: &&Event| match event.kind {
        EventKind::Pickup { item: taken, origin, .. } => taken == item && is_here(origin),
        EventKind::Sound { kind: SoundKind::Pickup(heard), origin, .. } => {
            let are_armours =
                [heard, item].iter().all(|&it| matches!(effect(it), Effect::Armour { .. }));
            (heard == item || are_armours) && is_here(origin)
        }
        _ => false,
    };
    let earlier =
        recording.match_ms.start..now_ms.saturating_add(JITTER_MS).saturating_sub(away_ms);
    let taken_ms = recording.events_in(earlier).iter().rfind(is_taking)?.time_ms;
    let back_ms = if matches!(effect(item), Effect::Health { .. }) {
        // A megahealth's clock starts when it has worn off, so only its track can tell.
        let spot = recording.items.iter().find(|it| it.kind == item && is_here(it.origin))?;
        let shown = spot.time_ms.iter().zip(&spot.present).filter(|(_, present)| **present);
        let back_ms = shown.map(|(&time_ms, _)| time_ms).find(|&ms| ms > taken_ms + JITTER_MS);
        (recording.viewpoint == Viewpoint::Server).then_some(back_ms.unwrap_or(now_ms))?
    } else {
        taken_ms + away_ms
    };
    Some(now_ms.saturating_sub(back_ms)).filter(|&ms| ms < away_ms).map(|ms| ms as f32 / 1000.0)
}
