//! Playing: one person against bots, in real time. The match stands still while nobody is at the page.

use super::copies::{Copies, CopyState};
use super::player_input::{Keys, PlayerInput};
use super::saver::{SaveState, Saver};
use super::{Actor, Cast, Casting, Exhibit, Snapshot, Subject, Trainer, legend, reel, team};
use crate::{Pace, Server, Site, Socket};
use fragmime_arena::{MatchError, RecordedMatch};
use fragmime_core::{PlayerId, Recording, TICK_MS};
use fragmime_world::World;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

const PERSON: PlayerId = PlayerId(0);
/// The most play that a crash can lose.
const SAVE_EVERY_MS: u32 = 10_000;

/// What outlasts a match: the page, and the person's copies.
pub struct Play<Bot> {
    socket: Option<Socket>,
    copies: Copies<Bot>,
    /// Of the present match, from 0.
    number: u32,
    is_against_copy: bool,
}

/// What the person wants after a match.
pub enum Next<Bot> {
    Quit,
    /// Against this copy, or else the first opponents.
    Match(Option<Bot>),
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Keys(Keys),
    Resume,
    Pause,
    Save,
    Train { practises: bool },
    Again { against_copy: bool },
    Quit,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
enum Phase {
    Paused,
    Running,
    Over,
}

/// Sent whenever it changes.
#[derive(PartialEq, Serialize)]
#[serde(tag = "type", rename = "status", rename_all = "camelCase")]
struct Status {
    demo: SaveState,
    copy: CopyState,
    has_copy: bool,
}

impl<Bot: Clone + Send + 'static> Play<Bot> {
    pub fn new(trainer: Trainer<Bot>) -> Self {
        Self { socket: None, copies: Copies::new(trainer), number: 0, is_against_copy: false }
    }

    pub fn site(&self, casting: Casting) -> Result<Site, MatchError> {
        let (mut site, world) = (Site::new("play/index.html"), casting().world);
        let subject = Subject::Bot { learned: None, casting: Some(casting) };
        let exhibit =
            Exhibit { title: world.title().into(), world: Some(world), subject, notes: Vec::new() };
        let legend = exhibit.publish(0, &mut site)?;
        site.add("data/legends.json", json!([legend]).to_string().into_bytes());
        Ok(site)
    }

    /// Of the next match, from 0.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// One match, with the person in the first seat, until they leave it or `stop` is set.
    /// `save` gives the name of the file that it wrote, or why it could not.
    pub fn serve(
        &mut self,
        cast: Cast,
        server: &Server,
        stop: &AtomicBool,
        save: impl FnMut(Snapshot) -> Result<String, String> + Send,
    ) -> Result<Next<Bot>, MatchError> {
        let running = cast.begin()?;
        let next = thread::scope(|scope| {
            let mut session = Session {
                play: self,
                running,
                world: cast.world,
                actors: cast.actors,
                phase: Phase::Paused,
                input: PlayerInput::default(),
                saver: Saver::spawn(scope, save),
                saved_ms: 0,
                told: None,
            };
            let next = session.run(server, stop);
            session.finish();
            next
        });
        match &next {
            Next::Quit => self.tell(&json!({ "type": "ended" })),
            Next::Match(copy) => {
                (self.number, self.is_against_copy) = (self.number + 1, copy.is_some())
            }
        }
        Ok(next)
    }

    fn tell(&mut self, message: &impl Serialize) {
        if let Some(socket) = &mut self.socket {
            socket.send(message);
        }
    }
}

/// One match.
struct Session<'a, 'p, Bot> {
    play: &'p mut Play<Bot>,
    running: RecordedMatch<'a>,
    world: &'a World,
    actors: Vec<Actor<'a>>,
    phase: Phase,
    input: PlayerInput,
    saver: Saver,
    saved_ms: u32,
    told: Option<Status>,
}

