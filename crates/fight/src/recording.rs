//! A match, frame by frame.

use crate::file::{FileError, Format};
use crate::{Action, Side, State, Status, View};
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format {
    name: "fragmime-fight-recording",
    version: 1,
    description: "a recording of a fight; `fragmime fight match` makes one",
};

/// Two would do, but for the overlaps in FG's logs.
const MAX_ACTIONS_AT_ONCE: u64 = 16;

pub fn is_recording_file(bytes: &[u8]) -> bool {
    FORMAT.matches(bytes)
}

/// Where a recording came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// Played in this game.
    Played,
    FgLog,
    FgTable,
    FightingIce,
    Csv,
}

/// An action that ended. As in FG's logs, the one under way when the match ends has no event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActionEvent {
    pub side: Side,
    pub action: Action,
    /// The frame in whose state it was chosen.
    pub start: u32,
    /// May be zero.
    pub frames: u32,
    /// Whether a hit ended it.
    pub interrupted: bool,
}

impl ActionEvent {
    pub fn end(&self) -> u32 {
        self.start.saturating_add(self.frames)
    }
}

/// An action chosen in `states[f]` first shows in `states[f + 1]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    pub source: Source,
    pub names: [String; 2],
    /// Whether a person played each side, where the file says so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub people: Option<[bool; 2]>,
    /// The first frame on which the players may act; those before it are the countdown.
    pub first_frame: u32,
    /// One a frame, 60 a second.
    pub states: Vec<State>,
    /// In the order in which they ended.
    pub events: Vec<ActionEvent>,
}

impl Recording {
    /// Finds the events in states that show each player's `action` and `action_frames`.
    pub fn from_states(source: Source, names: [String; 2], states: Vec<State>) -> Self {
        let mut events = Vec::new();
        let mut starts = [0; 2];
        for (frame, pair) in (0..).zip(states.windows(2)) {
            for side in Side::BOTH {
                let (before, after) = (pair[0].player(side), pair[1].player(side));
                let start = starts[side.index()];
                if after.action != before.action || after.action_frames < before.action_frames {
                    let (action, frames) = (before.action, frame - start);
                    let interrupted = after.status == Status::FreshHit;
                    events.push(ActionEvent { side, action, start, frames, interrupted });
                    starts[side.index()] = frame;
                }
            }
        }
        Self { source, names, people: None, first_frame: 0, states, events }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.write(self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        FORMAT.read(bytes, Self::is_valid)
    }

    pub fn of(&self, side: Side) -> Demonstration<'_> {
        Demonstration { recording: self, side }
    }

    /// Whether its numbers are of a sane size and its events lie within its frames.
    pub fn is_valid(&self) -> bool {
        let frames = self.states.len();
        (self.first_frame as usize) < frames
            && self.states.iter().flat_map(|state| &state.players).all(|player| player.is_valid())
            && self.events.iter().all(|event| (event.end() as usize) < frames)
            && !self.has_heaped_events()
    }

    /// Learning goes through every frame of every event.
    pub(crate) fn has_heaped_events(&self) -> bool {
        let covered: u64 = self.events.iter().map(|event| u64::from(event.frames)).sum();
        covered > MAX_ACTIONS_AT_ONCE * self.states.len() as u64
    }
}

/// One player's part in a recording.
#[derive(Clone, Copy, Debug)]
pub struct Demonstration<'a> {
    pub recording: &'a Recording,
    pub side: Side,
}

impl<'a> Demonstration<'a> {
    pub fn name(self) -> &'a str {
        &self.recording.names[self.side.index()]
    }

    /// The player's ended actions, in order.
    pub fn events(self) -> impl Iterator<Item = &'a ActionEvent> {
        self.recording.events.iter().filter(move |event| event.side == self.side)
    }

    pub fn view(self, frame: u32) -> Option<View> {
        self.recording.states.get(frame as usize).map(|state| state.view(self.side, frame))
    }

    /// For each frame after the countdown, what the player saw and the action that followed.
    pub fn frames(self) -> impl Iterator<Item = (View, Action)> + 'a {
        let pairs = (0..).zip(self.recording.states.windows(2));
        pairs.skip(self.recording.first_frame as usize).map(move |(frame, pair)| {
            (pair[0].view(self.side, frame), pair[1].player(self.side).action)
        })
    }

    /// How often the player began anything but standing.
    pub fn moves(self) -> usize {
        let begins =
            |(view, next): &(View, Action)| ![view.own.action, Action::Stand].contains(next);
        self.frames().filter(begins).count()
    }

    /// The hits that the player landed. Blocked attacks do not count, even if they hurt.
    pub fn hits(self) -> usize {
        let struck = |state: &State| state.player(self.side.other()).status == Status::FreshHit;
        let states = self.recording.states.windows(2);
        states.filter(|pair| struck(&pair[1]) && !struck(&pair[0])).count()
    }
}
