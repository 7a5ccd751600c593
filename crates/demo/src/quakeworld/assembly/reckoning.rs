//! The belongings of somebody whom a mod's camera follows. It is sent no stats: captions give health
//! and armour, and the rest is added up from spawns, pickups and shots.

use super::camera::Caption;
use crate::timeline::Timeline;
use fragmime_core::quakeworld::{AMMO_LIMITS, AXE, PACK, SHELLS, SHOTGUN};
use fragmime_core::{
    Effect, EventKind, FULL_HEALTH, Game, Inventory, ItemKind, PlayerId, Powerup, Recording, Rules,
    WeaponId,
};
use std::ops::Range;

const GAME: Game = Game::QuakeWorld;
const STARTING_SHELLS: u16 = 25;

#[derive(Clone, Copy)]
enum Change {
    /// The camera joins them, and nothing is known yet.
    Join,
    Spawn,
    Pickup(ItemKind),
    Shot(WeaponId),
    Damage(i16),
    Death,
    Caption(Caption),
}

pub(super) fn fill_inventories(recording: &mut Recording, captions: &Timeline<Caption>) {
    for id in recording.player_ids().filter(|_| !captions.is_empty()) {
        for span in recording.player(id).watched_ms.clone() {
            let (changes, rules) = (changes(recording, id, span, captions), recording.rules);
            let player = &mut recording.players[id.index()];
            let mut held = Inventory::default();
            for ((time_ms, change), needed) in changes.iter().zip(needs(&changes, rules)) {
                apply(&mut held, *change, &needed, rules);
                if let Some(row) = player.track.row_at(time_ms) {
                    held.powerups = player.track.powerups[row];
                }
                crate::quakeworld::inventory::show(&mut player.inventory, time_ms, held);
            }
        }
    }
}

fn changes(
    recording: &Recording,
    id: PlayerId,
    span: Range<u32>,
    captions: &Timeline<Caption>,
) -> Timeline<Change> {
    let events = recording.events_in(span.clone()).iter().filter_map(|event| {
        let (player, change) = match event.kind {
            EventKind::Spawn { player } => (player, Change::Spawn),
            EventKind::Pickup { player, item, .. } => (player, Change::Pickup(item)),
            EventKind::Shot { player, weapon } => (player, Change::Shot(weapon)),
            EventKind::Damage { victim, amount, .. } => (victim, Change::Damage(amount)),
            EventKind::Death { victim, .. } => (victim, Change::Death),
            _ => return None,
        };
        (player == id).then_some((event.time_ms, change))
    });
    let told = captions.within(span.clone()).map(|(time_ms, it)| (time_ms, Change::Caption(*it)));
    [(span.start, Change::Join)].into_iter().chain(events).chain(told).collect()
}

/// What must be held after each change for the shots that follow. It tells what a pack had in it.
fn needs(changes: &Timeline<Change>, rules: Rules) -> Vec<Inventory> {
    let mut needed = Inventory::default();
    let mut needs = Vec::from_iter(changes.iter().rev().map(|(_, change)| {
        let after = needed;
        match *change {
            Change::Join | Change::Spawn | Change::Pickup(PACK) => needed = Inventory::default(),
            Change::Shot(weapon) => {
                needed.weapons.insert(weapon);
                if let Some((ammo, cost)) = GAME.weapon(weapon).ammo.filter(|_| rules.uses_ammo()) {
                    needed.add_ammo(GAME, ammo, cost);
                }
            }
            Change::Pickup(item) => {
                let mut given = Inventory::default();
                given.take(GAME, GAME.item(item).effect);
                let lacks =
                    |&it: &WeaponId| after.weapons.contains(it) && !given.weapons.contains(it);
                needed.weapons = GAME.weapon_ids().filter(lacks).collect();
                needed.ammo =
                    std::array::from_fn(|row| after.ammo[row].saturating_sub(given.ammo[row]));
            }
            _ => {}
        }
        after
    }));
    needs.reverse();
    needs
}

fn apply(held: &mut Inventory, change: Change, needed: &Inventory, rules: Rules) {
    match change {
        Change::Join | Change::Spawn => *held = starting_inventory(rules),
        Change::Pickup(item) => {
            let effect = GAME.item(item).effect;
            held.take(GAME, effect);
            if let Effect::Weapon { weapon, .. } = effect {
                held.weapon = WeaponId(held.weapon.0.max(weapon.0));
            }
        }
        Change::Shot(weapon) => {
            held.weapon = weapon;
            if let Some((ammo, cost)) = GAME.weapon(weapon).ammo.filter(|_| rules.uses_ammo()) {
                held.ammo[usize::from(ammo.0)] = held.ammo(ammo).saturating_sub(cost);
            }
        }
        Change::Damage(amount) => {
            let saved = ((f32::from(amount) * held.armour_share).ceil() as i16).min(held.armour);
            held.armour -= saved;
            // The amount is an estimate, so only a death takes the last point.
            if held.health > 0 && !held.powerups.contains(Powerup::Invulnerability) {
                held.health = (held.health - (amount - saved)).max(1);
            }
        }
        Change::Death => held.health = 0,
        Change::Caption(Caption { health, armour }) => {
            (held.health, (held.armour, held.armour_share)) = (health, armour);
        }
    }
    if matches!(change, Change::Join | Change::Spawn | Change::Pickup(PACK)) {
        let owns = |&it: &WeaponId| held.weapons.contains(it) || needed.weapons.contains(it);
        held.weapons = GAME.weapon_ids().filter(owns).collect();
        held.ammo = std::array::from_fn(|row| held.ammo[row].max(needed.ammo[row]));
    }
}

fn starting_inventory(rules: Rules) -> Inventory {
    let mut held = Inventory { health: FULL_HEALTH, weapon: SHOTGUN, ..Inventory::default() };
    if rules.uses_ammo() {
        held.weapons = [AXE, SHOTGUN].into_iter().collect();
        held.add_ammo(GAME, SHELLS, STARTING_SHELLS);
    } else {
        held.weapons = GAME.weapon_ids().collect();
        held.ammo[..AMMO_LIMITS.len()].copy_from_slice(&AMMO_LIMITS);
    }
    held
}
