//! Bytes to messages.

use super::message::code;
use super::{
    Dialect, EntityDelta, EntityState, Message, Nail, PlayerUpdate, ServerData, Sound, TempEntity,
    temp,
};
use crate::bytes::{Overrun, Reader};
use fragmime_core::{Angles, Physics, Vec3};

/// Messages have no length, so nothing after one of these can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("a message is cut short")]
    Overrun,
    #[error("unknown message {0}")]
    UnknownMessage(u8),
    #[error("unknown protocol {0}")]
    Protocol(i32),
}

impl From<Overrun> for DecodeError {
    fn from(_: Overrun) -> Self {
        Self::Overrun
    }
}

/// Decodes one stream, following the dialect that its server data announces.
#[derive(Clone, Debug)]
pub struct Decoder {
    dialect: Dialect,
}

impl Decoder {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect }
    }

    /// The messages of one packet or block. An error is the last item.
    pub fn messages<'a>(
        &mut self,
        payload: &'a [u8],
    ) -> impl Iterator<Item = Result<Message<'a>, DecodeError>> {
        let mut reader = Reader::new(payload);
        std::iter::from_fn(move || {
            let code = reader.u8().ok()?;
            let message = self.message(code, &mut reader);
            if message.is_err() {
                reader = Reader::new(&[]);
            }
            Some(message)
        })
    }

    /// What follows a message's `code`.
    #[inline(always)]
    pub(crate) fn message<'a>(
        &mut self,
        code: u8,
        reader: &mut Reader<'a>,
    ) -> Result<Message<'a>, DecodeError> {
        let message = decode(code, reader, self.dialect);
        match &message {
            Ok(Message::ServerData(data)) => self.dialect = data.dialect,
            Ok(Message::Disconnect) => *reader = Reader::new(&[]),
            _ => {}
        }
        message
    }

    pub(crate) fn dialect(&self) -> Dialect {
        self.dialect
    }
}

fn decode<'a>(code: u8, r: &mut Reader<'a>, dialect: Dialect) -> Result<Message<'a>, DecodeError> {
    use Message as M;
    Ok(match code {
        code::DISCONNECT => M::Disconnect,
        code::STAT => M::Stat { index: r.u8()?, value: r.u8()?.into() },
        code::LONG_STAT => M::Stat { index: r.u8()?, value: r.i32()? },
        code::SOUND => M::Sound(sound(r, dialect)?),
        code::PRINT => M::Print { level: r.u8()?, text: r.string()? },
        code::CENTRE_PRINT => M::CentrePrint(r.string()?),
        code::STUFF_TEXT => M::StuffText(r.string()?),
        code::SET_VIEW => view(r, dialect).map(|(slot, angles)| M::SetView { slot, angles })?,
        code::SERVER_DATA => M::ServerData(server_data(r, dialect.multiview)?),
        code::LIGHT_STYLE => M::LightStyle { index: r.u8()?, pattern: r.string()? },
        code::FRAGS => M::Frags { slot: r.u8()?, frags: r.i16()? },
        code::PING => M::Ping { slot: r.u8()?, ms: r.i16()? },
        code::DAMAGE => M::DamageFelt { armour: r.u8()?, health: r.u8()?, from: dialect.point(r)? },
        code::BASELINE => M::Baseline { entity: r.u16()?, state: EntityState::decode(r, dialect)? },
        code::BASELINE_DELTA => {
            let delta = EntityDelta::decode(r, dialect)?.unwrap_or_default();
            M::Baseline { entity: delta.entity, state: delta.applied_to(EntityState::default()) }
        }
        code::TEMP_ENTITY => M::TempEntity(temp_entity(r, dialect)?),
        code::INTERMISSION => {
            M::Intermission { origin: dialect.point(r)?, angles: dialect.angles(r)? }
        }
        code::MUZZLE_FLASH => M::MuzzleFlash { entity: r.u16()? },
        code::USER_INFO => M::UserInfo { slot: r.u8()?, user_id: r.i32()?, info: r.string()? },
        code::USER_INFO_KEY => {
            M::UserInfoKey { slot: r.u8()?, key: r.string()?, value: r.string()? }
        }
        code::SERVER_INFO_KEY => M::ServerInfoKey { key: r.string()?, value: r.string()? },
        code::PLAYER => M::Player(PlayerUpdate::decode(r, dialect)?),
        code::NAILS | code::NUMBERED_NAILS => {
            let nails = (0..r.u8()?).map(|_| nail(r, code == code::NUMBERED_NAILS));
            M::Nails(nails.collect::<Result<_, _>>()?)
        }
        code::MODEL_LIST | code::LONG_MODEL_LIST | code::SOUND_LIST => list(code, r, dialect)?,
        code::ENTITIES | code::DELTA_ENTITIES => {
            let base = r.optional(code == code::DELTA_ENTITIES, Reader::u8)?;
            let mut deltas = Vec::new();
            EntityDelta::decode_list(r, dialect, &mut deltas)?;
            M::Entities { base, deltas }
        }
        code::PAUSE => M::Pause(r.u8()? != 0),
        code::MAX_SPEED => M::MaxSpeed(r.f32()?),
        code::GRAVITY_FACTOR => M::GravityFactor(r.f32()?),
        _ => {
            skip(code, r, dialect)?;
            M::Skipped(code)
        }
    })
}

