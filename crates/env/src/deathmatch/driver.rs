//! From a policy's actions to each tick's command.

use super::actions::{self, HEADS};
use super::observer::Observer;
use crate::Policy;
use fragmime_bot::Stage;
use fragmime_bot::features::external::WIDTH;
use fragmime_bot::motion::Footwork;
use fragmime_bot::policy::{Action, DECISION_TICKS};
use fragmime_core::{Agent, Angles, Command, Observation, Step};
use fragmime_learn::{Rng, rng};

/// The dead press jump in this tick of a decision, and so are up in time for the next.
const RESPAWN_TICK: usize = DECISION_TICKS - 2;

pub(super) struct Driver<'a> {
    observer: Observer<'a>,
    seen: Observation,
    /// Of the decision under way.
    tick: usize,
    action: Action,
    /// For each tick.
    turn: Angles,
    /// The view that the decision began with, and its ticks so far.
    view: Angles,
    steps: Vec<Step>,
    rng: Rng,
}

impl<'a> Driver<'a> {
    pub fn new(stage: &'a Stage<'a>, seed: u64) -> Self {
        Self {
            observer: Observer::new(stage),
            seen: Observation::default(),
            tick: DECISION_TICKS - 1,
            action: Action::default(),
            turn: Angles::default(),
            view: Angles::default(),
            steps: Vec::new(),
            rng: rng(seed, 0),
        }
    }

    /// Begins a tick.
    pub fn perceive(&mut self, seen: Observation) {
        let was_playing = self.observer.is_playing();
        if let Some(last) = self.steps.last_mut().filter(|_| was_playing) {
            last.teleported = seen.relocated || !seen.alive;
        }
        (self.seen, self.tick) = (seen, (self.tick + 1) % DECISION_TICKS);
        self.observer.update(&mut self.seen, self.tick == 0);
        if was_playing {
            let (time_ms, body) = (self.seen.time_ms, self.seen.body);
            let command = Command::idle(self.seen.view);
            self.steps.push(Step { time_ms, body, command, knocked: false, teleported: false });
        }
    }

    pub fn is_deciding(&self) -> bool {
        self.tick == 0 && self.observer.is_playing()
    }

    pub fn observe(&self, row: &mut [f32]) {
        self.observer.observe(&self.seen, row);
    }

    pub fn write_mask(&self, row: &mut [bool]) {
        actions::write_mask(self.observer.guns(&self.seen), row);
    }

    /// Begins a decision. The dead have none to make.
    pub fn decide(&mut self, classes: &[u8]) {
        self.steps.clear();
        if !self.observer.is_playing() {
            return;
        }
        let (wish, Observer { stage, memory, .. }) = (actions::decode(classes), &self.observer);
        let mask = self.observer.guns(&self.seen);
        let gun = actions::possible(wish.gun, mask, stage.terrain.game(), memory.gun.held());
        self.action = Action { gun, ..wish };
        self.turn = wish.turn(&mut self.rng).scaled(1.0 / DECISION_TICKS as f32);
        let Observation { time_ms, body, view, .. } = self.seen;
        let command = Command::idle(view);
        self.steps.push(Step { time_ms, body, command, knocked: false, teleported: false });
        self.view = view;
    }

    /// Ends a tick.
    pub fn command(&mut self) -> Command {
        let (seen, game) = (&self.seen, self.observer.stage.terrain.game());
        let Some(step) = self.steps.last_mut().filter(|_| self.observer.is_playing()) else {
            let jump = !seen.alive && self.tick == RESPAWN_TICK;
            return Command { jump, ..Command::idle(seen.view) };
        };
        let Action { keys, stance, gun, .. } = self.action;
        let Angles { pitch, yaw } = seen.view.turned(self.turn);
        let footwork = Footwork { keys, stance: stance.unwrap_or_default() };
        let moving = footwork.command(&seen.body, Angles::new(game.clamp_pitch(pitch), yaw));
        let (fire, weapon) = self.observer.memory.gun.hand(game, gun);
        let switch = Some(weapon).filter(|&it| fire || it != seen.inventory.weapon);
        step.command = Command { fire, weapon: switch, ..moving };
        self.observer.note(seen, &step.command, weapon);
        step.command
    }

    /// The last decision, as a recording of it would be read.
    pub fn taken(&self) -> [u8; HEADS] {
        // The last step has only a body, and counts only after a whole decision.
        let known =
            self.steps.len().saturating_sub(usize::from(self.steps.len() <= DECISION_TICKS));
        actions::encode(match &self.steps[..known] {
            [] => Action::default(),
            steps => actions::recorded(self.view, steps, self.action.gun),
        })
    }
}

/// A user's policy wherever a bot can play.
pub struct PolicyPlayer<'a> {
    driver: Driver<'a>,
    policy: Policy,
}

impl<'a> PolicyPlayer<'a> {
    pub fn new(stage: &'a Stage<'a>, policy: Policy, seed: u64) -> Self {
        Self { driver: Driver::new(stage, seed), policy }
    }
}

impl Agent for PolicyPlayer<'_> {
    fn act(&mut self, seen: &Observation) -> Command {
        self.driver.perceive(seen.clone());
        if self.driver.is_deciding() {
            let (mut row, mut classes) = ([0.0; WIDTH], actions::encode(Action::default()));
            self.driver.observe(&mut row);
            (self.policy)(&row, &mut classes);
            self.driver.decide(&classes);
        }
        self.driver.command()
    }
}
