//! What the hands do in one decision.

use crate::motion::Keys;
use crate::weapons::SLOTS;
use fragmime_core::{Angles, Step, TICK_MS, TICK_S};
use fragmime_learn::Rng;
use rand::Rng as _;

pub const DECISION_TICKS: usize = 4;
pub const DECISION_MS: u32 = DECISION_TICKS as u32 * TICK_MS;
pub const DECISION_S: f32 = DECISION_TICKS as f32 * TICK_S;

/// Classes of turns: fine for tracking, coarse for flicks, and one for a mouse that is at rest.
#[derive(Clone, Copy)]
pub struct TurnScale {
    degrees: f32,
    width: f32,
    /// The class of no turn, and so the number of classes to either side.
    pub rest: u8,
}

pub const YAW: TurnScale = TurnScale { degrees: 0.3, width: 0.267, rest: 23 };
pub const PITCH: TurnScale = TurnScale { degrees: 0.25, width: 0.36, rest: 15 };
/// Less than demos can record.
const NO_TURN_DEGREES: f32 = 0.004;

impl TurnScale {
    pub const fn classes(self) -> usize {
        2 * self.rest as usize + 1
    }

    pub fn class(self, degrees: f32) -> u8 {
        if degrees.abs() < NO_TURN_DEGREES {
            return self.rest;
        }
        let size = ((self.squash(degrees.abs()) / self.width) as u8).min(self.rest - 1) + 1;
        if degrees < 0.0 { self.rest - size } else { self.rest + size }
    }

    /// The turn that lies a share `within` of the way through the class.
    pub fn degrees(self, class: u8, within: f32) -> f32 {
        if class == self.rest {
            return 0.0;
        }
        let size = (f32::from(self.size(class)) - 1.0 + within) * self.width;
        let degrees = (size.sinh() * self.degrees).max(2.0 * NO_TURN_DEGREES);
        if class < self.rest { -degrees } else { degrees }
    }

    /// Linear for small angles and logarithmic for large ones, as the classes are.
    pub fn squash(self, degrees: f32) -> f32 {
        let x = degrees.abs() / self.degrees;
        (x + (x * x + 1.0).sqrt()).ln().copysign(degrees)
    }

    /// How many classes from rest.
    pub fn size(self, class: u8) -> u8 {
        class.abs_diff(self.rest)
    }

    fn mirrored(self, class: u8) -> u8 {
        2 * self.rest - class
    }
}

/// In water and on ladders, these are up and down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stance {
    #[default]
    Stand,
    Jump,
    Crouch,
}

impl Stance {
    pub const ALL: [Self; 3] = [Self::Stand, Self::Jump, Self::Crouch];
}

/// Weapons go by their slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gun {
    /// It is not ready, so there is nothing to decide.
    #[default]
    Busy,
    Idle,
    Fire(u8),
    Draw(u8),
}

impl Gun {
    pub const CLASSES: usize = 1 + 2 * SLOTS;

    pub fn class(self) -> Option<usize> {
        match self {
            Self::Busy => None,
            Self::Idle => Some(0),
            Self::Fire(slot) => Some(1 + usize::from(slot)),
            Self::Draw(slot) => Some(1 + SLOTS + usize::from(slot)),
        }
    }

    pub fn from_class(class: usize) -> Self {
        match class.checked_sub(1) {
            None => Self::Idle,
            Some(slot) if slot < SLOTS => Self::Fire(slot as u8),
            Some(slot) => Self::Draw((slot - SLOTS) as u8),
        }
    }
}

/// The classes of [`Gun`] that are possible now; none while it is busy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GunMask(u32);

impl GunMask {
    pub fn allows(self, gun: Gun) -> bool {
        gun.class().map_or(self.0 == 0, |class| self.has(class))
    }

    pub(super) fn has(self, class: usize) -> bool {
        self.0 >> class & 1 == 1
    }
}

impl FromIterator<Gun> for GunMask {
    fn from_iter<I: IntoIterator<Item = Gun>>(guns: I) -> Self {
        Self(guns.into_iter().filter_map(Gun::class).fold(0, |bits, class| bits | 1 << class))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    /// Classes of [`YAW`] and [`PITCH`].
    pub yaw: u8,
    pub pitch: u8,
    pub keys: Keys,
    /// `None` where it made no difference, in the air.
    pub stance: Option<Stance>,
    pub gun: Gun,
}

impl Default for Action {
    fn default() -> Self {
        Self { yaw: YAW.rest, pitch: PITCH.rest, keys: Keys::NONE, stance: None, gun: Gun::Busy }
    }
}

impl Action {
    /// What a recorded player did in the first of these steps, starting from `view`. The gun is left busy.
    /// `None` if the steps end or teleport too soon.
    pub fn recorded(view: Angles, steps: &[Step]) -> Option<Self> {
        let steps = steps.get(..=DECISION_TICKS)?;
        let period = &steps[..DECISION_TICKS];
        if period.iter().any(|step| step.teleported) {
            return None;
        }
        let turn = view.turn_to(period[DECISION_TICKS - 1].command.view);
        let rises = |pair: &[Step]| {
            let Step { body, command, .. } = &pair[0];
            if body.is_swimming() || body.on_ladder {
                return command.jump || command.up > 0;
            }
            body.on_ground && command.jump && pair[1].body.velocity.z > body.velocity.z + 150.0
        };
        let sinks =
            |step: &Step| step.body.crouched || (step.command.up < 0 && step.body.is_swimming());
        let stance = match (steps.windows(2).any(rises), sinks(&period[DECISION_TICKS - 1])) {
            (true, _) => Stance::Jump,
            (_, true) => Stance::Crouch,
            _ => Stance::Stand,
        };
        Some(Self {
            yaw: YAW.class(turn.yaw),
            pitch: PITCH.class(turn.pitch),
            keys: Keys::of(&period[DECISION_TICKS / 2].command),
            stance: period.iter().any(|step| is_supported(&step.body)).then_some(stance),
            gun: Gun::Busy,
        })
    }

    pub fn mirrored(self) -> Self {
        Self { yaw: YAW.mirrored(self.yaw), keys: self.keys.mirrored(), ..self }
    }

    /// A turn of these classes. It is drawn within them, so that no class's centre shows.
    pub fn turn(self, rng: &mut Rng) -> Angles {
        Angles::new(PITCH.degrees(self.pitch, rng.r#gen()), YAW.degrees(self.yaw, rng.r#gen()))
    }
}

/// Whether the body has anything to push against.
pub fn is_supported(body: &fragmime_core::Body) -> bool {
    body.on_ground || body.is_swimming() || body.on_ladder
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_played_turn_is_read_back_as_its_class() {
        for scale in [YAW, PITCH] {
            for class in 0..scale.classes() as u8 {
                for within in [0.01, 0.5, 0.99] {
                    let degrees = scale.degrees(class, within);
                    assert_eq!(scale.class(degrees), class);
                    assert_eq!(scale.class(-degrees), scale.mirrored(class));
                }
            }
            assert_eq!(scale.class(180.0), 2 * scale.rest);
        }
    }

    #[test]
    fn a_use_of_the_gun_survives_its_class() {
        assert!((0..Gun::CLASSES).all(|class| Gun::from_class(class).class() == Some(class)));
    }
}
