//! The container of first-person demos, and their frames.

use super::assembly::Level;
use super::codec::{
    DecodeError, Entity, MOST_ENTITIES, Message, PlayerState, ServerData, op, read_header,
};
use super::playback::{Container, Failure, Levels};
use crate::DemoError;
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

impl Container for Dm2 {
    fn block<'a>(reader: &mut Reader<'a>) -> Result<Option<&'a [u8]>, Failure> {
        match reader.i32().map_err(|_| Failure::CutOff)? {
            END_MARKER => Ok(None),
            length @ 0..=LONGEST_BLOCK => {
                reader.take(length as usize).map(Some).map_err(|_| Failure::CutOff)
            }
            _ => Err(Failure::Damaged),
        }
    }

    fn message(&mut self, reader: &mut Reader, levels: &mut Levels) -> Result<(), Failure> {
        // What follows the protocol's number differs in those that are refused.
        if let [first @ (op::SERVER_DATA | 7), a, b, c, d, ..] = *reader.rest()
            && (first == op::SERVER_DATA || levels.is_empty())
        {
            check_protocol(i32::from_le_bytes([a, b, c, d]))?;
        }
        match (Message::read(reader, self.protocol)?, levels.current()) {
            (Message::ServerData(data), _) => {
                self.start(&data)?;
                levels.start(Level::new(data.game_dir, u8::try_from(data.slot).ok(), false));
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

fn check_protocol(protocol: i32) -> Result<(), DemoError> {
    let kind = match protocol {
        26..=34 => return Ok(()),
        25 => "the test release",
        35 => "R1Q2's network protocol",
        36 => "Q2PRO's network protocol",
        56 => "KMQuake2",
        2022 | 2023 => "the 2023 re-release",
        3434..=3440 => "Q2PRO's extended limits",
        _ => "an unknown engine",
    };
    Err(DemoError::Quake2Protocol { protocol, kind })
}

impl Dm2 {
    fn start(&mut self, data: &ServerData) -> Result<(), DemoError> {
        if data.kind & ServerData::RELAY_DEMO != 0 {
            return Err(DemoError::Unsupported("Quake II Relay demos"));
        }
        *self = Self {
            protocol: data.protocol,
            is_servers: data.kind == ServerData::SERVER_DEMO,
            baselines: vec![Entity::default(); MOST_ENTITIES],
            frames: vec![Frame::default(); KEPT_FRAMES],
            ..Self::default()
        };
        Ok(())
    }

    /// Makes it the latest, and returns its number.
    fn read_frame(&mut self, reader: &mut Reader) -> Result<i32, DecodeError> {
        let place = |number: i32| number as usize % KEPT_FRAMES;
        let (number, empty) = (reader.i32()?, Frame::default());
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
    let carried = |entity: &Entity| Entity { event: 0, ..*entity };
    new.clear();
    loop {
        let header = read_header(reader)?;
        if header.number == 0 {
            new.extend(old.iter().map(carried));
            return Ok(());
        }
        let unmentioned;
        (unmentioned, old) = old.split_at(old.partition_point(|it| it.number < header.number));
        new.extend(unmentioned.iter().map(carried));
        let mut entity = baselines[usize::from(header.number)];
        if old.first().is_some_and(|first| first.number == header.number) {
            (entity, old) = (old[0], &old[1..]);
        }
        if !header.removes() {
            entity.update(reader, header)?;
            new.extend(new.last().is_none_or(|last| last.number < entity.number).then_some(entity));
        }
    }
}
