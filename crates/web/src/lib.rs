//! The local server and the pages for watching and playing.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
//!
//! Games run here, on the same rules as everywhere else. A page only draws, and sends keys.

pub mod fight;
mod guard;
mod pace;
mod pages;
pub mod quake;
mod server;
mod socket;
mod training;

pub use pace::Pace;
pub use server::{ServeError, Server, Site};
pub use socket::Socket;
pub use training::Progress;
