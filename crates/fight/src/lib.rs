//! The 2D fighting mode: a game, fighters that learn it from recordings, and their measures.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod action;
mod choice;
mod duel;
mod fighter;
pub mod filters;
pub mod game;
pub mod graph;
mod layered;
pub mod measures;
mod recording;
pub mod scripted;
mod state;
pub mod utility;

pub use action::Action;
pub use duel::{Duel, Settings, play};
pub use fighter::{BidTrace, Fighter, Insight};
pub use layered::{Bids, Decision, Filter, Layer, Layered};
pub use recording::{ActionEvent, Demonstration, Recording, Source};
pub use state::{PlayerState, Side, State, Status, View};
