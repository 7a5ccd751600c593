/// Why bytes gave no recording at all. Lesser damage is a warning.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DemoError {
    #[error("the file is empty")]
    Empty,
    #[error(
        "not a QuakeWorld demo (.mvd or .qwd) or a Quake II one (.dm2 or .mvd2), gzipped or not"
    )]
    NotADemo,
    #[error("the file holds nothing but zero bytes")]
    Zeros,
    #[error("this is an archive ({0}), not a demo")]
    Archive(&'static str),
    #[error("{0} are not supported")]
    Unsupported(&'static str),
    #[error("QuakeWorld protocol {0} is not supported (25 to 28 are)")]
    Protocol(i32),
    #[error("Quake II protocol {protocol} ({kind}) is not supported (26 to 34 are)")]
    Quake2Protocol { protocol: i32, kind: &'static str },
    #[error(".mvd2 protocol {protocol}, version {version} is not supported (37, 2009 to 2013 are)")]
    Mvd2Version { protocol: i32, version: u16 },
    #[error("the gzip data is damaged: {0}")]
    Gzip(String),
    #[error("the demo is larger than {} MiB", .limit >> 20)]
    TooLarge { limit: usize },
    #[error("the demo holds more than {limit} {what}")]
    TooMany { what: &'static str, limit: usize },
    #[error("the demo claims more than {limit} {what} in {bytes} bytes, as no real game does")]
    TooDense { what: &'static str, limit: usize, bytes: usize },
    #[error("the demo is cut off or damaged before its first level")]
    NoLevel,
}

/// Why a recording does not fit into a demo.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error("a demo holds at most {limit} {what}, and this recording has {count}")]
    TooMany { what: &'static str, count: usize, limit: usize },
    #[error("a .dm2 demo holds only places within 4096 units of the map's origin")]
    TooWide,
}

pub(crate) fn check_count(
    what: &'static str,
    count: usize,
    limit: usize,
) -> Result<(), WriteError> {
    if count > limit { Err(WriteError::TooMany { what, count, limit }) } else { Ok(()) }
}
