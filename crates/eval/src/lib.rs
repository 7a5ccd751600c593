//! Measures of how human a player is.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
//!
//! [`score`] applies the yardstick to [`Sample`]s of movement. [`evaluate`] takes whole [`Play`]s,
//! and adds the classifier, intervals, combat, strategy, the give-aways and a report.

mod behaviour;
mod classifier;
pub mod compare;
mod distribution;
mod error;
pub mod estimate;
mod evaluation;
mod giveaway;
mod habits;
mod interval;
mod pace;
mod play;
mod report;
mod resampling;
mod titles;
mod warnings;
mod yardstick;

pub use classifier::{Classifier, Tell};
pub use distribution::{Distribution, Summary};
pub use error::EvalError;
pub use evaluation::{Evaluation, evaluate};
pub use giveaway::Giveaway;
pub use habits::{Habit, Missing, Spread, Topic, Unit};
pub use interval::Interval;
pub use play::Play;
pub use resampling::{Grouping, Groupings};
pub use yardstick::{Comparison, Floor, Measure, Places, Sample, Score, score};
