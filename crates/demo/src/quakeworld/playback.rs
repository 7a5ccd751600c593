//! Runs a container's blocks through the codec and into levels.

use super::assembly::{Address, Level};
use super::codec::{DecodeError, Decoder, Dialect, Message, ServerData, UserCommand, code};
use super::hidden::Hidden;
use super::mvd::{self, Audience, Mvd};
use super::qwd::{self, Qwd};
use crate::blocks::{self, Fault, Run};
use crate::bytes::{Overrun, Reader};
use crate::limits::{Budget, all_matches};
use crate::{DemoError, Format, Pause, Warnings};
use fragmime_core::Recording;

pub(crate) fn read(
    bytes: &[u8],
    format: Format,
    budget: Budget,
    warnings: &mut Warnings,
) -> Result<Vec<(Recording, Vec<Pause>)>, DemoError> {
    all_matches(levels(bytes, format, budget, warnings)?.into_iter().map(Level::into_recordings))
}

pub(super) fn levels(
    bytes: &[u8],
    format: Format,
    budget: Budget,
    warnings: &mut Warnings,
) -> Result<Vec<Level>, DemoError> {
    let mut playback = Playback::new(format, budget, warnings);
    match format {
        Format::Mvd => blocks::runs::<Mvd>(bytes)
            .try_for_each(|run| playback.play(bytes, run, Playback::mvd_block))?,
        _ => blocks::runs::<Qwd>(bytes)
            .try_for_each(|run| playback.play(bytes, run, Playback::qwd_block))?,
    }
    let Playback { mut levels, level, budget, unknown_protocol, warnings, .. } = playback;
    level.as_ref().map_or(Ok(()), |level| budget.check(level.census()))?;
    levels.extend(level);
    let count = levels.len();
    levels.retain(Level::names_its_map);
    if levels.is_empty() {
        return Err(unknown_protocol.map_or(DemoError::NoLevel, DemoError::Protocol));
    }
    if levels.len() < count {
        warnings.add("a level that names no map was left out");
    }
    Ok(levels)
}

/// Why a block was not played to its end.
enum Failure {
    Message(DecodeError),
    Refused(Box<DemoError>),
}

impl From<Overrun> for Failure {
    fn from(overrun: Overrun) -> Self {
        Self::Message(overrun.into())
    }
}

impl From<DemoError> for Failure {
    fn from(cause: DemoError) -> Self {
        Self::Refused(Box::new(cause))
    }
}

struct Playback<'a> {
    decoder: Decoder,
    /// Those before the current `level`.
    levels: Vec<Level>,
    level: Option<Level>,
    budget: Budget,
    warnings: &'a mut Warnings,
    /// Of the block being read.
    offset: usize,
    /// Whether its messages can all be read, once somebody has asked.
    is_valid: Option<bool>,
    time_ms: u32,
    audience: Audience,
    clock: qwd::Clock,
    /// The sequence number of a first-person demo's next command, where it is known.
    outgoing: Option<u32>,
    /// Those sent during the handshake wait here for the first level, with their times and numbers.
    commands: Vec<(u32, UserCommand, Option<u32>)>,
    /// Whether the last messages were a farewell.
    closed: bool,
    unknown_protocol: Option<i32>,
}

impl<'a> Playback<'a> {
    fn new(format: Format, budget: Budget, warnings: &'a mut Warnings) -> Self {
        Self {
            decoder: Decoder::new(Dialect::plain(format == Format::Mvd)),
            levels: Vec::new(),
            level: None,
            budget,
            warnings,
            offset: 0,
            is_valid: None,
            time_ms: 0,
            audience: Audience::All,
            clock: qwd::Clock::default(),
            outgoing: None,
            commands: Vec::new(),
            closed: false,
            unknown_protocol: None,
        }
    }

    fn play(
        &mut self,
        bytes: &[u8],
        run: Run,
        block: impl Fn(&mut Self, &mut Reader) -> Result<(), Failure>,
    ) -> Result<(), DemoError> {
        let mut reader = Reader::new(&bytes[run.blocks.clone()]);
        while !reader.is_empty() {
            (self.offset, self.is_valid) = (run.blocks.end - reader.rest().len(), None);
            match block(self, &mut reader) {
                Ok(()) => self.watch_budget()?,
                Err(Failure::Message(error)) => self.lose_messages(error)?,
                Err(Failure::Refused(cause)) => return Err(*cause),
            }
        }
        self.offset = run.blocks.end;
        if let Some(fault) = run.fault.filter(|&it| it != Fault::NoEndMarker || !self.closed) {
            self.warn(fault);
            self.outgoing = None;
            self.level.iter_mut().for_each(Level::lose_blocks);
        }
        Ok(())
    }

