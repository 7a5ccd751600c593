//! The value network. It also sees the nearest opponent as they truly are, which the policy must not.

use super::reward::control;
use super::rollout::{Step, Trajectory};
use fragmime_arena::Viewer;
use fragmime_bot::features::WIDTH;
use fragmime_bot::weapons::{Class, is_heavy};
use fragmime_bot::{PracticeConfig, Sampled};
use fragmime_core::{Observation, Rules};
use fragmime_learn::ppo::{Transition, advantages};
use fragmime_learn::{Examples, Mlp, Rng, Trainer, Update};
use rand::seq::SliceRandom;

pub(super) type Privileged = [f32; 16];

/// The outputs are the values for the short horizon, of the hands, and the long one, of the goals.
const SIZES: [usize; 4] = [WIDTH + size_of::<Privileged>() / size_of::<f32>(), 96, 64, 2];
const WEIGHTS: [f32; 2] = [1.0, 0.25];
const BATCH: usize = 1024;
const RATE: f32 = 0.001;

pub(super) struct Critic {
    trainer: Trainer,
    is_new: bool,
}

pub(super) fn privileged(
    rules: Rules,
    (seen, sampled): (&Observation, &Sampled),
    opponents: impl Iterator<Item = Viewer>,
) -> Privileged {
    let mut inputs = Privileged::default();
    inputs[..11].copy_from_slice(&of_opponent(rules, seen, opponents));
    // With these a goal is credited as it is drawn, and not only through all that happens on the way.
    let (item, cost) = sampled.errand;
    let prize = item.map_or(0.0, |kind| 2.0 * control(rules.game, kind, &seen.inventory));
    let near = |reach: f32| (-cost / reach).exp();
    let errand =
        [prize, prize * near(1500.0), prize * near(400.0), near(800.0), item.is_some().into()];
    inputs[11..].copy_from_slice(&errand);
    inputs
}

fn of_opponent(
    rules: Rules,
    seen: &Observation,
    opponents: impl Iterator<Item = Viewer>,
) -> [f32; 11] {
    let distance = |it: &Viewer| it.body.origin.distance(seen.body.origin);
    let nearest =
        opponents.filter(|it| it.alive).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let Some(opponent) = nearest else { return [0.0; 11] };
    let (inventory, toward) =
        (opponent.inventory, (opponent.body.origin - seen.body.origin).normalize_or_zero());
    let loaded = || {
        rules
            .game
            .weapon_ids()
            .filter(|&it| inventory.can_fire(rules, it))
            .map(|it| rules.game.weapon(it))
    };
    let has = |class| f32::from(loaded().any(|it| Class::of(it) == class));
    let (facing, faced) = (seen.view.forward().dot(toward), -opponent.view.forward().dot(toward));
    [
        1.0,
        3.0 / (1.0 + distance(&opponent) / 400.0),
        toward.z * 2.0,
        facing,
        faced,
        faced.max(0.0).powi(64) * 2.0,
        (inventory.endurance().max(10.0) / 150.0).ln() * 1.5,
        50.0 / inventory.endurance().max(20.0),
        has(Class::Rocket),
        has(Class::Beam),
        loaded().any(is_heavy).into(),
    ]
}

fn write_inputs(step: &Step, inputs: &mut [f32]) {
    inputs[..WIDTH].copy_from_slice(&step.sampled.features);
    inputs[WIDTH..].copy_from_slice(&step.privileged);
}

struct Returns<'a>(&'a [&'a Step]);

impl Examples for Returns<'_> {
    fn inputs(&self, row: usize, inputs: &mut [f32]) {
        write_inputs(self.0[row], inputs);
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
            trainer: Trainer::new(stored.unwrap_or_else(|| Mlp::new(&SIZES, 1, rng))),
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
