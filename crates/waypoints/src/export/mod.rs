//! The graph in files for people and for other programs.

mod json;
mod picture;
mod schema;

pub use json::JsonError;

use crate::{Graph, StateField};
use fragmime_core::Game;

/// A graph with all that is written beside it.
#[derive(Clone, Debug, PartialEq)]
pub struct Waypoints {
    pub game: Game,
    pub map: String,
    pub graph: Graph,
    /// The commonest first; empty for a graph that was learned without a bot.
    pub states: Vec<StateField>,
}
