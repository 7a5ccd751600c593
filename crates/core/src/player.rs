//! A player's body at one moment.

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
    pub crouched: bool,
    pub on_ladder: bool,
    pub timer: MoveTimer,
}

/// Quake II's `pm_time` and the flags that say what it times. They all clear when it runs out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveTimer {
    /// In units of 8 ms.
    pub left: u8,
    /// No jump is possible.
    pub landing: bool,
    /// The player is held still.
    pub teleport: bool,
    pub water_jump: bool,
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
