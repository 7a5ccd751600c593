//! PPO's update of the network, with a weak KL penalty toward the clone.

use super::experience::{Step, context};
use fragmime_bot::features::{POLICY, mirror};
use fragmime_bot::policy::{Distribution, GUNS};
use fragmime_bot::{Bot, Reference, Stage};
use fragmime_learn::ppo::{standardise, surrogate_slope};
use fragmime_learn::{Examples, Mlp, Rng, Trainer, Update};
use rand::seq::SliceRandom;

const BATCH: usize = 2048;
const DAMPING: f32 = 0.3;

pub(super) struct PolicyLearner<'a> {
    bot: &'a Bot,
    trainer: Trainer,
}

struct Round<'a> {
    bot: &'a Bot,
    stages: &'a [Stage<'a>],
    steps: Vec<&'a Step>,
    advantages: Vec<f32>,
    epoch: usize,
}

impl Round<'_> {
    /// Each step is learned from in a mirror too, which halves the noise.
    fn is_mirrored(&self, row: usize) -> bool {
        (row + self.epoch) % 2 == 1
    }
}

impl Examples for Round<'_> {
    fn expert(&self, row: usize) -> usize {
        self.steps[row].sampled.cell
    }

    fn inputs(&self, row: usize, inputs: &mut [f32]) {
        inputs.copy_from_slice(&self.steps[row].sampled.features[POLICY]);
        if self.is_mirrored(row) {
            mirror(inputs);
        }
    }

    fn loss(&self, row: usize, outputs: &[f32], slopes: &mut [f32]) -> f32 {
        let (Step { sampled, stage, log_chance, .. }, config) =
            (self.steps[row], &self.bot.config.practice);
        let is_mirrored = self.is_mirrored(row);
        let [last, action] = [sampled.previous, sampled.action]
            .map(|it| if is_mirrored { it.mirrored() } else { it });
        let context = context(sampled, &self.stages[*stage], last);
        let distribution = Distribution::new(outputs, &self.bot.policy.primitives, context);
        let ratio = (distribution.log_chance(action) - log_chance).exp();
        let push = surrogate_slope(ratio, self.advantages[row], config.clip);
        distribution.expect(action, slopes);
        // The gradient of KL(anchor || policy) is the difference between their expectations.
        let pull = if is_mirrored { 0.0 } else { 2.0 };
        for (output, (slope, anchor)) in slopes.iter_mut().zip(&sampled.outputs).enumerate() {
            let kl_weight =
                pull * if GUNS.contains(&output) { config.gun_kl_weight } else { config.kl_weight };
            *slope = push * *slope + kl_weight * (*slope - anchor);
        }
        distribution.indicators(action).for_each(|output| slopes[output] -= push);
        -push
    }
}

impl<'a> PolicyLearner<'a> {
    pub fn new(bot: &'a Bot) -> Self {
        Self { bot, trainer: Trainer::new(bot.policy.network.clone()).whitened(DAMPING) }
    }

    pub fn network(&self) -> &Mlp {
        self.trainer.network()
    }

    pub fn learn(&mut self, steps: &[&Step], stages: &[Stage], pace: f32, rng: &mut Rng) {
        let steps = Vec::from_iter(steps.iter().copied().filter(|it| !it.sampled.is_overruled));
        let advantages = evened_advantages(&steps);
        let (config, mut order) = (&self.bot.config.practice, Vec::from_iter(0..steps.len()));
        let batch = steps.len().div_ceil(steps.len() / BATCH + 1).max(1);
        let mut round = Round { bot: self.bot, stages, steps, advantages, epoch: 0 };
        for epoch in 0..config.epochs {
            round.epoch = epoch;
            order.shuffle(rng);
            for rows in order.chunks(batch) {
                self.trainer.step(
                    rows,
                    &round,
                    Update { rate: config.learning_rate * pace, decay: 0.0, max_norm: 1.0 },
                );
            }
        }
    }
}

/// Standardised. Fights spread them far wider than travel does, and would leave it hardly any of the gradient.
fn evened_advantages(steps: &[&Step]) -> Vec<f32> {
    let mut advantages = Vec::from_iter(steps.iter().map(|it| it.advantages[0]));
    standardise(&mut advantages);
    let alertness = |step: &Step| Reference::group(&step.sampled.features) / 2;
    let mut sums = [(0.0f32, 1.0f32); Reference::GROUPS / 2];
    for (step, advantage) in steps.iter().zip(&advantages) {
        let (squares, count) = &mut sums[alertness(step)];
        (*squares, *count) = (*squares + advantage * advantage, *count + 1.0);
    }
    let scales = sums.map(|(squares, count)| (squares / count).max(1e-4).powf(-0.25));
    steps.iter().zip(&mut advantages).for_each(|(step, it)| *it *= scales[alertness(step)]);
    standardise(&mut advantages);
    advantages
}
