//! Players' states and commands.

use super::Dialect;
use super::dialect::{angle16, put_angle16};
use crate::bytes::{Overrun, Reader, Writer};
use fragmime_core::{
    Angles, Command, Powerup, Powerups, Vec3, WeaponId, quakeworld::WEAPONS, wrap_degrees,
};

/// In a server demo an absent field keeps the slot's last value; elsewhere nothing carries over.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlayerUpdate {
    pub slot: u8,
    pub frame: u8,
    pub dead: bool,
    pub origin: [Option<f32>; 3],
    /// Pitch, yaw and roll. On a connection one's own are absent.
    pub angles: [Option<f32>; 3],
    /// Absent in server demos.
    pub velocity: Option<Vec3>,
    pub model: Option<u16>,
    pub effects: Option<u8>,
    pub weapon_frame: Option<u8>,
}

mod multiview {
    pub const FIRST_ORIGIN: u32 = 1;
    pub const FIRST_ANGLE: u32 = 1 << 3;
    pub const EFFECTS: u32 = 1 << 6;
    pub const SKIN: u32 = 1 << 7;
    pub const DEAD: u32 = 1 << 8;
    pub const WEAPON_FRAME: u32 = 1 << 10;
    pub const MODEL: u32 = 1 << 11;
}

mod live {
    pub const AGE: u32 = 1;
    pub const COMMAND: u32 = 1 << 1;
    pub const FIRST_VELOCITY: u32 = 1 << 2;
    pub const MODEL: u32 = 1 << 5;
    pub const SKIN: u32 = 1 << 6;
    pub const EFFECTS: u32 = 1 << 7;
    pub const WEAPON_FRAME: u32 = 1 << 8;
    pub const DEAD: u32 = 1 << 9;
    pub const EXTENDED: u32 = 1 << 15;
    pub const ALPHA: u32 = 1 << 17;
    pub const TINT: u32 = 1 << 19;
    /// Not a flag: this bit of the skin is the ninth of the model.
    pub const SKIN_HIGH_MODEL: u8 = 0x80;
}

impl PlayerUpdate {
    pub const QUAD_GLOW: u8 = 0x40;
    pub const PENT_GLOW: u8 = 0x80;

    /// Those that show on a player.
    #[inline]
    pub fn powerups(effects: u8, is_only_eyes: bool) -> Powerups {
        let mut powerups = Powerups::default();
        powerups.set(Powerup::Damage, effects & Self::QUAD_GLOW != 0);
        powerups.set(Powerup::Invulnerability, effects & Self::PENT_GLOW != 0);
        powerups.set(Powerup::Invisibility, is_only_eyes);
        powerups
    }

    pub(super) fn decode(reader: &mut Reader, dialect: Dialect) -> Result<Self, Overrun> {
        if !dialect.multiview {
            return Self::decode_live(reader, dialect);
        }
        let (head, mut look) = (PlayerHead::decode(reader)?, Look::default());
        head.update(&mut look, reader, dialect)?;
        let (PlayerHead { slot, frame, .. }, dead) = (head, head.is_dead());
        let Look { origin, angles, model, effects, weapon_frame } = look;
        Ok(Self { slot, frame, dead, origin, angles, velocity: None, model, effects, weapon_frame })
    }

    pub(super) fn encode_multiview(&self, out: &mut Writer, dialect: Dialect) {
        use multiview::*;
        let flag = |bit, present| if present { bit } else { 0 };
        let mut flags = flag(DEAD, self.dead)
            | flag(MODEL, self.model.is_some())
            | flag(EFFECTS, self.effects.is_some())
            | flag(WEAPON_FRAME, self.weapon_frame.is_some());
        for axis in 0..3 {
            flags |= flag(FIRST_ORIGIN << axis, self.origin[axis].is_some());
            flags |= flag(FIRST_ANGLE << axis, self.angles[axis].is_some());
        }
        out.u8(self.slot).u16(flags as u16).u8(self.frame);
        for coord in self.origin.into_iter().flatten() {
            dialect.put_coord(out, coord);
        }
        for angle in self.angles.into_iter().flatten() {
            put_angle16(out, angle);
        }
        for byte in [self.model.map(|model| model as u8), self.effects, self.weapon_frame] {
            out.optional(byte, Writer::u8);
        }
    }

