//! The five attacks. Timing and damage are FG's frame data; the boxes are fitted to its logs.

use crate::Action;
use serde::Serialize;
use std::ops::Range;

/// A hit box or a hurt box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rect {
    pub left: f32,
    pub right: f32,
    pub bottom: f32,
    pub top: f32,
}

impl Rect {
    pub fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.bottom < other.top
            && other.bottom < self.top
    }
}

/// Which blocks stop an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    Either,
    High,
    Low,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    pub guard: Guard,
    /// The frames of the action on which it can connect.
    pub active: Range<u32>,
    pub frames: u32,
    /// FG takes a blocked attack's block stun off the attacker's recovery.
    pub blocked_frames: u32,
    pub damage: f32,
    pub chip_damage: f32,
    /// How far ahead of the attacker's middle the box starts.
    pub near: f32,
    /// Where it ends, on each active frame in turn. The last entry holds for the rest.
    pub far: &'static [f32],
    /// Its bottom and top, above the attacker's feet.
    pub heights: [f32; 2],
    /// The speed at which it throws its victim, away and up.
    pub knockback: [f32; 2],
    /// How far it pushes a blocker.
    pub block_push: f32,
    /// For how many seconds an attacker on the ground recoils.
    pub recoil_s: f32,
}

const STANDING: Attack = Attack {
    guard: Guard::Either,
    active: 3..6,
    frames: 37,
    blocked_frames: 25,
    damage: 5.0,
    chip_damage: 0.0,
    near: 0.1,
    far: &[2.15],
    heights: [0.75, 1.4],
    knockback: [2.0, 6.0],
    block_push: 0.92,
    recoil_s: 0.26,
};

const LOW: Attack = Attack { guard: Guard::Low, far: &[1.81], heights: [0.1, 0.75], ..STANDING };

const OVERHEAD: Attack = Attack {
    guard: Guard::High,
    active: 24..30,
    frames: 67,
    blocked_frames: 64,
    damage: 8.0,
    chip_damage: 0.0,
    near: 0.0,
    far: &[0.5, 0.55, 0.85, 1.6, 2.5, 2.85],
    heights: [0.3, 2.4],
    knockback: [1.0, -2.0],
    block_push: 0.56,
    recoil_s: 0.51,
};

const AIR: Attack = Attack {
    active: 9..14,
    frames: 54,
    blocked_frames: 51,
    near: 0.5,
    far: &[1.9],
    heights: [-0.7, 1.5],
    recoil_s: 1.0,
    ..OVERHEAD
};

const RISING: Attack = Attack {
    guard: Guard::Either,
    active: 6..12,
    frames: 58,
    blocked_frames: 55,
    damage: 8.0,
    chip_damage: 2.0,
    near: 0.0,
    far: &[2.2],
    heights: [-0.3, 2.0],
    knockback: [3.3, 8.0],
    block_push: 2.2,
    recoil_s: 0.51,
};

impl Attack {
    pub fn of(action: Action) -> Option<&'static Self> {
        match action {
            Action::Attack => Some(&STANDING),
            Action::LowAttack => Some(&LOW),
            Action::Overhead => Some(&OVERHEAD),
            Action::AirAttack => Some(&AIR),
            Action::Dp => Some(&RISING),
            _ => None,
        }
    }

    pub fn is_stopped_by(&self, action: Action) -> bool {
        match action {
            Action::StandBlock => self.guard != Guard::Low,
            Action::CrouchBlock => self.guard != Guard::High,
            _ => false,
        }
    }

    /// The box on a frame of the action, for an attacker at `x` and `y` who faces 1 or -1.
    pub(super) fn hit_box(&self, frame: u32, x: f32, y: f32, facing: f32) -> Option<Rect> {
        self.active.contains(&frame).then(|| {
            let far = self.far[((frame - self.active.start) as usize).min(self.far.len() - 1)];
            let (near, far) = (x + facing * self.near, x + facing * far);
            let [bottom, top] = self.heights.map(|height| y + height);
            Rect { left: near.min(far), right: near.max(far), bottom, top }
        })
    }
}
