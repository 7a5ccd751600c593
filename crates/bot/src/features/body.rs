//! The player's own body and hands.

use super::schema::group;
use super::{Frame, SPEED, fade};
use crate::memory::Hands;
use crate::policy::{PITCH, YAW};
use fragmime_core::{Angles, Body};

group! {
    Motion {
        even forward: f32,
        odd left: f32,
        even climb: f32,
        even speed: f32,
        /// The direction of travel, fading out at a standstill.
        even course_forward: f32,
        odd course_left: f32,
        even mean_forward: f32,
        odd mean_left: f32,
        even on_ground: f32,
        even water: f32,
        even crouched: f32,
        even on_ladder: f32,
        even pitch: f32,
        even air_time: f32,
        even just_jumped: f32,
        even just_relocated: f32,
    }
}

impl Motion {
    pub fn of(body: &Body, view: Angles, hands: &Hands) -> Self {
        let frame = Frame::new(body.origin, view);
        let velocity = frame.local(body.velocity) / SPEED;
        let mean = frame.local(hands.mean_velocity.extend(0.0)) / SPEED;
        let course = velocity.truncate() / velocity.truncate().length().max(0.25);
        Self {
            forward: velocity.x,
            left: velocity.y,
            climb: velocity.z,
            speed: body.speed() / SPEED,
            course_forward: course.x,
            course_left: course.y,
            mean_forward: mean.x,
            mean_left: mean.y,
            on_ground: body.on_ground.into(),
            water: f32::from(body.water_level) / 2.0,
            crouched: body.crouched.into(),
            on_ladder: body.on_ladder.into(),
            pitch: view.pitch / 30.0,
            air_time: hands.air_s.min(1.5),
            just_jumped: fade(hands.since_jump_s, 0.8),
            just_relocated: fade(hands.since_relocation_s, 0.4),
        }
    }
}

group! {
    /// The last three turns, and their short and long means.
    Turns {
        odd yaws: [f32; 3],
        even pitches: [f32; 3],
        odd mean_yaws: [f32; 2],
        even mean_pitches: [f32; 2],
        even yaw_size: f32,
        even yaw_rests: f32,
        even pitch_rests: f32,
    }
}

impl Turns {
    pub fn of(hands: &Hands) -> Self {
        let last = hands.turns[0];
        Self {
            yaws: hands.turns.map(|turn| YAW.squash(turn.yaw)),
            pitches: hands.turns.map(|turn| PITCH.squash(turn.pitch)),
            mean_yaws: hands.mean_turns.map(|turn| YAW.squash(turn.yaw)),
            mean_pitches: hands.mean_turns.map(|turn| PITCH.squash(turn.pitch)),
            yaw_size: YAW.squash(last.yaw.abs()),
            yaw_rests: (YAW.class(last.yaw) == YAW.rest).into(),
            pitch_rests: (PITCH.class(last.pitch) == PITCH.rest).into(),
        }
    }
}

group! {
    Fingers {
        even forward: f32,
        odd left: f32,
        even any_forward: f32,
        even any_side: f32,
        /// For each axis, 1 if its keys have just changed.
        even freshness: [f32; 2],
    }
}

impl Fingers {
    pub fn of(hands: &Hands) -> Self {
        let [forward, left] = hands.keys.axes().map(f32::from);
        Self {
            forward,
            left,
            any_forward: forward.abs(),
            any_side: left.abs(),
            freshness: hands.keys_held_s.map(|seconds| fade(seconds, 0.25)),
        }
    }
}

group! {
    /// Means over the last seconds.
    Rhythm {
        even speed: f32,
        even acceleration: f32,
        even climb: f32,
        even yaw_size: f32,
        even pitch_size: f32,
        even yaw_jerk: f32,
        even yaw_reversals: f32,
        even pitch_reversals: f32,
        even rest: f32,
        even pitch: f32,
    }
}

impl Rhythm {
    pub fn of(hands: &Hands) -> Self {
        let it = &hands.rhythm;
        Self {
            speed: it.speed,
            acceleration: it.acceleration,
            climb: it.climb,
            yaw_size: it.yaw_size,
            pitch_size: it.pitch_size,
            yaw_jerk: it.yaw_jerk,
            yaw_reversals: it.yaw_reversals,
            pitch_reversals: it.pitch_reversals,
            rest: it.rest,
            pitch: it.pitch,
        }
    }
}
