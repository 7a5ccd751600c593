//! The level's surfaces, recovered from the tree, so that every map format has them alike.

use crate::polygon::Plane;
use crate::tree::{Link, Node};
use crate::{Contents, Hull, World};
use fragmime_core::Vec3;
use glam::DVec3;

/// With these the survey of a tangled map ends, and the faces that are left go undrawn.
const CUTS_A_NODE: usize = 1000;
const MAX_CUTS: usize = 50_000_000;
/// So that there are at most half a million.
const CUTS_A_FACE: usize = 100;

/// A convex piece of a surface.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    /// Anticlockwise from the open side.
    pub corners: Vec<Vec3>,
    /// Toward the open side.
    pub normal: Vec3,
    /// What lies behind it: `Solid`, `Sky` or a liquid.
    pub contents: Contents,
    /// 0 for the level itself, or else a mover's.
    pub model: usize,
}

impl Face {
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.corners[1..].windows(2).map(|pair| [self.corners[0], pair[0], pair[1]])
    }

    fn point_before(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / self.corners.len() as f32 + self.normal * 0.5
    }
}

impl World {
    /// Every surface that faces the inside of the level, with the movers at rest.
    pub fn faces(&self) -> Vec<Face> {
        const ANY_NORMAL_Z: f32 = -2.0;
        let mut survey = Survey::new(self, ANY_NORMAL_Z);
        let mut faces = survey.faces_of(0, Vec3::ZERO);
        // Map text still has the outside of its walls.
        if self.layout().spawns.iter().all(|spawn| self.is_inside(spawn.origin))
            && faces.iter().any(|face| self.is_inside(face.point_before()))
        {
            faces.retain(|face| self.is_inside(face.point_before()));
        }
        for mover in &self.layout().movers {
            faces.extend(survey.faces_of(mover.model, mover.stops[0].offset));
        }
        faces
    }

    fn is_inside(&self, point: Vec3) -> bool {
        let bottom = point.with_z(self.bounds().min.z - 64.0);
        self.is_covered(point - Vec3::Z * 0.5)
            && self.trace(Hull::Point, point, bottom).fraction < 1.0
    }
}

/// Has one allowance of work, however many movers share a model.
pub(crate) struct Survey<'a> {
    world: &'a World,
    /// The current node's space lies behind all of these.
    cell: Vec<Plane>,
    offset: Vec3,
    model: usize,
    /// Faces whose normals point lower than this are not looked for.
    min_normal_z: f32,
    faces: Vec<Face>,
    cuts_left: usize,
}

impl<'a> Survey<'a> {
    pub fn new(world: &'a World, min_normal_z: f32) -> Self {
        let cuts_left = MAX_CUTS.min(CUTS_A_NODE * world.tree.nodes.len());
        let (cell, faces) = (Vec::new(), Vec::new());
        Self { world, cell, offset: Vec3::ZERO, model: 0, min_normal_z, faces, cuts_left }
    }

    pub fn faces_of(&mut self, model: usize, offset: Vec3) -> Vec<Face> {
        let bounds = self.world.model_bounds(model).unwrap_or_default().grown(Vec3::ONE);
        let walls = DVec3::AXES.into_iter().flat_map(|normal| {
            let at = |corner: Vec3| Plane { normal, distance: normal.dot(corner.as_dvec3()) };
            [at(bounds.max), at(bounds.min).flipped()]
        });
        (self.cell, self.model, self.offset) = (walls.collect(), model, offset);
        self.visit(self.world.root(model, Hull::Point));
        std::mem::take(&mut self.faces)
    }

    fn visit(&mut self, link: Link) {
        let Some(node) = self.spend(link, self.cell.len()) else { return };
        let plane = plane_of(&node);
        let [front, back] = node.children;
        if node.normal.z >= self.min_normal_z {
            self.add_faces(plane, front, back);
        }
        if -node.normal.z >= self.min_normal_z {
            self.add_faces(plane.flipped(), back, front);
        }
        for (child, wall) in [(front, plane.flipped()), (back, plane)] {
            self.cell.push(wall);
            self.visit(child);
            self.cell.pop();
        }
    }

    fn add_faces(&mut self, plane: Plane, above: Link, below: Link) {
        let sheet = self.cell.iter().fold(plane.sheet(), |sheet, wall| wall.clip(sheet));
        for (piece, over) in self.sort(above, sheet) {
            if matches!(over, Contents::Solid | Contents::Sky) {
                continue;
            }
            for (piece, contents) in self.sort(below, piece) {
                if contents == Contents::Solid
                    || contents != Contents::Empty && over == Contents::Empty
                {
                    let corners = piece.iter().map(|it| it.as_vec3() + self.offset).collect();
                    let normal = plane.normal.as_vec3();
                    self.faces.push(Face { corners, normal, contents, model: self.model });
                    self.cuts_left = self.cuts_left.saturating_sub(CUTS_A_FACE);
                }
            }
        }
    }

    /// Cuts the polygon into the leaves that it passes through.
    fn sort(&mut self, root: Link, polygon: Vec<DVec3>) -> Vec<(Vec<DVec3>, Contents)> {
        let (mut pending, mut pieces) = (vec![(root, polygon)], Vec::new());
        while let Some((link, polygon)) = pending.pop() {
            if polygon.len() < 3 {
                continue;
            }
            if link.is_leaf() {
                pieces.push((polygon, link.contents()));
            } else if let Some(node) = self.spend(link, 1) {
                let plane = plane_of(&node);
                pending.push((node.children[0], plane.flipped().clip(polygon.clone())));
                pending.push((node.children[1], plane.clip(polygon)));
            }
        }
        pieces
    }

    fn spend(&mut self, link: Link, cuts: usize) -> Option<Node> {
        let node = self.world.tree.nodes.get(link.index())?;
        self.cuts_left = self.cuts_left.checked_sub(cuts)?;
        Some(*node)
    }
}

fn plane_of(node: &Node) -> Plane {
    Plane { normal: node.normal.as_dvec3(), distance: node.distance.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_faces_of_an_arena_close_it_in_and_part_the_open_from_what_they_name() {
        let world = World::load(include_bytes!("../../../maps/millrace.map"), "millrace").unwrap();
        let faces: Vec<_> = world.faces().into_iter().filter(|face| face.model == 0).collect();
        let (mut facing, mut total) = (Vec3::ZERO, 0.0);
        for face in &faces {
            let area: Vec3 = face.triangles().map(|[a, b, c]| (b - a).cross(c - a)).sum();
            assert!(area.dot(face.normal) > 0.0);
            assert_eq!(world.contents(face.point_before() - face.normal * 0.51), face.contents);
            assert!(!world.is_solid(Hull::Point, face.point_before()));
            if !face.contents.is_liquid() {
                (facing, total) = (facing + area, total + area.length());
            }
        }
        assert!(faces.iter().any(|face| face.contents.is_liquid()));
        assert!(facing.length() < total * 1e-3, "{facing} of {total}");
    }
}
