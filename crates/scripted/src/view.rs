//! Turning the view as a hand would: with a limited speed, and without jerks.

use fragmime_core::{Angles, Observation, TICK_S};

const MAX_DEGREES_PER_S: f32 = 720.0;
/// The natural frequency of the turn, in radians a second.
const AIMING_STIFFNESS: f32 = 26.0;
const RUNNING_STIFFNESS: f32 = 14.0;

#[derive(Default)]
pub(super) struct Head {
    /// In degrees a second.
    rate: Angles,
}

impl Head {
    /// How long an aim lags behind a steadily moving target.
    pub const AIMING_LAG_S: f32 = 2.0 / AIMING_STIFFNESS;

    /// A critically damped spring.
    pub fn turn(&mut self, seen: &Observation, wanted: Angles, aiming: bool) -> Angles {
        let stiffness = if aiming { AIMING_STIFFNESS } else { RUNNING_STIFFNESS };
        let pull = |rate: f32, error: f32| {
            let change = stiffness * (stiffness * error - 2.0 * rate) * TICK_S;
            (rate + change).clamp(-MAX_DEGREES_PER_S, MAX_DEGREES_PER_S)
        };
        let error = seen.view.turn_to(wanted);
        self.rate = Angles::new(pull(self.rate.pitch, error.pitch), pull(self.rate.yaw, error.yaw));
        seen.view.turned(self.rate.scaled(TICK_S))
    }
}
