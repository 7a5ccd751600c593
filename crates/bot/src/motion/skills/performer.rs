//! Carries out a skill when the route leads through one and the physics says that it will land.

use super::Skill;
use super::attempt::{Attempt, Script};
use crate::config::Layer;
use crate::memory::Moment;
use crate::motion::tape::Frame;
use crate::proposal::{Bids, Proposal};
use crate::strategy::Route;
use fragmime_arena::Movement;
use fragmime_core::TICK_MS;
use fragmime_learn::Rng;
use fragmime_world::Space;

pub(super) const START_RADIUS: f32 = 100.0;
const EDGES_AHEAD: usize = 3;
const SEARCH_INTERVAL_MS: u32 = 65;
const TRIES: usize = 40;
/// Above every other layer: a jump that is begun needs the view and the trigger.
const PRIORITY: f32 = 4.0;

pub(crate) struct Performer<'a> {
    skills: Vec<(&'a Skill, Vec<Frame>)>,
    movement: &'a dyn Movement,
    rng: Rng,
    search_ms: u32,
    /// The skill, its script, and how much of that has been played.
    underway: Option<(&'a Skill, Script, usize)>,
}

impl<'a> Performer<'a> {
    pub fn new(skills: &'a [Skill], movement: &'a dyn Movement, rng: Rng) -> Self {
        let skills = skills.iter().map(|skill| (skill, skill.tape.frames())).collect();
        Self { skills, movement, rng, search_ms: 0, underway: None }
    }

    pub fn is_busy(&self) -> bool {
        self.underway.is_some()
    }

    /// Whether the gun is needed for a jump, and must not be fired at anything else.
    pub fn has_the_gun(&self) -> bool {
        self.underway.as_ref().is_some_and(|(skill, script, played)| {
            skill.blast.is_some() && script[played - 1..].iter().any(|beat| beat.0.fire)
        })
    }

    pub fn fires(&self) -> bool {
        self.underway.as_ref().is_some_and(|(_, script, played)| script[played - 1].0.fire)
    }

    pub fn bid(&mut self, now: Moment, route: &Route, bids: &mut Bids) {
        let body = &now.seen.body;
        self.underway = self.underway.take().filter(|(_, script, played)| {
            let expected = &script[played - 1].1;
            *played < script.len()
                && expected.origin.distance(body.origin) < 12.0
                && expected.velocity.distance(body.velocity) < 80.0
        });
        if self.underway.is_none() && now.seen.time_ms >= self.search_ms && body.on_ground {
            self.search_ms = now.seen.time_ms + SEARCH_INTERVAL_MS;
            self.underway = self.begin(now, route);
        }
        let Some((skill, script, played)) = &mut self.underway else { return };
        let command = script[*played].0;
        *played += 1;
        let reason = if skill.blast.is_some() { "a rocket jump" } else { "a long jump" };
        let mut bid = |proposal| bids.bid(Layer::Motion.name(), proposal, PRIORITY, reason);
        bid(Proposal::Move(command));
        bid(Proposal::Look { view: command.view, at: None });
        if let Some(blast) = skill.blast {
            bid(Proposal::Weapon(blast.weapon));
        }
        if command.fire {
            bid(Proposal::Fire);
        }
    }

    fn begin(&mut self, now: Moment, route: &Route) -> Option<(&'a Skill, Script, usize)> {
        let Moment { seen, memory, terrain } = now;
        let (skill, frames) = route
            .path(memory.node, terrain)
            .take(EDGES_AHEAD)
            .find_map(|edge| self.skills.iter().find(|(skill, _)| skill.is_edge(edge)))?;
        let ready_ms = memory
            .habits
            .last_shot
            .map_or(0, |(weapon, time_ms)| time_ms + terrain.game().weapon(weapon).refire_ms);
        if skill.start.distance(seen.body.origin) > START_RADIUS
            || !skill.is_affordable(terrain.rules, &seen.inventory)
        {
            return None;
        }
        let solids = terrain.world.layout().solids(&seen.mover_offsets);
        let space = Space { world: terrain.world, solids: &solids };
        let attempt = Attempt {
            skill,
            frames,
            movement: self.movement,
            space,
            body: seen.body,
            view: seen.view,
            reload_ticks: ready_ms.saturating_sub(seen.time_ms).div_ceil(TICK_MS) as usize,
        };
        attempt.search(TRIES, &mut self.rng).found.map(|(_, script)| (*skill, script, 0))
    }
}
