//! A person's style as a few measured numbers, which the policy is given as inputs.

use crate::policy::{Action, DECISION_S, DECISION_TICKS, PITCH, Stance, YAW};
use crate::reference::Reference;
use crate::weapons::Class;
use fragmime_core::{Step, wrap_degrees};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Style(pub [f32; Self::LEN]);

/// Somebody whose style a bot can play in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Teacher {
    pub style: Style,
    pub minutes: f32,
    /// Whether they had one opponent, and no teammate.
    pub duelled: bool,
    pub reference: Reference,
}

impl Style {
    const MOVEMENT: usize = 8;
    pub const LEN: usize = Self::MOVEMENT + 3;

    /// `firing` is the time spent firing each class of weapon, and `holds_heavy` the share of the
    /// time in which a launcher was owned that a heavy weapon was in hand.
    pub fn measure<'a>(
        stretches: impl Iterator<Item = &'a [Step]>,
        firing: [f32; Class::COUNT],
        holds_heavy: f32,
    ) -> Self {
        let (mut sums, mut count) = ([0.0; Self::MOVEMENT], 1.0);
        for steps in stretches {
            let mut last_keys = None;
            for at in (1..steps.len()).step_by(DECISION_TICKS) {
                let (view, body) = (steps[at - 1].command.view, steps[at].body);
                let Some(action) = Action::recorded(view, &steps[at..]) else { continue };
                let slip =
                    wrap_degrees(body.velocity.truncate().to_angle().to_degrees() - view.yaw);
                let values = [
                    body.speed() / 50.0,
                    f32::from(action.yaw == YAW.rest && action.pitch == PITCH.rest) * 10.0,
                    view.pitch / 5.0,
                    f32::from(action.stance == Some(Stance::Jump) && body.on_ground) / DECISION_S
                        * 10.0,
                    f32::from(YAW.size(action.yaw)),
                    f32::from(PITCH.size(action.pitch)),
                    f32::from(body.speed() > 100.0) * slip.abs() / 10.0,
                    f32::from(last_keys.replace(action.keys) != Some(action.keys)) / DECISION_S,
                ];
                sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += f64::from(value));
                count += 1.0;
            }
        }
        let total = firing.iter().sum::<f32>().max(1e-6);
        let guns = [
            firing[Class::Beam as usize] / total,
            firing[Class::Rocket as usize] / total,
            holds_heavy,
        ];
        Self(std::array::from_fn(|at| match sums.get(at) {
            Some(sum) => (sum / count) as f32,
            None => guns[at - Self::MOVEMENT] * 3.0,
        }))
    }
}

impl Teacher {
    pub(crate) fn is_valid(&self) -> bool {
        self.style.0.iter().all(|it| it.is_finite())
            && (0.0..1e9).contains(&self.minutes)
            && self.reference.is_valid()
    }
}
