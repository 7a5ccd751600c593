use crate::Interval;
use serde::Serialize;

/// The values that a quantity took, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Distribution(Vec<f32>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub mean: f32,
    /// At 10%, 25%, 50%, 75% and 90%.
    pub quantiles: [f32; 5],
    pub mean_interval: Option<Interval>,
    pub quantile_intervals: [Option<Interval>; 5],
}

/// Leaves out what is not finite.
impl FromIterator<f32> for Distribution {
    fn from_iter<I: IntoIterator<Item = f32>>(values: I) -> Self {
        let mut values: Vec<f32> = values.into_iter().filter(|value| value.is_finite()).collect();
        values.sort_by(f32::total_cmp);
        Self(values)
    }
}

impl Distribution {
    pub fn pooled<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        parts.into_iter().flat_map(|part| part.0.iter().copied()).collect()
    }

    pub fn values(&self) -> &[f32] {
        &self.0
    }

    pub fn mean(&self) -> Option<f32> {
        let total: f64 = self.0.iter().copied().map(f64::from).sum();
        (!self.0.is_empty()).then(|| (total / self.0.len() as f64) as f32)
    }

    /// Interpolates between neighbouring values.
    pub fn quantile(&self, share: f32) -> Option<f32> {
        let place = f64::from(share.clamp(0.0, 1.0)) * self.0.len().checked_sub(1)? as f64;
        let (below, above) = (self.0[place as usize], self.0[place.ceil() as usize]);
        Some(below + (above - below) * place.fract() as f32)
    }

    pub fn median(&self) -> Option<f32> {
        self.quantile(0.5)
    }

    pub fn summary(&self) -> Option<Summary> {
        let quantiles = [0.1, 0.25, 0.5, 0.75, 0.9].map(|q| self.quantile(q).unwrap_or_default());
        Some(Summary {
            mean: self.mean()?,
            quantiles,
            mean_interval: None,
            quantile_intervals: [None; 5],
        })
    }

    /// The exact Wasserstein distance. An empty distribution counts as always 0.
    pub fn distance(&self, other: &Self) -> f32 {
        let [a, b] = [self, other].map(|d| if d.0.is_empty() { &[0.0][..] } else { &d.0[..] });
        // Walks both quantile functions, whose steps fall on multiples of 1 / (a.len * b.len).
        let (a_len, b_len) = (a.len() as u64, b.len() as u64);
        let (mut done, mut area) = (0, 0.0);
        while done < a_len * b_len {
            let (i, j) = (done / b_len, done / a_len);
            let next = ((i + 1) * b_len).min((j + 1) * a_len);
            area += f64::from((a[i as usize] - b[j as usize]).abs()) * (next - done) as f64;
            done = next;
        }
        (area / done as f64) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_distance_is_the_area_between_quantile_functions() {
        let two = Distribution::from_iter([6.0, 0.0]);
        let three = Distribution::from_iter([0.0, 3.0, 12.0, f32::NAN]);
        assert_eq!((two.distance(&three), three.distance(&two)), (3.0, 3.0));
        assert_eq!(two.distance(&Distribution::pooled([&two, &two])), 0.0);
        assert_eq!(three.distance(&Distribution::default()), 5.0);
    }

    #[test]
    fn quantiles_interpolate() {
        let values = Distribution::from_iter([4.0, 0.0, 20.0]);
        assert_eq!(values.quantile(0.75), Some(12.0));
        assert_eq!((values.median(), values.mean()), (Some(4.0), Some(8.0)));
        assert_eq!(Distribution::default().summary(), None);
    }
}
