//! Quake II's .dm2 and .mvd2 demos.

mod annex;
mod assembly;
mod assets;
mod codec;
mod dm2;
mod mvd2;
mod obituary;
mod playback;
mod writer;

pub(crate) use playback::{read, recognise};
pub(crate) use writer::write;
