//! The one path to an `Observation`: an all-seeing scene goes through one player's senses.

mod paths;
mod replay;
mod scene;
mod senses;
mod sight;
mod witness;

pub use scene::{Figure, Flight, Pack, Scene, Viewer};
pub use senses::Senses;
pub use sight::FieldOfView;
pub use witness::Witness;
