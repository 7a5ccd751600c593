mod adam;
mod matrix;
mod tanh;
#[cfg(test)]
mod tests;
mod trainer;

use crate::chance::Rng;
use crate::table::{Table, add_scaled, all_finite};
use adam::Update;
use fearless_simd::Level;
use ndarray::{Array1, Array2};
use rand::Rng as _;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use trainer::{Loss, Trainer};

/// How long and how fast to train.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    pub epochs: usize,
    pub batch: usize,
    /// Adam's first step size, which falls to 0 along a cosine.
    pub rate: f32,
    /// Each step shrinks the weights, but not the biases, by this times the rate (AdamW).
    pub decay: f32,
}

impl Schedule {
    fn rate_at(&self, progress: f32) -> f32 {
        self.rate * 0.5 * (1.0 + (std::f32::consts::PI * progress).cos())
    }
}

/// A perceptron with tanh in the hidden layers and a linear output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mlp {
    layers: Vec<Layer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Layer {
    /// A row for each input.
    weights: Array2<f32>,
    biases: Array1<f32>,
}

impl Mlp {
    /// `sizes` runs from the inputs to the outputs, so it needs at least two.
    pub fn new(sizes: &[usize], rng: &mut Rng) -> Self {
        assert!(sizes.len() >= 2, "a perceptron needs inputs and outputs");
        let layer = |pair: &[usize]| {
            let limit = (6.0 / (pair[0] + pair[1]).max(1) as f32).sqrt();
            let draw = || rng.gen_range(-limit..limit);
            let weights = Array2::from_shape_simple_fn((pair[0], pair[1]), draw);
            Layer { weights, biases: Array1::zeros(pair[1]) }
        };
        Self { layers: sizes.windows(2).map(layer).collect() }
    }

    pub fn inputs(&self) -> usize {
        self.layers.first().map_or(0, |layer| layer.weights.nrows())
    }

    pub fn outputs(&self) -> usize {
        self.layers.last().map_or(0, |layer| layer.biases.len())
    }

    pub fn predict(&self, inputs: &[f32]) -> Vec<f32> {
        let mut values = inputs.to_vec();
        for (depth, layer) in self.layers.iter().enumerate() {
            let mut sums = layer.biases.to_vec();
            for (row, &value) in flat(&layer.weights).chunks(sums.len().max(1)).zip(&values) {
                add_scaled(&mut sums, value, row);
            }
            if depth + 1 < self.layers.len() {
                sums.iter_mut().for_each(|sum| *sum = tanh::of(*sum));
            }
            values = sums;
        }
        values
    }

    /// Goes on from the present weights, and returns the last epoch's mean loss.
    ///
    /// `loss` gets a row's index and its outputs, fills in the loss's derivative by each output
    /// (zero to begin with), and returns the loss. A row whose derivative is not finite is skipped.
    pub fn train(
        &mut self,
        inputs: &Table,
        rows: &[usize],
        schedule: &Schedule,
        rng: &mut Rng,
        loss: impl Fn(usize, &[f32], &mut [f32]) -> f32,
    ) -> f32 {
        self.train_with(Level::new(), inputs, rows, schedule, rng, &loss)
    }

    pub fn is_sound(&self) -> bool {
        !self.layers.is_empty()
            && self.layers.is_sorted_by(|a, b| a.biases.len() == b.weights.nrows())
            && self.layers.iter().all(|layer| {
                layer.weights.ncols() == layer.biases.len()
                    && all_finite(layer.weights.iter().chain(&layer.biases))
            })
    }

    fn train_with(
        &mut self,
        level: Level,
        inputs: &Table,
        rows: &[usize],
        schedule: &Schedule,
        rng: &mut Rng,
        loss: Loss,
    ) -> f32 {
        assert_eq!(inputs.width(), self.inputs(), "the table must be as wide as the input layer");
        let batch_size = schedule.batch.min(rows.len()).max(1);
        let steps = schedule.epochs * rows.len().div_ceil(batch_size);
        let mut trainer = Trainer::new(&self.layers, batch_size, level);
        let (mut order, mut step, mut total) = (rows.to_vec(), 0, 0.0);
        for _ in 0..schedule.epochs {
            order.shuffle(rng);
            total = 0.0;
            for batch in order.chunks(batch_size) {
                let rate = schedule.rate_at(step as f32 / steps as f32);
                step += 1;
                let update = Update::new(step, rate, schedule.decay, batch.len());
                total += trainer.learn(inputs, batch, loss, update);
            }
        }
        trainer.finish(&mut self.layers);
        (total / rows.len().max(1) as f64) as f32
    }
}

fn flat(array: &Array2<f32>) -> &[f32] {
    array.as_slice().expect("arrays are made in row order")
}
