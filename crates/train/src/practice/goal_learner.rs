//! A natural policy gradient for the preference among goals, held near people's choices.
//!
//! The weights settle where each goal's odds are people's times exp(its advantage / `goal_decay`).
//! The plain gradient would hardly move a good goal that is seldom drawn.

use super::experience::Trajectory;
use fragmime_bot::Bot;
use fragmime_learn::Logit;
use fragmime_learn::ppo::standardise;
use nalgebra::{DMatrix, DVector};

/// Each round's share in the running Fisher matrix.
const RENEWAL: f64 = 0.05;
/// A feature that seldom occurs has little evidence, and is not to wander as far as the others.
const DAMPING: f64 = 0.008;
/// Fewer draws than this in a round are mostly noise, and count for less.
const ENOUGH_DRAWS: usize = 400;

pub(super) struct GoalLearner<'a> {
    bot: &'a Bot,
    weights: Vec<f32>,
    fisher: DMatrix<f64>,
    rounds: f64,
}

impl<'a> GoalLearner<'a> {
    pub fn new(bot: &'a Bot) -> Self {
        let weights = bot.policy.preference.weights().to_vec();
        Self { bot, fisher: DMatrix::zeros(weights.len(), weights.len()), weights, rounds: 0.0 }
    }

    pub fn preference(&self) -> Logit {
        Logit::with_weights(self.weights.clone())
    }

    pub fn learn(&mut self, trajectories: &[Trajectory], pace: f32) {
        // A step's own value already knows the new goal, so the advantage is that of the step before.
        let pairs = trajectories.iter().flat_map(|it| it.finished().windows(2));
        let draws = pairs
            .filter_map(|pair| Some((pair[1].sampled.goal_draw.as_ref()?, pair[0].advantages[1])));
        let (draws, mut advantages): (Vec<_>, Vec<_>) = draws.unzip();
        standardise(&mut advantages);

        self.rounds += 1.0;
        let (size, renewal) = (self.weights.len(), RENEWAL.max(1.0 / self.rounds));
        let share = 1.0 / draws.len().max(ENOUGH_DRAWS) as f64;
        let mut gradient = DVector::zeros(size);
        self.fisher *= 1.0 - renewal;
        for (draw, advantage) in draws.iter().zip(advantages) {
            let score = DVector::from_iterator(size, draw.0.iter().map(|&it| f64::from(it)));
            gradient.axpy(share * f64::from(advantage), &score, 1.0);
            self.fisher.syger(share * renewal, &score, &score, 1.0);
        }
        let damped = &self.fisher + DMatrix::identity(size, size) * DAMPING;
        let Some(factors) = damped.cholesky() else { return };

        let (config, anchors) = (&self.bot.config.practice, self.bot.anchor.preference.weights());
        let ascents = factors.solve(&gradient);
        for ((weight, &ascent), anchor) in self.weights.iter_mut().zip(&ascents).zip(anchors) {
            let pull = config.goal_decay * (*weight - anchor);
            *weight += config.goal_learning_rate * pace * (ascent as f32 - pull);
        }
    }
}
