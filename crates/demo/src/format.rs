//! Telling formats apart by their content.

use crate::{DemoError, quake2, quakeworld};
use fragmime_core::Game;

pub(crate) const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

/// Each with the offset of its signature.
const ARCHIVES: [(&str, usize, &[u8]); 9] = [
    ("ZIP", 0, ZIP_SIGNATURE),
    ("ZIP", 0, b"PK\x05\x06"),
    ("7z", 0, b"7z\xbc\xaf\x27\x1c"),
    ("RAR", 0, b"Rar!\x1a\x07"),
    ("bzip2", 4, b"1AY&SY"),
    ("xz", 0, b"\xfd7zXZ\0"),
    ("Zstandard", 0, b"\x28\xb5\x2f\xfd"),
    ("tar", 257, b"ustar\x0000"),
    ("tar", 257, b"ustar  \0"),
];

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
        let is_it = |&&(_, at, signature): &&(&str, usize, &[u8])| {
            bytes.get(at..).is_some_and(|rest| rest.starts_with(signature))
        };
        if let Some((kind, ..)) = ARCHIVES.iter().find(is_it) {
            return Err(DemoError::Archive(kind));
        }
        if let Some(format) = quakeworld::recognise(bytes).or_else(|| quake2::recognise(bytes)) {
            return Ok(format);
        }
        Err(match bytes {
            [b'-', b'1', b'\n', ..] | [b'0'..=b'9', b'\n', _, _, 0, 0, ..] => {
                DemoError::Unsupported("NetQuake demos")
            }
            _ if bytes.iter().all(|&byte| byte == 0) => DemoError::Zeros,
            _ => DemoError::NotADemo,
        })
    }
}
