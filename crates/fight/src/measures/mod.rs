//! How alike two players are, and how well each does.

mod heat;
mod likeness;

pub use heat::HeatMap;
pub use likeness::{Fingerprint, mean_similarity, similarity};

use crate::Demonstration;

/// Totals over some matches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effectiveness {
    pub matches: usize,
    pub hits: usize,
    pub hits_taken: usize,
    pub actions: usize,
}

impl Effectiveness {
    pub fn of<'a>(matches: impl IntoIterator<Item = Demonstration<'a>>) -> Self {
        matches.into_iter().fold(Self::default(), |sum, played| Self {
            matches: sum.matches + 1,
            hits: sum.hits + played.hits(),
            hits_taken: sum.hits_taken + played.recording.of(played.side.other()).hits(),
            actions: sum.actions + played.events().count(),
        })
    }

    pub fn hits_a_match(&self) -> f64 {
        self.hits as f64 / self.matches.max(1) as f64
    }

    pub fn hits_taken_a_match(&self) -> f64 {
        self.hits_taken as f64 / self.matches.max(1) as f64
    }

    pub fn actions_a_hit(&self) -> Option<f64> {
        (self.hits > 0).then(|| self.actions as f64 / self.hits as f64)
    }
}

pub(crate) fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), it| (sum + it, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}
