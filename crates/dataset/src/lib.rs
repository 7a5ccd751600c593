//! Recordings as training data.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod demonstration;
mod gun_labels;
pub mod inverse_dynamics;
mod samples;
mod segments;
pub mod selection;
mod sketch;

pub use demonstration::Demonstration;
pub use gun_labels::GunLabels;
pub use samples::{Itinerary, Sample, Samples, Setting};
pub use segments::Segment;
pub use sketch::sketch;
