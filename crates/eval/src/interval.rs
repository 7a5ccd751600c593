//! Confidence intervals by the jackknife: how a figure moves when each group is left out in turn.

use crate::estimate::{TTest, jackknife_error};
use serde::Serialize;

/// A 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    pub low: f32,
    pub high: f32,
}

impl Interval {
    /// Each of the independent `sides` holds the figure without each of its groups.
    ///
    /// Unlike the bootstrap's percentiles, this stays honest with as few as three groups.
    /// It is `None` if a side has fewer than two groups, or if the figure rests on one of them alone.
    pub fn jackknife(estimate: f32, sides: &[impl AsRef<[f32]>]) -> Option<Self> {
        let (mut variance, mut uncertainty) = (0.0, 0.0);
        for side in sides {
            let figures = Vec::from_iter(side.as_ref().iter().map(|&it| f64::from(it)));
            if figures.len() < 2 {
                return None;
            }
            let own = jackknife_error(&figures).powi(2);
            variance += own;
            uncertainty += own * own / (figures.len() as f64 - 1.0);
        }
        // By Welch and Satterthwaite.
        let degrees_of_freedom = (variance * variance / uncertainty).max(1.0);
        let test =
            TTest { value: estimate.into(), standard_error: variance.sqrt(), degrees_of_freedom };
        let [low, high] = [test.estimate().low, test.estimate().high].map(|end| end as f32);
        (high - low).is_finite().then_some(Self { low, high })
    }

    /// For a figure that cannot be negative.
    pub(crate) fn positive(self) -> Self {
        Self { low: self.low.max(0.0), ..self }
    }

    /// For a figure from 0 to 1.
    pub(crate) fn share(self) -> Self {
        Self { high: self.high.min(1.0), ..self.positive() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{Rng, SeedableRng};

    #[test]
    fn that_of_a_mean_is_students() {
        // Of 1, 2 and 6.
        let Interval { low, high } = Interval::jackknife(3.0, &[[4.0, 3.5, 1.5]]).unwrap();
        assert!((low + 3.57).abs() < 0.01 && (high - 9.57).abs() < 0.01, "{low} {high}");
        assert_eq!(Interval::jackknife(4.0, &[[4.0; 2]]), Some(Interval { low: 4.0, high: 4.0 }));
        assert_eq!(Interval::jackknife(4.0, &[[4.0]]), None);
        assert_eq!(Interval::jackknife(4.0, &[[4.0, 4.0, f32::NAN]]), None);
    }

    #[test]
    fn that_of_a_difference_holds_the_truth_19_times_in_20_with_few_groups() {
        let mut rng = rand::rngs::StdRng::seed_from_u64(1);
        let mut noise = || (0..6).map(|_| rng.gen_range(-1.0..1.0)).sum::<f32>();
        let mut holds = || {
            let sides = [3, 5].map(|count| Vec::from_iter((0..count).map(|_| noise())));
            let [a, b] = sides.each_ref().map(|it| it.iter().sum::<f32>() / it.len() as f32);
            let without = |side: &[f32], mean: f32| {
                let count = side.len() as f32;
                Vec::from_iter(side.iter().map(|it| (mean * count - it) / (count - 1.0)))
            };
            let sides = [without(&sides[0], a), without(&sides[1], b)];
            let found = Interval::jackknife(a - b, &sides).unwrap();
            (found.low..found.high).contains(&0.0)
        };
        assert!((1850..1950).contains(&(0..2000).filter(|_| holds()).count()));
    }
}
