//! The container of Q2PRO's multi-view demos, and their frames.

use super::assembly::Level;
use super::codec::{
    DecodeError, Entity, Message, PROTOCOL, PlayerState, Sound, config, read_header,
};
use super::playback::{Container, Failure, Levels};
use crate::DemoError;
use crate::blocks::{BlockError, Framing};
use crate::bytes::Reader;
use std::collections::BTreeMap;
use std::mem::take;

pub(super) const SIGNATURE: &[u8] = b"MVD2";
const MULTIVIEW_PROTOCOL: i32 = 37;
const EXTENDED_FLAGS: u16 = 4 | 8;
const END_OF_PLAYERS: u8 = 255;

const NOP: u8 = 1;
const SERVER_DATA: u8 = 4;
const CONFIG: u8 = 5;
const FRAME: u8 = 6;
const TO_ONE: [u8; 2] = [8, 9];
const TO_ALL: [u8; 2] = [10, 13];
const TO_NEARBY: [u8; 4] = [11, 12, 14, 15];
const SOUND: u8 = 16;
const PRINT: u8 = 17;

/// Those that are shown, in order of key. What is removed comes back as it left.
#[derive(Debug, Default)]
struct Shown<T> {
    keys: Vec<u16>,
    values: Vec<T>,
    removed: BTreeMap<u16, T>,
    /// The values moved to make room or close up, which costs time but no bytes.
    moved: usize,
    /// The values that this frame has changed, as they were, and whether they were shown.
    before: Vec<(u16, T, bool)>,
}

impl<T: Copy + Default> Shown<T> {
    /// `change` says whether the value stays.
    fn update(
        &mut self,
        key: u16,
        change: impl FnOnce(&mut T) -> Result<bool, DecodeError>,
    ) -> Result<(), DecodeError> {
        let found = self.keys.binary_search(&key);
        let row = found.unwrap_or_else(|row| {
            self.moved += self.keys.len() - row;
            self.keys.insert(row, key);
            self.values.insert(row, self.removed.remove(&key).unwrap_or_default());
            row
        });
        self.before.push((key, self.values[row], found.is_ok()));
        let stays = change(&mut self.values[row]);
        if stays != Ok(true) {
            self.moved += self.keys.len() - row;
            self.removed.insert(self.keys.remove(row), self.values.remove(row));
        }
        stays.map(drop)
    }

    /// Takes back the changes of a frame that was not sound: they would last for ever.
    /// Returns how many values were moved.
    fn end_frame(&mut self, is_valid: bool) -> usize {
        if !is_valid {
            for (key, old, was_shown) in take(&mut self.before).into_iter().rev() {
                _ = self.update(key, |value| {
                    *value = old;
                    Ok(was_shown)
                });
            }
        }
        self.before.clear();
        take(&mut self.moved)
    }
}

#[derive(Debug, Default)]
pub(super) struct Mvd2 {
    players: Shown<PlayerState>,
    entities: Shown<Entity>,
}

impl Framing for Mvd2 {
    #[inline]
    fn pass(reader: &mut Reader) -> Result<bool, BlockError> {
        Self::block(reader).map(|block| block.is_none())
    }

    #[inline]
    fn is_ordinary(bytes: &[u8]) -> bool {
        match *bytes {
            [0, 0, ..] => false,
            [_, _, NOP | CONFIG | FRAME | SOUND | PRINT, ..] => true,
            [_, _, first, 37, 0, 0, 0, ..] if first & 31 == SERVER_DATA => true,
            [_, _, 8..=15 | 40..=47, ..] => true,
            _ => bytes.starts_with(SIGNATURE),
        }
    }
}

