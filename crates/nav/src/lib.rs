//! The directed graph of a map, from its geometry and from demos; routes over it, and following them.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod access;
mod costs;
mod crossing;
mod explore;
mod follow;
mod footing;
mod gates;
mod graph;
mod learn;
mod locator;
mod navmap;
mod placement;
mod probe;
mod router;
mod simulator;
mod switches;

pub use access::{Access, Obstacle};
pub use costs::edge_costs;
pub use explore::{SPACING, complete, explore};
pub use follow::{
    Control, Destination, Follower, Position, Purpose, Route, Situation, Steering, Vertical, brake,
    head_for,
};
pub use graph::{Edge, EdgeKind, Graph, Node, NodeId, Role, StateField, TooMany, is_place};
pub use learn::{Density, Topology, Walk, fit_to_map, learn};
pub use locator::{Locator, is_free};
pub use navmap::NavMap;
pub use probe::{footsteps, is_walkable};
pub use router::{Field, Reach, Router, Search, dijkstra};
pub use simulator::{Simulator, Tick, is_supported};
