//! One bot in one match, and what it can tell those who watch.

use crate::controller::Controller;
use crate::level::Level;
use crate::model::Stage;
use crate::policy::Policy;
use crate::proposal::{Bid, Proposal};
use crate::thoughts::Thoughts;
use crate::user_layer::UserLayer;
use fragmime_arbiter::{Proposal as _, Verdict};
use fragmime_core::{Agent, Command, Observation, Vec3};
use fragmime_learn::rng;
use std::borrow::Cow;

/// How many ticks of its present move a bot shows.
const PLAN_TICKS: usize = 24;

pub struct BotPlayer<'a> {
    controller: Controller<'a>,
    policy: Cow<'a, Policy>,
    /// The last observation, while somebody watches.
    seen: Option<Observation>,
}

/// One layer's bid in the last tick, and what became of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub channel: &'static str,
    pub layer: &'static str,
    pub value: Proposal,
    /// The value, as text.
    pub proposal: String,
    pub reason: &'static str,
    pub won: bool,
    /// Why a filter refused it, if one did.
    pub veto: Option<&'static str>,
}

impl<'a> BotPlayer<'a> {
    pub(crate) fn new(stage: &'a Stage<'a>, level: Level, seed: u64) -> Self {
        let (bot, policy) = (stage.bot, level.policy(stage.bot));
        let style = bot.teachers[bot.draw_teacher(&mut rng(seed, 3))].style;
        Self { controller: Controller::new(stage, style, level, seed), policy, seen: None }
    }

    /// Overrules the choice of goals, to try out a way; the bot still finds its own route.
    pub fn send_to(&mut self, point: Vec3) {
        self.controller.navigator.obey(Some(point));
    }

    pub fn add_layer(&mut self, layer: UserLayer) {
        self.controller.user_layers.layers.push(layer);
    }

    /// Makes it keep the choices that it rejects, which [`Self::thoughts`] otherwise lacks.
    pub fn think_aloud(&mut self) {
        self.controller.navigator.think_aloud();
        self.controller.hazards.trials = Some(Vec::new());
        self.seen = Some(Observation::default());
    }

    /// Whether both are players of one bot on one stage.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        std::ptr::eq(self.controller.stage, other.controller.stage)
    }

    pub fn thoughts(&self) -> Thoughts {
        let Controller { stage, memory, navigator, hazards, .. } = &self.controller;
        let mut thoughts = Thoughts::default();
        if let Some(beliefs) = &memory.beliefs {
            beliefs.tell(&stage.terrain, &mut thoughts);
        }
        navigator.tell(memory.node, &mut thoughts);
        if let Some(seen) = self.seen.as_ref().filter(|seen| seen.alive) {
            thoughts.plan = self.plan(seen);
            thoughts.trials = hazards.trials.clone().unwrap_or_default();
        }
        thoughts
    }

    /// Where the present keys and turn would lead, if they were held.
    fn plan(&self, seen: &Observation) -> Vec<Vec3> {
        let Controller { stage, motion, reaction, .. } = &self.controller;
        let Some(&(footwork, _)) = motion.choices.last() else { return Vec::new() };
        let (mut body, mut view) = (seen.body, seen.view);
        let step = |_| {
            view = view.turned(reaction.turn);
            let command = footwork.command(&body, view);
            stage.movement.step(&mut body, &command, stage.terrain.world.into());
            body.origin
        };
        (0..PLAN_TICKS).map(step).collect()
    }

    /// Which layer decided what in the last tick.
    pub fn decisions(&self) -> Vec<Decision> {
        let mut trace: Vec<_> = self.controller.arbiter.trace().collect();
        trace.sort_by_key(|(bid, _)| bid.proposal.channel() as u8);
        let decision = |(bid, verdict): (&Bid, Verdict)| Decision {
            channel: bid.proposal.channel().name(),
            layer: bid.layer,
            value: bid.proposal,
            proposal: bid.proposal.describe(self.controller.stage.terrain.game()),
            reason: bid.reason,
            won: verdict == Verdict::Won,
            veto: if let Verdict::Vetoed { reason, .. } = verdict { Some(reason) } else { None },
        };
        trace.into_iter().map(decision).collect()
    }
}

impl Agent for BotPlayer<'_> {
    fn act(&mut self, seen: &Observation) -> Command {
        self.seen.iter_mut().for_each(|kept| kept.clone_from(seen));
        self.controller.act(seen, &self.policy)
    }
}
