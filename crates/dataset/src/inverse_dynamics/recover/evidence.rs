//! What a recording says about each tick of one leg.

use super::keys::Keys;
use super::views::view_at;
use crate::inverse_dynamics::stage::Stage;
use fragmime_core::{Angles, Command, EventKind, SoundKind, TICK_MS, Vec3};
use std::ops::Range;

/// How far from a sound or a hit its effect on the track may lie, besides the frame's length.
const EVENT_SLACK_MS: u32 = 20;

/// How far a track can be trusted.
#[derive(Clone, Copy)]
pub(super) struct Quality {
    /// The typical error of a frame's time.
    pub jitter_s: f32,
    pub hears_jumps: bool,
}

impl Quality {
    pub fn of(stage: &Stage) -> Self {
        let whole = 0..stage.recording.duration_ms;
        let hears_jumps = stage.happened(whole, 0, |kind| is_jump_sound(stage, kind));
        Self { jitter_s: jitter_s(stage), hears_jumps }
    }
}

fn is_jump_sound(stage: &Stage, kind: EventKind) -> bool {
    matches!(kind, EventKind::Sound { player, kind: SoundKind::Jump, .. } if player == Some(stage.id))
}

/// A running player's speed hardly changes from frame to frame, so what seems a change is timing.
fn jitter_s(stage: &Stage) -> f32 {
    const UNKNOWN_S: f32 = 0.004;
    let track = &stage.player.track;
    let lateness = |(times, origins): (&[u32], &[Vec3])| {
        let [first, second] = [0, 1].map(|at| (origins[at + 1] - origins[at]).truncate().length());
        let seconds = |at: usize| (times[at] - times[0]) as f32 / 1000.0;
        let speed = (first + second) / seconds(2);
        (250.0..700.0).contains(&speed).then(|| (first / speed - seconds(1)).abs())
    };
    let mut errors: Vec<f32> =
        track.time_ms.windows(3).zip(track.origin.windows(3)).filter_map(lateness).collect();
    errors.sort_unstable_by(f32::total_cmp);
    errors.get(errors.len() * 3 / 5).map_or(UNKNOWN_S, |error| error.max(0.001))
}

/// A recorded position.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    /// Ticks since the start of the leg.
    pub at: f32,
    pub origin: Vec3,
}

pub(super) struct Tick {
    pub time_ms: u32,
    pub view: Angles,
    /// The first mark after the start of the tick.
    pub next_mark: usize,
    pub jump_heard: bool,
    pub hit: bool,
    pub crouched: bool,
    /// As sent, in a demo that has commands but no exact states.
    pub keys: Option<Keys>,
}

impl Tick {
    pub fn command(&self, keys: Keys, jump: bool) -> Command {
        keys.command(self.view, jump, self.crouched)
    }
}

pub(super) struct Evidence {
    pub marks: Vec<Mark>,
    pub ticks: Vec<Tick>,
}

impl Evidence {
    pub fn gather(stage: &Stage, rows: Range<usize>, end_ms: u32) -> Self {
        let track = &stage.player.track;
        let start_ms = track.time_ms[rows.start];
        let mut rows: Vec<usize> = rows.collect();
        rows.dedup_by_key(|row| track.time_ms[*row]);
        let mark = |&row: &usize| Mark {
            at: (track.time_ms[row] - start_ms) as f32 / TICK_MS as f32,
            origin: track.origin[row],
        };
        let marks: Vec<Mark> = rows.iter().map(mark).collect();
        let views: Vec<Angles> = rows.iter().map(|&row| track.view[row]).collect();
        let tick = |index: u32| {
            let time_ms = start_ms + index * TICK_MS;
            let next_mark = marks.partition_point(|mark| mark.at <= index as f32);
            let shown_ms = rows.get(next_mark).map_or(end_ms, |&row| track.time_ms[row]);
            let span_ms = time_ms..shown_ms;
            let view = view_at(&marks, &views, index as f32 + 1.0);
            Tick {
                time_ms,
                view: Angles::new(stage.recording.rules.game.clamp_pitch(view.pitch), view.yaw),
                next_mark,
                jump_heard: stage
                    .happened(span_ms.clone(), EVENT_SLACK_MS, |kind| is_jump_sound(stage, kind)),
                hit: stage.was_hit(span_ms, EVENT_SLACK_MS),
                crouched: track.is_crouched(rows[next_mark.min(rows.len() - 1)]),
                keys: sent_keys(stage, time_ms),
            }
        };
        let mut ticks: Vec<Tick> = (0..(end_ms - start_ms) / TICK_MS).map(tick).collect();
        face_new_view(&mut ticks);
        Self { marks, ticks }
    }
}

/// After a spawn or a teleport, a demo shows the old view until the client has heard of the new one.
/// That swing is no hand's, so the leg starts with the view that it ends in.
fn face_new_view(ticks: &mut [Tick]) {
    const PING_TICKS: usize = 8;
    const LEAST_SWING: f32 = 12.0;
    let swings = |pair: &[Tick]| pair[0].view.turn_to(pair[1].view).yaw.abs() > LEAST_SWING;
    if let Some(last) = ticks.windows(2).take(PING_TICKS).rposition(swings) {
        let view = ticks[last + 1].view;
        ticks[..=last].iter_mut().for_each(|tick| tick.view = view);
    }
}

fn sent_keys(stage: &Stage, time_ms: u32) -> Option<Keys> {
    let commands = &stage.player.commands;
    let row = commands.time_ms.partition_point(|&time| time < time_ms);
    let is_near = commands.time_ms.get(row)? - time_ms < 4 * TICK_MS;
    is_near.then(|| Keys::of(&commands.command[row]))
}
