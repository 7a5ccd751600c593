//! Entities, sent as changes to an earlier state.

use super::Eighths;
use crate::bytes::{Overrun, Reader, Writer};
use fragmime_core::{Angles, wrap_degrees};

pub const MAX_ENTITIES: usize = 1024;

pub mod entity_event {
    pub const ITEM_RETURN: u8 = 1;
    pub const FOOTSTEP: u8 = 2;
    pub const SHORT_FALL: u8 = 3;
    pub const FALL: u8 = 4;
    pub const FAR_FALL: u8 = 5;
    /// Also a spawn.
    pub const TELEPORT: u8 = 6;
}

pub mod effect {
    pub const ROTATING: u32 = 1;
    pub const BLASTER: u32 = 8;
    pub const ROCKET: u32 = 16;
    pub const GRENADE: u32 = 32;
    pub const HYPERBLASTER: u32 = 64;
    pub const BFG: u32 = 128;
    pub const QUAD: u32 = 0x8000;
    pub const INVULNERABLE: u32 = 0x1_0000;
}

/// The frames of the player model.
pub mod animation {
    use std::ops::Range;

    pub const STAND: Range<u16> = 0..40;
    pub const RUN: Range<u16> = 40..46;
    pub const JUMP: Range<u16> = 66..72;
    pub const CROUCH: Range<u16> = 135..154;
    pub const CROUCH_WALK: Range<u16> = 154..160;
    pub const ANY_CROUCH: Range<u16> = 135..173;
    pub const DEATH: Range<u16> = 178..184;
    pub const ANY_DEATH: Range<u16> = 173..198;
}

const X: u32 = 1;
const Y: u32 = 1 << 1;
const YAW: u32 = 1 << 2;
const ROLL: u32 = 1 << 3;
const FRAME_8: u32 = 1 << 4;
const EVENT: u32 = 1 << 5;
const REMOVE: u32 = 1 << 6;
const WIDE_NUMBER: u32 = 1 << 8;
const Z: u32 = 1 << 9;
const PITCH: u32 = 1 << 10;
const MODEL: u32 = 1 << 11;
const FRAME_16: u32 = 1 << 17;
const HELD_MODEL: u32 = 1 << 20;
const MORE_MODELS: u32 = 3 << 21;
const OLD_ORIGIN: u32 = 1 << 24;
const LOOPING_SOUND: u32 = 1 << 26;
const SOLID: u32 = 1 << 27;

const ORIGIN: [u32; 3] = [X, Y, Z];
const ANGLES: [u32; 3] = [PITCH, YAW, ROLL];

/// The bits for a field of one byte and of two; both mean four.
#[derive(Clone, Copy)]
struct Widths(u32, u32);

const SKIN: Widths = Widths(1 << 16, 1 << 25);
const EFFECTS: Widths = Widths(1 << 14, 1 << 19);
const RENDER_FLAGS: Widths = Widths(1 << 12, 1 << 18);
/// The fields before the origin that seldom change.
const LOOKS: u32 = MODEL
    | HELD_MODEL
    | MORE_MODELS
    | FRAME_16
    | SKIN.both()
    | EFFECTS.both()
    | RENDER_FLAGS.both();

/// Aligned, as every frame copies all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Entity {
    pub number: u16,
    pub model: u8,
    pub held_model: u8,
    pub frame: u16,
    pub skin: u32,
    pub effects: u32,
    pub origin: Eighths,
    /// Pitch, yaw and roll.
    pub angles: [u8; 3],
    /// Lasts for one frame.
    pub event: u8,
    pub solid: u16,
}

#[derive(Clone, Copy, Debug)]
pub struct EntityHeader {
    mask: u32,
    /// 0 ends a list.
    pub number: u16,
}

impl EntityHeader {
    pub const END: Self = Self { mask: 0, number: 0 };

    pub fn removing(number: u16) -> Self {
        Self { mask: REMOVE, number }
    }

    pub fn removes(self) -> bool {
        self.mask & REMOVE != 0
    }

