//! A network that tells the bot's manner from its teachers', as in GAIL and AMP. Fooling it is rewarded.

use super::experience::{Step, Trajectory};
use fragmime_bot::features::MANNER;
use fragmime_bot::{Reference, Teacher};
use fragmime_learn::{Examples, Mlp, Rng, Trainer, Update, rng, sigmoid};
use rand::Rng as _;
use rand::seq::SliceRandom;
use rand_distr::StandardNormal;
use rayon::prelude::*;

const WIDTH: usize = MANNER.end - MANNER.start;
const SIZES: [usize; 4] = [WIDTH, 128, 64, 1];
const STEPS: usize = 20;
const DAMPING: f32 = 0.3;
const PAIRS: usize = 256;
const UPDATE: Update = Update { rate: 0.001, decay: 0.05, max_norm: 5.0 };
/// In deviations. The least hides what only shows how a demo was recorded. It rises while more than
/// `ACCURACY` is told right: a network that has learned a few minutes by heart shows no way to improve.
const NOISE: [f32; 2] = [0.15, 2.0];
const FIRST_NOISE: f32 = 0.6;
const ACCURACY: f32 = 0.75;
const LOG_ODDS: [f32; 2] = [-4.0, 2.0];

pub(super) struct Discriminator {
    trainer: Trainer,
    /// One for each teacher.
    references: Vec<Reference>,
    imitates_itself: bool,
    noise: f32,
}

/// The even rows are the bot's, and each next one a person's. Each pair has a seed for its noise.
struct Pairs {
    pairs: Vec<([[f32; WIDTH]; 2], u64)>,
    noise: f32,
}

impl Examples for Pairs {
    fn inputs(&self, row: usize, inputs: &mut [f32]) {
        let (pair, seed) = &self.pairs[row / 2];
        let rng = &mut rng(*seed, row as u64);
        // Both sides are mirrored at random, as the policy has no handedness.
        let is_mirrored = rng.r#gen();
        let signs = &fragmime_bot::features::mirror_signs()[MANNER];
        for ((input, value), sign) in inputs.iter_mut().zip(pair[row % 2]).zip(signs) {
            *input = if is_mirrored { value * sign } else { value }
                + self.noise * rng.sample::<f32, _>(StandardNormal);
        }
    }

    /// The loss that it returns is whether the row was told right.
    fn loss(&self, row: usize, outputs: &[f32], slopes: &mut [f32]) -> f32 {
        slopes[0] = sigmoid(outputs[0]) - (row % 2) as f32;
        f32::from(slopes[0].abs() < 0.5)
    }
}

impl Discriminator {
    pub fn new(teachers: &[Teacher], rng: &mut Rng) -> Self {
        Self {
            trainer: Trainer::new(Mlp::new(&SIZES, 1, rng)).whitened(DAMPING),
            references: teachers.iter().map(|it| it.reference.clone()).collect(),
            imitates_itself: teachers.iter().all(|it| it.reference.is_empty()),
            noise: FIRST_NOISE,
        }
    }

    /// A bot that keeps no moments of people, as the bundled one, is held to its own manner at the start.
    pub fn imitates_itself(&self) -> bool {
        self.imitates_itself
    }

    /// One for each teacher.
    pub fn references(&self) -> &[Reference] {
        &self.references
    }

    fn manner(&self, step: &Step) -> [f32; WIDTH] {
        let mut manner = std::array::from_fn(|at| step.sampled.features[MANNER.start + at]);
        self.references[step.teacher].blank(&mut manner, step.is_like_teachers);
        manner
    }

    /// Returns the share of rows that it told right before it learned from them.
    pub fn learn(
        &mut self,
        trajectories: &[Trajectory],
        is_warming_up: bool,
        rng: &mut Rng,
    ) -> f32 {
        let steps = Vec::from_iter(trajectories.iter().flat_map(|it| it.finished()));
        if self.imitates_itself && is_warming_up {
            steps
                .iter()
                .for_each(|step| self.references[step.teacher].push(&step.sampled.features));
            return 0.5;
        }
        let mut told = 0.0;
        for _ in 0..STEPS {
            let pair = |_| {
                let step = steps.choose(rng)?;
                let reference = &self.references[step.teacher];
                let mut person = reference.draw_like(&step.sampled.features, rng)?;
                reference.blank(&mut person, step.is_like_teachers);
                Some(([self.manner(step), person], rng.r#gen()))
            };
            let pairs = Pairs { pairs: (0..PAIRS).filter_map(pair).collect(), noise: self.noise };
            told += self.trainer.step(&Vec::from_iter(0..2 * pairs.pairs.len()), &pairs, UPDATE);
        }
        let told = told / STEPS as f32;
        self.noise = (self.noise * (told - ACCURACY).exp()).clamp(NOISE[0], NOISE[1]);
        told
    }

    /// Pays each decision by how human the manner looks after it, less the round's mean in such moments.
    /// Otherwise a bot that fights less like people than it walks would be paid for avoiding fights.
    pub fn reward(&self, trajectories: &mut [Trajectory], weight: f32) {
        let score = |Trajectory(steps): &Trajectory| {
            let mut scores = vec![0.0; steps.len()];
            let inputs =
                |row: usize, inputs: &mut [f32]| inputs.copy_from_slice(&self.manner(&steps[row]));
            let mut keep =
                |row: usize, it: &[f32]| scores[row] = it[0].clamp(LOG_ODDS[0], LOG_ODDS[1]);
            self.trainer.network().predict_rows(steps.len(), &|_| 0, &inputs, &mut keep);
            scores
        };
        let scores: Vec<Vec<f32>> = trajectories.par_iter().map(score).collect();
        let group = |step: &Step| Reference::group(&step.sampled.features);
        let mut sums = [(0.0, 0.0); Reference::GROUPS];
        let steps = trajectories.iter().flat_map(|it| &it.0);
        for (step, score) in steps.zip(scores.iter().flatten()) {
            let (sum, count) = &mut sums[group(step)];
            (*sum, *count) = (*sum + score, *count + 1.0);
        }
        for (Trajectory(steps), scores) in trajectories.iter_mut().zip(scores) {
            for next in 1..steps.len() {
                let (sum, count) = sums[group(&steps[next])];
                let step = &mut steps[next - 1];
                step.rewards[0] += weight * (scores[next] - sum / count) * f32::from(!step.died);
            }
        }
    }
}
