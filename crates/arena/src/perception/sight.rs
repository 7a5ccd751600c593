//! What lies in view and is not hidden.

use fragmime_core::{Aabb, Angles, Vec3};
use fragmime_world::{Hull, Space};

/// Tangents of half of 116 by 84 degrees: a usual setting on a 16:9 screen.
const HALF_WIDTH: f32 = 1.6;
const HALF_HEIGHT: f32 = 0.9;

/// The part of the world that is on a player's screen, walls aside.
#[derive(Clone, Copy, Debug)]
pub struct FieldOfView {
    eye: Vec3,
    forward: Vec3,
    right: Vec3,
    up: Vec3,
}

impl FieldOfView {
    pub fn new(eye: Vec3, view: Angles) -> Self {
        let (forward, right) = (view.forward(), view.right());
        Self { eye, forward, right, up: right.cross(forward) }
    }

    #[inline]
    pub fn contains(&self, point: Vec3) -> bool {
        let to = point - self.eye;
        let depth = to.dot(self.forward);
        to.dot(self.right).abs() <= depth * HALF_WIDTH
            && to.dot(self.up).abs() <= depth * HALF_HEIGHT
    }
}

pub(super) struct Sight<'a> {
    pub field: FieldOfView,
    pub space: Space<'a>,
}

impl Sight<'_> {
    pub fn distance_to(&self, point: Vec3) -> f32 {
        self.field.eye.distance(point)
    }

    pub fn distance_to_box(&self, bounds: Aabb) -> f32 {
        self.distance_to(self.field.eye.max(bounds.min).min(bounds.max))
    }

    pub fn reaches(&self, point: Vec3) -> bool {
        // Most looks end at a wall, and those need not be tried against every mover.
        Space::from(self.space.world).is_clear(self.field.eye, point)
            && (self.space.solids.is_empty() || self.space.is_clear(self.field.eye, point))
    }

    pub fn sees(&self, point: Vec3) -> bool {
        self.field.contains(point) && self.reaches(point)
    }

    /// Whether the middle, the head, the feet or either flank shows.
    pub fn sees_body(&self, body: Aabb) -> bool {
        let (middle, half) = (body.centre(), body.size() * 0.43);
        let across = (middle - self.field.eye).truncate().normalize_or_zero().perp();
        let (flank, height) = (across.extend(0.0) * half.x, Vec3::Z * half.z);
        [Vec3::ZERO, height, flank, -flank, -height].iter().any(|&part| self.sees(middle + part))
    }

    /// Whether the place `bounds` is in view, whether or not the solid `mover` fills it.
    pub fn sees_place_of(&self, mover: usize, bounds: Aabb) -> bool {
        let middle = bounds.centre();
        [middle, middle.with_z(bounds.max.z - 2.0)].iter().any(|&point| {
            self.field.contains(point) && {
                let (trace, hit) = self.space.trace_hit(Hull::Point, self.field.eye, point);
                trace.fraction >= 1.0 || hit == Some(mover)
            }
        })
    }
}