impl Container for Mvd2 {
    /// The signature counts as an empty block, so that one demo may follow another.
    #[inline]
    fn block<'a>(reader: &mut Reader<'a>) -> Result<Option<&'a [u8]>, BlockError> {
        if reader.rest().starts_with(SIGNATURE) {
            return Ok(Some(&reader.take(SIGNATURE.len())?[..0]));
        }
        let length = reader.u16()?;
        Ok(reader.optional(length > 0, |reader| reader.take(length.into()))?)
    }

    fn message(&mut self, reader: &mut Reader, levels: &mut Levels) -> Result<(), Failure> {
        let first = reader.u8()?;
        let (op, extra) = (first & 31, first >> 5);
        if op == SERVER_DATA {
            return self.start(reader, extra, levels);
        }
        let level = levels.current().ok_or(DecodeError::Message(op))?;
        let mut length = || reader.u8().map(|low| usize::from(low) | usize::from(extra) << 8);
        match op {
            NOP => {}
            FRAME => self.frame(reader, level)?,
            CONFIG => {
                level.message(Message::Config { index: reader.u16()?, text: reader.string()? });
            }
            SOUND => level.message(Message::Sound(Sound::read_multiview(reader)?)),
            PRINT => level.message(Message::Print { level: reader.u8()?, text: reader.string()? }),
            // One player's menus and captions say nothing about the game.
            _ if TO_ONE.contains(&op) => _ = length().and_then(|length| reader.take(1 + length))?,
            _ if TO_ALL.contains(&op) || TO_NEARBY.contains(&op) => {
                let length = length()?;
                let _leaf = reader.optional(TO_NEARBY.contains(&op), Reader::u16)?;
                let mut inner = Reader::new(reader.take(length)?);
                while !inner.is_empty() {
                    level.message(Message::read(&mut inner, PROTOCOL)?);
                }
            }
            _ => return Err(DecodeError::Message(op).into()),
        }
        Ok(())
    }
}

impl Mvd2 {
    fn start(
        &mut self,
        reader: &mut Reader,
        extra: u8,
        levels: &mut Levels,
    ) -> Result<(), Failure> {
        let (protocol, version) = (reader.i32()?, reader.u16()?);
        if protocol != MULTIVIEW_PROTOCOL && !levels.is_empty() {
            return Err(DecodeError::Protocol(protocol).into());
        }
        if protocol != MULTIVIEW_PROTOCOL || !(2009..=2013).contains(&version) {
            return Err(Failure::unsupported(DemoError::Mvd2Version { protocol, version }));
        }
        let flags = if version >= 2012 { reader.u16()? } else { extra.into() };
        if version >= 2011 && flags & EXTENDED_FLAGS != 0 {
            let cause = DemoError::Unsupported(".mvd2 demos with Q2PRO's extended limits");
            return Err(Failure::unsupported(cause));
        }
        let (_spawn_count, game_dir, observer) = (reader.i32()?, reader.string()?, reader.i16()?);
        *self = Self::default();
        let level = levels.start(Level::new(game_dir, u8::try_from(observer).ok(), true))?;
        while let index @ ..config::END = reader.u16()? {
            level.message(Message::Config { index, text: reader.string()? });
        }
        Ok(self.frame(reader, level)?)
    }

    fn frame(&mut self, reader: &mut Reader, level: &mut Level) -> Result<(), DecodeError> {
        let outcome = self.read_frame(reader);
        let is_valid = outcome.is_ok();
        level.add_work((self.players.end_frame(is_valid) + self.entities.end_frame(is_valid)) / 8);
        outcome?;
        level.show_all_views(&self.players.keys, &self.players.values, &self.entities.values);
        Ok(())
    }

    fn read_frame(&mut self, reader: &mut Reader) -> Result<(), DecodeError> {
        let portal_bytes = reader.u8()?;
        reader.take(portal_bytes.into())?;
        while let slot = reader.u8()?
            && slot != END_OF_PLAYERS
        {
            self.players.update(slot.into(), |state| Ok(state.update_multiview(reader)?))?;
        }
        self.entities.values.iter_mut().filter(|it| it.event != 0).for_each(|it| it.event = 0);
        loop {
            let header = read_header(reader)?;
            if header.number == 0 {
                break;
            }
            self.entities.update(header.number, |entity| {
                entity.update(reader, header)?;
                Ok(!header.removes())
            })?;
        }
        Ok(())
    }
}
