//! Runs a container's blocks through the codec and into levels.

use super::assembly::{Address, Level};
use super::codec::{DecodeError, Decoder, Dialect, Message, UserCommand};
use super::hidden::Hidden;
use super::mvd::{self, Audience, BlockError};
use super::qwd;
use crate::bytes::Reader;
use crate::{DemoError, Format, MAX_DEMO_BYTES, Warnings, gzip};
use fragmime_core::Recording;

/// A demo that starts before the handshake has this many blocks before its server data, at most.
const OPENING_BLOCKS: usize = 2000;
const LONGEST_DEMO_MS: u32 = 24 * 3600 * 1000;
const MOST_LEVELS: usize = 256;

/// Neither container has a signature, so a file is of the kind whose blocks lead to server data.
pub(crate) fn recognise(bytes: &[u8]) -> Option<Format> {
    let opens_level = |payload: &[u8], multiview| {
        Decoder::new(Dialect::plain(multiview)).messages(payload).any(|message| {
            matches!(message, Ok(Message::ServerData(_)) | Err(DecodeError::Protocol(1..100)))
        })
    };
    let mut reader = Reader::new(bytes);
    let mvd_blocks = std::iter::from_fn(|| mvd::Block::read(&mut reader, Audience::All).ok());
    if mvd_blocks.take(OPENING_BLOCKS).any(|block| opens_level(block.payload, true)) {
        return Some(Format::Mvd);
    }
    let mut reader = Reader::new(bytes);
    let qwd_blocks = std::iter::from_fn(|| qwd::Block::read(&mut reader).ok());
    qwd_blocks
        .take(OPENING_BLOCKS)
        .any(|(_, block)| matches!(block, qwd::Block::Packet { payload, .. } if opens_level(payload, false)))
        .then_some(Format::Qwd)
}

pub(crate) fn read(
    bytes: &[u8],
    format: Format,
    warnings: &mut Warnings,
) -> Result<Vec<Recording>, DemoError> {
    Ok(levels(bytes, format, warnings)?.into_iter().map(Level::into_recording).collect())
}

/// The ktxstats JSON in a server demo's hidden blocks.
pub fn embedded_stats(bytes: &[u8]) -> Option<Vec<u8>> {
    let bytes = gzip::unpack(bytes, MAX_DEMO_BYTES, &mut Warnings::default()).ok()?;
    let (mut reader, mut audience) = (Reader::new(&bytes), Audience::All);
    let mut json = Vec::new();
    while let Ok(block) = mvd::Block::read(&mut reader, audience) {
        audience = block.audience;
        let mut records = Reader::new(block.payload);
        while audience == Audience::Hidden
            && let Ok(record) = Hidden::read(&mut records)
        {
            if let Some(Hidden::Stats { piece, .. }) = record {
                json.extend(piece);
            }
        }
    }
    (!json.is_empty()).then_some(json)
}

