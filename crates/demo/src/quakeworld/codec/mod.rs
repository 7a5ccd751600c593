//! The messages that a QuakeWorld server sends, in demos and on the network.

mod decode;
mod dialect;
mod encode;
mod entity;
mod message;
mod player;
mod snapshots;

pub use decode::{DecodeError, Decoder};
pub(crate) use decode::{sound, temp_entity, view};
pub use dialect::Dialect;
pub use entity::{EntityDelta, EntityState};
pub(crate) use entity::{changes, patched};
pub(crate) use message::code;
pub use message::{Message, Nail, ServerData, Sound, TempEntity, print_level, stat, temp};
pub(crate) use player::{Look, PlayerHead};
pub use player::{PlayerUpdate, UserCommand};
pub use snapshots::Snapshots;

/// Player slot `n` is entity `n + 1`.
pub const SLOTS: usize = 32;
