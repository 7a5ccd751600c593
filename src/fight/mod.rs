//! The 2D fighting mode.
//!
//! [`Fighter::train`] turns [`Recordings`] into a [`Fighter`], which plays a [`Match`] and gets an
//! [`Evaluation`]. [`Environment::fight`](crate::Environment::fight) plays the game step by step.
//!
//! ```
//! use fragmime::fight::{Fighter, Learner, Match, MatchOptions, Recordings, TrainOptions};
//!
//! let mut options = TrainOptions::default();
//! options.learner = Some(Learner::Graph);
//! let copy = Fighter::train(&Recordings::open(["bundled:rusher"])?, &options)?;
//! let played = Match::play([&copy, &Fighter::scripted("defender")?], &MatchOptions::default())?;
//! assert!(played.scores()[0].hits > 0);
//! # Ok::<(), fragmime::Error>(())
//! ```

pub(crate) mod dataset;
mod evaluation;
mod fighter;
mod matches;

pub use evaluation::{EvalOptions, Evaluation};
pub use fighter::{Fighter, TrainOptions};
pub use fragmime_fight::{Learner, Score};
pub use matches::{Match, MatchOptions, Recordings};
