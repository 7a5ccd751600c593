//! How far a candidate's movement is from people's, against how far they are from one another.

mod intervals;
mod measure;
mod places;
mod sample;
mod transport;

pub use measure::Measure;
pub use places::Places;
pub use sample::Sample;
pub(crate) use sample::{Pose, RATE_HZ, pieces};

use crate::{Distribution, EvalError, Interval, Summary};
use rayon::prelude::*;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;

/// Smaller distances count as this, so that a measure on which all agree exactly has a ratio of 1.
const RESOLUTION: f32 = 0.01;

/// For each measure, the median distance from a human track to those of all the other demos.
#[derive(Clone, Debug, PartialEq)]
pub struct Floor {
    /// The distances of each track, in the order of [`Measure::ALL`].
    tracks: Vec<[f32; 6]>,
    /// The number of each track's demo.
    demos: Vec<usize>,
    from_halves: bool,
}

impl Floor {
    /// Takes the human tracks grouped by demo. A single demo's halves stand in for two demos.
    pub fn of(demos: &[Vec<Sample>]) -> Result<Self, EvalError> {
        let mut demos = without_empty_tracks(demos.iter().map(|demo| demo.iter().cloned()));
        let from_halves = demos.len() == 1;
        if from_halves {
            let halves = [0, 1].map(|half| demos[0].iter().map(move |track| track.half(half)));
            demos = without_empty_tracks(halves.into_iter());
        }
        if demos.len() < 2 {
            return Err(EvalError::NoHumans);
        }
        let tracks = (0..demos.len()).into_par_iter().flat_map_iter(|own| {
            let others = Profile::of(demos[..own].iter().chain(&demos[own + 1..]).flatten());
            demos[own].iter().map(move |track| Profile::of([track]).distances(&others))
        });
        let numbers = demos.iter().enumerate().flat_map(|(number, demo)| vec![number; demo.len()]);
        Ok(Self { tracks: tracks.collect(), demos: numbers.collect(), from_halves })
    }

    pub fn get(&self, measure: Measure) -> f32 {
        self.distances(measure).median().unwrap_or_default()
    }

    /// Whether there was only one demo, whose halves were compared.
    pub fn is_from_halves(&self) -> bool {
        self.from_halves
    }

    /// Each human track's score against the other demos.
    pub fn human_scores(&self) -> Distribution {
        let score = |track: &[f32; 6]| {
            geometric_mean(Measure::ALL.map(|m| ratio(track[m as usize], self.get(m))))
        };
        self.tracks.iter().map(score).collect()
    }

    fn distances(&self, measure: Measure) -> Distribution {
        self.tracks.iter().map(|track| track[measure as usize]).collect()
    }
}

fn without_empty_tracks(
    demos: impl Iterator<Item = impl Iterator<Item = Sample>>,
) -> Vec<Vec<Sample>> {
    let tracks = demos.map(|demo| demo.filter(|track| !track.is_empty()).collect::<Vec<_>>());
    tracks.filter(|demo| !demo.is_empty()).collect()
}

/// Tracks pooled.
pub(crate) struct Profile {
    pub places: Places,
    /// In the order of [`Measure::ALL`]; empty for `place`.
    pub values: [Distribution; 6],
}

