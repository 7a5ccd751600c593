//! Watching and playing the 3D games.

mod cast;
mod legend;
mod play;
mod player_input;
mod reel;
mod saver;
mod scenery;
mod sheet;
mod thoughts;
mod view;

pub use cast::{Actor, Cast, Casting};
pub use play::Play;
pub use saver::Take;
pub use view::{Exhibit, Subject, Viewing};

use std::time::Duration;

/// How often a waiting loop looks whether it is to stop.
const POLL: Duration = Duration::from_millis(100);
