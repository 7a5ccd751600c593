//! The learned layers of a 3D bot, their training and the bot file.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod config;
mod file;
mod guest;
mod memory;
mod model;
mod motion;
mod player;
mod proposal;
mod reaction;
mod safety;
mod strategy;
mod tactics;
mod terrain;
mod thoughts;
mod training;

pub use config::{Config, ConfigError, Layer};
pub use file::{BotFileError, is_bot_file};
pub use fragmime_dataset::selection::{Candidates, Followed, Outline, Skipped, quoted};
pub use guest::{Guest, Voice};
pub use model::{Bot, Source, Stage, WrongMap};
pub use player::{BotPlayer, Decision};
pub use thoughts::{Opportunity, Thoughts, Trial};
pub use training::{
    Lesson, MAP_ADDS_TO_WAYPOINTS, Material, Summary, TrainError, TrainSettings, train,
};
