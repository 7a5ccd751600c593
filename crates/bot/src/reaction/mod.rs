//! The lowest layer of thought: aiming, firing, dodging and the choice of weapon.

mod hands;
mod prowess;
mod reflex;
mod rehearsal;
mod scarcity;
mod situation;
mod weapon_choice;

pub(crate) use hands::Hands;
pub(crate) use prowess::Prowess;
pub(crate) use reflex::{Answer, Example, Reflex};
pub(crate) use situation::{Shot, Situation, weapon_class};
pub(crate) use weapon_choice::WeaponChoice;

use fragmime_core::Game;
use serde::{Deserialize, Serialize};

/// A player means to be in or out of a target's sight this much later.
pub(crate) const EXPOSURE_TICKS: usize = 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reaction {
    /// `None` if the demos hold no fights.
    pub fight: Option<Reflex>,
    pub weapons: WeaponChoice,
    /// How long people stay dead.
    pub respawn_ms: u32,
}

impl Reaction {
    pub fn is_sound(&self, game: Game) -> bool {
        self.fight.as_ref().is_none_or(Reflex::is_sound) && self.weapons.is_sound(game)
    }
}
