//! Multiplies each layer's gradient by the inverse of its inputs' second moments, as K-FAC does.
//!
//! Inputs and ReLUs are strongly correlated. Plain descent spends its steps on their few common
//! directions, and hardly learns what tells rare situations apart.

use super::matrix::{Matrix, write_row};
use super::pass::Pass;
use super::{Examples, Mlp};
use crate::lanes::{Block, LANES};
use fearless_simd::prelude::*;
use nalgebra::DMatrix;
use rayon::prelude::*;

pub(super) struct Whitening {
    /// A square matrix for each depth. The experts share the last.
    inverses: Vec<Vec<Block>>,
    scratch: Vec<Block>,
}

impl Whitening {
    /// `damping` is added to each variance, as a share of their mean.
    pub fn of(
        mlp: &Mlp,
        pass: &mut Pass,
        chunks: &[(usize, Vec<usize>)],
        examples: &dyn Examples,
        damping: f32,
    ) -> Self {
        let heights = Vec::from_iter(mlp.path(0).map(|layer| layer.height()));
        let mut moments =
            Vec::from_iter(heights.iter().map(|it| vec![Block::default(); it * it / LANES]));
        chunks.iter().for_each(|chunk| pass.add_moments(mlp, chunk, examples, &mut moments));
        moments.par_iter_mut().zip(heights).for_each(|(it, height)| invert(it, height, damping));
        Self { inverses: moments, scratch: Vec::new() }
    }

    #[inline(always)]
    pub fn apply<S: Simd>(&mut self, simd: S, mlp: &Mlp, gradient: &mut [Block]) {
        for (at, layer) in mlp.layers.iter().enumerate() {
            let (height, slopes) = (layer.height(), &mut gradient[layer.weights()]);
            self.scratch.clear();
            self.scratch.extend_from_slice(slopes);
            let inverse = Matrix { blocks: &self.inverses[at.min(mlp.hidden)], height };
            inverse.product(simd, Matrix { blocks: &self.scratch, height }, height, slopes);
        }
    }
}

/// The result does not depend on the moments' scale. It is the identity if they are not finite.
fn invert(blocks: &mut [Block], height: usize, damping: f32) {
    let at = |row: usize, column: usize| blocks[column / LANES * height + row].0[column % LANES];
    let moments = DMatrix::from_fn(height, height, at);
    let identity = DMatrix::identity(height, height);
    let damped = &moments * (height as f32 / moments.trace()) + &identity * damping;
    let inverse = damped.cholesky().map_or(identity, |it| it.inverse());
    for (row, values) in inverse.as_slice().chunks(height).enumerate() {
        write_row(blocks, height, row, values);
    }
}
