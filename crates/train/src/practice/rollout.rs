//! One of the matches that are played side by side, and the decisions that it yields.

use super::critic::{self, Critic, Privileged};
use super::{Report, reward};
use fragmime_arena::{Environment, MatchError, MatchSettings, Seat};
use fragmime_bot::features::POLICY;
use fragmime_bot::policy::{Context, DECISION_TICKS, Distribution, Policy, is_supported};
use fragmime_bot::{Controller, Sampled, Stage};
use fragmime_core::{Command, EventKind, Inventory, PlayerId, Rules, Vec3};
use fragmime_learn::Rng;
use rand::Rng as _;

const MATCH_MS: std::ops::Range<u32> = 120_000..360_000;
/// At this many tables, one side is the bot as it was before. Their score is the learning curve.
const FROZEN_TABLES: usize = 2;
const MAX_PLAYERS: usize = 8;

pub(super) struct Step {
    /// Once the round is played, its `outputs` are what the anchor expects of them.
    pub sampled: Sampled,
    pub privileged: Privileged,
    /// Rows of the stages, and of the bot's teachers.
    pub stage: usize,
    pub teacher: usize,
    pub log_chance: f32,
    pub died: bool,
    /// For the short horizon and the long.
    pub rewards: [f32; 2],
    pub values: [f32; 2],
    pub advantages: [f32; 2],
    origin: Vec3,
    was_supported: bool,
}

/// One player's steps in one round. The last is unfinished, and only gives the value to come.
pub(super) struct Trajectory(pub Vec<Step>);

impl Trajectory {
    pub fn finished(&self) -> &[Step] {
        &self.0[..self.0.len().saturating_sub(1)]
    }
}

pub(super) struct Table<'a> {
    stages: &'a [Stage<'a>],
    number: usize,
    rng: Rng,
    stage: usize,
    mode: u8,
    environment: Environment<'a>,
    players: Vec<Player<'a>>,
}

struct Player<'a> {
    controller: Controller<'a>,
    teacher: usize,
    side: usize,
    is_frozen: bool,
    inventory: Inventory,
    steps: Vec<Step>,
}

