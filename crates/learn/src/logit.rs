use crate::minimise::{Objective, minimise};
use crate::table::all_finite;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// The work is always cut into this many parts, so that sums do not depend on the thread count.
const PARTS: usize = 8;
/// Keeps a feature's weight finite when it alone explains every choice.
const LEAST_PENALTY: f64 = 1e-4;
/// Fitting ends when it can gain no more than this much log-likelihood for a choice.
const TOLERANCE: f64 = 1e-7;

/// One decision that was observed.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// Each option's features, as index and value.
    pub options: Vec<Vec<(u32, f32)>>,
    pub chosen: usize,
    pub weight: f32,
}

/// A conditional logit: options are chosen by the softmax of their linear utilities.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Logit {
    weights: Vec<f32>,
}

impl Logit {
    /// Minimises the choices' weighted negative log-likelihood, summed rather than averaged, plus
    /// `penalty / 2 * (weight - prior)²` for each feature.
    ///
    /// Skips a choice with a number that is not finite or an index out of range.
    pub fn fit(choices: &[Choice], penalties: &[f32], prior: Option<&Logit>) -> Self {
        let features = penalties.len();
        let problem = Problem {
            choices: choices.iter().filter(|choice| choice.is_usable(features)).collect(),
            penalties: penalties.iter().map(|&p| f64::from(p).max(LEAST_PENALTY)).collect(),
            prior: (0..features).map(|i| prior.map_or(0.0, |p| p.weight(i).into())).collect(),
        };
        let evidence: f64 = problem.choices.iter().map(|choice| f64::from(choice.weight)).sum();
        let weights = minimise(&problem, problem.prior.clone(), TOLERANCE * evidence.max(1e-3));
        Self { weights: weights.iter().map(|&weight| weight as f32).collect() }
    }

    pub fn with_weights(weights: Vec<f32>) -> Self {
        Self { weights }
    }

    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    pub fn utility(&self, features: &[(u32, f32)]) -> f32 {
        features.iter().map(|&(index, value)| self.weight(index as usize) * value).sum()
    }

    /// 0 for a feature that the model does not have.
    #[inline]
    pub fn weight(&self, index: usize) -> f32 {
        self.weights.get(index).copied().unwrap_or(0.0)
    }

    pub fn len(&self) -> usize {
        self.weights.len()
    }

    pub fn is_empty(&self) -> bool {
        self.weights.is_empty()
    }

    pub fn is_valid(&self) -> bool {
        all_finite(&self.weights)
    }
}

impl Choice {
    fn is_usable(&self, features: usize) -> bool {
        self.chosen < self.options.len()
            && self.weight > 0.0
            && self.weight.is_finite()
            && self.options.iter().flatten().all(|&(i, x)| (i as usize) < features && x.is_finite())
    }

    /// Fills in each option's probability, and returns the chosen one's negative logarithm.
    fn surprise(&self, weights: &[f64], shares: &mut Vec<f64>) -> f64 {
        shares.clear();
        shares.extend(self.options.iter().map(|option| {
            option.iter().map(|&(i, x)| weights[i as usize] * f64::from(x)).sum::<f64>()
        }));
        let highest = shares.iter().copied().fold(f64::MIN, f64::max);
        let chosen = shares[self.chosen] - highest;
        shares.iter_mut().for_each(|share| *share = (*share - highest).exp());
        let total: f64 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= total);
        total.ln() - chosen
    }
}

struct Problem<'a> {
    choices: Vec<&'a Choice>,
    penalties: Vec<f64>,
    prior: Vec<f64>,
}

impl Problem<'_> {
    /// Adds up what `part` returns and what it adds for each feature, over all the choices.
    fn sum(&self, part: impl Fn(&[&Choice], &mut [f64]) -> f64 + Sync) -> (f64, Vec<f64>) {
        let zeros = vec![0.0; self.prior.len()];
        let run = |choices: &[&Choice]| {
            let mut sums = zeros.clone();
            (part(choices, &mut sums), sums)
        };
        let size = self.choices.len().div_ceil(PARTS).max(64);
        let parts: Vec<_> = self.choices.par_chunks(size).map(run).collect();
        parts.into_iter().fold((0.0, zeros), |(total, mut sums), (value, part)| {
            sums.iter_mut().zip(part).for_each(|(sum, x)| *sum += x);
            (total + value, sums)
        })
    }
}

impl Objective for Problem<'_> {
    fn value_and_gradient(&self, weights: &[f64]) -> (f64, Vec<f64>) {
        let (mut value, mut gradient) = self.sum(|choices, gradient| {
            let (mut total, mut shares) = (0.0, Vec::new());
            for choice in choices {
                total += f64::from(choice.weight) * choice.surprise(weights, &mut shares);
                shares[choice.chosen] -= 1.0;
                for (option, error) in choice.options.iter().zip(&shares) {
                    let error = error * f64::from(choice.weight);
                    option.iter().for_each(|&(i, x)| gradient[i as usize] += error * f64::from(x));
                }
            }
            total
        });
        for (i, slope) in gradient.iter_mut().enumerate() {
            let offset = weights[i] - self.prior[i];
            value += 0.5 * self.penalties[i] * offset * offset;
            *slope += self.penalties[i] * offset;
        }
        (value, gradient)
    }

    /// Each feature's variance over the options of a choice, summed over the choices.
    fn curvature(&self, weights: &[f64]) -> Vec<f64> {
        let (_, variances) = self.sum(|choices, variances| {
            let (mut means, mut shares) = (vec![0.0; weights.len()], Vec::new());
            for choice in choices {
                choice.surprise(weights, &mut shares);
                let weight = f64::from(choice.weight);
                for (option, share) in choice.options.iter().zip(&shares) {
                    for &(i, x) in option {
                        means[i as usize] += share * f64::from(x);
                        variances[i as usize] += weight * share * f64::from(x).powi(2);
                    }
                }
                for &(i, _) in choice.options.iter().flatten() {
                    variances[i as usize] -=
                        weight * std::mem::take(&mut means[i as usize]).powi(2);
                }
            }
            0.0
        });
        variances.iter().zip(&self.penalties).map(|(v, penalty)| v.abs() + penalty).collect()
    }
}
