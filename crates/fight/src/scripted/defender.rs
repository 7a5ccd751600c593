//! The opponent of the thesis' study. It never attacks.
//!
//! Like FG's, it acts on what it saw 4 frames ago, so it nearly always blocks high after getting up.

use crate::{Action, Fighter, Status, View};
use fragmime_learn::{Rng, rng};
use rand::Rng as _;
use std::collections::VecDeque;

/// The logs show it acting on a picture this old, of itself too. That is why it nearly always
/// blocks high after getting up, which the people learned to use.
const LAG_FRAMES: usize = 4;
const GUARD_RANGE: f32 = 3.0;
/// Having picked a block, it does not think for this long.
const GUARD_FRAMES: u32 = 31;
/// Nor for this long once it begins to get up.
const RISING_FRAMES: u32 = 36;

pub struct Defender {
    rng: Rng,
    seen: VecDeque<View>,
    idle_frames: u32,
}

impl Defender {
    pub fn new(seed: u64) -> Self {
        Self { rng: rng(seed, 0xDEF), seen: VecDeque::new(), idle_frames: 0 }
    }

    fn choose(&mut self, seen: &View) -> Action {
        let stance = seen.own.status;
        // It comes up from a low block by way of crouching and standing.
        let rising = match stance {
            Status::LowBlock => Some(Action::Crouch),
            Status::Crouch => Some(Action::Stand),
            _ => None,
        };
        if !seen.own.grounded {
            Action::Stand
        } else if seen.distance() >= GUARD_RANGE {
            let unblocking = (stance == Status::HighBlock).then_some(Action::Stand);
            rising.or(unblocking).unwrap_or(seen.oriented(Action::WalkRight))
        } else if !seen.opponent.grounded {
            rising.unwrap_or(Action::StandBlock)
        } else if seen.opponent.status == Status::Crouch {
            seen.oriented(Action::JumpRight)
        } else {
            let action = match self.rng.r#gen() {
                true => rising.unwrap_or(Action::StandBlock),
                false if stance == Status::Stand => Action::Crouch,
                false => Action::CrouchBlock,
            };
            self.idle_frames = if action.is_block() { GUARD_FRAMES } else { 0 };
            action
        }
    }
}

impl Fighter for Defender {
    fn act(&mut self, view: &View) -> Option<Action> {
        self.seen.push_back(*view);
        let seen = if self.seen.len() > LAG_FRAMES { self.seen.pop_front() } else { None };
        if view.own.status == Status::KnockdownHit {
            self.idle_frames = RISING_FRAMES;
            return Some(Action::TechNeutral);
        }
        if self.idle_frames > 0 {
            self.idle_frames -= 1;
            return None;
        }
        Some(self.choose(&seen?))
    }
}