impl<'a> Table<'a> {
    /// Begins a match. Most are duels, and some are like those of the map's demos. A few are
    /// brawls, fully armed where the game allows it, which hold several times the fighting.
    pub fn new(stages: &'a [Stage<'a>], number: usize, mut rng: Rng) -> Result<Self, MatchError> {
        let row = rng.gen_range(0..stages.len());
        let (stage, has_frozen) = (&stages[row], number < FROZEN_TABLES);
        let usual = Rules { teams: false, ..stage.terrain.rules };
        let (count, rules) = match if has_frozen { 0 } else { rng.gen_range(0..8) } {
            0..4 => (2, usual),
            4..6 => (
                3,
                Some(Rules { mode: 4, ..usual }).filter(|it| it.is_fully_armed()).unwrap_or(usual),
            ),
            _ => {
                let count = stage.knowledge.players.clamp(2, MAX_PLAYERS);
                (count, Rules { teams: stage.terrain.rules.teams && count > 2, ..usual })
            }
        };
        let side = |slot: usize| if rules.teams { slot % 2 } else { slot };
        let seat = |slot| Seat { name: String::new(), team: side(slot).to_string(), is_bot: true };
        let settings =
            MatchSettings { rules, duration_ms: rng.gen_range(MATCH_MS), seed: rng.r#gen() };
        let environment = Environment::new(
            stage.terrain.world,
            &settings,
            &Vec::from_iter((0..count).map(seat)),
        )?;
        let player = |slot| {
            let (bot, teacher) = (stage.bot, stage.bot.draw_teacher(&mut rng));
            let (style, delay_ms) = (bot.teachers[teacher].style, bot.config.reaction.delay_ms);
            Player {
                controller: Controller::new(stage, style, delay_ms, rng.r#gen()),
                teacher,
                side: side(slot),
                is_frozen: has_frozen && slot == 1,
                inventory: Inventory::default(),
                steps: Vec::new(),
            }
        };
        let players = (0..count).map(player).collect();
        Ok(Self { stages, number, rng, stage: row, mode: rules.mode, environment, players })
    }

    /// Plays for about as long as its players take for this many decisions.
    pub fn play(
        &mut self,
        decisions: usize,
        policy: &Policy,
        critic: &Critic,
    ) -> Result<(Vec<Trajectory>, Report), MatchError> {
        if self.environment.is_over() {
            *self = Self::new(self.stages, self.number, self.rng.clone())?;
        }
        let (mut report, mut commands) = (Report::default(), Vec::new());
        for _ in 0..decisions * DECISION_TICKS / self.players.len() {
            commands.clear();
            commands
                .extend((0..self.players.len()).map(|slot| self.act(slot, policy, &mut report)));
            self.environment.step(&commands);
            self.pay(&mut report);
        }
        let stage = &self.stages[self.stage];
        let trajectories = self.players.iter_mut().map(|player| player.harvest(stage, critic));
        Ok((trajectories.collect(), report))
    }

    fn act(&mut self, slot: usize, policy: &Policy, report: &mut Report) -> Command {
        let (stage, seen) =
            (&self.stages[self.stage], self.environment.observe(PlayerId(slot as u16)));
        let (rewards, game) = (&stage.bot.config.rewards, stage.terrain.game());
        let player = &mut self.players[slot];
        player.inventory = seen.inventory;
        if player.is_frozen {
            return player.controller.act(&seen, &stage.bot.policy);
        }
        let command = player.controller.act(&seen, policy);
        if let Some(mut sampled) = player.controller.take_sampled() {
            if let Some(last) = player.steps.last_mut().filter(|last| !last.died) {
                let moved = if seen.relocated {
                    last.sampled.heading
                } else {
                    seen.body.origin - last.origin
                };
                last.rewards[0] +=
                    reward::of_following(rewards, game, &last.sampled, moved, &sampled);
                last.rewards[0] += reward::of_crosshair(rewards, game, &seen);
            }
            report.decisions += 1.0;
            report.distance += seen.body.speed() * fragmime_bot::policy::DECISION_S;
            report.goals_reached += f32::from(sampled.has_arrived);
            let (side, teacher) = (player.side, player.teacher);
            // The goals are those of the stage's rules, and a brawl has other items.
            sampled.goal_draw.take_if(|_| self.mode != stage.terrain.rules.mode);
            let opponents = (0..).zip(&self.players).filter(|it| it.1.side != side);
            let opponents = opponents.map(|(slot, _)| self.environment.viewer(PlayerId(slot)));
            let privileged = critic::privileged(stage.terrain.rules, (&seen, &sampled), opponents);
            self.players[slot].steps.push(Step {
                sampled,
                privileged,
                stage: self.stage,
                teacher,
                log_chance: 0.0,
                rewards: [0.0; 2],
                died: false,
                values: [0.0; 2],
                advantages: [0.0; 2],
                origin: seen.body.origin,
                was_supported: false,
            });
        }
        if let Some(last) = self.players[slot].steps.last_mut().filter(|_| seen.alive) {
            last.was_supported |= is_supported(&seen.body);
        }
        command
    }

    fn pay(&mut self, report: &mut Report) {
        let stage = &self.stages[self.stage];
        for event in self.environment.events() {
            let player = |id: PlayerId| &self.players[id.index()];
            let are_opponents = |one, other| player(one).side != player(other).side;
            let terms = (&stage.bot.config.rewards, stage.terrain.rules);
            let payments =
                reward::of_event(event.kind, terms, are_opponents, |id| player(id).inventory);
            if let EventKind::Death { victim, killer, .. } = event.kind {
                match killer.filter(|&killer| are_opponents(killer, victim)) {
                    Some(killer) => report.kills += f32::from(!player(killer).is_frozen),
                    None => report.suicides += f32::from(!player(victim).is_frozen),
                }
                if self.number < FROZEN_TABLES {
                    report.duels[usize::from(!player(victim).is_frozen)] += 1.0;
                }
                self.players[victim.index()]
                    .steps
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.died = true);
            }
            for (id, reward) in payments.into_iter().flatten() {
                // Goals are paid by the difference, or both sides would gain by meeting all the time.
                let side = self.players[id.index()].side;
                let rivals = self.players.iter().filter(|it| it.side != side).count() as f32;
                self.players[id.index()].earn([reward, reward / 2.0]);
                let others = self.players.iter_mut().filter(|it| it.side != side);
                others.for_each(|it| it.earn([0.0, -reward / 2.0 / rivals]));
            }
            if let EventKind::Pickup { player, item, .. } = event.kind {
                let player = &mut self.players[player.index()];
                let control = reward::control(stage.terrain.game(), item, &player.inventory);
                player.earn([0.0, stage.bot.config.rewards.control * control]);
            }
        }
    }
}

impl Player<'_> {
    fn earn(&mut self, rewards: [f32; 2]) {
        if let Some(last) = self.steps.last_mut() {
            last.rewards = [0, 1].map(|at| last.rewards[at] + rewards[at]);
        }
    }

    /// Hands over the round's steps, with their values and probabilities. The unfinished one also stays.
    fn harvest(&mut self, stage: &Stage, critic: &Critic) -> Trajectory {
        let mut steps = std::mem::take(&mut self.steps);
        critic.evaluate(&mut steps);
        let Some((last, finished)) = steps.split_last_mut() else { return Trajectory(steps) };
        self.steps.reserve(finished.len() + 16);
        self.steps.push(Step { sampled: last.sampled.clone(), ..*last });

        let primitives = &stage.bot.policy.primitives;
        for step in &mut *finished {
            let sampled = &mut step.sampled;
            sampled.action.stance.take_if(|_| !step.was_supported);
            let distribution =
                Distribution::new(&sampled.outputs, primitives, context(sampled, stage));
            step.log_chance = distribution.log_chance(sampled.action);
        }
        let mut expected =
            Vec::from_iter(finished.iter_mut().map(|it| std::mem::take(&mut it.sampled.outputs)));
        let sampled = |row: usize| &finished[row].sampled;
        stage.bot.anchor.network.predict_rows(
            finished.len(),
            &|row| sampled(row).cell,
            &|row, inputs| inputs.copy_from_slice(&sampled(row).features[POLICY]),
            &mut |row, outputs| {
                let distribution =
                    Distribution::new(outputs, primitives, context(sampled(row), stage));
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

pub(super) fn context<'a>(sampled: &Sampled, stage: &'a Stage) -> Context<'a> {
    Context {
        previous: sampled.previous,
        place: stage.place_odds.row(sampled.node.index()),
        guns: sampled.guns,
    }
}
