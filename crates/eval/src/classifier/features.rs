//! The description of 5 s of play. It holds no place, and nothing that shows a demo's format.

use crate::yardstick::{Pose, RATE_HZ};
use fragmime_core::{Angles, wrap_degrees};
use std::sync::LazyLock;

/// Of a tenth of a second.
pub(super) const STEPS: usize = 50;

/// A quantity with a value at each step of a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Signal {
    Speed,
    Forward,
    Sideways,
    Climb,
    YawRate,
    Pitch,
    PitchRate,
    Slip,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Statistic {
    /// In percent. Of the size alone, where the signal goes both ways alike.
    Quantile(usize),
    Deviation,
    /// The median size of the change from one step to the next.
    TypicalChange,
    /// The 90th percentile of it.
    LargeChange,
    /// At a lag of so many steps.
    Autocorrelation(usize),
    /// Changes of direction a second; for speed and pitch, between rising and falling.
    Reversals,
    Correlation(Signal),
    SizeCorrelation(Signal),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Feature {
    pub signal: Signal,
    pub statistic: Statistic,
}

pub(super) static FEATURES: LazyLock<Vec<Feature>> = LazyLock::new(|| {
    use Signal::*;
    use Statistic::*;
    let of_each = [
        Quantile(10),
        Quantile(50),
        Quantile(90),
        Quantile(100),
        Deviation,
        TypicalChange,
        LargeChange,
        Autocorrelation(1),
        Autocorrelation(3),
        Autocorrelation(7),
        Reversals,
    ];
    let pairs = [
        (Sideways, Correlation(YawRate)),
        (Forward, Correlation(Speed)),
        (Climb, Correlation(PitchRate)),
        (Pitch, Correlation(Speed)),
        (YawRate, SizeCorrelation(PitchRate)),
        (YawRate, SizeCorrelation(Speed)),
        (Climb, SizeCorrelation(Speed)),
    ];
    let singles = Signal::ALL.into_iter().flat_map(|signal| of_each.map(|it| (signal, it)));
    singles.chain(pairs).map(|(signal, statistic)| Feature { signal, statistic }).collect()
});

type Series = [f32; STEPS];

impl Signal {
    pub const ALL: [Self; 8] = [
        Self::Speed,
        Self::Forward,
        Self::Sideways,
        Self::Climb,
        Self::YawRate,
        Self::Pitch,
        Self::PitchRate,
        Self::Slip,
    ];

    fn at(self, from: &Pose, to: &Pose) -> f32 {
        let velocity = (to.origin - from.origin) * RATE_HZ;
        let (level, yaw) = (velocity.truncate(), from.view.yaw.midpoint(to.view.yaw));
        let heading = Angles::new(0.0, yaw).heading();
        match self {
            Self::Speed => level.length(),
            Self::Forward => level.dot(heading),
            Self::Sideways => level.perp_dot(heading),
            Self::Climb => velocity.z,
            Self::YawRate => (to.view.yaw - from.view.yaw) * RATE_HZ,
            Self::Pitch => from.view.pitch.midpoint(to.view.pitch),
            Self::PitchRate => (to.view.pitch - from.view.pitch) * RATE_HZ,
            Self::Slip if level.length() < Self::Speed.noise() => 0.0,
            Self::Slip => wrap_degrees(yaw - Angles::along(velocity).yaw).abs(),
        }
    }

    /// Differences below this may come from the rounding and timing of a demo's frames.
    fn noise(self) -> f32 {
        match self {
            Self::Speed | Self::Forward | Self::Sideways | Self::Climb => 20.0,
            Self::YawRate | Self::Slip => 5.0,
            Self::PitchRate => 2.0,
            Self::Pitch => 0.5,
        }
    }

    pub fn goes_both_ways(self) -> bool {
        matches!(self, Self::Sideways | Self::Climb | Self::YawRate | Self::PitchRate)
    }

    pub fn has_direction(self) -> bool {
        self.goes_both_ways() || self == Self::Forward
    }
}

/// A value for each of [`FEATURES`], from one more pose than there are steps.
pub(super) fn describe(poses: &[Pose]) -> Vec<f32> {
    let series: [Series; 8] =
        Signal::ALL.map(|signal| std::array::from_fn(|at| signal.at(&poses[at], &poses[at + 1])));
    let sizes = series.map(|values| values.map(f32::abs));
    let levels = Signal::ALL.map(|signal| {
        sorted(if signal.goes_both_ways() { sizes } else { series }[signal as usize].to_vec())
    });
    let changes = series.map(|values| Vec::from_iter(values.windows(2).map(|it| it[1] - it[0])));
    let jumps = changes.each_ref().map(|it| sorted(it.iter().map(|change| change.abs()).collect()));
    let value = |&Feature { signal, statistic }: &Feature| {
        let (at, noise) = (signal as usize, signal.noise());
        let values = &series[at];
        let coarse = |value: f32| (value * 4.0 / noise).round() * noise / 4.0;
        match statistic {
            Statistic::Quantile(percent) => coarse(percentile(&levels[at], percent)),
            Statistic::Deviation => coarse(covariance(values, values).sqrt()),
            Statistic::TypicalChange => coarse(percentile(&jumps[at], 50).max(noise)),
            Statistic::LargeChange => coarse(percentile(&jumps[at], 90).max(noise)),
            Statistic::Autocorrelation(lag) => {
                correlation([&values[lag..], &values[..STEPS - lag]], [noise; 2])
            }
            Statistic::Reversals if signal.has_direction() => reversals(values, noise),
            Statistic::Reversals => reversals(&changes[at], 2.0 * noise),
            Statistic::Correlation(other) => {
                correlation([values, &series[other as usize]], [noise, other.noise()])
            }
            Statistic::SizeCorrelation(other) => {
                correlation([&sizes[at], &sizes[other as usize]], [noise, other.noise()])
            }
        }
    };
    FEATURES.iter().map(value).collect()
}

fn sorted(mut values: Vec<f32>) -> Vec<f32> {
    values.sort_unstable_by(f32::total_cmp);
    values
}

fn percentile(sorted: &[f32], percent: usize) -> f32 {
    sorted[((sorted.len() - 1) * percent + 50) / 100]
}

fn covariance(a: &[f32], b: &[f32]) -> f32 {
    let count = a.len() as f32;
    let [mean_a, mean_b] = [a, b].map(|values| values.iter().sum::<f32>() / count);
    a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum::<f32>() / count
}

/// Near 0 for a signal that varies by less than its noise.
fn correlation([a, b]: [&[f32]; 2], noises: [f32; 2]) -> f32 {
    let spread = |values, noise: f32| (covariance(values, values) + noise * noise).sqrt();
    let correlation = covariance(a, b) / (spread(a, noises[0]) * spread(b, noises[1]));
    (correlation * 100.0).round() / 100.0
}

fn reversals(values: &[f32], noise: f32) -> f32 {
    let signs = Vec::from_iter(values.iter().filter(|it| it.abs() > noise).map(|it| *it > 0.0));
    signs.windows(2).filter(|pair| pair[0] != pair[1]).count() as f32 * RATE_HZ / STEPS as f32
}
