//! One frame of a match, and what a fighter sees of it.

use crate::Action;
use serde::{Deserialize, Serialize};

/// FG's 19 statuses, in the order of the numbers in its logs.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Status {
    #[default]
    Stand,
    Crouch,
    Air,
    HighBlock,
    LowBlock,
    /// The one frame on which a hit lands.
    FreshHit,
    /// The one frame on which an attack is blocked.
    FreshBlock,
    /// Thrown by a hit.
    Hit,
    /// Lying on the ground.
    KnockdownHit,
    Tech,
    Moving,
    Dashing,
    AirDashing,
    StandAttack,
    LowAttack,
    OverheadAttack,
    AirAttack,
    #[serde(rename = "DP")]
    Dp,
    Recovery,
}

impl Status {
    pub const COUNT: usize = 19;
    #[rustfmt::skip]
    pub const ALL: [Self; Self::COUNT] = {
        use Status::*;
        [
            Stand, Crouch, Air, HighBlock, LowBlock, FreshHit, FreshBlock, Hit, KnockdownHit, Tech,
            Moving, Dashing, AirDashing, StandAttack, LowAttack, OverheadAttack, AirAttack, Dp,
            Recovery,
        ]
    };

    /// The status in which an action begins.
    pub fn of(action: Action) -> Self {
        match action {
            Action::Stand => Self::Stand,
            Action::Crouch => Self::Crouch,
            Action::WalkLeft | Action::WalkRight => Self::Moving,
            Action::JumpNeutral | Action::JumpLeft | Action::JumpRight => Self::Air,
            Action::Attack => Self::StandAttack,
            Action::Overhead => Self::OverheadAttack,
            Action::LowAttack => Self::LowAttack,
            Action::AirAttack => Self::AirAttack,
            Action::StandBlock => Self::HighBlock,
            Action::CrouchBlock => Self::LowBlock,
            Action::DashLeft | Action::DashRight => Self::Dashing,
            Action::AirdashLeft | Action::AirdashRight => Self::AirDashing,
            Action::Dp => Self::Dp,
            Action::TechNeutral | Action::TechLeft | Action::TechRight => Self::Tech,
        }
    }

    /// Whether an attack is starting up or active.
    pub fn is_attacking(self) -> bool {
        use Status::*;
        matches!(self, StandAttack | LowAttack | OverheadAttack | AirAttack | Dp)
    }

    /// Whether the player has been hit and has not begun to get up.
    pub fn is_hit(self) -> bool {
        matches!(self, Self::FreshHit | Self::Hit | Self::KnockdownHit)
    }
}

/// The first player starts on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn other(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

/// Lengths are in FG's units, in which the stage runs from -10 to 10 and a body is 1 wide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerState {
    pub x: f32,
    /// The height of the feet.
    pub y: f32,
    /// Units a second.
    pub vx: f32,
    pub vy: f32,
    /// Starts at 100.
    pub health: f32,
    pub status: Status,
    pub action: Action,
    /// How long the action has gone on.
    pub action_frames: u32,
    pub grounded: bool,
    pub faces_right: bool,
    /// Whether this jump's one air dash is spent.
    pub air_dashed: bool,
    /// Whether a move has run its course, so that standing or crouching comes next.
    pub finishing: bool,
}

impl PlayerState {
    pub const FULL_HEALTH: f32 = 100.0;

    pub fn standing(x: f32, faces_right: bool) -> Self {
        Self {
            x,
            y: 0.0,
            vx: 0.0,
            vy: 0.0,
            health: Self::FULL_HEALTH,
            status: Status::Stand,
            action: Action::Stand,
            action_frames: 0,
            grounded: true,
            faces_right,
            air_dashed: false,
            finishing: false,
        }
    }

    /// Whether the game would begin `action` now. The current action is never begun anew.
    pub fn allows(&self, action: Action) -> bool {
        use Action::*;
        if self.finishing {
            return action == Crouch || (action == Stand && self.action != LowAttack);
        }
        match self.status {
            Status::KnockdownHit => action.is_tech() || action == Dp,
            Status::Air | Status::AirDashing => match action {
                AirAttack => !self.grounded,
                AirdashLeft | AirdashRight => !self.grounded && !self.air_dashed,
                _ => false,
            },
            _ if self.is_free() => match action {
                AirAttack | AirdashLeft | AirdashRight => false,
                TechNeutral | TechLeft | TechRight => false,
                Attack | Overhead => !self.action.is_crouched(),
                LowAttack => self.action.is_crouched(),
                WalkLeft | WalkRight | DashLeft | DashRight if self.action.is_block() => false,
                _ => action != self.action,
            },
            _ => false,
        }
    }

    /// Whether the player is on the ground, in an action that another may replace.
    pub fn is_free(&self) -> bool {
        use Status::*;
        matches!(self.status, Stand | Crouch | Moving | HighBlock | LowBlock)
    }

    /// Whether any action could begin now.
    pub fn can_act(&self) -> bool {
        Action::ALL.into_iter().any(|action| self.allows(action))
    }

    /// `action` if it can begin now, or else the change of stance that would allow it next.
    pub fn first_step(&self, action: Action) -> Option<Action> {
        if self.allows(action) {
            return Some(action);
        }
        let stance = if action.is_crouched() { Action::Crouch } else { Action::Stand };
        let status = Status::of(stance);
        let changed = Self { action: stance, status, finishing: false, ..*self };
        (self.allows(stance) && changed.allows(action)).then_some(stance)
    }

    pub fn mirrored(self) -> Self {
        let (action, faces_right) = (self.action.mirrored(), !self.faces_right);
        Self { x: -self.x, vx: -self.vx, action, faces_right, ..self }
    }

    pub(crate) fn is_valid(&self) -> bool {
        [self.x, self.y, self.vx, self.vy, self.health].iter().all(|value| value.abs() < 1e6)
    }
}

/// Both players at the start of a frame, before either chooses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub players: [PlayerState; 2],
}

impl State {
    pub fn player(&self, side: Side) -> &PlayerState {
        &self.players[side.index()]
    }

    pub fn view(&self, side: Side, frame: u32) -> View {
        View { frame, own: *self.player(side), opponent: *self.player(side.other()) }
    }
}

/// What a fighter knows when it chooses. With a perception delay the opponent is out of date.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub frame: u32,
    pub own: PlayerState,
    pub opponent: PlayerState,
}

impl View {
    pub fn distance(&self) -> f32 {
        (self.opponent.x - self.own.x).abs()
    }

    pub fn opponent_is_right(&self) -> bool {
        self.opponent.x >= self.own.x
    }

    /// Mirrors `action` if the opponent is on the left, so that "right" means "towards" and back.
    pub fn oriented(&self, action: Action) -> Action {
        if self.opponent_is_right() { action } else { action.mirrored() }
    }

    pub fn mirrored(&self) -> Self {
        Self { frame: self.frame, own: self.own.mirrored(), opponent: self.opponent.mirrored() }
    }

    /// The view, mirrored if need be so that the opponent is on the right.
    pub fn facing_right(&self) -> Self {
        if self.opponent_is_right() { *self } else { self.mirrored() }
    }
}
