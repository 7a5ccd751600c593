//! A player's belongings at one moment, and what an item adds to them.

use crate::{AMMO_KINDS, AmmoId, Effect, Game, ItemKind, Powerup, Rules, WeaponId, quake2};

pub const FULL_HEALTH: i16 = 100;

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
    /// The row of the game's limits of ammunition that applies.
    pub pouch: u8,
    /// How far full health has been raised.
    pub extra_health: i16,
}

impl Inventory {
    pub fn ammo(&self, ammo: AmmoId) -> u16 {
        self.ammo[usize::from(ammo.0)]
    }

    /// Whether the weapon is owned and loaded. Even endless cells are lost in a discharge.
    pub fn can_fire(&self, rules: Rules, weapon: WeaponId) -> bool {
        let loaded = |(ammo, cost)| self.ammo(ammo) >= cost;
        self.weapons.contains(weapon) && rules.game.weapon(weapon).ammo.is_none_or(loaded)
    }

    /// How long the ammunition would last in this weapon.
    pub fn seconds_of_fire(&self, rules: Rules, weapon: WeaponId) -> f32 {
        let spec = rules.game.weapon(weapon);
        let seconds = |(ammo, cost): (AmmoId, u16)| {
            f32::from(self.ammo(ammo) / (cost * u16::from(spec.rounds))) * spec.refire_ms as f32
                / 1000.0
        };
        let runs_out = |&(ammo, cost): &(AmmoId, u16)| rules.uses_ammo() || self.ammo(ammo) < cost;
        spec.ammo.filter(runs_out).map_or(f32::INFINITY, seconds)
    }

    pub fn ammo_limit(&self, game: Game, ammo: AmmoId) -> u16 {
        let limits = game.spec().ammo_limits;
        limits[usize::from(self.pouch).min(limits.len() - 1)][usize::from(ammo.0)]
    }

    pub fn full_health(&self) -> i16 {
        FULL_HEALTH.saturating_add(self.extra_health)
    }

    /// Whether touching the item would pick it up.
    pub fn can_take(&self, rules: Rules, kind: ItemKind) -> bool {
        let is_barred = rules.is_fully_armed() && self.powerups.contains(Powerup::Invulnerability);
        match rules.game.item(kind).effect {
            _ if !rules.has_item(kind) => false,
            Effect::Armour { .. } | Effect::Health { .. } | Effect::Pack if is_barred => false,
            Effect::Armour { points, share } => {
                self.armour_with(rules.game, points, share).is_some()
            }
            Effect::Health { limit, .. } => self.health < limit.saturating_add(self.extra_health),
            Effect::Ammo { ammo, .. } => self.ammo(ammo) < self.ammo_limit(rules.game, ammo),
            Effect::Weapon { weapon, .. } => {
                !(rules.weapons_stay() && self.weapons.contains(weapon))
            }
            Effect::Powerup(_)
            | Effect::Pack
            | Effect::Dropped { .. }
            | Effect::Shard { .. }
            | Effect::Pouch { .. }
            | Effect::Vigour { .. } => true,
        }
    }

    /// The points and the share worn after taking a suit of armour; `None` if it would add nothing.
    pub fn armour_with(&self, game: Game, points: i16, share: f32) -> Option<(i16, f32)> {
        match game {
            Game::QuakeWorld => {
                let gains = f32::from(points) * share > f32::from(self.armour) * self.armour_share;
                gains.then_some((points, share))
            }
            Game::Quake2 => {
                let worn = quake2::added_armour((self.armour, self.armour_share), (points, share));
                (worn.0 > self.armour || worn.1 > self.armour_share).then_some(worn)
            }
        }
    }

    /// Adds what an item gives. The weapon in hand stays, and what a pack holds is not known here.
    pub fn take(&mut self, game: Game, effect: Effect) {
        match effect {
            Effect::Armour { points, share } => {
                if let Some(worn) = self.armour_with(game, points, share) {
                    (self.armour, self.armour_share) = worn;
                }
            }
            Effect::Shard { points, share } => {
                self.armour_share = if self.armour > 0 { self.armour_share } else { share };
                self.armour = self.armour.saturating_add(points);
            }
            Effect::Health { points, limit } => {
                let limit = limit.saturating_add(self.extra_health);
                self.health = self.health.saturating_add(points).min(limit);
            }
            Effect::Vigour { heals, extra_health } => {
                self.extra_health = self.extra_health.saturating_add(extra_health);
                self.health = self.health.max(if heals { self.full_health() } else { 0 });
            }
            Effect::Ammo { ammo, amount } => self.add_ammo(game, ammo, amount),
            Effect::Weapon { weapon, ammo: amount } | Effect::Dropped { weapon, ammo: amount } => {
                self.weapons.insert(weapon);
                if let Some((ammo, _)) = game.weapon(weapon).ammo {
                    self.add_ammo(game, ammo, amount);
                }
            }
            Effect::Pouch { size, ammo } => {
                self.pouch = self.pouch.max(size);
                self.add_all_ammo(game, ammo);
            }
            Effect::Powerup(powerup) => self.powerups.set(powerup, true),
            Effect::Pack => {}
        }
    }

    pub fn add_ammo(&mut self, game: Game, ammo: AmmoId, amount: u16) {
        self.ammo[usize::from(ammo.0)] =
            self.ammo(ammo).saturating_add(amount).min(self.ammo_limit(game, ammo));
    }

    pub fn add_all_ammo(&mut self, game: Game, amounts: [u16; AMMO_KINDS]) {
        for (row, &amount) in amounts.iter().enumerate().take(game.ammo_limits().len()) {
            self.add_ammo(game, AmmoId(row as u8), amount);
        }
    }

    /// The damage that it takes to kill this player.
    pub fn endurance(&self) -> f32 {
        let health = f32::from(self.health.max(0));
        (health + f32::from(self.armour)).min(health / (1.0 - self.armour_share).max(0.01))
    }
}
