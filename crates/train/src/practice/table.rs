//! One of the matches that are played side by side.

use super::critic::Critic;
use super::experience::{Experience, Step, Trajectory};
use super::habits::{Prices, Tally};
use super::lineup::{Lineup, Role};
use super::privileged::Timers;
use super::{Report, reward};
use fragmime_arena::{Environment, MatchError, MatchSettings, Seat};
use fragmime_bot::policy::{DECISION_S, DECISION_TICKS, Policy, is_supported};
use fragmime_bot::strategy::Purpose;
use fragmime_bot::{Bot, Controller, Level, Sampled, Shooting, Stage};
use fragmime_core::{Agent, Body, Command, Inventory, Observation, PlayerId, SeenPlayer};
use fragmime_learn::Rng;
use fragmime_nav::NodeId;
use fragmime_scripted::{Marksman, scripted_at};
use rand::Rng as _;

const MATCH_MS: std::ops::Range<u32> = 120_000..360_000;

/// What a round is played with.
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub policy: &'a Policy,
    pub earlier: &'a Policy,
    pub critic: &'a Critic,
    /// In duels and in crowds, where there is more to hit.
    pub prices: [&'a Prices; 2],
}

pub(super) struct Table<'a> {
    stages: &'a [Stage<'a>],
    number: usize,
    rng: Rng,
    row: usize,
    pub stage: &'a Stage<'a>,
    pub lineup: Lineup,
    pub timers: Timers<'a>,
    pub environment: Environment<'a>,
    pub players: Vec<Player<'a>>,
}

pub(super) struct Player<'a> {
    mind: Mind<'a>,
    marksman: Option<Marksman<'a>>,
    teacher: usize,
    /// Known only of learned bots.
    node: Option<NodeId>,
    /// Before the tick.
    pub inventory: Inventory,
    pub experience: Experience,
}

