//! Playing: one person against bots, in real time. The match stands still while nobody is at the page.

use super::player_input::{Keys, PlayerInput};
use super::saver::Saver;
use super::{Actor, Casting, Exhibit, Subject, Take, reel};
use crate::{Pace, Server, Site, Socket};
use fragmime_arena::{Contest, MatchError};
use fragmime_core::{PlayerId, TICK_MS};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

const PERSON: PlayerId = PlayerId(0);
/// The most play that a crash can lose.
const SAVE_EVERY_MS: u32 = 10_000;

/// The person has the first seat of every cast.
pub struct Play<'a>(pub Casting<'a>);

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Request {
    Keys(Keys),
    Resume,
    Pause,
    Again,
    Quit,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
enum Phase {
    Paused,
    Running,
    Over,
}

impl Play<'_> {
    pub fn site(&self) -> Result<Site, MatchError> {
        let (mut site, world) = (Site::new("play/index.html"), self.0(0).world);
        let subject =
            Subject::Bot { learned: None, casting: Some(Box::new(|number| self.0(number))) };
        let exhibit =
            Exhibit { title: world.title().into(), world: Some(world), subject, notes: Vec::new() };
        let legend = exhibit.publish(0, &mut site)?;
        site.add("data/legends.json", json!([legend]).to_string().into_bytes());
        Ok(site)
    }

    /// Until the person quits or `stop` is set. `keep` gives the name of the file that it wrote, or why it could not.
    pub fn serve(
        &self,
        server: &Server,
        stop: &AtomicBool,
        keep: impl FnMut(Take) -> Result<String, String> + Send,
    ) -> Result<(), MatchError> {
        thread::scope(|scope| {
            let saver = Saver::spawn(scope, keep);
            let mut session = Session::new(&self.0, 0, &saver, None)?;
            let mut pace = Pace::new(Duration::from_millis(TICK_MS.into()));
            while !stop.load(Ordering::Relaxed) {
                pace.wait();
                if let Some(socket) = server.accept(Duration::ZERO) {
                    session.greet(socket);
                }
                match session.listen() {
                    Some(Request::Quit) => break,
                    Some(Request::Again) => {
                        session.halt();
                        session =
                            Session::new(&self.0, session.number + 1, &saver, session.socket)?;
                    }
                    _ => session.tick(),
                }
            }
            session.halt();
            session.tell(&json!({ "type": "ended" }));
            Ok(())
        })
    }
}

/// One match.
struct Session<'a, 's> {
    number: u32,
    contest: Contest<'a>,
    actors: Vec<Actor<'a>>,
    phase: Phase,
    input: PlayerInput,
    socket: Option<Socket>,
    saver: &'s Saver,
    saved_ms: u32,
}

impl<'a, 's> Session<'a, 's> {
    fn new(
        casting: &Casting<'a>,
        number: u32,
        saver: &'s Saver,
        socket: Option<Socket>,
    ) -> Result<Self, MatchError> {
        let cast = casting(number);
        let mut session = Self {
            number,
            contest: cast.contest()?,
            actors: cast.actors,
            phase: Phase::Paused,
            input: PlayerInput::default(),
            socket: None,
            saver,
            saved_ms: 0,
        };
        socket.into_iter().for_each(|socket| session.greet(socket));
        Ok(session)
    }

    /// The newest tab takes over.
    fn greet(&mut self, socket: Socket) {
        self.halt();
        self.tell(&json!({ "type": "replaced" }));
        self.socket = Some(socket);
        self.tell(&json!({ "type": "match" }));
        self.show_from(0);
        let turns = self.input.reset();
        self.tell_view(turns);
        self.enter(self.phase);
    }

    /// Gives a request that is not about this match.
    fn listen(&mut self) -> Option<Request> {
        while let Some(request) = self.socket.as_mut()?.receive(Duration::ZERO) {
            match request {
                Request::Keys(keys) => self.input.hear(keys),
                Request::Resume if self.phase == Phase::Paused => self.enter(Phase::Running),
                Request::Resume => {}
                Request::Pause => self.halt(),
                Request::Again | Request::Quit => return Some(request),
            }
        }
        if self.socket.take_if(|socket| !socket.is_open()).is_some() {
            self.halt();
        }
        None
    }

    fn tick(&mut self) {
        if let Some(receipt) = self.saver.receipt() {
            self.tell(&receipt);
        }
        if self.phase != Phase::Running {
            return;
        }
        self.contest.tick(|seen| {
            self.actors[seen.me.index()].act(seen).unwrap_or_else(|| self.input.command(seen.view))
        });
        self.show_from(self.contest.time_ms());
        if self.contest.viewer(PERSON).relocated {
            let turns = self.input.turn();
            self.tell_view(turns);
        }
        if self.contest.is_over() {
            self.save(false);
            self.enter(Phase::Over);
        } else if self.contest.time_ms() >= self.saved_ms + SAVE_EVERY_MS && !self.saver.is_busy() {
            self.save(true);
        }
    }

    fn halt(&mut self) {
        if self.phase == Phase::Running {
            self.save(false);
            self.enter(Phase::Paused);
        }
    }

    fn save(&mut self, is_routine: bool) {
        self.saved_ms = self.contest.time_ms();
        if self.saved_ms > 0 {
            let recording = self.contest.so_far();
            self.saver.save(Take { number: self.number, recording, is_routine });
        }
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.tell(&json!({ "type": "phase", "phase": phase }));
    }

    fn show_from(&mut self, time_ms: u32) {
        if let Some(socket) = &mut self.socket {
            let span_ms = time_ms..self.contest.time_ms() + 1;
            socket.send_bytes(reel::stretch(self.contest.draft(), 0, span_ms));
        }
    }

    fn tell_view(&mut self, turns: u32) {
        let view = self.contest.viewer(PERSON).view;
        self.tell(
            &json!({ "type": "turned", "pitch": view.pitch, "yaw": view.yaw, "turns": turns }),
        );
    }

    fn tell(&mut self, message: &impl Serialize) {
        if let Some(socket) = &mut self.socket {
            socket.send(message);
        }
    }
}