    #[inline]
    fn watch_budget(&mut self) -> Result<(), DemoError> {
        match &mut self.level {
            Some(level) if self.budget.is_due(self.offset + level.work()) => {
                self.budget.check(level.census())?;
                level.make_room(self.budget.growth(self.offset));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    #[cold]
    fn lose_messages(&mut self, error: DecodeError) -> Result<(), DemoError> {
        if let DecodeError::Protocol(protocol) = error {
            self.unknown_protocol = Some(protocol);
        }
        self.warn(format_args!("{error}; the rest of its block was left out"));
        self.level.iter_mut().for_each(Level::lose_messages);
        self.watch_budget()
    }

    #[cold]
    fn warn(&mut self, cause: impl std::fmt::Display) {
        let seconds = f64::from(self.time_ms) / 1000.0;
        self.warnings.add(format_args!("{cause} (at byte {}, {seconds:.1} s)", self.offset));
    }

    #[inline]
    fn advance(&mut self, time_ms: u32) {
        self.time_ms = time_ms;
        if let Some(level) = &mut self.level {
            level.advance(time_ms);
        }
    }

    #[inline(always)]
    fn mvd_block(&mut self, reader: &mut Reader) -> Result<(), Failure> {
        let block = mvd::Block::read(reader, self.audience).map_err(|_| Overrun)?;
        self.audience = block.audience;
        self.advance(self.time_ms.saturating_add(block.elapsed_ms.into()));
        if block.audience == Audience::Hidden {
            self.hidden(block.payload);
            return Ok(());
        }
        self.messages(block.payload, Address::Viewers(block.audience))
    }

    #[inline(always)]
    fn qwd_block(&mut self, reader: &mut Reader) -> Result<(), Failure> {
        let (seconds, block) = qwd::Block::read(reader).map_err(|_| Overrun)?;
        let time_ms = self.clock.advance(seconds, || reader.clone().f32().ok());
        self.advance(time_ms);
        match block {
            qwd::Block::Command(command) => self.command(command),
            qwd::Block::Packet { sequence, ack, payload } => {
                self.messages(payload, Address::Recorder { sequence, ack })?;
            }
            qwd::Block::Outgoing(sequence) => self.outgoing = Some(sequence),
            qwd::Block::Connectionless => self.closed = true,
        }
        Ok(())
    }

    #[inline]
    fn command(&mut self, command: UserCommand) {
        let sequence = self.outgoing;
        self.outgoing = sequence.map(|sequence| sequence.wrapping_add(1));
        let Some(level) = &mut self.level else {
            return self.commands.push((self.time_ms, command, sequence));
        };
        if !self.commands.is_empty() {
            for (time_ms, command, sequence) in self.commands.drain(..) {
                level.own_command(time_ms, command, sequence);
            }
        }
        level.own_command(self.time_ms, command, sequence);
    }

    fn hidden(&mut self, payload: &[u8]) {
        let mut reader = Reader::new(payload);
        while !reader.is_empty() {
            match (Hidden::read(&mut reader), &mut self.level) {
                (Ok(Some(record)), Some(level)) => level.hidden(record),
                (Ok(_), _) => {}
                (Err(_), _) => return self.warn("a hidden record is cut short"),
            }
        }
    }

    #[inline(always)]
    fn messages(&mut self, payload: &[u8], address: Address) -> Result<(), Failure> {
        let mut reader = Reader::new(payload);
        while let Ok(code) = reader.u8() {
            self.closed = false;
            let dialect = self.decoder.dialect();
            match &mut self.level {
                Some(level) if code == code::PLAYER => {
                    level.take_player(&mut reader, dialect, address)?;
                }
                Some(level) if level.expects_entities(code, address) => {
                    level.take_entities(code, &mut reader, dialect, address)?;
                    self.watch_budget()?;
                }
                _ => {
                    // A copy lets the reader stay in registers for the other two.
                    let mut copy = reader.clone();
                    self.message(code, &mut copy, address)?;
                    reader = copy;
                }
            }
        }
        if reader.met_wild_coordinate() {
            self.warn("a coordinate is not a number or far outside any map, and was read as 0");
        }
        Ok(())
    }

    #[inline(never)]
    fn message(&mut self, code: u8, reader: &mut Reader, address: Address) -> Result<(), Failure> {
        if let Some(level) = &mut self.level
            && level.take_frequent(code, reader, self.decoder.dialect(), address)?
        {
            return Ok(());
        }
        self.rare_message(code, reader, address)
    }

    #[inline(never)]
    fn rare_message(
        &mut self,
        code: u8,
        reader: &mut Reader,
        address: Address,
    ) -> Result<(), Failure> {
        let message = self.decoder.message(code, reader);
        let message = message.as_ref().map_err(|&error| Failure::Message(error))?;
        self.closed = matches!(message, Message::Disconnect);
        if message.has_lasting_effect() && self.is_in_doubt(reader) {
            return Ok(());
        }
        match (message, &mut self.level) {
            (Message::ServerData(data), _) => self.open_level(data)?,
            (message, Some(level)) => level.message(message, address),
            (_, None) => {}
        }
        Ok(self.watch_budget()?)
    }

    #[cold]
    #[inline(never)]
    fn open_level(&mut self, data: &ServerData) -> Result<(), DemoError> {
        self.budget.open_level(self.level.as_ref().map(Level::census))?;
        // The first level also owns the handshake, so that its clock is the file's.
        let start_ms = if self.level.is_none() { 0 } else { self.time_ms };
        self.levels.extend(self.level.replace(Level::new(data, start_ms, self.time_ms)));
        Ok(())
    }

    /// Whether play is under way and the `rest` of the block is damaged.
    /// Damage can look like any message, before one that is unknown gives it away.
    fn is_in_doubt(&mut self, rest: &Reader) -> bool {
        let is_valid = || self.decoder.clone().messages(rest.rest()).all(|it| it.is_ok());
        self.level.as_ref().is_some_and(Level::has_begun)
            && !*self.is_valid.get_or_insert_with(is_valid)
    }
}
