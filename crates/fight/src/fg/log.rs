//! Event logs. An entry is written when either player's action ends, and shows both players.

use super::script::{Mark, Script};
use super::{ActionCode, FgError, LONGEST_FRAMES, blocks, damaged, head_has, names};
use crate::duel::COUNTDOWN_FRAMES;
use crate::{Action, ActionEvent, PlayerState, Recording, Side, Source};
use fragmime_core::decode_text;
use serde::Deserialize;

/// The logs give the middle of a body, which is this far above its feet.
const MIDDLE_HEIGHT: f32 = 0.5;
const FARTHEST: f32 = 1000.0;
const MAX_HEALTH: f32 = 100_000.0;

#[derive(Clone, Copy, Deserialize)]
struct Position {
    x: f32,
    y: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    initiated_player: usize,
    frame_taken: f32,
    p1_action: ActionCode,
    p2_action: ActionCode,
    p1_duration: f32,
    p2_duration: f32,
    p1_health: f32,
    p2_health: f32,
    p1_interrupt: bool,
    p2_interrupt: bool,
    p1_position: Position,
    p2_position: Position,
}

/// One player's half of an entry.
struct Half {
    action: Action,
    frames: u32,
    health: f32,
    interrupted: bool,
    position: Position,
}

impl Entry {
    fn frame(&self) -> u32 {
        self.frame_taken as u32
    }

    fn half(&self, side: Side) -> Half {
        let index = side.index();
        Half {
            action: [self.p1_action, self.p2_action][index].0,
            frames: ([self.p1_duration, self.p2_duration][index] as u32).min(self.frame()),
            health: [self.p1_health, self.p2_health][index],
            interrupted: [self.p1_interrupt, self.p2_interrupt][index],
            position: [self.p1_position, self.p2_position][index],
        }
    }

    fn event(&self) -> ActionEvent {
        let side = Side::BOTH[self.initiated_player];
        let Half { action, frames, interrupted, .. } = self.half(side);
        ActionEvent { side, action, start: self.frame() - frames, frames, interrupted }
    }

    fn fault(&self, earlier_frame: u32) -> Option<&'static str> {
        let is_sane = |half: Half| {
            half.position.x.abs().max(half.position.y.abs()) < FARTHEST
                && half.health.abs() < MAX_HEALTH
        };
        if self.initiated_player > 1 {
            Some("initiatedPlayer must be 0 or 1")
        } else if self.frame() < earlier_frame {
            Some("it is earlier than the entry before; keep each match in a file of its own")
        } else if !Side::BOTH.into_iter().all(|side| is_sane(self.half(side))) {
            Some("a position or a health is absurd")
        } else {
            None
        }
    }
}

pub fn is_log(bytes: &[u8]) -> bool {
    head_has(bytes, "initiatedPlayer")
}

/// Reads a log. The first player, who is the study's subject, is given `name`.
pub fn read_log(bytes: &[u8], name: &str) -> Result<Recording, FgError> {
    let entries = entries(&decode_text(bytes))?;
    let first = entries.first().ok_or(FgError::Empty)?;
    let mut script = Script::default();
    for (entry, side) in entries.iter().flat_map(|entry| Side::BOTH.map(|side| (entry, side))) {
        let Half { action, frames, health, interrupted, position } = entry.half(side);
        // Of the actions that begin on one frame, only the last has any length.
        script.cue(entry.frame() - frames, side).begins = Some(action);
        let health = PlayerState::FULL_HEALTH - (first.half(side).health - health);
        let (x, y) = (position.x, Some(position.y - MIDDLE_HEIGHT));
        let cue = script.cue(entry.frame(), side);
        cue.mark = Some(Mark { x, slack: 0.0, y, health: Some(health) });
        cue.is_hit |= interrupted;
    }
    let recording = Recording {
        source: Source::FgLog,
        names: names(name),
        people: None,
        first_frame: first.frame().min(COUNTDOWN_FRAMES),
        states: script.perform().0,
        events: entries.iter().map(Entry::event).collect(),
    };
    if recording.has_heaped_events() { Err(FgError::Heaped) } else { Ok(recording) }
}

fn entries(text: &str) -> Result<Vec<Entry>, FgError> {
    let mut entries: Vec<Entry> = Vec::new();
    for (line, block) in blocks(text) {
        let entry: Entry = serde_json::from_str(block).map_err(|error| damaged(line, error))?;
        if let Some(fault) = entry.fault(entries.last().map_or(0, Entry::frame)) {
            return Err(damaged(line, fault));
        }
        if entry.frame() > LONGEST_FRAMES {
            return Err(FgError::TooLong);
        }
        entries.push(entry);
    }
    Ok(entries)
}
