//! The .bot files of KTX's Frogbots.
//!
//! - Path flags: `j` is a jump, `w` a way out of water, and `v` a way onto a lift from below, which KTX
//!   closes while the lift is up. `r` is a rocket jump, or a jump that is a gate, to keep bots without
//!   rockets away.
//! - Marker flag `n` is a marker with no way out.
//! - There are up to 24 zones of 31 markers, and a goal for each item. Past 24 goals, near supplies of one
//!   sort share.
//! - A misspelt command is an error here, as KTX would skip it and shift every later marker.

mod entities;
mod gates;
mod goals;
mod read;
mod text;
mod write;
mod zones;

pub use text::{BotFile, BotFileError, Marker, Path};

const MAX_MARKERS: usize = 300;
const MAX_PATHS: usize = 8;
const MAX_ZONES: usize = 24;
const MAX_IN_A_ZONE: usize = 32;
const MAX_GOALS: usize = 24;
