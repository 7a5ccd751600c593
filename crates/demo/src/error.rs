/// Why bytes gave no recording at all. Lesser damage is a warning.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DemoError {
    #[error("the file is empty")]
    Empty,
    #[error("not a QuakeWorld demo (.mvd or .qwd, gzipped or not)")]
    NotADemo,
    #[error("{0} are not supported")]
    Unsupported(&'static str),
    #[error("QuakeWorld protocol {0} is not supported (25 to 28 are)")]
    Protocol(i32),
    #[error("the gzip data is damaged: {0}")]
    Gzip(String),
    #[error("the demo is larger than {} MiB", .limit >> 20)]
    TooLarge { limit: usize },
    #[error("the demo is cut off or damaged before its first level")]
    NoLevel,
}

/// Why a recording does not fit into a demo.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error("a demo holds at most {limit} {what}, and this recording has {count}")]
    TooMany { what: &'static str, count: usize, limit: usize },
}
