//! The surfaces that a plan of the level shows, recovered from the tree.

use crate::polygon::Plane;
use crate::tree::{Link, Node, Tree};
use crate::{Contents, Hull, MoverKind, World};
use fragmime_core::Vec3;
use glam::DVec3;

/// The steepest slope that a player can stand on.
const MIN_NORMAL_Z: f32 = 0.7;

/// A convex piece of an upward-facing surface.
#[derive(Clone, Debug, PartialEq)]
pub struct Floor {
    /// Anticlockwise from above.
    pub corners: Vec<Vec3>,
    /// `Solid` for ground, or the liquid whose surface it is.
    pub contents: Contents,
}

impl Floor {
    pub fn centre(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / self.corners.len() as f32
    }
}

impl World {
    /// The upward-facing surfaces inside the level, lowest first.
    pub fn floors(&self) -> Vec<Floor> {
        let mut floors = self.floors_of(0, Vec3::ZERO);
        for wall in self.layout().movers.iter().filter(|mover| mover.kind == MoverKind::Wall) {
            floors.extend(self.floors_of(wall.model, wall.stops[0].offset));
        }
        // Map text still has the outside of its roof, which is all that lies under no ceiling.
        if self.layout().spawns.iter().all(|spawn| self.is_covered(spawn.origin))
            && floors.iter().any(|floor| self.is_covered(floor.centre()))
        {
            floors.retain(|floor| self.is_covered(floor.centre()));
        }
        floors.sort_by(|one, other| one.centre().z.total_cmp(&other.centre().z));
        floors
    }

    fn is_covered(&self, point: Vec3) -> bool {
        let top = point.with_z(self.bounds().max.z + 64.0);
        self.trace(Hull::Point, point + Vec3::Z * 0.5, top).fraction < 1.0
    }

    fn floors_of(&self, model: usize, offset: Vec3) -> Vec<Floor> {
        let bounds = self.model_bounds(model).unwrap_or_default().grown(Vec3::ONE);
        let walls = DVec3::AXES.into_iter().flat_map(|normal| {
            let at = |corner: Vec3| Plane { normal, distance: normal.dot(corner.as_dvec3()) };
            [at(bounds.max), at(bounds.min).flipped()]
        });
        let mut survey = Survey {
            tree: &self.tree,
            cell: walls.collect(),
            offset,
            floors: Vec::new(),
            cuts_left: 1000 * self.tree.nodes.len(),
        };
        survey.visit(self.root(model, Hull::Point));
        survey.floors
    }
}

struct Survey<'a> {
    tree: &'a Tree,
    /// The current node's space lies behind all of these.
    cell: Vec<Plane>,
    offset: Vec3,
    floors: Vec<Floor>,
    /// Far more than a real map takes; it ends the survey of a tangled one.
    cuts_left: usize,
}

impl Survey<'_> {
    fn visit(&mut self, link: Link) {
        let Some(node) = self.spend(link, self.cell.len()) else { return };
        let plane = plane_of(&node);
        let [front, back] = node.children;
        if node.normal.z >= MIN_NORMAL_Z {
            self.add_floors(plane, front, back);
        } else if node.normal.z <= -MIN_NORMAL_Z {
            self.add_floors(plane.flipped(), back, front);
        }
        for (child, wall) in [(front, plane.flipped()), (back, plane)] {
            self.cell.push(wall);
            self.visit(child);
            self.cell.pop();
        }
    }

    fn add_floors(&mut self, plane: Plane, above: Link, below: Link) {
        let sheet = self.cell.iter().fold(plane.sheet(), |sheet, wall| wall.clip(sheet));
        for (piece, over) in self.sort(above, sheet) {
            if matches!(over, Contents::Solid | Contents::Sky) {
                continue;
            }
            for (piece, contents) in self.sort(below, piece) {
                if contents == Contents::Solid || contents.is_liquid() && over == Contents::Empty {
                    let corners = piece.iter().map(|it| it.as_vec3() + self.offset).collect();
                    self.floors.push(Floor { corners, contents });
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
        let node = self.tree.nodes.get(link.index())?;
        self.cuts_left = self.cuts_left.checked_sub(cuts)?;
        Some(*node)
    }
}

fn plane_of(node: &Node) -> Plane {
    Plane { normal: node.normal.as_dvec3(), distance: node.distance.into() }
}
