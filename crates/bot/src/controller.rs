//! One bot's tick: the memory takes in the observation, the layers bid, the filters veto, and one command leaves.

use crate::config::Layer;
use crate::features::{self, Features, POLICY};
use crate::level::Level;
use crate::memory::{Faculties, Memory, Moment};
use crate::model::{Stage, death_kind};
use crate::motion::skills::Performer;
use crate::motion::{Footwork, Motion, steering};
use crate::policy::{Action, Context, Distribution, GunMask, Policy, Stance};
use crate::proposal::{Arbiter, Channel, Proposal, command};
use crate::reaction::Reaction;
use crate::safety::{Forecast, Hazards, Shots};
use crate::strategy::{self, GoalDraw, Navigator, Objective, Purpose};
use crate::style::Style;
use crate::tactics::Reporter;
use crate::user_layer::UserLayers;
use fragmime_core::{Command, Observation, TICK_MS, Vec3};
use fragmime_learn::{Rng, rng};
use fragmime_nav::{Control, NodeId};
use rand::Rng as _;

/// Near a hazard, this many more keys are drawn for the safety filter to fall back on.
const SPARE_DRAWS: usize = 3;

/// It is given its policy anew each tick, so that practice can change that.
pub struct Controller<'a> {
    pub(crate) stage: &'a Stage<'a>,
    pub(crate) memory: Memory<'a>,
    pub(crate) navigator: Navigator<'a>,
    pub(crate) reaction: Reaction,
    pub(crate) motion: Motion,
    pub(crate) performer: Performer<'a>,
    pub(crate) user_layers: UserLayers,
    pub(crate) hazards: Hazards,
    pub(crate) arbiter: Arbiter,
    reporter: Reporter,
    style: Style,
    rng: Rng,
    /// While dead, how long it still waits.
    respawn_ms: Option<u32>,
    sampled: Option<Sampled>,
}

/// One decision of the policy, with all that practice needs to learn from it.
#[derive(Clone, Debug)]
pub struct Sampled {
    /// Standardised.
    pub features: Features,
    pub cell: usize,
    /// The turn and the keys of the decision before.
    pub previous: Action,
    pub node: NodeId,
    pub guns: GunMask,
    pub outputs: Vec<f32>,
    pub action: Action,
    /// A practised jump holds the body, so the action has no effect.
    pub is_overruled: bool,
    pub is_vetoed: bool,
    pub purpose: Purpose,
    /// From the player to a point a little way along the route.
    pub heading: Vec3,
    /// What became of the decision before: it reached its goal, or lost this much of its way.
    pub has_arrived: bool,
    pub setback: f32,
    pub goal_draw: Option<GoalDraw>,
    pub objective: Objective,
}

impl<'a> Controller<'a> {
    pub fn new(stage: &'a Stage<'a>, style: Style, level: Level, seed: u64) -> Self {
        let faculties = Faculties {
            delay_ms: level.delay_ms(stage.bot.config.reaction.delay_ms),
            wandering: stage.bot.uses(Layer::Tactics).then_some(&stage.knowledge.wandering),
            timing: level.mastery(),
            heeds_team: stage.bot.uses(Layer::Team),
        };
        Self {
            stage,
            memory: Memory::new(&stage.terrain, faculties),
            reporter: Reporter::default(),
            navigator: Navigator::new(stage, rng(seed, 0)),
            reaction: Reaction::new(stage.bot.uses(Layer::Reaction)),
            motion: Motion::default(),
            performer: Performer::new(stage.skills(), &*stage.movement, rng(seed, 1)),
            user_layers: UserLayers::default(),
            hazards: Hazards::default(),
            arbiter: Arbiter::default(),
            style,
            rng: rng(seed, 2),
            respawn_ms: None,
            sampled: None,
        }
    }

    /// The decision that began in the last tick, if one did.
    pub fn take_sampled(&mut self) -> Option<Sampled> {
        self.sampled.take()
    }

    pub fn act(&mut self, seen: &Observation, policy: &Policy) -> Command {
        let command = self.command(seen, policy);
        let now = Moment { seen, memory: &self.memory, terrain: &self.stage.terrain };
        let has_team = self.memory.teammates.known(seen.time_ms).next().is_some();
        let report =
            has_team.then(|| self.reporter.report(now, self.navigator.objective())).flatten();
        Command { report, ..command }
    }

    fn command(&mut self, seen: &Observation, policy: &Policy) -> Command {
        let terrain = &self.stage.terrain;
        self.memory.update(seen, terrain);
        self.arbiter.begin();
        if !seen.alive {
            self.bid_dead(seen);
            return command(&self.arbiter, seen.view, terrain.game());
        }
        self.respawn_ms = None;
        self.bid_alive(seen, policy);
        let mut command = command(&self.arbiter, seen.view, terrain.game());
        let weapon = command.weapon.unwrap_or(self.memory.gun.held());
        self.memory.note(seen, &command, weapon, terrain);
        command.weapon.take_if(|it| *it == seen.inventory.weapon && !command.fire);
        command
    }

