//! Demo files to recordings and back.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod bytes;
mod error;
mod format;
mod gzip;
pub mod quakeworld;
mod timeline;
mod warnings;

pub use error::{DemoError, WriteError};
pub use format::Format;

use fragmime_core::{Game, Recording};
use warnings::Warnings;

#[derive(Clone, Debug, PartialEq)]
pub struct Demo {
    pub format: Format,
    pub game: Game,
    /// Never empty.
    pub levels: Vec<Recording>,
    /// What was cut off or damaged.
    pub warnings: Vec<String>,
}

/// Reads a demo of any supported format, gzipped or not. A damaged one gives what it holds.
pub fn read(bytes: &[u8]) -> Result<Demo, DemoError> {
    let mut warnings = Warnings::default();
    let bytes = gzip::unpack(bytes, MAX_DEMO_BYTES, &mut warnings)?;
    let format = Format::of(&bytes)?;
    let levels = quakeworld::read(&bytes, format, &mut warnings)?;
    Ok(Demo { format, game: format.game(), levels, warnings: warnings.into_lines() })
}

/// Writes a recording as its game's server demo.
pub fn write(recording: &Recording) -> Result<Vec<u8>, WriteError> {
    match recording.rules.game {
        Game::QuakeWorld | Game::Quake2 => quakeworld::write(recording),
    }
}

/// The most that is read, after unpacking: several hours of an eight-player match.
pub const MAX_DEMO_BYTES: usize = 256 << 20;
