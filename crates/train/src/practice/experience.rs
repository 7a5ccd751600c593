//! What a learning player decided and earned.

use super::critic::Critic;
use super::habits::Prices;
use super::missiles::Missiles;
use super::privileged::Privileged;
use fragmime_bot::features::POLICY;
use fragmime_bot::policy::{Action, Context, Distribution, GUNS};
use fragmime_bot::{Sampled, Stage};
use fragmime_core::Vec3;

pub(super) struct Step {
    /// Once the round is played, its `outputs` are what the anchor expects of them.
    pub sampled: Sampled,
    pub privileged: Privileged,
    /// Rows of the stages, and of the bot's teachers.
    pub stage: usize,
    pub teacher: usize,
    /// Both this match and the teacher's were duels, or neither was, and nobody was made sharper.
    pub is_like_teachers: bool,
    pub log_chance: f32,
    pub died: bool,
    /// For the short horizon and the long.
    pub rewards: [f32; 2],
    pub values: [f32; 2],
    pub advantages: [f32; 2],
    pub origin: Vec3,
    pub was_supported: bool,
}

/// One player's steps in one round. The last is unfinished, and only gives the value to come.
pub(super) struct Trajectory(pub Vec<Step>);

impl Trajectory {
    pub fn finished(&self) -> &[Step] {
        &self.0[..self.0.len().saturating_sub(1)]
    }
}

/// The steps of the round so far. It stays empty for a player who does not learn.
#[derive(Default)]
pub(super) struct Experience {
    pub steps: Vec<Step>,
    pub missiles: Missiles,
}

impl Experience {
    pub fn earn(&mut self, rewards: [f32; 2]) {
        if let Some(last) = self.steps.last_mut() {
            last.rewards = [0, 1].map(|at| last.rewards[at] + rewards[at]);
        }
    }

    /// Hands over the round's steps, with their values and probabilities. The unfinished one also stays.
    pub fn harvest(&mut self, stage: &Stage, critic: &Critic, prices: &Prices) -> Trajectory {
        let mut steps = std::mem::take(&mut self.steps);
        self.missiles = Missiles::default();
        critic.evaluate(&mut steps);
        let Some((last, finished)) = steps.split_last_mut() else { return Trajectory(steps) };
        self.steps.reserve(finished.len() + 16);
        self.steps.push(Step { sampled: last.sampled.clone(), ..*last });

        let primitives = &stage.bot.policy.primitives;
        for step in &mut *finished {
            let sampled = &mut step.sampled;
            sampled.action.stance.take_if(|_| !step.was_supported);
            let distribution = Distribution::new(
                &sampled.outputs,
                primitives,
                context(sampled, stage, sampled.previous),
            );
            step.log_chance = distribution.log_chance(sampled.action);
        }
        let mut expected =
            Vec::from_iter(finished.iter_mut().map(|it| std::mem::take(&mut it.sampled.outputs)));
        let sampled = |row: usize| &finished[row].sampled;
        let (tilts, mut tilted) = (prices.tilts(stage.terrain.game()), Vec::new());
        stage.bot.anchor.network.predict_rows(
            finished.len(),
            &|row| sampled(row).cell,
            &|row, inputs| inputs.copy_from_slice(&sampled(row).features[POLICY]),
            &mut |row, outputs| {
                outputs.clone_into(&mut tilted);
                tilted[GUNS].iter_mut().zip(tilts).for_each(|(output, tilt)| *output += tilt);
                let distribution = Distribution::new(
                    &tilted,
                    primitives,
                    context(sampled(row), stage, sampled(row).previous),
                );
                distribution.expect(sampled(row).action, &mut expected[row]);
            },
        );
        finished
            .iter_mut()
            .zip(expected)
            .for_each(|(step, expected)| step.sampled.outputs = expected);
        Trajectory(steps)
    }
}

pub(super) fn context<'a>(sampled: &Sampled, stage: &'a Stage, last: Action) -> Context<'a> {
    Context {
        previous: stage.bot.policy.primitives.of(last.keys, last.yaw),
        place: stage.place_odds.row(sampled.node.index()),
        guns: sampled.guns,
    }
}
