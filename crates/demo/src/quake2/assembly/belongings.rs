//! Inventories. A screen shows only the weapon in hand and its ammunition; pickups tell the rest.

use super::notes::Vitals;
use super::roster::Seat;
use fragmime_core::quake2::starting_inventory;
use fragmime_core::{EventKind, Game, Inventory, InventoryTrack, ItemKind, Powerup, Recording};

const TIMED: [Powerup; 4] =
    [Powerup::Damage, Powerup::Invulnerability, Powerup::Suit, Powerup::Breather];

#[derive(Clone, Copy)]
enum Change {
    Spawn,
    Pickup(ItemKind),
    Screen,
}

/// `recording.events` must hold the spawns and the pickups.
pub(super) fn follow(recording: &mut Recording, seats: &[Seat]) {
    let mut changes = vec![Vec::new(); seats.len()];
    for event in &recording.events {
        match event.kind {
            EventKind::Spawn { player } => {
                changes[player.index()].push((event.time_ms, Change::Spawn))
            }
            EventKind::Pickup { player, item, .. } => {
                changes[player.index()].push((event.time_ms, Change::Pickup(item)));
            }
            _ => {}
        }
    }
    for ((player, seat), mut changes) in recording.players.iter_mut().zip(seats).zip(changes) {
        changes.extend(seat.vitals.iter().map(|(time_ms, _)| (time_ms, Change::Screen)));
        changes.sort_by_key(|change| change.0);
        player.inventory = track(seat, &changes);
    }
}

fn track(seat: &Seat, changes: &[(u32, Change)]) -> InventoryTrack {
    let (mut track, mut inventory) = (InventoryTrack::default(), starting_inventory());
    for frame in changes.chunk_by(|one, other| one.0 == other.0) {
        for (_, change) in frame {
            match *change {
                Change::Spawn => inventory = starting_inventory(),
                Change::Pickup(item) => {
                    inventory.take(Game::Quake2, Game::Quake2.item(item).effect)
                }
                Change::Screen => {}
            }
        }
        let time_ms = frame[0].0;
        if let Some(vitals) = seat.vitals.at(time_ms) {
            correct(&mut inventory, vitals);
            track.record(time_ms, inventory);
        }
    }
    track
}

fn correct(inventory: &mut Inventory, vitals: &Vitals) {
    inventory.health = vitals.health;
    match vitals.armour {
        Some(armour) => (inventory.armour, inventory.armour_share) = armour,
        None if inventory.powerups.contains(Powerup::Screen) => {}
        None => inventory.powerups.set(Powerup::Shield, true),
    }
    if let Some(weapon) = vitals.weapon {
        inventory.weapon = weapon;
        inventory.weapons.insert(weapon);
        if let Some((ammo, _)) = Game::Quake2.weapon(weapon).ammo {
            inventory.ammo[usize::from(ammo.0)] = vitals.ammo;
        }
    }
    for powerup in TIMED {
        inventory.powerups.set(powerup, vitals.powerups.contains(powerup));
    }
}
