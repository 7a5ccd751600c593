//! Where movers must be by now. An observation has them where they were last seen.

use crate::switches::{far_wait_s, returns, travel_s};
use fragmime_core::{Observation, Vec3};
use fragmime_world::World;

/// A mover this near is perceived without looking, so it is where it seems to be.
const EVIDENT: f32 = 150.0;

#[derive(Default)]
pub(super) struct Reckoning {
    /// Each mover's offset as last seen, and since when it has been that.
    seen: Vec<(Vec3, u32)>,
}

impl Reckoning {
    /// One that comes back by itself is taken to be at rest once it has had the time.
    pub fn offsets(&mut self, seen: &Observation, world: &World) -> Vec<Vec3> {
        self.seen.resize(seen.mover_offsets.len(), (Vec3::NAN, 0));
        let eye = world.game().eye(seen.body.origin);
        let movers = world.layout().movers.iter().zip(&seen.mover_offsets).zip(&mut self.seen);
        let mut offsets = Vec::with_capacity(seen.mover_offsets.len());
        for ((mover, &offset), last) in movers {
            if last.0 != offset {
                *last = (offset, seen.time_ms);
            }
            let (rest, place) = (mover.stops[0].offset, mover.bounds.moved(offset));
            let age_s = seen.time_ms.saturating_sub(last.1) as f32 / 1000.0;
            let is_back = offset != rest
                && returns(mover)
                && eye.max(place.min).min(place.max).distance(eye) > EVIDENT
                && age_s > far_wait_s(mover) + travel_s(mover);
            offsets.push(if is_back { rest } else { offset });
        }
        offsets
    }
}
