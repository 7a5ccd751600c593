//! Leaving out, once for a whole step, the solids that none of its traces can reach.

use fragmime_core::{Aabb, Vec3};
use fragmime_world::{Solid, Space};

/// With more than this in reach, the space is used as it is.
const MOST_NEARBY: usize = 6;

/// Calls `act` with a space that is the same as `space` inside `reach`.
#[inline]
pub(super) fn with_nearby<T>(space: Space, reach: Aabb, act: impl FnOnce(Space) -> T) -> T {
    let mut in_reach = space.solids.iter().filter(|solid| match **solid {
        Solid::Model { model, offset } => {
            space.world.model_bounds(model).is_some_and(|it| overlap(it.moved(offset), reach))
        }
        Solid::Box(bounds) => overlap(bounds, reach),
    });
    let Some(&first) = in_reach.next() else { return act(Space { solids: &[], ..space }) };
    let (mut nearby, mut count) = ([first; MOST_NEARBY], 1);
    for &solid in in_reach {
        let Some(slot) = nearby.get_mut(count) else { return act(space) };
        *slot = solid;
        count += 1;
    }
    act(Space { solids: &nearby[..count], ..space })
}

/// Gives up at the first axis that parts the boxes, as nearly all are far off.
#[inline]
fn overlap(one: Aabb, other: Aabb) -> bool {
    let is_ordered = |low: Vec3, high: Vec3| low.x <= high.x && low.y <= high.y && low.z <= high.z;
    is_ordered(one.min, other.max) && is_ordered(other.min, one.max)
}
