//! The vocabulary of commands, observations and recordings.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
//!
//! Distances are in map units, angles in degrees and times in milliseconds unless a name says otherwise.

mod agent;
mod command;
mod event;
mod game;
mod geometry;
mod names;
mod observation;
mod player;
pub mod quakeworld;
mod recording;
mod tally;
mod track;

pub use agent::Agent;
pub use command::{Command, TICK_MS, TICK_S};
pub use event::{Cause, Event, EventKind, ImpactKind, SoundKind};
pub use game::{
    AMMO_KINDS, AmmoId, Delivery, Effect, Game, ItemKind, ItemSpec, Physics, Powerup, Rules,
    WeaponId, WeaponSpec,
};
pub use geometry::{Aabb, Angles, wrap_degrees};
pub use glam::{Vec2, Vec3, Vec3Swizzles};
pub use names::{NameMiss, find_name};
pub use observation::{
    FeltDamage, HeardSound, Observation, SeenItem, SeenPlayer, SeenProjectile, SoundSource,
};
pub use player::{Body, Inventory, PlayerId, Powerups, WeaponSet};
pub use recording::{Player, Recording, Viewpoint};
pub use tally::Tally;
pub use track::{
    CommandTrack, InventoryTrack, ItemTrack, MoverTrack, ProjectileTrack, Step, Track,
};
