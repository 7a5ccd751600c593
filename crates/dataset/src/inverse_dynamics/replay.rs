//! The body before each command that a player really sent.

use super::{lives::Life, stage::Stage};
use fragmime_arena::{Carried, carry};
use fragmime_core::{Angles, Body, Command, Step, Vec2, Vec3, Viewpoint};
use std::ops::Range;

/// Demos hold positions in eighths and velocities in whole units.
const ORIGIN_GRAIN: f32 = 0.125;
const VELOCITY_GRAIN: f32 = 1.0;
/// An unexplained change of velocity above this is knock-back; after a hit, one above the second.
const KNOCK_SPEED: f32 = 30.0;
const HIT_KNOCK_SPEED: f32 = 6.0;
/// A miss that the timing of a stair or a lift cannot account for.
const KNOCK_DISTANCE: f32 = 20.0;
/// How many anchors ahead a velocity is fitted to, where the recording holds none.
const FITTED_ANCHORS: usize = 4;

/// An exact physics state.
#[derive(Clone, Copy)]
pub(super) struct Anchor {
    /// The command that runs next.
    pub next: usize,
    pub time_ms: u32,
    pub origin: Vec3,
    pub velocity: Option<Vec3>,
    pub after_teleport: bool,
}

/// A step as long as its command.
#[derive(Clone, Copy)]
pub(super) struct Sent {
    pub step: Step,
    pub jumped: bool,
    /// When the recording shows the body, which is a ping after the command was sent.
    pub shown_ms: u32,
}

/// The life's exact states; none unless it is mostly made of them.
pub(super) fn anchors(stage: &Stage, life: &Life) -> Vec<Anchor> {
    let (track, commands) = (&stage.player.track, &stage.player.commands.command);
    let mut anchors: Vec<Anchor> = Vec::new();
    let (mut rows, mut exact_rows) = (0, 0);
    for (index, leg) in life.legs.iter().enumerate() {
        let mut after_teleport = index > 0;
        rows += leg.len();
        for row in leg.clone() {
            let Some(next) = track.after_command[row].map(|ran| ran as usize + 1) else { continue };
            exact_rows += 1;
            if next <= commands.len() && anchors.last().is_none_or(|last| last.next < next) {
                anchors.push(Anchor {
                    next,
                    time_ms: track.time_ms[row],
                    origin: track.origin[row],
                    velocity: track.velocity[row],
                    after_teleport: std::mem::take(&mut after_teleport),
                });
            }
        }
    }
    if exact_rows * 2 < rows { Vec::new() } else { anchors }
}

/// Steps from each exact state to the next; `None` if the life has too few.
pub(super) fn replay(stage: &Stage, life: &Life) -> Option<Vec<Sent>> {
    let anchors = anchors(stage, life);
    let first = anchors.first().filter(|_| anchors.len() > 1)?;
    let mut sent: Vec<Sent> = Vec::new();
    let mut body = anchored(stage, Body::at(first.origin), first);
    let mut arrivals = vec![(0, first.time_ms)];
    for index in 0..anchors.len() - 1 {
        let (from, to, start) = (&anchors[index], &anchors[index + 1], sent.len());
        if from.velocity.is_none() && !to.after_teleport {
            let change = refit_velocity(stage, &mut body, &anchors[index..]);
            if let Some(last) = sent.last_mut().filter(|last| !last.step.teleported) {
                last.step.knocked |= is_knock(stage, change, from.time_ms..to.time_ms);
            }
        }
        run(stage, &mut body, from, to, |step| sent.push(step));
        let span = &mut sent[start..];
        if to.after_teleport {
            arrivals.push((start + mark_teleport(span) + 1, to.time_ms));
        } else if missed(stage, &body, from, to) {
            span.iter_mut().for_each(|sent| sent.step.knocked = true);
        }
        body = anchored(stage, body, to);
    }
    // A bot inside the server has no ping, so a quick turn as it arrives is its own.
    let is_remote = !(stage.player.is_bot && stage.recording.viewpoint == Viewpoint::Server);
    for (index, time_ms) in arrivals.into_iter().filter(|_| is_remote) {
        face_new_view(&mut sent[index..], time_ms);
    }
    Some(sent)
}

fn run(stage: &Stage, body: &mut Body, from: &Anchor, to: &Anchor, mut keep: impl FnMut(Sent)) {
    let commands = &stage.player.commands;
    let shown_ms = |row: usize| {
        let elapsed = (to.time_ms - from.time_ms) as usize * (row - from.next);
        from.time_ms + (elapsed / (to.next - from.next)) as u32
    };
    let mut teleports = to.after_teleport;
    for row in from.next..to.next {
        let (before, command) = (*body, usable(stage, commands.command[row]));
        let scene = stage.scene(shown_ms(row)..shown_ms(row + 1), body.origin);
        let jumped = stage.advance(body, &command, &scene).jumped;
        let teleported =
            teleports && matches!(carry(body, stage.world), Some(Carried::Teleported { .. }));
        teleports &= !teleported;
        let time_ms = commands.time_ms[row];
        let step = Step { time_ms, body: before, command, knocked: false, teleported };
        keep(Sent { step, jumped, shown_ms: shown_ms(row) });
    }
}

