//! Closed doors on the way, and what opens them.

use crate::memory::Moment;
use crate::proposal::{Bidder, Proposal};
use fragmime_core::{Aabb, Angles, Delivery, Vec3};
use fragmime_nav::{Edge, EdgeKind};
use fragmime_world::{Hull, Mover, MoverKind};

const EDGES_AHEAD: usize = 4;
const TURN_SHARE: f32 = 0.15;

#[derive(Clone, Copy)]
pub(super) enum Opener {
    Shoot(Vec3),
    Touch(Aabb),
}

/// What to do about the first closed door ahead that does not open by itself.
pub(super) fn opener_ahead<'a>(
    path: impl Iterator<Item = &'a Edge>,
    now: Moment,
) -> Option<Opener> {
    let Moment { seen, terrain, .. } = now;
    let layout = terrain.world.layout();
    let doorway = path.take(EDGES_AHEAD).find(|edge| edge.kind == EdgeKind::Door)?.via?;
    let placed = layout.movers.iter().zip(&seen.mover_offsets);
    let resting = || {
        placed
            .clone()
            .filter(|(mover, offset)| mover.stops[0].offset.distance(**offset) < 1.0)
            .map(|(mover, offset)| (mover, mover.bounds.moved(*offset)))
    };
    let is_door = |mover: &Mover| {
        matches!(mover.kind, MoverKind::Door | MoverKind::SecretDoor) && mover.zone.is_none()
    };
    let (door, bounds) = resting().find(|(mover, bounds)| {
        is_door(mover) && bounds.overlaps(terrain.game().player_box().moved(doorway))
    })?;

    let eye = terrain.game().eye(seen.body.origin);
    let shoot = |bounds: Aabb| {
        let point = eye.clamp(bounds.min, bounds.max).lerp(bounds.centre(), 0.5);
        let reach = terrain.world.trace(Hull::Point, eye, point).end;
        bounds.grown(Vec3::ONE).contains(reach).then_some(Opener::Shoot(point))
    };
    if door.shootable {
        return shoot(bounds);
    }
    let opens = |target: &Option<String>| target.is_some() && *target == door.name;
    let buttons = resting()
        .filter(|(mover, _)| opens(&mover.target))
        .map(|(mover, bounds)| (bounds, mover.shootable));
    let triggers = layout
        .triggers
        .iter()
        .filter(|trigger| opens(&trigger.target))
        .filter_map(|trigger| Some((trigger.bounds?, trigger.shootable)));
    let distance = |bounds: &Aabb| bounds.centre().distance(eye);
    let (bounds, shootable) =
        buttons.chain(triggers).min_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0)))?;
    if shootable { shoot(bounds) } else { Some(Opener::Touch(bounds)) }
}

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
    if error.yaw.hypot(error.pitch) < 8.0 {
        bid(Proposal::Fire);
    }
}
