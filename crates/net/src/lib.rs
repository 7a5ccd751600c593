//! A QuakeWorld network client that drives any agent, and a local server to try it on.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod channel;
mod checksum;
mod client;
mod command_queue;
mod error;
mod identity;
mod level;
mod link;
mod local;
mod moves;
mod password;
mod phrasebook;
mod pilot;
mod prediction;
mod referee;
mod session;
mod step;
mod stufftext;

pub use checksum::map_checksum;
pub use client::{Client, Turn};
pub use command_queue::CommandQueue;
pub use error::{NetError, Stall};
pub use identity::Identity;
pub use level::{Phase, Standing};
pub use link::Greeting;
pub use local::{LocalServer, Relay, ServerError, ServerSettings};
pub use password::Password;
pub use phrasebook::Phrasebook;
pub use pilot::Pilot;
pub use session::{Progress, Session};
