//! The directed graph of a map as people travelled it.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod compare;
mod coverage;
mod crossing;
mod export;
mod footing;
mod graph;
mod learn;
mod locator;
mod names;
mod placement;
mod probe;
mod reduce;
mod rescue;
mod router;

pub use compare::{Comparison, Route};
pub use export::{
    BotFile, BotFileError, Exported, JsonError, Marker, NavError, NavFile, NavFormat, Path,
    Waypoints,
};
pub use graph::{Edge, EdgeKind, Graph, Node, NodeId, Role, StateField, TooMany};
pub use learn::{Density, Topology, Walk, fit_to_map, learn};
pub use locator::{Locator, is_free};
pub use reduce::ExportError;
pub use router::{Field, Reach, Router};
