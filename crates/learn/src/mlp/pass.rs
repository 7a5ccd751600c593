//! The forward and backward pass, over a chunk of rows that share an expert.

use super::matrix::{Matrix, ROW_STEP, write_row};
use super::{Dense, Examples, Mlp};
use crate::lanes::{Block, LANES};
use fearless_simd::{Level, dispatch, f32x16, prelude::*};

/// Small enough to stay in the cache.
pub(super) const CHUNK_ROWS: usize = 64;

/// Buffers that are made once.
pub(super) struct Pass {
    level: Level,
    /// A row for each example: the inputs, and then each layer's values.
    values: Vec<Vec<Block>>,
    /// The loss's derivatives by `values`.
    slopes: Vec<Vec<Block>>,
    inputs: Vec<f32>,
    outputs: Vec<f32>,
    output_slopes: Vec<f32>,
}

fn chunk(blocks: &[Block]) -> Matrix<'_> {
    Matrix { blocks, height: CHUNK_ROWS }
}

/// The rows in runs that have one expert each.
pub(super) fn chunks(
    rows: impl Iterator<Item = usize>,
    experts: usize,
    expert: impl Fn(usize) -> usize,
) -> Vec<(usize, Vec<usize>)> {
    let mut groups = vec![Vec::new(); experts];
    rows.for_each(|row| groups[expert(row)].push(row));
    let groups = groups.iter().enumerate();
    groups.flat_map(|(at, rows)| rows.chunks(CHUNK_ROWS).map(move |it| (at, it.to_vec()))).collect()
}

impl Mlp {
    /// As [`Mlp::predict`] for each of `count` rows, but quicker. `take` gets them in any order.
    pub fn predict_rows(
        &self,
        count: usize,
        expert: &dyn Fn(usize) -> usize,
        inputs: &dyn Fn(usize, &mut [f32]),
        take: &mut dyn FnMut(usize, &[f32]),
    ) {
        let mut pass = Pass::new(self, Level::new());
        let width = self.layers[self.hidden].outputs;
        for (expert, rows) in chunks(0..count, self.experts(), expert) {
            dispatch!(pass.level, simd => pass.forward(simd, self, expert, &rows, inputs));
            for (place, &row) in rows.iter().enumerate() {
                chunk(&pass.values[self.hidden + 1]).read_row(place, &mut pass.outputs);
                take(row, &pass.outputs[..width]);
            }
        }
    }
}

impl Pass {
    pub fn new(mlp: &Mlp, level: Level) -> Self {
        let panels = Vec::from_iter(mlp.sizes().into_iter().map(|size| size.div_ceil(LANES)));
        let values =
            Vec::from_iter(panels.iter().map(|it| vec![Block::default(); it * CHUNK_ROWS]));
        let outputs = vec![0.0; panels[panels.len() - 1] * LANES];
        Self {
            level,
            slopes: values.clone(),
            values,
            inputs: vec![0.0; panels[0] * LANES],
            output_slopes: outputs.clone(),
            outputs,
        }
    }

    /// Adds the rows' gradient to `gradient`, and returns their summed loss.
    /// `transposed` is laid out as the parameters, with each layer's weights transposed.
    pub fn learn(
        &mut self,
        mlp: &Mlp,
        transposed: &[Block],
        (expert, rows): &(usize, Vec<usize>),
        examples: &dyn Examples,
        gradient: &mut [Block],
    ) -> f64 {
        dispatch!(self.level, simd => {
            self.forward(simd, mlp, *expert, rows, &|row, inputs| examples.inputs(row, inputs));
            let loss = self.score(mlp.layers[mlp.hidden].outputs, rows, examples);
            let padded = rows.len().next_multiple_of(ROW_STEP);
            for (depth, layer) in (0..mlp.hidden + 1).rev().zip(mlp.path(*expert).rev()) {
                self.add_gradient(simd, depth, layer, padded, gradient);
                if depth > 0 {
                    self.backward(simd, depth, layer, padded, transposed);
                }
            }
            loss
        })
    }

