//! Everything that is the case at one moment, whether or not anyone can perceive it.

use fragmime_core::{
    Angles, Body, Inventory, ItemKind, PlayerId, Powerup, Powerups, SeenProjectile, TeamReport,
    TeamStatus, Vec3,
};
use fragmime_world::Layout;

#[derive(Clone, Debug)]
pub struct Scene {
    pub time_ms: u32,
    /// The living.
    pub figures: Vec<Figure>,
    pub flights: Vec<Flight>,
    /// Whether each of the layout's items is present.
    pub spots: Vec<bool>,
    pub packs: Vec<Pack>,
    pub mover_offsets: Vec<Vec3>,
    /// What the living players' teams are shown of them; empty without teams or an overlay.
    pub statuses: Vec<TeamStatus>,
    /// Those made since the last scene.
    pub reports: Vec<(PlayerId, TeamReport)>,
}

/// A living player, from outside.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub id: PlayerId,
    pub origin: Vec3,
    pub velocity: Vec3,
    pub crouched: bool,
    pub powerups: Powerups,
}

#[derive(Clone, Copy, Debug)]
pub struct Flight {
    /// Rises in order of launch.
    pub serial: usize,
    pub projectile: SeenProjectile,
}

#[derive(Clone, Copy, Debug)]
pub struct Pack {
    /// Rises in order of dropping.
    pub serial: usize,
    pub kind: ItemKind,
    pub origin: Vec3,
}

/// A player, from inside.
#[derive(Clone, Copy, Debug, Default)]
pub struct Viewer {
    pub alive: bool,
    pub body: Body,
    pub view: Angles,
    pub relocated: bool,
    pub inventory: Inventory,
}

impl Viewer {
    pub fn visible_powerups(&self) -> Powerups {
        let mut powerups = self.inventory.powerups;
        for powerup in Powerup::ALL.into_iter().filter(|powerup| !powerup.is_decisive()) {
            powerups.set(powerup, false);
        }
        powerups
    }
}

impl Scene {
    pub fn empty(layout: &Layout) -> Self {
        Self {
            time_ms: 0,
            figures: Vec::new(),
            flights: Vec::new(),
            spots: vec![false; layout.items.len()],
            packs: Vec::new(),
            mover_offsets: layout.rest_offsets(),
            statuses: Vec::new(),
            reports: Vec::new(),
        }
    }
}
