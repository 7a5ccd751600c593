//! One question answered for both players, and whether luck explains the gap.

use super::counts::{Count, Counts};
use super::questions::{Question, Unit};
use crate::estimate::{self, ALPHA, Estimate, TTest};
use serde::Serialize;
use std::collections::BTreeMap;

/// The share of the probable differences that may be luck.
const PROBABLE_ALPHA: f64 = 0.25;
/// Beyond this many, events are trusted to show their own spread.
const FEW_EVENTS: f64 = 5.0;

/// Both players' counts in clusters that are taken to be independent: matches, or stretches of them.
#[derive(Debug, Default)]
pub(super) struct Clusters {
    /// Weighted, so that both have the same mix of maps.
    weighted: BTreeMap<(usize, usize), [Counts; 2]>,
    plain: [Counts; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Evidence {
    Clear,
    Probable,
    Unproven,
}

/// Scripts depend on the field names: only add to them.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Figure {
    #[serde(flatten)]
    pub question: Question,
    /// `None` where it is of all maps.
    pub map: Option<String>,
    pub a: Answer,
    pub b: Answer,
    /// A less B.
    pub difference: Estimate,
    /// The gap as a share of the larger figure, from 0 to 1.
    pub size: f64,
    pub p_value: f64,
    pub evidence: Evidence,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Answer {
    #[serde(flatten)]
    pub estimate: Estimate,
    /// The plain sums behind it, such as hits and shots.
    pub count: f64,
    pub of: f64,
}

impl Evidence {
    pub const ALL: [Self; 3] = [Self::Clear, Self::Probable, Self::Unproven];

    pub fn word(self) -> &'static str {
        match self {
            Self::Clear => "clear",
            Self::Probable => "probable",
            Self::Unproven => "could be luck",
        }
    }
}

impl Figure {
    /// The player whose figure is higher.
    pub fn leader(&self) -> usize {
        usize::from(self.difference.value < 0.0)
    }
}

impl Clusters {
    pub fn add(&mut self, cluster: (usize, usize), player: usize, counts: &Counts, weight: f64) {
        self.weighted.entry(cluster).or_default()[player].add_all(counts, weight);
        self.plain[player].add_all(counts, 1.0);
    }

    /// `None` where a player has too few cases, or neither does the thing.
    pub fn answer(&self, question: Question, map: Option<&str>) -> Option<Figure> {
        let Question { part, whole, unit, .. } = question;
        let plain = self.plain.each_ref().map(|counts| [counts.get(part), counts.get(whole)]);
        if plain.iter().any(|[_, of]| *of < min_cases(whole)) || !is_done(unit, plain) {
            return None;
        }
        let ratios = [0, 1].map(|player| {
            Ratio(
                self.weighted
                    .values()
                    .map(|it| [part, whole].map(|count| it[player].get(count)))
                    .collect(),
            )
        });
        let least_errors = plain.map(|[count, of]| least_error(unit, count, of));
        let without = ratios.each_ref().map(Ratio::leave_one_out);
        let [a, b] = [0, 1].map(|player| TTest {
            value: ratios[player].value(),
            standard_error: estimate::jackknife_error(&without[player]).max(least_errors[player]),
            degrees_of_freedom: ratios[player].effective_clusters() - 1.0,
        });
        // In a match between the two, a fight or an item that one gets the other loses.
        let is_contested =
            matches!(part, Count::FightsWon(_) | Count::Fights(_) | Count::OwnTakings(_))
                && ratios[0].0.iter().zip(&ratios[1].0).any(|(a, b)| a[1] > 0.0 && b[1] > 0.0);
        let [least_a, least_b] = least_errors;
        let least_error = if is_contested { least_a + least_b } else { least_a.hypot(least_b) };
        let gaps = Vec::from_iter(without[0].iter().zip(&without[1]).map(|(a, b)| a - b));
        let gap = TTest {
            value: a.value - b.value,
            standard_error: estimate::jackknife_error(&gaps).max(least_error),
            degrees_of_freedom: a.degrees_of_freedom.min(b.degrees_of_freedom),
        };
        let most =
            if matches!(unit, Unit::Share | Unit::ShareOfTime) { 1.0 } else { f64::INFINITY };
        let answer = |test: TTest, [count, of]: [f64; 2]| Answer {
            estimate: test.estimate().clamped(0.0, most),
            count,
            of,
        };
        Some(Figure {
            question,
            map: map.map(String::from),
            a: answer(a, plain[0]),
            b: answer(b, plain[1]),
            difference: gap.estimate().clamped(-most, most),
            size: gap.value.abs() / a.value.max(b.value).max(least_scale(unit)),
            p_value: gap.p_value(),
            evidence: Evidence::Unproven,
        })
    }
}

/// The part and the whole in each cluster.
struct Ratio(Vec<[f64; 2]>);

impl Ratio {
    fn sums(&self) -> [f64; 2] {
        [0, 1].map(|column| self.0.iter().map(|row| row[column]).sum())
    }

