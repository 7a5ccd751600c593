//! Where to point a weapon: as the teachers did, and for a missile at a place where somebody can be.

use super::Handling;
use crate::memory::Target;
use crate::reaction::Situation;
use crate::terrain::Terrain;
use fragmime_core::{Angles, Delivery, Vec3, WeaponId};
use fragmime_world::Hull;

/// Somebody this far above the floor cannot change course.
const AIRBORNE: f32 = 8.0;
/// A blast on the floor still reaches somebody this far above it.
const SPLASH_HEIGHT: f32 = 50.0;
const ANKLES: f32 = 2.0;
/// A missile starts ahead of its gun, and hits the near side of a body.
const HEAD_START_S: f32 = 0.05;

/// The turn from looking straight at the target to aiming at it. `lead` is the share of a missile's
/// flight for which the target is expected to keep going.
pub(crate) fn aim(
    handling: &Handling,
    lead: f32,
    situation: &Situation,
    weapon: WeaponId,
    terrain: &Terrain,
) -> Angles {
    let (game, Situation { body, target, .. }) = (terrain.game(), situation);
    let speed = match game.weapon(weapon).delivery {
        Delivery::Missile { speed } if target.confidence == 1.0 => speed,
        _ => return handling.offset(game, situation, weapon),
    };
    let muzzle = game.posed_muzzle(body.origin, body.crouched);
    let met = forecast(target, lead, (situation.range() / speed - HEAD_START_S).max(0.0), terrain);
    let is_low = handling.aims_low(game, situation.range(), weapon);
    let mark = feet_in_sight(met, muzzle, terrain).filter(|_| is_low).unwrap_or(met);
    situation.bearing(game).turn_to(Angles::along(mark - muzzle))
}

fn forecast(target: &Target, lead: f32, ahead_s: f32, terrain: &Terrain) -> Vec3 {
    let spec = terrain.game().spec();
    let slide = |from: Vec3, by: Vec3| terrain.world.trace(Hull::Player, from, from + by).end;
    let is_airborne = target.above_floor > AIRBORNE;
    let course = if is_airborne { target.velocity.with_z(0.0) } else { target.course() * lead };
    // Raised by a step, so that stairs do not stop the guess.
    let raised = slide(target.origin, Vec3::Z * spec.step_height);
    let rise = (target.velocity.z - spec.physics.gravity / 2.0 * ahead_s) * ahead_s;
    slide(slide(raised, course * ahead_s), Vec3::Z * (target.origin.z - raised.z + rise))
}

fn feet_in_sight(origin: Vec3, muzzle: Vec3, terrain: &Terrain) -> Option<Vec3> {
    let floor = terrain.world.trace(Hull::Player, origin, origin - Vec3::Z * SPLASH_HEIGHT);
    let feet = floor.end + Vec3::Z * (terrain.game().player_box().min.z + ANKLES);
    let is_open = terrain.world.trace(Hull::Point, muzzle, feet).fraction > 0.95;
    (floor.fraction < 1.0 && is_open).then_some(feet)
}