impl<Bot: Clone + Send + 'static> Session<'_, '_, Bot> {
    fn run(&mut self, server: &Server, stop: &AtomicBool) -> Next<Bot> {
        let mut pace = Pace::new(Duration::from_millis(TICK_MS.into()));
        self.introduce();
        while !stop.load(Ordering::Relaxed) {
            pace.wait();
            if let Some(socket) = server.accept(Duration::ZERO) {
                self.greet(socket);
            }
            if let Some(next) = self.listen() {
                return next;
            }
            self.tick();
            self.tell_status();
        }
        Next::Quit
    }

    /// A demo that could not be saved gets a last try.
    fn finish(&mut self) {
        self.halt();
        if matches!(self.saver.wait(), SaveState::Failed { .. }) {
            self.save(true);
        }
        if let SaveState::Failed { why } = self.saver.wait() {
            self.play.tell(&json!({ "type": "lost", "why": why }));
        }
        let played = self.played();
        self.play.copies.earlier.extend(played.map(Into::into));
    }

    /// The newest tab takes over.
    fn greet(&mut self, socket: Socket) {
        self.halt();
        self.play.tell(&json!({ "type": "replaced" }));
        self.play.socket = Some(socket);
        // The page will name the file, which may have been removed since.
        self.save(true);
        self.introduce();
    }

    fn introduce(&mut self) {
        let earlier_ms: u32 = self.play.copies.earlier.iter().map(|it| it.duration_ms).sum();
        self.play.tell(&json!({
            "type": "match",
            "matchInfo": legend::match_info(self.running.draft()),
            "isAgainstCopy": self.play.is_against_copy,
            "earlierMs": earlier_ms,
        }));
        self.show_from(0);
        let turns = self.input.reset();
        self.tell_view(turns);
        self.told = None;
        self.enter(self.phase);
    }

    /// Gives a request that ends this match.
    fn listen(&mut self) -> Option<Next<Bot>> {
        while let Some(request) = self.play.socket.as_mut()?.receive(Duration::ZERO) {
            match request {
                Request::Keys(keys) => self.input.hear(keys),
                Request::Resume if self.phase == Phase::Paused => self.enter(Phase::Running),
                Request::Resume => {}
                Request::Pause => self.halt(),
                Request::Save => self.save(false),
                Request::Train { practises } => {
                    let played = self.played();
                    self.play.copies.train(played, practises);
                    self.tell_status();
                }
                Request::Again { against_copy } => {
                    return Some(Next::Match(
                        self.play.copies.latest.clone().filter(|_| against_copy),
                    ));
                }
                Request::Quit => return Some(Next::Quit),
            }
        }
        if self.play.socket.take_if(|socket| !socket.is_open()).is_some() {
            self.halt();
        }
        None
    }

    fn tick(&mut self) {
        if self.phase != Phase::Running {
            return;
        }
        let game = self.running.draft().rules.game;
        self.running.tick(|seen| {
            if seen.me == PERSON {
                team::news(seen, game, self.world.layout()).for_each(|it| self.play.tell(&it));
            }
            self.actors[seen.me.index()].act(seen).unwrap_or_else(|| self.input.command(seen.view))
        });
        self.show_from(self.running.time_ms());
        if self.running.viewer(PERSON).relocated {
            let turns = self.input.turn();
            self.tell_view(turns);
        }
        let is_due = self.running.time_ms() >= self.saved_ms + SAVE_EVERY_MS;
        if self.running.is_over() {
            self.save(false);
            self.enter(Phase::Over);
        } else if is_due && self.saver.state() != SaveState::Saving {
            self.save(true);
        }
    }

    fn halt(&mut self) {
        if self.phase == Phase::Running {
            self.save(false);
            self.enter(Phase::Paused);
        }
    }

    fn played(&self) -> Option<Recording> {
        (self.running.time_ms() > 0).then(|| self.running.so_far())
    }

    fn save(&mut self, is_routine: bool) {
        self.saved_ms = self.running.time_ms();
        if let Some(recording) = self.played() {
            self.saver.save(Snapshot { number: self.play.number, recording, is_routine });
        }
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        // First, so that the menu never opens on the state of an earlier save.
        self.tell_status();
        self.play.tell(&json!({ "type": "phase", "phase": phase }));
    }

    fn show_from(&mut self, time_ms: u32) {
        if let Some(socket) = &mut self.play.socket {
            let span_ms = time_ms..self.running.time_ms() + 1;
            socket.send_bytes(reel::stretch(self.running.draft(), 0, span_ms));
        }
    }

    fn tell_status(&mut self) {
        let copies = &mut self.play.copies;
        copies.poll();
        let (copy, has_copy) = (copies.state.clone(), copies.latest.is_some());
        let status = Status { demo: self.saver.state(), copy, has_copy };
        if self.told.as_ref() != Some(&status) {
            self.play.tell(&status);
            self.told = Some(status);
        }
    }

    fn tell_view(&mut self, turns: u32) {
        let view = self.running.viewer(PERSON).view;
        self.play.tell(
            &json!({ "type": "turned", "pitch": view.pitch, "yaw": view.yaw, "turns": turns }),
        );
    }
}
