//! What the graph compares: game situations at two levels of abstraction, and the detail behind them.

use crate::{Action, Status, View};
use serde::{Deserialize, Serialize};

/// The width of a coarse situation's distances. A fine one's is 1 unit.
const COARSE_STEP: f32 = 2.0;

/// One frame, with the opponent on the right. Places are relative, so that a few matches are enough.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    pub distance: f32,
    /// The player's, then the opponent's.
    pub heights: [f32; 2],
    pub action: Action,
    pub status: Status,
    pub opponent_status: Status,
    /// How long each has been in its action.
    pub ages: [u32; 2],
    pub earlier: [Action; 2],
}

/// Ito's abstraction level 1: where the players are. It also has the player's action, since
/// to carry on means something else in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Coarse {
    pub action: Action,
    pub is_down: bool,
    pub distance: u8,
    pub airborne: [bool; 2],
}

/// Ito's abstraction level 0: places and states. Situations of one coarse kind sort together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Situation {
    pub coarse: Coarse,
    pub distance: u8,
    pub height: u8,
    pub status: Status,
    pub opponent_status: Status,
}

impl Detail {
    /// `view` has the opponent on the right.
    pub fn new(view: &View, earlier: [Action; 2]) -> Self {
        let View { own, opponent, .. } = view;
        Self {
            distance: view.distance(),
            heights: [own.y, opponent.y],
            action: own.action,
            status: own.status,
            opponent_status: opponent.status,
            ages: [own.action_frames, opponent.action_frames],
            earlier,
        }
    }

    pub fn situation(&self) -> Situation {
        Situation {
            coarse: Coarse {
                action: self.action,
                is_down: self.status.is_hit(),
                distance: (self.distance / COARSE_STEP) as u8,
                airborne: self.heights.map(|height| height > 0.0),
            },
            distance: self.distance as u8,
            height: self.heights[0] as u8,
            status: self.status,
            opponent_status: self.opponent_status,
        }
    }

    /// 0 for the same frame. A moment that differs by 1 more is drawn e times less often.
    pub fn difference(&self, other: &Self) -> f32 {
        let unless = |same: bool, cost: f32| if same { 0.0 } else { cost };
        let age = |who: usize, most: u32| {
            self.ages[who].min(most).abs_diff(other.ages[who].min(most)) as f32
        };
        let opponent =
            if self.opponent_status == other.opponent_status { 0.1 * age(1, 30) } else { 3.0 };
        2.0 * (self.distance - other.distance).abs()
            + (self.heights[0] - other.heights[0]).abs()
            + 0.5 * (self.heights[1] - other.heights[1]).abs()
            + unless(self.action == other.action && self.status == other.status, 20.0)
            + 0.15 * age(0, 40)
            + opponent
            + unless(self.earlier[0] == other.earlier[0], 3.0)
            + unless(self.earlier == other.earlier, 1.0)
    }

    pub fn is_valid(&self) -> bool {
        [self.distance, self.heights[0], self.heights[1]].iter().all(|length| length.abs() < 1e7)
    }
}
