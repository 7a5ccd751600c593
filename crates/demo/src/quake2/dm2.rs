//! The container of first-person demos, and their frames.

use super::assembly::Level;
use super::codec::{
    DecodeError, Entity, MAX_ENTITIES, Message, PlayerState, ServerData, op, read_header,
};
use super::playback::{Container, Failure, Levels};
use crate::DemoError;
use crate::blocks::{BlockError, Framing};
use crate::bytes::Reader;

/// A frame may build on any of this many before it.
const KEPT_FRAMES: usize = 32;
const LONGEST_BLOCK: i32 = 1 << 16;
pub(super) const END_MARKER: i32 = -1;

/// The first block opens with server data, whose protocol is a small number.
pub(super) fn recognise(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [_, _, 0, 0, op::SERVER_DATA, _, _, 0, 0, ..] | [_, _, 0, 0, 7, 25, 0, 0, 0, ..]
    )
}

#[derive(Clone, Debug, Default)]
struct Frame {
    number: Option<i32>,
    state: PlayerState,
    /// In order of number.
    entities: Vec<Entity>,
}

#[derive(Debug, Default)]
pub(super) struct Dm2 {
    protocol: i32,
    /// A server's own demo has whole frames, and nobody's view.
    is_servers: bool,
    baselines: Vec<Entity>,
    /// By number modulo [`KEPT_FRAMES`].
    frames: Vec<Frame>,
    latest: usize,
    /// The frame being read. It changes places with a kept one, so that nothing is allocated.
    spare: Frame,
}

impl Framing for Dm2 {
    #[inline]
    fn pass(reader: &mut Reader) -> Result<bool, BlockError> {
        // One empty block can part two levels.
        if reader.rest().iter().take(16).all(|&byte| byte == 0) && reader.rest().len() > 4 {
            return Err(BlockError::Damaged);
        }
        Self::block(reader).map(|block| block.is_none())
    }

    #[inline]
    fn is_ordinary(bytes: &[u8]) -> bool {
        matches!(*bytes, [low, high, 0, 0, op::FLASH..=op::FRAME, ..] if [low, high] != [0, 0])
    }
}

impl Container for Dm2 {
    #[inline]
    fn block<'a>(reader: &mut Reader<'a>) -> Result<Option<&'a [u8]>, BlockError> {
        match reader.i32()? {
            END_MARKER => Ok(None),
            length @ 0..=LONGEST_BLOCK => Ok(Some(reader.take(length as usize)?)),
            _ => Err(BlockError::Damaged),
        }
    }

    fn message(&mut self, reader: &mut Reader, levels: &mut Levels) -> Result<(), Failure> {
        // What follows the protocol's number differs in those that are refused.
        if let [first @ (op::SERVER_DATA | 7), a, b, c, d, ..] = *reader.rest()
            && (first == op::SERVER_DATA || levels.is_empty())
        {
            check_protocol(i32::from_le_bytes([a, b, c, d]), levels.is_empty())?;
        }
        match (Message::read(reader, self.protocol)?, levels.current()) {
            (Message::ServerData(data), Some(_)) if !data.is_plausible() => {
                return Err(DecodeError::ServerData.into());
            }
            (Message::ServerData(data), _) => {
                self.start(&data).map_err(Failure::unsupported)?;
                levels.start(Level::new(data.game_dir, u8::try_from(data.slot).ok(), false))?;
            }
            (_, None) => {}
            (Message::Baseline(entity), _) => self.baselines[usize::from(entity.number)] = entity,
            (Message::Frame, Some(level)) => {
                let number = self.read_frame(reader)?;
                let frame = &self.frames[self.latest];
                level.show_one_view(number, &frame.state, &frame.entities);
            }
            (message, Some(level)) => level.message(message),
        }
        Ok(())
    }
}

