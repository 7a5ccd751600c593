use fragmime_core::{Command, Vec2};
use serde::{Deserialize, Serialize};

const KEY_SPEED: i16 = 400;
/// Forward and left, counter-clockwise from the forward key.
const PRESSES: [[i16; 2]; Keys::COUNT] =
    [[0, 0], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// One of the nine ways to hold four movement keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keys(u8);

impl Keys {
    pub const COUNT: usize = 9;
    pub const ALL: [Self; Self::COUNT] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7), Self(8)];
    pub const NONE: Self = Self(0);
    pub const FORWARD: Self = Self(1);

    pub fn from_index(index: usize) -> Self {
        Self((index % Self::COUNT) as u8)
    }

    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    /// The keys nearest to a push given as forward and left, where a full press is 1.
    pub fn toward(push: Vec2) -> Self {
        if push.length() < 0.3 {
            Self::NONE
        } else {
            Self::FORWARD.turned(push.to_angle().to_degrees())
        }
    }

    pub fn of(command: &Command) -> Self {
        Self::toward(
            Vec2::new(f32::from(command.forward), -f32::from(command.side)) / f32::from(KEY_SPEED),
        )
    }

    /// Forward and left, each -1, 0 or 1.
    pub fn axes(self) -> [i16; 2] {
        PRESSES[self.index()]
    }

    /// Forward and left, of length 1 or 0.
    pub fn direction(self) -> Vec2 {
        Vec2::from(PRESSES[self.index()].map(f32::from)).normalize_or_zero()
    }

    /// The keys that push nearest to this many degrees farther left.
    pub fn turned(self, degrees: f32) -> Self {
        if self == Self::NONE {
            self
        } else {
            Self(1 + (i32::from(self.0) - 1 + (degrees / 45.0).round() as i32).rem_euclid(8) as u8)
        }
    }

    pub fn mirrored(self) -> Self {
        if self == Self::NONE {
            self
        } else {
            Self(1 + (1 - i32::from(self.0)).rem_euclid(8) as u8)
        }
    }

    /// The game's client counts a key half in the frame in which it goes down. `before` were held until now.
    pub fn eased(self, before: Self, command: Command) -> Command {
        let [forward, side] =
            [0, 1].map(|axis| 1 + i16::from(self.axes()[axis] != before.axes()[axis]));
        Command { forward: command.forward / forward, side: command.side / side, ..command }
    }

    pub fn press(self, command: Command, up: i8) -> Command {
        let [forward, left] = PRESSES[self.index()];
        Command {
            forward: forward * KEY_SPEED,
            side: -left * KEY_SPEED,
            up: i16::from(up) * KEY_SPEED,
            ..command
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_survive_a_command_and_mirror_left_to_right() {
        for keys in (0..Keys::COUNT).map(Keys::from_index) {
            assert_eq!(Keys::of(&keys.press(Command::default(), 0)), keys);
            assert_eq!(keys.mirrored().direction(), keys.direction() * Vec2::new(1.0, -1.0));
        }
        assert_eq!(Keys::FORWARD.turned(-100.0).press(Command::default(), 0).side, KEY_SPEED);
    }
}
