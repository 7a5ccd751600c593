//! Quake II demos.

mod bytes;
mod corpus;
mod damaged;
mod duel;
mod reading;
mod writing;
