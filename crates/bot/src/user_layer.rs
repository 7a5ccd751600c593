//! Layers that a user of the library has written.

use crate::memory::Moment;
use crate::proposal::{Arbiter, Bid, Bidder, Proposal};
use fragmime_core::{Angles, Command, Observation, Vec3, WeaponId};

const NAME: &str = "custom";
const REASON: &str = "the user's layer asks for it";

/// Is asked every tick of the bot's life, before the learned layers.
pub type UserLayer = Box<dyn FnMut(&Observation, UserBids) + Send>;

/// A user's layer's part in one tick.
pub struct UserBids<'a> {
    bids: Bidder<'a>,
    holds_fire: &'a mut bool,
}

impl UserBids<'_> {
    pub fn go_to(&mut self, point: Vec3, priority: f32) {
        self.bids.bid(Proposal::Goal { point, item: None }, priority, REASON);
    }

    pub fn press(&mut self, keys: Command, priority: f32) {
        self.bids.bid(Proposal::Move(keys), priority, REASON);
    }

    pub fn look_at(&mut self, eye: Vec3, point: Vec3, priority: f32) {
        self.bids.bid(Proposal::Look(Angles::along(point - eye)), priority, REASON);
    }

    pub fn fire(&mut self) {
        self.bids.bid(Proposal::Fire, 0.0, REASON);
    }

    pub fn select(&mut self, weapon: WeaponId, priority: f32) {
        self.bids.bid(Proposal::Weapon(weapon), priority, REASON);
    }

    pub fn hold_fire(&mut self) {
        *self.holds_fire = true;
    }
}

/// All of them, as one layer and one filter.
#[derive(Default)]
pub(crate) struct UserLayers {
    pub layers: Vec<UserLayer>,
    holds_fire: bool,
}

impl fragmime_arbiter::Layer<Moment<'_>, Proposal> for UserLayers {
    fn name(&self) -> &'static str {
        NAME
    }

    fn bid(&mut self, now: Moment, bids: &mut Bidder) {
        self.holds_fire = false;
        for layer in &mut self.layers {
            layer(now.seen, UserBids { bids: bids.reborrow(), holds_fire: &mut self.holds_fire });
        }
    }
}

impl fragmime_arbiter::Filter<Moment<'_>, Proposal> for UserLayers {
    fn name(&self) -> &'static str {
        NAME
    }

    fn objection(&mut self, _: Moment, bid: &Bid, _: &Arbiter) -> Option<&'static str> {
        (self.holds_fire && matches!(bid.proposal, Proposal::Fire)).then_some(REASON)
    }
}
