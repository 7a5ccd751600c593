//! What one player can know at one tick.

use crate::{
    Angles, Body, Inventory, ItemKind, PlayerId, Powerups, SoundKind, TeamReport, TeamStatus,
    WeaponId,
};
use glam::Vec3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Observation {
    pub time_ms: u32,
    pub me: PlayerId,
    pub alive: bool,
    pub body: Body,
    /// As the last command left it, or as a spawn or teleporter set it.
    pub view: Angles,
    /// The player has spawned or been teleported since the last observation.
    pub relocated: bool,
    pub inventory: Inventory,
    /// Living players in view, and any that the player is touching.
    pub players: Vec<SeenPlayer>,
    pub projectiles: Vec<SeenProjectile>,
    /// Item spots and packs noticed this tick; one in view is noticed several times a second.
    pub items: Vec<SeenItem>,
    /// Each of the layout's movers' offset from where it is modelled, as last perceived.
    pub mover_offsets: Vec<Vec3>,
    /// The living teammates, in the ticks in which the overlay is renewed.
    pub overlay: Option<Vec<TeamStatus>>,
    // The rest is what happened since the last observation.
    pub sounds: Vec<HeardSound>,
    pub damage: Option<FeltDamage>,
    /// The weapon that this player fired.
    pub fired: Option<WeaponId>,
    /// Opponents whose death was announced.
    pub opponents_died: Vec<PlayerId>,
    /// From teammates.
    pub reports: Vec<(PlayerId, TeamReport)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeenPlayer {
    pub id: PlayerId,
    pub teammate: bool,
    pub origin: Vec3,
    pub velocity: Vec3,
    pub crouched: bool,
    pub powerups: Powerups,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeenProjectile {
    pub weapon: WeaponId,
    pub origin: Vec3,
    pub velocity: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeenItem {
    /// The row of the layout's items; `None` for what the dead have left.
    pub spot: Option<usize>,
    pub kind: ItemKind,
    pub origin: Vec3,
    pub present: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeardSound {
    pub kind: SoundKind,
    pub origin: Vec3,
    pub source: SoundSource,
}

/// Teammates tell each other where they are, so their noise is not taken for an opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundSource {
    Own,
    Teammate,
    Opponent,
    World,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FeltDamage {
    pub amount: i16,
    pub from: Option<Vec3>,
}
