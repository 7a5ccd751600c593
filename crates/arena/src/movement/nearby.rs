//! What is near a body: the solids that a step can reach, and room to be in.

use fragmime_core::{Aabb, Vec3};
use fragmime_world::{Hull, Solid, Space};

/// With more than this in reach, the space is used as it is.
const MAX_NEARBY: usize = 6;

/// Calls `act` with a space that is the same as `space` inside `reach`.
#[inline(always)]
pub(super) fn with_nearby<T>(space: Space, reach: Aabb, act: impl FnOnce(Space) -> T) -> T {
    let (mut nearby, mut count) = (None, 0);
    for solid in space.solids {
        if bounds(solid, space).is_some_and(|bounds| overlap(bounds, reach)) {
            let slots = nearby.get_or_insert([*solid; MAX_NEARBY]);
            if let Some(slot) = slots.get_mut(count) {
                *slot = *solid;
            }
            count += 1;
        }
    }
    let solids =
        nearby.as_ref().map_or(&[][..], |slots| slots.get(..count).unwrap_or(space.solids));
    act(Space { solids, ..space })
}

#[inline(always)]
fn bounds(solid: &Solid, space: Space) -> Option<Aabb> {
    match *solid {
        Solid::Model { model, offset } => Some(space.world.model_bounds(model)?.moved(offset)),
        Solid::Box(bounds) => Some(bounds),
    }
}

/// Gives up at the first axis that parts the boxes, as nearly all are far off.
#[inline]
fn overlap(one: Aabb, other: Aabb) -> bool {
    let is_ordered = |low: Vec3, high: Vec3| low.x <= high.x && low.y <= high.y && low.z <= high.z;
    is_ordered(one.min, other.max) && is_ordered(other.min, one.max)
}

/// Positions travel in eighths of a unit, so rounding can put a body just inside a wall.
pub(super) fn free_spot_near(origin: Vec3, hull: Hull, space: Space) -> Option<Vec3> {
    const NUDGES: [f32; 3] = [0.0, -0.125, 0.125];
    let around = (1..27).map(|n| Vec3::new(NUDGES[n % 3], NUDGES[n / 3 % 3], NUDGES[n / 9]));
    let above = (1..=18u8).map(|height| Vec3::Z * f32::from(height));
    around.chain(above).map(|nudge| origin + nudge).find(|&at| !space.is_solid(hull, at))
}