enum Mind<'a> {
    Learned(Box<Controller<'a>>),
    Scripted(Box<dyn Agent + 'a>),
}

impl<'a> Table<'a> {
    /// Begins a match.
    pub fn new(stages: &'a [Stage<'a>], number: usize, mut rng: Rng) -> Result<Self, MatchError> {
        let row = rng.gen_range(0..stages.len());
        let stage = &stages[row];
        let lineup = Lineup::draw(stage, number, &mut rng);
        let (world, rules) = (stage.terrain.world, lineup.rules);
        let seat =
            |at| Seat { name: String::new(), team: lineup.side(at).to_string(), is_bot: true };
        let seats = Vec::from_iter((0..lineup.roles.len()).map(seat));
        let settings =
            MatchSettings { rules, duration_ms: rng.gen_range(MATCH_MS), seed: rng.r#gen() };
        let environment = Environment::new(world, &settings, &seats)?;
        let player = |role: &Role| {
            let (teacher, seed) = (stage.bot.draw_teacher(&mut rng), rng.r#gen());
            let style = stage.bot.teachers[teacher].style;
            let mind = match *role {
                Role::Scripted { name, skill } => Mind::Scripted(
                    scripted_at(skill, name, world, rules, seed)
                        .expect("the name is a scripted player's"),
                ),
                Role::Earlier { skill } => {
                    let style = Bot::base().teachers[Bot::base().draw_teacher(&mut rng)].style;
                    Mind::Learned(Box::new(Controller::new(stage, style, Level(skill), seed)))
                }
                _ => Mind::Learned(Box::new(Controller::new(stage, style, Level::LEARNED, seed))),
            };
            let marksman = match *role {
                Role::Marksman { skill, rocket_range, .. } => {
                    Some(Marksman::new(skill, rocket_range, world, rules, seed))
                }
                _ => None,
            };
            let (inventory, experience) = Default::default();
            Player { mind, marksman, teacher, node: None, inventory, experience }
        };
        let players = lineup.roles.iter().map(player).collect();
        let timers = Timers::new(&stage.terrain, rules);
        Ok(Self { stages, number, rng, row, stage, lineup, timers, environment, players })
    }

    /// Plays for about as long as its players take for this many decisions.
    pub fn play(
        &mut self,
        decisions: usize,
        round: Round,
    ) -> Result<(Vec<Trajectory>, Report), MatchError> {
        if self.environment.is_over() {
            *self = Self::new(self.stages, self.number, self.rng.clone())?;
        }
        let (mut report, mut commands) = (Report::default(), Vec::new());
        let (crowding, mut shooting) = (usize::from(self.players.len() > 2), Shooting::default());
        for _ in 0..decisions * DECISION_TICKS / self.players.len() {
            commands.clear();
            commands.extend((0..self.players.len()).map(|seat| self.act(seat, round, &mut report)));
            self.environment.step(&commands);
            self.pay(round.prices[crowding], &mut report, &mut shooting);
        }
        shooting.minutes = report.decisions * DECISION_S / 60.0;
        let teachers =
            self.lineup.is_like_demos(self.stage).then_some(&self.stage.knowledge.shooting);
        report.shooting[crowding] = Tally::of(shooting, teachers);
        let trajectories = self
            .players
            .iter_mut()
            .map(|it| it.experience.harvest(self.stage, round.critic, round.prices[crowding]));
        Ok((trajectories.collect(), report))
    }

    fn act(&mut self, seat: usize, round: Round, report: &mut Report) -> Command {
        let (seen, role) =
            (self.environment.observe(PlayerId(seat as u16)), self.lineup.roles[seat]);
        let player = &mut self.players[seat];
        player.inventory = seen.inventory;
        let controller = match &mut player.mind {
            Mind::Learned(controller) => controller,
            Mind::Scripted(agent) => return agent.act(&seen),
        };
        let policy = match role {
            Role::Start | Role::Marksman { has_old_habits: true, .. } => &self.stage.bot.policy,
            Role::Earlier { .. } | Role::Marksman { .. } => round.earlier,
            _ => round.policy,
        };
        let command = match &mut player.marksman {
            Some(marksman) => {
                let rival = nearest_rival(&self.environment, &self.lineup, &seen);
                marksman.act(&seen, rival, |told| controller.act(told, policy))
            }
            None => controller.act(&seen, policy),
        };
        let sampled = controller.take_sampled().inspect(|it| player.node = Some(it.node));
        if let Some(sampled) = sampled.filter(|_| role == Role::Learner) {
            report.decisions += 1.0;
            report.distance += seen.body.speed() * DECISION_S;
            report.goals_reached += f32::from(sampled.has_arrived);
            self.note(seat, &seen, sampled, round.prices[usize::from(self.players.len() > 2)]);
        }
        if let Some(last) = self.players[seat].experience.steps.last_mut().filter(|_| seen.alive) {
            last.was_supported |= is_supported(&seen.body);
        }
        command
    }

    /// Pays a learner's last step for where it has led, and begins the next.
    fn note(&mut self, seat: usize, seen: &Observation, mut sampled: Sampled, prices: &Prices) {
        let (terrain, rules) = (&self.stage.terrain, self.lineup.rules);
        let rewards = &self.stage.bot.config.rewards;
        if let Some(last) = self.players[seat].experience.steps.last_mut().filter(|it| !it.died) {
            let moved =
                if seen.relocated { last.sampled.heading } else { seen.body.origin - last.origin };
            last.rewards[0] +=
                reward::of_following(rewards, rules.game, &last.sampled, moved, &sampled);
            last.rewards[0] += reward::of_crosshair(rewards, rules, seen, prices);
            last.rewards[1] += rewards.idling * f32::from(last.sampled.purpose == Purpose::Stay);
        }
        // The goals are those of the stage's rules, and a brawl has other items.
        sampled.goal_draw.take_if(|_| rules.mode != terrain.rules.mode);
        let others = (0..self.players.len()).filter(|&at| at != seat);
        let mut sides = [Vec::new(), Vec::new()];
        for at in others {
            let viewer = self.environment.viewer(PlayerId(at as u16));
            let node = self.players[at].node.unwrap_or_else(|| terrain.locate(viewer.body.origin));
            let is_opponent = self.lineup.side(at) != self.lineup.side(seat);
            sides[usize::from(is_opponent)].extend(viewer.alive.then_some((viewer, node)));
        }
        let [teammates, opponents] = &sides;
        let privileged = self.timers.privileged((seen, &sampled), [teammates, opponents]);
        let player = &mut self.players[seat];
        let places = teammates.iter().map(|it| it.0.body.origin);
        player.experience.earn([0.0, reward::of_crowding(rewards, seen.body.origin, places)]);
        player.experience.steps.push(Step {
            sampled,
            privileged,
            stage: self.row,
            teacher: player.teacher,
            is_like_teachers: !self.lineup.has_sharp_player()
                && self.stage.bot.teachers[player.teacher].duelled
                    == (self.lineup.roles.len() == 2),
            log_chance: 0.0,
            rewards: [0.0; 2],
            died: false,
            values: [0.0; 2],
            advantages: [0.0; 2],
            origin: seen.body.origin,
            was_supported: false,
        });
    }
}

/// What a marksman is told.
fn nearest_rival(
    environment: &Environment,
    lineup: &Lineup,
    seen: &Observation,
) -> Option<SeenPlayer> {
    let seats =
        (0..lineup.roles.len()).filter(|&at| lineup.side(at) != lineup.side(seen.me.index()));
    let rivals = seats.map(|at| PlayerId(at as u16)).filter_map(|id| {
        let viewer = environment.viewer(id);
        let (Body { origin, velocity, crouched, .. }, powerups) =
            (viewer.body, viewer.visible_powerups());
        let rival = SeenPlayer { id, teammate: false, origin, velocity, crouched, powerups };
        viewer.alive.then_some(rival)
    });
    rivals.min_by_key(|it| it.origin.distance(seen.body.origin) as u32)
}
