//! A 3D bot at play: its inputs, its layers and its file.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod cast;
mod config;
mod controller;
pub mod features;
mod file;
mod knowledge;
mod level;
pub mod memory;
mod model;
pub mod motion;
mod player;
pub mod policy;
mod priors;
mod proposal;
mod reaction;
mod reference;
mod safety;
mod shooting;
pub mod strategy;
mod style;
pub mod tactics;
mod terrain;
mod thoughts;
mod user_layer;
pub mod weapons;

pub use cast::{Actor, Cast};
pub use config::{Config, ConfigError, Layer, PracticeConfig, RewardConfig};
pub use controller::{Controller, Sampled};
pub use file::{BotFileError, is_bot_file};
pub use knowledge::{MapKnowledge, explored};
pub use level::Level;
pub use model::{Anchor, Bot, Source, Stage, WrongMap, death_kind};
pub use player::{BotPlayer, Decision};
pub use proposal::Proposal;
pub use reference::Reference;
pub use shooting::Shooting;
pub use style::{Style, Teacher};
pub use terrain::{Terrain, edge_costs, skill_cost};
pub use thoughts::{Opportunity, Thoughts, Trial};
pub use user_layer::{UserBids, UserLayer};