/// The command as the server ran it, with keys at 400 wherever that moves the body alike.
pub(super) fn usable(stage: &Stage, command: Command) -> Command {
    let finite =
        |angle: f32| if angle.is_finite() { fragmime_core::wrap_degrees(angle) } else { 0.0 };
    let pitch = stage.recording.rules.game.clamp_pitch(finite(command.view.pitch));
    let view = Angles::new(pitch, finite(command.view.yaw));
    let keys = Vec3::from([command.forward, command.side, command.up].map(f32::from));
    let scaled = keys * (f32::from(super::KEY_SPEED) / keys.truncate().abs().max_element());
    let is_capped = |keys: Vec3| keys.truncate().length() >= stage.recording.physics.max_speed;
    let keys = if is_capped(keys) && is_capped(scaled) { scaled } else { keys };
    let [forward, side, up] = keys.round().to_array().map(|key| key as i16);
    Command { view, forward, side, up, ..command }
}

/// The body moved no more than it takes to agree with the anchor, since it knows finer than the demo.
fn anchored(stage: &Stage, mut body: Body, anchor: &Anchor) -> Body {
    let agree = |ours: Vec3, theirs: Vec3, grain: f32| {
        let apart = (ours - theirs).abs();
        let near = ours.max(theirs - grain).min(theirs + grain);
        Vec3::select(apart.cmplt(Vec3::splat(2.0 * grain)), near, theirs)
    };
    body.origin = agree(body.origin, anchor.origin, ORIGIN_GRAIN);
    if let Some(velocity) = anchor.velocity {
        body.velocity = agree(body.velocity, velocity, VELOCITY_GRAIN);
    }
    stage.settled(body, anchor.time_ms)
}

fn missed(stage: &Stage, body: &Body, from: &Anchor, to: &Anchor) -> bool {
    let change = to.velocity.map_or(0.0, |velocity| velocity.distance(body.velocity));
    is_knock(stage, change, from.time_ms..to.time_ms)
        || body.origin.distance(to.origin) > KNOCK_DISTANCE
}

fn is_knock(stage: &Stage, change: f32, span_ms: Range<u32>) -> bool {
    change > KNOCK_SPEED || change > HIT_KNOCK_SPEED && stage.was_hit(span_ms, 0)
}

/// Corrects the velocity if the body would miss the next anchor, and says by how much.
fn refit_velocity(stage: &Stage, body: &mut Body, anchors: &[Anchor]) -> f32 {
    // Where the body would end up short of the last of `anchors`, and in how many seconds.
    let shortfall = |mut body: Body, anchors: &[Anchor]| {
        let mut seconds = 0.0;
        for pair in anchors.windows(2) {
            let count = |sent: Sent| seconds += f32::from(sent.step.command.msec) / 1000.0;
            run(stage, &mut body, &pair[0], &pair[1], count);
        }
        (anchors[anchors.len() - 1].origin - body.origin, f32::max(seconds, 0.001))
    };
    let miss = |body: Body| shortfall(body, &anchors[..2]).0.abs().max_element();
    let fitted = |count: usize| {
        (0..3).fold(*body, |mut body, _| {
            let (short, seconds) = shortfall(body, &anchors[..=count]);
            body.velocity += short / seconds;
            body
        })
    };
    let unfitted_miss = miss(*body);
    if unfitted_miss < 1.5 * ORIGIN_GRAIN {
        return 0.0;
    }
    // A longer base gives a finer velocity, unless another knock falls inside it.
    let ahead =
        anchors[1..].iter().take(FITTED_ANCHORS).take_while(|it| !it.after_teleport).count();
    let good_enough = (2.0 * ORIGIN_GRAIN).max(unfitted_miss / 20.0).min(unfitted_miss);
    let best = [ahead, 1].into_iter().map(fitted).find(|&body| miss(body) < good_enough);
    let Some(best) = best else { return 0.0 };
    let change = best.velocity.distance(body.velocity);
    *body = stage.settled(best, anchors[0].time_ms);
    change
}

/// The step that took the teleporter; the last one, if the commands alone did not reach it.
fn mark_teleport(span: &mut [Sent]) -> usize {
    let index = span.iter().position(|sent| sent.step.teleported).unwrap_or(span.len() - 1);
    span[index].step.teleported = true;
    index
}

/// A client learns a ping late that a spawn or teleporter has turned it.
/// Gives the commands in between the new view, with keys that push the same way as before.
fn face_new_view(sent: &mut [Sent], told_ms: u32) {
    const SLACK_MS: u32 = 30;
    const LEAST_SNAP: f32 = 10.0;
    let late = sent.iter().take_while(|sent| sent.step.time_ms <= told_ms.saturating_add(SLACK_MS));
    let view = |index: usize| sent[index].step.command.view;
    let turn = |index: usize| {
        let turn = view(index - 1).turn_to(view(index));
        turn.yaw.hypot(turn.pitch)
    };
    let snap = (1..late.count()).max_by(|&one, &other| turn(one).total_cmp(&turn(other)));
    let Some(snap) = snap.filter(|&snap| turn(snap) > LEAST_SNAP) else { return };
    let view = view(snap);
    for Sent { step: Step { command, knocked, .. }, .. } in &mut sent[..snap] {
        // Newer servers turn such commands themselves, and then the old view does not explain them.
        if *knocked {
            command.view = view;
        }
        let keys = Vec2::new(f32::from(command.forward), f32::from(command.side));
        let keys =
            Vec2::from_angle((view.yaw - command.view.yaw).to_radians()).rotate(keys).round();
        *command = Command { view, forward: keys.x as i16, side: keys.y as i16, ..*command };
    }
}
