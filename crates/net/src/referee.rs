//! Follows a level from its warm-up through a match to the scoreboard.

use crate::Turn;
use crate::level::{Level, Phase, Standing};

/// A server throws its recording away if the players leave before it has ended it.
const SHORTEST_SCOREBOARD_MS: u32 = 1000;
const LONGEST_SCOREBOARD_MS: u32 = 12_000;

#[derive(Debug, Default)]
pub(crate) enum Referee {
    #[default]
    Waiting,
    Running,
    Scoreboard {
        since_ms: u32,
        standings: Vec<Standing>,
    },
}

impl Referee {
    pub fn follow(&mut self, level: &Level, now_ms: u32) -> Option<Turn> {
        match (&*self, level.phase()) {
            (Self::Waiting, Phase::Match) => {
                *self = Self::Running;
                Some(Turn::MatchBegan)
            }
            (Self::Running, Phase::WarmUp | Phase::Intermission) => {
                *self = Self::Scoreboard { since_ms: now_ms, standings: level.standings() };
                None
            }
            (Self::Scoreboard { since_ms, .. }, _) => {
                let stay_ms = if level.recording().is_some() {
                    LONGEST_SCOREBOARD_MS
                } else {
                    SHORTEST_SCOREBOARD_MS
                };
                if now_ms >= since_ms + stay_ms { self.finish() } else { None }
            }
            _ => None,
        }
    }

    /// For when the level or the scoreboard is over. A match that was cut short has no result.
    pub fn finish(&mut self) -> Option<Turn> {
        match std::mem::take(self) {
            Self::Scoreboard { standings, .. } => Some(Turn::MatchEnded(standings)),
            _ => None,
        }
    }
}
