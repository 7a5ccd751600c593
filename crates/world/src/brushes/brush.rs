//! A convex solid, and sweeping a box against it.

use super::{Flags, Surface};
use crate::Trace;
use crate::trace::CLEARANCE;
use crate::tree::MAX_COORDINATE;
use fragmime_core::{Aabb, Vec3};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Side {
    pub normal: Vec3,
    pub distance: f32,
    pub surface: Surface,
}

/// Its sides include the bevels on which a box can rest.
#[derive(Clone, Debug)]
pub(crate) struct Brush {
    pub sides: Vec<Side>,
    pub flags: Flags,
    pub bounds: Aabb,
}

impl Brush {
    pub fn new(sides: Vec<Side>, flags: Flags) -> Self {
        let reach = |way: Vec3| {
            let facing = sides.iter().filter(|side| side.normal == way);
            facing.map(|side| side.distance).fold(MAX_COORDINATE, f32::min)
        };
        let [min, max] =
            [-1.0, 1.0].map(|sign| Vec3::from(Vec3::AXES.map(|it| reach(it * sign))) * sign);
        Self { sides, flags, bounds: Aabb::new(min, max) }
    }

    pub fn block(bounds: Aabb, flags: Flags) -> Self {
        let pair = |axis: Vec3| [(axis, axis.dot(bounds.max)), (-axis, -axis.dot(bounds.min))];
        let side = |(normal, distance)| Side { normal, distance, surface: Surface::PLAIN };
        Self::new(Vec3::AXES.into_iter().flat_map(pair).map(side).collect(), flags)
    }

    /// The side that the point is farthest in front of, and by how much.
    pub fn nearest_side(&self, point: Vec3) -> Option<(Surface, f32)> {
        let heights = self.sides.iter().map(|it| (it.surface, it.normal.dot(point) - it.distance));
        heights.max_by(|one, other| one.1.total_cmp(&other.1))
    }
}

/// A box on its way from `start` to `end`, and the first thing that it has been found to meet.
pub(super) struct Sweep {
    shape: Aabb,
    start: Vec3,
    end: Vec3,
    /// Nothing outside this can be touched.
    reach: Aabb,
    pub found: Trace,
}

impl Sweep {
    #[inline]
    pub fn new(shape: Aabb, start: Vec3, end: Vec3) -> Self {
        let reach = Aabb::new(start.min(end) + shape.min, start.max(end) + shape.max);
        let reach = reach.grown(Vec3::splat(2.0 * CLEARANCE));
        Self { shape, start, end, reach, found: Trace::free(end) }
    }

    #[inline]
    pub fn meet(&mut self, brush: &Brush) {
        if brush.bounds.overlaps(self.reach) {
            self.clip(&brush.sides);
        }
    }

    fn clip(&mut self, sides: &[Side]) {
        let (mut entry, mut exit, mut hit) = (-1.0f32, 1.0f32, None);
        let (mut starts_outside, mut ends_outside) = (false, false);
        for side in sides {
            let corner =
                Vec3::select(side.normal.cmplt(Vec3::ZERO), self.shape.max, self.shape.min);
            let distance = side.distance - side.normal.dot(corner);
            let from = side.normal.dot(self.start) - distance;
            let to = side.normal.dot(self.end) - distance;
            if from > 0.0 && to >= from {
                return;
            }
            starts_outside |= from > 0.0;
            ends_outside |= to > 0.0;
            if from <= 0.0 && to <= 0.0 {
                continue;
            }
            if from < to {
                exit = exit.min((from + CLEARANCE) / (from - to));
                continue;
            }
            let share = (from - CLEARANCE) / (from - to);
            if share > entry || hit.is_none() {
                (entry, hit) = (share, Some(side));
            }
        }
        if !starts_outside {
            self.found.start_solid = true;
            self.found.all_solid |= !ends_outside;
        } else if let Some(side) = hit.filter(|_| entry < exit && entry < self.found.fraction) {
            let fraction = entry.max(0.0);
            let end = self.start + (self.end - self.start) * fraction;
            let (normal, surface) = (side.normal, side.surface);
            self.found = Trace { fraction, end, normal, surface, ..self.found };
        }
    }
}
