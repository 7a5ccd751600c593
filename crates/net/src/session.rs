//! What the client says to what it hears, from the sign-on to the farewell. It has no socket and no clock.

use crate::channel::Channel;
use crate::errands::Errands;
use crate::level::Level;
use crate::link::{CONNECTIONLESS, connectionless};
use crate::orders::{Order, orders};
use crate::{NetError, Pilot, moves};
use fragmime_core::{Angles, Command};
use fragmime_demo::quakeworld::codec::{DecodeError, Decoder, Dialect, Message, UserCommand};

/// The server keeps 64 packets' entities.
const OLDEST_DELTA: u32 = 60;
/// People get this long to read the scores before the client asks for the next level.
const INTERMISSION_MS: u32 = 15_000;
const CLICK_MS: u32 = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    AwaitingLevel,
    NeedsMap,
    Spawning,
    InGame,
}

pub struct Session {
    /// Its owner moves it on.
    pub now_ms: u32,
    pub(crate) level: Level,
    channel: Channel,
    decoder: Decoder,
    spectator: bool,
    errands: Errands,
    progress: Progress,
    /// Oldest first.
    last_commands: [UserCommand; 3],
    proof: Option<Vec<u8>>,
}

impl Session {
    pub fn new(qport: u16, spectator: bool, errands: Errands) -> Self {
        let mut session = Self {
            now_ms: 0,
            level: Level::default(),
            channel: Channel::new(qport),
            decoder: Decoder::new(Dialect::plain(false)),
            spectator,
            errands,
            progress: Progress::AwaitingLevel,
            last_commands: Default::default(),
            proof: None,
        };
        session.say("new");
        session
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Asks to go into the level, given our copy's checksum.
    pub fn enter(&mut self, checksum: i32) {
        self.say(&format!("prespawn {} 0 {checksum}", self.level.spawn_count));
        self.progress = Progress::Spawning;
    }

    /// A datagram without a move. A server only answers, so there must be something to answer.
    pub fn nudge(&mut self) -> Vec<u8> {
        self.channel.wrap(&[])
    }

    pub(crate) fn leave(&mut self) -> Vec<u8> {
        self.channel.wrap(&moves::text("drop"))
    }

    /// The datagram that the server has asked for, to show that the address is ours.
    pub(crate) fn take_proof(&mut self) -> Option<Vec<u8>> {
        self.proof.take()
    }

    /// This tick's datagram, once in the game.
    pub fn act(&mut self, pilot: Option<&mut Pilot>) -> Vec<u8> {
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
        self.wrap_move(command)
    }

    fn wrap_move(&mut self, command: Command) -> Vec<u8> {
        let sequence = self.channel.next_sequence();
        self.last_commands = [self.last_commands[1], self.last_commands[2], command.into()];
        let mut messages = moves::moves(&self.last_commands, sequence);
        let base = self.level.entities.latest.filter(|&base| sequence < base + OLDEST_DELTA);
        messages.extend(base.into_iter().flat_map(moves::delta_request));
        self.channel.wrap(&messages)
    }

    /// Whether the datagram was news from the server.
    pub fn take_in(&mut self, datagram: &[u8]) -> Result<bool, NetError> {
        if datagram.starts_with(&CONNECTIONLESS) {
            return Ok(false);
        }
        let Some(packet) = self.channel.unwrap(datagram) else { return Ok(false) };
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
        Ok(true)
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
                self.proof = Some(connectionless(&format!("ip {slot} {number}")));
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
