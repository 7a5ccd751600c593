//! Watching and playing the 3D games.

mod copies;
mod legend;
mod play;
mod player_input;
mod reel;
mod saver;
mod scenery;
mod sheet;
mod team;
mod thoughts;
mod view;
mod words;

pub use copies::{Trained, Trainer};
pub use play::{Next, Play};
pub use saver::Snapshot;
pub use view::{Exhibit, Subject, Viewing};

use fragmime_bot::{Actor, Cast};
use std::time::Duration;

/// Gives fresh players for a match, the same each time.
pub type Casting<'a> = Box<dyn Fn() -> Cast<'a> + Sync + 'a>;

/// How often a waiting loop looks whether it is to stop.
const POLL: Duration = Duration::from_millis(100);
