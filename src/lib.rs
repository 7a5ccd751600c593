//! Learns game bots from recordings of people.
//!
//! ```no_run
//! let demo = fragmime::Demo::open("duel.mvd")?;
//! for warning in demo.warnings() {
//!     eprintln!("{warning}");
//! }
//! println!("{}", demo.to_json());
//! # Ok::<(), fragmime::Error>(())
//! ```
#![warn(missing_docs)]

// In the library only so that it can use what the library keeps private.
#[doc(hidden)]
pub mod cli;
mod demo;
mod demo_files;
mod error;
mod input;
mod map;
#[cfg_attr(not(test), expect(dead_code))]
mod output;
mod summary;

pub use demo::Demo;
pub use error::{Error, Result};
pub use map::Map;
