//! What a learned bot takes to turn an observation into a command.

use crate::{Result, Row, Setup, clock::timed, duel, training};
use fragmime_core::{Agent, Command, Observation};

const MEAN_US: f64 = 100.0;
const P99_MS: f64 = 1.5;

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
    let stage = bot.stage(&world, bot.rules())?;
    let ([one, other], mut ticks, mut others) = (duel::players(&stage), Vec::new(), Vec::new());
    let agents = [(one, &mut ticks), (other, &mut others)];
    duel::play(&world, &bot, agents.map(|(player, ticks)| Box::new(Timed { player, ticks }) as _))?;
    ticks.extend(others);
    ticks.sort_by(f64::total_cmp);
    let mean_us = ticks.iter().sum::<f64>() / ticks.len() as f64 * 1e6;
    let [p99_ms, worst_ms] =
        [99, 100].map(|percent| ticks[(ticks.len() - 1) * percent / 100] * 1e3);
    Ok(vec![Row {
        work: "A whole bot's decision".into(),
        measured: format!("{mean_us:.0} µs a tick, {p99_ms:.2} ms at p99, {worst_ms:.1} at worst"),
        target: format!("{MEAN_US} µs, {P99_MS} ms at p99"),
        met: Some(mean_us <= MEAN_US && p99_ms <= P99_MS),
        ..Row::default()
    }])
}
