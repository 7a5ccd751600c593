//! Telling formats apart by their content.

use crate::{DemoError, quake2, quakeworld};
use fragmime_core::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A QuakeWorld server demo.
    Mvd,
    /// A QuakeWorld first-person demo.
    Qwd,
    /// A Quake II demo from one point of view.
    Dm2,
    /// A Quake II multi-view demo.
    Mvd2,
}

impl Format {
    /// The usual file extension.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mvd => "mvd",
            Self::Qwd => "qwd",
            Self::Dm2 => "dm2",
            Self::Mvd2 => "mvd2",
        }
    }

    pub fn game(self) -> Game {
        match self {
            Self::Mvd | Self::Qwd => Game::QuakeWorld,
            Self::Dm2 | Self::Mvd2 => Game::Quake2,
        }
    }

    pub(crate) fn of(bytes: &[u8]) -> Result<Self, DemoError> {
        if bytes.is_empty() {
            return Err(DemoError::Empty);
        }
        if let Some(format) = quakeworld::recognise(bytes).or_else(|| quake2::recognise(bytes)) {
            return Ok(format);
        }
        Err(match bytes {
            [b'-', b'1', b'\n', ..] | [b'0'..=b'9', b'\n', _, _, 0, 0, ..] => {
                DemoError::Unsupported("NetQuake demos")
            }
            [b'P', b'K', 3, 4, ..] => DemoError::Unsupported("zip archives"),
            _ => DemoError::NotADemo,
        })
    }
}
