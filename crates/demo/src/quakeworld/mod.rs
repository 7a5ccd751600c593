//! QuakeWorld's .mvd and .qwd demos.

mod assembly;
pub mod assets;
pub mod codec;
mod hidden;
mod inventory;
mod mvd;
mod obituary;
mod playback;
mod qwd;
mod recognition;
pub mod text;

mod writer;

pub use hidden::embedded_stats;
pub use inventory::from_stats as inventory_from_stats;
pub use obituary::Obituary;
pub(crate) use playback::read;
pub(crate) use recognition::recognise;
pub(crate) use writer::write;

/// In the serverinfo of our own demos: every frame shows each player just after the last of their
/// commands before it. A real server interpolates between commands.
const EXACT_FRAMES_KEY: &str = "*fragmime_exact";
const POWERUPS_KEY: &str = "*fragmime_powerups";
const VARIANT_KEY: &str = "*fragmime_variant";
