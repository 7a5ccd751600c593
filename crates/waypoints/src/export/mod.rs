//! The graph in files for people and for other programs.

mod gltf;
mod json;
mod ktx;
mod nav;
mod picture;
mod schema;

pub use json::JsonError;
pub use ktx::{BotFile, BotFileError, Marker, Path};
pub use nav::{NavError, NavFile, NavFormat};

use fragmime_core::Game;
use fragmime_nav::{Graph, StateField};

/// A graph with all that is written beside it.
#[derive(Clone, Debug, PartialEq)]
pub struct Waypoints {
    pub game: Game,
    pub map: String,
    pub graph: Graph,
    /// The commonest first; empty for a graph that was learned without a bot.
    pub states: Vec<StateField>,
}

/// A file for an engine's bots.
#[derive(Clone, Debug)]
pub struct Exported {
    pub bytes: Vec<u8>,
    /// How much it holds.
    pub summary: String,
    pub warnings: Vec<String>,
}