impl Profile {
    pub fn of<'a>(tracks: impl IntoIterator<Item = &'a Sample>) -> Self {
        let pool = Sample::pooled(tracks);
        Self { places: pool.places(), values: Measure::ALL.map(|measure| pool.values(measure)) }
    }

    fn pooled<'a>(parts: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let values =
            |m: Measure| Distribution::pooled(parts.clone().map(|it| &it.values[m as usize]));
        Self {
            values: Measure::ALL.map(values),
            places: Places::pooled(parts.map(|part| &part.places)),
        }
    }

    fn distances(&self, other: &Self) -> [f32; 6] {
        Measure::ALL.map(|measure| match measure {
            Measure::Place => self.places.distance(&other.places),
            _ => self.values[measure as usize].distance(&other.values[measure as usize]),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Score {
    /// The geometric mean of the ratios. People score about 1.
    pub score: f32,
    /// Like all intervals here, it comes only from [`evaluate`](crate::evaluate).
    pub score_interval: Option<Interval>,
    /// The share of 3 s windows in which the candidate went nowhere.
    pub still: f32,
    pub still_interval: Option<Interval>,
    /// The longest that the candidate kept within 300 units of one place.
    pub longest_stay_s: f32,
    pub measures: BTreeMap<Measure, Comparison>,
    /// The candidate's living time.
    pub minutes: f32,
    pub floor_from_halves: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Comparison {
    pub distance: f32,
    pub distance_interval: Option<Interval>,
    pub floor: f32,
    pub floor_interval: Option<Interval>,
    pub ratio: f32,
    pub ratio_interval: Option<Interval>,
    /// The ratio of the human track that is farthest from the other demos.
    pub highest_human_ratio: f32,
    /// `None` for `place`, and where there are no values.
    pub candidate: Option<Summary>,
    pub humans: Option<Summary>,
}

/// Compares the pooled candidate with the pooled humans. The floor may come from other demos.
pub fn score(candidate: &[Sample], humans: &[Sample], floor: &Floor) -> Result<Score, EvalError> {
    let pool = Sample::pooled(candidate);
    if pool.is_empty() {
        return Err(EvalError::NoCandidate);
    }
    if humans.iter().all(Sample::is_empty) {
        return Err(EvalError::NoHumans);
    }
    let (candidate, humans) = (Profile::of(candidate), Profile::of(humans));
    let distances = candidate.distances(&humans);
    let comparisons = Measure::ALL.map(|measure| {
        let distance = distances[measure as usize];
        let farthest = floor.distances(measure).quantile(1.0).unwrap_or_default();
        Comparison {
            distance,
            floor: floor.get(measure),
            ratio: ratio(distance, floor.get(measure)),
            distance_interval: None,
            floor_interval: None,
            ratio_interval: None,
            highest_human_ratio: ratio(farthest, floor.get(measure)),
            candidate: candidate.values[measure as usize].summary(),
            humans: humans.values[measure as usize].summary(),
        }
    });
    Ok(Score {
        score: geometric_mean(comparisons.map(|comparison| comparison.ratio)),
        score_interval: None,
        still: pool.still(),
        still_interval: None,
        longest_stay_s: pool.longest_stay_s(),
        measures: Measure::ALL.into_iter().zip(comparisons).collect(),
        minutes: pool.minutes(),
        floor_from_halves: floor.from_halves,
    })
}

fn ratio(distance: f32, floor: f32) -> f32 {
    distance.max(RESOLUTION) / floor.max(RESOLUTION)
}

fn geometric_mean(ratios: [f32; 6]) -> f32 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f32>() / ratios.len() as f32).exp()
}

/// A table for a terminal.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (score, still) = (self.score, self.still * 100.0);
        writeln!(f, "score {score:.2}, still {still:.1}%, over {:.1} minutes alive", self.minutes)?;
        let header = ["measure", "ratio", "distance", "floor", "mean (10% 50% 90%)", "humans"];
        let mut rows = vec![header.map(String::from).into()];
        let summary = |summary: Option<Summary>| {
            summary.map_or(
                "-".into(),
                |Summary { mean, quantiles: [low, _, middle, _, high], .. }| {
                    format!("{mean:.1} ({low:.0} {middle:.0} {high:.0})")
                },
            )
        };
        for (measure, row) in &self.measures {
            let (name, Comparison { ratio, distance, floor, .. }) = (measure.name(), row);
            let (own, human) = (summary(row.candidate), summary(row.humans));
            let [distance, floor] = [distance, floor].map(|it| format!("{it:.1}"));
            rows.push(vec![name.into(), format!("{ratio:.2}"), distance, floor, own, human]);
        }
        f.write_str(&fragmime_report::aligned_by(&rows, |column| !(1..=3).contains(&column)))
    }
}
