//! A multilayer perceptron, its training and its stored form.

mod adam;
mod matrix;
mod pass;
mod stored;
#[cfg(test)]
mod tests;
mod trainer;
mod whitening;

pub use adam::Update;
pub use trainer::{Examples, Trainer};

use crate::Rng;
use crate::lanes::{Block, LANES};
use fearless_simd::{Level, dispatch};
use matrix::Matrix;
use rand::Rng as _;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Hidden layers of ReLUs, under one or more linear output layers: the experts. Each row uses one expert.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "stored::Stored", into = "stored::Stored")]
pub struct Mlp {
    /// The hidden layers, and then the experts.
    layers: Vec<Dense>,
    hidden: usize,
    parameters: Vec<Block>,
}

/// Where one layer lies in the parameters: its weights, a row for each input, and then its biases.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Dense {
    start: usize,
    inputs: usize,
    outputs: usize,
}

impl Dense {
    fn height(self) -> usize {
        self.inputs.next_multiple_of(LANES)
    }

    fn panels(self) -> usize {
        self.outputs.div_ceil(LANES)
    }

    fn weights(self) -> Range<usize> {
        self.start..self.start + self.height() * self.panels()
    }

    fn biases(self) -> Range<usize> {
        self.weights().end..self.weights().end + self.panels()
    }

    fn all(self) -> Range<usize> {
        self.start..self.biases().end
    }

    /// The block and lane of each weight, an input at a time, and then of each bias.
    fn places(self) -> impl Iterator<Item = (usize, usize)> {
        let weights = (0..self.inputs).flat_map(move |input| {
            let block = move |output| self.start + output / LANES * self.height() + input;
            (0..self.outputs).map(move |output| (block(output), output % LANES))
        });
        let first_bias = self.biases().start;
        weights.chain((0..self.outputs).map(move |it| (first_bias + it / LANES, it % LANES)))
    }
}

impl Mlp {
    /// `sizes` runs from the inputs to the outputs. The experts start alike, at zero.
    pub fn new(sizes: &[usize], experts: usize, rng: &mut Rng) -> Self {
        let mut mlp = Self::zeros(sizes, experts);
        for layer in &mlp.layers[..mlp.hidden] {
            let limit = (3.0 / layer.inputs as f32).sqrt();
            for (block, lane) in layer.places().take(layer.inputs * layer.outputs) {
                mlp.parameters[block].0[lane] = rng.gen_range(-limit..limit);
            }
        }
        mlp
    }

    fn zeros(sizes: &[usize], experts: usize) -> Self {
        assert!(sizes.len() >= 2 && !sizes.contains(&0) && experts > 0, "a layer is missing");
        let hidden = sizes.len() - 2;
        let depths = (0..hidden).chain(std::iter::repeat_n(hidden, experts));
        let mut end = 0;
        let layers = Vec::from_iter(depths.map(|depth| {
            let layer = Dense { start: end, inputs: sizes[depth], outputs: sizes[depth + 1] };
            end = layer.all().end;
            layer
        }));
        Self { layers, hidden, parameters: vec![Block::default(); end] }
    }

    /// From the inputs to the outputs.
    pub fn sizes(&self) -> Vec<usize> {
        [self.layers[0].inputs].into_iter().chain(self.path(0).map(|it| it.outputs)).collect()
    }

    pub fn experts(&self) -> usize {
        self.layers.len() - self.hidden
    }

    pub fn predict(&self, inputs: &[f32], expert: usize) -> Vec<f32> {
        assert_eq!(inputs.len(), self.layers[0].inputs, "a row must be as wide as the input layer");
        let (mut values, mut active) = (inputs.to_vec(), Vec::new());
        for (depth, layer) in self.path(expert).enumerate() {
            // Most ReLUs are off, and their rows of weights need not be read.
            active.resize(values.len(), (0, 0.0));
            let mut count = 0;
            for (row, &value) in values.iter().enumerate() {
                active[count] = (row as u32, value);
                count += usize::from(value > 0.0 || depth == 0);
            }
            let mut sums = self.parameters[layer.biases()].to_vec();
            dispatch!(Level::new(), simd => {
                self.weights(layer).add_sparse_product(simd, &active[..count], &mut sums)
            });
            values.clear();
            sums.iter().for_each(|block| values.extend_from_slice(&block.0));
            values.truncate(layer.outputs);
        }
        values
    }

    /// Adds `share` of the change from `from` to `to`, which have this one's shape.
    pub fn add_change(&mut self, from: &Self, to: &Self, share: f32) {
        assert!(self.layers == from.layers && self.layers == to.layers, "the shapes differ");
        let ends = from.parameters.iter().zip(&to.parameters);
        for (own, (from, to)) in self.parameters.iter_mut().zip(ends) {
            (0..LANES).for_each(|lane| own.0[lane] += share * (to.0[lane] - from.0[lane]));
        }
    }

    /// The layers that a row goes through.
    fn path(&self, expert: usize) -> impl DoubleEndedIterator<Item = Dense> {
        self.layers[..self.hidden].iter().copied().chain([self.layers[self.hidden + expert]])
    }

    #[inline(always)]
    fn weights(&self, layer: Dense) -> Matrix<'_> {
        Matrix { blocks: &self.parameters[layer.weights()], height: layer.height() }
    }
}
