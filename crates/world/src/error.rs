use fragmime_core::Game;
use thiserror::Error;

#[derive(Clone, Debug, Error, PartialEq)]
pub enum MapError {
    #[error("not a map: expected a Quake BSP (version 29 or BSP2), a Quake II BSP or .map text")]
    NotAMap,
    #[error(
        "{0} maps are not supported: expected a Quake BSP (version 29 or BSP2), a Quake II BSP or .map text"
    )]
    Unsupported(&'static str),
    #[error("the map is damaged or cut off: {0}")]
    Damaged(String),
    /// In a BSP, the line is that of its entity text.
    #[error("line {line}: {problem}")]
    Text { line: usize, problem: String },
    #[error("the map's brushes are too intricate: compile it to a BSP first")]
    TooIntricate,
    #[error("the map has over {most} {what}")]
    TooMany { what: &'static str, most: usize },
    #[error("the map is compiled for {}, not for {}", .own.spec().title, .wanted.spec().title)]
    OtherGame { own: Game, wanted: Game },
}

impl MapError {
    pub(crate) fn at(line: usize, problem: impl Into<String>) -> Self {
        Self::Text { line, problem: problem.into() }
    }
}
