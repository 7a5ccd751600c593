//! The directed graph of a map as people travelled it.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod crossing;
mod export;
mod footing;
mod graph;
mod learn;
mod locator;
mod placement;
mod probe;
mod rescue;
mod router;

pub use export::{JsonError, Waypoints};
pub use graph::{Edge, EdgeKind, Graph, Node, NodeId, Role, StateField};
pub use learn::{Density, Topology, Walk, fit_to_map, learn};
pub use locator::{Locator, is_free};
pub use router::{Field, Reach, Router};
