use crate::inverse_dynamics::KEY_SPEED;
use fragmime_core::{Angles, Command};

/// The held movement keys: -1, 0 or 1 each way.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Keys {
    pub forward: i8,
    pub side: i8,
}

impl Keys {
    /// Where the track cannot tell two apart, the earlier wins.
    pub const ALL: [Self; 9] = [
        Self::new(0, 0),
        Self::new(1, 0),
        Self::new(1, 1),
        Self::new(1, -1),
        Self::new(0, 1),
        Self::new(0, -1),
        Self::new(-1, 1),
        Self::new(-1, -1),
        Self::new(-1, 0),
    ];

    const fn new(forward: i8, side: i8) -> Self {
        Self { forward, side }
    }

    pub fn of(command: &Command) -> Self {
        Self::new(command.forward.signum() as i8, command.side.signum() as i8)
    }

    pub fn command(self, view: Angles, jump: bool, crouch: bool) -> Command {
        let [forward, side] = [self.forward, self.side].map(|key| i16::from(key) * KEY_SPEED);
        let up = if crouch && !jump { -KEY_SPEED } else { 0 };
        Command { forward, side, up, jump, ..Command::idle(view) }
    }

    /// How many keys go down or up on the way to `other`.
    pub fn changes_to(self, other: Self) -> u8 {
        self.forward.abs_diff(other.forward) + self.side.abs_diff(other.side)
    }
}
