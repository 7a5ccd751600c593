//! Layers that a user of the library has written.

use crate::proposal::{Bids, Proposal};
use fragmime_core::{Angles, Command, Observation, Vec3, WeaponId};

const LAYER: &str = "custom";
const REASON: &str = "the user's layer asks for it";

/// Is asked every tick of the bot's life, before the learned layers.
pub type Guest = Box<dyn FnMut(&Observation, Voice) + Send>;

/// A guest's part in one tick.
pub struct Voice<'a> {
    pub(crate) bids: &'a mut Bids,
    pub(crate) holds_fire: &'a mut bool,
}

impl Voice<'_> {
    pub fn go_to(&mut self, point: Vec3, priority: f32) {
        self.bid(Proposal::Goal { point, item: None }, priority);
    }

    pub fn press(&mut self, keys: Command, priority: f32) {
        self.bid(Proposal::Move(keys), priority);
    }

    pub fn look_at(&mut self, eye: Vec3, point: Vec3, priority: f32) {
        self.bid(Proposal::Look { view: Angles::along(point - eye), at: Some(point) }, priority);
    }

    pub fn fire(&mut self) {
        self.bid(Proposal::Fire, 0.0);
    }

    pub fn select(&mut self, weapon: WeaponId, priority: f32) {
        self.bid(Proposal::Weapon(weapon), priority);
    }

    pub fn hold_fire(&mut self) {
        *self.holds_fire = true;
    }

    fn bid(&mut self, proposal: Proposal, priority: f32) {
        self.bids.bid(LAYER, proposal, priority, REASON);
    }

    pub(crate) fn veto_fire(bids: &mut Bids) {
        bids.veto(LAYER, |proposal| matches!(proposal, Proposal::Fire).then_some(REASON));
    }
}
