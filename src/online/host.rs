//! Keeps our own server's seats filled. The host watches as a spectator, so that it still has the
//! results and the list of players when people have taken every seat.

use super::seating::{Seating, TEAMS};
use super::{Cue, Halt, Happening, Venue, Visit, Watcher, tell};
use crate::{Bot, Error, Result};
use fragmime_net::{Client, Identity, LocalServer, Phase, Standing, Turn};
use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

const ROUND: Duration = Duration::from_millis(100);
/// A bot that could not play, as when it was kicked, tries again after this long.
const RETRY: Duration = Duration::from_secs(5);
const REMINDER: Duration = Duration::from_secs(10);

/// A bot's place on the server, which is empty while the bot is not needed.
pub(crate) struct Seat<'a> {
    pub bot: &'a Bot,
    pub identity: Identity,
    /// Its row of [`TEAMS`].
    pub side: usize,
    pub seed: u64,
}

pub(crate) struct Host<'v, 'a> {
    pub venue: &'v Venue<'a>,
    pub seating: Seating,
    /// Of each side, the last are the first to be given up.
    pub seats: Vec<Seat<'a>>,
    /// Is told why a bot has dropped out.
    pub on_failure: fn(&Error),
    pub stop: &'v AtomicBool,
}

/// What the host and one bot's thread share.
#[derive(Default)]
struct Line {
    stop: AtomicBool,
    cue: Cue,
}

struct Usher<'s, 'e, 'a> {
    host: &'e Host<'e, 'a>,
    address: &'e str,
    scope: &'s Scope<'s, 'e>,
    /// These two have an entry for each seat.
    lines: &'e [Line],
    stays: Vec<Option<ScopedJoinHandle<'s, Result<()>>>>,
    next_round: Instant,
    next_seating: Instant,
    next_reminder: Instant,
}

impl Host<'_, '_> {
    pub fn run(&self, server: &mut LocalServer, watcher: Watcher) -> Result<()> {
        let address = &server.address().to_string();
        let lines = &Vec::from_iter(self.seats.iter().map(|_| Line::default()));
        let (name, team) = ("[bot]host".into(), "host".into());
        let identity = Identity { name, team, spectator: true, password: None };
        let Err(halt) = thread::scope(|scope| {
            let now = Instant::now();
            let mut usher = Usher {
                host: self,
                address,
                scope,
                lines,
                stays: lines.iter().map(|_| None).collect(),
                next_round: now,
                next_seating: now,
                next_reminder: now,
            };
            usher.watch(&identity, server, watcher)
        });
        halt.conclude(address, &identity)
    }
}

impl Usher<'_, '_, '_> {
    fn watch(
        &mut self,
        identity: &Identity,
        server: &mut LocalServer,
        watcher: Watcher,
    ) -> Result<Infallible, Halt> {
        let mut client = Client::join(self.address, identity, &[], self.host.stop)?;
        loop {
            let map = &client.await_level()?;
            // Our server checks no map's sum.
            client.enter(0)?;
            tell(watcher, Happening::Entered { map })?;
            loop {
                match client.tick(None, &mut |line| _ = watcher(Happening::Printed(line)))? {
                    Some(Turn::LevelEnded) => break self.allow_ready(false),
                    Some(turn) => super::announce(&turn, &client, map, watcher)?,
                    None if Instant::now() >= self.next_round => self.make_round(&client, server),
                    None => {}
                }
            }
        }
    }

    fn make_round(&mut self, client: &Client, server: &mut LocalServer) {
        let (Host { seating, seats, .. }, now) = (self.host, Instant::now());
        self.next_round = now + ROUND;
        self.collect_leavers();
        // KTX turns a latecomer to a duel away, but lists them for a moment.
        if !seating.teams && seating.players() == 2 && client.phase() != Phase::WarmUp {
            return;
        }
        let is_ours = |it: &Standing| it.is_bot && seats.iter().any(|s| s.identity.name == it.name);
        let players = client.standings();
        let present = Vec::from_iter(players.iter().filter(|it| !is_ours(it)).map(|it| &*it.team));
        let (mut needed, mut is_settled) = (seating.bots(&present), true);
        for (row, (seat, line)) in seats.iter().zip(self.lines).enumerate() {
            let is_needed = needed[seat.side] > 0;
            needed[seat.side] -= usize::from(is_needed);
            match (is_needed, self.stays[row].is_some()) {
                (true, false) if now >= self.next_seating => self.seat(row),
                (false, true) => line.stop.store(true, Relaxed),
                _ => {}
            }
            is_settled &= is_needed == line.cue.is_in_level.load(Relaxed);
        }
        let has_undecided = seating.has_undecided(&present);
        self.allow_ready(is_settled && !has_undecided && present.len() >= seating.people);
        if has_undecided && now >= self.next_reminder {
            self.next_reminder = now + REMINDER;
            let [first, second] = TEAMS;
            // A server that has died is noticed by its silence.
            _ = server.command(&format!("say To play, type team {first} or team {second}"));
        }
    }

    fn seat(&mut self, row: usize) {
        let (seat, Line { stop, cue }) = (&self.host.seats[row], &self.lines[row]);
        stop.store(false, Relaxed);
        let visit = Visit {
            address: self.address,
            identity: seat.identity.clone(),
            bots: std::slice::from_ref(seat.bot),
            venue: self.host.venue,
            commands: &[],
            seed: seat.seed,
            cue: Some(cue),
            stop,
        };
        let stay = move || visit.run(&mut |_| std::ops::ControlFlow::Continue(()));
        self.stays[row] = Some(self.scope.spawn(stay));
    }

    fn collect_leavers(&mut self) {
        for (stay, line) in self.stays.iter_mut().zip(self.lines) {
            let Some(ended) = stay.take_if(|it| it.is_finished()) else { continue };
            line.cue.is_in_level.store(false, Relaxed);
            let outcome = ended.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            if let Err(error) = outcome {
                (self.host.on_failure)(&error);
                self.next_seating = Instant::now() + RETRY;
            }
        }
    }

    fn allow_ready(&self, is_allowed: bool) {
        self.lines.iter().for_each(|line| line.cue.may_be_ready.store(is_allowed, Relaxed));
    }
}

impl Drop for Usher<'_, '_, '_> {
    /// The scope waits for the bots, however the host ends.
    fn drop(&mut self) {
        self.lines.iter().for_each(|line| line.stop.store(true, Relaxed));
    }
}
