use super::*;
use crate::Table;
use crate::lanes::levels;

/// Widths on both sides of a block's, and rows that end in a short chunk.
const SIZES: [usize; 4] = [19, 35, 7, 83];
const ROWS: usize = 150;

struct Waves(Table, usize);

impl Examples for Waves {
    fn expert(&self, row: usize) -> usize {
        row % self.1
    }

    fn inputs(&self, row: usize, inputs: &mut [f32]) {
        inputs.copy_from_slice(self.0.row(row));
    }

    fn loss(&self, row: usize, outputs: &[f32], slopes: &mut [f32]) -> f32 {
        for (at, slope) in slopes.iter_mut().enumerate() {
            *slope = outputs[at] - ((row + 3 * at) as f32).sin();
        }
        slopes.iter().map(|slope| slope * slope / 2.0).sum()
    }
}

fn random(experts: usize) -> (Mlp, Waves) {
    let rng = &mut crate::rng(1, 0);
    let mut mlp = Mlp::zeros(&SIZES, experts);
    for (block, lane) in mlp.layers.iter().flat_map(|layer| layer.places()) {
        mlp.parameters[block].0[lane] = rng.gen_range(-0.4..0.4);
    }
    let row = |_| [(); SIZES[0]].map(|()| rng.gen_range(-2.0..2.0));
    (mlp, Waves(Table::from_rows(SIZES[0], (0..ROWS).map(row)), experts))
}

fn total_loss(mlp: &Mlp, waves: &Waves) -> f64 {
    let loss = |row| {
        let outputs = mlp.predict(waves.0.row(row), waves.expert(row));
        f64::from(waves.loss(row, &outputs, &mut [0.0; SIZES[3]]))
    };
    (0..ROWS).map(loss).sum()
}

#[test]
fn the_gradient_is_that_of_finite_differences_with_every_set_of_instructions() {
    let (mlp, waves) = random(3);
    let mut transposed = mlp.parameters.clone();
    mlp.layers.iter().for_each(|&it| mlp.weights(it).transpose(&mut transposed[it.weights()]));
    for level in levels() {
        let mut gradient = vec![Block::default(); mlp.parameters.len()];
        let mut pass = pass::Pass::new(&mlp, level);
        for chunk in pass::chunks(0..ROWS, 3, |row| waves.expert(row)) {
            pass.learn(&mlp, &transposed, &chunk, &waves, &mut gradient);
        }
        for (block, lane) in mlp.layers.iter().flat_map(|layer| layer.places()).step_by(41) {
            let [low, high] = [-1e-3, 1e-3].map(|nudge| {
                let mut nudged = mlp.clone();
                nudged.parameters[block].0[lane] += nudge;
                total_loss(&nudged, &waves)
            });
            let (expected, found) = (((high - low) / 2e-3) as f32, gradient[block].0[lane]);
            let is_near = (found - expected).abs() < 1.0 + 0.03 * expected.abs();
            assert!(is_near, "{level:?}: {found} for {expected}");
        }
    }
}

#[test]
fn rows_are_predicted_alike_alone_and_together() {
    let (mlp, waves) = random(2);
    let mut count = 0;
    let (expert, inputs) = (|row| waves.expert(row), |row, out: &mut [f32]| waves.inputs(row, out));
    mlp.predict_rows(ROWS, &expert, &inputs, &mut |row, outputs| {
        let alone = mlp.predict(waves.0.row(row), waves.expert(row));
        assert!(alone.iter().zip(outputs).all(|(one, other)| (one - other).abs() < 1e-4));
        count += 1;
    });
    assert_eq!(count, ROWS);
}

#[test]
fn an_expert_without_rows_learns_from_the_others() {
    let (_, waves) = random(1);
    let mut trainer = Trainer::new(Mlp::new(&SIZES, 2, &mut crate::rng(2, 0)));
    for _ in 0..300 {
        trainer.step(&[0], &waves, Update { rate: 0.003, decay: 0.0, max_norm: 1.0 });
    }
    let outputs = trainer.network().predict(waves.0.row(0), 1);
    assert!((outputs[1] - 3f32.sin()).abs() < 0.1 && (outputs[4] - 12f32.sin()).abs() < 0.2);
}

#[test]
fn a_rounded_network_survives_storing() {
    let mlp = random(2).0.rounded();
    assert_eq!(Mlp::try_from(stored::Stored::from(mlp.clone())), Ok(mlp));
}