    #[inline(always)]
    pub(crate) fn decode_live(reader: &mut Reader, dialect: Dialect) -> Result<Self, Overrun> {
        use live::*;
        let mut update = Self { slot: reader.u8()?, ..Self::default() };
        let mut flags = u32::from(reader.u16()?);
        if dialect.fte & Dialect::FTE_ALPHA != 0 && flags & EXTENDED != 0 {
            flags |= u32::from(reader.u8()?) << 16;
        }
        let has = |bit| flags & bit != 0;
        update.dead = has(DEAD);
        for coord in &mut update.origin {
            *coord = Some(dialect.origin_coord(reader)?);
        }
        update.frame = reader.u8()?;
        reader.optional(has(AGE), Reader::u8)?;
        if has(COMMAND) {
            update.angles = UserCommand::decode_delta(reader, dialect)?.angles.to_array().map(Some);
        }
        let mut velocity = Vec3::ZERO;
        for axis in 0..3 {
            let speed = reader.optional(has(FIRST_VELOCITY << axis), Reader::i16)?;
            velocity[axis] = speed.map_or(0.0, f32::from);
        }
        update.velocity = Some(velocity);
        let model = reader.optional(has(MODEL), Reader::u8)?;
        let skin = reader.optional(has(SKIN), Reader::u8)?.unwrap_or(0);
        update.model = model.map(|low| u16::from(low) | u16::from(skin & SKIN_HIGH_MODEL) << 1);
        update.effects = reader.optional(has(EFFECTS), Reader::u8)?;
        update.weapon_frame = reader.optional(has(WEAPON_FRAME), Reader::u8)?;
        reader.take(usize::from(has(ALPHA)) + 3 * usize::from(has(TINT)))?;
        Ok(update)
    }
}

/// What a server demo sends of a player only when it changes: as `Option`s, or as it stands.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Look<Float = f32, Byte = u8, Index = u16> {
    pub origin: [Float; 3],
    pub angles: [Float; 3],
    pub model: Index,
    pub effects: Byte,
    pub weapon_frame: Byte,
}

/// The fixed part of a player's message in a server demo.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlayerHead {
    pub slot: u8,
    flags: u32,
    frame: u8,
}

impl PlayerHead {
    #[inline(always)]
    pub fn decode(reader: &mut Reader) -> Result<Self, Overrun> {
        let [slot, low, high, frame] = reader.array()?;
        Ok(Self { slot, flags: u16::from_le_bytes([low, high]).into(), frame })
    }

    pub fn is_dead(self) -> bool {
        self.flags & multiview::DEAD != 0
    }

    /// Reads the fields that follow.
    #[inline(always)]
    pub fn update<Float: From<f32>, Byte: From<u8>, Index: From<u16>>(
        self,
        look: &mut Look<Float, Byte, Index>,
        reader: &mut Reader,
        dialect: Dialect,
    ) -> Result<(), Overrun> {
        use multiview::*;
        let has = |bit| self.flags & bit != 0;
        for (axis, coord) in look.origin.iter_mut().enumerate() {
            if has(FIRST_ORIGIN << axis) {
                *coord = dialect.coord(reader)?.into();
            }
        }
        for (axis, angle) in look.angles.iter_mut().enumerate() {
            if has(FIRST_ANGLE << axis) {
                *angle = angle16(reader)?.into();
            }
        }
        if has(MODEL | SKIN | EFFECTS | WEAPON_FRAME) {
            if has(MODEL) {
                look.model = u16::from(reader.u8()?).into();
            }
            reader.optional(has(SKIN), Reader::u8)?;
            if has(EFFECTS) {
                look.effects = reader.u8()?.into();
            }
            if has(WEAPON_FRAME) {
                look.weapon_frame = reader.u8()?.into();
            }
        }
        Ok(())
    }
}

/// A command as the protocol has it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UserCommand {
    pub msec: u8,
    /// Pitch, yaw and roll.
    pub angles: Vec3,
    /// Forward, side and up.
    pub moves: [i16; 3],
    pub buttons: u8,
    pub impulse: u8,
}

const FIRE: u8 = 1;
const JUMP: u8 = 2;

