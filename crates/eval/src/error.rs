#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EvalError {
    #[error("the player to judge is never seen alive for half a second inside the match")]
    NoCandidate,
    #[error("the demos to compare with never show a player alive for half a second in a match")]
    NoHumans,
    #[error("the demos to compare with show nobody but the candidate's own tracks")]
    OnlyOwnTracks,
}
