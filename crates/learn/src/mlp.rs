use crate::chance::Rng;
use crate::table::{Table, add_scaled, all_finite};
use ndarray::linalg::general_mat_mul;
use ndarray::{Array1, Array2, Axis};
use rand::Rng as _;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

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

impl Layer {
    fn zeroed(&self) -> Self {
        Self {
            weights: Array2::zeros(self.weights.dim()),
            biases: Array1::zeros(self.biases.len()),
        }
    }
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
                sums.iter_mut().for_each(|sum| *sum = tanh(*sum));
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
        assert_eq!(inputs.width(), self.inputs(), "the table must be as wide as the input layer");
        let batch_size = schedule.batch.max(1);
        let steps = schedule.epochs * rows.len().div_ceil(batch_size);
        let mut order = rows.to_vec();
        let mut adam = Adam::new(&self.layers);
        let mut gradients: Vec<Layer> = self.layers.iter().map(Layer::zeroed).collect();
        let mut total = 0.0;
        for _ in 0..schedule.epochs {
            order.shuffle(rng);
            total = 0.0;
            for batch in order.chunks(batch_size) {
                let values = self.forward(inputs.select(batch).view().to_owned());
                let (batch_loss, slopes) = judge(&values[self.layers.len()], batch, &loss);
                total += batch_loss;
                self.backward(&values, slopes, &mut gradients);
                let turn = std::f32::consts::PI * adam.steps as f32 / steps as f32;
                let rate = schedule.rate * 0.5 * (1.0 + turn.cos());
                adam.step(&mut self.layers, &gradients, rate, schedule.decay);
            }
        }
        (total / rows.len().max(1) as f64) as f32
    }

    pub fn is_sound(&self) -> bool {
        !self.layers.is_empty()
            && self.layers.is_sorted_by(|a, b| a.biases.len() == b.weights.nrows())
            && self.layers.iter().all(|layer| {
                layer.weights.ncols() == layer.biases.len()
                    && all_finite(layer.weights.iter().chain(&layer.biases))
            })
    }

    /// The inputs, then each layer's values.
    fn forward(&self, inputs: Array2<f32>) -> Vec<Array2<f32>> {
        let mut values = vec![inputs];
        for (depth, layer) in self.layers.iter().enumerate() {
            let mut sums = Array2::zeros((values[depth].nrows(), layer.biases.len()));
            sums.assign(&layer.biases);
            general_mat_mul(1.0, &values[depth], &layer.weights, 1.0, &mut sums);
            if depth + 1 < self.layers.len() {
                sums.mapv_inplace(tanh);
            }
            values.push(sums);
        }
        values
    }

    fn backward(&self, values: &[Array2<f32>], mut slopes: Array2<f32>, gradients: &mut [Layer]) {
        let mean = 1.0 / slopes.nrows() as f32;
        for (depth, gradient) in gradients.iter_mut().enumerate().rev() {
            general_mat_mul(mean, &values[depth].t(), &slopes, 0.0, &mut gradient.weights);
            gradient.biases = slopes.sum_axis(Axis(0)) * mean;
            if depth > 0 {
                let mut earlier = Array2::zeros(values[depth].dim());
                general_mat_mul(1.0, &slopes, &self.layers[depth].weights.t(), 0.0, &mut earlier);
                earlier.zip_mut_with(&values[depth], |slope, value| *slope *= 1.0 - value * value);
                slopes = earlier;
            }
        }
    }
}

/// The batch's summed loss, and its derivative by each output.
fn judge(
    outputs: &Array2<f32>,
    batch: &[usize],
    loss: &impl Fn(usize, &[f32], &mut [f32]) -> f32,
) -> (f64, Array2<f32>) {
    let width = outputs.ncols().max(1);
    let mut slopes = Array2::zeros(outputs.dim());
    let mut total = 0.0;
    let pairs = flat(outputs).chunks(width).zip(flat_mut(&mut slopes).chunks_mut(width));
    for (&row, (output, slope)) in batch.iter().zip(pairs) {
        let value = loss(row, output, slope);
        if all_finite(&*slope) {
            total += f64::from(value);
        } else {
            slope.fill(0.0);
        }
    }
    (total, slopes)
}

fn flat<D: ndarray::Dimension>(array: &ndarray::Array<f32, D>) -> &[f32] {
    array.as_slice().expect("arrays are made in row order")
}

fn flat_mut<D: ndarray::Dimension>(array: &mut ndarray::Array<f32, D>) -> &mut [f32] {
    array.as_slice_mut().expect("arrays are made in row order")
}

/// A Padé approximant, within 1e-4 of tanh. Unlike the library's, it vectorises.
#[inline]
fn tanh(x: f32) -> f32 {
    let x = x.clamp(-4.97, 4.97);
    let s = x * x;
    x * (135_135.0 + s * (17_325.0 + s * (378.0 + s)))
        / (135_135.0 + s * (62_370.0 + s * (3150.0 + s * 28.0)))
}

struct Adam {
    steps: usize,
    /// Each layer's running means of the gradient and of its square.
    moments: Vec<(Layer, Layer)>,
}

impl Adam {
    const MEMORY: (f32, f32) = (0.9, 0.999);

    fn new(layers: &[Layer]) -> Self {
        Self { steps: 0, moments: layers.iter().map(|l| (l.zeroed(), l.zeroed())).collect() }
    }

    fn step(&mut self, layers: &mut [Layer], gradients: &[Layer], rate: f32, decay: f32) {
        self.steps += 1;
        let warmed = |memory: f32| 1.0 - memory.powf(self.steps as f32);
        let size = rate * warmed(Self::MEMORY.1).sqrt() / warmed(Self::MEMORY.0);
        for ((layer, slope), (mean, square)) in
            layers.iter_mut().zip(gradients).zip(&mut self.moments)
        {
            let weights = [&mut layer.weights, &mut mean.weights, &mut square.weights];
            Self::update(weights.map(flat_mut), flat(&slope.weights), size, 1.0 - rate * decay);
            let biases = [&mut layer.biases, &mut mean.biases, &mut square.biases];
            Self::update(biases.map(flat_mut), flat(&slope.biases), size, 1.0);
        }
    }

    fn update([values, means, squares]: [&mut [f32]; 3], slopes: &[f32], size: f32, kept: f32) {
        // Keeps idle moments from decaying into subnormal numbers, which are very slow.
        const FLOOR: f32 = 1e-20;
        for (((value, mean), square), slope) in
            values.iter_mut().zip(means).zip(squares).zip(slopes)
        {
            *mean += (1.0 - Self::MEMORY.0) * (slope + FLOOR - *mean);
            *square += (1.0 - Self::MEMORY.1) * (slope * slope + FLOOR - *square);
            *value = *value * kept - size * *mean / (square.sqrt() + 1e-8);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rational_tanh_is_close() {
        for x in (-800..800).map(|step| step as f32 / 100.0) {
            assert!((tanh(x) - x.tanh()).abs() < 1.1e-4 && tanh(x).abs() <= 1.0, "{x}");
        }
    }

    #[test]
    fn layers_that_do_not_meet_are_unsound() {
        let mut mlp = Mlp::new(&[2, 3, 4, 1], &mut crate::rng(1, 0));
        assert!(mlp.is_sound());
        mlp.layers.remove(1);
        assert!(!mlp.is_sound());
    }
}
