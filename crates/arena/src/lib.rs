//! Movement, game rules, perception and the match loop.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod movement;

pub use movement::{Carried, Movement, StepOutcome, carry, movement};
