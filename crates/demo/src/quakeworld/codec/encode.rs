//! Messages to bytes, as a server demo holds them.

use super::message::code;
use super::{Dialect, Message, ServerData, TempEntity, temp};
use crate::bytes::Writer;

const NOP: u8 = code::WITHOUT_BODY[0];

impl Message<'_> {
    /// Skipped messages and nail lists keep too little to be sent again, and become a nop.
    pub(crate) fn encode(&self, out: &mut Writer, dialect: Dialect) {
        match *self {
            Self::Skipped(_) | Self::Nails(_) => out.u8(NOP),
            Self::Disconnect => out.u8(code::DISCONNECT).string(b"EndOfDemo"),
            Self::Stat { index, value } => match u8::try_from(value) {
                Ok(value) => out.bytes(&[code::STAT, index, value]),
                Err(_) => out.u8(code::LONG_STAT).u8(index).i32(value),
            },
            Self::Sound(sound) => {
                out.u8(code::SOUND).u16(sound.entity << 3 | u16::from(sound.channel));
                dialect.put_point(out.u8(sound.index), sound.origin)
            }
            Self::Print { level, text } => out.u8(code::PRINT).u8(level).string(text),
            Self::CentrePrint(text) => out.u8(code::CENTRE_PRINT).string(text),
            Self::StuffText(text) => out.u8(code::STUFF_TEXT).string(text),
            Self::SetView { slot, angles } => {
                dialect.put_angles(out.u8(code::SET_VIEW).u8(slot.unwrap_or(0)), angles)
            }
            Self::ServerData(ref data) => server_data(out, data),
            Self::LightStyle { index, pattern } => {
                out.u8(code::LIGHT_STYLE).u8(index).string(pattern)
            }
            Self::Frags { slot, frags } => out.u8(code::FRAGS).u8(slot).i16(frags),
            Self::Ping { slot, ms } => out.u8(code::PING).u8(slot).i16(ms),
            Self::DamageFelt { armour, health, from } => {
                dialect.put_point(out.bytes(&[code::DAMAGE, armour, health]), from)
            }
            Self::Baseline { entity, state } => {
                state.encode(out.u8(code::BASELINE).u16(entity), dialect);
                out
            }
            Self::TempEntity(entity) => temp_entity(out.u8(code::TEMP_ENTITY), entity, dialect),
            Self::Intermission { origin, angles } => {
                dialect.put_angles(dialect.put_point(out.u8(code::INTERMISSION), origin), angles)
            }
            Self::MuzzleFlash { entity } => out.u8(code::MUZZLE_FLASH).u16(entity),
            Self::UserInfo { slot, user_id, info } => {
                out.u8(code::USER_INFO).u8(slot).i32(user_id).string(info)
            }
            Self::UserInfoKey { slot, key, value } => {
                out.u8(code::USER_INFO_KEY).u8(slot).string(key).string(value)
            }
            Self::ServerInfoKey { key, value } => {
                out.u8(code::SERVER_INFO_KEY).string(key).string(value)
            }
            Self::Player(update) => {
                update.encode_multiview(out.u8(code::PLAYER), dialect);
                out
            }
            Self::ModelList { skipped, ref names, next } => {
                list(out.u8(code::MODEL_LIST), skipped, names, next)
            }
            Self::SoundList { skipped, ref names, next } => {
                list(out.u8(code::SOUND_LIST), skipped, names, next)
            }
            Self::Entities { base, ref deltas } => {
                out.u8(if base.is_some() { code::DELTA_ENTITIES } else { code::ENTITIES });
                out.optional(base, Writer::u8);
                deltas.iter().for_each(|delta| delta.encode(out, dialect));
                out.u16(0)
            }
            Self::Pause(is_paused) => out.u8(code::PAUSE).u8(is_paused.into()),
            Self::MaxSpeed(speed) => out.u8(code::MAX_SPEED).f32(speed),
            Self::GravityFactor(factor) => out.u8(code::GRAVITY_FACTOR).f32(factor),
        };
    }
}

fn server_data<'a>(out: &'a mut Writer, data: &ServerData) -> &'a mut Writer {
    const SPECTATOR_SPEED: f32 = 500.0;
    out.u8(code::SERVER_DATA);
    for (tag, bits) in [(b"FTEX", data.dialect.fte), (b"MVD1", data.dialect.mvd)] {
        if bits != 0 {
            out.bytes(tag).u32(bits);
        }
    }
    let server_time = 0.0;
    out.i32(data.dialect.protocol).i32(data.spawn_count).string(data.game_dir);
    out.f32(server_time).string(data.title);
    let physics = data.physics;
    let (air_accelerate, gravity_factor) = (physics.accelerate, 1.0);
    out.f32(physics.gravity).f32(physics.stop_speed).f32(physics.max_speed).f32(SPECTATOR_SPEED);
    out.f32(physics.accelerate).f32(air_accelerate).f32(physics.water_accelerate);
    out.f32(physics.friction).f32(physics.water_friction).f32(gravity_factor)
}

fn list<'a>(
    out: &'a mut Writer,
    skipped: Option<u16>,
    names: &[&[u8]],
    next: u8,
) -> &'a mut Writer {
    out.u8(skipped.unwrap_or(0) as u8);
    names.iter().fold(out, |out, name| out.string(name)).u8(0).u8(next)
}

fn temp_entity(out: &mut Writer, entity: TempEntity, dialect: Dialect) -> &mut Writer {
    match entity {
        TempEntity::Beam { kind, entity, start, end } => {
            dialect.put_point(dialect.put_point(out.u8(kind).u16(entity), start), end)
        }
        TempEntity::Point { kind, count, origin } => {
            let count = matches!(kind, temp::GUNSHOT | temp::BLOOD).then_some(count);
            dialect.put_point(out.u8(kind).optional(count, Writer::u8), origin)
        }
    }
}
