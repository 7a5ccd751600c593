//! The variations of the protocol, and the primitives that depend on them.

use crate::bytes::{Overrun, Reader, Writer};
use fragmime_core::Vec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    /// Whether the messages are those of a server demo rather than of a connection.
    pub multiview: bool,
    pub protocol: i32,
    /// The `FTEX` extension bits.
    pub fte: u32,
    /// The `MVD1` extension bits.
    pub mvd: u32,
}

impl Dialect {
    pub const PROTOCOL: i32 = 28;
    pub const FTE_ALPHA: u32 = 0x8;
    pub const FTE_FLOAT_COORDS: u32 = 0x8000;
    pub const FTE_CHUNKED_DOWNLOADS: u32 = 0x2000_0000;
    pub const MVD_FLOAT_ORIGINS: u32 = 0x1;
    pub const MVD_VIEW_REASON: u32 = 0x2;
    pub const MVD_HIDDEN_BLOCKS: u32 = 0x20;

    /// The protocol without extensions.
    pub fn plain(multiview: bool) -> Self {
        Self { multiview, protocol: Self::PROTOCOL, fte: 0, mvd: 0 }
    }

    /// What a client asks for, as the arguments of `pext`: large maps, and exact origins.
    pub fn offer() -> String {
        /// More models, more entities in a level, and more in a packet.
        const FTE_HIGHER_LIMITS: u32 = 0x1000 | 0x2000 | 0x4000 | 0x40_0000 | 0x100_0000;
        let [fte, mvd] = [*b"FTEX", *b"MVD1"].map(u32::from_le_bytes);
        let fte_bits = Self::FTE_FLOAT_COORDS | FTE_HIGHER_LIMITS;
        format!("{fte:#x} {fte_bits:#x} {mvd:#x} {:#x}", Self::MVD_FLOAT_ORIGINS)
    }

    pub(super) fn is_wide(self) -> bool {
        self.fte & Self::FTE_FLOAT_COORDS != 0
    }

    #[inline(always)]
    pub(super) fn coord(self, reader: &mut Reader) -> Result<f32, Overrun> {
        if self.is_wide() { reader.coordinate() } else { Ok(f32::from(reader.i16()?) / 8.0) }
    }

    /// A coordinate of a player's or an entity's origin.
    #[inline(always)]
    pub(super) fn origin_coord(self, reader: &mut Reader) -> Result<f32, Overrun> {
        let float = !self.multiview && self.mvd & Self::MVD_FLOAT_ORIGINS != 0;
        if float { reader.coordinate() } else { self.coord(reader) }
    }

    #[inline(always)]
    pub(crate) fn point(self, reader: &mut Reader) -> Result<Vec3, Overrun> {
        Ok(Vec3::new(self.coord(reader)?, self.coord(reader)?, self.coord(reader)?))
    }

    #[inline(always)]
    pub(super) fn angle(self, reader: &mut Reader) -> Result<f32, Overrun> {
        if self.is_wide() { angle16(reader) } else { Ok(f32::from(reader.i8()?) * (360.0 / 256.0)) }
    }

    /// Pitch, yaw and roll.
    #[inline(always)]
    pub(super) fn angles(self, reader: &mut Reader) -> Result<Vec3, Overrun> {
        Ok(Vec3::new(self.angle(reader)?, self.angle(reader)?, self.angle(reader)?))
    }
}

#[inline(always)]
pub(super) fn angle16(reader: &mut Reader) -> Result<f32, Overrun> {
    Ok(f32::from(reader.i16()?) * (360.0 / 65536.0))
}

impl Dialect {
    /// The value that a coordinate has after its journey.
    pub fn rounded(self, point: Vec3) -> Vec3 {
        if self.is_wide() { point } else { (point * 8.0).round() / 8.0 }
    }

    pub(super) fn put_coord(self, out: &mut Writer, value: f32) -> &mut Writer {
        if self.is_wide() { out.f32(value) } else { out.i16((value * 8.0).round() as i16) }
    }

    pub(super) fn put_point(self, out: &mut Writer, point: Vec3) -> &mut Writer {
        point.to_array().into_iter().fold(out, |out, value| self.put_coord(out, value))
    }

    pub(super) fn put_angle(self, out: &mut Writer, degrees: f32) -> &mut Writer {
        if self.is_wide() {
            put_angle16(out, degrees)
        } else {
            out.i8((degrees * (256.0 / 360.0)).round() as i32 as i8)
        }
    }

    pub(super) fn put_angles(self, out: &mut Writer, angles: Vec3) -> &mut Writer {
        angles.to_array().into_iter().fold(out, |out, value| self.put_angle(out, value))
    }
}

pub(super) fn put_angle16(out: &mut Writer, degrees: f32) -> &mut Writer {
    out.i16((degrees * (65536.0 / 360.0)).round() as i32 as i16)
}
