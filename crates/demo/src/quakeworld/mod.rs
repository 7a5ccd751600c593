//! QuakeWorld's .mvd and .qwd demos.

mod assembly;
mod assets;
pub mod codec;
mod hidden;
mod inventory;
mod mvd;
mod obituary;
mod playback;
mod qwd;
pub mod text;

pub(crate) use playback::{read, recognise};
