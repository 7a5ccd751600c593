//! Recovery where every frame holds the whole state of the movement step, as a Quake II demo does for
//! its recorder. Each frame is then a puzzle of its own: which commands lead from one state to the next?
//!
//! The fit changes one unknown at a time: the keys, with at most one change in a frame; the command at
//! which jump or crouch changes; and the frame's length, as the commands between two frames last 100 ms
//! only on average.

mod fit;
mod frame;

use super::evidence::Mark;
use super::keys::Keys;
use crate::inverse_dynamics::{lives::Life, replay::Sent, stage::Stage};
use fragmime_core::Angles;
use frame::Frame;
use std::ops::Range;

pub(in crate::inverse_dynamics) use frame::recorded_body;

/// The commands that lead from one row of the track to the next, each with its own length.
pub(in crate::inverse_dynamics) struct Recovered {
    pub row: usize,
    pub sent: Vec<Sent>,
}

/// `None` unless all of the life's rows hold the state.
pub(in crate::inverse_dynamics) fn recover_frames(
    stage: &Stage,
    life: &Life,
) -> Option<Vec<Recovered>> {
    let track = &stage.player.track;
    let has_state = |row: usize| {
        track.footwork_at(row).is_some() && track.velocity[row].is_some_and(|it| it.is_finite())
    };
    if !life.legs.iter().cloned().flatten().all(has_state) {
        return None;
    }
    let mut frames = Vec::new();
    for (index, leg) in life.legs.iter().enumerate() {
        recover_leg(stage, leg.clone(), index + 1 < life.legs.len(), &mut frames);
    }
    Some(frames)
}

fn recover_leg(stage: &Stage, leg: Range<usize>, teleports: bool, frames: &mut Vec<Recovered>) {
    let track = &stage.player.track;
    let mark = |row: usize| Mark {
        at: (track.time_ms[row] - track.time_ms[leg.start]) as f32,
        origin: track.origin[row],
    };
    let marks: Vec<Mark> = leg.clone().map(mark).collect();
    let views: &[Angles] = &track.view[leg.clone()];
    let mut held = Keys::ALL[0];
    for row in leg.start..leg.end - usize::from(!teleports) {
        if track.time_ms[row] == track.time_ms[row + 1] {
            continue;
        }
        let frame = Frame::new(stage, row, &marks, views, marks[row - leg.start].at);
        let sent = if row + 1 == leg.end {
            frame.run_into_teleporter(held)
        } else {
            let plan = fit::best_plan(&frame, held);
            held = plan.keys[1];
            frame.sent(&plan)
        };
        frames.push(Recovered { row, sent });
    }
}
