//! One connection, from the handshake to the farewell: a packet out every tick.

use crate::command_queue::CommandQueue;
use crate::level::{Phase, Standing};
use crate::link::Link;
use crate::referee::Referee;
use crate::session::{Progress, Session};
use crate::{Identity, NetError, Pilot};
use fragmime_core::TICK_MS;
use fragmime_world::World;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const SILENCE: Duration = Duration::from_secs(10);
/// A closed port is believed sooner than silence.
const SILENCE_AT_A_CLOSED_PORT: Duration = Duration::from_secs(2);
/// So is a server that answers only with a refusal, as it does to a banned address.
const SILENCE_AFTER_A_REFUSAL: Duration = Duration::from_secs(1);
const LONGEST_SIGN_ON: Duration = Duration::from_secs(30);
/// After a longer hitch the lost ticks are skipped, not made up for.
const LONGEST_CATCH_UP_MS: u32 = 100;
const MAX_PACKETS_A_TICK: usize = 256;

/// Why [`Client::play`] has returned.
#[derive(Clone, Debug, PartialEq)]
pub enum Turn {
    /// The mode or the teams are no longer what they were.
    RulesChanged,
    MatchBegan,
    /// The scoreboard has been shown, and the server has kept its recording. The best come first.
    MatchEnded(Vec<Standing>),
    LevelEnded,
}

/// Leaves the server when it is dropped.
pub struct Client<'a> {
    link: Link,
    session: Session,
    stop: &'a AtomicBool,
    referee: Referee,
    /// Not yet reported.
    failure: Option<NetError>,
    start: Instant,
    last_heard: Instant,
}

impl<'a> Client<'a> {
    /// `commands` are typed once the client has spawned. Setting `stop` interrupts any call.
    pub fn join(
        address: &str,
        identity: &Identity,
        commands: &[String],
        stop: &'a AtomicBool,
    ) -> Result<Self, NetError> {
        let (userinfo, queue) = (identity.userinfo()?, CommandQueue::new(commands)?);
        let link = Link::to(address)?;
        let mut client = Self {
            session: Session::new(link.qport(), identity.spectator, queue),
            link,
            stop,
            referee: Referee::default(),
            failure: None,
            start: Instant::now(),
            last_heard: Instant::now(),
        };
        // If this fails, the client is dropped, which frees any place that it was given.
        client.link.shake_hands(&userinfo, stop)?;
        (client.start, client.last_heard) = (Instant::now(), Instant::now());
        Ok(client)
    }

    /// Waits for the next level, and gives the name of its map: a stranger's text.
    pub fn await_level(&mut self) -> Result<String, NetError> {
        self.sign_on_while(Progress::AwaitingLevel)?;
        Ok(self.session.level.map())
    }

    /// Goes into the level, given our copy's [`map_checksum`](crate::map_checksum).
    pub fn enter(&mut self, checksum: i32) -> Result<(), NetError> {
        self.session.enter(checksum);
        self.sign_on_while(Progress::Spawning)
    }

    /// Once in the level: whether most of its items are where that map has them.
    pub fn is_on(&self, world: &World) -> bool {
        self.session.level.entities.fit(world.layout())
    }

    /// The deathmatch mode, and whether there are teams.
    pub fn rules(&self) -> (u8, bool) {
        self.session.level.rules()
    }

    /// The file that the server is recording to: a stranger's text.
    pub fn recording(&self) -> Option<&str> {
        self.session.level.recording()
    }

    pub fn phase(&self) -> Phase {
        self.session.level.phase()
    }

    /// The players, without the spectators. The best come first.
    pub fn standings(&self) -> Vec<Standing> {
        self.session.level.standings()
    }

    /// The client goes along with the people's vote for one of these maps, and for no other.
    pub fn accept_maps(&mut self, names: Vec<String>) {
        self.session.maps = names;
    }

    /// Types a command at the server, after those that are waiting.
    pub fn command(&mut self, text: &str) -> Result<(), NetError> {
        self.session.queue.push(text)
    }

    /// Whether the client says `ready` in a warm-up, as it does at first.
    pub fn allow_ready(&mut self, is_allowed: bool) {
        self.session.may_be_ready = is_allowed;
    }