// The bits of a command delta.
const ANGLE_BITS: [u8; 3] = [0x01, 0x80, 0x02];
const MOVE_BITS: [u8; 3] = [0x04, 0x08, 0x10];
const BUTTONS_BIT: u8 = 0x20;
const IMPULSE_BIT: u8 = 0x40;

impl UserCommand {
    /// All that follows `msec` where a demo stores a whole command.
    #[inline(always)]
    pub(crate) fn decode_whole(reader: &mut Reader, msec: u8) -> Result<Self, Overrun> {
        Ok(Self {
            msec,
            angles: Vec3::new(reader.f32()?, reader.f32()?, reader.f32()?),
            moves: [reader.i16()?, reader.i16()?, reader.i16()?],
            buttons: reader.u8()?,
            impulse: reader.u8()?,
        })
    }

    pub(crate) fn encode_whole(&self, out: &mut Writer) {
        let [forward, side, up] = self.moves;
        out.f32(self.angles.x).f32(self.angles.y).f32(self.angles.z);
        out.i16(forward).i16(side).i16(up).u8(self.buttons).u8(self.impulse);
    }

    /// As a client sends it.
    pub fn delta_from(&self, base: &Self) -> Vec<u8> {
        let (mut mask, mut out) = (0, Writer(vec![0]));
        let mut differs = |bit, differs| {
            mask |= if differs { bit } else { 0 };
            differs
        };
        for (axis, bit) in ANGLE_BITS.into_iter().enumerate() {
            if differs(bit, self.angles[axis] != base.angles[axis]) {
                put_angle16(&mut out, self.angles[axis]);
            }
        }
        for ((speed, before), bit) in self.moves.into_iter().zip(base.moves).zip(MOVE_BITS) {
            out.optional(differs(bit, speed != before).then_some(speed), Writer::i16);
        }
        for (byte, before, bit) in
            [(self.buttons, base.buttons, BUTTONS_BIT), (self.impulse, base.impulse, IMPULSE_BIT)]
        {
            out.optional(differs(bit, byte != before).then_some(byte), Writer::u8);
        }
        out.u8(self.msec).0[0] = mask;
        out.0
    }

    /// A delta against the zero command.
    #[inline(always)]
    fn decode_delta(reader: &mut Reader, dialect: Dialect) -> Result<Self, Overrun> {
        let old = dialect.protocol <= 26;
        let mask = reader.u8()?;
        let has = |bit| mask & bit != 0;
        let mut command = Self::default();
        for (axis, bit) in ANGLE_BITS.into_iter().enumerate() {
            let present = has(bit) || old && axis == 1;
            command.angles[axis] = reader.optional(present, angle16)?.unwrap_or(0.0);
        }
        for (speed, bit) in command.moves.iter_mut().zip(MOVE_BITS) {
            if has(bit) {
                *speed = if old { i16::from(reader.i8()?) * 8 } else { reader.i16()? };
            }
        }
        command.buttons = reader.optional(has(BUTTONS_BIT), Reader::u8)?.unwrap_or(0);
        command.impulse = reader.optional(has(IMPULSE_BIT), Reader::u8)?.unwrap_or(0);
        command.msec = reader.optional(!old || has(0x80), Reader::u8)?.unwrap_or(0);
        Ok(command)
    }
}

impl From<UserCommand> for Command {
    #[inline]
    fn from(command: UserCommand) -> Self {
        let [forward, side, up] = command.moves;
        let row = command.impulse.checked_sub(1).filter(|&row| usize::from(row) < WEAPONS.len());
        Self {
            report: None,
            msec: command.msec,
            view: Angles::new(wrap_degrees(command.angles.x), wrap_degrees(command.angles.y)),
            forward,
            side,
            up,
            fire: command.buttons & FIRE != 0,
            jump: command.buttons & JUMP != 0,
            weapon: row.map(WeaponId),
        }
    }
}

impl From<Command> for UserCommand {
    fn from(command: Command) -> Self {
        Self {
            msec: command.msec,
            angles: Vec3::new(command.view.pitch, command.view.yaw, 0.0),
            moves: [command.forward, command.side, command.up],
            buttons: FIRE * u8::from(command.fire) + JUMP * u8::from(command.jump),
            impulse: command.weapon.map_or(0, |weapon| weapon.0 + 1),
        }
    }
}