    #[inline(always)]
    pub fn read(reader: &mut Reader) -> Result<Self, Overrun> {
        let mut mask = u32::from(reader.u8()?);
        for shift in [8, 16, 24] {
            if mask & 1 << (shift - 1) != 0 {
                mask |= u32::from(reader.u8()?) << shift;
            }
        }
        let number = if mask & WIDE_NUMBER != 0 { reader.u16()? } else { reader.u8()?.into() };
        Ok(Self { mask, number })
    }

    pub fn write(self, out: &mut Writer) {
        let mask = self.mask | if self.number > 255 { WIDE_NUMBER } else { 0 };
        let last = mask.max(1).ilog2() as usize / 8;
        for (place, byte) in mask.to_le_bytes().into_iter().enumerate().take(last + 1) {
            out.u8(if place < last { byte | 0x80 } else { byte });
        }
        if self.number > 255 {
            out.u16(self.number)
        } else {
            out.u8(self.number as u8)
        };
    }
}

impl Widths {
    const fn both(self) -> u32 {
        self.0 | self.1
    }

    #[inline(always)]
    fn read(self, reader: &mut Reader, mask: u32, old: u32) -> Result<u32, Overrun> {
        Ok(match (mask & self.0 != 0, mask & self.1 != 0) {
            (false, false) => old,
            (true, false) => reader.u8()?.into(),
            (false, true) => reader.u16()?.into(),
            (true, true) => reader.u32()?,
        })
    }

    /// Writes a changed value, and returns its bits. Clients take two bytes as signed.
    fn write(self, out: &mut Writer, old: u32, new: u32) -> u32 {
        let (length, bits) = match new {
            _ if new == old => (0, 0),
            ..0x100 => (1, self.0),
            0x100..0x8000 => (2, self.1),
            _ => (4, self.both()),
        };
        out.bytes(&new.to_le_bytes()[..length]);
        bits
    }
}

impl Entity {
    pub const PLAYER_MODEL: u8 = 255;
    pub const STANDING: u16 = 8290;
    pub const CROUCHING: u16 = 4194;
    pub const BRUSH: u16 = 31;

    /// Reads the fields that follow the header.
    #[inline(always)]
    pub fn update(&mut self, reader: &mut Reader, header: EntityHeader) -> Result<(), Overrun> {
        let has = |bit| header.mask & bit != 0;
        self.number = header.number;
        if has(LOOKS) {
            self.update_looks(reader, header.mask)?;
        } else if has(FRAME_8) {
            self.frame = reader.u8()?.into();
        }
        for (part, bit) in self.origin.0.iter_mut().zip(ORIGIN) {
            *part = reader.optional(has(bit), Reader::i16)?.unwrap_or(*part);
        }
        for (angle, bit) in self.angles.iter_mut().zip(ANGLES) {
            *angle = reader.optional(has(bit), Reader::u8)?.unwrap_or(*angle);
        }
        reader.take(6 * usize::from(has(OLD_ORIGIN)) + usize::from(has(LOOPING_SOUND)))?;
        self.event = reader.optional(has(EVENT), Reader::u8)?.unwrap_or(0);
        self.solid = reader.optional(has(SOLID), Reader::u16)?.unwrap_or(self.solid);
        Ok(())
    }

    #[inline(always)]
    fn update_looks(&mut self, reader: &mut Reader, mask: u32) -> Result<(), Overrun> {
        let has = |bit| mask & bit != 0;
        self.model = reader.optional(has(MODEL), Reader::u8)?.unwrap_or(self.model);
        self.held_model = reader.optional(has(HELD_MODEL), Reader::u8)?.unwrap_or(self.held_model);
        reader.take((mask & MORE_MODELS).count_ones() as usize)?;
        self.frame = reader.optional(has(FRAME_8), Reader::u8)?.map_or(self.frame, u16::from);
        self.frame = reader.optional(has(FRAME_16), Reader::u16)?.unwrap_or(self.frame);
        self.skin = SKIN.read(reader, mask, self.skin)?;
        self.effects = EFFECTS.read(reader, mask, self.effects)?;
        RENDER_FLAGS.read(reader, mask, 0).map(drop)
    }

