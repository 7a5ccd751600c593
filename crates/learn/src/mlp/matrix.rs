//! Matrix products on a layout that needs no packing and has no ragged ends.
//!
//! A matrix is panels of `LANES` columns, each stored a row at a time. Zeros pad it to whole blocks.

use crate::lanes::{Block, LANES};
use fearless_simd::{f32x16, prelude::*};

/// Products work on a multiple of this many rows.
pub(super) const ROW_STEP: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Matrix<'a> {
    pub blocks: &'a [Block],
    /// The rows of each panel.
    pub height: usize,
}

impl<'a> Matrix<'a> {
    #[inline(always)]
    fn panels(self) -> std::slice::ChunksExact<'a, Block> {
        self.blocks.chunks_exact(self.height)
    }

    #[inline(always)]
    pub fn read_row(self, row: usize, values: &mut [f32]) {
        let chunks = values.as_chunks_mut().0.iter_mut();
        chunks.zip(self.panels()).for_each(|(values, panel)| *values = panel[row].0);
    }

    /// `out` is as high as this is wide.
    #[inline(always)]
    pub fn transpose(self, out: &mut [Block]) {
        let width = self.blocks.len() / self.height * LANES;
        for (across, panel) in out.chunks_exact_mut(width).enumerate() {
            for (to, from) in panel.as_chunks_mut::<LANES>().0.iter_mut().zip(self.panels()) {
                for (row, from) in squares(from)[across].iter().enumerate() {
                    to.iter_mut().zip(from.0).for_each(|(to, value)| to.0[row] = value);
                }
            }
        }
    }

    /// Sets the first `rows` of `out`, which is as high as this, to those of `self b`.
    #[inline(always)]
    pub fn product<S: Simd>(self, simd: S, b: Matrix, rows: usize, out: &mut [Block]) {
        if has_wide_registers::<S>() {
            self.tiled_product::<S, 8>(simd, b, rows, out);
        } else {
            self.tiled_product::<S, 4>(simd, b, rows, out);
        }
    }

    #[inline(always)]
    fn tiled_product<S: Simd, const TILE: usize>(
        self,
        simd: S,
        b: Matrix,
        rows: usize,
        out: &mut [Block],
    ) {
        for (panel, b) in out.chunks_exact_mut(self.height).zip(b.panels()) {
            for (index, tile) in panel[..rows].as_chunks_mut().0.iter_mut().enumerate() {
                let mut sums = Tile::<S, TILE>::zeros(simd);
                for (across, b) in squares(b).iter().enumerate() {
                    let a = &self.blocks[across * self.height + index * TILE..][..TILE];
                    for (k, b) in b.iter().enumerate() {
                        sums.add(std::array::from_fn(|row| a[row].0[k]), b);
                    }
                }
                sums.store(tile);
            }
        }
    }

    /// Adds `selfᵀ b`, of the first `rows` of both, to `out`.
    #[inline(always)]
    pub fn add_transposed_product<S: Simd>(
        self,
        simd: S,
        b: Matrix,
        rows: usize,
        out: &mut [Block],
    ) {
        if has_wide_registers::<S>() {
            self.add_tiled::<S, 8>(simd, b, rows, out);
        } else {
            self.add_tiled::<S, 4>(simd, b, rows, out);
        }
    }

    #[inline(always)]
    fn add_tiled<S: Simd, const TILE: usize>(
        self,
        simd: S,
        b: Matrix,
        rows: usize,
        out: &mut [Block],
    ) {
        let width = self.blocks.len() / self.height * LANES;
        for (panel, b) in out.chunks_exact_mut(width).zip(b.panels()) {
            for (square, a) in panel.as_chunks_mut::<LANES>().0.iter_mut().zip(self.panels()) {
                for (index, tile) in square.as_chunks_mut().0.iter_mut().enumerate() {
                    let mut sums = Tile::<S, TILE>::load(simd, tile);
                    for (a, b) in a[..rows].iter().zip(b) {
                        sums.add(a.0.as_chunks().0[index], b);
                    }
                    sums.store(tile);
                }
            }
        }
    }

    /// Adds `x self` to `out`, for a row `x` given by its entries that are not zero.
    #[inline(always)]
    pub fn add_sparse_product<S: Simd>(self, simd: S, x: &[(u32, f32)], out: &mut [Block]) {
        let (fours, rest) = out.as_chunks_mut::<4>();
        let done = fours.len() * 4;
        for (index, out) in fours.iter_mut().enumerate() {
            self.add_sparse_panels(simd, x, index * 4, out);
        }
        for (index, out) in rest.iter_mut().enumerate() {
            self.add_sparse_panels(simd, x, done + index, std::array::from_mut(out));
        }
    }

    #[inline(always)]
    fn add_sparse_panels<S: Simd, const PANELS: usize>(
        self,
        simd: S,
        x: &[(u32, f32)],
        first: usize,
        out: &mut [Block; PANELS],
    ) {
        let panels: [&[Block]; PANELS] =
            std::array::from_fn(|at| &self.blocks[(first + at) * self.height..][..self.height]);
        let mut sums = Tile::<S, PANELS>::load(simd, out);
        for &(row, factor) in x {
            for (sum, panel) in sums.rows.iter_mut().zip(panels) {
                *sum = panel[row as usize].load(simd).mul_add(factor, *sum);
            }
        }
        sums.store(out);
    }
}

#[inline(always)]
pub(super) fn write_row(blocks: &mut [Block], height: usize, row: usize, values: &[f32]) {
    let panels = blocks.chunks_exact_mut(height);
    panels.zip(values.as_chunks().0).for_each(|(panel, values)| panel[row].0 = *values);
}

/// It takes eight registers of sums to keep the multipliers busy, and more would not fit in AVX2's.
#[inline(always)]
fn has_wide_registers<S: Simd>() -> bool {
    S::f32s::LEN >= LANES
}

#[inline(always)]
fn squares(panel: &[Block]) -> &[[Block; LANES]] {
    panel.as_chunks().0
}

/// The blocks of a product that are summed at once.
struct Tile<S: Simd, const TILE: usize> {
    simd: S,
    rows: [f32x16<S>; TILE],
}

impl<S: Simd, const TILE: usize> Tile<S, TILE> {
    #[inline(always)]
    fn zeros(simd: S) -> Self {
        Self { simd, rows: [f32x16::splat(simd, 0.0); TILE] }
    }

    #[inline(always)]
    fn load(simd: S, blocks: &[Block; TILE]) -> Self {
        let mut tile = Self::zeros(simd);
        for (row, block) in tile.rows.iter_mut().zip(blocks) {
            *row = block.load(simd);
        }
        tile
    }

    #[inline(always)]
    fn add(&mut self, factors: [f32; TILE], block: &Block) {
        let block = block.load(self.simd);
        for (row, &factor) in self.rows.iter_mut().zip(&factors) {
            *row = block.mul_add(factor, *row);
        }
    }

    #[inline(always)]
    fn store(&self, blocks: &mut [Block; TILE]) {
        for (block, &row) in blocks.iter_mut().zip(&self.rows) {
            block.store(row);
        }
    }
}