fn skip(code: u8, r: &mut Reader, dialect: Dialect) -> Result<(), DecodeError> {
    let length = match code {
        _ if code::WITHOUT_BODY.contains(&code) => 0,
        code::CD_TRACK | code::CHOKE_COUNT => 1,
        code::STOP_SOUND | code::PACKET_LOSS => 2,
        code::TIME_IN_GAME => 5,
        code::QIZMO_VOICE => 34,
        code::FINALE => r.string().map(|_| 0)?,
        code::STATIC => EntityState::decode(r, dialect).map(|_| 0)?,
        code::STATIC_DELTA => EntityDelta::decode(r, dialect).map(|_| 0)?,
        code::AMBIENT_SOUND => dialect.point(r).map(|_| 3)?,
        code::FTE_VOICE => r.take(3).and_then(|_| r.u16())?.into(),
        code::DOWNLOAD if dialect.fte & Dialect::FTE_CHUNKED_DOWNLOADS != 0 => match r.i32()? {
            // The size and name of a file, or else one of its chunks.
            ..0 => r.i32().and_then(|_| r.string()).map(|_| 0)?,
            _ => 1024,
        },
        code::DOWNLOAD => usize::try_from(r.i16()?).unwrap_or(0) + 1,
        _ => return Err(DecodeError::UnknownMessage(code)),
    };
    r.take(length)?;
    Ok(())
}

fn server_data<'a>(r: &mut Reader<'a>, multiview: bool) -> Result<ServerData<'a>, DecodeError> {
    let mut dialect = Dialect::plain(multiview);
    dialect.protocol = loop {
        match &r.array()? {
            b"FTEX" => dialect.fte = r.u32()?,
            b"FTE2" => _ = r.u32()?,
            b"MVD1" => dialect.mvd = r.u32()?,
            version => break i32::from_le_bytes(*version),
        }
    };
    if !(25..=Dialect::PROTOCOL).contains(&dialect.protocol) {
        return Err(DecodeError::Protocol(dialect.protocol));
    }
    let (spawn_count, game_dir) = (r.i32()?, r.string()?);
    let _server_time = r.optional(multiview, Reader::f32)?;
    let seat = r.optional(!multiview, Reader::u8)?;
    let title = r.string()?;
    let mut values = [0.0; 10];
    for value in &mut values {
        *value = r.f32()?;
    }
    let [gravity, stop_speed, max_speed, _, accelerate, _, water_accelerate, ..] = values;
    let [.., friction, water_friction, _] = values;
    Ok(ServerData {
        dialect,
        spawn_count,
        game_dir,
        slot: seat.map(|seat| seat & 0x7f),
        spectator: seat.is_some_and(|seat| seat & 0x80 != 0),
        title,
        physics: Physics {
            gravity,
            stop_speed,
            max_speed,
            accelerate,
            water_accelerate,
            friction,
            water_friction,
            ..Physics::default()
        },
    })
}

fn list<'a>(code: u8, r: &mut Reader<'a>, dialect: Dialect) -> Result<Message<'a>, Overrun> {
    let in_parts = dialect.protocol >= 26;
    let skipped = r.optional(in_parts, |r| match code {
        code::LONG_MODEL_LIST => r.u16(),
        _ => r.u8().map(u16::from),
    })?;
    let names = std::iter::from_fn(|| Some(r.string()).filter(|name| !matches!(name, Ok([]))));
    let names = names.collect::<Result<_, _>>()?;
    let next = r.optional(in_parts, Reader::u8)?.unwrap_or(0);
    Ok(match code {
        code::SOUND_LIST => Message::SoundList { skipped, names, next },
        _ => Message::ModelList { skipped, names, next },
    })
}

/// The slot, where the message names one, and the angles.
#[inline(always)]
pub(crate) fn view(r: &mut Reader, dialect: Dialect) -> Result<(Option<u8>, Vec3), Overrun> {
    let has_lead = dialect.multiview || dialect.mvd & Dialect::MVD_VIEW_REASON != 0;
    let slot = r.optional(has_lead, Reader::u8)?.filter(|_| dialect.multiview);
    Ok((slot, dialect.angles(r)?))
}

#[inline(always)]
pub(crate) fn sound(r: &mut Reader, dialect: Dialect) -> Result<Sound, Overrun> {
    let word = r.u16()?;
    let _volume = r.optional(word & 0x8000 != 0, Reader::u8)?;
    let _attenuation = r.optional(word & 0x4000 != 0, Reader::u8)?;
    let (entity, channel) = (word >> 3 & 1023, (word & 7) as u8);
    Ok(Sound { entity, channel, index: r.u8()?, origin: dialect.point(r)? })
}

#[inline(always)]
pub(crate) fn temp_entity(r: &mut Reader, dialect: Dialect) -> Result<TempEntity, Overrun> {
    Ok(match r.u8()? {
        kind @ (temp::MONSTER_BEAM | temp::LIGHTNING | temp::BOSS_BEAM) => TempEntity::Beam {
            kind,
            entity: r.u16()?,
            start: dialect.point(r)?,
            end: dialect.point(r)?,
        },
        kind => {
            let count = r.optional(matches!(kind, temp::GUNSHOT | temp::BLOOD), Reader::u8)?;
            TempEntity::Point { kind, count: count.unwrap_or(1), origin: dialect.point(r)? }
        }
    })
}

fn nail(r: &mut Reader, numbered: bool) -> Result<Nail, Overrun> {
    let id = r.optional(numbered, Reader::u8)?;
    let bits = u64::from(r.u32()?) | u64::from(r.u16()?) << 32;
    let field = |shift: u32, width: u32| (bits >> shift & ((1 << width) - 1)) as f32;
    let origin = Vec3::new(field(0, 12), field(12, 12), field(24, 12)) * 2.0 - 4096.0;
    let aim = Angles::new(-field(36, 4) * (360.0 / 16.0), field(40, 8) * (360.0 / 256.0));
    Ok(Nail { id, origin, direction: aim.forward() })
}
