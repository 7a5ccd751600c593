//! The columns of a recording. Within one table all columns are equally long, or empty where they say so, and time never goes back.

use crate::{Angles, Body, Command, Inventory, ItemKind, MoveTimer, Powerups, WeaponId};
use glam::Vec3;

/// The last row at or before `time_ms`.
fn row_at(times: &[u32], time_ms: u32) -> Option<usize> {
    times.partition_point(|&time| time <= time_ms).checked_sub(1)
}

/// Where a player was: a row for each frame that showed them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    pub time_ms: Vec<u32>,
    pub origin: Vec<Vec3>,
    pub view: Vec<Angles>,
    /// `None` in server demos, which hold no velocity.
    pub velocity: Vec<Option<Vec3>>,
    pub alive: Vec<bool>,
    /// The powerups that others can see.
    pub powerups: Vec<Powerups>,
    /// The row of the player's commands that had just run, where the row is an exact physics state.
    pub after_command: Vec<Option<u32>>,
    /// Empty in a game without crouching; read it with [`Track::is_crouched`].
    pub crouched: Vec<bool>,
    /// Empty where no row has it; read it with [`Track::footwork_at`].
    pub footwork: Vec<Option<Footwork>>,
}

/// The state of the movement step, which a Quake II demo holds for its recorder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Footwork {
    pub on_ground: bool,
    pub jump_held: bool,
    pub timer: MoveTimer,
}

impl Track {
    pub fn len(&self) -> usize {
        self.time_ms.len()
    }

    pub fn is_empty(&self) -> bool {
        self.time_ms.is_empty()
    }

    pub fn row_at(&self, time_ms: u32) -> Option<usize> {
        row_at(&self.time_ms, time_ms)
    }

    pub fn is_crouched(&self, row: usize) -> bool {
        self.crouched.get(row) == Some(&true)
    }

    pub fn footwork_at(&self, row: usize) -> Option<Footwork> {
        self.footwork.get(row).copied().flatten()
    }
}

/// Every command that a player sent, timed by when it was sent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CommandTrack {
    pub time_ms: Vec<u32>,
    pub command: Vec<Command>,
}

/// A row for each change; empty for players whose belongings the demo does not show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InventoryTrack {
    pub time_ms: Vec<u32>,
    pub inventory: Vec<Inventory>,
}

impl InventoryTrack {
    pub fn at(&self, time_ms: u32) -> Option<&Inventory> {
        row_at(&self.time_ms, time_ms).map(|row| &self.inventory[row])
    }

    /// Adds a row unless nothing has changed.
    pub fn record(&mut self, time_ms: u32, inventory: Inventory) {
        if self.inventory.last() != Some(&inventory) {
            self.time_ms.push(time_ms);
            self.inventory.push(inventory);
        }
    }
}

/// One item spot or dropped pack: a row for each change.
/// In a first-person demo, an item outside the recorder's visible set is not `present`.
#[derive(Clone, Debug, PartialEq)]
pub struct ItemTrack {
    pub kind: ItemKind,
    /// Where it rests.
    pub origin: Vec3,
    pub time_ms: Vec<u32>,
    pub present: Vec<bool>,
}

impl ItemTrack {
    pub fn is_present(&self, time_ms: u32) -> bool {
        row_at(&self.time_ms, time_ms).is_some_and(|row| self.present[row])
    }
}

/// One projectile's flight: a row for each frame that showed it.
#[derive(Clone, Debug, PartialEq)]
pub struct ProjectileTrack {
    pub weapon: WeaponId,
    pub time_ms: Vec<u32>,
    pub origin: Vec<Vec3>,
}

/// One lift, door, button or train: a row for each change.
#[derive(Clone, Debug, PartialEq)]
pub struct MoverTrack {
    /// The map's brush model.
    pub model: usize,
    pub time_ms: Vec<u32>,
    pub offset: Vec<Vec3>,
}

impl MoverTrack {
    pub fn offset_at(&self, time_ms: u32) -> Option<Vec3> {
        row_at(&self.time_ms, time_ms).map(|row| self.offset[row])
    }
}

/// One tick of a player's life: the body, and the command that then moved it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// When the player gave the command, on the recording's clock.
    pub time_ms: u32,
    pub body: Body,
    pub command: Command,
    /// Knock-back moved the body during this step, so the command does not explain it.
    pub knocked: bool,
    /// A teleporter took the body away at the end of this step.
    pub teleported: bool,
}
