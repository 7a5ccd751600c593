//! Keeps a network that has seen few fights from learning them by heart.
//!
//! Among a few dozen fights, range, health and weapon tell which fight it is, and a network that goes by
//! them does anything at all in a new one. So each example is learned several times, in blurred circumstances.

use super::situation::INPUTS;
use fragmime_learn::Rng;
use rand::Rng as _;
use rand_distr::StandardNormal;

/// About two minutes of fights.
const ENOUGH_EXAMPLES: usize = 5000;
const COPIES: usize = 6;
/// The inputs for the error of aim, the last turns, the line of sight and the state of the gun.
const ESSENTIALS: [usize; 18] = [0, 1, 2, 3, 4, 5, 6, 14, 15, 16, 18, 19, 22, 23, 31, 32, 36, 37];
/// In standard deviations of the input.
const ESSENTIAL_BLUR: f32 = 0.1;
const OTHER_BLUR: f32 = 1.0;

pub(super) struct Scarcity(Option<Rng>);

impl Scarcity {
    pub fn of(examples: usize, rng: &mut Rng) -> Self {
        Self((examples < ENOUGH_EXAMPLES).then(|| fragmime_learn::rng(rng.r#gen(), 0)))
    }

    /// How many times each example is learned.
    pub fn copies(&self) -> usize {
        if self.0.is_some() { COPIES } else { 1 }
    }

    /// One copy of an example's scaled inputs.
    pub fn blurred(&mut self, mut inputs: [f32; INPUTS]) -> [f32; INPUTS] {
        let Some(rng) = &mut self.0 else { return inputs };
        for (index, input) in inputs.iter_mut().enumerate() {
            let blur = if ESSENTIALS.contains(&index) { ESSENTIAL_BLUR } else { OTHER_BLUR };
            *input += blur * rng.sample::<f32, _>(StandardNormal);
        }
        inputs
    }
}
