//! Makes a bot's hands better or worse than its teachers', and leaves its habits alone.

use super::rehearsal::WIDEST_SPREAD;

/// At 1 the hands are as they were learned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prowess(f32);

impl Prowess {
    pub fn new(skill: f32) -> Self {
        Self(skill)
    }

    pub fn delay_ms(self, learned_ms: u32) -> u32 {
        (learned_ms as f32 / self.0) as u32
    }

    pub fn spread(self, learned: f32) -> f32 {
        (learned / self.0).min(WIDEST_SPREAD)
    }
}
