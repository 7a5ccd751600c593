//! The player's own body and hands.

use super::schema::group;
use super::{Frame, SPEED, fade, saturate};
use crate::memory::Hands;
use crate::policy::{PITCH, YAW};
use fragmime_core::{Angles, Body};

group! {
    Motion {
        /// The velocity and the level speed, where running is 1.
        even forward: f32,
        odd left: f32,
        even climb: f32,
        even speed: f32,
        /// The direction of travel, fading out at a standstill.
        even course_forward: f32,
        odd course_left: f32,
        /// The velocity over the last 0.4 s.
        even mean_forward: f32,
        odd mean_left: f32,
        /// What holds the body. `water` is 1 at the waist.
        even on_ground: f32,
        even water: f32,
        even crouched: f32,
        even on_ladder: f32,
        /// Of the view; 1 is 30 degrees down.
        even pitch: f32,
        /// In seconds.
        even air_time: f32,
        /// 1 just after a jump, and after a spawn or teleport.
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
    /// Speed is gained in the air only within a few degrees, which these resolve.
    Strafe {
        /// From the view to the direction of travel.
        odd slip: f32,
        /// The velocity along the push of the keys, and across it.
        even speed_along_keys: f32,
        odd speed_across_keys: f32,
    }
}

impl Strafe {
    pub fn of(body: &Body, frame: Frame, hands: &Hands) -> Self {
        let (velocity, push) = (frame.local(body.velocity).truncate(), hands.keys.direction());
        Self {
            slip: saturate(velocity.y, 30.0),
            speed_along_keys: saturate(push.dot(velocity), 50.0),
            speed_across_keys: push.perp_dot(velocity) / SPEED,
        }
    }
}

group! {
    Turns {
        /// The last three turns, the newest first, on the scale of turns.
        odd yaws: [f32; 3],
        even pitches: [f32; 3],
        /// Their means over 0.4 and 1.7 s.
        odd mean_yaws: [f32; 2],
        even mean_pitches: [f32; 2],
        /// The size of the last turn, and 1 for each axis that rested.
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
        /// The keys that are held, with their signs and without.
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
