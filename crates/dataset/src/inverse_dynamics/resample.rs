//! Commands of any length, put on the arena's tick.
//!
//! Jumps and teleports fall on tick boundaries, and the ticks between are spread evenly.
//! So every jump still starts from a body on the ground, and the view turns at an even rate.

use super::{jump_key::hold_jumps, replay::Sent, stage::Stage};
use fragmime_core::{Angles, Body, Command, Step, TICK_MS};

/// Short pieces let a client that runs at the tick keep its commands as they are, despite a hitch.
const LONGEST_PIECE: usize = 96;
/// A larger turn within one command is the server setting the view, and is not spread.
const SNAP_DEGREES: f32 = 60.0;

pub(super) fn resample(stage: &Stage, sent: &[Sent]) -> Vec<Step> {
    let mut steps = Vec::with_capacity(sent.len());
    let (mut start, mut moved) = (0, Vec::new());
    for between in sent.chunk_by(|one, next| !one.step.teleported && !next.jumped) {
        let pieces = between.len().div_ceil(LONGEST_PIECE);
        for piece in between.chunks(between.len().div_ceil(pieces)) {
            if is_on_tick(piece) {
                steps.extend(piece.iter().map(|sent| sent.step));
            } else {
                moved.extend(piece[0].jumped.then_some(steps.len()));
                let before = sent[..start].last().filter(|sent| !sent.step.teleported);
                let view = before.unwrap_or(&piece[0]).step.command.view;
                let next_ms = sent.get(start + piece.len()).map(|sent| sent.step.time_ms);
                steps.extend(Piece::new(piece, view, next_ms).ticks(stage));
            }
            start += piece.len();
        }
    }
    steps.iter_mut().for_each(|step| step.command.msec = TICK_MS as u8);
    // On another tick the landing may come a step later, and the key must still be down then.
    hold_jumps(&mut steps, &moved, 0, 2);
    steps
}

fn is_on_tick(piece: &[Sent]) -> bool {
    let excess = piece.iter().map(|sent| i32::from(sent.step.command.msec) - TICK_MS as i32);
    excess.clone().all(|ms| ms.abs() <= 1) && excess.sum::<i32>().abs() <= TICK_MS as i32 / 2
}

/// Commands on the clock of their own lengths.
struct Piece<'a> {
    sent: &'a [Sent],
    ends_ms: Vec<f32>,
    view_before: Angles,
    /// When the command after the piece was sent.
    next_ms: Option<u32>,
}

impl<'a> Piece<'a> {
    fn new(sent: &'a [Sent], view_before: Angles, next_ms: Option<u32>) -> Self {
        let ends = sent.iter().scan(0.0, |clock, sent| {
            *clock += f32::from(sent.step.command.msec);
            Some(*clock)
        });
        Self { sent, ends_ms: ends.collect(), view_before, next_ms }
    }

    fn ticks(&self, stage: &Stage) -> Vec<Step> {
        let length_ms = self.ends_ms[self.sent.len() - 1];
        let count = (length_ms / TICK_MS as f32).round().max(1.0) as usize;
        let tick_ms = length_ms / count as f32;
        let mut ticks: Vec<Step> =
            (0..count).map(|tick| self.tick(stage, tick as f32 * tick_ms, tick_ms)).collect();
        let mut previous = None;
        for (sent, end_ms) in self.sent.iter().zip(&self.ends_ms) {
            let Step { command, knocked, .. } = sent.step;
            let tick_at = |ms: f32| ((ms / tick_ms).max(0.0) as usize).min(count - 1);
            let start_ms = end_ms - f32::from(command.msec);
            // A tap shorter than a tick can fall between two ticks' middles.
            let middle = &mut ticks[tick_at(start_ms.midpoint(*end_ms))].command;
            middle.weapon = command.weapon.or(middle.weapon);
            middle.fire |= command.fire && previous.is_none_or(|it: Command| !it.fire);
            middle.jump |= command.jump && previous.is_none_or(|it| !it.jump);
            for tick in &mut ticks[tick_at(start_ms)..=tick_at(*end_ms)] {
                tick.knocked |= knocked;
            }
            previous = Some(command);
        }
        ticks[0].command.jump |= self.sent[0].jumped;
        ticks[count - 1].teleported = self.sent[self.sent.len() - 1].step.teleported;
        ticks
    }

    fn tick(&self, stage: &Stage, start_ms: f32, tick_ms: f32) -> Step {
        let held = self.sent[self.running_at(start_ms + tick_ms / 2.0).0].step.command;
        let command = Command { view: self.view_at(start_ms + tick_ms), weapon: None, ..held };
        let (time_ms, body) = (self.sent_ms(start_ms), self.body_at(stage, start_ms));
        Step { time_ms, body, command, knocked: false, teleported: false }
    }

    /// The command that is running, and the share of it that has run.
    fn running_at(&self, clock_ms: f32) -> (usize, f32) {
        let index = self.ends_ms.partition_point(|&end| end <= clock_ms).min(self.sent.len() - 1);
        let length_ms = f32::from(self.sent[index].step.command.msec).max(1.0);
        (index, (1.0 - (self.ends_ms[index] - clock_ms) / length_ms).clamp(0.0, 1.0))
    }

    /// A command holds the view as it was at the command's end.
    fn view_at(&self, clock_ms: f32) -> Angles {
        let (index, share) = self.running_at(clock_ms);
        let view = |index: usize| self.sent[index].step.command.view;
        let (from, to) = (index.checked_sub(1).map_or(self.view_before, view), view(index));
        from.lerp(to, if from.turn_to(to).yaw.abs() > SNAP_DEGREES { share.round() } else { share })
    }

    fn sent_ms(&self, clock_ms: f32) -> u32 {
        let (index, share) = self.running_at(clock_ms);
        let Step { time_ms, command, .. } = self.sent[index].step;
        let next_ms = self.sent.get(index + 1).map(|sent| sent.step.time_ms).or(self.next_ms);
        let wait_ms = next_ms.map_or(command.msec.into(), |next| next.saturating_sub(time_ms));
        time_ms.saturating_add((wait_ms as f32 * share).round() as u32)
    }

    fn body_at(&self, stage: &Stage, clock_ms: f32) -> Body {
        let (index, share) = self.running_at(clock_ms);
        let Sent { step: Step { mut body, command, .. }, shown_ms, .. } = self.sent[index];
        let msec = (f32::from(command.msec) * share).round() as u8;
        if msec > 0 {
            let scene = stage.scene(shown_ms..shown_ms.saturating_add(msec.into()), body.origin);
            stage.advance(&mut body, &Command { msec, ..command }, &scene);
        }
        body
    }
}
