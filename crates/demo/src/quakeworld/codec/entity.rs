//! Entities, and the deltas by which they travel.

use super::Dialect;
use crate::bytes::{Overrun, Reader, Writer};
use fragmime_core::Vec3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EntityState {
    /// A row of the model list, from 1.
    pub model: u16,
    pub frame: u8,
    pub skin: u8,
    pub origin: Vec3,
    /// Pitch (positive is up), yaw and roll.
    pub angles: Vec3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EntityDelta {
    pub entity: u16,
    pub remove: bool,
    pub model: Option<u16>,
    pub frame: Option<u8>,
    pub skin: Option<u8>,
    pub origin: [Option<f32>; 3],
    pub angles: [Option<f32>; 3],
}

// The delta's word is in bits 0..16, its second byte in 16..24, and the extension bytes in 24..40.
const NUMBER: u64 = 0x1ff;
const ORIGIN: [u64; 3] = [0x200, 0x400, 0x800];
const ANGLES: [u64; 3] = [1 << 16, 0x1000, 2 << 16];
const FRAME: u64 = 0x2000;
const REMOVE: u64 = 0x4000;
const SECOND_BYTE: u64 = 0x8000;
const MODEL: u64 = 4 << 16;
const COLOUR_MAP: u64 = 8 << 16;
const SKIN: u64 = 16 << 16;
const EFFECTS: u64 = 32 << 16;
const EXTENDED: u64 = 0x80 << 16;
const ALPHA: u64 = 2 << 24;
const HIGH_MODEL: u64 = 8 << 24;
const PLUS_512: u64 = 0x20 << 24;
const PLUS_1024: u64 = 0x40 << 24;
const EXTENDED_AGAIN: u64 = 0x80 << 24;
const TINT: u64 = 0x400 << 24;

impl EntityState {
    /// The fixed layout of baselines and static entities.
    pub(super) fn decode(reader: &mut Reader, dialect: Dialect) -> Result<Self, Overrun> {
        let [model, frame, _colour_map, skin] = reader.array()?;
        let mut state = Self { model: model.into(), frame, skin, ..Self::default() };
        for axis in 0..3 {
            state.origin[axis] = dialect.coord(reader)?;
            state.angles[axis] = dialect.angle(reader)?;
        }
        Ok(state)
    }

    pub(super) fn encode(&self, out: &mut Writer, dialect: Dialect) {
        out.bytes(&[self.model as u8, self.frame, 0, self.skin]);
        for axis in 0..3 {
            dialect.put_coord(out, self.origin[axis]);
            dialect.put_angle(out, self.angles[axis]);
        }
    }
}

impl EntityDelta {
    /// Without extensions, entity and model numbers must be below these.
    pub const ENTITY_LIMIT: u16 = 512;
    pub const MODEL_LIMIT: u16 = 256;
    pub(super) const EXTENDED_ENTITY_LIMIT: usize = 2048;

    pub fn between(entity: u16, from: &EntityState, to: &EntityState) -> Self {
        Self {
            entity,
            remove: false,
            model: (from.model != to.model).then_some(to.model),
            frame: (from.frame != to.frame).then_some(to.frame),
            skin: (from.skin != to.skin).then_some(to.skin),
            origin: changes(from.origin, to.origin),
            angles: changes(from.angles, to.angles),
        }
    }

    pub(super) fn encode(&self, out: &mut Writer, dialect: Dialect) {
        let fields = [
            (REMOVE, self.remove),
            (MODEL, self.model.is_some()),
            (FRAME, self.frame.is_some()),
            (SKIN, self.skin.is_some()),
        ];
        let axes = ORIGIN.into_iter().zip(self.origin).chain(ANGLES.into_iter().zip(self.angles));
        let flags = fields.into_iter().chain(axes.map(|(bit, value)| (bit, value.is_some())));
        let bits =
            flags.filter(|flag| flag.1).fold(u64::from(self.entity), |bits, flag| bits | flag.0);
        match (bits >> 16) as u8 {
            0 => out.u16(bits as u16),
            second => out.u16((bits | SECOND_BYTE) as u16).u8(second),
        };
        out.optional(self.model.map(|model| model as u8), Writer::u8);
        out.optional(self.frame, Writer::u8).optional(self.skin, Writer::u8);
        for axis in 0..3 {
            out.optional(self.origin[axis], |out, value| dialect.put_coord(out, value));
            out.optional(self.angles[axis], |out, value| dialect.put_angle(out, value));
        }
    }

    #[inline(always)]
    pub fn applied_to(&self, base: EntityState) -> EntityState {
        EntityState {
            model: self.model.unwrap_or(base.model),
            frame: self.frame.unwrap_or(base.frame),
            skin: self.skin.unwrap_or(base.skin),
            origin: patched(base.origin, self.origin),
            angles: patched(base.angles, self.angles),
        }
    }

    /// Replaces `deltas` with a list, in order of entity.
    #[inline(always)]
    pub(crate) fn decode_list(
        reader: &mut Reader,
        dialect: Dialect,
        deltas: &mut Vec<Self>,
    ) -> Result<(), Overrun> {
        deltas.clear();
        let mut is_ordered = true;
        while let Some(delta) = Self::decode(reader, dialect)? {
            is_ordered &= deltas.last().is_none_or(|last| last.entity < delta.entity);
            deltas.push(delta);
        }
        if !is_ordered {
            Self::put_in_order(deltas);
        }
        Ok(())
    }

    #[cold]
    fn put_in_order(deltas: &mut Vec<Self>) {
        deltas.sort_by_key(|delta| delta.entity);
        deltas.dedup_by_key(|delta| delta.entity);
    }

    /// `None` for the zero word that ends a list.
    #[inline(always)]
    pub(crate) fn decode(reader: &mut Reader, dialect: Dialect) -> Result<Option<Self>, Overrun> {
        let mut bits = u64::from(reader.u16()?);
        if bits == 0 {
            return Ok(None);
        }
        for (more, shift) in [(SECOND_BYTE, 16), (EXTENDED, 24), (EXTENDED_AGAIN, 32)] {
            if bits & more != 0 && (more == SECOND_BYTE || dialect.fte != 0) {
                bits |= u64::from(reader.u8()?) << shift;
            }
        }
        let has = |bit| bits & bit != 0;
        let entity = (bits & NUMBER) as u16
            + 512 * u16::from(has(PLUS_512))
            + 1024 * u16::from(has(PLUS_1024));
        let mut delta = Self { entity, remove: has(REMOVE), ..Self::default() };
        if delta.remove {
            return Ok(Some(delta));
        }
        delta.model = match (has(MODEL), has(HIGH_MODEL)) {
            (true, high) => Some(u16::from(reader.u8()?) + 256 * u16::from(high)),
            (false, high) => reader.optional(high, Reader::u16)?,
        };
        delta.frame = reader.optional(has(FRAME), Reader::u8)?;
        reader.optional(has(COLOUR_MAP), Reader::u8)?;
        delta.skin = reader.optional(has(SKIN), Reader::u8)?;
        reader.optional(has(EFFECTS), Reader::u8)?;
        for axis in 0..3 {
            if has(ORIGIN[axis]) {
                delta.origin[axis] = Some(dialect.origin_coord(reader)?);
            }
            if has(ANGLES[axis]) {
                delta.angles[axis] = Some(dialect.angle(reader)?);
            }
        }
        reader.take(usize::from(has(ALPHA)) + 3 * usize::from(has(TINT)))?;
        Ok(Some(delta))
    }
}

/// `base` with the components that `changes` has.
#[inline(always)]
pub(crate) fn patched(base: Vec3, changes: [Option<f32>; 3]) -> Vec3 {
    let [x, y, z] = changes;
    Vec3::new(x.unwrap_or(base.x), y.unwrap_or(base.y), z.unwrap_or(base.z))
}

/// The components of `to` that differ from `from`.
pub(crate) fn changes(from: Vec3, to: Vec3) -> [Option<f32>; 3] {
    std::array::from_fn(|axis| (from[axis] != to[axis]).then_some(to[axis]))
}
