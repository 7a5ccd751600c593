//! Adam with decoupled weight decay.

use crate::lanes::Block;
use fearless_simd::{f32x16, prelude::*};

const MEMORY: (f32, f32) = (0.9, 0.999);
/// Keeps idle moments from decaying into subnormal numbers, which are very slow.
const FLOOR: f32 = 1e-20;

/// The settings of one step.
#[derive(Clone, Copy, Debug)]
pub struct Update {
    pub rate: f32,
    /// The step shrinks the weights, but not the biases, by this times the rate.
    pub decay: f32,
    /// A longer mean gradient is shortened to this.
    pub max_norm: f32,
}

/// The running means of each parameter's slope, and of its square.
pub(super) struct Moments(Vec<[Block; 2]>);

impl Moments {
    pub fn new(blocks: usize) -> Self {
        Self(vec![Default::default(); blocks])
    }

    /// Corrects the rate for the moments' start at zero. `step` counts from 1.
    pub fn warmed(rate: f32, step: usize) -> f32 {
        let filled = |memory: f32| 1.0 - memory.powf(step as f32);
        rate * filled(MEMORY.1).sqrt() / filled(MEMORY.0)
    }

    /// Takes in one block's slope, and gives the direction to move against.
    /// A zero that never has a slope stays zero, which padding relies on.
    #[inline(always)]
    pub fn direction<S: Simd>(&mut self, simd: S, block: usize, slope: f32x16<S>) -> f32x16<S> {
        let [means, squares] = &mut self.0[block];
        let (mean, square) = (means.load(simd), squares.load(simd));
        let mean = (slope - mean).mul_add(1.0 - MEMORY.0, mean);
        let mean = mean.abs().simd_lt(FLOOR).select(f32x16::splat(simd, 0.0), mean);
        let square = (slope.mul_add(slope, FLOOR) - square).mul_add(1.0 - MEMORY.1, square);
        means.store(mean);
        squares.store(square);
        mean / (square.sqrt() + 1e-8)
    }
}