pub(super) fn levels(
    bytes: &[u8],
    format: Format,
    warnings: &mut Warnings,
) -> Result<Vec<Level>, DemoError> {
    let mut playback = Playback::new(format, warnings);
    playback.run(bytes, format);
    let Playback { mut levels, unknown_protocol, warnings, .. } = playback;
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

struct Playback<'a> {
    decoder: Decoder,
    levels: Vec<Level>,
    warnings: &'a mut Warnings,
    /// Of the block being read.
    offset: usize,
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
    fn new(format: Format, warnings: &'a mut Warnings) -> Self {
        Self {
            decoder: Decoder::new(Dialect::plain(format == Format::Mvd)),
            levels: Vec::new(),
            warnings,
            offset: 0,
            time_ms: 0,
            audience: Audience::All,
            clock: qwd::Clock::default(),
            outgoing: None,
            commands: Vec::new(),
            closed: false,
            unknown_protocol: None,
        }
    }

    fn run(&mut self, bytes: &[u8], format: Format) {
        let mut reader = Reader::new(bytes);
        while !reader.is_empty() {
            self.offset = bytes.len() - reader.rest().len();
            let outcome = match format {
                Format::Mvd => self.mvd_block(&mut reader),
                _ => self.qwd_block(&mut reader),
            };
            if let Err(error) = outcome {
                return self.warn(error);
            }
            if self.is_implausible() {
                return self.warn("the demo holds more than any game could; the rest was left out");
            }
        }
        if !self.closed {
            self.offset = bytes.len();
            self.warn("the demo is cut off: it has no end marker");
        }
    }

    fn is_implausible(&self) -> bool {
        self.time_ms >= LONGEST_DEMO_MS
            || self.levels.len() >= MOST_LEVELS
            || self.levels.last().is_some_and(Level::is_overloaded)
    }

    fn warn(&mut self, cause: impl std::fmt::Display) {
        let seconds = f64::from(self.time_ms) / 1000.0;
        self.warnings.add(format_args!("{cause} (at byte {}, {seconds:.1} s)", self.offset));
    }

    fn advance(&mut self, time_ms: u32) {
        self.time_ms = time_ms.min(LONGEST_DEMO_MS);
        if let Some(level) = self.levels.last_mut() {
            level.advance(self.time_ms);
        }
    }

    fn mvd_block(&mut self, reader: &mut Reader) -> Result<(), BlockError> {
        let block = mvd::Block::read(reader, self.audience)?;
        self.audience = block.audience;
        self.advance(self.time_ms + u32::from(block.elapsed_ms));
        match block.audience {
            Audience::Hidden => self.hidden(block.payload),
            Audience::All => self.messages(block.payload, Address::All),
            Audience::One(slot) | Audience::StatsOf(slot) => {
                self.messages(block.payload, Address::Slot(slot));
            }
            Audience::Several(_) => self.messages(block.payload, Address::Several),
        }
        Ok(())
    }

    fn qwd_block(&mut self, reader: &mut Reader) -> Result<(), BlockError> {
        let (seconds, block) = qwd::Block::read(reader)?;
        let time_ms = self.clock.advance(seconds);
        self.advance(time_ms);
        match block {
            qwd::Block::Command(command) => {
                self.commands.push((self.time_ms, command, self.outgoing));
                if let Some(level) = self.levels.last_mut() {
                    for (time_ms, command, sequence) in self.commands.drain(..) {
                        level.own_command(time_ms, command, sequence);
                    }
                }
                self.outgoing = self.outgoing.map(|sequence| sequence.wrapping_add(1));
            }
            qwd::Block::Packet { sequence, ack, payload } => {
                self.messages(payload, Address::Recorder { sequence, ack });
            }
            qwd::Block::Outgoing(sequence) => self.outgoing = Some(sequence),
            qwd::Block::Connectionless => self.closed = true,
        }
        Ok(())
    }

    fn hidden(&mut self, payload: &[u8]) {
        let mut reader = Reader::new(payload);
        while !reader.is_empty() {
            match (Hidden::read(&mut reader), self.levels.last_mut()) {
                (Ok(Some(record)), Some(level)) => level.hidden(record),
                (Ok(_), _) => {}
                (Err(_), _) => return self.warn("a hidden record is cut short"),
            }
        }
    }

    fn messages(&mut self, payload: &[u8], address: Address) {
        let mut failure = None;
        if let Some(level) = self.levels.last_mut() {
            level.allow_for(payload.len());
        }
        for message in self.decoder.messages(payload) {
            self.closed = matches!(message, Ok(Message::Disconnect));
            match message {
                Ok(Message::ServerData(data)) if self.levels.len() < MOST_LEVELS => {
                    // The first level also owns the handshake, so that its clock is the file's.
                    let start_ms = if self.levels.is_empty() { 0 } else { self.time_ms };
                    self.levels.push(Level::new(&data, start_ms, self.time_ms));
                }
                Ok(message) => {
                    if let Some(level) = self.levels.last_mut() {
                        level.message(message, address);
                    }
                }
                Err(error) => failure = Some(error),
            }
        }
        if let Some(error) = failure {
            if let DecodeError::Protocol(protocol) = error {
                self.unknown_protocol = Some(protocol);
            }
            self.warn(format_args!("{error}; the rest of its block was left out"));
        }
    }
}
