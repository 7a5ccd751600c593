//! A player's body and belongings at one moment.

use crate::{AMMO_KINDS, AmmoId, Effect, ItemKind, Powerup, Rules, WeaponId};
use glam::Vec3;

/// A row of a recording's or a match's players. Not a server slot, which can be reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub u16);

impl PlayerId {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Everything that the movement step carries from one command to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    pub origin: Vec3,
    pub velocity: Vec3,
    pub on_ground: bool,
    /// The jump key has not been released since the last jump.
    pub jump_held: bool,
    /// 0 dry, 1 feet, 2 waist (swimming), 3 head under.
    pub water_level: u8,
    /// What is left of a leap out of water.
    pub water_jump_s: f32,
}

impl Body {
    pub fn at(origin: Vec3) -> Self {
        Self { origin, ..Self::default() }
    }

    /// Horizontal speed.
    pub fn speed(&self) -> f32 {
        self.velocity.truncate().length()
    }

    pub fn is_swimming(&self) -> bool {
        self.water_level >= 2
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WeaponSet(u16);

impl WeaponSet {
    pub fn contains(self, weapon: WeaponId) -> bool {
        self.0 & (1 << weapon.0) != 0
    }

    pub fn insert(&mut self, weapon: WeaponId) {
        self.0 |= 1 << weapon.0;
    }
}

impl FromIterator<WeaponId> for WeaponSet {
    fn from_iter<I: IntoIterator<Item = WeaponId>>(weapons: I) -> Self {
        Self(weapons.into_iter().fold(0, |bits, weapon| bits | 1 << weapon.0))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Powerups(u8);

impl Powerups {
    pub fn contains(self, powerup: Powerup) -> bool {
        self.0 & (1 << powerup as u8) != 0
    }

    pub fn set(&mut self, powerup: Powerup, held: bool) {
        self.0 = self.0 & !(1 << powerup as u8) | u8::from(held) << powerup as u8;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Inventory {
    pub health: i16,
    pub armour: i16,
    /// The share of damage that the armour takes; 0 without armour.
    pub armour_share: f32,
    pub weapons: WeaponSet,
    /// The weapon in hand.
    pub weapon: WeaponId,
    pub ammo: [u16; AMMO_KINDS],
    pub powerups: Powerups,
}

impl Inventory {
    pub fn ammo(&self, ammo: AmmoId) -> u16 {
        self.ammo[usize::from(ammo.0)]
    }

    /// Whether the weapon is owned and loaded.
    pub fn can_fire(&self, rules: Rules, weapon: WeaponId) -> bool {
        let loaded = |(ammo, cost)| !rules.uses_ammo() || self.ammo(ammo) >= cost;
        self.weapons.contains(weapon) && rules.game.weapon(weapon).ammo.is_none_or(loaded)
    }

    /// How long the ammunition would last in this weapon.
    pub fn seconds_of_fire(&self, rules: Rules, weapon: WeaponId) -> f32 {
        let spec = rules.game.weapon(weapon);
        let seconds = |(ammo, cost): (AmmoId, u16)| {
            f32::from(self.ammo(ammo) / cost) * spec.refire_ms as f32 / 1000.0
        };
        spec.ammo.filter(|_| rules.uses_ammo()).map_or(f32::INFINITY, seconds)
    }

    /// Whether touching the item would pick it up.
    pub fn can_take(&self, rules: Rules, kind: ItemKind) -> bool {
        match rules.game.item(kind).effect {
            Effect::Armour { points, share } => {
                f32::from(points) * share > f32::from(self.armour) * self.armour_share
            }
            Effect::Health { limit, .. } => self.health < limit,
            Effect::Ammo { ammo, .. } => {
                self.ammo(ammo) < rules.game.ammo_limits()[usize::from(ammo.0)]
            }
            Effect::Weapon { weapon, .. } => {
                !(rules.weapons_stay() && self.weapons.contains(weapon))
            }
            Effect::Powerup(_) => rules.has_item(kind),
            Effect::Pack => true,
        }
    }

    /// The damage that it takes to kill this player.
    pub fn endurance(&self) -> f32 {
        let health = f32::from(self.health.max(0));
        (health + f32::from(self.armour)).min(health / (1.0 - self.armour_share).max(0.01))
    }
}
