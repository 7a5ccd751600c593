//! A short cut for short traces, which are nearly all that movement asks for.
//!
//! Each cell of a grid has a copy of the tree without the planes that miss the cell.
//! Most copies are a few nodes deep, where the whole tree is dozens.

use crate::Hull;
use crate::tree::{Link, Tree};
use fragmime_core::{Aabb, Vec3};
use glam::{UVec3, Vec3A};
use std::collections::HashMap;

const MAX_CELLS: u64 = 1 << 20;
/// Covers rounding in finding a cell and in testing a plane.
const SLACK: Vec3 = Vec3::splat(0.25);
/// Bounds the time that a tangled tree takes. The cells that are left keep larger trees.
const MAX_VISITS: usize = 8_000_000;

const SOLIDS: Mesh = Mesh { smallest_cell: 32.0, reach: Vec3A::new(32.0, 32.0, 40.0) };
/// Nearly all of its cells are dry, so they can be few, and reach from a player's feet to their eyes.
const LIQUIDS: Mesh = Mesh { smallest_cell: 64.0, reach: Vec3A::new(16.0, 16.0, 64.0) };

struct Mesh {
    smallest_cell: f32,
    /// The longest trace that is served. A cell's tree is good for this far past its upper faces.
    reach: Vec3A,
}

/// Those of a level.
pub(crate) struct Grids {
    hulls: [Grid; 2],
    /// Of a tree in which all else is empty.
    pub liquids: Grid,
}

impl Grids {
    /// `roots` are for points and for players.
    pub fn new(tree: &mut Tree, roots: [Link; 2], bounds: Aabb) -> Self {
        let liquids = tree.only_liquids(roots[Hull::Point.tree()], &mut HashMap::new());
        Self {
            hulls: roots.map(|root| Grid::new(tree, root, bounds, SOLIDS)),
            liquids: Grid::new(tree, liquids, bounds, LIQUIDS),
        }
    }

    #[inline]
    pub fn of(&self, hull: Hull) -> &Grid {
        &self.hulls[hull.tree()]
    }
}

pub(crate) struct Grid {
    whole: Link,
    reach: Vec3A,
    corner: Vec3A,
    side: f32,
    cells_per_unit: f32,
    counts: UVec3,
    roots: Vec<Link>,
}

/// A tree, and the box in which it is right.
pub(crate) struct Cell {
    pub root: Link,
    min: Vec3A,
    max: Vec3A,
}

impl Cell {
    pub const NOWHERE: Self = Self { root: Link::EMPTY, min: Vec3A::ONE, max: Vec3A::ZERO };

    #[inline(always)]
    pub fn holds(&self, start: Vec3A, end: Vec3A) -> bool {
        let inside = |point: Vec3A| self.min.cmple(point) & point.cmple(self.max);
        (inside(start) & inside(end)).all()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.root == Link::EMPTY
    }
}

impl Grid {
    fn new(tree: &mut Tree, whole: Link, bounds: Aabb, mesh: Mesh) -> Self {
        let counts_of = |cell: f32| (bounds.size() / cell).as_uvec3() + 1;
        let mut cell = mesh.smallest_cell;
        while counts_of(cell).as_u64vec3().element_product() > MAX_CELLS {
            cell *= 2.0;
        }
        let counts = counts_of(cell);
        let roots = vec![whole; counts.element_product() as usize];
        let mut grid = Self {
            whole,
            reach: mesh.reach,
            corner: bounds.min.into(),
            side: cell,
            cells_per_unit: 1.0 / cell,
            counts,
            roots,
        };
        grid.fill(
            &mut Pruner { tree, known: HashMap::new(), visits: 0 },
            whole,
            UVec3::ZERO,
            counts,
        );
        grid
    }

    /// A tree that is right for the whole line.
    #[inline]
    pub fn root_for(&self, start: Vec3A, end: Vec3A) -> Link {
        if (end - start).abs().cmple(self.reach).all() {
            self.root_at(start.min(end))
        } else {
            self.whole
        }
    }

    #[inline]
    pub fn root_at(&self, point: Vec3A) -> Link {
        self.locate(point).map_or(self.whole, |cell| self.roots[self.index(cell)])
    }

