//! What differs between games, as tables.

use crate::{Aabb, quakeworld};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// The most kinds of ammunition that any game has.
pub const AMMO_KINDS: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Game {
    #[default]
    QuakeWorld,
}

/// A row of [`Game::weapons`].
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct WeaponId(pub u8);

/// A row of [`Game::items`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ItemKind(pub u8);

/// A row of [`Game::ammo_limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AmmoId(pub u8);

/// How a weapon's damage reaches its target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Delivery {
    Melee {
        reach: f32,
    },
    /// `spread` is the largest sideways and upward deviation for each unit forward.
    Pellets {
        count: u8,
        spread: [f32; 2],
        range: f32,
    },
    Beam {
        range: f32,
    },
    Missile {
        speed: f32,
    },
    Lobbed {
        speed: f32,
        lift: f32,
        fuse_ms: u32,
    },
}

impl Delivery {
    /// Beyond this distance the weapon hits nothing.
    pub fn reach(self) -> f32 {
        match self {
            Self::Melee { reach } => reach,
            Self::Pellets { range, .. } | Self::Beam { range } => range,
            Self::Missile { .. } => f32::INFINITY,
            Self::Lobbed { speed, fuse_ms, .. } => speed * fuse_ms as f32 / 1000.0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct WeaponSpec {
    /// The short name in reports and JSON.
    pub name: &'static str,
    pub refire_ms: u32,
    /// The ammunition and the amount that one shot takes.
    pub ammo: Option<(AmmoId, u16)>,
    pub delivery: Delivery,
    /// For a direct hit, or for each pellet.
    pub damage: f32,
    /// At the centre of the explosion; 0 if there is none.
    pub splash: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Powerup {
    Damage,
    Invulnerability,
    Invisibility,
    Suit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Armour {
        points: i16,
        share: f32,
    },
    Health {
        points: i16,
        limit: i16,
    },
    Ammo {
        ammo: AmmoId,
        amount: u16,
    },
    Weapon {
        weapon: WeaponId,
        ammo: u16,
    },
    Powerup(Powerup),
    /// What a dead player drops.
    Pack,
}

#[derive(Clone, Copy, Debug)]
pub struct ItemSpec {
    /// The short name in reports and JSON; large and small boxes of ammunition share one.
    pub name: &'static str,
    pub effect: Effect,
    /// Relative to the item's origin; a player whose box overlaps it takes the item.
    pub touch: Aabb,
}

impl Game {
    pub fn name(self) -> &'static str {
        match self {
            Self::QuakeWorld => "quakeworld",
        }
    }

    pub fn weapons(self) -> &'static [WeaponSpec] {
        match self {
            Self::QuakeWorld => &quakeworld::WEAPONS,
        }
    }

    pub fn items(self) -> &'static [ItemSpec] {
        match self {
            Self::QuakeWorld => &quakeworld::ITEMS,
        }
    }

    pub fn ammo_limits(self) -> &'static [u16] {
        match self {
            Self::QuakeWorld => &quakeworld::AMMO_LIMITS,
        }
    }

    /// Relative to a standing player's origin.
    #[inline]
    pub fn player_box(self) -> Aabb {
        match self {
            Self::QuakeWorld => quakeworld::PLAYER_BOX,
        }
    }

    /// Where a player standing at `origin` sees from.
    pub fn eye(self, origin: Vec3) -> Vec3 {
        match self {
            Self::QuakeWorld => origin + Vec3::Z * quakeworld::EYE_HEIGHT,
        }
    }

    /// Where the shots of a player standing at `origin` start.
    pub fn muzzle(self, origin: Vec3) -> Vec3 {
        match self {
            Self::QuakeWorld => origin + Vec3::Z * quakeworld::MUZZLE_HEIGHT,
        }
    }

    /// The nearest pitch that the server allows.
    pub fn clamp_pitch(self, pitch: f32) -> f32 {
        match self {
            Self::QuakeWorld => pitch.clamp(-70.0, 80.0),
        }
    }

    pub fn weapon(self, id: WeaponId) -> &'static WeaponSpec {
        &self.weapons()[usize::from(id.0)]
    }

    pub fn item(self, kind: ItemKind) -> &'static ItemSpec {
        &self.items()[usize::from(kind.0)]
    }

    /// Whether switching powerups off removes the item. The suit stays: it is of no use in a fight.
    pub fn is_optional_powerup(self, kind: ItemKind) -> bool {
        matches!(self.item(kind).effect, Effect::Powerup(powerup) if powerup != Powerup::Suit)
    }

    pub fn weapon_ids(self) -> impl Iterator<Item = WeaponId> + Clone {
        (0..self.weapons().len() as u8).map(WeaponId)
    }
}

/// The rules that a match is played by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub game: Game,
    /// The game's deathmatch mode.
    pub mode: u8,
    pub teams: bool,
    /// Whether the items that [`Game::is_optional_powerup`] names are in play.
    pub powerups: bool,
}

impl Rules {
    /// Whether the map's items of this kind are in play.
    pub fn has_item(self, kind: ItemKind) -> bool {
        match self.game.item(kind).effect {
            Effect::Weapon { .. } | Effect::Ammo { .. } => self.uses_ammo(),
            _ => self.powerups || !self.game.is_optional_powerup(kind),
        }
    }

    /// Whether a weapon remains for the next player when one takes it.
    pub fn weapons_stay(self) -> bool {
        match self.game {
            Game::QuakeWorld => quakeworld::weapons_stay(self.mode),
        }
    }

    pub fn uses_ammo(self) -> bool {
        match self.game {
            Game::QuakeWorld => self.mode != 4,
        }
    }

    /// What the damage powerup multiplies damage by.
    pub fn damage_boost(self) -> f32 {
        match self.game {
            Game::QuakeWorld if self.mode == 4 => 8.0,
            Game::QuakeWorld => 4.0,
        }
    }

    /// The shortest time for which a taken item is away; `None` if it never returns.
    pub fn return_ms(self, kind: ItemKind) -> Option<u32> {
        match self.game {
            Game::QuakeWorld => quakeworld::return_ms(kind, self.mode),
        }
    }
}

/// A server's movement settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Physics {
    pub gravity: f32,
    pub stop_speed: f32,
    pub max_speed: f32,
    pub accelerate: f32,
    pub water_accelerate: f32,
    pub friction: f32,
    pub water_friction: f32,
    /// Whether a jump always leaves at full jump speed, even down a slope.
    pub full_jumps: bool,
}

impl Default for Physics {
    fn default() -> Self {
        Self {
            gravity: 800.0,
            stop_speed: 100.0,
            max_speed: 320.0,
            accelerate: 10.0,
            water_accelerate: 10.0,
            friction: 4.0,
            water_friction: 4.0,
            full_jumps: true,
        }
    }
}
