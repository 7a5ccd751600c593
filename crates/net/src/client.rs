//! One connection, from the handshake to the farewell: a packet out every tick.

use crate::channel::Channel;
use crate::errands::Errands;
use crate::level::{Level, Standing};
use crate::link::{CONNECTIONLESS, Link};
use crate::orders::{Order, orders};
use crate::referee::Referee;
use crate::{Identity, NetError, Pilot, moves};
use fragmime_core::{Angles, Command, TICK_MS};
use fragmime_demo::quakeworld::codec::{DecodeError, Decoder, Dialect, Message, UserCommand};
use fragmime_world::World;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const SILENCE: Duration = Duration::from_secs(10);
/// A closed port is believed sooner than silence.
const SILENCE_AT_A_CLOSED_PORT: Duration = Duration::from_secs(2);
const LONGEST_SIGN_ON: Duration = Duration::from_secs(30);
/// After a longer hitch the lost ticks are skipped, not made up for.
const LONGEST_CATCH_UP_MS: u32 = 100;
/// The server keeps 64 packets' entities.
const OLDEST_DELTA: u32 = 60;
const MOST_PACKETS_A_TICK: usize = 256;
/// People get this long to read the scores before the client asks for the next level.
const INTERMISSION_MS: u32 = 15_000;
const CLICK_MS: u32 = 500;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    AwaitingLevel,
    NeedsMap,
    Spawning,
    InGame,
}

/// Leaves the server when it is dropped.
pub struct Client<'a> {
    link: Link,
    channel: Channel,
    decoder: Decoder,
    stop: &'a AtomicBool,
    spectator: bool,
    errands: Errands,
    progress: Progress,
    level: Level,
    referee: Referee,
    /// Not yet reported.
    failure: Option<NetError>,
    start: Instant,
    last_heard: Instant,
    now_ms: u32,
    /// Oldest first.
    last_commands: [UserCommand; 3],
}

impl<'a> Client<'a> {
    /// `commands` are typed once the client has spawned. Setting `stop` interrupts any call.
    pub fn join(
        address: &str,
        identity: &Identity,
        commands: &[String],
        stop: &'a AtomicBool,
    ) -> Result<Self, NetError> {
        let (userinfo, errands) = (identity.userinfo()?, Errands::new(commands)?);
        let mut link = Link::to(address)?;
        link.shake_hands(&userinfo, stop)?;
        let mut client = Self {
            channel: Channel::new(link.qport()),
            link,
            decoder: Decoder::new(Dialect::plain(false)),
            stop,
            spectator: identity.spectator,
            errands,
            progress: Progress::AwaitingLevel,
            level: Level::default(),
            referee: Referee::default(),
            failure: None,
            start: Instant::now(),
            last_heard: Instant::now(),
            now_ms: 0,
            last_commands: Default::default(),
        };
        client.say("new");
        Ok(client)
    }

    /// Waits for the next level, and gives the name of its map: a stranger's text.
    pub fn await_level(&mut self) -> Result<String, NetError> {
        self.sign_on_while(Progress::AwaitingLevel)?;
        Ok(self.level.map())
    }

    /// Goes into the level, given our copy's [`map_checksum`](crate::map_checksum).
    pub fn enter(&mut self, checksum: i32) -> Result<(), NetError> {
        self.say(&format!("prespawn {} 0 {checksum}", self.level.spawn_count));
        self.progress = Progress::Spawning;
        self.sign_on_while(Progress::Spawning)
    }

    /// Once in the level: whether most of its items are where that map has them.
    pub fn is_on(&self, world: &World) -> bool {
        self.level.entities.fit(world.layout())
    }

    /// The deathmatch mode, and whether there are teams.
    pub fn rules(&self) -> (u8, bool) {
        self.level.rules()
    }

    /// Plays, or without a pilot only stays, until something calls for a decision.
    /// `on_line` is told what the server prints, as plain text.
    pub fn play(
        &mut self,
        mut pilot: Option<&mut Pilot>,
        on_line: &mut dyn FnMut(&str),
    ) -> Result<Turn, NetError> {
        self.failure.take().map_or(Ok(()), Err)?;
        let rules = self.rules();
        loop {
            if self.progress != Progress::InGame {
                return Ok(self.referee.finish().unwrap_or(Turn::LevelEnded));
            }
            if let Some(turn) = self.referee.follow(&self.level, self.now_ms) {
                return Ok(turn);
            }
            if self.rules() != rules {
                return Ok(Turn::RulesChanged);
            }
            let outcome = self.await_tick();
            self.level.console.unread().for_each(|line| on_line(&line));
            if let Err(error) = outcome {
                // A server that ends during the scoreboard does not take the result with it.
                let Some(result) = self.referee.finish() else { return Err(error) };
                self.failure = Some(error);
                return Ok(result);
            }
            if self.progress == Progress::InGame {
                self.act(pilot.as_deref_mut());
            }
        }
    }

    fn act(&mut self, pilot: Option<&mut Pilot>) {
        if let Some(text) = self.errands.next(self.now_ms, self.level.awaits_our_ready()) {
            self.say(&text);
        }
        let (news, idle) = (self.level.take_news(), Command::idle(Angles::default()));
        let command = match (self.level.intermission_ms, pilot) {
            (Some(since_ms), _) => {
                let is_bored = self.now_ms > since_ms + INTERMISSION_MS;
                Command { jump: is_bored && (self.now_ms / CLICK_MS).is_multiple_of(2), ..idle }
            }
            (None, Some(pilot)) => {
                pilot.fly(&self.level, news, self.channel.next_sequence(), self.now_ms)
            }
            (None, None) => idle,
        };
        self.send_move(command);
    }

