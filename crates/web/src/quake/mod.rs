//! Watching and playing the 3D games.

mod legend;
mod play;
mod player_input;
mod reel;
mod saver;
mod scenery;
mod sheet;
mod thoughts;
mod view;

pub use play::Play;
pub use saver::Take;
pub use view::{Exhibit, Subject, Viewing};

use fragmime_bot::{Actor, Cast};
use std::time::Duration;

/// Gives fresh players for the match with this number, counted from 0.
pub type Casting<'a> = Box<dyn Fn(u32) -> Cast<'a> + Sync + 'a>;

/// How often a waiting loop looks whether it is to stop.
const POLL: Duration = Duration::from_millis(100);
