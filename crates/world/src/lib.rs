//! Map files to geometry, entities, traces and sight.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod brushes;
mod bsp;
mod census;
mod entity;
mod error;
mod faces;
mod fit;
mod floors;
mod grid;
mod layout;
mod polygon;
mod sketch;
mod space;
mod text;
mod trace;
mod tree;
mod vicinity;
mod world;

pub use brushes::Surface;
pub use bsp::is_bsp;
pub use census::Placed;
pub use error::MapError;
pub use faces::Face;
pub use floors::Floor;
pub use layout::{
    Hurt, ItemSpot, Layout, Mover, MoverKind, Push, Spawn, Stop, Teleporter, Trigger,
};
pub use sketch::{Carving, Finding};
pub use space::{Solid, Space};
pub use trace::{Hull, Trace};
pub use tree::Contents;
pub use vicinity::Vicinity;
pub use world::World;
