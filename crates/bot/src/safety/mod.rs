//! Filters against what nobody means to do. These rules are coded, not learned.

mod hazards;
mod shots;

pub(crate) use hazards::{Forecast, Hazards};
pub(crate) use shots::Shots;

const NAME: &str = "safety";
