//! Planes and convex polygons, in double precision because they are cut many times over.

use crate::tree::MAX_COORDINATE;
use glam::DVec3;

/// A corner this near a plane lies on it.
pub(crate) const ON_PLANE: f64 = 1e-3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    pub normal: DVec3,
    pub distance: f64,
}

impl Plane {
    /// The front is the side from which the points run clockwise. `None` if they lie on a line.
    pub fn through([a, b, c]: [DVec3; 3]) -> Option<Self> {
        let normal = (a - b).cross(c - b).try_normalize()?;
        Some(Self { normal, distance: normal.dot(b) })
    }

    pub fn height(self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.distance
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, distance: -self.distance }
    }

    pub fn is_axial(self) -> bool {
        self.normal.abs().max_element() > 1.0 - 1e-12
    }

    pub fn is_same(self, other: Self) -> bool {
        self.normal.abs_diff_eq(other.normal, 1e-7)
            && (self.distance - other.distance).abs() < ON_PLANE
    }

    /// A square on the plane that is larger than any map, anticlockwise from the front.
    pub fn sheet(self) -> Vec<DVec3> {
        let across = self.normal.cross(DVec3::AXES[self.normal.abs().min_position()]).normalize();
        let along = self.normal.cross(across);
        let corners = [across + along, along - across, -across - along, across - along];
        let reach = 4.0 * f64::from(MAX_COORDINATE);
        corners.map(|corner| self.normal * self.distance + corner * reach).to_vec()
    }

    /// The part of the polygon behind the plane; empty if there is none. One on the plane is kept.
    pub fn clip(self, polygon: Vec<DVec3>) -> Vec<DVec3> {
        if polygon.iter().all(|&corner| self.height(corner) <= ON_PLANE) {
            return polygon;
        }
        if polygon.iter().all(|&corner| self.height(corner) >= -ON_PLANE) {
            return Vec::new();
        }
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (from, to) in edges(&polygon) {
            let (start, end) = (self.height(from), self.height(to));
            if start <= ON_PLANE {
                kept.push(from);
            }
            if start.min(end) < -ON_PLANE && start.max(end) > ON_PLANE {
                kept.push(from + (to - from) * (start / (start - end)));
            }
        }
        kept
    }
}

pub(crate) fn edges(polygon: &[DVec3]) -> impl Iterator<Item = (DVec3, DVec3)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}
