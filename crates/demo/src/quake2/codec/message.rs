//! Every message but the body of a frame.

use super::{Eighths, Entity, EntityHeader, MAX_ENTITIES};
use crate::bytes::{Overrun, Reader, Writer};

pub mod op {
    pub const FLASH: u8 = 1;
    pub const MONSTER_FLASH: u8 = 2;
    pub const TEMP_ENTITY: u8 = 3;
    pub const LAYOUT: u8 = 4;
    pub const INVENTORY: u8 = 5;
    pub const NOP: u8 = 6;
    pub const RECONNECT: u8 = 8;
    pub const SOUND: u8 = 9;
    pub const PRINT: u8 = 10;
    pub const STUFF_TEXT: u8 = 11;
    pub const SERVER_DATA: u8 = 12;
    pub const CONFIG: u8 = 13;
    pub const BASELINE: u8 = 14;
    pub const CENTRE_PRINT: u8 = 15;
    pub const DOWNLOAD: u8 = 16;
    pub const PLAYER_STATE: u8 = 17;
    pub const ENTITIES: u8 = 18;
    pub const FRAME: u8 = 20;
}

pub mod print_level {
    pub const OBITUARY: u8 = 1;
    pub const HIGH: u8 = 2;
}

/// The kinds of muzzle flash that are not simply one weapon's shot.
pub mod flash {
    pub const ONE_BULLET: u8 = 3;
    pub const THREE_BULLETS: u8 = 5;
    pub const LOGIN: u8 = 9;
    pub const SILENCED: u8 = 0x80;
}

pub mod temp {
    pub const BULLET: u8 = 0;
    pub const BLOOD: u8 = 1;
    pub const BOLT: u8 = 2;
    pub const RAIL: u8 = 3;
    pub const PELLET: u8 = 4;
    pub const ROCKET: u8 = 7;
    pub const GRENADE: u8 = 8;
    pub const SPARKS: u8 = 9;
    pub const SCREEN_SPARKS: u8 = 12;
    pub const SHIELD_SPARKS: u8 = 13;
    pub const BULLET_SPARKS: u8 = 14;
    pub const ROCKET_IN_WATER: u8 = 17;
    pub const GRENADE_IN_WATER: u8 = 18;
    pub const BFG: u8 = 21;
    pub const BFG_LASER: u8 = 23;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("a message is cut short")]
    Overrun,
    #[error("message {0} is unknown")]
    Message(u8),
    #[error("effect {0} is unknown")]
    TempEntity(u8),
    #[error("entity {0} is out of range")]
    Entity(u16),
    #[error("protocol {0} is unknown")]
    Protocol(i32),
    #[error("the opening of a level is malformed")]
    ServerData,
    #[error("a frame is malformed")]
    Frame,
}