    fn send_move(&mut self, command: Command) {
        let sequence = self.channel.next_sequence();
        self.last_commands = [self.last_commands[1], self.last_commands[2], command.into()];
        let mut messages = moves::moves(&self.last_commands, sequence);
        let base = self.level.entities.latest.filter(|&base| sequence < base + OLDEST_DELTA);
        messages.extend(base.into_iter().flat_map(moves::delta_request));
        self.link.send(&self.channel.wrap(&messages));
    }

    fn sign_on_while(&mut self, progress: Progress) -> Result<(), NetError> {
        let start = Instant::now();
        while self.progress == progress {
            if start.elapsed() > LONGEST_SIGN_ON {
                return Err(NetError::Stalled(LONGEST_SIGN_ON.as_secs()));
            }
            // A server only answers, so there must be something to answer.
            self.link.send(&self.channel.wrap(&[]));
            self.await_tick()?;
        }
        Ok(())
    }

    /// Sleeps until the next command is due, and takes in what has come meanwhile.
    fn await_tick(&mut self) -> Result<(), NetError> {
        self.now_ms += TICK_MS;
        let real_ms = self.start.elapsed().as_millis() as u32;
        if real_ms > self.now_ms + LONGEST_CATCH_UP_MS {
            self.now_ms = real_ms - real_ms % TICK_MS;
            // The server has had nothing to answer.
            self.last_heard = Instant::now();
        }
        let due = self.start + Duration::from_millis(self.now_ms.into());
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        if self.stop.load(Ordering::Relaxed) {
            return Err(NetError::Interrupted);
        }
        for _ in 0..MOST_PACKETS_A_TICK {
            let Some(datagram) = self.link.receive() else { break };
            self.take_in(&datagram)?;
        }
        match self.last_heard.elapsed() {
            silence if silence > SILENCE => Err(NetError::Silent(SILENCE.as_secs())),
            silence if silence > SILENCE_AT_A_CLOSED_PORT && self.link.was_turned_away => {
                Err(NetError::Died)
            }
            _ => Ok(()),
        }
    }

    fn take_in(&mut self, datagram: &[u8]) -> Result<(), NetError> {
        if datagram.starts_with(&CONNECTIONLESS) {
            return Ok(());
        }
        let Some(packet) = self.channel.unwrap(datagram) else { return Ok(()) };
        self.last_heard = Instant::now();
        for message in Vec::from_iter(self.decoder.messages(packet.payload)) {
            match message {
                Ok(Message::Disconnect) => return Err(self.farewell()),
                Ok(Message::StuffText(text)) => orders(text).for_each(|order| self.obey(order)),
                Ok(message) => {
                    self.sign_on(&message)?;
                    self.level.take_in(message, &packet, self.now_ms);
                }
                // In a game, the next packet makes up for the rest of this one.
                Err(DecodeError::Overrun | DecodeError::UnknownMessage(_))
                    if self.progress == Progress::InGame => {}
                Err(error) => return Err(NetError::Garbled(error.to_string())),
            }
        }
        Ok(())
    }

    fn sign_on(&mut self, message: &Message) -> Result<(), NetError> {
        let count = self.level.spawn_count;
        match *message {
            // A full server may offer a seat among the spectators instead.
            Message::ServerData(ref data) if data.spectator && !self.spectator => {
                return Err(NetError::Full);
            }
            Message::ServerData(ref data) => {
                self.progress = Progress::AwaitingLevel;
                self.say(&format!("soundlist {} 0", data.spawn_count));
            }
            Message::SoundList { next: 0, .. } => self.say(&format!("modellist {count} 0")),
            Message::SoundList { next, .. } => self.say(&format!("soundlist {count} {next}")),
            Message::ModelList { next: 0, .. } => self.progress = Progress::NeedsMap,
            Message::ModelList { next, .. } => self.say(&format!("modellist {count} {next}")),
            _ => {}
        }
        Ok(())
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::ListExtensions => self.say(&format!("pext {}", Dialect::offer())),
            Order::SignOn => {
                self.progress = Progress::AwaitingLevel;
                self.say("new");
            }
            Order::Prespawn([count, part]) => self.say(&format!("prespawn {count} {part}")),
            Order::Spawn([count, part]) => self.say(&format!("spawn {count} {part}")),
            Order::Begin if self.progress == Progress::Spawning => {
                self.progress = Progress::InGame;
                self.say(&format!("begin {}", self.level.spawn_count));
            }
            Order::Begin => {}
            Order::AwaitNewMap => self.progress = Progress::AwaitingLevel,
            Order::ProveAddress([slot, number]) => {
                self.link.send_text(&format!("ip {slot} {number}"));
            }
            Order::ServerInfo(info) => self.level.info = info,
        }
    }

    fn farewell(&self) -> NetError {
        let words = self.level.console.last_words(self.now_ms);
        match words.contains("does not match") {
            true => NetError::Checksum(self.level.map()),
            false => NetError::Dropped(words),
        }
    }

    fn say(&mut self, command: &str) {
        self.channel.send_reliably(moves::text(command));
    }
}

impl Drop for Client<'_> {
    /// Nobody stays to hear whether it arrived, so it is said three times.
    fn drop(&mut self) {
        for _ in 0..3 {
            self.link.send(&self.channel.wrap(&moves::text("drop")));
        }
    }
}
