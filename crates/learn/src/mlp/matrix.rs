//! Small matrices, laid out so that their products need no packing and no ragged ends.

use crate::lanes::{Block, LANES};
use fearless_simd::{f32x16, prelude::*};

/// Panels of `LANES` columns, each stored a row at a time. Zeros pad both sides to whole blocks.
#[derive(Clone)]
pub(super) struct Matrix {
    height: usize,
    pub blocks: Vec<Block>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let height = rows.max(1).next_multiple_of(LANES);
        Self { height, blocks: vec![Block::default(); height * columns.max(1).div_ceil(LANES)] }
    }

    #[inline(always)]
    pub fn panels(&self) -> std::slice::ChunksExact<'_, Block> {
        self.blocks.chunks_exact(self.height)
    }

    #[inline(always)]
    pub fn panels_mut(&mut self) -> std::slice::ChunksExactMut<'_, Block> {
        self.blocks.chunks_exact_mut(self.height)
    }

    #[inline(always)]
    pub fn write_row(&mut self, row: usize, values: &[f32]) {
        for (panel, values) in values.chunks(LANES).enumerate() {
            copy(values, &mut self.blocks[panel * self.height + row].0[..values.len()]);
        }
    }

    #[inline(always)]
    pub fn read_row(&self, row: usize, values: &mut [f32]) {
        for (panel, values) in values.chunks_mut(LANES).enumerate() {
            copy(&self.blocks[panel * self.height + row].0[..values.len()], values);
        }
    }

    pub fn clear_rows_from(&mut self, row: usize) {
        self.panels_mut().for_each(|panel| panel[row..].fill(Block::default()));
    }

    /// Becomes `aᵀ`.
    #[inline(always)]
    pub fn set_transpose(&mut self, a: &Self) {
        for (across, panel) in self.panels_mut().enumerate() {
            for (to, a) in squares_mut(panel).iter_mut().zip(a.panels()) {
                for (row, from) in squares(a)[across].iter().enumerate() {
                    to.iter_mut().zip(from.0).for_each(|(to, value)| to.0[row] = value);
                }
            }
        }
    }

    /// Becomes `a b`.
    #[inline(always)]
    pub fn set_product<S: Simd>(&mut self, simd: S, a: &Self, b: &Self) {
        if has_wide_registers::<S>() {
            self.sum_product::<S, 8>(simd, a, b);
        } else {
            self.sum_product::<S, 4>(simd, a, b);
        }
    }

    #[inline(always)]
    fn sum_product<S: Simd, const TILE: usize>(&mut self, simd: S, a: &Self, b: &Self) {
        for (panel, b) in self.panels_mut().zip(b.panels()) {
            for (index, tile) in panel.as_chunks_mut().0.iter_mut().enumerate() {
                let mut sums = Tile::<S, TILE>::zeros(simd);
                for (across, b) in squares(b).iter().enumerate() {
                    let a = &a.blocks[across * a.height + index * TILE..][..TILE];
                    for (k, b) in b.iter().enumerate() {
                        sums.add(std::array::from_fn(|row| a[row].0[k]), b);
                    }
                }
                sums.store(tile);
            }
        }
    }

    /// Becomes `aᵀ b`.
    #[inline(always)]
    pub fn set_transposed_product<S: Simd>(&mut self, simd: S, a: &Self, b: &Self) {
        if has_wide_registers::<S>() {
            self.sum_transposed_product::<S, 8>(simd, a, b);
        } else {
            self.sum_transposed_product::<S, 4>(simd, a, b);
        }
    }

    #[inline(always)]
    fn sum_transposed_product<S: Simd, const TILE: usize>(&mut self, simd: S, a: &Self, b: &Self) {
        for (panel, b) in self.panels_mut().zip(b.panels()) {
            for (square, a) in squares_mut(panel).iter_mut().zip(a.panels()) {
                for (index, tile) in square.as_chunks_mut().0.iter_mut().enumerate() {
                    let mut sums = Tile::<S, TILE>::zeros(simd);
                    for (a, b) in a.iter().zip(b) {
                        sums.add(a.0.as_chunks().0[index], b);
                    }
                    sums.store(tile);
                }
            }
        }
    }
}

/// It takes eight registers of sums to keep the multipliers busy, and more would not fit in AVX2's.
#[inline(always)]
fn has_wide_registers<S: Simd>() -> bool {
    S::f32s::LEN >= LANES
}

/// A whole block is copied without a call.
#[inline(always)]
fn copy(from: &[f32], to: &mut [f32]) {
    match (from.first_chunk::<LANES>(), to.first_chunk_mut()) {
        (Some(from), Some(to)) => *to = *from,
        _ => to.copy_from_slice(from),
    }
}

#[inline(always)]
fn squares(panel: &[Block]) -> &[[Block; LANES]] {
    panel.as_chunks().0
}

#[inline(always)]
fn squares_mut(panel: &mut [Block]) -> &mut [[Block; LANES]] {
    panel.as_chunks_mut().0
}

/// The rows of a product that are summed at once.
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
