//! The area under the ROC curve.

use crate::Interval;
use std::collections::BTreeSet;

/// A stretch of play that a model scored without having trained on it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scored {
    /// Higher is more like the candidate.
    pub score: f32,
    pub is_candidate: bool,
    pub weight: f32,
    /// Among those of its side, for resampling.
    pub group: usize,
}

/// Cases in order of score.
pub(super) struct Ranking(Vec<Scored>);

impl FromIterator<Scored> for Ranking {
    fn from_iter<I: IntoIterator<Item = Scored>>(cases: I) -> Self {
        let mut cases = Vec::from_iter(cases);
        cases.sort_by(|a, b| a.score.total_cmp(&b.score));
        Self(cases)
    }
}

impl Ranking {
    /// The chance that a case of the candidate's outranks one of the people's; a tie counts half.
    pub fn auc(&self) -> Option<f32> {
        Some(self.auc_of(|_| true)).filter(|auc| auc.is_finite())
    }

    pub fn interval(&self) -> Option<Interval> {
        let sides = [true, false].map(|side| {
            let own = self.0.iter().filter(|case| case.is_candidate == side);
            let without = |group| self.auc_of(|it| (it.is_candidate, it.group) != (side, group));
            Vec::from_iter(BTreeSet::from_iter(own.map(|case| case.group)).into_iter().map(without))
        });
        Interval::jackknife(self.auc()?, &sides).map(Interval::share)
    }

    fn auc_of(&self, is_kept: impl Fn(&Scored) -> bool) -> f32 {
        let (mut candidate, mut people, mut won) = (0.0, 0.0, 0.0);
        for tied in self.0.chunk_by(|a, b| a.score == b.score) {
            let [own, theirs] = [true, false].map(|side| {
                let cases = tied.iter().filter(|case| case.is_candidate == side && is_kept(case));
                cases.map(|case| f64::from(case.weight)).sum::<f64>()
            });
            won += own * (people + theirs / 2.0);
            candidate += own;
            people += theirs;
        }
        (won / (candidate * people)) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn it_is_the_share_of_pairs_in_the_right_order(
            own in prop::collection::vec(0u8..6, 1..20),
            theirs in prop::collection::vec(0u8..6, 1..20),
        ) {
            let case = |score: u8, is_candidate| Scored { score: score.into(), is_candidate, weight: 1.0, group: 0 };
            let cases = own.iter().map(|&it| case(it, true)).chain(theirs.iter().map(|&it| case(it, false)));
            let pairs = own.iter().flat_map(|a| theirs.iter().map(move |b| f32::from(a.cmp(b) as i8 + 1) / 2.0));
            let expected = pairs.sum::<f32>() / (own.len() * theirs.len()) as f32;
            prop_assert!((Ranking::from_iter(cases).auc().unwrap() - expected).abs() < 1e-5);
        }
    }
}
