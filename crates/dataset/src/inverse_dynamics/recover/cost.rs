//! How unlikely a guess is, in squared standard errors.

use super::evidence::{Quality, Tick};
use super::keys::Keys;
use fragmime_core::{Body, Vec3};

/// The error of a mark across the path: rounding, and ticks that are not the player's own.
const NOISE: f32 = 0.35;
/// Height counts less, as a stair or a jump one tick early is far off in height.
const WEIGHTS: Vec3 = Vec3::new(1.0, 1.0, 0.3);
/// Beyond this cost a miss grows only logarithmically, so one bad frame cannot decide.
const OUTLIER: f32 = 20.0;

const SWITCH: f32 = 6.0;
const EACH_KEY: f32 = 2.0;
const AGAINST_SENT_KEYS: f32 = 2.0;
/// Breaks ties against backing, and against holding forward in the air.
const RARER_KEYS: f32 = 0.05;
const SILENT_JUMP: f32 = 25.0;
const JUMP_WITHOUT_SOUNDS: f32 = 8.0;

pub(super) fn knock_cost(after_hit: bool) -> f32 {
    if after_hit { 10.0 } else { 45.0 }
}

/// The cost of the hand's going from one state of keys and jump to the next.
pub(super) fn effort(
    body: &Body,
    (held, held_jump): (Keys, bool),
    (keys, jump): (Keys, bool),
    tick: &Tick,
    quality: Quality,
) -> f32 {
    let switching = match held.changes_to(keys) {
        0 => 0.0,
        changes => SWITCH + EACH_KEY * f32::from(changes),
    };
    let holding = match tick.keys {
        Some(sent) if sent != keys => AGAINST_SENT_KEYS,
        None if keys.forward < 0 || keys.forward > 0 && !body.on_ground => RARER_KEYS,
        _ => 0.0,
    };
    let jumping = match (body.is_swimming() || body.on_ladder, jump) {
        (true, _) if jump != held_jump => SWITCH,
        (true, _) | (false, false) => 0.0,
        _ if tick.jump_heard => 0.0,
        _ if quality.hears_jumps => SILENT_JUMP,
        _ => JUMP_WITHOUT_SOUNDS,
    };
    switching + holding + jumping
}

/// The way from a body to a mark.
pub(super) struct Miss {
    pub cost: f32,
    /// The part that an error in the frame's time explains.
    along: Vec3,
    across: Vec3,
}

impl Miss {
    pub fn new(offset: Vec3, body: &Body, quality: Quality) -> Self {
        let velocity = if body.on_ground { body.velocity.with_z(0.0) } else { body.velocity };
        let (way, course) = (offset * WEIGHTS / NOISE, velocity * WEIGHTS / NOISE);
        let precision = quality.jitter_s.powi(-2);
        let late_s = way.dot(course) / (course.length_squared() + precision);
        let squared = (way - course * late_s).length_squared() + late_s * late_s * precision;
        let along = velocity * late_s;
        Self { cost: OUTLIER * (1.0 + squared / OUTLIER).ln(), along, across: offset - along }
    }

    /// Corrections of origin and velocity: enough to stop drift, too little to stand in for a key.
    pub fn pull(&self, frame_s: f32, doubts_velocity: bool) -> [Vec3; 2] {
        let (across, along) =
            (self.across.clamp_length_max(3.0), self.along.clamp_length_max(20.0));
        let firmness = if doubts_velocity { 3.0 } else { 1.0 };
        [across * 0.4 + along * 0.15, (across * 0.05 + along * 0.01) * (firmness / frame_s)]
    }
}
