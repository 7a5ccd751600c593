//! The 2D fighting mode: a game, fighters that learn it from recordings, and their measures.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod action;
mod baselines;
pub mod bundled;
mod choice;
mod content;
mod duel;
pub mod evaluation;
mod explanation;
pub mod fg;
mod fighter;
pub mod fightingice;
mod file;
pub mod filters;
pub mod game;
pub mod graph;
mod layered;
pub mod measures;
mod model;
mod pairing;
mod planner;
mod recording;
pub mod scripted;
mod state;
pub mod utility;

pub use action::Action;
pub use content::{Content, ContentError};
pub use duel::{Duel, Settings, play};
pub use explanation::Explanation;
pub use fighter::{BidTrace, External, Fighter, Insight, Mind};
pub use file::FileError;
pub use layered::{Bids, Decision, Filter, Layer, Layered};
pub use model::{Learner, Model, TrainError, is_fighter_file};
pub use pairing::{Contender, Pairing, Score, TooManyFrames, count_matches};
pub use recording::{ActionEvent, Demonstration, Recording, Source, is_recording_file};
pub use state::{PlayerState, Side, State, Status, View};
