//! FightingICE's JSON replays, as recordings for our game or as the table of Chen et al.
//!
//! As a table, a frame becomes a row if the player is in an action of their own choice, and no frame of
//! that action was kept in the 9 before. As a recording, 48 pixels make a unit across and 100 upwards,
//! health is scaled to 100, and a hit is a frame on which a player who is not guarding loses health.

mod moves;
mod round;

use crate::utility::{Entry, PaperState};
use crate::{Recording, Side};
use fragmime_core::decode_text;
use moves::Move;
use serde::Deserialize;
use std::collections::BTreeMap;

/// Chen et al. skip frames this near to one that they kept.
const SAMPLE_GAP: usize = 9;
const HEAD_BYTES: usize = 2048;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ReplayError {
    #[error("the FightingICE replay is damaged or cut off: {0}")]
    Damaged(String),
    #[error("the FightingICE replay has no frames")]
    Empty,
}

#[derive(Debug, Deserialize)]
pub struct Replay {
    #[serde(deserialize_with = "crate::file::short_list")]
    rounds: Vec<Vec<Frame>>,
}

#[derive(Debug, Deserialize)]
struct Frame {
    #[serde(rename = "P1")]
    first: Character,
    #[serde(rename = "P2")]
    second: Character,
}

/// Lengths are in pixels, with y downwards. `x` is not read, as it is not the body's middle.
#[derive(Debug, Deserialize)]
struct Character {
    front: bool,
    action: Move,
    remaining_frames: i32,
    hp: i16,
    left: i16,
    right: i16,
    bottom: i16,
    speed_x: i16,
    speed_y: i16,
}

impl Frame {
    fn of(&self, side: Side) -> &Character {
        if side == Side::First { &self.first } else { &self.second }
    }
}

impl Character {
    fn middle(&self) -> f32 {
        f32::from(self.left).midpoint(self.right.into())
    }
}

pub fn is_replay(bytes: &[u8]) -> bool {
    let head = decode_text(&bytes[..bytes.len().min(HEAD_BYTES)]);
    let fields = ["\"max_hp\"", "\"character_names\"", "\"rounds\""];
    head.trim_start().starts_with('{') && fields.iter().any(|field| head.contains(field))
}

impl Replay {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let read = serde_json::from_str(&decode_text(bytes));
        let mut replay: Self =
            read.map_err(|cause| ReplayError::Damaged(format!("{:.200}", cause.to_string())))?;
        replay.rounds.retain(|frames| frames.len() > 1);
        if replay.rounds.is_empty() { Err(ReplayError::Empty) } else { Ok(replay) }
    }

    /// A recording a round, of players called `NAME P1` and `NAME P2`.
    pub fn recordings(&self, name: &str) -> Vec<Recording> {
        let names = ["P1", "P2"].map(|side| format!("{name} {side}"));
        self.rounds.iter().map(|frames| round::recording(frames, names.clone())).collect()
    }

    /// One player's states in FightingICE's own units, sampled as Chen et al. do.
    pub fn entries(&self, side: Side) -> Vec<Entry> {
        let mut entries = Vec::new();
        for frames in &self.rounds {
            let mut last_kept = BTreeMap::new();
            for (number, frame) in frames.iter().enumerate() {
                let pair = [frame.of(side), frame.of(side.other())];
                let Some(action) = pair[0].action.table_name() else { continue };
                if last_kept.get(action).is_none_or(|last| number - last > SAMPLE_GAP) {
                    last_kept.insert(action, number);
                    let state = PaperState {
                        health: pair.map(|it| it.hp.into()),
                        x: pair.map(|it| it.middle().into()),
                        speed: pair.map(|it| it.speed_x.into()),
                        opponent_attacking: pair[1].action.is_attack(),
                    };
                    entries.push(Entry { action: action.into(), fold: None, state });
                }
            }
        }
        entries
    }
}
