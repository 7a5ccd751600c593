//! Cross-validation in which no match is both trained and tested on.

use super::auc::{Ranking, Scored};
use super::features::FEATURES;
use super::trees::Trees;
use super::{Track, WINDOWS_A_MINUTE, Window};
use crate::resampling::{BLOCKS, Grouping, Groupings};
use rayon::prelude::*;

const MAX_FOLDS: usize = 5;
/// With fewer to train on, the trees cannot make a single split.
const MIN_WINDOWS: usize = 20;

/// The scores of the windows that were left out.
pub(super) struct Validation {
    pub windows: Ranking,
    pub minutes: Ranking,
    /// For each feature, summed over the folds.
    pub gains: Vec<f32>,
    pub split: Groupings,
}

/// What is left out as one: a match, or a block of a side's only match.
struct Unit<'a> {
    /// The fingerprint and the block. Both sides have it if they played each other.
    key: (u64, Option<usize>),
    /// Among the matches of its side.
    number: usize,
    /// The windows of each track.
    tracks: Vec<Vec<&'a Window>>,
}

struct Side<'a> {
    units: Vec<Unit<'a>>,
    split: Grouping,
    resampling: Grouping,
}

/// Each takes tracks grouped by match. `others` are more people, who are only trained on.
pub(super) fn cross_validate(
    candidate: &[Vec<&Track>],
    people: &[Vec<&Track>],
    others: &[Vec<&Track>],
) -> Option<Validation> {
    let others = Side::of(others, Grouping::Matches).units;
    let split = |matches| if matches > 1 { Grouping::Matches } else { Grouping::Blocks };
    let count = |side| Side::of(side, Grouping::Matches).units.len();
    let mut sides = [
        Side::of(candidate, split(count(candidate))),
        Side::of(people, split(count(people) + others.len())),
    ];
    align(&mut sides);
    if sides.iter().any(|side| side.units.is_empty()) {
        return None;
    }
    let folds = sides[0].units.len().max(sides[1].units.len()).min(MAX_FOLDS);
    let results = (0..folds).into_par_iter().map(|fold| test(&sides, &others, fold, folds));
    let results: Vec<Fold> = results.flatten().collect();
    let gain = |at| results.iter().map(|fold: &Fold| fold.gains[at]).sum();
    Some(Validation {
        windows: results.iter().flat_map(|fold| &fold.windows).copied().collect(),
        minutes: results.iter().flat_map(|fold| &fold.minutes).copied().collect(),
        gains: (0..FEATURES.len()).map(|at: usize| gain(at)).collect(),
        split: Groupings { candidate: sides[0].split, humans: sides[1].split },
    })
}

impl<'a> Side<'a> {
    fn of(matches: &[Vec<&'a Track<'a>>], split: Grouping) -> Self {
        let blocks = match split {
            Grouping::Matches => vec![None],
            Grouping::Blocks => (0..BLOCKS).map(Some).collect(),
        };
        let mut units = Vec::new();
        for (number, tracks) in matches.iter().enumerate().filter(|it| !it.1.is_empty()) {
            for &block in &blocks {
                // A window that crosses into the next block would leak it.
                let is_inside = |it: &&Window| block.is_none_or(|block| it.blocks == [block; 2]);
                let key = (tracks[0].play.fingerprint, block);
                let tracks = tracks.iter().map(|it| it.windows.iter().filter(is_inside).collect());
                units.push(Unit { key, number, tracks: tracks.collect() });
            }
        }
        units.retain(|unit| unit.windows().next().is_some());
        Self { units, split, resampling: Grouping::for_resampling(matches.len()) }
    }

    /// A side with fewer units than folds repeats them, so that every model is tested on both sides.
    fn is_tested(&self, unit: usize, fold: usize, folds: usize) -> bool {
        let period = self.units.len().min(folds);
        unit % period == fold % period
    }
}

impl<'a> Unit<'a> {
    fn windows(&self) -> impl Iterator<Item = &'a Window> {
        self.tracks.iter().flatten().copied()
    }
}

/// Puts the units that both sides have first and in one order, and so into the same folds.
fn align(sides: &mut [Side; 2]) {
    let keys = sides.each_ref().map(|side| Vec::from_iter(side.units.iter().map(|it| it.key)));
    let shared = Vec::from_iter(keys[0].iter().filter(|key| keys[1].contains(key)));
    for side in sides {
        side.units.sort_by_cached_key(|unit| {
            shared.iter().position(|&&key| key == unit.key).unwrap_or(usize::MAX)
        });
    }
}

struct Fold {
    windows: Vec<Scored>,
    minutes: Vec<Scored>,
    gains: Vec<f32>,
}

fn test(sides: &[Side; 2], others: &[Unit], fold: usize, folds: usize) -> Option<Fold> {
    let tested = sides.each_ref().map(|side| {
        let units = side.units.iter().enumerate();
        Vec::from_iter(units.filter(|(at, _)| side.is_tested(*at, fold, folds)))
    });
    let is_left_out = |unit: &&Unit| tested.iter().flatten().any(|it| it.1.key == unit.key);
    let training = [(&sides[0], &[][..]), (&sides[1], others)].map(|(side, more)| {
        let units = side.units.iter().chain(more).filter(|unit| !is_left_out(unit));
        Vec::from_iter(units.flat_map(Unit::windows).map(|window| &window.features[..]))
    });
    if training.iter().any(|rows| rows.len() < MIN_WINDOWS) {
        return None;
    }
    let trees = Trees::fit(training)?;
    let mut result = Fold { windows: Vec::new(), minutes: Vec::new(), gains: trees.gains() };
    for ((side, units), is_candidate) in sides.iter().zip(&tested).zip([true, false]) {
        for &(at, unit) in units {
            let repeats = (0..folds).filter(|&fold| side.is_tested(at, fold, folds)).count();
            let weight = 1.0 / repeats as f32;
            for windows in unit.tracks.iter().filter(|windows| !windows.is_empty()) {
                let scores =
                    trees.score(&Vec::from_iter(windows.iter().map(|it| &it.features[..])));
                let case = |(window, score): (&&Window, &f32)| {
                    let group = side.resampling.group_of(unit.number, window.blocks[0]);
                    Scored { score: *score, is_candidate, weight, group }
                };
                let cases = Vec::from_iter(windows.iter().zip(&scores).map(case));
                result.minutes.extend(minutes(&cases));
                result.windows.extend(cases);
            }
        }
    }
    Some(result)
}

/// The mean score of every run of a minute's windows. Runs overlap, so that none goes to waste.
fn minutes(cases: &[Scored]) -> impl Iterator<Item = Scored> {
    cases.windows(WINDOWS_A_MINUTE).map(|run| Scored {
        score: run.iter().map(|case| case.score).sum::<f32>() / run.len() as f32,
        ..run[run.len() / 2]
    })
}
