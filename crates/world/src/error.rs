use thiserror::Error;

#[derive(Clone, Debug, Error, PartialEq)]
pub enum MapError {
    #[error("not a map: expected a Quake BSP (version 29 or BSP2) or .map text")]
    NotAMap,
    #[error("{0} maps are not supported: expected a Quake BSP (version 29 or BSP2) or .map text")]
    Unsupported(&'static str),
    #[error("the map is damaged or cut off: {0}")]
    Damaged(String),
    /// In a BSP, the line is that of its entity text.
    #[error("line {line}: {problem}")]
    Text { line: usize, problem: String },
    #[error("the map's brushes are too intricate: compile it to a BSP first")]
    TooIntricate,
}

impl MapError {
    pub(crate) fn at(line: usize, problem: impl Into<String>) -> Self {
        Self::Text { line, problem: problem.into() }
    }
}