    /// Adds the second moments of each layer's inputs to `moments`.
    pub fn add_moments(
        &mut self,
        mlp: &Mlp,
        (expert, rows): &(usize, Vec<usize>),
        examples: &dyn Examples,
        moments: &mut [Vec<Block>],
    ) {
        dispatch!(self.level, simd => {
            self.forward(simd, mlp, *expert, rows, &|row, inputs| examples.inputs(row, inputs));
            for (values, moments) in self.values.iter().zip(moments) {
                chunk(values).add_transposed_product(simd, chunk(values), rows.len(), moments);
            }
        })
    }

    #[inline(always)]
    fn forward<S: Simd>(
        &mut self,
        simd: S,
        mlp: &Mlp,
        expert: usize,
        rows: &[usize],
        inputs: &dyn Fn(usize, &mut [f32]),
    ) {
        let padded = rows.len().next_multiple_of(ROW_STEP);
        for place in 0..padded {
            match rows.get(place) {
                Some(&row) => inputs(row, &mut self.inputs[..mlp.layers[0].inputs]),
                None => self.inputs.fill(0.0),
            }
            write_row(&mut self.values[0], CHUNK_ROWS, place, &self.inputs);
        }
        for (depth, layer) in mlp.path(expert).enumerate() {
            let [before, after] = pair(&mut self.values, depth);
            chunk(before).product(simd, mlp.weights(layer), padded, after);
            let least = if depth < mlp.hidden { 0.0 } else { f32::MIN };
            let biases = &mlp.parameters[layer.biases()];
            for (panel, biases) in after.chunks_exact_mut(CHUNK_ROWS).zip(biases) {
                for block in &mut panel[..padded] {
                    block.store((block.load(simd) + biases.load(simd)).max(least));
                }
            }
        }
    }

    #[inline(always)]
    fn score(&mut self, width: usize, rows: &[usize], examples: &dyn Examples) -> f64 {
        let (last, mut total) = (self.values.len() - 1, 0.0);
        for place in 0..rows.len().next_multiple_of(ROW_STEP) {
            self.output_slopes.fill(0.0);
            if let Some(&row) = rows.get(place) {
                chunk(&self.values[last]).read_row(place, &mut self.outputs);
                let slopes = &mut self.output_slopes[..width];
                let loss = examples.loss(row, &self.outputs[..width], slopes);
                // Not `all`, whose early exit would keep the tests from vectorising.
                if slopes.iter().fold(loss.is_finite(), |all, slope| all & slope.is_finite()) {
                    total += f64::from(loss);
                } else {
                    slopes.fill(0.0);
                }
            }
            write_row(&mut self.slopes[last], CHUNK_ROWS, place, &self.output_slopes);
        }
        total
    }

    #[inline(always)]
    fn add_gradient<S: Simd>(
        &self,
        simd: S,
        depth: usize,
        layer: Dense,
        rows: usize,
        gradient: &mut [Block],
    ) {
        let (inputs, slopes) = (chunk(&self.values[depth]), &self.slopes[depth + 1]);
        inputs.add_transposed_product(simd, chunk(slopes), rows, &mut gradient[layer.weights()]);
        for (bias, panel) in gradient[layer.biases()].iter_mut().zip(slopes.chunks(CHUNK_ROWS)) {
            let mut sum = bias.load(simd);
            for block in &panel[..rows] {
                sum += block.load(simd);
            }
            bias.store(sum);
        }
    }

    #[inline(always)]
    fn backward<S: Simd>(
        &mut self,
        simd: S,
        depth: usize,
        layer: Dense,
        rows: usize,
        transposed: &[Block],
    ) {
        let [before, after] = pair(&mut self.slopes, depth);
        let blocks = &transposed[layer.weights()];
        chunk(after).product(simd, Matrix { blocks, height: layer.panels() * LANES }, rows, before);
        let zero = f32x16::splat(simd, 0.0);
        for (slope, value) in before.iter_mut().zip(&self.values[depth]) {
            slope.store(value.load(simd).simd_gt(zero).select(slope.load(simd), zero));
        }
    }
}

fn pair(matrices: &mut [Vec<Block>], first: usize) -> &mut [Vec<Block>; 2] {
    matrices[first..].first_chunk_mut().expect("a layer has two sides")
}
