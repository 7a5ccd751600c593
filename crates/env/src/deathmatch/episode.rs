//! A match in the arena, a decision at a time.

use super::actions::HEADS;
use super::counters::{Counts, count};
use super::driver::Driver;
use super::picture;
use crate::picture::Canvas;
use crate::{Episode, Picture};
use fragmime_arena::{Environment, MatchError, MatchSettings, RecordedMatch, Seat};
use fragmime_bot::policy::DECISION_TICKS;
use fragmime_bot::{Actor, Cast, Stage};
use fragmime_core::{Command, PlayerId, Recording};
use fragmime_world::World;
use std::sync::OnceLock;

pub struct Deathmatch<'a> {
    world: &'a World,
    settings: MatchSettings,
    seats: Vec<Seat>,
    /// Only its players and rules.
    header: Recording,
    arena: Environment<'a>,
    drivers: Vec<Driver<'a>>,
    counts: Vec<Counts>,
    opponents: Vec<Actor<'a>>,
    /// Every player's in every tick. Replaying them costs less than recording each match in case it is wanted.
    commands: Vec<Command>,
    floors: OnceLock<Canvas>,
}

impl<'a> Deathmatch<'a> {
    /// The first `agents` of the cast give way to agents, who perceive the map as on `stage`.
    pub fn new(cast: Cast<'a>, agents: usize, stage: &'a Stage<'a>) -> Result<Self, MatchError> {
        let Cast { world, settings, seats, mut actors } = cast;
        let driver = |slot| Driver::new(stage, settings.player_seed(slot));
        let mut episode = Self {
            header: RecordedMatch::new(world, &settings, &seats)?.draft().clone(),
            arena: Environment::new(world, &settings, &seats)?,
            drivers: (0..agents).map(driver).collect(),
            counts: vec![Counts::default(); agents],
            opponents: actors.split_off(agents),
            commands: Vec::new(),
            floors: OnceLock::new(),
            world,
            settings,
            seats,
        };
        episode.perceive();
        // The first decision comes a moment after the spawn.
        (0..DECISION_TICKS).for_each(|_| episode.tick());
        Ok(episode)
    }

    /// The match as if it had ended now.
    pub fn recording(&self) -> Recording {
        let mut running =
            RecordedMatch::new(self.world, &self.settings, &self.seats).expect("it has begun once");
        for commands in self.commands.chunks(self.seats.len()) {
            running.tick(|seen| commands[seen.me.index()]);
        }
        running.so_far()
    }

    fn tick(&mut self) {
        let start = self.commands.len();
        self.commands.extend(self.drivers.iter_mut().map(Driver::command));
        for (id, opponent) in
            self.header.player_ids().skip(self.drivers.len()).zip(&mut self.opponents)
        {
            let seen = self.arena.observe(id);
            self.commands.push(opponent.act(&seen).unwrap_or(Command::idle(seen.view)));
        }
        self.arena.step(&self.commands[start..]);
        self.perceive();
    }

    fn perceive(&mut self) {
        for (id, driver) in (0..).map(PlayerId).zip(&mut self.drivers) {
            driver.perceive(self.arena.observe(id));
            count(&mut self.counts[id.index()], self.arena.events(), id, &self.header);
        }
    }
}

impl Episode for Deathmatch<'_> {
    fn step(&mut self, actions: &[u8]) {
        for (driver, classes) in self.drivers.iter_mut().zip(actions.chunks(HEADS)) {
            driver.decide(classes);
        }
        for _ in 0..DECISION_TICKS {
            if !self.is_over() {
                self.tick();
            }
        }
    }

    fn is_over(&self) -> bool {
        self.arena.is_over()
    }

    fn is_terminated(&self) -> bool {
        false
    }

    fn time_s(&self) -> f64 {
        f64::from(self.arena.scene().time_ms) / 1000.0
    }

    fn observe(&self, agent: usize, row: &mut [f32]) {
        self.drivers[agent].observe(row);
    }

    fn action_mask(&self, agent: usize, row: &mut [bool]) {
        self.drivers[agent].write_mask(row);
    }

    fn action_taken(&self, agent: usize, row: &mut [u8]) {
        row.copy_from_slice(&self.drivers[agent].taken());
    }

    fn counts(&self, agent: usize) -> &[f32] {
        &self.counts[agent]
    }

    fn picture(&self) -> Picture {
        let floors = self.floors.get_or_init(|| picture::floors(self.world));
        picture::with_play(floors.clone(), self.world, &self.arena, &self.header)
    }
}
