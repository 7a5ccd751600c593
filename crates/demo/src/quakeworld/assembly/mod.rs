//! Messages to a `Recording`: [`Level`] notes what the demo says, and the passes that follow
//! work out what happened.
//!
//! Shots are told by sounds, beams and ammunition spent; pickups by a sound and the item that vanished
//! beside it; deaths by the dead flag, with killer and cause from obituaries, damage records or scores. Two
//! players of one name are told apart by who is seen to fall and who scored or fired.

mod blasts;
mod buttons;
mod camera;
mod clock;
mod damage;
mod deaths;
mod entities;
mod frequent;
mod hits;
mod level;
mod match_span;
mod moves;
mod nails;
mod notes;
mod pairing;
mod pickups;
mod reckoning;
mod recording;
mod roster;
mod settings;
mod unheard;

#[cfg(test)]
mod accuracy;

pub(super) use level::{Address, Level};
