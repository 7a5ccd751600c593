//! Demo files to recordings and back.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod blocks;
mod bytes;
mod error;
mod format;
mod gzip;
mod hits;
mod limits;
mod matches;
mod powerups;
mod quake2;
pub mod quakeworld;
mod scenery;
mod sightings;
mod span;
mod timeline;
mod variants;
mod warnings;
mod wording;

pub use error::{DemoError, WriteError};
pub use format::Format;
pub use limits::MAX_DEMO_BYTES;

use error::check_count;
use fragmime_core::{Game, Recording};
use limits::{Budget, max_unpacked};
use warnings::Warnings;

#[derive(Clone, Debug, PartialEq)]
pub struct Demo {
    pub format: Format,
    pub game: Game,
    /// Never empty. A map on which several matches were played has one for each.
    pub levels: Vec<Recording>,
    /// For each level, what was cut out of its clock.
    pub pauses: Vec<Vec<Pause>>,
    /// What was cut off or damaged.
    pub warnings: Vec<String>,
}

/// A time for which the game stood still.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pause {
    /// On the recording's clock.
    pub after_ms: u32,
    pub length_ms: u32,
}

/// Reads a demo of any supported format, gzipped or not. A damaged one gives what it holds.
pub fn read(bytes: &[u8]) -> Result<Demo, DemoError> {
    let mut warnings = Warnings::default();
    let stored_bytes = bytes.len();
    let bytes = gzip::unpack(bytes, max_unpacked(stored_bytes), &mut warnings)?;
    let (format, budget) = (Format::of(&bytes)?, Budget::new(stored_bytes, bytes.len()));
    let levels = match format.game() {
        Game::QuakeWorld => quakeworld::read(&bytes, format, budget, &mut warnings)?,
        Game::Quake2 => quake2::read(&bytes, format, budget, &mut warnings)?,
    };
    let (levels, pauses) = levels.into_iter().unzip();
    Ok(Demo { format, game: format.game(), levels, pauses, warnings: warnings.into_lines() })
}

/// Writes a recording as its game's usual demo: `.mvd` or `.dm2`.
pub fn write(recording: &Recording) -> Result<Vec<u8>, WriteError> {
    write_for_map(recording, None)
}

/// As [`write()`]. A `.dm2` also names the checksum of the map's `.bsp`, by which viewers know their copy.
pub fn write_for_map(recording: &Recording, checksum: Option<i32>) -> Result<Vec<u8>, WriteError> {
    let bytes = match recording.rules.game {
        Game::QuakeWorld => quakeworld::write(recording)?,
        Game::Quake2 => quake2::write(recording, checksum)?,
    };
    check_count("bytes", bytes.len(), MAX_DEMO_BYTES)?;
    Ok(bytes)
}
