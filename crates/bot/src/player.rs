//! One bot in one match: every tick all layers bid, the filters veto, and one command leaves.

use crate::config::Layer;
use crate::guest::{Guest, Voice};
use crate::memory::{Memory, Moment};
use crate::model::Stage;
use crate::motion::{Performer, Planner};
use crate::proposal::{Bids, Proposal, command};
use crate::reaction::{Hands, Prowess};
use crate::safety::objection_to_firing;
use crate::strategy::Navigator;
use crate::thoughts::Thoughts;
use fragmime_arbiter::{Proposal as _, Verdict};
use fragmime_core::{Agent, Command, Observation, TICK_MS, Vec3};
use fragmime_learn::rng;

pub struct BotPlayer<'a> {
    stage: &'a Stage<'a>,
    memory: Memory<'a>,
    navigator: Navigator<'a>,
    hands: Option<Hands<'a>>,
    planner: Planner<'a>,
    performer: Performer<'a>,
    guests: Vec<Guest>,
    bids: Bids,
    dead_ms: u32,
}

/// One layer's bid in the last tick, and what became of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub channel: &'static str,
    pub layer: &'static str,
    pub proposal: String,
    pub reason: &'static str,
    pub won: bool,
    /// Why a filter refused it, if one did.
    pub veto: Option<&'static str>,
}

impl<'a> BotPlayer<'a> {
    pub(crate) fn new(stage: &'a Stage<'a>, prowess: Prowess, seed: u64) -> Self {
        let (bot, terrain) = (stage.bot, &stage.terrain);
        let tactics = bot.uses(Layer::Tactics).then_some(&bot.tactics);
        let moves = bot.uses(Layer::Motion);
        let skills = if moves { &bot.motion.skills[..] } else { &[] };
        Self {
            stage,
            memory: Memory::new(
                terrain,
                prowess.delay_ms(bot.config.reaction.delay_ms),
                tactics.map(|tactics| &tactics.wandering),
            ),
            navigator: Navigator::new(
                &bot.strategy,
                skills,
                terrain,
                bot.uses(Layer::Strategy),
                bot.config.strategy.pheromone,
                rng(seed, 0),
            ),
            hands: bot
                .uses(Layer::Reaction)
                .then(|| Hands::new(&bot.reaction, tactics, prowess, rng(seed, 1))),
            planner: Planner::new(
                moves.then_some(&stage.snippets),
                bot.motion.primitives.as_ref().filter(|_| moves),
                &*stage.movement,
                &bot.config.motion,
                rng(seed, 2),
            ),
            performer: Performer::new(skills, &*stage.movement, rng(seed, 3)),
            guests: Vec::new(),
            bids: Bids::default(),
            dead_ms: 0,
        }
    }

    /// Overrules the choice of goals, to try out a way; the bot still finds its own route.
    pub fn send_to(&mut self, point: Vec3) {
        self.navigator.send_to(point);
    }

    pub fn admit(&mut self, guest: Guest) {
        self.guests.push(guest);
    }

    /// Makes it keep the choices that it rejects, which [`Self::thoughts`] otherwise lacks.
    pub fn think_aloud(&mut self) {
        self.navigator.think_aloud();
        self.planner.think_aloud();
    }

    /// Whether both are players of one bot on one stage.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        std::ptr::eq(self.stage, other.stage)
    }

    pub fn thoughts(&self) -> Thoughts {
        let mut thoughts = Thoughts::default();
        if let Some(belief) = &self.memory.belief {
            belief.tell(&mut thoughts);
        }
        self.navigator.tell(self.memory.node, &self.stage.terrain, &mut thoughts);
        self.planner.tell(&mut thoughts);
        thoughts
    }

    /// Which layer decided what in the last tick.
    pub fn decisions(&self) -> Vec<Decision> {
        let mut trace: Vec<_> = self.bids.trace().collect();
        trace.sort_by_key(|(bid, _)| bid.proposal.channel() as u8);
        let decision = |(bid, verdict): (&fragmime_arbiter::Bid<Proposal>, Verdict)| Decision {
            channel: bid.proposal.channel().name(),
            layer: bid.layer,
            proposal: bid.proposal.describe(self.stage.terrain.game()),
            reason: bid.reason,
            won: verdict == Verdict::Won,
            veto: if let Verdict::Vetoed { reason, .. } = verdict { Some(reason) } else { None },
        };
        trace.into_iter().map(decision).collect()
    }

    /// Returns whether one of them forbids firing.
    fn hear_guests(&mut self, seen: &Observation) -> bool {
        if self.guests.is_empty() {
            return false;
        }
        let mut holds_fire = false;
        for guest in &mut self.guests {
            guest(seen, Voice { bids: &mut self.bids, holds_fire: &mut holds_fire });
        }
        self.navigator.heed(&self.bids);
        holds_fire
    }

    fn bid_alive(&mut self, seen: &Observation) {
        let holds_fire = self.hear_guests(seen);
        let now = Moment { seen, memory: &self.memory, terrain: &self.stage.terrain };
        let route = self.navigator.bid(now, self.performer.is_busy(), &mut self.bids);
        if let Some(hands) = &mut self.hands {
            hands.bid(now, &mut self.bids);
        }
        if self.performer.has_the_gun() {
            self.bids.veto("safety", |proposal| {
                matches!(proposal, Proposal::Fire).then_some("the gun is needed for a jump")
            });
        }
        self.performer.bid(now, route, &mut self.bids);
        if self.performer.is_busy() {
            self.planner.yield_body();
        } else {
            self.planner.bid(now, route, &mut self.bids);
        }
        if !self.performer.fires() {
            if holds_fire {
                Voice::veto_fire(&mut self.bids);
            }
            let intended = command(&self.bids, seen.view, now.terrain.game());
            let objection = |proposal: &Proposal| {
                matches!(proposal, Proposal::Fire)
                    .then(|| objection_to_firing(now, &intended))
                    .flatten()
            };
            self.bids.veto("safety", objection);
        }
    }

    fn bid_dead(&mut self, seen: &Observation) {
        self.navigator.abandon();
        // Tapping, since a held key does not count; jump, so as not to spawn shooting.
        let jump =
            self.dead_ms >= self.stage.bot.reaction.respawn_ms && !self.memory.habits.command.jump;
        self.bids.bid(
            Layer::Reaction.name(),
            Proposal::Move(Command { jump, ..Command::idle(seen.view) }),
            1.0,
            "waiting to respawn",
        );
    }
}

impl Agent for BotPlayer<'_> {
    fn act(&mut self, seen: &Observation) -> Command {
        self.memory.update(seen, &self.stage.terrain);
        self.bids.begin();
        self.dead_ms = if seen.alive { 0 } else { self.dead_ms + TICK_MS };
        if seen.alive {
            self.bid_alive(seen)
        } else {
            self.bid_dead(seen)
        }
        let command = command(&self.bids, seen.view, self.stage.terrain.game());
        self.memory.habits.command = command;
        command
    }
}
