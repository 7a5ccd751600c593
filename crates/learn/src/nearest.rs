//! What the prototype learners share: finding the nearest prototype, and seeding them.

use crate::chance::{Rng, roulette};
use crate::lanes::{Block, LANES};
use crate::table::Table;
use fearless_simd::{Level, dispatch, f32x16, prelude::*, u32x16};
use rand::Rng as _;
use std::ops::Range;

#[inline]
pub(crate) fn squared_distance(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

/// The index of the nearest row, the first of equals.
pub(crate) fn nearest_row(table: &Table, point: &[f32]) -> usize {
    let mut best = (0, f32::INFINITY);
    for (index, row) in table.rows().enumerate() {
        let distance = squared_distance(row, point);
        if distance < best.1 {
            best = (index, distance);
        }
    }
    best.0
}

/// Moves `row` a `share` of the way to `target`.
#[inline]
pub(crate) fn pull(row: &mut [f32], target: &[f32], share: f32) {
    row.iter_mut().zip(target).for_each(|(value, target)| *value += share * (target - *value));
}

/// Points stored a coordinate at a time in blocks, so that distances to them vectorise.
///
/// No multiplication is fused with an addition, so every processor finds the same distances.
pub(crate) struct Packed {
    level: Level,
    width: usize,
    len: usize,
    /// Unused lanes of the last block are infinitely far away.
    blocks: Vec<Block>,
}

impl Packed {
    pub fn of(table: &Table) -> Self {
        Self::of_rows(table, 0..table.len())
    }

    pub fn of_rows(table: &Table, rows: Range<usize>) -> Self {
        let (width, len) = (table.width(), rows.len());
        let mut blocks = vec![Block([f32::INFINITY; LANES]); len.div_ceil(LANES) * width];
        for (index, row) in rows.map(|row| table.row(row)).enumerate() {
            for (column, &value) in row.iter().enumerate() {
                blocks[index / LANES * width + column].0[index % LANES] = value;
            }
        }
        Self { level: Level::new(), width, len, blocks }
    }

    pub fn set(&mut self, index: usize, point: &[f32]) {
        let block = &mut self.blocks[index / LANES * self.width..][..self.width];
        block.iter_mut().zip(point).for_each(|(lanes, &value)| lanes.0[index % LANES] = value);
    }

    #[inline(always)]
    fn block_distances<S: Simd>(&self, simd: S, block: usize, point: &[f32]) -> f32x16<S> {
        let mut sums = f32x16::splat(simd, 0.0);
        for (lanes, &value) in self.blocks[block * self.width..][..self.width].iter().zip(point) {
            let offsets = lanes.load(simd) - value;
            sums += offsets * offsets;
        }
        sums
    }

    /// Offers `visit` each point whose squared distance is under the bound it last returned.
    pub fn search(&self, point: &[f32], mut visit: impl FnMut(usize, f32) -> f32) {
        let mut bound = f32::INFINITY;
        dispatch!(self.level, simd => for block in 0..self.len.div_ceil(LANES) {
            let distances = self.block_distances(simd, block, point);
            let mut near = distances.simd_lt(bound).to_bitmask();
            while near != 0 {
                let lane = near.trailing_zeros() as usize;
                bound = visit(block * LANES + lane, distances[lane]);
                near &= (near - 1) & distances.simd_lt(bound).to_bitmask();
            }
        })
    }

    /// In order, the points whose squared distance is at most `limit`.
    pub fn within(&self, point: &[f32], limit: f32) -> Vec<usize> {
        let mut found = Vec::new();
        dispatch!(self.level, simd => for block in 0..self.len.div_ceil(LANES) {
            let mut near = self.block_distances(simd, block, point).simd_le(limit).to_bitmask();
            while near != 0 {
                found.push(block * LANES + near.trailing_zeros() as usize);
                near &= near - 1;
            }
        });
        found.retain(|&index| index < self.len);
        found
    }

    /// For each point, the index of the nearest of `rows`, the first of equals.
    pub fn nearest_of(&self, rows: &Table) -> Vec<usize> {
        let mut nearest = Vec::with_capacity(self.len + LANES);
        dispatch!(self.level, simd => for block in 0..self.len.div_ceil(LANES) {
            let mut least = f32x16::splat(simd, f32::INFINITY);
            let mut best = u32x16::splat(simd, 0);
            for index in 0..rows.len() {
                let distances = self.block_distances(simd, block, rows.row(index));
                let is_nearer = distances.simd_lt(least);
                least = is_nearer.select(distances, least);
                best = is_nearer.select(u32x16::splat(simd, index as u32), best);
            }
            nearest.extend(best.to_array().map(|index| index as usize));
        });
        nearest.truncate(self.len);
        nearest
    }

    /// Lowers each point's entry in `gaps`, which has whole blocks, to its squared distance from `point`.
    fn close_gaps(&self, point: &[f32], gaps: &mut [f32]) {
        let gaps = gaps.as_chunks_mut().0;
        dispatch!(self.level, simd => for (block, gaps) in gaps.iter_mut().enumerate() {
            let distances = self.block_distances(simd, block, point);
            let old = f32x16::load_array_ref(simd, gaps);
            distances.simd_lt(old).select(distances, old).store_array(gaps);
        })
    }
}

/// Up to `count` distinct rows, spread out by the k-means++ rule.
pub(crate) fn spread_seeds(table: &Table, count: usize, rng: &mut Rng) -> Table {
    let mut seeds = Table::new(table.width());
    let packed = Packed::of(table);
    let mut gaps = vec![f32::MAX; table.len().next_multiple_of(LANES)];
    let mut next = (!table.is_empty()).then(|| rng.gen_range(0..table.len()));
    while let Some(index) = next.filter(|_| seeds.len() < count) {
        seeds.push(table.row(index));
        packed.close_gaps(table.row(index), &mut gaps);
        next = draw_by_blocks(&gaps[..table.len()], rng);
    }
    seeds
}

/// A roulette in two stages, which is much quicker over many weights.
fn draw_by_blocks(weights: &[f32], rng: &mut Rng) -> Option<usize> {
    const BLOCK: usize = 256;
    let totals: Vec<f32> =
        weights.chunks(BLOCK).map(|block| ndarray::aview1(block).sum()).collect();
    let block = roulette(&totals, rng)?;
    Some(block * BLOCK + roulette(weights.chunks(BLOCK).nth(block)?, rng)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        /// Whole numbers make ties.
        #[test]
        fn every_set_of_vector_instructions_finds_the_plain_nearest(
            rows in prop::collection::vec([-9i8..9, -9i8..9], 1..50),
            points in prop::collection::vec([-9i8..9, -9i8..9], 1..40),
        ) {
            let [rows, points] = [rows, points]
                .map(|it| Table::from_rows(2, it.iter().map(|row| row.map(|x| f32::from(x) * 0.3))));
            let expected = Vec::from_iter(points.rows().map(|point| nearest_row(&rows, point)));
            for level in crate::lanes::levels() {
                let packed = |table| Packed { level, ..Packed::of(table) };
                prop_assert_eq!(&packed(&points).nearest_of(&rows), &expected);

                let (point, mut found) = (points.row(0), usize::MAX);
                packed(&rows).search(point, |index, distance| {
                    found = index;
                    distance
                });
                prop_assert_eq!(found, expected[0]);

                let is_near = |&row: &usize| squared_distance(rows.row(row), point) <= 9.0;
                let near = Vec::from_iter((0..rows.len()).filter(is_near));
                prop_assert_eq!(packed(&rows).within(point, 9.0), near);

                let mut gaps = vec![9.0; rows.len().next_multiple_of(LANES)];
                packed(&rows).close_gaps(point, &mut gaps);
                for (row, gap) in rows.rows().zip(gaps) {
                    prop_assert_eq!(gap, squared_distance(row, point).min(9.0));
                }
            }
        }
    }
}
