//! What a player's own hands and body have just done.

use crate::motion::Keys;
use crate::policy::{Action, DECISION_S, PITCH, YAW};
use fragmime_core::{Angles, Body, Command, TICK_S, Vec2};

/// Of the running means.
const SHORT_S: f32 = 0.4;
const LONG_S: f32 = 1.7;

#[derive(Clone, Debug, Default)]
pub struct Hands {
    /// The turn in each of the last decisions, newest first.
    pub turns: [Angles; 3],
    /// Over the short and the long time.
    pub mean_turns: [Angles; 2],
    pub keys: Keys,
    /// How long the forward or back key, and the side key, have been as they are.
    pub keys_held_s: [f32; 2],
    pub air_s: f32,
    pub since_jump_s: f32,
    pub since_relocation_s: f32,
    /// Over the short time.
    pub mean_velocity: Vec2,
    pub rhythm: Rhythm,
    view: Angles,
    velocity: Vec2,
    mean_forward: f32,
    command: Command,
    climb: f32,
    /// The sign of the last turn of the yaw and the pitch that had one.
    sense: [f32; 2],
}

/// Long means of how restless the hands are.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rhythm {
    pub speed: f32,
    pub top_speed: f32,
    /// How far the speed strays from its mean; likewise the pitch.
    pub speed_swing: f32,
    pub pitch_swing: f32,
    pub slip: f32,
    pub acceleration: f32,
    pub climb: f32,
    pub yaw_size: f32,
    pub pitch_size: f32,
    pub yaw_jerk: f32,
    pub pitch_jerk: f32,
    /// How far a turn goes on as it went two decisions before.
    pub yaw_steadiness: f32,
    pub pitch_steadiness: f32,
    /// How far the forward speed is from its short mean.
    pub swerve: f32,
    pub yaw_reversals: f32,
    pub pitch_reversals: f32,
    pub rest: f32,
    pub pitch: f32,
}

fn follow(mean: &mut f32, value: f32, seconds: f32) {
    *mean += (value - *mean) * DECISION_S / seconds;
}

impl Hands {
    /// The turn and the keys of the last decision.
    pub fn last_motion(&self) -> Action {
        Action { yaw: YAW.class(self.turns[0].yaw), keys: self.keys, ..Action::default() }
    }

    /// Each tick, before the decision if there is one.
    pub(crate) fn feel(&mut self, body: &Body) {
        let took_off =
            self.air_s == 0.0 && self.command.jump && body.velocity.z > self.climb + 150.0;
        self.since_jump_s = if took_off { 0.0 } else { self.since_jump_s + TICK_S };
        self.air_s = if crate::policy::is_supported(body) { 0.0 } else { self.air_s + TICK_S };
        self.since_relocation_s += TICK_S;
        self.climb = body.velocity.z;
    }

    /// The game has set the view, and no hand turned it.
    pub(crate) fn relocate(&mut self, body: &Body, view: Angles) {
        (self.view, self.velocity) = (view, body.velocity.truncate());
        (self.mean_velocity, self.since_relocation_s) = (self.velocity, 0.0);
        self.since_jump_s = self.since_jump_s.max(2.0);
    }

    /// At each decision.
    pub(crate) fn look_back(&mut self, body: &Body, view: Angles) {
        let turn = std::mem::replace(&mut self.view, view).turn_to(view);
        self.turns = [turn, self.turns[0], self.turns[1]];
        for (mean, seconds) in self.mean_turns.iter_mut().zip([SHORT_S, LONG_S]) {
            follow(&mut mean.yaw, turn.yaw, seconds);
            follow(&mut mean.pitch, turn.pitch, seconds);
        }
        let velocity = body.velocity.truncate();
        let change = std::mem::replace(&mut self.velocity, velocity).distance(velocity);
        self.mean_velocity = self.mean_velocity.lerp(velocity, DECISION_S / SHORT_S);

        let mut reverses = |axis: usize, degrees: f32| {
            let sense = if degrees.abs() < 0.2 { self.sense[axis] } else { degrees.signum() };
            f32::from(std::mem::replace(&mut self.sense[axis], sense) * sense < 0.0)
        };
        let rests = [YAW.class(turn.yaw), PITCH.class(turn.pitch)] == [YAW.rest, PITCH.rest];
        let forward = velocity.dot(view.heading()) / 320.0;
        follow(&mut self.mean_forward, forward, SHORT_S);
        let steadiness = |now: f32, then: f32| 4.0 * now * then / (now * now + then * then + 0.1);
        let it = &mut self.rhythm;
        let (speed, pitch) = (body.speed() / 320.0, view.pitch / 15.0);
        it.top_speed = it.top_speed.max(speed.min(2.0));
        for (mean, value) in [
            (&mut it.top_speed, speed.max(1.0)),
            (&mut it.speed_swing, (speed - it.speed).abs() * 3.0),
            (&mut it.pitch_swing, (pitch - it.pitch).abs() * 2.0),
            (&mut it.slip, velocity.normalize_or_zero().dot(view.heading())),
            (&mut it.speed, speed),
            (&mut it.acceleration, change.min(200.0) / 30.0),
            (&mut it.climb, body.velocity.z.abs() / 100.0),
            (&mut it.yaw_size, YAW.squash(turn.yaw.abs())),
            (&mut it.pitch_size, PITCH.squash(turn.pitch.abs())),
            (&mut it.yaw_jerk, YAW.squash((turn.yaw - self.turns[1].yaw).abs())),
            (&mut it.pitch_jerk, PITCH.squash((turn.pitch - self.turns[1].pitch).abs())),
            (&mut it.yaw_steadiness, steadiness(turn.yaw, self.turns[2].yaw)),
            (&mut it.pitch_steadiness, steadiness(turn.pitch, self.turns[2].pitch)),
            (&mut it.swerve, (forward - self.mean_forward).abs() * 4.0),
            (&mut it.yaw_reversals, reverses(0, turn.yaw) * 8.0),
            (&mut it.pitch_reversals, reverses(1, turn.pitch) * 8.0),
            (&mut it.rest, f32::from(rests) * 2.0),
            (&mut it.pitch, pitch),
        ] {
            follow(mean, value, LONG_S);
        }
    }

    /// Each tick, with what was sent.
    pub(crate) fn note(&mut self, command: &Command) {
        let keys = Keys::of(command);
        for ((held_s, before), now) in
            self.keys_held_s.iter_mut().zip(self.keys.axes()).zip(keys.axes())
        {
            *held_s = if before == now { *held_s + TICK_S } else { 0.0 };
        }
        (self.keys, self.command) = (keys, *command);
    }
}
