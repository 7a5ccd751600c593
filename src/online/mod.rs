//! A bot's stay on a server, through any number of levels and matches.

mod maps;
mod recordings;

pub(crate) use maps::{Maps, ServerMap};
pub(crate) use recordings::Recordings;

use crate::bot::Brain;
use crate::{Bot, Error, Map, Result};
use fragmime_bot::Stage;
use fragmime_core::{Agent, Game, Rules};
use fragmime_env::deathmatch::PolicyPlayer;
use fragmime_net::{Client, Identity, NetError, Pilot, Standing, Turn};
use fragmime_scripted::scripted_at;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

pub(crate) struct Visit<'a> {
    pub address: &'a str,
    pub identity: Identity,
    /// On each map the first that has seen it played plays, or else the first that can.
    pub bots: &'a [Bot],
    pub maps: &'a Maps,
    pub commands: &'a [String],
    pub seed: u64,
    /// Ends the visit, which is no failure.
    pub stop: &'a AtomicBool,
}

pub(crate) enum Happening<'a> {
    Entered {
        map: &'a str,
    },
    /// A stranger's text.
    Printed(&'a str),
    /// With the file that the server records it to.
    MatchBegan {
        recording: Option<&'a str>,
    },
    MatchEnded {
        map: &'a str,
        standings: &'a [Standing],
        is_still_recorded: bool,
    },
}

/// Is told what happens. It may end the visit, except over a print.
type Watcher<'a> = &'a mut dyn FnMut(Happening) -> ControlFlow<()>;

enum Halt {
    Net(NetError),
    Failed(Error),
    Enough,
}

impl From<NetError> for Halt {
    fn from(error: NetError) -> Self {
        Self::Net(error)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

fn tell(watcher: Watcher, happening: Happening) -> Result<(), Halt> {
    watcher(happening).continue_value().ok_or(Halt::Enough)
}

impl Visit<'_> {
    pub fn run(&self, watcher: Watcher) -> Result<()> {
        let Err(halt) = self.play_levels(watcher);
        match halt {
            Halt::Enough | Halt::Net(NetError::Interrupted) => Ok(()),
            Halt::Net(cause) => Err(self.explain(&cause)),
            Halt::Failed(error) => Err(error),
        }
    }

    fn play_levels(&self, watcher: Watcher) -> Result<std::convert::Infallible, Halt> {
        let mut client = Client::join(self.address, &self.identity, self.commands, self.stop)?;
        let mut seeds = self.seed..;
        loop {
            let name = client.await_level()?;
            let ServerMap { map, checksum, .. } =
                client.while_busy(|| self.maps.named(&name))??;
            let cast_for = |client: &mut Client| -> Result<Cast, Halt> {
                let rules = client.rules();
                Ok(client.while_busy(|| Cast::first_fit(self.bots, &map, rules))??)
            };
            let mut cast = cast_for(&mut client)?;
            if client.await_level()? != name {
                continue;
            }
            match client.enter(checksum) {
                Err(NetError::Checksum(_)) if !map.name().eq_ignore_ascii_case(&name) => {
                    return Err(self.maps.wrong(&name).into());
                }
                Ok(()) if !client.is_on(map.world()) => return Err(self.maps.wrong(&name).into()),
                entered => entered?,
            }
            tell(watcher, Happening::Entered { map: map.name() })?;
            loop {
                // Each match begins with an empty memory.
                let seed = seeds.next().unwrap_or(0);
                let mut pilot = Pilot::new(client.while_busy(|| cast.agent(seed))?, map.world());
                let turn = client.play(Some(&mut pilot), &mut |line| {
                    _ = watcher(Happening::Printed(&self.redact(line)))
                });
                drop(pilot);
                match turn? {
                    Turn::MatchBegan => {
                        tell(watcher, Happening::MatchBegan { recording: client.recording() })?
                    }
                    Turn::RulesChanged => cast = cast_for(&mut client)?,
                    Turn::MatchEnded(standings) => {
                        let ended = Happening::MatchEnded {
                            map: map.name(),
                            standings: &standings,
                            is_still_recorded: client.recording().is_some(),
                        };
                        tell(watcher, ended)?;
                    }
                    Turn::LevelEnded => break,
                }
            }
        }
    }

    fn redact(&self, text: &str) -> String {
        self.identity.password.as_ref().map_or_else(|| text.into(), |it| it.redact(text))
    }

    fn explain(&self, cause: &NetError) -> Error {
        let advice = match cause {
            NetError::Unsendable(_) => return Error::explained(cause).wrong_call(),
            NetError::Address(_) => "write it as HOST:PORT",
            NetError::NobodyListens | NetError::NoAnswer(_) => {
                "check the address, and that a QuakeWorld server runs there"
            }
            NetError::Full => "wait for a free place",
            NetError::Refused(words) if words.to_lowercase().contains("password") => {
                match self.identity.password {
                    Some(_) => "it did not accept the one in --password-file",
                    None => "put it in a file, and name that with --password-file",
                }
            }
            NetError::Login(_) => "a bot cannot log in, so ask the owner to admit its address",
            NetError::Checksum(_) => "name the server's own .bsp file with --map",
            _ => "",
        };
        Error::new(format_args!("{}: {}", self.address, self.redact(&cause.to_string())), advice)
    }
}

/// A bot made ready for a server's map and rules.
pub(crate) struct Cast<'a> {
    bot: &'a Bot,
    map: &'a Map,
    rules: Rules,
    /// A scripted player needs none.
    stage: Option<Stage<'a>>,
}

impl<'a> Cast<'a> {
    /// If none can play, the error is that of the first.
    pub fn first_fit(bots: &'a [Bot], map: &'a Map, (mode, teams): (u8, bool)) -> Result<Self> {
        let (familiar, others): (Vec<_>, Vec<_>) = bots.iter().partition(|bot| bot.knows(map));
        let mut casts = familiar.into_iter().chain(others).map(|bot| {
            // A server does not say whether it has powerups.
            let powerups = bot.rules().is_none_or(|own| own.powerups);
            let rules = Rules { game: Game::QuakeWorld, mode, teams, powerups };
            let stage = bot.senses().map(|it| it.stage(map, rules)).transpose()?;
            stage.iter().for_each(Stage::warm_up);
            Ok(Self { bot, map, rules, stage })
        });
        let first = casts.next().expect("the command line asks for a bot");
        first.or_else(|error| casts.find_map(Result::ok).ok_or(error))
    }

    fn agent(&self, seed: u64) -> Box<dyn Agent + '_> {
        let skill = self.bot.skill();
        match (&self.stage, self.bot.brain()) {
            (Some(stage), Brain::External(factory)) => {
                Box::new(PolicyPlayer::new(stage, factory.make(seed), seed))
            }
            (Some(stage), _) => Box::new(stage.player_at(skill, seed)),
            (None, Brain::Scripted(kind)) => {
                scripted_at(skill, kind, self.map.world(), self.rules, seed)
                    .expect("`Bot::scripted` checked the name")
            }
            (None, _) => unreachable!("only a scripted player has no stage"),
        }
    }
}
