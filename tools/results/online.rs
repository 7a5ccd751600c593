//! Matches on real servers, side by side and in real time.

use crate::Result;
use crate::site::Site;
use fragmime_bot::{Bot, Stage};
use fragmime_core::Recording;
use fragmime_net::{
    Client, Identity, LocalServer, Pilot, Relay, ServerSettings, Turn, map_checksum,
};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, thread};

/// The names of the bot under test, and of its other copy.
pub const FIRST: &str = "first";
const SECOND: &str = "second";
const ROUND_TRIP: Duration = Duration::from_millis(50);
const LOSS: f64 = 0.02;

#[derive(Clone, Copy, PartialEq)]
pub enum Opponent {
    Itself,
    Frogbot(u8),
}

#[derive(Clone, Copy)]
pub struct Bout<'a> {
    pub site: &'a Site,
    pub bot: &'a Bot,
    pub opponent: Opponent,
    /// Whether the first player, and only that one, is behind the relay.
    pub lagged: bool,
    pub minutes: u32,
    pub seed: u64,
}

impl Bout<'_> {
    /// The server's own recording.
    pub fn play(&self) -> Result<Vec<u8>> {
        let rules = self.bot.rules;
        let settings = ServerSettings {
            mode: rules.mode,
            powerups: rules.powerups,
            minutes: self.minutes,
            ..ServerSettings::duel(self.site.name, fs::read(self.site.map_file())?)
        };
        let checksum = map_checksum(&settings.bsp).ok_or("the map is no .bsp file")?;
        let (server, stage) =
            (LocalServer::start(&settings)?, self.bot.stage(&self.site.world, rules)?);
        let relay = Relay::to(server.address(), ROUND_TRIP, LOSS, self.seed)?;
        let failed = AtomicBool::new(false);
        let join = |name: &str, commands: &[String]| {
            let address =
                if self.lagged && name == FIRST { relay.address() } else { server.address() };
            let identity =
                Identity { name: name.into(), team: name.into(), spectator: false, password: None };
            let played = Client::join(&address.to_string(), &identity, commands, &failed)
                .map_err(Into::into)
                .and_then(|client| self.attend(client, &stage, checksum, name));
            failed.fetch_or(played.is_err(), Ordering::Relaxed);
            played
        };
        match self.opponent {
            Opponent::Frogbot(skill) => join(FIRST, &[format!("botcmd addbot {skill}")])?,
            Opponent::Itself => thread::scope(|scope| {
                let second = scope.spawn(|| join(SECOND, &[]));
                join(FIRST, &[]).and(second.join().map_err(|_| "a player panicked")?)
            })?,
        }
        Ok(fs::read(server.demos()?.last().ok_or("the server kept no recording")?)?)
    }

    fn attend(&self, mut client: Client, stage: &Stage, checksum: i32, name: &str) -> Result<()> {
        client.await_level()?;
        client.enter(checksum)?;
        loop {
            let player = stage.player(self.seed * 2 + u64::from(name == SECOND));
            let mut pilot = Pilot::new(Box::new(player), &self.site.world);
            match client.play(Some(&mut pilot), &mut |_| {})? {
                Turn::MatchEnded(_) => return Ok(()),
                Turn::LevelEnded => return Err("the level ended before the match".into()),
                Turn::MatchBegan | Turn::RulesChanged => {}
            }
        }
    }

    pub fn name(&self) -> String {
        let opponent = match self.opponent {
            Opponent::Itself => "itself".into(),
            Opponent::Frogbot(skill) => format!("frogbot{skill}"),
        };
        let line = if self.lagged { "lagged" } else { "direct" };
        format!("{}_server_{line}_vs_{opponent}_seed{}", self.site.name, self.seed)
    }
}

pub fn recording(demo: &[u8]) -> Result<Recording> {
    Ok(fragmime_demo::read(demo)?.levels.remove(0))
}
