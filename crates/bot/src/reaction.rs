//! The reaction layer: carries out the view, the trigger and the weapon of the policy's decision.

use crate::config::Layer;
use crate::memory::Moment;
use crate::policy::{DECISION_TICKS, Gun};
use crate::proposal::{Bidder, Proposal};
use fragmime_core::Angles;

const PRIORITY: f32 = 1.0;
const FIGHT_PRIORITY: f32 = 3.0;

#[derive(Default)]
pub(crate) struct Reaction {
    /// For each tick of the decision.
    pub turn: Angles,
    gun: Gun,
    /// Without the layer, the view only serves the movement, and nothing is fired.
    is_left_out: bool,
}

impl Reaction {
    pub fn new(is_used: bool) -> Self {
        Self { is_left_out: !is_used, ..Self::default() }
    }

    pub fn begin(&mut self, turn: Angles, gun: Gun) {
        (self.turn, self.gun) = (turn.scaled(1.0 / DECISION_TICKS as f32), gun);
    }
}

impl fragmime_arbiter::Layer<Moment<'_>, Proposal> for Reaction {
    fn name(&self) -> &'static str {
        if self.is_left_out { Layer::Motion.name() } else { Layer::Reaction.name() }
    }

    fn bid(&mut self, Moment { seen, memory, terrain }: Moment, bids: &mut Bidder) {
        let (priority, reason) = match memory.in_contact() && !self.is_left_out {
            true => (FIGHT_PRIORITY, "as learned for this fight"),
            false => (PRIORITY, "as learned with nobody in sight"),
        };
        bids.bid(Proposal::Look(seen.view.turned(self.turn)), priority, reason);
        if self.is_left_out {
            return;
        }
        let (fires, weapon) = memory.gun.hand(terrain.game(), self.gun);
        bids.bid(Proposal::Weapon(weapon), priority, reason);
        if fires {
            bids.bid(Proposal::Fire, priority, reason);
        }
    }
}
