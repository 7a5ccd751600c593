//! A grid that lists, for each cell, the brushes that a short trace from there can touch.

use super::Brush;
use fragmime_core::{Aabb, Vec3};
use glam::UVec3;

const SMALLEST_CELL: f32 = 48.0;
const MAX_CELLS: u64 = 1 << 18;
const MAX_ENTRIES: u64 = 1 << 23;
/// The longest trace that one cell serves.
pub(super) const REACH: f32 = 24.0;
/// No traced box reaches farther from its origin; a unit more covers rounding.
const LARGEST_SHAPE: Aabb = Aabb::new(Vec3::new(-17.0, -17.0, -25.0), Vec3::new(17.0, 17.0, 33.0));

/// The outermost cells go on for ever.
pub(super) struct Cells {
    corner: Vec3,
    cells_per_unit: f32,
    counts: UVec3,
    /// Where each cell's part of `entries` begins, and then their number.
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl Cells {
    pub fn new(brushes: &[Brush], bounds: Aabb) -> Self {
        let mut cells = Self::empty(bounds, SMALLEST_CELL);
        while cells.counts != UVec3::ONE && !cells.has_room_for(brushes) {
            cells = Self::empty(bounds, 2.0 / cells.cells_per_unit);
        }
        let mut lists = vec![Vec::new(); cells.counts.element_product() as usize];
        for (index, brush) in brushes.iter().enumerate() {
            let [from, to] = cells.span(brush);
            for (y, z) in (from.z..=to.z).flat_map(|z| (from.y..=to.y).map(move |y| (y, z))) {
                for x in from.x..=to.x {
                    lists[cells.index(UVec3::new(x, y, z))].push(index as u32);
                }
            }
        }
        for list in lists {
            cells.entries.extend(list);
            cells.starts.push(cells.entries.len() as u32);
        }
        cells
    }

    /// For a trace of at most [`REACH`] along each axis, whose ends' lowest corner is `from`.
    #[inline]
    pub fn near(&self, from: Vec3) -> &[u32] {
        let index = self.index(self.cell(from));
        &self.entries[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    fn empty(bounds: Aabb, cell: f32) -> Self {
        let counts = (bounds.size() / cell).as_uvec3() + 1;
        let (starts, entries) = (vec![0], Vec::new());
        Self { corner: bounds.min, cells_per_unit: 1.0 / cell, counts, starts, entries }
    }

    fn has_room_for(&self, brushes: &[Brush]) -> bool {
        let volume = |size: UVec3| size.as_u64vec3().element_product();
        let spans = brushes.iter().map(|brush| self.span(brush));
        volume(self.counts) <= MAX_CELLS
            && spans.map(|[from, to]| volume((to + 1).saturating_sub(from))).sum::<u64>()
                <= MAX_ENTRIES
    }

    fn span(&self, brush: &Brush) -> [UVec3; 2] {
        let Aabb { min, max } = brush.bounds;
        [min - LARGEST_SHAPE.max - REACH, max - LARGEST_SHAPE.min].map(|corner| self.cell(corner))
    }

    #[inline]
    fn cell(&self, point: Vec3) -> UVec3 {
        ((point - self.corner) * self.cells_per_unit).as_uvec3().min(self.counts - 1)
    }

    #[inline]
    fn index(&self, cell: UVec3) -> usize {
        ((cell.z * self.counts.y + cell.y) * self.counts.x + cell.x) as usize
    }
}
