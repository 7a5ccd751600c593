//! What a player's belongings lack.

use crate::weapons::is_heavy;
use fragmime_core::{AmmoId, Effect, Game, Inventory, ItemKind, Rules, WeaponId};

/// Where the game sets no limit, nobody hopes for more than this.
const MAX_HEALTH: i16 = 250;
const MAX_ARMOUR: f32 = 200.0;

/// From 0 to 1: how much the player lacks what the item gives.
pub fn need(rules: Rules, inventory: &Inventory, kind: ItemKind) -> f32 {
    match rules.game.item(kind).effect {
        Effect::Armour { points, share } => armour_need(rules.game, inventory, points, share),
        Effect::Shard { .. } => (1.0 - f32::from(inventory.armour) / MAX_ARMOUR).max(0.0),
        Effect::Health { limit, .. } => health_need(inventory, limit.min(MAX_HEALTH)),
        Effect::Vigour { .. } => health_need(inventory, inventory.full_health()),
        Effect::Weapon { weapon, .. } | Effect::Dropped { weapon, .. } => {
            f32::from(!inventory.weapons.contains(weapon))
        }
        Effect::Ammo { ammo, .. } => ammo_need(rules, inventory, ammo),
        Effect::Pouch { size, .. } => f32::from(inventory.pouch < size),
        Effect::Powerup(_) => 1.0,
        Effect::Pack => 0.0,
    }
}

/// The share of the suit that would not be wasted.
fn armour_need(game: Game, inventory: &Inventory, points: i16, share: f32) -> f32 {
    let worth = |(points, share): (i16, f32)| f32::from(points) * share;
    let Some(after) = inventory.armour_with(game, points, share) else { return 0.0 };
    let whole = worth((points, share));
    1.0 - (worth((inventory.armour, inventory.armour_share)) + (whole - worth(after))) / whole
}

fn health_need(inventory: &Inventory, limit: i16) -> f32 {
    (1.0 - f32::from(inventory.health) / f32::from(limit)).max(0.0)
}

fn ammo_need(rules: Rules, inventory: &Inventory, ammo: AmmoId) -> f32 {
    let uses_it = |&weapon: &WeaponId| {
        inventory.weapons.contains(weapon)
            && rules.game.weapon(weapon).ammo.is_some_and(|uses| uses.0 == ammo)
    };
    let lack = |weapon| (-inventory.seconds_of_fire(rules, weapon) / 5.0).exp();
    rules.game.weapon_ids().filter(uses_it).map(lack).fold(0.0, f32::max)
}

/// How much the item gives, by the game's tables: about 1 for the best.
pub fn size(game: Game, kind: ItemKind) -> f32 {
    match game.item(kind).effect {
        Effect::Weapon { weapon, .. } | Effect::Dropped { weapon, .. } => {
            if is_heavy(game.weapon(weapon)) { 0.8 } else { 0.3 }
        }
        Effect::Armour { points, share } => f32::from(points) * share / 130.0,
        Effect::Health { points, .. } => f32::from(points) / 100.0,
        Effect::Powerup(powerup) if powerup.is_decisive() => 1.5,
        _ => 0.15,
    }
}

/// Whether they have a heavy weapon, and their endurance on a log scale. Each is about 0 on average.
pub fn strength(rules: Rules, inventory: &Inventory) -> [f32; 2] {
    let endurance = (inventory.endurance().clamp(20.0, 500.0) / 150.0).ln();
    [f32::from(is_armed(rules, inventory)) - 0.5, endurance]
}

fn is_armed(rules: Rules, inventory: &Inventory) -> bool {
    rules
        .game
        .weapon_ids()
        .any(|weapon| inventory.can_fire(rules, weapon) && is_heavy(rules.game.weapon(weapon)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_core::quake2::*;

    fn rules(game: Game) -> Rules {
        Rules { game, mode: 1, teams: false, powerups: true }
    }

    #[test]
    fn armour_that_adds_up_is_wanted_until_it_would_overflow() {
        let need_with = |armour| {
            let inventory = Inventory { armour, armour_share: 0.6, ..starting_inventory() };
            (need(rules(Game::Quake2), &inventory, COMBAT_ARMOUR) * 100.0).round()
        };
        assert_eq!([0, 50, 75, 100].map(need_with), [100.0, 100.0, 50.0, 0.0]);
    }
}
