//! What the learners are compared with.

mod ghost;
mod ngram;
mod replay;

pub use ghost::Ghost;
pub use ngram::Ngram;
pub use replay::Replay;
