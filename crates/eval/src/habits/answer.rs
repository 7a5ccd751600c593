//! Shares, medians and rates, each with its sampling error.

use super::Missing;
use crate::Distribution;
use crate::behaviour::Count;

pub(super) const MIN_SHOTS: usize = 15;
pub(super) const MIN_EVENTS: usize = 5;
const MIN_SECONDS: f32 = 30.0;

/// A figure, and roughly how much chance alone moves it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Answer {
    /// Not a number if there are no cases at all.
    pub value: f32,
    pub error: f32,
    pub has_enough_cases: bool,
}

impl Answer {
    pub fn if_enough(self) -> Result<Self, Missing> {
        self.has_enough_cases.then_some(self).ok_or(Missing::Cases)
    }

    /// The weighted share of the cases that hold.
    pub fn share(cases: impl Iterator<Item = (bool, f32)>) -> Self {
        let (mut count, mut held, mut total) = (0, 0.0, 0.0);
        for (holds, weight) in cases {
            count += 1;
            total += weight;
            held += if holds { weight } else { 0.0 };
        }
        let value = held / total;
        let error = ((value * (1.0 - value)).max(0.05) / count as f32).sqrt();
        Self { value, error, has_enough_cases: count >= MIN_SHOTS }
    }

    /// Neighbouring moments are alike, so a second counts as one case.
    pub fn share_of_time(Count { held, moments }: Count) -> Self {
        let (value, seconds) =
            (held as f32 / moments as f32, moments as f32 / Count::MOMENTS_A_SECOND);
        let error = (value * (1.0 - value) / seconds).sqrt();
        Self { value, error, has_enough_cases: seconds >= MIN_SECONDS }
    }

    pub fn median(values: impl Iterator<Item = f32>, min_cases: usize) -> Self {
        Self::of_quantiles(values, min_cases, |[_, _, median, _, _]| median)
    }

    /// `figure` takes those at 10, 25, 50, 75 and 90%.
    pub fn of_quantiles(
        values: impl Iterator<Item = f32>,
        min_cases: usize,
        figure: impl Fn([f32; 5]) -> f32,
    ) -> Self {
        let values: Distribution = values.collect();
        let count = values.values().len();
        let quantiles = values.summary().map_or([f32::NAN; 5], |summary| summary.quantiles);
        let error = (quantiles[3] - quantiles[1]) / (count as f32).sqrt();
        Self { value: figure(quantiles), error, has_enough_cases: count >= min_cases }
    }

    /// For each minute.
    pub fn rate(count: u32, seconds: f32) -> Self {
        let (count, minutes) = (count as f32, seconds / 60.0);
        let (value, error) = (count / minutes, count.max(1.0).sqrt() / minutes);
        Self { value, error, has_enough_cases: seconds >= MIN_SECONDS }
    }

    /// A player who never died lived at least this long, and leaving them out would hide the best.
    pub fn lifetime(deaths: usize, alive_s: f32) -> Self {
        let deaths = deaths.max(1) as f32;
        let value = alive_s / deaths;
        Self { value, error: value / deaths.sqrt(), has_enough_cases: alive_s >= MIN_SECONDS }
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self { value: self.value * factor, error: self.error * factor, ..self }
    }
}
