//! Convex volumes, and cutting and growing them.

use crate::Contents;
use crate::polygon::{ON_PLANE, Plane, edges};
use crate::tree::MAX_COORDINATE;
use fragmime_core::Aabb;
use glam::DVec3;

/// How far a shot enters a sky brush.
const SKY_DEPTH: f64 = 0.25;

#[derive(Clone)]
pub(super) struct Face {
    pub plane: Plane,
    corners: Vec<DVec3>,
    /// The tree has already been split here.
    pub used: bool,
}

#[derive(Clone)]
pub(super) struct Brush {
    pub faces: Vec<Face>,
    pub contents: Contents,
    min: DVec3,
    max: DVec3,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Front,
    Back,
    Both,
}

impl Brush {
    /// The space behind all the planes; `None` if that is empty or endless.
    pub fn enclosed_by(planes: &[Plane], contents: Contents) -> Option<Self> {
        let mut distinct: Vec<Plane> = Vec::new();
        for &plane in planes {
            if !distinct.iter().any(|other| other.is_same(plane)) {
                distinct.push(plane);
            }
        }
        let faces = distinct.iter().map(|&plane| {
            let corners = distinct.iter().fold(plane.sheet(), |sheet, other| other.clip(sheet));
            Face { plane, corners, used: false }
        });
        let brush = Self::new(faces.collect(), contents)?;
        let reach = brush.min.abs().max(brush.max.abs()).max_element();
        (reach <= 2.0 * f64::from(MAX_COORDINATE)).then_some(brush)
    }

    fn new(mut faces: Vec<Face>, contents: Contents) -> Option<Self> {
        faces.retain(|face| face.corners.len() >= 3);
        let corners = || faces.iter().flat_map(|face| face.corners.iter().copied());
        let (min, max) = (corners().reduce(DVec3::min)?, corners().reduce(DVec3::max)?);
        (faces.len() >= 4).then_some(Self { faces, contents, min, max })
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::new(self.min.as_vec3(), self.max.as_vec3())
    }

    /// Where the origin of `shape` is when the shape overlaps the brush.
    pub fn swept_by(&self, shape: Aabb) -> Option<Self> {
        let planes = self.bevelled().map(|Plane { normal, distance }| {
            let margin = (-normal * shape.min.as_dvec3()).max(-normal * shape.max.as_dvec3());
            Plane { normal, distance: distance + margin.element_sum() }
        });
        Self::enclosed_by(&planes.collect::<Vec<_>>(), Contents::Solid)
    }

    /// The planes of the faces, and then the others on which a box can rest. Some come twice.
    pub fn bevelled(&self) -> impl Iterator<Item = Plane> {
        let faces = self.faces.iter().map(|face| face.plane.normal);
        let axes = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let normals = faces.chain(axes).chain(self.edge_bevels());
        normals.map(|normal| Plane { normal, distance: self.reach(normal) })
    }

    /// The normals at which an edge of a box can rest on an edge of the brush.
    fn edge_bevels(&self) -> impl Iterator<Item = DVec3> {
        self.faces.iter().flat_map(|face| edges(&face.corners)).flat_map(move |(from, to)| {
            // Each edge is met in both directions, which gives both signs.
            let normals = DVec3::AXES.into_iter().map(move |axis| (to - from).cross(axis));
            normals
                .filter(|normal| normal.length() > ON_PLANE)
                .map(DVec3::normalize)
                .filter(move |&normal| self.reach(normal) < normal.dot(from) + ON_PLANE)
        })
    }

    /// The brush without its skin, as a solid.
    pub fn solid_core(&self) -> Option<Self> {
        let inset = |face: &Face| Plane { distance: face.plane.distance - SKY_DEPTH, ..face.plane };
        Self::enclosed_by(&self.faces.iter().map(inset).collect::<Vec<_>>(), Contents::Solid)
    }

    fn reach(&self, direction: DVec3) -> f64 {
        let corners = self.faces.iter().flat_map(|face| &face.corners);
        corners.map(|corner| corner.dot(direction)).fold(f64::MIN, f64::max)
    }

    /// Adds to `scanned` the faces that it has to look at, which is none if the bounds tell.
    pub fn side_of(&self, plane: Plane, scanned: &mut usize) -> Side {
        let side = |lowest: f64, highest: f64| match (lowest < -ON_PLANE, highest > ON_PLANE) {
            (true, true) => Side::Both,
            (true, false) => Side::Back,
            (false, _) => Side::Front,
        };
        let centre = plane.height(self.min.midpoint(self.max));
        let radius = plane.normal.abs().dot(self.max - self.min) / 2.0;
        match side(centre - radius, centre + radius) {
            Side::Both if !plane.is_axial() => {
                *scanned += self.faces.len();
                let [behind, before] = [-plane.normal, plane.normal].map(|way| self.reach(way));
                side(-behind - plane.distance, before - plane.distance)
            }
            side => side,
        }
    }

    /// The parts in front of the plane and behind it.
    pub fn split(mut self, plane: Plane) -> [Option<Self>; 2] {
        for face in &mut self.faces {
            face.used |= face.plane.is_same(plane) || face.plane.is_same(plane.flipped());
        }
        match self.side_of(plane, &mut 0) {
            Side::Front => [Some(self), None],
            Side::Back => [None, Some(self)],
            Side::Both => [self.behind(plane.flipped()), self.behind(plane)],
        }
    }

    fn behind(&self, plane: Plane) -> Option<Self> {
        let cut = self.faces.iter().fold(plane.sheet(), |sheet, face| face.plane.clip(sheet));
        let clip = |face: &Face| Face { corners: plane.clip(face.corners.clone()), ..*face };
        let faces = self.faces.iter().map(clip).chain([Face { plane, corners: cut, used: true }]);
        Self::new(faces.collect(), self.contents)
    }
}
