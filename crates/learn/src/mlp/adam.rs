//! Adam with decoupled weight decay.

use crate::lanes::Block;
use fearless_simd::{f32x16, prelude::*};

const MEMORY: (f32, f32) = (0.9, 0.999);
/// Keeps idle moments from decaying into subnormal numbers, which are very slow.
const FLOOR: f32 = 1e-20;

/// What one step does to every parameter.
#[derive(Clone, Copy)]
pub(super) struct Update {
    size: f32,
    kept: f32,
    /// Turns a batch's summed slopes into their mean.
    scale: f32,
}

impl Update {
    /// `step` counts from 1.
    pub fn new(step: usize, rate: f32, decay: f32, batch: usize) -> Self {
        let warmed = |memory: f32| 1.0 - memory.powf(step as f32);
        let size = rate * warmed(MEMORY.1).sqrt() / warmed(MEMORY.0);
        Self { size, kept: 1.0 - rate * decay, scale: 1.0 / batch as f32 }
    }

    pub fn without_decay(self) -> Self {
        Self { kept: 1.0, ..self }
    }
}

/// The running means of each parameter's slope, and of its square.
pub(super) struct Moments(Vec<[Block; 2]>);

impl Moments {
    pub fn of(values: &[Block]) -> Self {
        Self(vec![Default::default(); values.len()])
    }

    /// A zero that never has a slope stays zero, which padding relies on.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, values: &mut [Block], slopes: &[Block], by: Update) {
        let zero = f32x16::splat(simd, 0.0);
        for ((value, slope), [means, squares]) in values.iter_mut().zip(slopes).zip(&mut self.0) {
            let (slope, mean, square) =
                (slope.load(simd) * by.scale, means.load(simd), squares.load(simd));
            let mean = (slope - mean).mul_add(1.0 - MEMORY.0, mean);
            let mean = mean.abs().simd_lt(FLOOR).select(zero, mean);
            let square = (slope.mul_add(slope, FLOOR) - square).mul_add(1.0 - MEMORY.1, square);
            value.store(value.load(simd) * by.kept - mean * by.size / (square.sqrt() + 1e-8));
            means.store(mean);
            squares.store(square);
        }
    }
}
