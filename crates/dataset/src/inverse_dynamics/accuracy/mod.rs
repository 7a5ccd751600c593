//! How well the movement step and the recovery of commands agree with recordings.

mod degrade;
mod naive;
mod next_frame;
mod one_step;
mod recovery;

pub use degrade::Sampling;
pub use next_frame::NextFrame;
pub use one_step::OneStep;
pub use recovery::{OpenLoop, RecoveryTrial, Score};

/// How often something held.
#[derive(Clone, Copy, Debug, Default)]
pub struct Share {
    pub held: usize,
    pub of: usize,
}

impl Share {
    fn count(&mut self, held: bool) {
        self.held += usize::from(held);
        self.of += 1;
    }

    /// Not a number when nothing was counted.
    pub fn percent(self) -> f32 {
        100.0 * self.held as f32 / self.of as f32
    }
}

#[derive(Clone, Debug, Default)]
pub struct Errors(pub Vec<f32>);

impl Errors {
    /// Not a number when there are none.
    pub fn percentile(&self, percent: usize) -> f32 {
        let mut sorted = self.0.clone();
        sorted.sort_unstable_by(f32::total_cmp);
        sorted.get(sorted.len() * percent / 100).or(sorted.last()).copied().unwrap_or(f32::NAN)
    }
}
