//! A match between two learned bots.

use crate::{Result, Row, SEED, Setup, clock::timed, training};
use fragmime_arena::{Entrant, MatchSettings, play_match};
use fragmime_bot::{Bot, Stage};
use fragmime_core::{Agent, Recording};
use fragmime_world::World;

const DURATION_MS: u32 = 600_000;

pub fn measure(setup: &Setup) -> Result<Vec<Row>> {
    let (world, bot) = (setup.world("dm6")?, training::bot(setup)?);
    let (seconds, recording) = timed(|| {
        let stage = bot.stage(&world, bot.rules)?;
        play(&world, &bot, players(&stage).map(|player| Box::new(player) as _))
    });
    recording?;
    let times = f64::from(DURATION_MS) / 1000.0 / seconds;
    Ok(vec![Row {
        work: "A duel on dm6".into(),
        measured: format!("{times:.0} times real time"),
        ..Row::default()
    }])
}

pub fn players<'a>(stage: &'a Stage) -> [impl Agent + 'a; 2] {
    [SEED, SEED + 1].map(|seed| stage.player(seed))
}

pub fn play(world: &World, bot: &Bot, agents: [Box<dyn Agent + '_>; 2]) -> Result<Recording> {
    let settings = MatchSettings { rules: bot.rules, duration_ms: DURATION_MS, seed: SEED };
    let entrants = agents.map(|agent| Entrant { name: "bot".into(), team: String::new(), agent });
    Ok(play_match(world, &settings, entrants.into(), &mut |_| {})?)
}
