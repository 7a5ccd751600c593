//! The arithmetic of 95% intervals.
//!
//! Student's and Wilson's hold their level with a handful of matches, which the bootstrap's do not.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The share of intervals that miss the truth, and of equal pairs that are called different.
pub(crate) const ALPHA: f64 = 0.05;
/// The normal distribution's quantile for `ALPHA`.
const Z: f64 = 1.959_964;

/// A measured figure, and the range that holds its true value 95 times in 100.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// As it was measured.
    pub value: f64,
    /// The lower end; minus infinity, and `null` in JSON, if there is too little to tell.
    pub low: f64,
    /// The upper end; infinity likewise.
    pub high: f64,
}

impl Estimate {
    pub(crate) fn clamped(self, min: f64, max: f64) -> Self {
        Self { low: self.low.max(min), high: self.high.min(max), ..self }
    }
}

/// The standard error of a figure, from its values with each group left out in turn.
pub(crate) fn jackknife_error(left_out: &[f64]) -> f64 {
    let error =
        TTest::of_mean(left_out.iter().copied()).standard_error * (left_out.len() as f64 - 1.0);
    if error.is_nan() { f64::INFINITY } else { error }
}

/// Wilson's interval for the share of `trials` that succeeded.
pub fn share(successes: f64, trials: f64) -> Estimate {
    let (value, pull) = (successes / trials, Z * Z / trials);
    let centre = (value + pull / 2.0) / (1.0 + pull);
    let margin = Z * ((value * (1.0 - value) + pull / 4.0) / trials).sqrt() / (1.0 + pull);
    let (low, high) = (centre - margin, centre + margin);
    Estimate { value, low: low.clamp(0.0, value), high: high.clamp(value, 1.0) }
}

/// A figure whose error follows Student's t.
#[derive(Clone, Copy, Debug)]
pub struct TTest {
    pub value: f64,
    pub standard_error: f64,
    pub degrees_of_freedom: f64,
}

impl TTest {
    pub fn of_mean(values: impl IntoIterator<Item = f64>) -> Self {
        let values = Vec::from_iter(values);
        let count = values.len() as f64;
        let value = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|each| (each - value).powi(2)).sum();
        let standard_error = (squares / (count - 1.0) / count).sqrt();
        Self { value, standard_error, degrees_of_freedom: count - 1.0 }
    }

    pub fn estimate(self) -> Estimate {
        let margin = |t: StudentsT| t.inverse_cdf(1.0 - ALPHA / 2.0) * self.standard_error;
        let margin = self.distribution().map_or(f64::INFINITY, margin);
        Estimate { value: self.value, low: self.value - margin, high: self.value + margin }
    }

    /// How often luck alone would put a figure whose true value is 0 this far from it.
    pub fn p_value(self) -> f64 {
        let tails = |t: StudentsT| 2.0 * t.sf((self.value / self.standard_error).abs().min(1e9));
        self.distribution().filter(|_| self.value != 0.0).map_or(1.0, tails)
    }

    /// Whether it differs from 0, if it is one of so many `tests` (Bonferroni).
    pub fn is_significant(self, tests: usize) -> bool {
        self.p_value() * (tests as f64) < ALPHA
    }

    fn distribution(self) -> Option<StudentsT> {
        let is_known = self.degrees_of_freedom >= 1.0 && self.standard_error.is_finite();
        StudentsT::new(0.0, 1.0, self.degrees_of_freedom).ok().filter(|_| is_known)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ends(estimate: Estimate) -> String {
        format!("{:.3} {:.3}", estimate.low, estimate.high)
    }

    #[test]
    fn the_intervals_are_the_textbooks() {
        assert_eq!(ends(share(8.0, 10.0)), "0.490 0.943");
        assert_eq!(ends(share(0.0, 10.0)), "0.000 0.278");
        let test = TTest::of_mean([1.0, 2.0, 3.0, 4.0, 5.0]);
        assert_eq!(ends(test.estimate()), "1.037 4.963");
        assert_eq!(format!("{:.4}", test.p_value()), "0.0132");
        assert!(test.is_significant(3) && !test.is_significant(4));
    }

    #[test]
    fn one_value_proves_nothing_and_neither_do_zeros() {
        let one = TTest::of_mean([7.0]);
        assert_eq!((ends(one.estimate()).as_str(), one.p_value()), ("-inf inf", 1.0));
        assert_eq!(TTest::of_mean([0.0; 3]).p_value(), 1.0);
    }
}
