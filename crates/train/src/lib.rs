//! Behaviour cloning from demos, and then self-play with PPO that a discriminator holds to people.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod cloning;
mod goals;
mod jumps;
mod map;
mod practice;
mod summary;
mod teachers;
mod training;

pub use map::{MapData, Track, topology};
pub use practice::{Practice, PracticeError, Report, practise};
pub use summary::{MAP_ADDS_TO_WAYPOINTS, Summary};
pub use training::{TrainError, TrainSettings, clone, gather, study, train, train_on};
