//! The middle layer: where opponents, teammates and items probably are. It informs the other layers.

mod belief;
mod item_clock;
mod teammates;

pub use belief::BELIEF_TICKS;
pub(crate) use belief::Beliefs;
pub(crate) use item_clock::{ItemClock, Prospect};
pub(crate) use teammates::Teammates;
