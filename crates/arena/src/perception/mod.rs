//! The one path to an `Observation`: an all-seeing scene goes through one player's senses.

mod paths;
mod replay;
mod replay_observer;
mod scene;
mod senses;
mod sight;

pub use replay_observer::ReplayObserver;
pub use scene::{Figure, Flight, Pack, Scene, Viewer};
pub use senses::Senses;
pub use sight::FieldOfView;
