//! One frame of a track, and running a guess at the hands through it.

use crate::inverse_dynamics::recover::{evidence::Mark, keys::Keys, views::view_at};
use crate::inverse_dynamics::replay::Sent;
use crate::inverse_dynamics::stage::{Scene, Stage};
use fragmime_arena::{Carried, carry};
use fragmime_core::{Angles, Body, Command, Step, TICK_MS};

/// A larger miss of the next frame is no person's doing.
const KNOCK_DISTANCE: f32 = 12.0;
const KNOCK_SPEED: f32 = 120.0;

/// What the hands did during a frame, which is cut into about a command a tick.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Plan {
    /// The commands that reach a server within a frame add up to its length only on average.
    pub length_ms: u32,
    /// Before the command numbered `switch`, and from then on.
    pub keys: [Keys; 2],
    pub switch: usize,
    /// The command at which the jump key goes down.
    pub jump: Option<usize>,
    /// The command from which the crouch key is as the next frame shows.
    pub pose: usize,
    /// The crouch key is held without crouching: to dive, or to go down a ladder.
    pub descends: bool,
}

pub(super) struct Frame<'a> {
    stage: &'a Stage<'a>,
    start_ms: u32,
    pub length_ms: u32,
    pub from: Body,
    pub to: Body,
    /// Knock-back is in the velocity that the frame ends with.
    pub hit: bool,
    /// After each command.
    views: Vec<Angles>,
    scenes: Vec<Scene>,
}

/// The body as the demo has it.
pub(in crate::inverse_dynamics) fn recorded_body(stage: &Stage, row: usize) -> Body {
    let track = &stage.player.track;
    let footwork = track.footwork_at(row).unwrap_or_default();
    let body = Body {
        velocity: track.velocity[row].unwrap_or_default(),
        on_ground: footwork.on_ground,
        jump_held: footwork.jump_held,
        timer: footwork.timer,
        crouched: track.is_crouched(row),
        ..Body::at(track.origin[row])
    };
    stage.settled(body, track.time_ms[row])
}

impl<'a> Frame<'a> {
    /// The frame after `row`, which lies `at` this time among the leg's `marks`.
    pub fn new(
        stage: &'a Stage<'a>,
        row: usize,
        marks: &[Mark],
        views: &[Angles],
        at: f32,
    ) -> Self {
        let track = &stage.player.track;
        let (start_ms, end_ms) = (track.time_ms[row], track.time_ms[row + 1]);
        let length_ms = end_ms - start_ms;
        let count = ((length_ms + TICK_MS / 2) / TICK_MS).max(1);
        let elapsed_ms = |command: u32| length_ms * command / count;
        let view = |command: u32| {
            let view = view_at(marks, views, at + elapsed_ms(command + 1) as f32);
            Angles::new(stage.recording.rules.game.clamp_pitch(view.pitch), view.yaw)
        };
        let scene = |command: u32| {
            let span_ms = start_ms + elapsed_ms(command)..start_ms + elapsed_ms(command + 1);
            stage.scene(span_ms, track.origin[row])
        };
        Self {
            stage,
            start_ms,
            length_ms,
            from: recorded_body(stage, row),
            to: recorded_body(stage, row + 1),
            hit: stage.was_hit(start_ms + 1..end_ms, 0),
            views: (0..count).map(view).collect(),
            scenes: (0..count).map(scene).collect(),
        }
    }

    pub fn commands(&self) -> usize {
        self.views.len()
    }

    pub fn gravity(&self) -> f32 {
        self.stage.recording.physics.gravity
    }

    pub fn holding(&self, keys: Keys) -> Plan {
        let pose = self.commands() / 2;
        Plan {
            length_ms: self.length_ms,
            keys: [keys; 2],
            switch: 0,
            jump: None,
            pose,
            descends: false,
        }
    }

    /// The body that the plan ends with. `keep` gets each command with the body before it.
    pub fn run(&self, plan: &Plan, mut keep: impl FnMut(Sent)) -> Body {
        let (mut body, count, mut has_jumped) = (self.from, self.commands() as u32, false);
        for (index, (&view, scene)) in self.views.iter().zip(&self.scenes).enumerate() {
            let jump = match plan.jump {
                Some(first) => index >= first && (!has_jumped || self.to.jump_held),
                None => self.from.jump_held && self.to.jump_held,
            };
            let crouch = plan.descends
                || if index < plan.pose { self.from.crouched } else { self.to.crouched };
            let [began, ended] = [0, 1].map(|more| plan.length_ms * (index as u32 + more) / count);
            let keys = plan.keys[usize::from(index >= plan.switch)];
            let command =
                Command { msec: (ended - began) as u8, ..keys.command(view, jump, crouch) };
            let time_ms = self.start_ms + self.length_ms * index as u32 / count;
            let step = Step { time_ms, body, command, knocked: false, teleported: false };
            let jumped = self.stage.advance(&mut body, &command, scene).jumped;
            has_jumped |= jumped;
            keep(Sent { step, jumped, shown_ms: time_ms });
        }
        body
    }

    /// The server deals out damage after a frame's commands, so its push comes with the last.
    pub fn sent(&self, plan: &Plan) -> Vec<Sent> {
        let mut sent = Vec::with_capacity(self.commands());
        let end = self.run(plan, |it| sent.push(it));
        let first_knocked = if end.origin.distance(self.to.origin) > KNOCK_DISTANCE {
            0
        } else {
            sent.len()
                - usize::from(self.hit || end.velocity.distance(self.to.velocity) > KNOCK_SPEED)
        };
        sent[first_knocked..].iter_mut().for_each(|it| it.step.knocked = true);
        sent
    }

    /// The demo does not show the way in, so the keys stay as they were.
    pub fn run_into_teleporter(&self, held: Keys) -> Vec<Sent> {
        let mut sent = Vec::with_capacity(self.commands());
        self.run(&self.holding(held), |it| sent.push(it));
        let is_taken = |it: &Sent| {
            matches!(
                carry(&mut { it.step.body }, self.stage.world),
                Some(Carried::Teleported { .. })
            )
        };
        let count = sent.iter().position(is_taken).unwrap_or(sent.len()).max(1);
        sent.truncate(count);
        sent[count - 1].step.teleported = true;
        sent
    }
}
