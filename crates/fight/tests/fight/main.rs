//! The fighting mode through its public items.

mod files;
mod game;
mod imitation;
mod learners;
mod limits;
mod papers;
