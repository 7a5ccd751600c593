//! The container of server demos.

use crate::bytes::{Overrun, Reader, Writer};

/// Whom a block's messages were sent to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Audience {
    All,
    One(u8),
    /// The slot to which the block's stats belong.
    StatsOf(u8),
    /// A bit for each slot.
    Several(u32),
    /// Nobody: the block holds [`super::hidden`] records.
    Hidden,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Block<'a> {
    pub elapsed_ms: u8,
    pub audience: Audience,
    pub payload: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum BlockError {
    #[error("the demo is cut off")]
    CutOff,
    #[error("a damaged block hides the rest of the demo")]
    Damaged,
}

impl From<Overrun> for BlockError {
    fn from(_: Overrun) -> Self {
        Self::CutOff
    }
}

const AS_BEFORE: u8 = 1;
const SEQUENCES: u8 = 2;
const SEVERAL: u8 = 3;
const ONE: u8 = 4;
const STATS: u8 = 5;
const ALL: u8 = 6;

/// Far more than any server writes, but little enough to tell a length from damage.
const LONGEST_PAYLOAD: u32 = 1 << 17;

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
            Audience::Several(slots) => out.u8(SEVERAL).u32(slots),
            Audience::Hidden => out.u8(SEVERAL).u32(0),
        };
        out.u32(self.payload.len() as u32).bytes(self.payload);
    }

    /// `previous` is the audience of the block before.
    pub fn read(reader: &mut Reader<'a>, previous: Audience) -> Result<Self, BlockError> {
        let [elapsed_ms, tag] = reader.array()?;
        let audience = match tag & 7 {
            AS_BEFORE => previous,
            SEQUENCES => {
                reader.take(8)?;
                return Ok(Self { elapsed_ms, audience: previous, payload: &[] });
            }
            SEVERAL => match reader.u32()? {
                0 => Audience::Hidden,
                slots => Audience::Several(slots),
            },
            ONE => Audience::One(tag >> 3),
            STATS => Audience::StatsOf(tag >> 3),
            ALL => Audience::All,
            _ => return Err(BlockError::Damaged),
        };
        Ok(Self { elapsed_ms, audience, payload: read_payload(reader)? })
    }
}
