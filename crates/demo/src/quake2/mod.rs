//! Quake II's .dm2 and .mvd2 demos.

mod assembly;
mod assets;
mod codec;
mod dm2;
mod extension;
mod mvd2;
mod obituary;
mod playback;
mod writer;

pub(crate) use playback::{read, recognise};
pub(crate) use writer::write;
