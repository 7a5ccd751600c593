//! Scripted teachers. Each strings together short routines, with a person's uneven timing.

use crate::Action::{self, *};
use crate::{Fighter, Status, View};
use fragmime_learn::{Rng, rng};
use rand::Rng as _;
use std::collections::VecDeque;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Walks and dashes in, then mixes low attacks with overheads.
    Rusher,
    /// Comes in through the air.
    Jumper,
    /// Keeps its distance, blocks, and strikes whoever comes near.
    Counter,
}

/// An action, with right meaning towards the opponent, and about how long to leave it.
type Routine = &'static [(Action, u32)];

pub struct Teacher {
    style: Style,
    rng: Rng,
    routine: VecDeque<(Action, u32)>,
    wait_frames: u32,
}

impl Teacher {
    pub fn new(style: Style, seed: u64) -> Self {
        Self { style, rng: rng(seed, 0x7EAC), routine: VecDeque::new(), wait_frames: 0 }
    }

    fn pick(&mut self, view: &View) -> Routine {
        let luck = self.rng.r#gen();
        match self.style {
            Style::Rusher => rusher(view, luck),
            Style::Jumper => jumper(view, luck),
            Style::Counter => counter(view, luck),
        }
    }

    fn tech(&self) -> Action {
        match self.style {
            Style::Rusher => TechRight,
            Style::Jumper => TechNeutral,
            Style::Counter => TechLeft,
        }
    }
}

fn rusher(view: &View, luck: f32) -> Routine {
    match (view.distance(), view.opponent.status) {
        (4.5.., _) if luck < 0.5 => &[(DashRight, 0)],
        (2.2.., _) => &[(WalkRight, 10)],
        (_, status) if status.is_hit() || status == Status::Tech => &[(Stand, 8)],
        (_, Status::LowBlock) if luck < 0.8 => &[(Stand, 4), (Overhead, 0)],
        _ if luck < 0.85 => &[(Crouch, 6), (LowAttack, 0)],
        _ => &[(Stand, 5), (Attack, 0)],
    }
}

fn jumper(view: &View, luck: f32) -> Routine {
    match view.distance() {
        4.5.. if luck < 0.6 => &[(JumpRight, 14), (AirdashRight, 14), (AirAttack, 0)],
        3.5.. => &[(WalkRight, 12)],
        1.8.. if luck < 0.7 => &[(JumpRight, 20), (AirAttack, 0)],
        _ if luck < 0.3 => &[(JumpNeutral, 24), (AirAttack, 0)],
        _ if luck < 0.5 => &[(JumpLeft, 0)],
        ..2.3 => &[(Crouch, 5), (LowAttack, 0)],
        _ => &[(WalkLeft, 16)],
    }
}

fn counter(view: &View, luck: f32) -> Routine {
    match (view.distance(), view.opponent.status) {
        (..2.8, Status::Air) => &[(Stand, 3), (Dp, 0)],
        (..2.7, Status::Recovery | Status::Moving) => &[(Stand, 4), (Attack, 0)],
        (..3.4, Status::OverheadAttack | Status::AirAttack) => &[(StandBlock, 24)],
        (..2.4, _) if luck < 0.4 => &[(CrouchBlock, 20)],
        (..2.4, _) if luck < 0.6 => &[(DashLeft, 0)],
        (..3.2, Status::LowBlock) => &[(Stand, 4), (Overhead, 0)],
        (..3.2, _) => &[(WalkLeft, 14), (Stand, 6)],
        (4.5.., _) => &[(WalkRight, 14)],
        _ => &[(Stand, 10)],
    }
}

impl Fighter for Teacher {
    fn act(&mut self, view: &View) -> Option<Action> {
        let own = &view.own;
        if own.status.is_hit() {
            self.routine.clear();
            self.wait_frames = 0;
            return (own.action_frames >= 30).then(|| view.oriented(self.tech()));
        }
        self.wait_frames = self.wait_frames.saturating_sub(1);
        if self.wait_frames > 0 {
            return None;
        }
        if self.routine.is_empty() && own.is_free() {
            self.routine = self.pick(view).iter().copied().collect();
        }
        let &(action, frames) = self.routine.front()?;
        let action = view.oriented(action);
        let step = own.first_step(action).filter(|_| action != own.action);
        if step.is_none_or(|step| step == action) {
            self.routine.pop_front();
            self.wait_frames = self.rng.gen_range(frames * 3 / 4..=frames * 5 / 4);
        }
        step
    }
}
