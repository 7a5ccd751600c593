//! Transition tables: the subject's actions, grouped by the coarse state in which each began.
//!
//! A table has no clock, but each action ends in the state in which the next begins, so the match
//! is a walk that uses every action once. The opponent's actions are read off its statuses.

use super::script::{Mark, Script};
use super::{ActionCode, FgError, LONGEST_FRAMES, StatusCode, blocks, damaged, head_has, names};
use crate::duel::COUNTDOWN_FRAMES;
use crate::{Action, Recording, Side, Source, Status};
use fragmime_core::decode_text;
use serde::Deserialize;
use std::collections::{BTreeMap, VecDeque};

const CELL: f32 = 0.5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Coarse {
    x_pos: i8,
    y_pos: i8,
    opponent_x_pos: i8,
    opponent_y_pos: i8,
    /// 0 is left, 1 still and 2 right.
    x_vel: u8,
    opponent_x_vel: u8,
    status: StatusCode,
    opponent_status: StatusCode,
}

#[derive(Deserialize)]
struct Timed {
    action: ActionCode,
    duration: u32,
}

#[derive(Deserialize)]
struct Row {
    prior: Coarse,
    action: Timed,
    result: Coarse,
}

/// One performance of an action: each state that it passed through, and when.
struct Run {
    prior: Coarse,
    action: Action,
    results: Vec<(u32, Coarse)>,
}

impl Run {
    fn end(&self) -> (u32, Coarse) {
        self.results.last().copied().unwrap_or((0, self.prior))
    }
}

pub fn is_table(bytes: &[u8]) -> bool {
    head_has(bytes, "opponentXPos")
}

/// Reads a table. The first player, whose actions it lists, is given `name`.
pub fn read_table(bytes: &[u8], name: &str) -> Result<Recording, FgError> {
    let runs = runs(&decode_text(bytes))?;
    let first = runs.first().ok_or(FgError::Empty)?;
    let mut reader = Reader { script: Script::default(), last: first.prior, opponent: None };
    reader.note(0, first.prior);
    let mut frame = 0;
    for run in in_order(&runs) {
        reader.script.cue(frame, Side::First).begins = Some(run.action);
        let start = frame;
        for &(duration, state) in &run.results {
            // Once the subject is hit, FG counts durations from the start of the match.
            let is_absolute = state.status.0.is_hit() && duration > start;
            frame = if is_absolute { duration } else { start.saturating_add(duration) }.max(frame);
            if frame > LONGEST_FRAMES {
                return Err(FgError::TooLong);
            }
            reader.note(frame, state);
        }
    }
    // Ends the last action, so that it has its event.
    reader.script.cue(frame, Side::First).begins = Some(Action::Stand);
    let (states, events) = reader.script.perform();
    let first_frame = first.end().0.min(COUNTDOWN_FRAMES);
    Ok(Recording {
        source: Source::FgTable,
        names: names(name),
        people: None,
        first_frame,
        states,
        events,
    })
}

fn runs(text: &str) -> Result<Vec<Run>, FgError> {
    let mut runs: Vec<Run> = Vec::new();
    for (first_line, block) in blocks(text) {
        // A block's first line only repeats the state that its rows begin in.
        let rows = (first_line..).zip(block.lines()).skip(1);
        for (line, row) in rows.filter(|(_, row)| !row.trim().is_empty()) {
            let Row { prior, action: Timed { action: ActionCode(action), duration }, result } =
                serde_json::from_str(row).map_err(|error| damaged(line, error))?;
            match runs.last_mut() {
                Some(run)
                    if (run.prior, run.action) == (prior, action) && run.end().0 < duration =>
                {
                    run.results.push((duration, result));
                }
                _ => runs.push(Run { prior, action, results: vec![(duration, result)] }),
            }
        }
    }
    Ok(runs)
}

/// Follows each run with the first unused one that begins where it ended. Where a hit has broken
/// the chain, takes the first unused one of all: a table lists states as the match reached them.
fn in_order(runs: &[Run]) -> Vec<&Run> {
    let mut unused: BTreeMap<Coarse, VecDeque<&Run>> = BTreeMap::new();
    runs.iter().for_each(|run| unused.entry(run.prior).or_default().push_back(run));
    let mut ordered = Vec::new();
    for run in runs {
        let mut state = run.prior;
        while let Some(next) = unused.get_mut(&state).and_then(VecDeque::pop_front) {
            ordered.push(next);
            state = next.end().1;
        }
    }
    ordered
}

struct Reader {
    script: Script,
    last: Coarse,
    opponent: Option<Action>,
}

impl Reader {
    fn note(&mut self, frame: u32, state: Coarse) {
        let last = std::mem::replace(&mut self.last, state);
        let players = [
            (Side::First, state.x_pos, last.status.0, state.status.0),
            (Side::Second, state.opponent_x_pos, last.opponent_status.0, state.opponent_status.0),
        ];
        for (side, cell, before, status) in players {
            let cue = self.script.cue(frame, side);
            let x = f32::from(cell) * CELL;
            cue.mark = Some(Mark { x, slack: CELL / 2.0, y: None, health: None });
            cue.is_hit |= status.is_hit() && !before.is_hit();
            cue.is_hit |= status == Status::FreshHit && before != Status::FreshHit;
        }
        let (before, status) = (last.opponent_status.0, state.opponent_status.0);
        let goes_on = status == before || (before, status) == (Status::AirDashing, Status::Air);
        let action = action_behind(status, f32::from(state.opponent_x_vel) - 1.0);
        let turns = status == Status::Moving && state.opponent_x_vel != 1;
        if status.is_hit() {
            self.opponent = None;
        } else if action.is_some() && action != self.opponent && (!goes_on || turns) {
            self.opponent = action;
            self.script.cue(frame.saturating_sub(1), Side::Second).begins = action;
        }
    }
}

/// The action that begins in `status`, going in `direction` if it has such a form.
fn action_behind(status: Status, direction: f32) -> Option<Action> {
    let fitting = || Action::ALL.into_iter().filter(move |&action| Status::of(action) == status);
    fitting().find(|action| action.direction() == direction).or(fitting().next())
}
