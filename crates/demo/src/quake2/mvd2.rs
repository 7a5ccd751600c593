//! The container of Q2PRO's multi-view demos, and their frames.

use super::assembly::Level;
use super::codec::{
    DecodeError, Entity, Message, PROTOCOL, PlayerState, Sound, config, read_header,
};
use super::playback::{Container, Failure, Levels};
use crate::DemoError;
use crate::bytes::Reader;
use std::collections::BTreeMap;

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
}

impl<T: Default> Shown<T> {
    /// `change` says whether the value stays.
    fn update(
        &mut self,
        key: u16,
        change: impl FnOnce(&mut T) -> Result<bool, DecodeError>,
    ) -> Result<(), DecodeError> {
        let row = self.keys.binary_search(&key).unwrap_or_else(|row| {
            self.keys.insert(row, key);
            self.values.insert(row, self.removed.remove(&key).unwrap_or_default());
            row
        });
        let stays = change(&mut self.values[row]);
        if stays != Ok(true) {
            self.removed.insert(self.keys.remove(row), self.values.remove(row));
        }
        stays.map(drop)
    }
}

#[derive(Debug, Default)]
pub(super) struct Mvd2 {
    players: Shown<PlayerState>,
    entities: Shown<Entity>,
}

impl Container for Mvd2 {
    fn block<'a>(reader: &mut Reader<'a>) -> Result<Option<&'a [u8]>, Failure> {
        let length = reader.u16().map_err(|_| Failure::CutOff)?;
        reader
            .optional(length > 0, |reader| reader.take(length.into()))
            .map_err(|_| Failure::CutOff)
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
        if protocol != MULTIVIEW_PROTOCOL || !(2009..=2013).contains(&version) {
            return Err(DemoError::Mvd2Version { protocol, version }.into());
        }
        let flags = if version >= 2012 { reader.u16()? } else { extra.into() };
        if version >= 2011 && flags & EXTENDED_FLAGS != 0 {
            return Err(DemoError::Unsupported(".mvd2 demos with Q2PRO's extended limits").into());
        }
        let (_spawn_count, game_dir, observer) = (reader.i32()?, reader.string()?, reader.i16()?);
        *self = Self::default();
        let level = levels.start(Level::new(game_dir, u8::try_from(observer).ok(), true));
        while let index @ ..config::END = reader.u16()? {
            level.message(Message::Config { index, text: reader.string()? });
        }
        Ok(self.frame(reader, level)?)
    }

    fn frame(&mut self, reader: &mut Reader, level: &mut Level) -> Result<(), DecodeError> {
        let portal_bytes = reader.u8()?;
        reader.take(portal_bytes.into())?;
        while let slot = reader.u8()?
            && slot != END_OF_PLAYERS
        {
            self.players.update(slot.into(), |state| Ok(state.update_multiview(reader)?))?;
        }
        self.entities.values.iter_mut().for_each(|entity| entity.event = 0);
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
        level.show_all_views(&self.players.keys, &self.players.values, &self.entities.values);
        Ok(())
    }
}