    /// Plays, or without a pilot only stays, until something calls for a decision.
    /// `on_line` is told what the server prints, as plain text.
    pub fn play(
        &mut self,
        mut pilot: Option<&mut Pilot>,
        on_line: &mut dyn FnMut(&str),
    ) -> Result<Turn, NetError> {
        loop {
            if let Some(turn) = self.tick(pilot.as_deref_mut(), on_line)? {
                return Ok(turn);
            }
        }
    }

    /// One step of [`Client::play`], which takes a tick unless it gives a turn.
    pub fn tick(
        &mut self,
        pilot: Option<&mut Pilot>,
        on_line: &mut dyn FnMut(&str),
    ) -> Result<Option<Turn>, NetError> {
        self.failure.take().map_or(Ok(()), Err)?;
        if self.session.progress() != Progress::InGame {
            return Ok(Some(self.referee.finish().unwrap_or(Turn::LevelEnded)));
        }
        if let Some(turn) = self.referee.follow(&self.session.level, self.session.now_ms) {
            return Ok(Some(turn));
        }
        let rules = self.rules();
        let outcome = self.await_tick();
        self.session.level.console.unread().for_each(|line| on_line(&line));
        if let Err(error) = outcome {
            // A server that ends during the scoreboard does not take the result with it.
            let Some(result) = self.referee.finish() else { return Err(error) };
            self.failure = Some(error);
            return Ok(Some(result));
        }
        if self.session.progress() != Progress::InGame {
            return Ok(None);
        }
        self.link.send(&self.session.act(pilot));
        Ok((self.rules() != rules).then_some(Turn::RulesChanged))
    }

    /// Does `work` on another thread, and meanwhile keeps a packet going out every tick.
    pub fn while_busy<T: Send>(&mut self, work: impl FnOnce() -> T + Send) -> Result<T, NetError> {
        std::thread::scope(|scope| {
            let worker = scope.spawn(work);
            while !worker.is_finished() && self.failure.is_none() {
                self.await_tick()?;
                self.link.send(&match self.session.progress() {
                    Progress::InGame => self.session.act(None),
                    _ => self.session.nudge(),
                });
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    fn sign_on_while(&mut self, progress: Progress) -> Result<(), NetError> {
        let start = Instant::now();
        while self.session.progress() == progress {
            if start.elapsed() > LONGEST_SIGN_ON {
                return Err(NetError::Stalled(LONGEST_SIGN_ON.as_secs(), self.session.stall()));
            }
            self.link.send(&self.session.nudge());
            self.await_tick()?;
        }
        Ok(())
    }

    /// Sleeps until the next command is due, and takes in what has come meanwhile.
    fn await_tick(&mut self) -> Result<(), NetError> {
        self.session.now_ms += TICK_MS;
        let real_ms = self.start.elapsed().as_millis() as u32;
        if real_ms > self.session.now_ms + LONGEST_CATCH_UP_MS {
            self.session.now_ms = real_ms - real_ms % TICK_MS;
            // The server has had nothing to answer.
            self.last_heard = Instant::now();
        }
        let due = self.start + Duration::from_millis(self.session.now_ms.into());
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        if self.stop.load(Ordering::Relaxed) {
            return Err(NetError::Interrupted);
        }
        for _ in 0..MAX_PACKETS_A_TICK {
            let Some(datagram) = self.link.receive() else { break };
            if self.session.take_in(&datagram)? {
                self.last_heard = Instant::now();
            }
            self.session.take_proof().inspect(|proof| self.link.send(proof));
        }
        match self.last_heard.elapsed() {
            silence if silence > SILENCE_AFTER_A_REFUSAL && self.session.is_refused() => {
                Err(NetError::Dropped(self.session.level.console.last_words()))
            }
            silence if silence > SILENCE => {
                Err(NetError::Silent(SILENCE.as_secs(), self.session.stall()))
            }
            silence if silence > SILENCE_AT_A_CLOSED_PORT && self.link.was_turned_away => {
                Err(NetError::Died(self.session.stall()))
            }
            _ => Ok(()),
        }
    }
}

impl Drop for Client<'_> {
    /// Nobody stays to hear whether it arrived, so it is said three times.
    fn drop(&mut self) {
        if self.link.has_asked {
            for _ in 0..3 {
                self.link.send(&self.session.leave());
            }
        }
    }
}
