//! Telling formats apart by their content.

use crate::{DemoError, quakeworld};
use fragmime_core::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A QuakeWorld server demo.
    Mvd,
    /// A QuakeWorld first-person demo.
    Qwd,
}

impl Format {
    /// The usual file extension.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mvd => "mvd",
            Self::Qwd => "qwd",
        }
    }

    pub fn game(self) -> Game {
        Game::QuakeWorld
    }

    pub(crate) fn of(bytes: &[u8]) -> Result<Self, DemoError> {
        if bytes.is_empty() {
            return Err(DemoError::Empty);
        }
        if let Some(format) = quakeworld::recognise(bytes) {
            return Ok(format);
        }
        Err(match bytes {
            // A .dm2 file opens with a block length and server data, whose protocol is small.
            [b'M', b'V', b'D', b'2', ..] | [_, _, 0, 0, 12, _, _, 0, 0, ..] => {
                DemoError::Unsupported("Quake II demos")
            }
            [b'-', b'1', b'\n', ..] | [b'0'..=b'9', b'\n', _, _, 0, 0, ..] => {
                DemoError::Unsupported("NetQuake demos")
            }
            [b'P', b'K', 3, 4, ..] => DemoError::Unsupported("zip archives"),
            _ => DemoError::NotADemo,
        })
    }
}
