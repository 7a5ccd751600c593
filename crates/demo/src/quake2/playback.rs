//! Runs a container's blocks into levels.

use super::assembly::Level;
use super::codec::DecodeError;
use super::dm2::{self, Dm2};
use super::mvd2::{self, Mvd2};
use crate::blocks::{self, BlockError, Framing, Run};
use crate::bytes::{Overrun, Reader};
use crate::limits::{Budget, all_matches};
use crate::{DemoError, Format, Pause, Warnings};
use fragmime_core::Recording;

/// Why a block was not played to its end.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("{0}; the rest of the demo was left out")]
    Unsupported(Box<DemoError>),
    #[error("{0}")]
    OverLimit(Box<DemoError>),
    #[error("{0}; the rest of its block was left out")]
    Message(#[from] DecodeError),
}

impl Failure {
    pub fn unsupported(cause: DemoError) -> Self {
        Self::Unsupported(Box::new(cause))
    }

    fn over_limit(cause: DemoError) -> Self {
        Self::OverLimit(Box::new(cause))
    }
}

impl From<Overrun> for Failure {
    fn from(overrun: Overrun) -> Self {
        Self::Message(overrun.into())
    }
}

pub(super) trait Container: Framing + Default {
    /// `None` for the end marker.
    fn block<'a>(reader: &mut Reader<'a>) -> Result<Option<&'a [u8]>, BlockError>;

    /// Plays the next message of a block.
    fn message(&mut self, reader: &mut Reader, levels: &mut Levels) -> Result<(), Failure>;
}

#[derive(Debug)]
pub(super) struct Levels {
    all: Vec<Level>,
    budget: Budget,
}

impl Levels {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn current(&mut self) -> Option<&mut Level> {
        self.all.last_mut()
    }

    pub fn start(&mut self, level: Level) -> Result<&mut Level, Failure> {
        self.budget.open_level(self.all.last().map(Level::census)).map_err(Failure::over_limit)?;
        let row = self.all.len();
        self.all.push(level);
        Ok(&mut self.all[row])
    }

    #[inline]
    fn watch_budget(&mut self, offset: usize) -> Result<(), Failure> {
        match self.all.last() {
            Some(level) if self.budget.is_due(offset + level.work()) => {
                self.budget.check(level.census()).map_err(Failure::over_limit)
            }
            _ => Ok(()),
        }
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
    budget: Budget,
    warnings: &mut Warnings,
) -> Result<Vec<(Recording, Vec<Pause>)>, DemoError> {
    let mut levels = Levels { all: Vec::new(), budget };
    match format {
        Format::Mvd2 => play::<Mvd2>(bytes, &mut levels, warnings)?,
        _ => play::<Dm2>(bytes, &mut levels, warnings)?,
    }
    let Levels { mut all, budget } = levels;
    all.last().map_or(Ok(()), |level| budget.check(level.census()))?;
    // A cinematic between two levels has server data too, but no map.
    all.retain(Level::names_its_map);
    if all.is_empty() {
        return Err(DemoError::NoLevel);
    }
    all_matches(all.into_iter().map(Level::into_recordings))
}

fn play<C: Container>(
    bytes: &[u8],
    levels: &mut Levels,
    warnings: &mut Warnings,
) -> Result<(), DemoError> {
    let mut warn = |levels: &mut Levels, offset: usize, cause: &dyn std::fmt::Display| {
        let seconds = levels.current().map_or(0.0, |level| f64::from(level.time_ms()) / 1000.0);
        levels.current().into_iter().for_each(Level::note_loss);
        warnings.add(format_args!("{cause} (at byte {offset}, {seconds:.1} s)"));
    };
    let mut container = C::default();
    for Run { blocks, fault } in blocks::runs::<C>(bytes) {
        let mut reader = Reader::new(&bytes[blocks.clone()]);
        while let offset = blocks.end - reader.rest().len()
            && let Ok(Some(block)) = C::block(&mut reader)
        {
            match play_block(&mut container, block, offset, levels) {
                Ok(()) => {}
                Err(Failure::OverLimit(cause)) => return Err(*cause),
                Err(Failure::Unsupported(cause)) if levels.is_empty() => return Err(*cause),
                Err(failure) => {
                    warn(levels, offset, &failure);
                    if matches!(failure, Failure::Unsupported(_)) {
                        return Ok(());
                    }
                }
            }
        }
        fault.inspect(|fault| warn(levels, blocks.end, fault));
    }
    Ok(())
}

fn play_block(
    container: &mut impl Container,
    block: &[u8],
    offset: usize,
    levels: &mut Levels,
) -> Result<(), Failure> {
    if let Some(level) = levels.current() {
        level.open_block();
    }
    let mut reader = Reader::new(block);
    while !reader.is_empty() {
        levels.watch_budget(offset)?;
        container.message(&mut reader, levels)?;
    }
    Ok(())
}
