use super::*;
use crate::lanes::levels;
use ndarray::{Axis, aview1};

/// Widths on both sides of a block's, and a last batch that is short.
const SIZES: [usize; 4] = [19, 35, 7, 17];
const ROWS: usize = 50;
const SCHEDULE: Schedule = Schedule { epochs: 4, batch: 21, rate: 0.01, decay: 0.1 };

fn slope(row: usize, output: usize, value: f32) -> f32 {
    value - ((row + 3 * output) as f32).sin()
}

/// The textbook's AdamW, an example and a number at a time.
fn train_plainly(mlp: &mut Mlp, inputs: &Table, rng: &mut Rng) {
    let steps = SCHEDULE.epochs * ROWS.div_ceil(SCHEDULE.batch);
    let (mut order, mut step) = (Vec::from_iter(0..ROWS), 0);
    let mut moments = vec![(0.0, 0.0); parameters(mlp).count()];
    for _ in 0..SCHEDULE.epochs {
        order.shuffle(rng);
        for batch in order.chunks(SCHEDULE.batch) {
            let rate = SCHEDULE.rate_at(step as f32 / steps as f32);
            step += 1;
            let mut slopes = mean_slopes(mlp, inputs, batch);
            let all = parameters(mlp).zip(parameters(&mut slopes)).zip(&mut moments);
            for (((value, decay), (slope, _)), (mean, square)) in all {
                *mean = 0.9 * *mean + 0.1 * *slope;
                *square = 0.999 * *square + 0.001 * *slope * *slope;
                let spread = (*square / (1.0 - 0.999f32.powi(step))).sqrt() + 1e-8;
                *value -= rate * (decay * *value + *mean / (1.0 - 0.9f32.powi(step)) / spread);
            }
        }
    }
}

/// Each with its decay.
fn parameters(mlp: &mut Mlp) -> impl Iterator<Item = (&mut f32, f32)> {
    mlp.layers.iter_mut().flat_map(|Layer { weights, biases }| {
        let weights = weights.iter_mut().map(|weight| (weight, SCHEDULE.decay));
        weights.chain(biases.iter_mut().map(|bias| (bias, 0.0)))
    })
}

fn mean_slopes(mlp: &Mlp, inputs: &Table, batch: &[usize]) -> Mlp {
    let mut sums = mlp.clone();
    parameters(&mut sums).for_each(|(sum, _)| *sum = 0.0);
    for &row in batch {
        let mut values = vec![aview1(inputs.row(row)).to_owned()];
        for (depth, layer) in mlp.layers.iter().enumerate() {
            values.push((values[depth].dot(&layer.weights) + &layer.biases).mapv(tanh::of));
        }
        let outputs = mlp.predict(inputs.row(row)).into_iter().enumerate();
        let mut slopes: Array1<f32> =
            outputs.map(|(output, value)| slope(row, output, value) / batch.len() as f32).collect();
        for (depth, sum) in sums.layers.iter_mut().enumerate().rev() {
            sum.weights += &(&values[depth].view().insert_axis(Axis(1)) * &slopes);
            sum.biases += &slopes;
            slopes = mlp.layers[depth].weights.dot(&slopes) * values[depth].mapv(|v| 1.0 - v * v);
        }
    }
    sums
}

#[test]
fn every_set_of_vector_instructions_trains_as_plain_arithmetic_does() {
    let rng = &mut crate::rng(1, 0);
    let row = |_| [(); SIZES[0]].map(|()| rng.gen_range(-2.0..2.0));
    let inputs = Table::from_rows(SIZES[0], (0..ROWS).map(row));
    let untrained = Mlp::new(&SIZES, rng);
    let mut expected = untrained.clone();
    train_plainly(&mut expected, &inputs, &mut rng.clone());
    let loss = |row: usize, outputs: &[f32], slopes: &mut [f32]| {
        (0..slopes.len()).for_each(|output| slopes[output] += slope(row, output, outputs[output]));
        0.0
    };
    for level in levels() {
        let (mut mlp, rows) = (untrained.clone(), Vec::from_iter(0..ROWS));
        mlp.train_with(level, &inputs, &rows, &SCHEDULE, &mut rng.clone(), &loss);
        for ((value, _), (expected, _)) in parameters(&mut mlp).zip(parameters(&mut expected)) {
            assert!((*value - *expected).abs() < 2e-4, "{level:?}: {value} for {expected}");
        }
    }
}

#[test]
fn layers_that_do_not_meet_are_unsound() {
    let mut mlp = Mlp::new(&[2, 3, 4, 1], &mut crate::rng(1, 0));
    assert!(mlp.is_sound());
    mlp.layers.remove(1);
    assert!(!mlp.is_sound());
}
