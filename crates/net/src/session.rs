//! What the client says to what it hears, from the sign-on to the farewell. It has no socket and no clock.

use crate::channel::Channel;
use crate::command_queue::CommandQueue;
use crate::level::Level;
use crate::link::{CONNECTIONLESS, Greeting, connectionless};
use crate::step::Step;
use crate::stufftext::{self, Stuffed};
use crate::{NetError, Pilot, Stall, moves};
use fragmime_core::{Angles, Command};
use fragmime_demo::quakeworld::codec::{DecodeError, Decoder, Dialect, Message, UserCommand};

/// The server keeps 64 packets' entities.
const OLDEST_DELTA: u32 = 60;
/// People get this long to read the scores before the client asks for the next level.
const INTERMISSION_MS: u32 = 15_000;
const CLICK_MS: u32 = 500;
/// KTX's strictest flood protection allows 5 messages in 3 s, and mvdsv's own 4 in 4 s. On a server
/// that is stricter still, the gap doubles with each warning.
const REPORT_GAP_MS: u32 = 2000;
const MAX_DOUBLINGS: u32 = 5;
/// What versions of mvdsv print in place of the level.
const LOGIN_PROMPTS: [&str; 4] =
    ["Enter username", "Enter login", "Enter your login", "requires users to login"];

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
    /// The maps that the client would vote for.
    pub(crate) maps: Vec<String>,
    pub(crate) may_be_ready: bool,
    channel: Channel,
    decoder: Decoder,
    spectator: bool,
    pub(crate) queue: CommandQueue,
    progress: Progress,
    /// The last that was asked for.
    step: Step,
    is_refused: bool,
    is_dismissed: bool,
    /// Oldest first.
    last_commands: [UserCommand; 3],
    proof: Option<Vec<u8>>,
    reported_ms: Option<u32>,
}

