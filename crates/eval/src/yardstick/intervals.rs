//! How far the score's figures would move with other matches.

use super::{Floor, Measure, Profile, Sample, Score, geometric_mean, ratio};
use crate::resampling::{Group, all_but};
use crate::{Distribution, Interval, Summary};
use rayon::prelude::*;

/// The comparison without one group of one side.
struct Replicate {
    distances: [f32; 6],
    /// Of that side.
    summaries: [Option<Summary>; 6],
}

impl Score {
    /// Ratios take the floor as their fixed unit, as it is the same for every candidate.
    pub(crate) fn add_intervals(&mut self, sides: [&[Group]; 2], floor: &Floor) {
        let replicates = replicates(sides);
        let interval = |estimate, figure: &dyn Fn(&[f32; 6]) -> f32| {
            let figures = |side: &Vec<Replicate>| {
                Vec::from_iter(side.iter().map(|replicate| figure(&replicate.distances)))
            };
            Interval::jackknife(estimate, &replicates.each_ref().map(figures))
                .map(Interval::positive)
        };
        let floors = Measure::ALL.map(|measure| floor.get(measure));
        let ratio_of = |distances: &[f32; 6], at: usize| ratio(distances[at], floors[at]);
        self.score_interval = interval(self.score, &|distances| {
            geometric_mean(std::array::from_fn(|at| ratio_of(distances, at)))
        });
        for (&measure, row) in &mut self.measures {
            let at = measure as usize;
            row.distance_interval = interval(row.distance, &|distances| distances[at]);
            row.ratio_interval = interval(row.ratio, &|distances| ratio_of(distances, at));
            row.floor_interval = floor.interval(measure);
            for (summary, side) in
                [&mut row.candidate, &mut row.humans].into_iter().zip(&replicates)
            {
                if let Some(summary) = summary {
                    summary.add_intervals(&Vec::from_iter(
                        side.iter().flat_map(|it| it.summaries[at]),
                    ));
                }
            }
        }
        let still = |out| Sample::pooled(all_but(sides[0], out).map(|group| &group.sample)).still();
        let stills: Vec<f32> = (0..sides[0].len()).into_par_iter().map(still).collect();
        self.still_interval = Interval::jackknife(self.still, &[stills]).map(Interval::share);
    }
}

fn replicates(sides: [&[Group]; 2]) -> [Vec<Replicate>; 2] {
    let profiles: [Vec<Profile>; 2] =
        sides.map(|groups| groups.par_iter().map(|group| Profile::of([&group.sample])).collect());
    [0, 1].map(|side| {
        let (own, other) = (&profiles[side], Profile::pooled(profiles[1 - side].iter()));
        let without = |left_out| {
            let rest = Profile::pooled(all_but(own, left_out));
            let summaries = rest.values.each_ref().map(Distribution::summary);
            Replicate { distances: rest.distances(&other), summaries }
        };
        (0..own.len()).into_par_iter().map(without).collect()
    })
}

impl Summary {
    fn add_intervals(&mut self, replicates: &[Self]) {
        let interval = |figure: &dyn Fn(&Self) -> f32| {
            Interval::jackknife(figure(self), &[Vec::from_iter(replicates.iter().map(figure))])
        };
        let quantiles = std::array::from_fn(|at| interval(&|summary| summary.quantiles[at]));
        (self.mean_interval, self.quantile_intervals) = (interval(&|it| it.mean), quantiles);
    }
}

impl Floor {
    /// `None` for two demos, which have only one distance between them.
    fn interval(&self, measure: Measure) -> Option<Interval> {
        let demos = self.demos.last().map(|last| last + 1).filter(|&demos| demos > 2)?;
        let without = |left_out| {
            let kept = self.tracks.iter().zip(&self.demos).filter(|(_, demo)| **demo != left_out);
            Distribution::from_iter(kept.map(|(track, _)| track[measure as usize])).median()
        };
        let medians = Vec::from_iter((0..demos).filter_map(without));
        Interval::jackknife(self.get(measure), &[medians]).map(Interval::positive)
    }
}
