//! Measures of how human a player is.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod distribution;
mod error;
mod yardstick;

pub use distribution::{Distribution, Summary};
pub use error::EvalError;
pub use yardstick::{Comparison, Floor, Measure, Places, Sample, Score, score};
