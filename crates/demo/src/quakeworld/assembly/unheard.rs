//! A followed player's shots and pickups whose sounds were lost with their packets. Stats are resent.

use super::notes::Notes;
use super::pickups::Pickups;
use super::roster::Cast;
use crate::sightings::inventory_changes;
use fragmime_core::{Event, EventKind, Inventory, PlayerId, Recording, Viewpoint, WeaponId};

const LAG_MS: u32 = 400;
const LEAD_MS: u32 = 150;

/// `recording.events` must hold the shots and pickups that were heard.
pub(super) fn find(recording: &Recording, notes: &Notes, _: &Cast) -> Vec<Event> {
    if recording.viewpoint == Viewpoint::Server {
        return Vec::new();
    }
    let pickups = Pickups::new(recording, notes);
    let changes = (recording.player_ids())
        .flat_map(|id| inventory_changes(recording, id).map(move |change| (id, change)));
    let mut events = Vec::new();
    for (player, (time_ms, before, after)) in changes {
        if before.health <= 0 || after.health <= 0 || notes.is_near_start(time_ms, LAG_MS) {
            continue;
        }
        let (shot, took) = heard(recording, player, time_ms);
        if !shot && let Some(weapon) = fired(recording, before, after) {
            events.push(Event { time_ms, kind: EventKind::Shot { player, weapon } });
        }
        if !took && let Some((item, origin)) = pickups.explain_gain(time_ms, player, before, after)
        {
            events.push(Event { time_ms, kind: EventKind::Pickup { player, item, origin } });
        }
    }
    events
}

/// Whether a shot, and whether a pickup, of the player is known at about this time.
fn heard(recording: &Recording, id: PlayerId, time_ms: u32) -> (bool, bool) {
    let events = recording.events_in(time_ms.saturating_sub(LAG_MS)..time_ms + LEAD_MS);
    events.iter().take(512).fold((false, false), |(shot, took), event| match event.kind {
        EventKind::Shot { player, .. } if player == id => (true, took),
        EventKind::Pickup { player, .. } if player == id => (shot, true),
        _ => (shot, took),
    })
}

fn fired(recording: &Recording, before: &Inventory, after: &Inventory) -> Option<WeaponId> {
    let game = recording.rules.game;
    // Scripts hold a weapon only while it fires, so it may never be shown in hand.
    let likeliest_first = [after.weapon, before.weapon].into_iter();
    let best_first = (0..game.weapons().len() as u8).rev().map(WeaponId);
    likeliest_first.chain(best_first).find(|&weapon| {
        let spent = |(ammo, cost)| before.ammo(ammo) == after.ammo(ammo) + cost;
        before.weapons.contains(weapon) && game.weapon(weapon).ammo.is_some_and(spent)
    })
}
