//! A short cut for short traces, which are nearly all that movement asks for.
//!
//! Each cell of a grid has a copy of the tree without the planes that miss the cell.
//! Most copies are a few nodes deep, where the whole tree is dozens.

use crate::tree::{Link, Tree};
use fragmime_core::{Aabb, Vec3};
use glam::UVec3;
use std::collections::HashMap;

const SMALLEST_CELL: f32 = 32.0;
const MAX_CELLS: u64 = 1 << 20;
/// The longest trace that is served. A cell's tree is good for this far past its upper faces.
const REACH: Vec3 = Vec3::new(32.0, 32.0, 40.0);
/// Covers rounding in finding a cell and in testing a plane.
const SLACK: Vec3 = Vec3::splat(0.25);
/// Bounds the time that a tangled tree takes. The cells that are left keep larger trees.
const MAX_VISITS: usize = 8_000_000;

pub(crate) struct Grid {
    whole: Link,
    corner: Vec3,
    cells_per_unit: f32,
    counts: UVec3,
    roots: Vec<Link>,
}

impl Grid {
    pub fn new(tree: &mut Tree, whole: Link, bounds: Aabb) -> Self {
        let counts_of = |cell: f32| (bounds.size() / cell).as_uvec3() + 1;
        let mut cell = SMALLEST_CELL;
        while counts_of(cell).as_u64vec3().element_product() > MAX_CELLS {
            cell *= 2.0;
        }
        let counts = counts_of(cell);
        let roots = vec![whole; counts.element_product() as usize];
        let mut grid =
            Self { whole, corner: bounds.min, cells_per_unit: 1.0 / cell, counts, roots };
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
    pub fn root_for(&self, start: Vec3, end: Vec3) -> Link {
        if (end - start).abs().cmple(REACH).all() {
            self.root_at(start.min(end))
        } else {
            self.whole
        }
    }

    #[inline]
    pub fn root_at(&self, point: Vec3) -> Link {
        let place = (point - self.corner) * self.cells_per_unit;
        let cell = place.as_ivec3().as_uvec3();
        if place.cmpge(Vec3::ZERO).all() && cell.cmplt(self.counts).all() {
            self.roots[self.index(cell)]
        } else {
            self.whole
        }
    }

    #[inline]
    fn index(&self, cell: UVec3) -> usize {
        ((cell.z * self.counts.y + cell.y) * self.counts.x + cell.x) as usize
    }

    /// Halves the block of cells, so that each tree is pruned from one that is already small.
    fn fill(&mut self, pruner: &mut Pruner, root: Link, from: UVec3, to: UVec3) {
        let [min, max] = [from, to].map(|cell| self.corner + cell.as_vec3() / self.cells_per_unit);
        let root = pruner.prune(root, Aabb::new(min, max + REACH).grown(SLACK));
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
        let height = node.height(&bounds.centre().to_array());
        if height.abs() > node.normal.abs().dot(bounds.size()) / 2.0 {
            return self.prune(node.children[usize::from(height < 0.0)], bounds);
        }
        let children = node.children.map(|child| self.prune(child, bounds));
        if children[0] == children[1] {
            return children[0];
        }
        let plane = node.normal.extend(node.distance).to_array().map(f32::to_bits);
        let entry = self.known.entry((plane, children));
        *entry.or_insert_with(|| self.tree.join(node.normal, node.distance, children))
    }
}
