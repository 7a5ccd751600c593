//! Measures of how human a player is.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