impl Session {
    pub fn new(qport: u16, spectator: bool, queue: CommandQueue) -> Self {
        let mut session = Self {
            now_ms: 0,
            level: Level::default(),
            maps: Vec::new(),
            may_be_ready: true,
            channel: Channel::new(qport),
            decoder: Decoder::new(Dialect::plain(false)),
            spectator,
            queue,
            progress: Progress::AwaitingLevel,
            step: Step::New,
            is_refused: false,
            is_dismissed: false,
            last_commands: Default::default(),
            proof: None,
            reported_ms: None,
        };
        session.request(Step::New, &[]);
        session
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Asks to go into the level, given our copy's checksum.
    pub fn enter(&mut self, checksum: i32) {
        self.request(Step::Prespawn, &[self.level.spawn_count.into(), 0, checksum.into()]);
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
        let to_be_ready = || self.may_be_ready.then(|| self.level.command_to_be_ready()).flatten();
        let typed = self.queue.next(self.now_ms, to_be_ready);
        for text in typed.into_iter().chain(self.level.command_to_vote(&self.maps)) {
            self.say(&text);
        }
        let (news, idle) = (self.level.take_news(), Command::idle(Angles::default()));
        let command = match (self.level.intermission_ms, pilot) {
            (Some(since_ms), _) => {
                let is_bored = self.now_ms > since_ms + INTERMISSION_MS;
                Command { jump: is_bored && (self.now_ms / CLICK_MS).is_multiple_of(2), ..idle }
            }
            (None, Some(pilot)) => {
                let sequence = self.channel.next_sequence();
                let command = pilot.fly(&self.level, news, sequence, self.now_ms);
                if let Some(words) = command.report.and_then(|it| pilot.phrasebook.say(it)) {
                    self.tell_team(&words);
                }
                command
            }
            (None, None) => idle,
        };
        self.wrap_move(command)
    }

    fn tell_team(&mut self, words: &str) {
        let gap_ms = REPORT_GAP_MS << self.level.flood_warnings.min(MAX_DOUBLINGS);
        let is_due = self.reported_ms.is_none_or(|last_ms| self.now_ms >= last_ms + gap_ms);
        if is_due && self.level.is_team_listening() {
            self.reported_ms = Some(self.now_ms);
            self.say(&format!("say_team \"{words}\""));
        }
    }

    fn wrap_move(&mut self, command: Command) -> Vec<u8> {
        let sequence = self.channel.next_sequence();
        self.last_commands = [self.last_commands[1], self.last_commands[2], command.into()];
        let mut messages = moves::moves(&self.last_commands, sequence);
        let base = self.level.entities.latest.filter(|&base| sequence < base + OLDEST_DELTA);
        messages.extend(base.into_iter().flat_map(moves::delta_request));
        self.channel.wrap(&messages)
    }

    pub(crate) fn stall(&self) -> Stall {
        Stall { step: self.step, last_words: self.level.console.last_words() }
    }

    /// Whether the last that came from the server was a print outside the channel.
    pub(crate) fn is_refused(&self) -> bool {
        self.is_refused
    }

    /// Whether the datagram was news from the server.
    pub fn take_in(&mut self, datagram: &[u8]) -> Result<bool, NetError> {
        if datagram.starts_with(&CONNECTIONLESS) {
            if let (false, Some(Greeting::Refusal(words))) =
                (self.is_refused, Greeting::read(datagram))
            {
                self.level.console.notice(words, self.now_ms);
                self.is_refused = true;
            }
            return Ok(false);
        }
        let Some(packet) = self.channel.unwrap(datagram) else { return Ok(false) };
        self.is_refused = false;
        for message in Vec::from_iter(self.decoder.messages(packet.payload)) {
            match message {
                Ok(Message::Disconnect) => self.is_dismissed = true,
                Ok(Message::StuffText(text)) => stufftext::parse(text).for_each(|it| self.obey(it)),
                Ok(message) => {
                    let next = next_step(&message);
                    self.level.take_in(message, &packet, self.now_ms);
                    next.inspect(|&step| self.sign_on(step));
                }
                // In a game, the next packet makes up for the rest of this one.
                Err(DecodeError::Overrun | DecodeError::UnknownMessage(_))
                    if self.progress == Progress::InGame => {}
                Err(error) => return Err(NetError::Garbled(error.to_string())),
            }
        }
        // Only now, as the reason may come later in the packet.
        self.reason_to_leave().map_or(Ok(true), Err)
    }

    /// A list says where it goes on in one byte, which wraps, so the names so far are counted.
    fn sign_on(&mut self, step: Step) {
        let so_far = match step {
            Step::SoundList => self.level.sound_count(),
            Step::ModelList => self.level.entities.models.len(),
            _ => {
                self.progress = Progress::NeedsMap;
                return;
            }
        };
        self.progress = Progress::AwaitingLevel;
        self.request(step, &[self.level.spawn_count.into(), so_far as i64]);
    }

    fn obey(&mut self, command: Stuffed) {
        match command {
            Stuffed::ListExtensions => self.say(&format!("pext {}", Dialect::offer())),
            Stuffed::Request(step, numbers) => {
                if step == Step::New {
                    self.progress = Progress::AwaitingLevel;
                }
                self.request(step, &numbers);
            }
            Stuffed::Begin if self.progress == Progress::Spawning => {
                self.progress = Progress::InGame;
                self.request(Step::Begin, &[self.level.spawn_count.into()]);
            }
            Stuffed::Begin => {}
            Stuffed::AwaitNewMap => {
                (self.progress, self.step) = (Progress::AwaitingLevel, Step::New)
            }
            Stuffed::Disconnect => self.is_dismissed = true,
            Stuffed::ProveAddress([slot, number]) => {
                self.proof = Some(connectionless(&format!("ip {slot} {number}")));
            }
            Stuffed::ServerInfo(info) => self.level.info = info,
            Stuffed::Teammate(status) => self.level.overlay.show(status, self.now_ms),
        }
    }

    fn reason_to_leave(&self) -> Option<NetError> {
        let console = &self.level.console;
        if self.is_dismissed {
            let words = console.words_at(self.now_ms);
            return Some(match self.step == Step::Prespawn && words.contains("does not match") {
                true => NetError::Checksum(self.level.map()),
                false => NetError::Dropped(words),
            });
        }
        if self.level.is_spectating() && !self.spectator {
            return Some(NetError::MadeSpectator(console.last_words()));
        }
        let words = (self.step == Step::New).then(|| console.words_at(self.now_ms))?;
        LOGIN_PROMPTS.iter().any(|it| words.contains(it)).then_some(NetError::Login(words))
    }

    fn request(&mut self, step: Step, numbers: &[i64]) {
        self.step = step;
        let numbers = String::from_iter(numbers.iter().map(|number| format!(" {number}")));
        self.say(&format!("{}{numbers}", step.command()));
    }

    fn say(&mut self, command: &str) {
        self.channel.send_reliably(moves::text(command));
    }
}

/// The step of the sign-on that a message calls for.
fn next_step(message: &Message) -> Option<Step> {
    match message {
        Message::ServerData(_) | Message::SoundList { next: 1.., .. } => Some(Step::SoundList),
        Message::SoundList { .. } | Message::ModelList { next: 1.., .. } => Some(Step::ModelList),
        Message::ModelList { .. } => Some(Step::Prespawn),
        _ => None,
    }
}
