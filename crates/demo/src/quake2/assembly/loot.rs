//! Which weapons on the ground the dead have left, as they look like those of the map.

use crate::sightings::row_near;
use crate::timeline::Timeline;
use fragmime_core::{Effect, EventKind, Game, Recording, Vec3};

const LASTS_MS: u32 = 30_500;
/// A weapon is thrown a little way, and may fall off a ledge.
const FARTHEST_THROW: f32 = 250.0;

/// `recording.events` must hold the deaths.
pub(super) fn mark(recording: &mut Recording) {
    let deaths = recording.events.iter().filter_map(|event| {
        let EventKind::Death { victim, .. } = event.kind else { return None };
        let row = row_near(recording, victim, event.time_ms);
        Some((event.time_ms, row.map(|row| recording.player(victim).track.origin[row])))
    });
    let deaths: Timeline<Option<Vec3>> = deaths.collect();
    for item in &mut recording.items {
        let Effect::Weapon { weapon, .. } = Game::Quake2.item(item.kind).effect else { continue };
        let is_left = item.present.last() == Some(&true);
        let last_ms =
            if is_left { recording.duration_ms } else { item.time_ms[item.time_ms.len() - 1] };
        let is_near = |place: Vec3| (place - item.origin).truncate().length() <= FARTHEST_THROW;
        let mut could_have = deaths.between(last_ms.saturating_sub(LASTS_MS), item.time_ms[0]);
        if could_have.any(|death| death.value.is_none_or(is_near)) {
            item.kind = Game::Quake2.dropped(weapon).unwrap_or(item.kind);
        }
    }
}
