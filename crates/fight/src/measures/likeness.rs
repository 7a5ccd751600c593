//! Liu's n-gram similarity and Ito's trigram cosine.
//!
//! The thesis prints only the sum of the similarity's terms, but its tables come from one minus their mean.
//! Ito does not say whether runs are of frames or of changes of action; he divides by the number of frames,
//! so frames are used.

use super::mean;
use crate::{Action, Demonstration};
use std::collections::BTreeMap;

/// Liu's similarity of the actions of two matches, from 0 to 1.
pub fn similarity(a: Demonstration, b: Demonstration) -> f64 {
    let actions = |of: Demonstration| Vec::from_iter(of.events().map(|event| event.action));
    sequence_similarity(&actions(a), &actions(b))
}

/// The mean over all pairs of a match of `a` and one of `b`; 0 if there are none.
pub fn mean_similarity(a: &[Demonstration], b: &[Demonstration]) -> f64 {
    mean(a.iter().flat_map(|&a| b.iter().map(move |&b| similarity(a, b)))).unwrap_or(0.0)
}

/// One minus the mean of |a - b| / (a + b) over the counts of every run of one to three actions
/// that either has. The thesis prints only the sum, but its tables come from this.
fn sequence_similarity(a: &[Action], b: &[Action]) -> f64 {
    let mut counts: BTreeMap<&[Action], [f64; 2]> = BTreeMap::new();
    for (which, actions) in [a, b].into_iter().enumerate() {
        for run in (1..=3).flat_map(|length| actions.windows(length)) {
            counts.entry(run).or_default()[which] += 1.0;
        }
    }
    mean(counts.values().map(|[a, b]| 1.0 - (a - b).abs() / (a + b))).unwrap_or(0.0)
}

/// How often a player shows each run of three actions on three frames in a row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fingerprint(BTreeMap<[Action; 3], f64>);

impl Fingerprint {
    /// Pools the matches.
    pub fn of<'a>(matches: impl IntoIterator<Item = Demonstration<'a>>) -> Self {
        let mut fingerprint = Self::default();
        for played in matches {
            fingerprint.add(&Vec::from_iter(played.frames().map(|(_, action)| action)));
        }
        fingerprint
    }

    fn add(&mut self, actions: &[Action]) {
        for run in actions.windows(3) {
            *self.0.entry([run[0], run[1], run[2]]).or_default() += 1.0;
        }
    }

    /// From 0 to 1; 0 if either is empty.
    pub fn cosine(&self, other: &Self) -> f64 {
        let lengths = (self.dot(self) * other.dot(other)).sqrt();
        if lengths > 0.0 { self.dot(other) / lengths } else { 0.0 }
    }

    fn dot(&self, other: &Self) -> f64 {
        let product = |(run, count): (_, &f64)| count * other.0.get(run).unwrap_or(&0.0);
        self.0.iter().map(product).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Action::{Attack, Crouch, Stand};

    #[test]
    fn similarity_is_the_mean_agreement_of_the_counts() {
        // Stand 2:1 and Attack 1:1 agree by 2/3 and 1, Stand-Attack by 1, two other runs by 0.
        let found = sequence_similarity(&[Stand, Attack, Stand], &[Stand, Attack]);
        assert!((found - (2.0 / 3.0 + 2.0) / 5.0).abs() < 1e-12, "{found}");
        assert_eq!(sequence_similarity(&[Stand], &[Crouch]), 0.0);
        assert_eq!(sequence_similarity(&[], &[]), 0.0);
    }

    #[test]
    fn the_cosine_ignores_length() {
        let of = |actions: &[Action]| {
            let mut fingerprint = Fingerprint::default();
            fingerprint.add(actions);
            fingerprint
        };
        assert_eq!(of(&[Stand; 4]).cosine(&of(&[Stand; 40])), 1.0);
        let half = of(&[Stand, Stand, Stand, Attack]).cosine(&of(&[Stand; 9]));
        assert!((half - 0.5f64.sqrt()).abs() < 1e-12);
        assert_eq!(of(&[]).cosine(&of(&[Stand; 3])), 0.0);
    }
}
