//! Noting which layer decided what, at chosen ticks.

use fragmime_bot::BotPlayer;
use fragmime_core::{Agent, Command, Observation, TICK_MS};
use serde::Serialize;

/// One bot's tick. Scripts depend on the field names: only add to them.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Explanation {
    pub time_s: f64,
    pub player: String,
    pub alive: bool,
    pub origin: [f32; 3],
    pub decisions: Vec<Decision>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Decision {
    pub channel: &'static str,
    pub layer: &'static str,
    pub proposal: String,
    pub reason: &'static str,
    pub won: bool,
    pub veto: Option<&'static str>,
}

/// Plays exactly as the bot inside it does.
pub(super) struct Explainer<'a> {
    player: BotPlayer<'a>,
    name: &'a str,
    /// The times still to come, in order.
    due_ms: &'a [u32],
    log: &'a mut Vec<Explanation>,
}

impl<'a> Explainer<'a> {
    pub fn new(
        player: BotPlayer<'a>,
        name: &'a str,
        due_ms: &'a [u32],
        log: &'a mut Vec<Explanation>,
    ) -> Self {
        Self { player, name, due_ms, log }
    }

    fn explain(&self, seen: &Observation) -> Explanation {
        let decisions = self.player.decisions().into_iter().map(|decision| Decision {
            channel: decision.channel,
            layer: decision.layer,
            proposal: decision.proposal,
            reason: decision.reason,
            won: decision.won,
            veto: decision.veto,
        });
        Explanation {
            time_s: f64::from(seen.time_ms) / 1000.0,
            player: self.name.to_owned(),
            alive: seen.alive,
            origin: seen.body.origin.round().into(),
            decisions: decisions.collect(),
        }
    }
}

impl Agent for Explainer<'_> {
    fn act(&mut self, seen: &Observation) -> Command {
        let command = self.player.act(seen);
        let due = self.due_ms.partition_point(|&time_ms| time_ms < seen.time_ms + TICK_MS);
        if due > 0 {
            self.due_ms = &self.due_ms[due..];
            self.log.push(self.explain(seen));
        }
        command
    }
}