    fn bid_alive(&mut self, seen: &Observation, policy: &Policy) {
        let terrain = &self.stage.terrain;
        if !self.user_layers.layers.is_empty() {
            self.arbiter
                .consult(&mut self.user_layers, Moment { seen, memory: &self.memory, terrain });
            let order =
                self.arbiter.leader(Channel::Goal).filter(|it| it.priority >= strategy::PRIORITY);
            self.navigator.obey(order.and_then(|bid| match bid.proposal {
                Proposal::Goal { point, .. } => Some(point),
                _ => None,
            }));
        }
        self.performer.review(Moment { seen, memory: &self.memory, terrain });
        if self.memory.is_deciding() {
            self.decide(seen, policy);
        }
        let (now, arbiter) = (Moment { seen, memory: &self.memory, terrain }, &mut self.arbiter);
        arbiter.consult(&mut self.navigator, now);
        arbiter.consult(&mut self.reaction, now);
        arbiter.consult(&mut self.motion, now);
        arbiter.screen(&mut self.hazards, now);
        arbiter.screen(&mut self.user_layers, now);
        arbiter.screen(&mut self.performer, now);
        // After the filters, since a practised jump knows its own blast.
        arbiter.consult(&mut self.performer, now);
        if !self.performer.fires() {
            arbiter.screen(&mut Shots, now);
        }
    }

    /// Lays out the route, and draws the next action of reaction and motion from the policy.
    fn decide(&mut self, seen: &Observation, policy: &Policy) {
        let Stage { bot, terrain, place_odds, movement, .. } = self.stage;
        let now = Moment { seen, memory: &self.memory, terrain };
        self.navigator.advance(now, &policy.preference, self.performer.is_busy());
        self.performer.consider(now, self.navigator.path(now.memory.node));
        let (follower, route) = (&self.navigator.follower, &self.navigator.follower.route);

        let mut features = features::of(now, route, &self.style, bot.uses(Layer::Reaction));
        policy.standardise(&mut features);
        let cell = policy.cell(&features);
        let outputs = policy.network.predict(&features[POLICY], cell);
        let (last, node) = (self.memory.hands.last_motion(), self.memory.node);
        let previous = policy.primitives.of(last.keys, last.yaw);
        let guns = self.memory.gun.mask(terrain.rules, &seen.inventory, seen.time_ms);
        let context = Context { previous, place: place_odds.row(node.index()), guns };
        let distribution = Distribution::new(&outputs, &policy.primitives, context);
        let action = distribution.draw(&mut self.rng);
        self.reaction.begin(action.turn(&mut self.rng), action.gun);

        let steered = || (steering::follow(&follower.steering, seen.view), steering::REASON);
        let drawn = Footwork { keys: action.keys, stance: action.stance.unwrap_or_default() };
        let choices = &mut self.motion.choices;
        choices.clear();
        let is_steered = !bot.uses(Layer::Motion) || follower.control != Control::Free;
        choices.push(if is_steered { steered() } else { (drawn, "the primitive that was drawn") });
        let needs_gaze = !bot.uses(Layer::Motion) || (is_steered && follower.steering.needs_gaze);
        self.motion.gaze = needs_gaze.then_some(follower.steering.gaze);
        self.hazards.refused = 0;
        let is_in_danger = terrain.is_near_hazard(node) && !terrain.is_harmful(seen.body.origin);
        // The follower has checked its leap, but not the run-up.
        let leaps = follower.control == Control::Leaping && follower.is_committed();
        if is_in_danger && !self.performer.is_busy() && !leaps {
            for _ in 0..SPARE_DRAWS {
                let keys = distribution.draw_keys(action.yaw, &mut self.rng);
                choices.push((Footwork { keys, stance: Stance::Stand }, "another primitive"));
            }
            choices.extend([steered(), (steering::brake(&seen.body, seen.view), "braking")]);
            choices.dedup_by_key(|choice| choice.0);
            let forecast = Forecast { now, movement: &**movement, route, turn: self.reaction.turn };
            self.hazards.examine(&forecast, choices.iter().map(|choice| choice.0));
            choices.truncate(self.hazards.refused + 1);
        }
        self.sampled = Some(Sampled {
            features,
            cell,
            previous: last,
            node,
            guns,
            outputs,
            action,
            is_overruled: self.performer.is_busy(),
            is_vetoed: self.hazards.refused > 0,
            purpose: route.purpose,
            heading: route.ahead(96.0) - self.memory.footing,
            has_arrived: self.navigator.has_arrived,
            setback: self.navigator.setback,
            goal_draw: self.navigator.drawn.take(),
            objective: self.navigator.objective(),
        });
    }

    fn bid_dead(&mut self, seen: &Observation) {
        self.navigator.abandon();
        self.performer.abandon();
        let waits = &self.stage.bot.respawn_ms[death_kind(seen.inventory.health)];
        let left_ms = self.respawn_ms.unwrap_or_else(|| waits[self.rng.gen_range(0..waits.len())]);
        self.respawn_ms = Some(left_ms.saturating_sub(TICK_MS));
        // Tapping, since a held key does not count; jump, so as not to spawn shooting.
        let jump = left_ms == 0 && (seen.time_ms / (2 * TICK_MS)).is_multiple_of(2);
        let keys = Command { jump, ..Command::idle(seen.view) };
        self.arbiter.bid(Layer::Reaction.name(), Proposal::Move(keys), 1.0, "waiting to respawn");
    }
}
