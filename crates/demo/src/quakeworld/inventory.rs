//! Belongings as the protocol's stats.

use super::codec::stat;
use fragmime_core::quakeworld::{AMMO_LIMITS, WEAPONS};
use fragmime_core::{Inventory, InventoryTrack, Powerup, WeaponId};

pub(super) type Stats = [i32; stat::COUNT];

/// In the order of the weapon table.
const WEAPON_BITS: [i32; 8] = [0x1000, 1, 2, 4, 8, 16, 32, 64];
const ARMOUR_BITS: [(i32, f32); 3] = [(0x8000, 0.8), (0x4000, 0.6), (0x2000, 0.3)];
const POWERUP_BITS: [(i32, Powerup); 4] = [
    (0x8_0000, Powerup::Invisibility),
    (0x10_0000, Powerup::Invulnerability),
    (0x20_0000, Powerup::Suit),
    (0x40_0000, Powerup::Damage),
];

fn weapons_in(bits: i32) -> impl Iterator<Item = WeaponId> {
    (0..).zip(WEAPON_BITS).filter(move |(_, bit)| bits & bit != 0).map(|(row, _)| WeaponId(row))
}

/// Whether [`from_stats`] reads the stat.
pub(super) fn is_belonging(index: usize) -> bool {
    matches!(index, stat::HEALTH | stat::ARMOUR | stat::ACTIVE_WEAPON | stat::ITEMS)
        || (stat::FIRST_AMMO..stat::FIRST_AMMO + AMMO_LIMITS.len()).contains(&index)
}

#[inline(always)]
pub fn from_stats(stats: &Stats) -> Inventory {
    let items = stats[stat::ITEMS];
    let armour = stats[stat::ARMOUR].clamp(0, 999) as i16;
    let worn = ARMOUR_BITS.iter().find(|(bit, _)| armour > 0 && items & bit != 0);
    let mut inventory = Inventory {
        health: stats[stat::HEALTH].clamp(-999, 9999) as i16,
        armour,
        armour_share: worn.map_or(0.0, |&(_, share)| share),
        weapons: weapons_in(items).collect(),
        weapon: weapons_in(stats[stat::ACTIVE_WEAPON]).next().unwrap_or_default(),
        ..Inventory::default()
    };
    for row in 0..AMMO_LIMITS.len() {
        inventory.ammo[row] = stats[stat::FIRST_AMMO + row].clamp(0, 9999) as u16;
    }
    for (bit, powerup) in POWERUP_BITS {
        inventory.powerups.set(powerup, items & bit != 0);
    }
    inventory
}

/// Stats come one by one; only their state at the end of a frame is real.
#[inline]
pub(super) fn show(track: &mut InventoryTrack, time_ms: u32, belongings: Inventory) {
    if track.time_ms.last() == Some(&time_ms) {
        track.time_ms.pop();
        track.inventory.pop();
    }
    track.record(time_ms, belongings);
}

fn weapon_bit(weapon: WeaponId) -> i32 {
    WEAPON_BITS[usize::from(weapon.0)]
}

/// All but the model of the weapon in hand, which depends on the model list.
pub(super) fn to_stats(inventory: &Inventory) -> Stats {
    let weapons =
        (0..WEAPONS.len() as u8).map(WeaponId).filter(|&id| inventory.weapons.contains(id));
    let armour = ARMOUR_BITS.iter().find(|(_, share)| (share - inventory.armour_share).abs() < 0.1);
    let powerups = POWERUP_BITS.iter().filter(|(_, powerup)| inventory.powerups.contains(*powerup));
    let mut stats = Stats::default();
    stats[stat::HEALTH] = inventory.health.into();
    stats[stat::ARMOUR] = inventory.armour.into();
    stats[stat::ACTIVE_WEAPON] = weapon_bit(inventory.weapon);
    stats[stat::ITEMS] = weapons
        .map(weapon_bit)
        .chain(armour.map(|row| row.0))
        .chain(powerups.map(|row| row.0))
        .sum();
    for row in 0..AMMO_LIMITS.len() {
        stats[stat::FIRST_AMMO + row] = inventory.ammo[row].into();
    }
    if let Some((ammo, _)) = WEAPONS[usize::from(inventory.weapon.0)].ammo {
        stats[stat::LOADED_AMMO] = inventory.ammo(ammo).into();
    }
    stats
}
