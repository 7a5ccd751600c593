//! Carries out a skill when the route leads through one and the physics says that it will land.

use super::Skill;
use super::attempt::{Attempt, Script};
use crate::config::Layer;
use crate::memory::Moment;
use crate::proposal::{Arbiter, Bid, Bidder, Proposal};
use fragmime_arena::Movement;
use fragmime_core::TICK_MS;
use fragmime_learn::Rng;
use fragmime_nav::Edge;
use fragmime_world::Space;

pub const START_RADIUS: f32 = 100.0;
const EDGES_AHEAD: usize = 3;
const TRIES: usize = 40;
/// Above every other layer: a jump that is begun needs the view and the trigger.
const PRIORITY: f32 = 4.0;

pub(crate) struct Performer<'a> {
    skills: &'a [Skill],
    movement: &'a dyn Movement,
    rng: Rng,
    /// The skill, its script, and how much of that has been played.
    underway: Option<(&'a Skill, Script, usize)>,
}

impl<'a> Performer<'a> {
    pub fn new(skills: &'a [Skill], movement: &'a dyn Movement, rng: Rng) -> Self {
        Self { skills, movement, rng, underway: None }
    }

    pub fn is_busy(&self) -> bool {
        self.underway.is_some()
    }

    /// Whether its bid of this tick is to fire.
    pub fn fires(&self) -> bool {
        self.underway.as_ref().is_some_and(|(_, script, played)| script[played - 1].0.fire)
    }

    pub fn abandon(&mut self) {
        self.underway = None;
    }

    /// Each tick: gives up if the script has ended, or something has pushed the body off it.
    pub fn review(&mut self, now: Moment) {
        let body = &now.seen.body;
        self.underway.take_if(|(_, script, played)| {
            let expected = &script[*played - 1].1;
            *played == script.len()
                || expected.origin.distance(body.origin) >= 12.0
                || expected.velocity.distance(body.velocity) >= 80.0
        });
    }

    /// At each decision: begins a skill that is on the `path`, if a timing lands from here.
    pub fn consider<'b>(
        &mut self,
        Moment { seen, memory, terrain }: Moment,
        path: impl Iterator<Item = &'b Edge>,
    ) {
        if self.is_busy() || !seen.body.on_ground {
            return;
        }
        let skill_for = |edge| self.skills.iter().find(|skill| skill.is_edge(edge));
        let Some(skill) = path.take(EDGES_AHEAD).find_map(skill_for) else { return };
        if skill.start.distance(seen.body.origin) > START_RADIUS
            || !skill.is_affordable(terrain.rules, &seen.inventory)
        {
            return;
        }
        let switch_ms =
            skill.blast.map_or(0, |it| terrain.game().switch_ms(memory.gun.held(), it.weapon));
        let solids = terrain.world.layout().solids(&seen.mover_offsets);
        let attempt = Attempt {
            skill,
            movement: self.movement,
            space: Space { world: terrain.world, solids: &solids },
            body: seen.body,
            view: seen.view,
            reload_ticks: (memory.gun.ready_ms.saturating_sub(seen.time_ms) + switch_ms)
                .div_ceil(TICK_MS) as usize,
        };
        self.underway =
            attempt.search(TRIES, &mut self.rng).found.map(|(_, script)| (skill, script, 0));
    }
}

impl fragmime_arbiter::Layer<Moment<'_>, Proposal> for Performer<'_> {
    fn name(&self) -> &'static str {
        Layer::Motion.name()
    }

    fn bid(&mut self, _: Moment, bids: &mut Bidder) {
        let Some((skill, script, played)) = &mut self.underway else { return };
        let command = script[*played].0;
        *played += 1;
        let reason = if skill.blast.is_some() { "a rocket jump" } else { "a long jump" };
        let weapon = skill.blast.map(|blast| Proposal::Weapon(blast.weapon));
        let always = [Proposal::Move(command), Proposal::Look(command.view)];
        for proposal in
            always.into_iter().chain(weapon).chain(command.fire.then_some(Proposal::Fire))
        {
            bids.bid(proposal, PRIORITY, reason);
        }
    }
}

impl fragmime_arbiter::Filter<Moment<'_>, Proposal> for Performer<'_> {
    fn name(&self) -> &'static str {
        Layer::Motion.name()
    }

    fn objection(&mut self, _: Moment, bid: &Bid, _: &Arbiter) -> Option<&'static str> {
        let (_, script, played) =
            self.underway.as_ref().filter(|_| matches!(bid.proposal, Proposal::Fire))?;
        script[*played..].iter().any(|tick| tick.0.fire).then_some("the gun is needed for a jump")
    }
}
