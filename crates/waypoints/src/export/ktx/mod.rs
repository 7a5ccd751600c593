//! The .bot files of KTX's Frogbots.

mod entities;
mod gates;
mod goals;
mod read;
mod text;
mod write;
mod zones;

pub use text::{BotFile, BotFileError, Marker, Path};

const MOST_MARKERS: usize = 300;
const MOST_PATHS: usize = 8;
const MOST_ZONES: usize = 24;
const MOST_IN_A_ZONE: usize = 32;
const MOST_GOALS: usize = 24;
