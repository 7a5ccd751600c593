//! What a learned bot takes to turn an observation into a command.

use crate::{Result, Row, Setup, clock::timed, duel, training};
use fragmime_core::{Agent, Command, Observation};

/// Notes the seconds of each tick in which the player is alive.
struct Timed<'a, A> {
    player: A,
    ticks: &'a mut Vec<f64>,
}

impl<A: Agent> Agent for Timed<'_, A> {
    fn act(&mut self, seen: &Observation) -> Command {
        let (seconds, command) = timed(|| self.player.act(seen));
        self.ticks.extend(seen.alive.then_some(seconds));
        command
    }
}

pub fn measure(setup: &Setup) -> Result<Vec<Row>> {
    let (world, bot) = (setup.world("dm6")?, training::bot(setup)?);
    let stage = bot.stage(&world, bot.rules)?;
    let ([one, other], mut ticks, mut others) = (duel::players(&stage), Vec::new(), Vec::new());
    let agents = [(one, &mut ticks), (other, &mut others)];
    duel::play(&world, &bot, agents.map(|(player, ticks)| Box::new(Timed { player, ticks }) as _))?;
    ticks.extend(others);
    ticks.sort_by(f64::total_cmp);
    let mean_us = ticks.iter().sum::<f64>() / ticks.len() as f64 * 1e6;
    let [p99_us, worst_us] =
        [99, 100].map(|percent| ticks[(ticks.len() - 1) * percent / 100] * 1e6);
    Ok(vec![Row {
        work: "A whole bot's decision".into(),
        measured: format!("{mean_us:.1} µs a tick, {p99_us:.0} at p99, {worst_us:.0} at worst"),
        ..Row::default()
    }])
}
