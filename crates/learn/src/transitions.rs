use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A sparse Markov matrix: how likely each target is, given a state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transitions {
    rows: Vec<Vec<(u32, f32)>>,
    marginals: Vec<f32>,
}

impl Transitions {
    /// Counts `(from, to, weight)`, leaving out states beyond the sizes and weights not above 0.
    pub fn count(
        from_states: usize,
        to_states: usize,
        seen: impl IntoIterator<Item = (usize, usize, f32)>,
    ) -> Self {
        let mut counts = vec![BTreeMap::<u32, f64>::new(); from_states];
        let mut arrivals = vec![0.0; to_states];
        for (from, to, weight) in seen {
            if from < from_states && to < to_states && weight > 0.0 && weight.is_finite() {
                *counts[from].entry(to as u32).or_default() += f64::from(weight);
                arrivals[to] += f64::from(weight);
            }
        }
        let normalised = |row: &BTreeMap<u32, f64>| {
            let total: f64 = row.values().sum();
            row.iter().map(|(&to, count)| (to, (count / total) as f32)).collect()
        };
        let total = arrivals.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        Self {
            rows: counts.iter().map(normalised).collect(),
            marginals: arrivals.iter().map(|count| (count / total) as f32).collect(),
        }
    }

    /// The targets seen after `from`, in order, with their probabilities. Empty if none were.
    pub fn row(&self, from: usize) -> &[(u32, f32)] {
        self.rows.get(from).map_or(&[], Vec::as_slice)
    }

    pub fn probability(&self, from: usize, to: usize) -> f32 {
        let row = self.row(from);
        row.binary_search_by_key(&to, |entry| entry.0 as usize).map_or(0.0, |index| row[index].1)
    }

    /// The share of all the weight that went to `to`.
    pub fn marginal(&self, to: usize) -> f32 {
        self.marginals.get(to).copied().unwrap_or(0.0)
    }

    pub fn from_states(&self) -> usize {
        self.rows.len()
    }

    pub fn to_states(&self) -> usize {
        self.marginals.len()
    }

    pub fn is_valid(&self) -> bool {
        let is_share = |share: &f32| (0.0..=1.0).contains(share);
        self.marginals.iter().all(is_share)
            && self.rows.iter().all(|row| {
                row.is_sorted_by(|a, b| a.0 < b.0)
                    && row.iter().all(|(to, p)| (*to as usize) < self.to_states() && is_share(p))
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_become_probabilities() {
        let seen = [(0, 2, 1.0), (0, 1, 1.0), (0, 2, 2.0), (1, 1, 4.0), (1, 9, 1.0), (2, 0, 0.0)];
        let mut chain = Transitions::count(3, 3, seen);
        assert_eq!(chain.row(0), [(1, 0.25), (2, 0.75)]);
        assert_eq!((chain.probability(1, 1), chain.probability(1, 0)), (1.0, 0.0));
        assert_eq!(chain.marginal(1), 0.625);
        assert!(chain.row(2).is_empty() && chain.is_valid());
        chain.marginals.pop();
        assert!(!chain.is_valid());
    }
}
