//! Weapons as the policy knows them, so that one network serves every game.

use fragmime_core::{Delivery, Game, WeaponId, WeaponSpec};
use std::sync::LazyLock;

/// Each slot's weapons, of which a game has at most one. Networks are stored by slot: only append.
const SLOT_NAMES: [&[&str]; 11] = [
    &["axe", "blaster"],
    &["sg"],
    &["ssg"],
    &["ng", "mg"],
    &["sng", "cg"],
    &["gl"],
    &["rl"],
    &["lg", "hb"],
    &["rg"],
    &["hg"],
    &["bfg"],
];
pub const SLOTS: usize = SLOT_NAMES.len();
pub(crate) const LAUNCHER: usize = 6;
pub(crate) const CELL_GUN: usize = 7;

/// The game's weapon in each slot.
pub fn slots(game: Game) -> &'static [Option<WeaponId>; SLOTS] {
    static TABLES: LazyLock<[[Option<WeaponId>; SLOTS]; Game::ALL.len()]> = LazyLock::new(|| {
        let named = |game: Game, names: &[&str]| {
            game.weapon_ids().find(|&weapon| names.contains(&game.weapon(weapon).name))
        };
        Game::ALL.map(|game| SLOT_NAMES.map(|names| named(game, names)))
    });
    &TABLES[game as usize]
}

pub fn slot(game: Game, weapon: WeaponId) -> usize {
    slots(game).iter().position(|&it| it == Some(weapon)).expect("every weapon has a slot")
}

/// How a weapon is handled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Single,
    Automatic,
    Beam,
    Rocket,
    Grenade,
}

impl Class {
    pub const COUNT: usize = 5;

    pub fn of(spec: &WeaponSpec) -> Self {
        match spec.delivery {
            Delivery::Beam { .. } => Self::Beam,
            Delivery::Lobbed { .. } => Self::Grenade,
            _ if spec.splash > 0.0 => Self::Rocket,
            _ if is_automatic(spec) => Self::Automatic,
            _ => Self::Single,
        }
    }
}

/// The time that one shot takes.
pub fn shot_s(spec: &WeaponSpec) -> f32 {
    spec.refire_ms as f32 / 1000.0 / f32::from(spec.rounds)
}

/// Whether the trigger stays down between shots.
pub fn is_automatic(spec: &WeaponSpec) -> bool {
    spec.refire_ms <= 200
}

/// Whether it is one to seek a fight with: it deals 100 at once, or over 120 a second.
pub fn is_heavy(spec: &WeaponSpec) -> bool {
    let pellets = if let Delivery::Pellets { count, .. } = spec.delivery { count } else { 1 };
    let shot = spec.damage * f32::from(pellets * spec.rounds);
    shot >= 100.0 || shot * 1000.0 / spec.refire_ms as f32 > 120.0
}

/// Whether a weapon must be drawn before it can fire.
pub fn switching_is_slow(game: Game) -> bool {
    game.weapons().iter().any(|weapon| weapon.raise_ms > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_weapon_has_a_slot_of_its_own() {
        for game in Game::ALL {
            assert_eq!(slots(game).iter().flatten().count(), game.weapons().len());
        }
    }

    #[test]
    fn each_game_has_its_heavy_weapons() {
        let heavy = |game: Game| {
            Vec::from_iter(game.weapons().iter().filter(|it| is_heavy(it)).map(|it| it.name))
        };
        assert_eq!(heavy(Game::QuakeWorld), ["sng", "rl", "lg"]);
        assert_eq!(heavy(Game::Quake2), ["ssg", "cg", "rl", "hb", "rg", "bfg"]);
    }
}
