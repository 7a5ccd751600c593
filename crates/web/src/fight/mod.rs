//! The fighting game in the browser: playing rounds, and training a copy on them.

mod collection;
mod protocol;
mod round;
mod session;
#[cfg(test)]
mod tests;
mod training;

pub use collection::{Collection, FileKind, Save};
pub use session::{Options, Session};

use crate::{Pace, Server, Site, Socket};
use fragmime_fight::game::FRAMES_A_SECOND;
use protocol::Report;
use std::iter;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// So that a flood of messages cannot hold up the game.
const MAX_REQUESTS_A_FRAME: usize = 256;

pub fn site() -> Site {
    Site::new("fight/index.html")
}

/// Runs the session in real time until `stop` is set. The page that connected last has it.
pub fn serve(server: &Server, session: &mut Session, stop: &AtomicBool) {
    let mut pace = Pace::new(Duration::from_secs(1) / FRAMES_A_SECOND);
    let mut page: Option<Socket> = None;
    while !stop.load(Ordering::Relaxed) {
        pace.wait();
        if let Some(socket) = &mut page {
            let requests = iter::from_fn(|| socket.receive(Duration::ZERO));
            requests.take(MAX_REQUESTS_A_FRAME).for_each(|request| session.handle(request));
        }
        if page.take_if(|socket| !socket.is_open()).is_some() {
            session.leave();
        }
        if let Some(newcomer) = server.accept(Duration::ZERO) {
            if let Some(mut earlier) = page.replace(newcomer) {
                earlier.send(&Report::Replaced);
            }
            session.welcome();
        }
        session.tick();
        if let Some(socket) = &mut page {
            session.take_reports().iter().for_each(|report| socket.send(report));
        }
    }
}
