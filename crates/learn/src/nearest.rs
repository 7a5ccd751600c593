//! What the prototype learners share: finding the nearest prototype, and seeding them.

use crate::chance::{Rng, roulette};
use crate::table::Table;
use rand::Rng as _;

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

const LANES: usize = 16;

/// Points stored a coordinate at a time in blocks, so that distances to them vectorise.
pub(crate) struct Packed {
    width: usize,
    len: usize,
    /// Unused lanes of the last block are infinitely far away.
    blocks: Vec<[f32; LANES]>,
}

impl Packed {
    pub fn of(table: &Table) -> Self {
        let (width, len) = (table.width(), table.len());
        let mut blocks = vec![[f32::INFINITY; LANES]; len.div_ceil(LANES) * width];
        for (index, row) in table.rows().enumerate() {
            for (column, &value) in row.iter().enumerate() {
                blocks[index / LANES * width + column][index % LANES] = value;
            }
        }
        Self { width, len, blocks }
    }

    pub fn set(&mut self, index: usize, point: &[f32]) {
        let block = &mut self.blocks[index / LANES * self.width..][..self.width];
        block.iter_mut().zip(point).for_each(|(lanes, &value)| lanes[index % LANES] = value);
    }

    #[inline]
    fn block_distances(&self, block: usize, point: &[f32]) -> [f32; LANES] {
        let mut sums = [0.0; LANES];
        for (lanes, value) in self.blocks[block * self.width..][..self.width].iter().zip(point) {
            for (sum, lane) in sums.iter_mut().zip(lanes) {
                *sum += (lane - value) * (lane - value);
            }
        }
        sums
    }

    /// Offers `visit` each point whose squared distance is under the bound it last returned.
    #[inline]
    pub fn search(&self, point: &[f32], mut visit: impl FnMut(usize, f32) -> f32) {
        let mut bound = f32::INFINITY;
        for block in 0..self.len.div_ceil(LANES) {
            let distances = self.block_distances(block, point);
            // Not `any`, whose early exit would keep the comparisons from vectorising.
            if distances.iter().fold(false, |near, &distance| near | (distance < bound)) {
                for (lane, &distance) in distances.iter().enumerate() {
                    if distance < bound {
                        bound = visit(block * LANES + lane, distance);
                    }
                }
            }
        }
    }

    pub fn nearest(&self, point: &[f32]) -> usize {
        let mut nearest = 0;
        self.search(point, |index, distance| {
            nearest = index;
            distance
        });
        nearest
    }

    /// Lowers each point's entry in `gaps` to its squared distance from `point`.
    fn close_gaps(&self, point: &[f32], gaps: &mut [f32]) {
        for (block, gaps) in gaps.chunks_mut(LANES).enumerate() {
            for (gap, distance) in gaps.iter_mut().zip(self.block_distances(block, point)) {
                *gap = if distance < *gap { distance } else { *gap };
            }
        }
    }
}

/// Up to `count` distinct rows, spread out by the k-means++ rule.
pub(crate) fn spread_seeds(table: &Table, count: usize, rng: &mut Rng) -> Table {
    let mut seeds = Table::new(table.width());
    let packed = Packed::of(table);
    let mut gaps = vec![f32::MAX; table.len()];
    let mut next = (!table.is_empty()).then(|| rng.gen_range(0..table.len()));
    while let Some(index) = next.filter(|_| seeds.len() < count) {
        seeds.push(table.row(index));
        packed.close_gaps(table.row(index), &mut gaps);
        next = draw_by_blocks(&gaps, rng);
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

        #[test]
        fn packing_does_not_change_the_nearest(
            rows in prop::collection::vec([-9f32..9.0, -9f32..9.0], 1..50),
            point in [-9f32..9.0, -9f32..9.0],
        ) {
            let table = Table::from_rows(2, rows);
            prop_assert_eq!(Packed::of(&table).nearest(&point), nearest_row(&table, &point));
        }
    }
}
