//! Messages to a `Recording`: [`Level`] notes what the demo says, and the passes that follow
//! work out what happened.

mod blasts;
mod blows;
mod buttons;
mod camera;
mod clock;
mod damage;
mod deaths;
mod entities;
mod frequent;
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
