//! The vocabulary of commands, observations and recordings.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
//!
//! Distances are in map units, angles in degrees and times in milliseconds unless a name says otherwise.

mod agent;
mod command;
mod equipment;
mod event;
mod game;
mod geometry;
mod inventory;
mod losses;
mod names;
mod observation;
mod player;
pub mod quake2;
pub mod quakeworld;
mod recording;
mod tally;
mod team;
mod text;
mod track;

pub use agent::Agent;
pub use command::{Command, TICK_MS, TICK_S};
pub use equipment::{Delivery, Effect, ItemSpec, Powerup, WeaponSpec};
pub use event::{Cause, Event, EventKind, ImpactKind, SoundKind};
pub use game::{AMMO_KINDS, AmmoId, Crouch, Game, GameSpec, ItemKind, Physics, Rules, WeaponId};
pub use geometry::{Aabb, Angles, wrap_degrees};
pub use glam::{Vec2, Vec3, Vec3Swizzles};
pub use inventory::{FULL_HEALTH, Inventory, Powerups, WeaponSet};
pub use names::{NameMiss, find_name};
pub use observation::{
    FeltDamage, HeardSound, Observation, SeenItem, SeenPlayer, SeenProjectile, SoundSource,
};
pub use player::{Body, MoveTimer, PlayerId};
pub use recording::{Player, Recording, Viewpoint};
pub use tally::Tally;
pub use team::{TeamReport, TeamStatus, Topic};
pub use text::decode_text;
pub use track::{
    CommandTrack, Footwork, InventoryTrack, ItemTrack, MoverTrack, ProjectileTrack, Step, Track,
};