    fn value(&self) -> f64 {
        let [part, whole] = self.sums();
        part / whole
    }

    fn leave_one_out(&self) -> Vec<f64> {
        let [part, whole] = self.sums();
        self.0.iter().map(|row| (part - row[0]) / (whole - row[1])).collect()
    }

    /// Kish's count, which is small where a few clusters hold most of the cases.
    fn effective_clusters(&self) -> f64 {
        let squares: f64 = self.0.iter().map(|[_, whole]| whole * whole).sum();
        self.sums()[1].powi(2) / squares
    }
}

fn min_cases(whole: Count) -> f64 {
    match whole {
        Count::Minutes | Count::MinutesWithDamage => 0.1,
        Count::Shots(..) => 15.0,
        Count::FiringSeconds(..) => 10.0,
        _ => 3.0,
    }
}

fn is_done(unit: Unit, plain: [[f64; 2]; 2]) -> bool {
    plain.iter().any(|&[count, of]| match unit {
        Unit::ShareOfTime => count / of >= 0.03,
        Unit::PerMinute => count / of >= 0.05,
        Unit::Seconds => true,
        _ => count > 0.0,
    })
}

/// A few cases can all fall alike by chance, and then the clusters show no spread.
fn least_error(unit: Unit, count: f64, of: f64) -> f64 {
    match unit {
        Unit::Share => {
            // Agresti and Caffo's.
            let share = (count + 1.0) / (of + 2.0);
            (share * (1.0 - share) / (of + 2.0)).sqrt()
        }
        Unit::PerMinute => (count.min(FEW_EVENTS) + 1.0).sqrt() / of,
        _ => 0.0,
    }
}

/// Gaps between smaller figures are measured against this, so that 1% against 3% is not large.
fn least_scale(unit: Unit) -> f64 {
    match unit {
        Unit::Share | Unit::ShareOfTime => 0.3,
        Unit::PerMinute => 2.0,
        Unit::Seconds => 3.0,
        Unit::Points | Unit::PointsPerMinute => 150.0,
        Unit::UnitsPerSecond | Unit::DegreesPerSecond => 50.0,
    }
}

/// Among many figures some differ by luck, so the bar rises with their number (Benjamini and Hochberg).
/// The breakdowns are judged apart, or their number would drown the main figures.
pub(super) fn weigh_evidence(figures: &mut [Figure]) {
    for is_detail in [false, true] {
        let mut group =
            Vec::from_iter(figures.iter_mut().filter(|it| it.question.is_detail == is_detail));
        group.sort_by(|a, b| a.p_value.total_cmp(&b.p_value));
        let (tests, mut q_value) = (group.len() as f64, 1.0f64);
        for (rank, figure) in group.into_iter().enumerate().rev() {
            q_value = q_value.min(figure.p_value * tests / (rank + 1) as f64);
            if q_value < ALPHA {
                figure.evidence = Evidence::Clear;
            } else if q_value < PROBABLE_ALPHA && figure.p_value < ALPHA {
                figure.evidence = Evidence::Probable;
            }
        }
    }
}
