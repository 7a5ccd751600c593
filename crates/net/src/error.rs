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
    #[error("the server is full")]
    Full,
    #[error("the server refused the connection: {0}")]
    Refused(String),
    #[error("the server has another build of the map \"{0}\": the checksums differ")]
    Checksum(String),
    #[error("the server closed the connection{}", last_words(.0))]
    Dropped(String),
    #[error("the server has died: nothing listens on its port any more")]
    Died,
    #[error("the server stopped answering, and has been silent for {0} s")]
    Silent(u64),
    #[error("the server answers, but has not let the client into the game in {0} s")]
    Stalled(u64),
    #[error("the server sends what is not QuakeWorld as we know it: {0}")]
    Garbled(String),
    #[error("{0}")]
    Unsendable(String),
    /// Not a failure: the user asked for it.
    #[error("interrupted")]
    Interrupted,
}

fn last_words(words: &str) -> String {
    if words.is_empty() { String::new() } else { format!(": {words}") }
}
