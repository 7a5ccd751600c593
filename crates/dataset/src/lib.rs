//! Recordings as training data.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

pub mod inverse_dynamics;
pub mod selection;
