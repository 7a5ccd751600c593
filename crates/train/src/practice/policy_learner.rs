//! PPO's update of the network, with a weak KL penalty toward the clone.

use super::rollout::{Step, context};
use fragmime_bot::features::POLICY;
use fragmime_bot::policy::Distribution;
use fragmime_bot::{Bot, Stage};
use fragmime_learn::ppo::{standardise, surrogate_slope};
use fragmime_learn::{Examples, Mlp, Rng, Trainer, Update};
use rand::seq::SliceRandom;

const BATCH: usize = 2048;

pub(super) struct PolicyLearner<'a> {
    bot: &'a Bot,
    trainer: Trainer,
}

struct Round<'a> {
    bot: &'a Bot,
    stages: &'a [Stage<'a>],
    steps: Vec<&'a Step>,
    advantages: Vec<f32>,
}

impl Examples for Round<'_> {
    fn expert(&self, row: usize) -> usize {
        self.steps[row].sampled.cell
    }

    fn inputs(&self, row: usize, inputs: &mut [f32]) {
        inputs.copy_from_slice(&self.steps[row].sampled.features[POLICY]);
    }

    fn loss(&self, row: usize, outputs: &[f32], slopes: &mut [f32]) -> f32 {
        let (Step { sampled, stage, log_chance, .. }, config) =
            (self.steps[row], &self.bot.config.practice);
        let context = context(sampled, &self.stages[*stage]);
        let distribution = Distribution::new(outputs, &self.bot.policy.primitives, context);
        let ratio = (distribution.log_chance(sampled.action) - log_chance).exp();
        let push = surrogate_slope(ratio, self.advantages[row], config.clip);
        distribution.expect(sampled.action, slopes);
        // The gradient of KL(anchor || policy) is the difference between their expectations.
        for (slope, anchor) in slopes.iter_mut().zip(&sampled.outputs) {
            *slope = push * *slope + config.kl_weight * (*slope - anchor);
        }
        distribution.indicators(sampled.action).for_each(|output| slopes[output] -= push);
        -push
    }
}

impl<'a> PolicyLearner<'a> {
    pub fn new(bot: &'a Bot) -> Self {
        Self { bot, trainer: Trainer::new(bot.policy.network.clone()) }
    }

    pub fn network(&self) -> &Mlp {
        self.trainer.network()
    }

    pub fn learn(&mut self, steps: &[&Step], stages: &[Stage], pace: f32, rng: &mut Rng) {
        let steps = Vec::from_iter(steps.iter().copied().filter(|it| !it.sampled.is_overruled));
        let mut advantages = Vec::from_iter(steps.iter().map(|it| it.advantages[0]));
        standardise(&mut advantages);
        let (config, mut order) = (&self.bot.config.practice, Vec::from_iter(0..steps.len()));
        let batch = steps.len().div_ceil(steps.len() / BATCH + 1).max(1);
        let round = Round { bot: self.bot, stages, steps, advantages };
        for _ in 0..config.epochs {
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
