use super::seconds;
use fragmime_core::{Effect, Event, EventKind, PlayerId, Recording, SoundKind, Vec3};

/// A taking is placed at the item or at the taker, so two of one item can be this far apart.
const SAME_SPOT: f32 = 128.0;
/// Events and sounds of one moment can be timed this far apart.
const JITTER_MS: u32 = 500;

/// How long each armour that the player took had been back.
///
/// A first-person demo misses takings out of earshot. But within one return time of a known
/// return, nobody else can have taken the armour in between, so only those waits count, in any demo.
pub(super) fn waits_s(recording: &Recording, player: PlayerId) -> Vec<f32> {
    let wait = |event: &Event| {
        let EventKind::Pickup { player: taker, item, origin } = event.kind else { return None };
        if taker != player || armour_taken(recording, event).is_none() {
            return None;
        }
        let away_ms = recording.rules.return_ms(item)?;
        let start_ms = (event.time_ms + JITTER_MS).saturating_sub(2 * away_ms);
        let end_ms = (event.time_ms + JITTER_MS).saturating_sub(away_ms);
        let earlier = recording.events_in(start_ms.max(recording.match_ms.start)..end_ms);
        let is_here = |at: Vec3| at.distance(origin) < SAME_SPOT;
        let last = earlier.iter().rfind(|e| armour_taken(recording, e).is_some_and(is_here))?;
        Some(seconds((event.time_ms - last.time_ms).saturating_sub(away_ms)))
    };
    recording.events_in(recording.match_ms.clone()).iter().filter_map(wait).collect()
}

/// Where the event shows an armour being taken.
fn armour_taken(recording: &Recording, event: &Event) -> Option<Vec3> {
    let (EventKind::Pickup { item, origin, .. }
    | EventKind::Sound { kind: SoundKind::Pickup(item), origin, .. }) = event.kind
    else {
        return None;
    };
    matches!(recording.rules.game.item(item).effect, Effect::Armour { .. }).then_some(origin)
}
