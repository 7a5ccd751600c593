//! The directed graph of a map as people travelled it, and routes over it.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod crossing;
mod footing;
mod graph;
mod learn;
mod locator;
mod placement;
mod probe;
mod rescue;
mod router;

pub use graph::{Edge, EdgeKind, Graph, Node, NodeId, Role, StateField, TooMany, is_place};
pub use learn::{Density, Topology, Walk, fit_to_map, learn};
pub use locator::{Locator, is_free};
pub use probe::footsteps;
pub use router::{Field, Reach, Router, Search, dijkstra};
