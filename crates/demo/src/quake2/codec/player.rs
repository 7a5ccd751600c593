//! What a player's own client is told about them.

use super::Eighths;
use crate::bytes::{Overrun, Reader, Writer};
use fragmime_core::{Angles, Footwork, MoveTimer};

pub mod motion {
    pub const NORMAL: u8 = 0;
    pub const DEAD: u8 = 2;
    pub const GIBBED: u8 = 3;
    /// A pause, the scoreboard or a camera.
    pub const FROZEN: u8 = 4;
}

pub mod motion_flag {
    pub const CROUCHED: u8 = 1;
    pub const JUMP_HELD: u8 = 2;
    pub const ON_GROUND: u8 = 4;
    pub const WATER_JUMP: u8 = 8;
    pub const LANDING: u8 = 16;
    pub const TELEPORTED: u8 = 32;
}

pub mod stat {
    pub const HEALTH_ICON: usize = 0;
    pub const HEALTH: usize = 1;
    pub const AMMO_ICON: usize = 2;
    pub const AMMO: usize = 3;
    pub const ARMOUR_ICON: usize = 4;
    pub const ARMOUR: usize = 5;
    pub const PICKUP_NAME: usize = 8;
    pub const TIMER_ICON: usize = 9;
    pub const FRAGS: usize = 14;
    pub const FLASHES: usize = 15;
    pub const CHASED: usize = 16;
    pub const COUNT: usize = 32;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerState {
    pub motion: u8,
    pub origin: Eighths,
    pub velocity: Eighths,
    pub flags: u8,
    /// In units of 8 ms.
    pub timer: u8,
    pub gravity: i16,
    /// In quarters of a unit.
    pub eye_height: i8,
    /// Pitch and yaw.
    pub angles: [i16; 2],
    pub gun: u8,
    pub gun_frame: u8,
    pub fov: u8,
    pub stats: [i16; stat::COUNT],
}

impl PlayerState {
    pub fn update(&mut self, reader: &mut Reader) -> Result<(), Overrun> {
        let mask = reader.u16()?;
        let has = |bit: u8| mask & 1 << bit != 0;
        let unused = |bit, length| if has(bit) { length } else { 0 };
        self.motion = reader.optional(has(0), Reader::u8)?.unwrap_or(self.motion);
        self.origin = reader.optional(has(1), Eighths::read)?.unwrap_or(self.origin);
        self.velocity = reader.optional(has(2), Eighths::read)?.unwrap_or(self.velocity);
        self.timer = reader.optional(has(3), Reader::u8)?.unwrap_or(self.timer);
        self.flags = reader.optional(has(4), Reader::u8)?.unwrap_or(self.flags);
        self.gravity = reader.optional(has(5), Reader::i16)?.unwrap_or(self.gravity);
        reader.take(unused(6, 6))?;
        if has(7) {
            self.eye_height = reader.array::<3>()?[2] as i8;
        }
        if has(8) {
            self.angles = [reader.i16()?, reader.i16()?];
        }
        reader.take(unused(8, 2) + unused(9, 3))?;
        self.gun = reader.optional(has(12), Reader::u8)?.unwrap_or(self.gun);
        self.gun_frame = reader.optional(has(13), Reader::u8)?.unwrap_or(self.gun_frame);
        reader.take(unused(13, 6) + unused(10, 4))?;
        self.fov = reader.optional(has(11), Reader::u8)?.unwrap_or(self.fov);
        reader.take(unused(14, 1))?;
        self.update_stats(reader)
    }

    /// In the form of `.mvd2`, which has neither velocity nor flags. Returns whether the player stays.
    pub fn update_multiview(&mut self, reader: &mut Reader) -> Result<bool, Overrun> {
        let mask = reader.u16()?;
        let has = |bit: u8| mask & 1 << bit != 0;
        let unused = |bit, length| if has(bit) { length } else { 0 };
        self.motion = reader.optional(has(0), Reader::u8)?.unwrap_or(self.motion);
        for (part, bit) in self.origin.0.iter_mut().zip([1, 1, 2]) {
            *part = reader.optional(has(bit), Reader::i16)?.unwrap_or(*part);
        }
        if has(3) {
            self.eye_height = reader.array::<3>()?[2] as i8;
        }
        if has(4) {
            self.angles = [reader.i16()?, reader.i16()?];
        }
        reader.take(unused(5, 2) + unused(6, 3))?;
        self.gun = reader.optional(has(9), Reader::u8)?.unwrap_or(self.gun);
        self.gun_frame = reader.optional(has(10), Reader::u8)?.unwrap_or(self.gun_frame);
        reader.take(unused(11, 3) + unused(12, 3) + unused(7, 4) + unused(8, 1) + unused(13, 1))?;
        reader.optional(has(14), |reader| self.update_stats(reader))?;
        Ok(!has(15))
    }

