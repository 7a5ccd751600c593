//! One tick of the run that a skill replays.

use crate::motion::Keys;
use fragmime_core::{Angles, Step, Vec3};
use serde::{Deserialize, Serialize};

/// A replay steers toward where its person was this much later.
const PURSUIT_TICKS: usize = 20;
const WIDEST_CORRECTION: f32 = 30.0;

/// The body before the tick, and what the hands did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub origin: Vec3,
    pub velocity: Vec3,
    pub view: Angles,
    /// From the view of the tick before.
    pub turn: Angles,
    pub keys: Keys,
    pub up: i8,
    pub takes_off: bool,
}

impl Frame {
    pub fn all(steps: &[Step]) -> Vec<Self> {
        let frame = |(at, Step { body, command, .. }): (usize, &Step)| {
            let rises = |next: &Step| next.body.velocity.z > (body.velocity.z + 150.0).max(100.0);
            Self {
                origin: body.origin,
                velocity: body.velocity,
                view: command.view,
                turn: steps[at.saturating_sub(1)].command.view.turn_to(command.view),
                keys: Keys::of(command),
                up: command.up.signum() as i8,
                takes_off: command.jump
                    && !body.is_swimming()
                    && steps.get(at + 1).is_some_and(rises),
            }
        };
        steps.iter().enumerate().map(frame).collect()
    }

    pub(super) fn is_valid(&self) -> bool {
        let angles = [self.view.pitch, self.view.yaw, self.turn.pitch, self.turn.yaw];
        (self.origin + self.velocity).is_finite()
            && angles.iter().all(|it| it.abs() <= 720.0)
            && self.up.unsigned_abs() <= 1
    }
}

/// The degrees to turn from the first frame's view in order to rejoin that person's path.
pub(super) fn pursuit(frames: &[Frame], origin: Vec3, gain: f32) -> f32 {
    let ahead = frames[PURSUIT_TICKS.min(frames.len() - 1)].origin;
    let (theirs, ours) = ((ahead - frames[0].origin).truncate(), (ahead - origin).truncate());
    if theirs.length().min(ours.length()) < 30.0 {
        return 0.0;
    }
    (theirs.angle_to(ours).to_degrees() * gain).clamp(-WIDEST_CORRECTION, WIDEST_CORRECTION)
}
