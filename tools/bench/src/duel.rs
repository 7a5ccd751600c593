//! Matches between learned bots: a duel, and a crowd.

use crate::{Result, Row, SEED, Setup, clock::timed, training};
use fragmime_arena::{Entrant, MatchSettings, play_match};
use fragmime_bot::{Bot, Stage};
use fragmime_core::{Agent, Recording, Rules};
use fragmime_world::World;

const DURATION_MS: u32 = 600_000;

pub fn measure(setup: &Setup) -> Result<Vec<Row>> {
    let (world, bot) = (setup.world("dm6")?, training::bot(setup)?);
    let (seconds, recording) = timed(|| {
        let stage = bot.stage(&world, bot.rules)?;
        play(&world, &bot, players(&stage).map(|player| Box::new(player) as _))
    });
    recording?;
    Ok(vec![row("A duel on dm6", seconds), row("16 bots on dm3, 8on8", crowd(setup)?)])
}

fn row(work: &str, seconds: f64) -> Row {
    let times = f64::from(DURATION_MS) / 1000.0 / seconds;
    Row { work: work.into(), measured: format!("{times:.0} times real time"), ..Row::default() }
}

fn crowd(setup: &Setup) -> Result<f64> {
    let (world, bot) = (setup.world("dm3")?, Bot::base());
    let rules = Rules { mode: 1, teams: true, powerups: true, ..bot.rules };
    let settings = MatchSettings { rules, duration_ms: DURATION_MS, seed: SEED };
    let (seconds, recording) = timed(|| -> Result<Recording> {
        let stage = bot.stage(&world, rules)?;
        let entrant = |seat: u64| Entrant {
            name: seat.to_string(),
            team: (seat % 2).to_string(),
            agent: Box::new(stage.player(SEED + seat)),
        };
        Ok(play_match(&world, &settings, (0..16).map(entrant).collect(), &mut |_| {})?)
    });
    recording.map(|_| seconds)
}

pub fn players<'a>(stage: &'a Stage) -> [impl Agent + 'a; 2] {
    [SEED, SEED + 1].map(|seed| stage.player(seed))
}

pub fn play(world: &World, bot: &Bot, agents: [Box<dyn Agent + '_>; 2]) -> Result<Recording> {
    let settings = MatchSettings { rules: bot.rules, duration_ms: DURATION_MS, seed: SEED };
    let entrants = agents.map(|agent| Entrant { name: "bot".into(), team: String::new(), agent });
    Ok(play_match(world, &settings, entrants.into(), &mut |_| {})?)
}
