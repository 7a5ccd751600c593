//! The server's messages in protocols 26 to 34.

mod entity;
mod message;
mod player;

pub(super) use entity::{Entity, EntityHeader, MAX_ENTITIES, animation, effect, entity_event};
pub(super) use message::{
    DecodeError, Message, ServerData, Sound, flash, op, print_level, read_header, temp,
};
pub(super) use player::{PlayerState, motion, motion_flag, stat};

use crate::bytes::{Overrun, Reader, Writer};
use fragmime_core::Vec3;

/// The protocol of Quake II 3.18 and later, which is the one written.
pub(super) const PROTOCOL: i32 = 34;
pub(super) const FRAME_MS: u32 = 100;
pub(super) const SLOTS: usize = 256;

/// Where each list starts among the configuration strings.
pub(super) mod config {
    pub const TITLE: u16 = 0;
    pub const SKY: u16 = 2;
    pub const STATUS_BAR: u16 = 5;
    pub const AIR_ACCELERATE: u16 = 29;
    pub const MAX_CLIENTS: u16 = 30;
    pub const MAP_CHECKSUM: u16 = 31;
    pub const MODELS: u16 = 32;
    pub const MAP: u16 = MODELS + 1;
    pub const SOUNDS: u16 = 288;
    pub const IMAGES: u16 = 544;
    pub const LIGHTS: u16 = 800;
    pub const ITEMS: u16 = 1056;
    pub const PLAYERS: u16 = 1312;
    /// Free for mods.
    pub const GENERAL: u16 = 1568;
    /// OpenTDM's label for each slot, such as "ann (Home)".
    pub const TEAM_LABELS: u16 = 1824;
    pub const END: u16 = 2080;
}

/// A position or velocity in eighths of a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Eighths(pub [i16; 3]);

impl Eighths {
    pub const LIMIT: f32 = i16::MAX as f32 / 8.0;

    #[inline]
    pub fn read(reader: &mut Reader) -> Result<Self, Overrun> {
        Ok(Self([reader.i16()?, reader.i16()?, reader.i16()?]))
    }

    pub fn write(self, out: &mut Writer) {
        out.i16(self.0[0]).i16(self.0[1]).i16(self.0[2]);
    }

    #[inline]
    pub fn units(self) -> Vec3 {
        Vec3::from(self.0.map(f32::from)) / 8.0
    }
}

impl From<Vec3> for Eighths {
    fn from(units: Vec3) -> Self {
        Self(units.to_array().map(|part| (part * 8.0).round() as i16))
    }
}
