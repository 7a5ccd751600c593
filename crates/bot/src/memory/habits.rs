//! What a player's own hands have just done.

use fragmime_core::{Angles, Command, Observation, Vec2, WeaponId};
use std::collections::VecDeque;

/// Hands make a new decision about every 50 ms.
pub(crate) const PERIOD_TICKS: usize = 4;
const PERIODS_KEPT: usize = 3;

#[derive(Default)]
pub(crate) struct Habits {
    /// Newest first.
    views: VecDeque<Angles>,
    pub command: Command,
    pub last_shot: Option<(WeaponId, u32)>,
}

impl Habits {
    pub fn update(&mut self, seen: &Observation) {
        if seen.relocated {
            self.views.clear();
        }
        self.views.push_front(seen.view);
        self.views.truncate(PERIODS_KEPT * PERIOD_TICKS + 1);
        if let Some(weapon) = seen.fired {
            self.last_shot = Some((weapon, seen.time_ms));
        }
    }

    /// The turn of the view in each of the last periods, newest first.
    pub fn turns(&self) -> [Angles; PERIODS_KEPT] {
        let view = |period: usize| {
            self.views.get(period * PERIOD_TICKS).or(self.views.back()).copied().unwrap_or_default()
        };
        std::array::from_fn(|period| view(period + 1).turn_to(view(period)))
    }

    /// Where the movement keys pushed, as a unit vector or zero.
    pub fn wish(&self) -> Vec2 {
        wish_of(&self.command)
    }
}

pub(crate) fn wish_of(command: &Command) -> Vec2 {
    let keys = Vec2::new(f32::from(command.forward), -f32::from(command.side));
    command.view.heading().rotate(keys).normalize_or_zero()
}
