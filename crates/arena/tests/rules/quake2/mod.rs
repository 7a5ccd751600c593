//! Quake II's rules.

mod armour;
mod corpus;
mod items;
mod level;
mod weapons;

use crate::stage::*;
use fragmime_core::{quake2::*, *};

/// By then, any weapon that was given at the start is up.
const READY_MS: u32 = 2002;

/// An empty room, which its one far stimpack marks as a Quake II map.
fn room() -> Stage {
    Stage::empty().game(Game::Quake2).point("item_health_small", [-2000, -1000, 24], "")
}

/// Two players face to face, and what the first is given.
fn duel(distance: i32, gifts: &[&str]) -> Stage {
    let stage = room().spawn([0, 0, 24], 0).spawn([distance, 0, 24], 180);
    gifts.iter().fold(stage, |stage, class| stage.gift(class, ""))
}

/// Draws the weapon, and holds the trigger for a span of time.
fn firing(seen: &Observation, weapon: WeaponId, span_ms: std::ops::Range<u32>) -> Command {
    Command { fire: span_ms.contains(&seen.time_ms), ..fire(seen, weapon) }
}

fn one_shot(seen: &Observation, weapon: WeaponId) -> Command {
    firing(seen, weapon, READY_MS..READY_MS + TICK_MS)
}

fn shots(played: &Played, of: WeaponId) -> Vec<u32> {
    played.times(|event| matches!(event, EventKind::Shot { weapon, .. } if weapon == of))
}

fn class_of(weapon: WeaponId) -> &'static str {
    match weapon {
        SHOTGUN => "weapon_shotgun",
        SUPER_SHOTGUN => "weapon_supershotgun",
        MACHINEGUN => "weapon_machinegun",
        CHAINGUN => "weapon_chaingun",
        HAND_GRENADES => "ammo_grenades",
        GRENADE_LAUNCHER => "weapon_grenadelauncher",
        ROCKET_LAUNCHER => "weapon_rocketlauncher",
        HYPERBLASTER => "weapon_hyperblaster",
        RAILGUN => "weapon_railgun",
        BFG => "weapon_bfg",
        _ => "item_health_small",
    }
}

/// The first player has the weapon, and the second stands behind them, out of the way.
fn range(weapon: WeaponId) -> Stage {
    duel(-1900, &[class_of(weapon), "item_pack", "item_pack", "item_pack"])
}
