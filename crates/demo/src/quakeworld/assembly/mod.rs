//! Messages to a `Recording`: [`Level`] notes what the demo says, and the passes that follow
//! work out what happened.

mod blasts;
mod blows;
mod damage;
mod deaths;
mod entities;
mod level;
mod match_span;
mod moves;
mod nails;
mod notes;
mod pairing;
mod pickups;
mod powerups;
mod recording;
mod roster;
mod settings;
mod unheard;

#[cfg(test)]
mod accuracy;

pub(super) use level::{Address, Level};

use fragmime_core::{PlayerId, Recording, Viewpoint};

/// Whether the demo shows all that happens to the player.
fn is_followed(recording: &Recording, player: PlayerId) -> bool {
    [Viewpoint::Server, Viewpoint::FirstPerson(player)].contains(&recording.viewpoint)
}
