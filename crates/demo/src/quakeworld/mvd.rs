//! The container of server demos.

use super::codec::code;
use crate::blocks::{BlockError, Framing};
use crate::bytes::{Reader, Writer};

/// Whom a block's messages were sent to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Audience {
    All,
    One(u8),
    /// The slot to which the block's stats belong.
    StatsOf(u8),
    Several,
    /// Nobody: the block holds [`super::hidden`] records.
    Hidden,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Block<'a> {
    pub elapsed_ms: u8,
    pub audience: Audience,
    pub payload: &'a [u8],
}

const AS_BEFORE: u8 = 1;
const SEQUENCES: u8 = 2;
const SEVERAL: u8 = 3;
const ONE: u8 = 4;
const STATS: u8 = 5;
const ALL: u8 = 6;

/// By tag, where that says it all. The kinds follow each other at random, so a branch is slower.
static AUDIENCES: [Option<Audience>; 256] = {
    let (mut audiences, mut slot) = ([None; 256], 0);
    while slot < 32 {
        audiences[(ONE | slot << 3) as usize] = Some(Audience::One(slot));
        audiences[(STATS | slot << 3) as usize] = Some(Audience::StatsOf(slot));
        audiences[(ALL | slot << 3) as usize] = Some(Audience::All);
        slot += 1;
    }
    audiences
};

/// Far more than any server writes, but little enough to tell a length from damage.
const LONGEST_PAYLOAD: u32 = 1 << 17;

#[inline]
pub(super) fn read_payload<'a>(reader: &mut Reader<'a>) -> Result<&'a [u8], BlockError> {
    match reader.u32()? {
        length @ ..=LONGEST_PAYLOAD => Ok(reader.take(length as usize)?),
        _ => Err(BlockError::Damaged),
    }
}

impl<'a> Block<'a> {
    pub fn write(&self, out: &mut Writer) {
        out.u8(self.elapsed_ms);
        match self.audience {
            Audience::All => out.u8(ALL),
            Audience::One(slot) => out.u8(ONE | slot << 3),
            Audience::StatsOf(slot) => out.u8(STATS | slot << 3),
            Audience::Several => out.u8(SEVERAL).u32(u32::MAX),
            Audience::Hidden => out.u8(SEVERAL).u32(0),
        };
        out.u32(self.payload.len() as u32).bytes(self.payload);
    }

    /// `previous` is the audience of the block before.
    #[inline(always)]
    pub fn read(reader: &mut Reader<'a>, previous: Audience) -> Result<Self, BlockError> {
        let [elapsed_ms, tag] = reader.array()?;
        let audience = match AUDIENCES[usize::from(tag)] {
            Some(audience) => audience,
            None if tag & 7 == AS_BEFORE => previous,
            None if tag & 7 == SEVERAL => match reader.u32()? {
                0 => Audience::Hidden,
                _slots => Audience::Several,
            },
            None if tag & 7 == SEQUENCES => {
                reader.take(8)?;
                return Ok(Self { elapsed_ms, audience: previous, payload: &[] });
            }
            None => return Err(BlockError::Damaged),
        };
        Ok(Self { elapsed_ms, audience, payload: read_payload(reader)? })
    }
}

pub(super) struct Mvd;

impl Framing for Mvd {
    #[inline]
    fn pass(reader: &mut Reader) -> Result<bool, BlockError> {
        Ok(closes_demo(Block::read(reader, Audience::All)?.payload))
    }

    #[inline]
    fn is_ordinary(bytes: &[u8]) -> bool {
        match *bytes {
            [_, SEVERAL, 0, 0, 0, 0, _, _, 0, 0, ..] => true,
            [0, SEQUENCES, 0, 0, 0, 0, 0, 0, 0, 0, ..] => true,
            [_, SEVERAL, _, _, _, _, low, high, 0, 0, first, ..] => {
                opens_messages([low, high], first)
            }
            [_, tag, low, high, 0, 0, first, ..] => {
                (matches!(tag, AS_BEFORE | ALL) || matches!(tag & 7, ONE | STATS))
                    && opens_messages([low, high], first)
            }
            _ => false,
        }
    }
}

/// Hidden commands are laid out like blocks that start with a nop, so a nop must be alone.
fn opens_messages(length: [u8; 2], first: u8) -> bool {
    match u16::from_le_bytes(length) {
        0 => false,
        1 => code::WITHOUT_BODY.contains(&first),
        _ => (code::DISCONNECT..=code::BASELINE_DELTA).contains(&first),
    }
}

#[inline]
pub(super) fn closes_demo(payload: &[u8]) -> bool {
    payload.last_chunk() == Some(b"\x02EndOfDemo\0")
}
