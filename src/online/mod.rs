//! A bot's stay on a server, through any number of levels and matches.

mod cast;
mod host;
mod maps;
mod recordings;
mod seating;

pub(crate) use cast::Venue;
pub(crate) use host::{Host, Seat};
pub(crate) use maps::{Maps, ServerMap};
pub(crate) use recordings::Recordings;
pub(crate) use seating::{Seating, TEAMS};

use crate::{Bot, Error, Result};
use fragmime_net::{Client, Identity, NetError, Pilot, Standing, Turn};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(crate) struct Visit<'v, 'a> {
    pub address: &'v str,
    pub identity: Identity,
    /// On each map the first that has seen it played plays, or else the first that can.
    pub bots: &'a [Bot],
    pub venue: &'v Venue<'a>,
    pub commands: &'v [String],
    pub seed: u64,
    /// Without one, the bot is always ready.
    pub cue: Option<&'v Cue>,
    /// Ends the visit, which is no failure.
    pub stop: &'v AtomicBool,
}

/// Lets a host hold a match back until all its bots are there.
#[derive(Default)]
pub(crate) struct Cue {
    is_in_level: AtomicBool,
    may_be_ready: AtomicBool,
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
pub(crate) type Watcher<'a> = &'a mut dyn FnMut(Happening) -> ControlFlow<()>;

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

/// Tells of the beginning or the end of a match.
fn announce(turn: &Turn, client: &Client, map: &str, watcher: Watcher) -> Result<(), Halt> {
    let recording = client.recording();
    match turn {
        Turn::MatchBegan => tell(watcher, Happening::MatchBegan { recording }),
        Turn::MatchEnded(standings) => {
            let is_still_recorded = recording.is_some();
            tell(watcher, Happening::MatchEnded { map, standings, is_still_recorded })
        }
        Turn::RulesChanged | Turn::LevelEnded => Ok(()),
    }
}

impl Visit<'_, '_> {
    pub fn run(&self, watcher: Watcher) -> Result<()> {
        let Err(halt) = self.play_levels(watcher);
        halt.conclude(self.address, &self.identity)
    }

    fn play_levels(&self, watcher: Watcher) -> Result<std::convert::Infallible, Halt> {
        let mut client = Client::join(self.address, &self.identity, self.commands, self.stop)?;
        let (maps, mut seed) = (self.venue.maps, self.seed);
        client.accept_maps(maps.names());
        loop {
            let name = client.await_level()?;
            let ServerMap { map, checksum } = client.while_busy(|| maps.named(&name))??;
            let cast_for = |client: &mut Client| -> Result<_, Halt> {
                let rules = client.rules();
                Ok(client.while_busy(|| self.venue.cast(self.bots, map, rules))??)
            };
            let mut cast = cast_for(&mut client)?;
            if client.await_level()? != name {
                continue;
            }
            client.allow_ready(false);
            match client.enter(*checksum) {
                Err(NetError::Checksum(_)) if !map.name().eq_ignore_ascii_case(&name) => {
                    return Err(maps.wrong(&name).into());
                }
                Ok(()) if !client.is_on(map.world()) => return Err(maps.wrong(&name).into()),
                entered => entered?,
            }
            tell(watcher, Happening::Entered { map: map.name() })?;
            self.cue.inspect(|cue| cue.is_in_level.store(true, Relaxed));
            loop {
                // Each match begins with an empty memory.
                let pilot = Pilot::new(client.while_busy(|| cast.agent(seed))?, map.world());
                seed = seed.wrapping_add(1);
                match self.play(&mut client, pilot, watcher)? {
                    Turn::RulesChanged => cast = cast_for(&mut client)?,
                    Turn::LevelEnded => break,
                    turn => announce(&turn, &client, map.name(), watcher)?,
                }
            }
            self.cue.inspect(|cue| cue.is_in_level.store(false, Relaxed));
        }
    }

    fn play(&self, client: &mut Client, mut pilot: Pilot, watcher: Watcher) -> Result<Turn, Halt> {
        let mut print = |line: &str| _ = watcher(Happening::Printed(&redact(line, &self.identity)));
        loop {
            client.allow_ready(self.cue.is_none_or(|cue| cue.may_be_ready.load(Relaxed)));
            if let Some(turn) = client.tick(Some(&mut pilot), &mut print)? {
                return Ok(turn);
            }
        }
    }
}

fn redact(text: &str, identity: &Identity) -> String {
    identity.password.as_ref().map_or_else(|| text.into(), |it| it.redact(text))
}

impl Halt {
    /// What it means for the visitor of this address.
    fn conclude(self, address: &str, identity: &Identity) -> Result<()> {
        let cause = match self {
            Self::Enough | Self::Net(NetError::Interrupted) => return Ok(()),
            Self::Failed(error) => return Err(error),
            Self::Net(cause) => cause,
        };
        let advice = match &cause {
            NetError::Unsendable(_) => return Err(Error::explained(cause).wrong_call()),
            NetError::Address(_) => "write it as HOST:PORT",
            NetError::NobodyListens | NetError::NoAnswer(_) => {
                "check the address, and that a QuakeWorld server runs there"
            }
            NetError::Full => "wait for a free place",
            NetError::Refused(words) if words.to_lowercase().contains("password") => {
                match identity.password {
                    Some(_) => "it did not accept the one in --password-file",
                    None => "put it in a file, and name that with --password-file",
                }
            }
            NetError::Login(_) => "a bot cannot log in, so ask the owner to admit its address",
            NetError::Checksum(_) => "name the server's own .bsp file with --map",
            _ => "",
        };
        Err(Error::new(format_args!("{address}: {}", redact(&cause.to_string(), identity)), advice))
    }
}
