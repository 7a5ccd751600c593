//! Waypoint files, ours and other programs', with reduction, comparison and pictures.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod compare;
mod coverage;
mod export;
mod names;
mod reduce;

pub use compare::{Comparison, Route};
pub use coverage::Coverage;
pub use export::{
    BotFile, BotFileError, Exported, JsonError, Marker, NavError, NavFile, NavFormat, Path,
    Waypoints,
};
pub use names::place;
pub use reduce::ExportError;
