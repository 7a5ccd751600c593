//! Self-play: rounds of matches, each followed by PPO's update of the policy.

mod critic;
mod discriminator;
mod experience;
mod goal_learner;
mod habits;
mod lineup;
mod missiles;
mod moments;
mod payout;
mod policy_learner;
mod privileged;
mod report;
mod reward;
mod table;

pub use report::Report;

use critic::Critic;
use discriminator::Discriminator;
use experience::{Step, Trajectory};
use fragmime_arena::{MatchError, modes};
use fragmime_bot::policy::DECISION_S;
use fragmime_bot::{Bot, Stage, WrongMap};
use fragmime_core::Rules;
use fragmime_learn::{Logit, Rng, rng};
use fragmime_world::World;
use goal_learner::GoalLearner;
use habits::Habits;
use lineup::TABLES;
use moments::Moments;
use policy_learner::PolicyLearner;
use rayon::prelude::*;
use std::ops::ControlFlow;
use table::{Round, Table};

const ROUND_DECISIONS: usize = 32_768;
const ROUND_HOURS: f32 = ROUND_DECISIONS as f32 * DECISION_S / 3600.0;
/// Rounds in which a new critic learns, or a missing reference is gathered, before the policy changes.
const WARM_UP_ROUNDS: usize = 3;
/// Until it knows its gradients' scales, an optimiser's full steps do harm.
const RAMP_ROUNDS: f32 = 6.0;
/// The earlier copy that it meets is replaced after this many rounds.
const GENERATION_ROUNDS: usize = 100;
/// The rate falls to this share of its first value.
const FINAL_RATE: f32 = 0.2;
/// What is kept is a running average of the weights, to which each round adds this share.
const AVERAGING: f32 = 0.15;

pub struct Practice<'a> {
    /// The bot must know each.
    pub worlds: &'a [&'a World],
    /// Of play, summed over the players.
    pub hours: f32,
    pub seed: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum PracticeError {
    #[error(transparent)]
    Map(#[from] WrongMap),
    #[error(transparent)]
    Match(#[from] MatchError),
}

/// `report` is told of each round, with the share that is done, and can end the practice there.
pub fn practise(
    bot: &Bot,
    practice: &Practice,
    report: &mut dyn FnMut(f32, &Report) -> ControlFlow<()>,
) -> Result<Bot, PracticeError> {
    let mut result = bot.clone();
    let config = if bot.person.is_some() { bot.config.of_person() } else { bot.config.clone() };
    let bot = &Bot { config, ..bot.clone() };
    let stage = |world| {
        let knowledge = bot.knowledge_of(world)?;
        let Rules { game, mode, .. } = knowledge.rules;
        let mode = if modes(game).contains(&mode) { mode } else { game.spec().usual_mode };
        let rules = Rules { mode, ..knowledge.rules };
        Ok(bot.stage_with(knowledge, world, rules))
    };
    let stages =
        practice.worlds.iter().copied().map(stage).collect::<Result<Vec<Stage>, WrongMap>>()?;
    let rounds = (practice.hours / ROUND_HOURS).ceil() as usize;
    if rounds == 0 || stages.is_empty() {
        return Ok(result);
    }
    // A second practice with the same seed is not to replay the first one's matches.
    let seed = practice.seed ^ u64::from(bot.practised_hours.to_bits()) << 32;
    let table = |number| Table::new(&stages, number, rng(seed, 1 + number as u64));
    let mut tables = (0..TABLES).map(table).collect::<Result<Vec<_>, _>>()?;
    let mut learners = Learners::new(bot, rng(seed, 0));
    let mut policy = bot.policy.clone();
    let (mut habits, mut copies) =
        ([(); 2].map(|()| Habits::new(bot)), [policy.clone(), policy.clone()]);
    for round in 0..rounds {
        if round.is_multiple_of(GENERATION_ROUNDS) {
            copies.swap(0, 1);
            copies[1].clone_from(&result.policy);
        }
        let terms = Round {
            policy: &policy,
            earlier: &copies[0],
            critic: &learners.critic,
            prices: habits.each_ref().map(|it| &it.prices),
        };
        let play = |table: &mut Table| table.play(ROUND_DECISIONS / TABLES, terms);
        let played: Vec<_> = tables.par_iter_mut().with_max_len(1).map(play).collect();
        let (mut trajectories, mut outcome) =
            (Vec::new(), Report { hours: ROUND_HOURS, ..Report::default() });
        for table in played {
            let (of_table, tally) = table?;
            trajectories.extend(of_table);
            outcome += tally;
        }
        let [duels, crowds] = &outcome.shooting;
        habits[0].learn(duels, crowds);
        habits[1].learn(crowds, duels);
        let done = round as f32 / rounds as f32;
        outcome +=
            learners.learn(&mut trajectories, &stages, round, 1.0 - (1.0 - FINAL_RATE) * done);
        policy.network.clone_from(learners.policy.network());
        policy.preference = learners.goals.preference();

        let average = result.policy.network.clone();
        result.policy.network.add_change(&average, &policy.network, AVERAGING);
        let weights = result.policy.preference.weights().iter().zip(policy.preference.weights());
        let share = (4.0 / (4.0 + round as f32)).min(AVERAGING);
        result.policy.preference =
            Logit::with_weights(weights.map(|(mean, it)| mean + share * (it - mean)).collect());
        result.practised_hours += ROUND_HOURS;
        if report((round + 1) as f32 / rounds as f32, &outcome).is_break() {
            break;
        }
    }
    result.policy.network = result.policy.network.rounded();
    result.critic = Some(learners.critic.network().clone().rounded());
    Ok(result)
}

struct Learners<'a> {
    bot: &'a Bot,
    critic: Critic,
    discriminator: Discriminator,
    /// From the end of the warm-up, when the references are whole.
    moments: Option<Moments>,
    policy: PolicyLearner<'a>,
    goals: GoalLearner<'a>,
    rng: Rng,
}

impl<'a> Learners<'a> {
    fn new(bot: &'a Bot, mut rng: Rng) -> Self {
        Self {
            bot,
            critic: Critic::new(bot.critic.as_ref(), &mut rng),
            discriminator: Discriminator::new(&bot.teachers, &mut rng),
            moments: None,
            policy: PolicyLearner::new(bot),
            goals: GoalLearner::new(bot),
            rng,
        }
    }

    /// `pace` is the share of the first learning rates that applies.
    fn learn(
        &mut self,
        trajectories: &mut [Trajectory],
        stages: &[Stage],
        round: usize,
        pace: f32,
    ) -> Report {
        let Self { bot, critic, discriminator, moments, policy, goals, rng } = self;
        let config = &bot.config;
        let is_warming_up =
            round < WARM_UP_ROUNDS && (critic.is_new() || discriminator.imitates_itself());
        let told_apart = discriminator.learn(trajectories, is_warming_up, rng);
        discriminator.reward(trajectories, config.rewards.likeness);
        if !is_warming_up {
            let moments = moments.get_or_insert_with(|| Moments::new(discriminator.references()));
            moments.charge(trajectories, config.rewards.rhythm, bot.person.is_some());
        }
        trajectories.par_iter_mut().for_each(|it| critic::estimate(it, &config.practice));

        let steps = Vec::<&Step>::from_iter(trajectories.iter().flat_map(|it| it.finished()));
        critic.learn(&steps, pace, rng);
        if !is_warming_up {
            policy.learn(&steps, stages, pace * ((round + 1) as f32 / RAMP_ROUNDS).min(1.0), rng);
            goals.learn(trajectories, pace);
        }
        Report { told_apart, rounds: 1.0, ..Report::default() }
    }
}
