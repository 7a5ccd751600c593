//! What a player's belongings lack.

use fragmime_core::{
    AmmoId, Delivery, Effect, Game, Inventory, ItemKind, Rules, WeaponId, WeaponSpec,
};

/// Where the game sets no limit, nobody hopes for more than this.
const MOST_HEALTH: i16 = 250;
const MOST_ARMOUR: f32 = 200.0;
/// A weapon is one to seek a fight with if it deals this much at once, or more than this each second.
const HEAVY_SHOT: f32 = 100.0;
const HEAVY_FIRE: f32 = 120.0;

/// From 0 to 1: how much the player lacks what the item gives.
pub(super) fn need(rules: Rules, inventory: &Inventory, kind: ItemKind) -> f32 {
    match rules.game.item(kind).effect {
        Effect::Armour { points, share } => armour_need(rules.game, inventory, points, share),
        Effect::Shard { .. } => (1.0 - f32::from(inventory.armour) / MOST_ARMOUR).max(0.0),
        Effect::Health { limit, .. } => health_need(inventory, limit.min(MOST_HEALTH)),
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

/// Of one pull of the trigger, if all of it hits; without the splash.
pub(super) fn shot_damage(spec: &WeaponSpec) -> f32 {
    let pellets = if let Delivery::Pellets { count, .. } = spec.delivery { count } else { 1 };
    spec.damage * f32::from(pellets * spec.rounds)
}

pub(super) fn is_armed(rules: Rules, inventory: &Inventory) -> bool {
    let is_heavy = |weapon: WeaponId| {
        let spec = rules.game.weapon(weapon);
        let shot = shot_damage(spec);
        shot >= HEAVY_SHOT || shot * 1000.0 / spec.refire_ms as f32 > HEAVY_FIRE
    };
    rules.game.weapon_ids().any(|weapon| inventory.can_fire(rules, weapon) && is_heavy(weapon))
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

    #[test]
    fn each_game_has_its_heavy_weapons() {
        let heavy = |game: Game| -> Vec<_> {
            let arms = |&weapon: &WeaponId| {
                let weapons = [weapon].into_iter().collect();
                is_armed(rules(game), &Inventory { weapons, ammo: [50; 6], ..Default::default() })
            };
            game.weapon_ids().filter(arms).map(|weapon| game.weapon(weapon).name).collect()
        };
        assert_eq!(heavy(Game::QuakeWorld), ["sng", "rl", "lg"]);
        assert_eq!(heavy(Game::Quake2), ["ssg", "cg", "rl", "hb", "rg", "bfg"]);
    }
}
