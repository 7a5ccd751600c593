//! What a player's own hands and body have just done.

use super::Rhythm;
use crate::motion::Keys;
use crate::policy::{Action, DECISION_S, DECISION_TICKS, YAW};
use fragmime_core::{Angles, Body, Command, TICK_S, Vec2};

/// Of the running means.
const SHORT_S: f32 = 0.4;
pub(super) const LONG_S: f32 = 1.7;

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
    /// At the last decision.
    view: Angles,
    /// The mean turn from there over the ticks since, and how far the last decision ended from its own mean.
    sweep: Vec2,
    overhang: Vec2,
    command: Command,
    climb: f32,
}

pub(super) fn follow(mean: &mut f32, value: f32, seconds: f32) {
    *mean += (value - *mean) * DECISION_S / seconds;
}

fn plane(turn: Angles) -> Vec2 {
    Vec2::new(turn.yaw, turn.pitch)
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
        (self.view, self.sweep, self.overhang) = (view, Vec2::ZERO, Vec2::ZERO);
        (self.mean_velocity, self.since_relocation_s) = (body.velocity.truncate(), 0.0);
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
        self.mean_velocity =
            self.mean_velocity.lerp(body.velocity.truncate(), DECISION_S / SHORT_S);
        let sweep = std::mem::take(&mut self.sweep);
        let smooth = sweep + std::mem::replace(&mut self.overhang, plane(turn) - sweep);
        self.rhythm.update(body, view, [turn, self.turns[1]], smooth);
    }

    /// Each tick, with what was sent.
    pub(crate) fn note(&mut self, command: &Command) {
        self.sweep += plane(self.view.turn_to(command.view)) / DECISION_TICKS as f32;
        let keys = Keys::of(command);
        for ((held_s, before), now) in
            self.keys_held_s.iter_mut().zip(self.keys.axes()).zip(keys.axes())
        {
            *held_s = if before == now { *held_s + TICK_S } else { 0.0 };
        }
        (self.keys, self.command) = (keys, *command);
    }
}
