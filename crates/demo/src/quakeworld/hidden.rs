//! The records in a server demo's hidden blocks, which viewers pass over.

use super::codec::UserCommand;
use super::mvd::{self, Audience};
use crate::bytes::{Overrun, Reader, Writer};
use crate::limits::max_unpacked;
use crate::{Warnings, gzip};
use fragmime_core::{Cause, WeaponId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hidden<'a> {
    Command {
        slot: u8,
        command: UserCommand,
    },
    /// A piece of the ktxstats JSON; `number` is 0 for the last.
    Stats {
        number: u16,
        piece: &'a [u8],
    },
    Damage(DamageRecord),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct DamageRecord {
    pub cause: Cause,
    pub splash: bool,
    /// Entity numbers.
    pub attacker: u16,
    pub victim: u16,
    pub amount: i16,
}

const COMMAND: u16 = 1;
const STATS: u16 = 3;
const DAMAGE: u16 = 7;
const PAUSE: u8 = 10;
const SPLASH: u16 = 0x8000;

/// KTX's death types after the eight weapons. The first row of a cause is the one written.
const CAUSES: [(u16, Cause); 13] = [
    (9, Cause::Discharge),
    (10, Cause::Discharge),
    (13, Cause::Lava),
    (14, Cause::Slime),
    (15, Cause::Drowning),
    (16, Cause::Fall),
    (18, Cause::Telefrag),
    (19, Cause::Telefrag),
    (20, Cause::Telefrag),
    (21, Cause::Telefrag),
    (25, Cause::Crushed),
    (26, Cause::Trigger),
    (27, Cause::GaveUp),
];

fn cause_of(death_type: u16) -> Cause {
    match death_type {
        1..=8 => Cause::Weapon(WeaponId(death_type as u8 - 1)),
        _ => CAUSES.iter().find(|row| row.0 == death_type).map_or(Cause::Unknown, |row| row.1),
    }
}

fn death_type_of(cause: Cause) -> u16 {
    match cause {
        Cause::Weapon(weapon) => u16::from(weapon.0) + 1,
        _ => CAUSES.iter().find(|row| row.1 == cause).map_or(0, |row| row.0),
    }
}

impl<'a> Hidden<'a> {
    pub fn write(&self, out: &mut Writer) {
        let mut body = Writer::default();
        let kind = match *self {
            Self::Command { slot, command } => {
                command.encode_whole(body.bytes(&[slot, 0, command.msec]));
                COMMAND
            }
            Self::Stats { number, piece } => {
                body.u16(number).bytes(piece);
                STATS
            }
            Self::Damage(DamageRecord { cause, splash, attacker, victim, amount }) => {
                let death_type = death_type_of(cause) | if splash { SPLASH } else { 0 };
                body.u16(death_type).u16(attacker).u16(victim).i16(amount);
                DAMAGE
            }
        };
        out.u32(body.0.len() as u32).u16(kind).bytes(&body.0);
    }

    /// `None` for the kinds that are of no use here.
    #[inline(always)]
    pub fn read(block: &mut Reader<'a>) -> Result<Option<Self>, Overrun> {
        // MVDSV writes the record of a pause without its length.
        if let [PAUSE, 0, _] = block.rest() {
            return block.take(3).map(|_| None);
        }
        let length = block.u32()?;
        let kind = block.u16()?;
        let mut extension = kind;
        while extension == u16::MAX {
            extension = block.u16()?;
        }
        let body = &mut Reader::new(block.take(length as usize)?);
        Ok(match kind {
            COMMAND => {
                let [slot, _drop_number, msec] = body.array()?;
                Some(Self::Command { slot, command: UserCommand::decode_whole(body, msec)? })
            }
            STATS => Some(Self::Stats { number: body.u16()?, piece: body.rest() }),
            DAMAGE => {
                let death_type = body.u16()?;
                Some(Self::Damage(DamageRecord {
                    cause: cause_of(death_type & !SPLASH),
                    splash: death_type & SPLASH != 0,
                    attacker: body.u16()?,
                    victim: body.u16()?,
                    amount: body.i16()?,
                }))
            }
            _ => None,
        })
    }
}

/// The ktxstats JSON in a server demo's hidden blocks.
pub fn embedded_stats(bytes: &[u8]) -> Option<Vec<u8>> {
    let bytes = gzip::unpack(bytes, max_unpacked(bytes.len()), &mut Warnings::default()).ok()?;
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
