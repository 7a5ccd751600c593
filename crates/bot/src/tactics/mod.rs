//! The middle layer: where the opponent and the items probably are, and how each weapon is handled.

mod belief;
mod handling;
mod interception;
mod item_clock;
mod persistence;
#[cfg(test)]
mod tests;

pub(crate) use belief::{BELIEF_TICKS, Belief};
pub(crate) use handling::Handling;
pub(crate) use interception::aim;
pub(crate) use item_clock::{ItemClock, Prospect};
pub(crate) use persistence::Persistence;

use crate::reaction::Reflex;
use fragmime_learn::Transitions;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tactics {
    /// Where people are one belief step after being at a node.
    pub wandering: Transitions,
    /// `None` if the demos hold too few aimed shots.
    pub handling: Option<Handling>,
    /// When people watch, and shoot at, the place where somebody is about to appear.
    pub watch: Option<Reflex>,
}

impl Tactics {
    pub fn is_sound(&self, nodes: usize) -> bool {
        self.wandering.is_sound()
            && self.wandering.from_states() == nodes
            && self.wandering.to_states() == nodes
            && self.handling.as_ref().is_none_or(Handling::is_sound)
            && self.watch.as_ref().is_none_or(Reflex::is_sound)
    }
}