    /// Writes the header and the fields that differ from `old`.
    /// A client slides an entity that `appears` in from its old origin, so that is sent too.
    pub fn write(&self, out: &mut Writer, old: &Self, appears: bool) {
        let mut fields = Writer::default();
        let changed = |fields: &mut Writer, bit, old: &[u8], new: &[u8]| {
            if old == new {
                return 0;
            }
            fields.bytes(new);
            bit
        };
        let mut mask = changed(&mut fields, MODEL, &[old.model], &[self.model]);
        mask |= changed(&mut fields, HELD_MODEL, &[old.held_model], &[self.held_model]);
        mask |= Widths(FRAME_8, FRAME_16).write(&mut fields, old.frame.into(), self.frame.into());
        mask |= SKIN.write(&mut fields, old.skin, self.skin);
        mask |= EFFECTS.write(&mut fields, old.effects, self.effects);
        for ((old, new), bit) in old.origin.0.iter().zip(self.origin.0).zip(ORIGIN) {
            mask |= changed(&mut fields, bit, &old.to_le_bytes(), &new.to_le_bytes());
        }
        for ((&old, new), bit) in old.angles.iter().zip(self.angles).zip(ANGLES) {
            mask |= changed(&mut fields, bit, &[old], &[new]);
        }
        if appears && self.origin != old.origin {
            self.origin.write(&mut fields);
            mask |= OLD_ORIGIN;
        }
        mask |= changed(&mut fields, EVENT, &[0], &[self.event]);
        mask |= changed(&mut fields, SOLID, &old.solid.to_le_bytes(), &self.solid.to_le_bytes());
        EntityHeader { mask, number: self.number }.write(out);
        out.bytes(&fields.0);
    }

    /// A player's model leans by a third of their pitch.
    pub fn view(&self) -> Angles {
        let degrees = |angle: u8| wrap_degrees(f32::from(angle) * 360.0 / 256.0);
        Angles::new((degrees(self.angles[0]) * 3.0).clamp(-89.0, 89.0), degrees(self.angles[1]))
    }

    pub fn angles_of(view: Angles) -> [u8; 3] {
        [view.pitch, view.yaw, 0.0].map(|degrees| (degrees * 256.0 / 360.0).round() as i32 as u8)
    }

    pub fn is_living_player(&self) -> bool {
        self.model == Self::PLAYER_MODEL && !animation::ANY_DEATH.contains(&self.frame)
    }

    /// Some recorders write every box alike, which leaves only the animation.
    pub fn is_crouching(&self) -> bool {
        match self.solid {
            Self::CROUCHING => true,
            Self::STANDING => false,
            _ => animation::ANY_CROUCH.contains(&self.frame),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn entity() -> impl Strategy<Value = Entity> {
        let wide = || prop_oneof![0u32..3, 0u32..0x1_0000, any::<u32>()];
        let parts =
            (any::<[u8; 3]>(), 0u16..600, wide(), wide(), any::<([i16; 3], [u8; 3], u16)>());
        parts.prop_map(|([model, held_model, event], frame, skin, effects, rest)| {
            let (origin, angles, solid) = (Eighths(rest.0), rest.1, rest.2);
            Entity {
                number: 0,
                model,
                held_model,
                frame,
                skin,
                effects,
                origin,
                angles,
                event,
                solid,
            }
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_change_reads_back(mut old in entity(), new in entity(), number in 1u16..1024, appears: bool) {
            let (new, mut out) = (Entity { number, ..new }, Writer::default());
            new.write(&mut out, &old, appears);
            let mut reader = Reader::new(&out.0);
            let header = EntityHeader::read(&mut reader).unwrap();
            old.update(&mut reader, header).unwrap();
            prop_assert_eq!((old, reader.is_empty()), (new, true));
        }
    }
}