impl From<Overrun> for DecodeError {
    fn from(_: Overrun) -> Self {
        Self::Overrun
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Message<'a> {
    Flash {
        entity: u16,
        kind: u8,
    },
    /// One of the kinds in [`temp`]. Only trails have an `end` of their own.
    TempEntity {
        kind: u8,
        origin: Eighths,
        end: Eighths,
    },
    Layout(&'a [u8]),
    Sound(Sound),
    Print {
        level: u8,
        text: &'a [u8],
    },
    /// A console command, never to be run.
    StuffText(&'a [u8]),
    ServerData(ServerData<'a>),
    Config {
        index: u16,
        text: &'a [u8],
    },
    Baseline(Entity),
    /// Its body follows, and needs the frames before it.
    Frame,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ServerData<'a> {
    pub protocol: i32,
    pub kind: u8,
    pub game_dir: &'a [u8],
    /// The recorder's; negative for none.
    pub slot: i16,
    pub title: &'a [u8],
}

impl ServerData<'_> {
    pub const CLIENT_DEMO: u8 = 1;
    /// Made by `serverrecord`.
    pub const SERVER_DEMO: u8 = 2;
    pub const RELAY_DEMO: u8 = 0x80;

    /// A damaged frame can pass for server data, with its number for the protocol.
    pub fn is_plausible(&self) -> bool {
        self.kind & !Self::RELAY_DEMO <= Self::SERVER_DEMO
            && self.game_dir.iter().all(|byte| (b' '..=b'~').contains(byte))
            && (-1..super::SLOTS as i16).contains(&self.slot)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    pub index: u8,
    pub entity: u16,
    pub channel: u8,
    /// Without one, it comes from the entity.
    pub origin: Option<Eighths>,
}

impl Sound {
    const HAS_ORIGIN: u8 = 4;
    const HAS_ENTITY: u8 = 8;
    /// Volume, attenuation and delay.
    const ONE_BYTE_FIELDS: u8 = 1 | 2 | 16;

    fn read(reader: &mut Reader) -> Result<Self, Overrun> {
        let flags = reader.u8()?;
        Self::read_fields(reader, flags)
    }

    /// In `.mvd2`, a sound always has an entity and never an origin.
    pub fn read_multiview(reader: &mut Reader) -> Result<Self, Overrun> {
        let flags = reader.u8()?;
        Self::read_fields(reader, flags & !Self::HAS_ORIGIN | Self::HAS_ENTITY)
    }

    fn read_fields(reader: &mut Reader, flags: u8) -> Result<Self, Overrun> {
        let index = reader.u8()?;
        reader.take((flags & Self::ONE_BYTE_FIELDS).count_ones() as usize)?;
        let source = reader.optional(flags & Self::HAS_ENTITY != 0, Reader::u16)?.unwrap_or(0);
        let origin = reader.optional(flags & Self::HAS_ORIGIN != 0, Eighths::read)?;
        Ok(Self { index, entity: source >> 3, channel: source as u8 & 7, origin })
    }

    fn write(&self, out: &mut Writer) {
        let flags = Self::HAS_ENTITY | self.origin.map_or(0, |_| Self::HAS_ORIGIN);
        out.u8(flags).u8(self.index).u16(self.entity << 3 | u16::from(self.channel));
        self.origin.inspect(|origin| origin.write(out));
    }
}

impl<'a> Message<'a> {
    #[inline]
    pub fn read(reader: &mut Reader<'a>, protocol: i32) -> Result<Self, DecodeError> {
        let skip = |reader: &mut Reader, length| reader.take(length).map(|_| Self::Other);
        Ok(match reader.u8()? {
            op::FRAME => Self::Frame,
            op::FLASH => Self::Flash { entity: reader.u16()?, kind: reader.u8()? },
            op::TEMP_ENTITY => read_temp_entity(reader, protocol)?,
            op::SOUND => Self::Sound(Sound::read(reader)?),
            op::PRINT => Self::Print { level: reader.u8()?, text: reader.string()? },
            op::LAYOUT => Self::Layout(reader.string()?),
            op::STUFF_TEXT => Self::StuffText(reader.string()?),
            op::CONFIG => Self::Config { index: reader.u16()?, text: reader.string()? },
            op::SERVER_DATA => {
                let (protocol, _spawn_count, kind) = (reader.i32()?, reader.i32()?, reader.u8()?);
                let (game_dir, slot, title) = (reader.string()?, reader.i16()?, reader.string()?);
                Self::ServerData(ServerData { protocol, kind, game_dir, slot, title })
            }
            op::BASELINE => {
                let (header, mut entity) = (read_header(reader)?, Entity::default());
                entity.update(reader, header)?;
                Self::Baseline(entity)
            }
            op::MONSTER_FLASH => skip(reader, 3)?,
            op::INVENTORY => skip(reader, 512)?,
            op::NOP..=op::RECONNECT => Self::Other,
            op::CENTRE_PRINT => reader.string().map(|_| Self::Other)?,
            op::DOWNLOAD => {
                let (size, _percent) = (reader.i16()?, reader.u8()?);
                skip(reader, if protocol >= 32 { size.max(0) as usize } else { 0 })?
            }
            other => return Err(DecodeError::Message(other)),
        })
    }

    pub fn write(&self, out: &mut Writer) {
        match *self {
            Self::Flash { entity, kind } => _ = out.u8(op::FLASH).u16(entity).u8(kind),
            Self::TempEntity { kind, origin, end } => {
                origin.write(out.u8(op::TEMP_ENTITY).u8(kind));
                match temp_entity_length(kind, super::PROTOCOL) {
                    Some(7) => _ = out.u8(UPWARD),
                    Some(12) => end.write(out),
                    _ => {}
                }
            }
            Self::Layout(text) => _ = out.u8(op::LAYOUT).string(text),
            Self::Sound(sound) => sound.write(out.u8(op::SOUND)),
            Self::Print { level, text } => _ = out.u8(op::PRINT).u8(level).string(text),
            Self::StuffText(text) => _ = out.u8(op::STUFF_TEXT).string(text),
            Self::ServerData(ServerData { protocol, kind, game_dir, slot, title }) => {
                out.u8(op::SERVER_DATA).i32(protocol).i32(1).u8(kind);
                out.string(game_dir).i16(slot).string(title);
            }
            Self::Config { index, text } => _ = out.u8(op::CONFIG).u16(index).string(text),
            Self::Baseline(entity) => entity.write(out.u8(op::BASELINE), &Entity::default(), true),
            Self::Frame => _ = out.u8(op::FRAME),
            Self::Other => _ = out.u8(op::NOP),
        }
    }
}

/// Of the protocol's 162 directions.
const UPWARD: u8 = 5;

#[inline(always)]
pub fn read_header(reader: &mut Reader) -> Result<EntityHeader, DecodeError> {
    match EntityHeader::read(reader)? {
        header if usize::from(header.number) < MAX_ENTITIES => Ok(header),
        header => Err(DecodeError::Entity(header.number)),
    }
}

fn read_temp_entity<'a>(reader: &mut Reader, protocol: i32) -> Result<Message<'a>, DecodeError> {
    const STEAM: u8 = 40;
    let kind = reader.u8()?;
    let length = match kind {
        STEAM if reader.rest().starts_with(&[0xff, 0xff]) => 13,
        STEAM => 17,
        _ => temp_entity_length(kind, protocol).ok_or(DecodeError::TempEntity(kind))?,
    };
    let mut body = Reader::new(reader.take(length)?);
    if kind > temp::BFG_LASER || !matches!(length, 6 | 7 | 12) {
        return Ok(Message::Other);
    }
    let origin = Eighths::read(&mut body)?;
    Ok(Message::TempEntity { kind, origin, end: Eighths::read(&mut body).unwrap_or(origin) })
}

fn temp_entity_length(kind: u8, protocol: i32) -> Option<usize> {
    Some(match kind {
        26 if protocol < 32 => 12,
        27 if protocol < 32 => 7,
        128 => 2,
        60 => 3,
        5..=8 | 17 | 18 | 20..=22 | 28 | 35 | 45 | 47..=49 | 51..=54 | 62 | 63 => 6,
        0..=2 | 4 | 9 | 12..=14 | 26 | 30 | 42..=44 | 46 | 55 | 56 | 58 => 7,
        36 | 50 => 8,
        10 | 15 | 25 | 29 => 9,
        3 | 11 | 23 | 27 | 31 | 34 | 41 | 57 => 12,
        37 => 13,
        16 | 19 | 38 | 39 | 59 | 61 => 14,
        33 => 16,
        24 => 20,
        _ => return None,
    })
}
