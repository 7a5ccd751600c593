//! Things that happen at one moment of a recording.

use crate::{ItemKind, PlayerId, WeaponId};
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub time_ms: u32,
    pub kind: EventKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EventKind {
    /// One pull of the trigger; for a beam, one cell, and for a chaingun, one bullet.
    Shot {
        player: PlayerId,
        weapon: WeaponId,
    },
    Damage {
        victim: PlayerId,
        /// `None` for the world, and where the demo does not say.
        attacker: Option<PlayerId>,
        /// Health and armour together.
        amount: i16,
        cause: Cause,
        splash: bool,
        /// Where the victim felt it come from.
        from: Option<Vec3>,
    },
    /// `origin` is the item's where that is known, and otherwise the player's.
    Pickup {
        player: PlayerId,
        item: ItemKind,
        origin: Vec3,
    },
    /// `killer` is the victim for a suicide by weapon, and `None` for the world or where the demo does not say.
    Death {
        victim: PlayerId,
        killer: Option<PlayerId>,
        cause: Cause,
    },
    /// The player's score became `frags`.
    Score {
        player: PlayerId,
        frags: i32,
    },
    Spawn {
        player: PlayerId,
    },
    Teleport {
        player: PlayerId,
    },
    /// Everything audible, including the sounds of shots and pickups that have events of their own.
    Sound {
        player: Option<PlayerId>,
        kind: SoundKind,
        origin: Vec3,
    },
    Impact {
        kind: ImpactKind,
        origin: Vec3,
    },
    /// A bolt of lightning or a rail's trail.
    Beam {
        player: PlayerId,
        start: Vec3,
        end: Vec3,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Weapon(WeaponId),
    Discharge,
    Lava,
    Slime,
    Drowning,
    Fall,
    Telefrag,
    Crushed,
    Trigger,
    /// The `kill` command.
    GaveUp,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundKind {
    Shot(WeaponId),
    /// Items that sound alike are told apart by where they lie.
    Pickup(ItemKind),
    ItemReturn,
    Jump,
    Land,
    Pain,
    Death,
    Water,
    /// A teleport or a spawn.
    Teleport,
    /// A lift, door or button.
    Mover,
    /// A grenade bouncing.
    Bounce,
    Footstep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImpactKind {
    Explosion,
    Pellets,
    Nail,
    Blood,
    TeleportFlash,
    /// A blaster's bolt on a wall.
    Bolt,
    /// The BFG's ball bursting.
    Plasma,
}
