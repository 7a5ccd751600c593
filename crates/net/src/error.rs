use crate::step::Step;
use std::fmt;

/// Why a connection ended. What a server said is plain text.
#[derive(Debug, thiserror::Error)]
pub enum NetError {
    #[error("that is no address: {0}")]
    Address(String),
    #[error("cannot use the network: {0}")]
    Socket(#[from] std::io::Error),
    #[error("no answer: nothing listens on that port")]
    NobodyListens,
    #[error("no answer in {0} s")]
    NoAnswer(u64),
    #[error("the server gave a challenge, but no answer to the request to connect in {0} s")]
    NoWelcome(u64),
    #[error("the server is full")]
    Full,
    #[error("the server refused the connection: {0}")]
    Refused(String),
    #[error("the server has another build of the map \"{0}\": the checksums differ")]
    Checksum(String),
    #[error("the server closed the connection{}", after(": ", .0))]
    Dropped(String),
    #[error("the server has made the bot a spectator{}", after(": ", .0))]
    MadeSpectator(String),
    #[error("the server asks for an account's login: {0}")]
    Login(String),
    #[error("the server has died: nothing listens on its port any more {0}")]
    Died(Stall),
    #[error("the server stopped answering, and has been silent for {0} s {1}")]
    Silent(u64, Stall),
    #[error("the server answers, but has not let the client into the game in {0} s {1}")]
    Stalled(u64, Stall),
    #[error("the server sends what is not QuakeWorld as we know it: {0}")]
    Garbled(String),
    #[error("{0}")]
    Unsendable(String),
    /// Not a failure: the user asked for it.
    #[error("interrupted")]
    Interrupted,
}

/// How far a connection had got.
#[derive(Debug)]
pub struct Stall {
    pub(crate) step: Step,
    pub(crate) last_words: String,
}

impl fmt::Display for Stall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = after("; the server's last words: ", &self.last_words);
        write!(f, "(the client was {}{words})", self.step.activity())
    }
}

fn after(lead: &str, words: &str) -> String {
    if words.is_empty() { String::new() } else { format!("{lead}{words}") }
}
