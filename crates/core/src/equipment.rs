//! What the rows of a game's weapon and item tables hold.

use crate::{AMMO_KINDS, Aabb, AmmoId, WeaponId};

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
    /// One instant shot that passes through players.
    Rail {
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
            Self::Pellets { range, .. } | Self::Beam { range } | Self::Rail { range } => range,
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
    /// How far from the explosion a player's middle is still hurt.
    pub splash_radius: f32,
    /// The most shots in one refire time, once the weapon has spun up.
    pub rounds: u8,
    /// From the pull of the trigger to the shot; a part of the refire time.
    pub wind_up_ms: u32,
    /// A switch takes the old weapon's `lower_ms` and then the new one's `raise_ms`.
    pub raise_ms: u32,
    pub lower_ms: u32,
}

impl WeaponSpec {
    /// What a row holds where it says nothing else.
    pub(crate) const PLAIN: Self = Self {
        name: "",
        refire_ms: 0,
        ammo: None,
        delivery: Delivery::Melee { reach: 0.0 },
        damage: 0.0,
        splash: 0.0,
        splash_radius: 0.0,
        rounds: 1,
        wind_up_ms: 0,
        raise_ms: 0,
        lower_ms: 0,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Powerup {
    Damage,
    Invulnerability,
    Invisibility,
    Suit,
    Breather,
    Silencer,
    /// Power armour, which spends cells and is kept until death. The screen covers only the front.
    Screen,
    Shield,
}

impl Powerup {
    pub const ALL: [Self; 8] = [
        Self::Damage,
        Self::Invulnerability,
        Self::Invisibility,
        Self::Suit,
        Self::Breather,
        Self::Silencer,
        Self::Screen,
        Self::Shield,
    ];

    /// Whether it decides fights, and so shows on its holder and is left out of duels.
    pub fn is_decisive(self) -> bool {
        matches!(self, Self::Damage | Self::Invulnerability | Self::Invisibility)
    }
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
    /// A dead player's weapon and all their ammunition.
    Pack,
    /// A dead player's weapon, with a set amount of ammunition.
    Dropped {
        weapon: WeaponId,
        ammo: u16,
    },
    /// Adds to any armour, without limit; `share` counts only if none is worn.
    Shard {
        points: i16,
        share: f32,
    },
    /// Raises the limits of ammunition to those of this [`Inventory::pouch`](crate::Inventory::pouch).
    Pouch {
        size: u8,
        ammo: [u16; AMMO_KINDS],
    },
    /// Restores full health, or raises what full health is.
    Vigour {
        heals: bool,
        extra_health: i16,
    },
}

impl Effect {
    /// Whether it is left by the dead, and so has no spot on the map.
    pub fn is_loot(self) -> bool {
        matches!(self, Self::Pack | Self::Dropped { .. })
    }

    /// Whether it is among the items that people plan their rounds by.
    pub fn is_major(self) -> bool {
        match self {
            Self::Armour { .. } | Self::Weapon { .. } | Self::Powerup(_) => true,
            Self::Health { points, .. } => points >= 100,
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ItemSpec {
    /// The short name in reports and JSON; large and small boxes of ammunition share one.
    pub name: &'static str,
    pub effect: Effect,
    /// Relative to the item's origin; a player whose box overlaps it takes the item.
    pub touch: Aabb,
}