fn check_protocol(protocol: i32, is_first: bool) -> Result<(), Failure> {
    let kind = match protocol {
        26..=34 => return Ok(()),
        25 => "the test release",
        35 => "R1Q2's network protocol",
        36 => "Q2PRO's network protocol",
        56 => "KMQuake2",
        2022 | 2023 => "the 2023 re-release",
        3434..=3440 => "Q2PRO's extended limits",
        _ if is_first => "an unknown engine",
        _ => return Err(DecodeError::Protocol(protocol).into()),
    };
    Err(Failure::unsupported(DemoError::Quake2Protocol { protocol, kind }))
}

impl Dm2 {
    fn start(&mut self, data: &ServerData) -> Result<(), DemoError> {
        if data.kind & ServerData::RELAY_DEMO != 0 {
            return Err(DemoError::Unsupported("Quake II Relay demos"));
        }
        *self = Self {
            protocol: data.protocol,
            is_servers: data.kind == ServerData::SERVER_DEMO,
            baselines: vec![Entity::default(); MAX_ENTITIES],
            frames: vec![Frame::default(); KEPT_FRAMES],
            ..Self::default()
        };
        Ok(())
    }

    /// Makes it the latest, and returns its number.
    fn read_frame(&mut self, reader: &mut Reader) -> Result<i32, DecodeError> {
        let place = |number: i32| number as usize % KEPT_FRAMES;
        let (number, empty) = (reader.i32()?, Frame::default());
        // Events last for one frame.
        let eventful = self.frames[self.latest].entities.iter_mut().filter(|it| it.event != 0);
        eventful.for_each(|entity| entity.event = 0);
        let mut base = &empty;
        self.spare.state = PlayerState { motion: super::codec::motion::FROZEN, ..empty.state };
        if !self.is_servers {
            let wanted = reader.i32()?;
            if wanted > 0 {
                // Edited demos lack some bases; the latest frame is the best guess.
                let kept = Some(&self.frames[place(wanted)]).filter(|it| it.number == Some(wanted));
                base = kept.unwrap_or(&self.frames[self.latest]);
            }
            let _suppressed = reader.optional(self.protocol != 26, Reader::u8)?;
            let area_bytes = reader.u8()?;
            reader.take(area_bytes.into())?;
            expect(reader, op::PLAYER_STATE)?;
            self.spare.state = base.state;
            self.spare.state.update(reader)?;
        }
        expect(reader, op::ENTITIES)?;
        read_entities(reader, &base.entities, &self.baselines, &mut self.spare.entities)?;
        (self.spare.number, self.latest) = (Some(number), place(number));
        std::mem::swap(&mut self.spare, &mut self.frames[self.latest]);
        Ok(number)
    }
}

fn expect(reader: &mut Reader, op: u8) -> Result<(), DecodeError> {
    if reader.u8()? == op { Ok(()) } else { Err(DecodeError::Frame) }
}

fn read_entities(
    reader: &mut Reader,
    mut old: &[Entity],
    baselines: &[Entity],
    new: &mut Vec<Entity>,
) -> Result<(), DecodeError> {
    new.clear();
    // A copy lets the reader stay in registers.
    let mut fields = reader.clone();
    loop {
        let header = read_header(&mut fields)?;
        let until = if header.number == 0 { u16::MAX } else { header.number };
        let unmentioned;
        (unmentioned, old) = old.split_at(old.iter().take_while(|it| it.number < until).count());
        if !unmentioned.is_empty() {
            new.extend_from_slice(unmentioned);
        }
        if header.number == 0 {
            *reader = fields;
            return Ok(());
        }
        let mut before = &baselines[usize::from(header.number)];
        if let Some(first) = old.first().filter(|first| first.number == header.number) {
            (before, old) = (first, &old[1..]);
        }
        if !header.removes() {
            let (row, is_in_order) = (new.len(), new.last().is_none_or(|it| it.number < until));
            new.extend_from_slice(std::slice::from_ref(before));
            new[row].update(&mut fields, header)?;
            new.truncate(row + usize::from(is_in_order));
        }
    }
}
