//! Matches on real servers, side by side and in real time.

use crate::Result;
use crate::lab::Lab;
use crate::site::{Site, about};
use fragmime_bot::{Bot, Stage};
use fragmime_core::{Recording, Rules};
use fragmime_net::{
    Client, Identity, LocalServer, Pilot, Relay, ServerSettings, Turn, map_checksum,
};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, thread};

/// The names of the bot under test, and of its other copy: an opponent, or a teammate against Frogbots.
pub const FIRST: &str = "first";
const SECOND: &str = "second";
const ROUND_TRIP: Duration = Duration::from_millis(50);
const LOSS: f64 = 0.02;

#[derive(Clone, Copy, PartialEq)]
pub enum Opponent {
    Itself,
    /// With a size of 2, it has a teammate.
    Frogbots {
        skill: u8,
        team_size: u8,
    },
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
    fn play(&self) -> Result<Vec<u8>> {
        let (map, bsp) = (self.site.name, fs::read(self.site.map_file())?);
        let usual = match self.opponent {
            Opponent::Frogbots { team_size: size @ 2.., .. } => {
                ServerSettings::teams(map, bsp, size)
            }
            _ => ServerSettings::duel(map, bsp),
        };
        let settings = ServerSettings { minutes: self.minutes, ..usual };
        let ServerSettings { mode, teams, powerups, .. } = settings;
        let rules = Rules { mode, teams, powerups, ..self.bot.rules };
        let checksum = map_checksum(&settings.bsp).ok_or("the map is no .bsp file")?;
        let (server, stage) =
            (LocalServer::start(&settings)?, self.bot.stage(&self.site.world, rules)?);
        stage.warm_up();
        let relay = self
            .lagged
            .then(|| Relay::to(server.address(), ROUND_TRIP, LOSS, self.seed))
            .transpose()?;
        let failed = AtomicBool::new(false);
        let join = |name: &str, commands: &[String]| {
            let relay = relay.as_ref().filter(|_| name == FIRST);
            let address = relay.map_or(server.address(), Relay::address);
            let team = if teams { "red" } else { name }.into();
            let identity = Identity { name: name.into(), team, spectator: false, password: None };
            let played = Client::join(&address.to_string(), &identity, commands, &failed)
                .map_err(Into::into)
                .and_then(|client| self.attend(client, &stage, checksum, name));
            failed.fetch_or(played.is_err(), Ordering::Relaxed);
            played
        };
        let (commands, has_second) = match self.opponent {
            Opponent::Frogbots { skill, team_size } => {
                (vec![format!("botcmd addbot {skill} blue"); team_size.into()], teams)
            }
            Opponent::Itself => (Vec::new(), true),
        };
        thread::scope(|scope| {
            let second = scope.spawn(|| if has_second { join(SECOND, &[]) } else { Ok(()) });
            join(FIRST, &commands).and(second.join().map_err(|_| "a player panicked")?)
        })?;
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

    fn name(&self) -> String {
        let opponent = match self.opponent {
            Opponent::Itself => "itself".into(),
            Opponent::Frogbots { skill, team_size } => format!("{team_size}_frogbot{skill}"),
        };
        let line = if self.lagged { "lagged" } else { "direct" };
        format!("{}_server_{line}_vs_{opponent}_seed{}", self.site.name, self.seed)
    }
}

pub fn is_ours(name: &str) -> bool {
    [FIRST, SECOND].contains(&name)
}

/// The servers' recordings.
pub fn play(lab: &Lab, bouts: &[Bout]) -> Result<Vec<Recording>> {
    let pool = ThreadPoolBuilder::new().num_threads(lab.servers).build()?;
    let play = |bout: &Bout| {
        let demo = bout.play()?;
        if let Some(folder) = &lab.save {
            let file = folder.join(format!("{}.mvd", bout.name()));
            about(&file, || Ok(fs::write(&file, &demo)?))?;
        }
        Ok(demo)
    };
    let demos: Vec<_> =
        pool.install(|| bouts.par_iter().with_max_len(1).map(play).collect::<Result<_>>())?;
    // Only now, so as not to hold up a match that is still being played.
    demos.par_iter().map(|demo| Ok(fragmime_demo::read(demo)?.levels.remove(0))).collect()
}