    fn update_stats(&mut self, reader: &mut Reader) -> Result<(), Overrun> {
        let mut mask = reader.u32()?;
        while mask != 0 {
            self.stats[mask.trailing_zeros() as usize] = reader.i16()?;
            mask &= mask - 1;
        }
        Ok(())
    }

    /// Writes what differs from `old`.
    pub fn write(&self, out: &mut Writer, old: &Self) {
        let (mut mask, mut fields) = (0, Writer::default());
        let mut field = |bit: u8, encode: fn(&Self, &mut Writer)| {
            let (mut before, mut now) = (Writer::default(), Writer::default());
            encode(old, &mut before);
            encode(self, &mut now);
            if before.0 != now.0 {
                mask |= 1 << bit;
                fields.bytes(&now.0);
            }
        };
        field(0, |state, out| _ = out.u8(state.motion));
        field(1, |state, out| state.origin.write(out));
        field(2, |state, out| state.velocity.write(out));
        field(3, |state, out| _ = out.u8(state.timer));
        field(4, |state, out| _ = out.u8(state.flags));
        field(5, |state, out| _ = out.i16(state.gravity));
        field(7, |state, out| _ = out.u16(0).i8(state.eye_height));
        field(8, |state, out| _ = out.i16(state.angles[0]).i16(state.angles[1]).i16(0));
        field(12, |state, out| _ = out.u8(state.gun));
        field(13, |state, out| _ = out.u8(state.gun_frame).bytes(&[0; 6]));
        field(11, |state, out| _ = out.u8(state.fov));
        let changed = || (0..stat::COUNT).filter(|&row| self.stats[row] != old.stats[row]);
        out.u16(mask).bytes(&fields.0).u32(changed().map(|row| 1 << row).sum());
        changed().for_each(|row| _ = out.i16(self.stats[row]));
    }

    pub fn view(&self) -> Angles {
        let [pitch, yaw] = self.angles.map(|angle| f32::from(angle) * 360.0 / 65536.0);
        Angles::new(pitch, yaw)
    }

    pub fn angles_of(view: Angles) -> [i16; 2] {
        [view.pitch, view.yaw].map(|degrees| (degrees * 65536.0 / 360.0).round() as i32 as i16)
    }

    pub fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub fn footwork(&self) -> Footwork {
        let timer = MoveTimer {
            left: self.timer,
            landing: self.has(motion_flag::LANDING),
            teleport: self.has(motion_flag::TELEPORTED),
            water_jump: self.has(motion_flag::WATER_JUMP),
        };
        let on_ground = self.has(motion_flag::ON_GROUND);
        Footwork { on_ground, jump_held: self.has(motion_flag::JUMP_HELD), timer }
    }

    pub fn flags_of(footwork: Footwork, crouched: bool) -> u8 {
        let flags = [
            (crouched, motion_flag::CROUCHED),
            (footwork.jump_held, motion_flag::JUMP_HELD),
            (footwork.on_ground, motion_flag::ON_GROUND),
            (footwork.timer.water_jump, motion_flag::WATER_JUMP),
            (footwork.timer.landing, motion_flag::LANDING),
            (footwork.timer.teleport, motion_flag::TELEPORTED),
        ];
        flags.iter().filter(|flag| flag.0).map(|flag| flag.1).sum()
    }

    pub fn is_dead(&self) -> bool {
        matches!(self.motion, motion::DEAD | motion::GIBBED)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn state() -> impl Strategy<Value = PlayerState> {
        let parts = (any::<[[i16; 3]; 3]>(), [0u8..2, 0..2, 0..2, 0..2, 0..2, 0..2], -1i8..1);
        (parts, prop::array::uniform32(-1i16..1)).prop_map(|((wide, narrow, eye_height), stats)| {
            let [motion, flags, timer, gun, gun_frame, fov] = narrow;
            let ([origin, velocity, _], [pitch, yaw, gravity]) = (wide.map(Eighths), wide[2]);
            let angles = [pitch, yaw];
            PlayerState {
                motion,
                origin,
                velocity,
                flags,
                timer,
                gravity,
                eye_height,
                angles,
                gun,
                gun_frame,
                fov,
                stats,
            }
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_change_reads_back(mut old in state(), new in state()) {
            let mut out = Writer::default();
            new.write(&mut out, &old);
            let mut reader = Reader::new(&out.0);
            old.update(&mut reader).unwrap();
            prop_assert_eq!((old, reader.is_empty()), (new, true));
        }
    }
}
