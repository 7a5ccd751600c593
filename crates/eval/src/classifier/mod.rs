//! Whether gradient-boosted trees can tell 5 s of the candidate's play from 5 s of people's.

mod auc;
mod features;
mod folds;
mod motion;
mod tells;
mod trees;

pub(crate) use motion::Motion;
pub use tells::Tell;

use crate::resampling::Groupings;
use crate::yardstick::Pose;
use crate::{Interval, Play, Spread};
use features::STEPS;
use folds::cross_validate;
use rayon::prelude::*;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Windows overlap by half.
const HOP_STEPS: usize = STEPS / 2;
const WINDOWS_A_MINUTE: usize = 23;
/// Each costs as much as the candidate does.
const MAX_STAND_INS: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Classifier {
    /// For windows of 5 s that it did not train on. 0.5 is chance, and 1 is always right.
    pub auc: f32,
    pub auc_interval: Option<Interval>,
    /// For a minute's windows together. `None` if a side has no such minute.
    pub minute_auc: Option<f32>,
    pub minute_auc_interval: Option<Interval>,
    /// Empty unless the AUC is clearly above chance.
    pub tells: Vec<Tell>,
    /// How many people it was trained and tested on, by their names.
    pub people: usize,
    /// What those people get in the candidate's place: each against the rest, or one person's
    /// alternate matches against each other.
    pub people_auc: Option<Spread>,
    /// What was left out together.
    pub split: Groupings,
}

struct Track<'a> {
    play: &'a Play,
    windows: Vec<Window>,
}

struct Window {
    features: Vec<f32>,
    /// Those of its start and of its end.
    blocks: [usize; 2],
}

impl Classifier {
    /// Takes plays grouped by match. It trains on `others` too, but is tested only on `people`.
    ///
    /// `None` if a side has too few unbroken stretches of 5 s.
    pub fn of(
        candidate: &[Vec<&Play>],
        people: &[Vec<&Play>],
        others: &[Vec<&Play>],
    ) -> Option<Self> {
        let tracks = [candidate, people, others].map(|matches| -> Vec<Vec<Track>> {
            matches.par_iter().map(|plays| plays.iter().map(|it| Track::of(it)).collect()).collect()
        });
        let [candidate, people, others] = tracks.each_ref().map(|matches| {
            Vec::from_iter(matches.iter().map(|tracks| Vec::from_iter(tracks.iter())))
        });
        let everybody = [&people[..], &others].concat();
        let names = names(&everybody);
        let (validation, people_auc) = rayon::join(
            || cross_validate(&candidate, &people, &others),
            || stand_ins(&everybody, &names),
        );
        let validation = validation?;
        let (auc, auc_interval) = (validation.windows.auc()?, validation.windows.interval());
        let is_clear = auc >= 0.7 || auc_interval.is_some_and(|it| it.low > 0.5);
        let tells = is_clear.then(|| tells::strongest(&validation.gains, [&candidate, &people]));
        Some(Self {
            auc,
            auc_interval,
            minute_auc: validation.minutes.auc(),
            minute_auc_interval: validation.minutes.interval(),
            tells: tells.unwrap_or_default(),
            people: names.len(),
            people_auc,
            split: validation.split,
        })
    }
}

impl<'a> Track<'a> {
    fn of(play: &'a Play) -> Self {
        let pieces = play.motion.0.iter();
        let stretches = pieces.flat_map(|piece| piece.windows(STEPS + 1).step_by(HOP_STEPS));
        let window = |poses: &[Pose]| Window {
            features: features::describe(poses),
            blocks: [0, STEPS].map(|at| play.block_at(poses[at].time_ms)),
        };
        Self { play, windows: stretches.map(window).collect() }
    }

    fn person(&self) -> String {
        self.play.name.to_lowercase()
    }
}

/// Who played most comes first.
fn names(matches: &[Vec<&Track>]) -> Vec<String> {
    let mut windows = BTreeMap::<String, usize>::new();
    for track in matches.iter().flatten() {
        *windows.entry(track.person()).or_default() += track.windows.len();
    }
    let mut names = Vec::from_iter(windows.keys().cloned());
    names.sort_by_key(|name| Reverse(windows[name]));
    names
}

fn stand_ins(matches: &[Vec<&Track>], names: &[String]) -> Option<Spread> {
    let auc = |is_candidate: &dyn Fn(usize, &Track) -> bool| {
        let [own, rest] = [true, false].map(|side| {
            let of_side = matches.iter().enumerate().map(|(number, tracks)| {
                Vec::from_iter(tracks.iter().copied().filter(|it| is_candidate(number, it) == side))
            });
            Vec::from_iter(of_side.filter(|tracks| !tracks.is_empty()))
        });
        cross_validate(&own, &rest, &[])?.windows.auc()
    };
    let aucs: Vec<f32> = match names.len() {
        1 => auc(&|number, _| number % 2 == 0).into_iter().collect(),
        // Two people against each other are one test.
        count => (names[..if count == 2 { 1 } else { count.min(MAX_STAND_INS) }].par_iter())
            .filter_map(|name| auc(&|_, track| track.person() == *name))
            .collect(),
    };
    Spread::of(&aucs.into_iter().collect())
}
