//! What the tests of all crates share: the text of small maps, and the corpus of real files.

pub mod corpus;
mod hall;
pub mod maps;

pub use hall::{hall, quake2_hall};
