//! Movement, game rules, perception and the match loop.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod game;
mod movement;
mod perception;

pub use game::{
    Entrant, Environment, MAX_DURATION_MS, MatchError, MatchSettings, PLAYER_LIMITS, RecordedMatch,
    Seat, Start, blast_push, missile_flight, modes, play_alone, play_match, sanitised,
};
pub use movement::{Carried, Movement, StepOutcome, carry, movement};
pub use perception::{FieldOfView, Figure, Flight, Pack, ReplayObserver, Scene, Senses, Viewer};
