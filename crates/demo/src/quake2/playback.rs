//! Runs a container's blocks into levels.

use super::assembly::Level;
use super::codec::DecodeError;
use super::dm2::{self, Dm2};
use super::mvd2::{self, Mvd2};
use crate::bytes::{Overrun, Reader};
use crate::{DemoError, Format, Pause, Warnings};
use fragmime_core::Recording;

const MOST_LEVELS: usize = 256;

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("the demo is cut off")]
    CutOff,
    #[error("a damaged block hides the rest of the demo")]
    Damaged,
    #[error("the demo holds more than any game could; the rest was left out")]
    Implausible,
    #[error("{0}; the rest of the demo was left out")]
    Refused(#[from] DemoError),
    #[error("{0}; the rest of its block was left out")]
    Message(#[from] DecodeError),
}

impl From<Overrun> for Failure {
    fn from(overrun: Overrun) -> Self {
        Self::Message(overrun.into())
    }
}

pub(super) trait Container: Default {
    /// `None` at the end marker.
    fn block<'a>(reader: &mut Reader<'a>) -> Result<Option<&'a [u8]>, Failure>;

    /// Plays the next message of a block.
    fn message(&mut self, reader: &mut Reader, levels: &mut Levels) -> Result<(), Failure>;
}

#[derive(Debug, Default)]
pub(super) struct Levels(Vec<Level>);

impl Levels {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn current(&mut self) -> Option<&mut Level> {
        self.0.last_mut()
    }

    pub fn start(&mut self, level: Level) -> &mut Level {
        let row = self.0.len();
        self.0.push(level);
        &mut self.0[row]
    }

    fn is_implausible(&self) -> bool {
        self.0.len() >= MOST_LEVELS || self.0.last().is_some_and(Level::is_overloaded)
    }
}

pub(crate) fn recognise(bytes: &[u8]) -> Option<Format> {
    if bytes.starts_with(mvd2::SIGNATURE) {
        return Some(Format::Mvd2);
    }
    dm2::recognise(bytes).then_some(Format::Dm2)
}

pub(crate) fn read(
    bytes: &[u8],
    format: Format,
    warnings: &mut Warnings,
) -> Result<Vec<(Recording, Vec<Pause>)>, DemoError> {
    let mut levels = Levels::default();
    match format {
        Format::Mvd2 => play::<Mvd2>(bytes, mvd2::SIGNATURE.len(), &mut levels, warnings)?,
        _ => play::<Dm2>(bytes, 0, &mut levels, warnings)?,
    }
    // A cinematic between two levels has server data too, but no map.
    levels.0.retain(Level::names_its_map);
    if levels.is_empty() {
        return Err(DemoError::NoLevel);
    }
    Ok(levels.0.into_iter().map(Level::into_recording).collect())
}

fn play<C: Container>(
    bytes: &[u8],
    start: usize,
    levels: &mut Levels,
    warnings: &mut Warnings,
) -> Result<(), DemoError> {
    let (mut container, mut reader) = (C::default(), Reader::new(&bytes[start..]));
    loop {
        let offset = bytes.len() - reader.rest().len();
        let failure = match C::block(&mut reader) {
            Ok(None) => return Ok(()),
            Ok(Some(block)) => match play_block(&mut container, block, levels) {
                Ok(()) => continue,
                Err(failure) => failure,
            },
            Err(failure) => failure,
        };
        let seconds = match (levels.current(), &failure) {
            (None, Failure::Refused(cause)) => return Err(cause.clone()),
            (level, _) => level.map_or(0.0, |level| f64::from(level.time_ms()) / 1000.0),
        };
        warnings.add(format_args!("{failure} (at byte {offset}, {seconds:.1} s)"));
        if !matches!(failure, Failure::Message(_)) {
            return Ok(());
        }
    }
}

fn play_block(
    container: &mut impl Container,
    block: &[u8],
    levels: &mut Levels,
) -> Result<(), Failure> {
    if let Some(level) = levels.current() {
        level.open_block(block.len());
    }
    let mut reader = Reader::new(block);
    while !reader.is_empty() {
        container.message(&mut reader, levels)?;
        if levels.is_implausible() {
            return Err(Failure::Implausible);
        }
    }
    Ok(())
}
