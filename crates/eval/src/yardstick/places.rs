use super::transport::{Heap, least_work};
use fragmime_core::Vec3;
use std::collections::BTreeMap;

/// How many times each cube of the map was visited.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Places(BTreeMap<[i16; 3], u32>);

impl FromIterator<Vec3> for Places {
    fn from_iter<I: IntoIterator<Item = Vec3>>(points: I) -> Self {
        let mut counts = BTreeMap::new();
        for point in points {
            let cube = (point / Self::CUBE).floor().to_array().map(|x| x as i16);
            *counts.entry(cube).or_default() += 1;
        }
        Self(counts)
    }
}

impl Places {
    /// The length of a cube's side.
    pub const CUBE: f32 = 128.0;

    pub fn pooled<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut counts = BTreeMap::new();
        for (&cube, count) in parts.into_iter().flat_map(|part| &part.0) {
            *counts.entry(cube).or_default() += count;
        }
        Self(counts)
    }

    pub fn total(&self) -> u32 {
        self.0.values().sum()
    }

    /// The share of the other's cubes that were visited here too.
    pub fn coverage_of(&self, other: &Self) -> f32 {
        let shared = other.0.keys().filter(|cube| self.0.contains_key(*cube)).count();
        shared as f32 / other.0.len().max(1) as f32
    }

    /// The centre of each cube that was visited, and its share of the visits.
    pub fn shares(&self) -> impl Iterator<Item = (Vec3, f32)> {
        let total = self.total() as f32;
        self.0.iter().map(move |(cube, &count)| {
            ((Vec3::from(cube.map(f32::from)) + 0.5) * Self::CUBE, count as f32 / total)
        })
    }

    /// The exact earth mover's distance, in units; 0 if either has no visits.
    pub fn distance(&self, other: &Self) -> f32 {
        let (own_total, other_total) = (i64::from(self.total()), i64::from(other.total()));
        // What both have in a cube can stay there, so only the difference is moved.
        let mut surplus = BTreeMap::<[i16; 3], i64>::new();
        for (places, factor) in [(self, other_total), (other, -own_total)] {
            for (&cube, &count) in &places.0 {
                *surplus.entry(cube).or_default() += factor * i64::from(count);
            }
        }
        let heaps = |sign: i64| -> Vec<Heap> {
            let heap = |(cube, mass): (&[i16; 3], &i64)| Heap {
                at: cube.map(f64::from),
                mass: mass * sign,
            };
            surplus.iter().map(heap).filter(|heap| heap.mass > 0).collect()
        };
        let work = least_work(&heaps(1), &heaps(-1));
        (work / (own_total * other_total).max(1) as f64) as f32 * Self::CUBE
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn places(cubes: &[[i8; 3]]) -> Places {
        cubes.iter().map(|cube| Vec3::from(cube.map(f32::from)) * Places::CUBE).collect()
    }

    /// The least total distance of any pairing, by trying them all.
    fn best_pairing(from: &[[i8; 3]], to: &[[i8; 3]]) -> f32 {
        let Some((first, rest)) = from.split_first() else { return 0.0 };
        let point = |cube: &[i8; 3]| Vec3::from(cube.map(f32::from));
        let with = |i: usize| {
            point(first).distance(point(&to[i]))
                + best_pairing(rest, &[&to[..i], &to[i + 1..]].concat())
        };
        (0..to.len()).map(with).fold(f32::INFINITY, f32::min)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn it_agrees_with_brute_force(
            from in prop::collection::vec([-2i8..2, -2i8..2, -1i8..1], 6),
            to in prop::collection::vec([-2i8..2, -2i8..2, -1i8..1], 6),
        ) {
            let expected = best_pairing(&from, &to) / 6.0 * Places::CUBE;
            prop_assert!((places(&from).distance(&places(&to)) - expected).abs() < 0.01);
        }

        #[test]
        fn a_shift_costs_its_length(cubes in prop::collection::vec([-6i8..6, -6i8..6, -2i8..2], 1..120)) {
            let shifted: Vec<_> = cubes.iter().map(|[x, y, z]| [x + 3, y - 4, *z]).collect();
            let distance = places(&cubes).distance(&places(&shifted.repeat(3)));
            prop_assert!((distance - 5.0 * Places::CUBE).abs() < 0.01);
        }
    }
}
