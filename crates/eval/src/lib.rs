//! Measures of how human a player is.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
//!
//! [`score`] applies the yardstick to [`Sample`]s of movement. [`evaluate`] takes whole [`Play`]s,
//! and adds combat, strategy, the give-aways and a report.

pub mod compare;
mod conduct;
mod distribution;
mod error;
pub mod estimate;
mod evaluation;
mod giveaway;
mod habits;
mod play;
mod report;
mod titles;
mod yardstick;

pub use distribution::{Distribution, Summary};
pub use error::EvalError;
pub use evaluation::{Evaluation, evaluate};
pub use giveaway::Giveaway;
pub use habits::{Habit, Missing, Spread, Topic, Unit};
pub use play::Play;
pub use yardstick::{Comparison, Floor, Measure, Places, Sample, Score, score};
