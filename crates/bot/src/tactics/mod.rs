//! The middle layer: where opponents, teammates and items probably are. It informs the other layers.

mod belief;
mod estimate;
mod item_clock;
mod reporter;
mod teammates;

pub use belief::BELIEF_TICKS;
pub(crate) use belief::{Beliefs, Suspect};
pub(crate) use estimate::Estimate;
pub(crate) use item_clock::{ItemClock, Prospect};
pub(crate) use reporter::Reporter;
pub(crate) use teammates::{Teammate, Teammates};
