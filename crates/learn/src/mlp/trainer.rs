//! Back-propagation, a batch at a time, in buffers that are made once.

use super::adam::{Moments, Update};
use super::matrix::Matrix;
use super::{Layer, tanh};
use crate::lanes::{Block, LANES};
use crate::table::Table;
use fearless_simd::{Level, dispatch, f32x16, prelude::*};

pub(super) type Loss<'a> = &'a dyn Fn(usize, &[f32], &mut [f32]) -> f32;

pub(super) struct Trainer {
    level: Level,
    layers: Vec<Pupil>,
    /// A row for each example: the inputs, then each layer's values.
    values: Vec<Matrix>,
    /// The loss's derivatives by `values`.
    slopes: Vec<Matrix>,
    /// One example's outputs and their slopes, as the loss sees them.
    example: [Vec<f32>; 2],
}

/// A layer while it learns.
struct Pupil {
    weights: Matrix,
    transposed: Matrix,
    weight_slopes: Matrix,
    weight_moments: Moments,
    biases: Vec<Block>,
    bias_slopes: Vec<Block>,
    bias_moments: Moments,
}

impl Trainer {
    pub fn new(layers: &[Layer], batch: usize, level: Level) -> Self {
        let widths = layers.iter().map(|layer| layer.biases.len());
        let values: Vec<_> = ([layers[0].weights.nrows()].into_iter().chain(widths.clone()))
            .map(|width| Matrix::zeros(batch, width))
            .collect();
        Self {
            level,
            layers: layers.iter().map(Pupil::of).collect(),
            slopes: values.clone(),
            values,
            example: [(); 2].map(|()| vec![0.0; layers[layers.len() - 1].biases.len()]),
        }
    }

    /// Returns the batch's summed loss.
    pub fn learn(&mut self, inputs: &Table, batch: &[usize], loss: Loss, update: Update) -> f64 {
        dispatch!(self.level, simd => {
            self.forward(simd, inputs, batch);
            let total = self.judge(batch, loss);
            self.backward(simd, update);
            total
        })
    }

    pub fn finish(self, layers: &mut [Layer]) {
        for (layer, pupil) in layers.iter_mut().zip(self.layers) {
            let mut values = vec![0.0; layer.biases.len()];
            for (index, mut row) in layer.weights.rows_mut().into_iter().enumerate() {
                pupil.weights.read_row(index, &mut values);
                row.assign(&ndarray::aview1(&values));
            }
            layer.biases = pupil.biases.iter().flat_map(|it| it.0).take(values.len()).collect();
        }
    }

    #[inline(always)]
    fn forward<S: Simd>(&mut self, simd: S, inputs: &Table, batch: &[usize]) {
        for (place, &row) in batch.iter().enumerate() {
            self.values[0].write_row(place, inputs.row(row));
        }
        self.values[0].clear_rows_from(batch.len());
        for (depth, layer) in self.layers.iter().enumerate() {
            let [before, after] = pair(&mut self.values, depth);
            after.set_product(simd, before, &layer.weights);
            let is_hidden = depth + 1 < self.layers.len();
            for (panel, biases) in after.panels_mut().zip(&layer.biases) {
                for block in panel {
                    let sums = block.load(simd) + biases.load(simd);
                    block.store(if is_hidden { tanh::of_lanes(sums) } else { sums });
                }
            }
        }
    }

    #[inline(always)]
    fn judge(&mut self, batch: &[usize], loss: Loss) -> f64 {
        let (last, [outputs, slopes]) = (self.layers.len(), &mut self.example);
        let mut total = 0.0;
        self.slopes[last].clear_rows_from(0);
        for (place, &row) in batch.iter().enumerate() {
            self.values[last].read_row(place, outputs);
            slopes.fill(0.0);
            let value = loss(row, outputs, slopes);
            // Not `all`, whose early exit would keep the tests from vectorising.
            if slopes.iter().fold(true, |finite, slope| finite & slope.is_finite()) {
                total += f64::from(value);
                self.slopes[last].write_row(place, slopes);
            }
        }
        total
    }

    #[inline(always)]
    fn backward<S: Simd>(&mut self, simd: S, update: Update) {
        for (depth, layer) in self.layers.iter_mut().enumerate().rev() {
            let ([before, after], values) = (pair(&mut self.slopes, depth), &self.values[depth]);
            if depth > 0 {
                layer.transposed.set_transpose(&layer.weights);
                before.set_product(simd, after, &layer.transposed);
                for (slope, value) in before.blocks.iter_mut().zip(&values.blocks) {
                    let value = value.load(simd);
                    slope.store(slope.load(simd) * (-value).mul_add(value, 1.0));
                }
            }
            layer.descend(simd, values, after, update);
        }
    }
}

fn pair(matrices: &mut [Matrix], first: usize) -> &mut [Matrix; 2] {
    matrices[first..].first_chunk_mut().expect("a layer has two sides")
}

impl Pupil {
    fn of(layer: &Layer) -> Self {
        let (inputs, outputs) = layer.weights.dim();
        let mut weights = Matrix::zeros(inputs, outputs);
        for (index, row) in layer.weights.rows().into_iter().enumerate() {
            weights.write_row(index, &row.to_vec());
        }
        let mut biases = vec![Block::default(); weights.panels().len()];
        for (index, &bias) in layer.biases.iter().enumerate() {
            biases[index / LANES].0[index % LANES] = bias;
        }
        Self {
            transposed: Matrix::zeros(outputs, inputs),
            weight_slopes: weights.clone(),
            weight_moments: Moments::of(&weights.blocks),
            weights,
            bias_slopes: biases.clone(),
            bias_moments: Moments::of(&biases),
            biases,
        }
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, inputs: &Matrix, slopes: &Matrix, update: Update) {
        self.weight_slopes.set_transposed_product(simd, inputs, slopes);
        for (bias_slope, panel) in self.bias_slopes.iter_mut().zip(slopes.panels()) {
            let mut sum = f32x16::splat(simd, 0.0);
            for block in panel {
                sum += block.load(simd);
            }
            bias_slope.store(sum);
        }
        let (weights, weight_slopes) = (&mut self.weights.blocks, &self.weight_slopes.blocks);
        self.weight_moments.step(simd, weights, weight_slopes, update);
        self.bias_moments.step(simd, &mut self.biases, &self.bias_slopes, update.without_decay());
    }
}
