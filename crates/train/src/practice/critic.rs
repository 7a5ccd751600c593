//! The value network. It also sees some of the truth, which the policy must not.

use super::experience::{Step, Trajectory};
use super::privileged::Privileged;
use fragmime_bot::PracticeConfig;
use fragmime_bot::features::{WIDTH, mirror};
use fragmime_learn::ppo::{Transition, advantages};
use fragmime_learn::{Examples, Mlp, Rng, Trainer, Update};
use rand::seq::SliceRandom;

/// The outputs are the values for the short horizon, of the hands, and the long one, of the goals.
const SIZES: [usize; 4] = [WIDTH + size_of::<Privileged>() / size_of::<f32>(), 96, 64, 2];
const WEIGHTS: [f32; 2] = [1.0, 0.25];
const BATCH: usize = 1024;
const DAMPING: f32 = 0.3;
const RATE: f32 = 0.001;

pub(super) struct Critic {
    trainer: Trainer,
    is_new: bool,
}

fn write_inputs(step: &Step, inputs: &mut [f32]) {
    inputs[..WIDTH].copy_from_slice(&step.sampled.features);
    inputs[WIDTH..].copy_from_slice(&step.privileged);
}

struct Returns<'a>(&'a [&'a Step]);

impl Examples for Returns<'_> {
    fn inputs(&self, row: usize, inputs: &mut [f32]) {
        write_inputs(self.0[row], inputs);
        if row % 2 == 1 {
            mirror(inputs);
        }
    }

    fn loss(&self, row: usize, outputs: &[f32], slopes: &mut [f32]) -> f32 {
        let Step { values, advantages, .. } = self.0[row];
        let errors = [0, 1].map(|at| outputs[at] - values[at] - advantages[at]);
        (0..2).for_each(|at| slopes[at] = WEIGHTS[at] * errors[at]);
        (slopes[0] * errors[0] + slopes[1] * errors[1]) / 2.0
    }
}

impl Critic {
    pub fn new(stored: Option<&Mlp>, rng: &mut Rng) -> Self {
        let stored = stored.filter(|it| it.sizes() == SIZES).cloned();
        Self {
            is_new: stored.is_none(),
            trainer: Trainer::new(stored.unwrap_or_else(|| Mlp::new(&SIZES, 1, rng)))
                .whitened(DAMPING),
        }
    }

    pub fn is_new(&self) -> bool {
        self.is_new
    }

    pub fn network(&self) -> &Mlp {
        self.trainer.network()
    }

    pub fn evaluate(&self, steps: &mut [Step]) {
        let mut values = vec![[0.0; 2]; steps.len()];
        let inputs = |row: usize, inputs: &mut [f32]| write_inputs(&steps[row], inputs);
        self.network().predict_rows(steps.len(), &|_| 0, &inputs, &mut |row, it| {
            values[row].copy_from_slice(it)
        });
        steps.iter_mut().zip(values).for_each(|(step, values)| step.values = values);
    }

    pub fn learn(&mut self, steps: &[&Step], pace: f32, rng: &mut Rng) {
        let mut order = Vec::from_iter(0..steps.len());
        order.shuffle(rng);
        for batch in order.chunks_exact(BATCH) {
            self.trainer.step(
                batch,
                &Returns(steps),
                Update { rate: RATE * pace, decay: 0.01, max_norm: 1.0 },
            );
        }
    }
}

/// Fills in the advantages. For the hands a death ends an episode; for the goals the match goes on.
pub(super) fn estimate(trajectory: &mut Trajectory, config: &PracticeConfig) {
    let Some((last, steps)) = trajectory.0.split_last_mut() else { return };
    let horizons = [(config.discount, config.lambda), (config.goal_discount, config.goal_lambda)];
    for (horizon, (discount, lambda)) in horizons.into_iter().enumerate() {
        let transition = |step: &Step| Transition {
            reward: step.rewards[horizon],
            value: step.values[horizon],
            is_terminal: step.died && horizon == 0,
        };
        let found = advantages(
            &Vec::from_iter(steps.iter().map(transition)),
            last.values[horizon],
            discount,
            lambda,
        );
        steps
            .iter_mut()
            .zip(found)
            .for_each(|(step, advantage)| step.advantages[horizon] = advantage);
    }
}
