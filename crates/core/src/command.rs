use crate::{Angles, TeamReport, WeaponId};

/// The length of one arena tick: 77 Hz, as QuakeWorld is played.
pub const TICK_MS: u32 = 13;
pub const TICK_S: f32 = TICK_MS as f32 / 1000.0;

/// What a player's hands do for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    pub msec: u8,
    pub view: Angles,
    /// Wished speeds in units/s; `side` is positive to the right.
    pub forward: i16,
    pub side: i16,
    /// Below 0 it also crouches, in a game that has crouching.
    pub up: i16,
    pub fire: bool,
    pub jump: bool,
    /// A weapon to switch to.
    pub weapon: Option<WeaponId>,
    /// Said to the team. Recordings do not keep it.
    pub report: Option<TeamReport>,
}

impl Command {
    /// One tick with no key held.
    pub fn idle(view: Angles) -> Self {
        Self { msec: TICK_MS as u8, view, ..Self::default() }
    }
}