    /// The cell that is right for at least half of the reach on every side of the point.
    #[inline(always)]
    pub fn cell_around(&self, point: Vec3A) -> Cell {
        let Some(cell) = self.locate(point - self.reach * 0.5) else { return Cell::NOWHERE };
        let min = self.corner + cell.as_ivec3().as_vec3a() * self.side;
        Cell { root: self.roots[self.index(cell)], min, max: min + self.side + self.reach }
    }

    #[inline(always)]
    fn locate(&self, point: Vec3A) -> Option<UVec3> {
        let (cell, counts) = (floor((point - self.corner) * self.cells_per_unit), self.counts);
        (cell.x < counts.x && cell.y < counts.y && cell.z < counts.z).then_some(cell)
    }

    #[inline]
    fn index(&self, cell: UVec3) -> usize {
        ((cell.z * self.counts.y + cell.y) * self.counts.x + cell.x) as usize
    }

    /// Halves the block of cells, so that each tree is pruned from one that is already small.
    fn fill(&mut self, pruner: &mut Pruner, root: Link, from: UVec3, to: UVec3) {
        let [min, max] = [from, to].map(|cell| self.corner + cell.as_vec3a() * self.side);
        let root =
            pruner.prune(root, Aabb::new(min.into(), (max + self.reach).into()).grown(SLACK));
        let size = to - from;
        if root.is_leaf() || size == UVec3::ONE {
            for (y, z) in (from.z..to.z).flat_map(|z| (from.y..to.y).map(move |y| (y, z))) {
                let first = self.index(UVec3::new(from.x, y, z));
                self.roots[first..][..size.x as usize].fill(root);
            }
        } else {
            let axis = size.max_position();
            let half = UVec3::AXES[axis] * (size[axis] / 2);
            self.fill(pruner, root, from, to - UVec3::AXES[axis] * size[axis] + half);
            self.fill(pruner, root, from + half, to);
        }
    }
}

/// Rounds down, sooner than a cast does. What is negative, vast or no number comes out vast.
#[inline]
fn floor(place: Vec3A) -> UVec3 {
    // The sum's last bit is worth 1, so adding rounds, and leaves the whole number in the low bits.
    const SHIFT: f32 = (3 << 22) as f32;
    let nearest = place + SHIFT;
    let below = nearest - Vec3A::select((nearest - SHIFT).cmpgt(place), Vec3A::ONE, Vec3A::ZERO);
    below.to_array().map(|sum| sum.to_bits().wrapping_sub(SHIFT.to_bits())).into()
}

struct Pruner<'a> {
    tree: &'a mut Tree,
    /// Equal subtrees are stored once, which also reveals the planes that divide nothing.
    known: HashMap<([u32; 4], [Link; 2]), Link>,
    visits: usize,
}

impl Pruner<'_> {
    fn prune(&mut self, link: Link, bounds: Aabb) -> Link {
        self.visits += 1;
        let node = self.tree.nodes.get(link.index()).filter(|_| self.visits < MAX_VISITS);
        let Some(&node) = node else { return link };
        let height = node.height(bounds.centre().into());
        if height.abs() > node.normal.abs().dot(bounds.size().into()) / 2.0 {
            return self.prune(node.children[usize::from(height < 0.0)], bounds);
        }
        let children = node.children.map(|child| self.prune(child, bounds));
        if children[0] == children[1] {
            return children[0];
        }
        let plane = node.normal.extend(node.distance).to_array().map(f32::to_bits);
        let entry = self.known.entry((plane, children));
        *entry.or_insert_with(|| self.tree.join(node.normal.into(), node.distance, children))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floor_rounds_down_and_makes_nonsense_vast() {
        assert_eq!(floor(Vec3A::new(0.0, 0.99, 1.0)), UVec3::new(0, 0, 1));
        assert_eq!(floor(Vec3A::new(1.5, 2.5, 70_000.7)), UVec3::new(1, 2, 70_000));
        for nonsense in [-1e-3, -7.0, -1.3e7, -1e30, 5e6, 1e30, f32::INFINITY, f32::NAN] {
            assert!(u64::from(floor(Vec3A::splat(nonsense)).x) > MAX_CELLS, "{nonsense}");
        }
    }
}
