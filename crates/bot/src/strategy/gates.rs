//! Shoots the switch that the route follower asks for.

use crate::memory::Moment;
use crate::proposal::{Bidder, Proposal};
use fragmime_core::{Angles, Delivery, Vec3};

const TURN_SHARE: f32 = 0.15;

/// Turns toward the point, and fires something harmless at it.
pub(super) fn bid_shot(point: Vec3, now: Moment, bids: &mut Bidder) {
    let (seen, game) = (now.seen, now.terrain.game());
    let harmless = |&weapon: &_| {
        seen.inventory.can_fire(now.terrain.rules, weapon) && game.weapon(weapon).splash == 0.0
    };
    let shoots_far = |&weapon: &_| !matches!(game.weapon(weapon).delivery, Delivery::Melee { .. });
    let Some(weapon) =
        game.weapon_ids().filter(harmless).find(shoots_far).or(game.weapon_ids().find(harmless))
    else {
        return;
    };
    let aim = Angles::along(point - game.muzzle(seen.body.origin));
    let error = seen.view.turn_to(Angles::new(game.clamp_pitch(aim.pitch), aim.yaw));
    let mut bid = |proposal| bids.bid(proposal, 2.0, "a shot opens the door ahead");
    bid(Proposal::Look(seen.view.turned(error.scaled(TURN_SHARE))));
    bid(Proposal::Weapon(weapon));
    if error.yaw.hypot(error.pitch) < 4.0 {
        bid(Proposal::Fire);
    }
}
