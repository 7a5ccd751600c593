//! Cutting a map by height, so that routes that run over one another can be seen apart.

use super::Heights;
use fragmime_core::Vec3;
use std::collections::BTreeMap;

/// Nodes in one square of this side are drawn over one another.
const SQUARE: f32 = 96.0;
/// A lesser step in height is a stair or a slope.
const HEADROOM: f32 = 72.0;
const MAX_CUTS: usize = 2;
/// A cut is worth a panel if it parts the nodes in this share of the squares.
const LEAST_SHARE: f32 = 0.06;

/// The highest first; none for a map that one view shows well enough.
pub(super) fn of(origins: &[Vec3]) -> Vec<Heights> {
    let mut squares = BTreeMap::<[i32; 2], Vec<f32>>::new();
    for origin in origins {
        let square = (origin.truncate() / SQUARE).floor().as_ivec2();
        squares.entry(square.into()).or_default().push(origin.z);
    }
    squares.values_mut().for_each(|heights| heights.sort_by(f32::total_cmp));
    let steps =
        squares.values().flat_map(|heights| heights.windows(2).map(|pair| pair[0]..pair[1]));
    let mut gaps: Vec<Heights> = steps.filter(|gap| gap.end - gap.start >= HEADROOM).collect();

    let mut cuts = vec![f32::MIN, f32::MAX];
    for _ in 0..MAX_CUTS {
        let Some((parted, cut)) = best_cut(&gaps) else { break };
        if (parted as f32) < LEAST_SHARE * squares.len() as f32 {
            break;
        }
        gaps.retain(|gap| !gap.contains(&cut));
        cuts.push(cut);
    }
    cuts.sort_by(f32::total_cmp);
    let storeys: Vec<_> = cuts.windows(2).rev().map(|pair| pair[0]..pair[1]).collect();
    if storeys.len() > 1 { storeys } else { Vec::new() }
}

/// The height that lies in most gaps, and in how many.
fn best_cut(gaps: &[Heights]) -> Option<(usize, f32)> {
    let sorted = |end: fn(&Heights) -> f32| {
        let mut heights: Vec<_> = gaps.iter().map(end).collect();
        heights.sort_by(f32::total_cmp);
        heights
    };
    let (starts, ends) = (sorted(|gap| gap.start), sorted(|gap| gap.end));
    let below = |heights: &[f32], cut| heights.partition_point(|&height| height < cut);
    // Some way under an upper floor, which keeps that floor's own small steps together.
    let cuts = ends.iter().map(|end| (end - HEADROOM / 2.0).round());
    cuts.map(|cut| (below(&starts, cut) - below(&ends, cut), cut)).max_by_key(|(parted, _)| *parted)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(height: impl Fn(f32) -> f32) -> Vec<Vec3> {
        (0..20).map(|step| step as f32 * 80.0).map(|x| Vec3::new(x, 0.0, height(x))).collect()
    }

    #[test]
    fn a_gallery_over_a_hall_is_cut_and_a_long_slope_is_not() {
        assert_eq!(of(&row(|x| x / 2.0)), []);
        let storeys = of(&[row(|_| 24.0), row(|_| 216.0)].concat());
        assert_eq!(storeys, [180.0..f32::MAX, f32::MIN..180.0]);
    }
}
