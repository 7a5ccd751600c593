//! How much some players shot, and how well. Practice holds a bot to its teachers' figures.

use crate::weapons::Class;
use serde::{Deserialize, Serialize};

/// Each list is by [`Class`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shooting {
    /// Of life.
    pub minutes: f32,
    pub firing_s: [f32; Class::COUNT],
    /// The shots of which it is known whether they hurt an opponent, and those that did.
    pub shots: [f32; Class::COUNT],
    pub hits: [f32; Class::COUNT],
}

impl Shooting {
    pub fn add(&mut self, other: &Self, weight: f32) {
        self.minutes += weight * other.minutes;
        let own = [&mut self.firing_s, &mut self.shots, &mut self.hits].into_iter().flatten();
        let others = [other.firing_s, other.shots, other.hits].into_iter().flatten();
        own.zip(others).for_each(|(own, other)| *own += weight * other);
    }

    /// `None` with fewer shots than `enough`.
    pub fn accuracy(&self, class: Class, enough: f32) -> Option<f32> {
        let at = class as usize;
        (self.shots[at] >= enough).then(|| self.hits[at] / self.shots[at])
    }

    pub(crate) fn is_valid(&self) -> bool {
        let counts = [self.firing_s, self.shots, self.hits].into_iter().flatten();
        counts.chain([self.minutes]).all(|it| (0.0..1e12).contains(&it))
    }
}
