//! The coarse state that the planner searches over, and how alike two of them are.

use crate::game::STAGE_HALF_WIDTH;
use crate::{Action, PlayerState, Status, View};
use serde::{Deserialize, Serialize};

const CELLS_A_UNIT: f32 = 2.0;
const WIDEST_OFFSET: i8 = 40;
const HIGHEST: i8 = 5;
const CORNER_WIDTH: f32 = 1.5;
const STILL_SPEED: f32 = 0.5;
const PHASE_FRAMES: u32 = 10;
const LAST_PHASE: u32 = 3;

/// A situation as a row of numbers, which the processor compares several at a time.
#[derive(Clone, Copy, Debug)]
pub struct Fields([i16; 16]);

impl Fields {
    /// Beyond this gap, one value is as unlike another as it can be. For a category it is 1.
    const RANGES: [i16; 16] = [6, 1, 1, 1, 1, 2, 1, 1, 1, 1, 2, 1, 1, 1, 2, 0];
    const WEIGHTS: [i16; 16] = [20, 9, 75, 45, 30, 18, 18, 18, 18, 60, 9, 9, 9, 9, 10, 0];
    const LARGEST_SUM: i16 = {
        let (mut sum, mut at) = (0, 0);
        while at < Self::RANGES.len() {
            (sum, at) = (sum + Self::RANGES[at] * Self::WEIGHTS[at], at + 1);
        }
        sum
    };

    /// From 0 to 1: one less the sum of the fields' distances over the largest possible sum.
    pub fn similarity(&self, other: &Self) -> f32 {
        let mut distance = 0i16;
        // Nothing here can overflow, and checks for it would keep the loop from being vectorised.
        for at in 0..self.0.len() {
            let gap = self.0[at].wrapping_sub(other.0[at]).wrapping_abs().min(Self::RANGES[at]);
            distance = distance.wrapping_add(gap.wrapping_mul(Self::WEIGHTS[at]));
        }
        1.0 - f32::from(distance) / f32::from(Self::LARGEST_SUM)
    }
}

/// One player, as in the thesis: height in units, the signs of its velocity, and its status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Pose {
    pub height: i8,
    pub heading: [i8; 2],
    pub grounded: bool,
    pub status: Status,
}

/// The thesis keeps both players' places. Keeping only the offset between them, and who is
/// cornered, lets what was shown in one place be known in every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Situation {
    /// From the player to the opponent, in half units, rounded away from zero.
    pub offset: i8,
    /// -1 or 1 if the player is in the left or the right corner.
    pub corner: i8,
    pub own: Pose,
    pub opponent: Pose,
    /// How far the opponent is through a jump, an attack, a fall or a tech.
    pub opponent_phase: i8,
    pub action: Action,
    /// The action before `action`.
    pub earlier: Action,
    pub finishing: bool,
    pub air_dashed: bool,
}

impl Pose {
    fn of(player: &PlayerState) -> Self {
        let sign = |speed: f32| i8::from(speed > STILL_SPEED) - i8::from(speed < -STILL_SPEED);
        Self {
            height: (player.y.round() as i8).clamp(0, HIGHEST),
            heading: [sign(player.vx), sign(player.vy)],
            grounded: player.grounded,
            status: player.status,
        }
    }

    fn mirrored(self) -> Self {
        Self { heading: [-self.heading[0], self.heading[1]], ..self }
    }
}

impl Situation {
    pub fn of(view: &View, earlier: Action) -> Self {
        let View { own, opponent, .. } = view;
        let cells = (view.distance() * CELLS_A_UNIT).ceil().clamp(1.0, WIDEST_OFFSET.into()) as i8;
        let is_cornered = own.x.abs() > STAGE_HALF_WIDTH - CORNER_WIDTH;
        let phase = (opponent.action_frames / PHASE_FRAMES).min(LAST_PHASE) as i8;
        Self {
            offset: if view.opponent_is_right() { cells } else { -cells },
            corner: if is_cornered { own.x.signum() as i8 } else { 0 },
            own: Pose::of(own),
            opponent: Pose::of(opponent),
            opponent_phase: if opponent.is_free() { 0 } else { phase },
            action: own.action,
            earlier,
            finishing: own.finishing,
            air_dashed: own.air_dashed,
        }
    }

    pub fn mirrored(self) -> Self {
        Self {
            offset: self.offset.saturating_neg(),
            corner: self.corner.saturating_neg(),
            own: self.own.mirrored(),
            opponent: self.opponent.mirrored(),
            action: self.action.mirrored(),
            earlier: self.earlier.mirrored(),
            ..self
        }
    }

    pub fn is_valid(&self) -> bool {
        let is_sane = |pose: Pose| {
            (0..=HIGHEST).contains(&pose.height)
                && pose.heading.iter().all(|h| (-1..=1).contains(h))
        };
        (-WIDEST_OFFSET..=WIDEST_OFFSET).contains(&self.offset)
            && is_sane(self.own)
            && is_sane(self.opponent)
    }

    /// Moves the numbers by a predicted amount, and keeps them in range.
    pub fn shifted(self, offset: f32, heights: [f32; 2]) -> Self {
        let widest = f32::from(WIDEST_OFFSET);
        let moved = (f32::from(self.offset) + offset).round().clamp(-widest, widest) as i8;
        let raise = |pose: Pose, by: f32| {
            let height = ((f32::from(pose.height) + by).round() as i8).clamp(0, HIGHEST);
            Pose { height: if pose.grounded { 0 } else { height }, ..pose }
        };
        // On the ground, bodies do not pass through each other.
        let is_blocked = self.own.grounded && self.opponent.grounded && self.action.is_held();
        let side = self.offset.signum();
        Self {
            offset: if is_blocked { side * (side * moved).max(2) } else { moved },
            own: raise(self.own, heights[0]),
            opponent: raise(self.opponent, heights[1]),
            ..self
        }
    }

    /// Whether the player can begin `action`, or is at it and can carry on.
    pub fn permits(&self, action: Action) -> bool {
        let player = PlayerState {
            status: self.own.status,
            grounded: self.own.grounded,
            action: self.action,
            finishing: self.finishing,
            air_dashed: self.air_dashed,
            ..PlayerState::standing(0.0, true)
        };
        player.allows(action) || (action == self.action && !self.finishing)
    }

    pub fn fields(&self) -> Fields {
        let Self { offset, corner, own, opponent, opponent_phase, action, earlier, .. } = *self;
        #[rustfmt::skip]
        let fields = [
            offset, corner, action as i8, earlier as i8,
            own.status as i8, own.height, own.heading[0], own.heading[1], own.grounded.into(),
            opponent.status as i8, opponent.height, opponent.heading[0], opponent.heading[1],
            opponent.grounded.into(), opponent_phase, 0,
        ];
        Fields(fields.map(i16::from))
    }

    pub fn similarity(&self, other: &Self) -> f32 {
        self.fields().similarity(&other.fields())
    }

    /// Whether the player's attack connects on this frame.
    pub fn is_strike(&self) -> bool {
        self.action.is_attack()
            && matches!(self.opponent.status, Status::FreshHit | Status::FreshBlock)
    }
}
