//! Action primitives, by PCA and k-means, and the two Markov matrices that sequence them.
//!
//! A primitive is not played as its centre. It stands for all the turns and keys that are nearest
//! to it, and the network picks among those.

use super::Keys;
use crate::config::MotionConfig;
use crate::policy::{Action, YAW};
use fragmime_learn::{Clusters, Pca, Rng, Table};
use serde::{Deserialize, Serialize};
use std::ops::Range;

pub const MAX_PRIMITIVES: usize = 128;
const MAX_ROWS: usize = 20_000;
/// Decisions' worth of the overall frequencies that are added to each row of counts.
const SEQUENCE_SMOOTHING: f32 = 8.0;
const PLACE_SMOOTHING: f32 = 80.0;
const PAIRS: usize = Keys::COUNT * YAW.classes();

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Primitives {
    stored: Stored,
    runs: Vec<Run>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Stored {
    /// For each keys, and then each class of yaw.
    members: Vec<u8>,
    /// P(next).
    shares: Vec<f32>,
    /// P(next | previous), raised to its weight.
    after: Table,
}

/// Neighbouring classes of yaw that, with these keys, belong to one primitive.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub keys: Keys,
    pub yaws: Range<usize>,
    pub primitive: usize,
}

impl From<Stored> for Primitives {
    fn from(stored: Stored) -> Self {
        let mut runs = Vec::new();
        for (keys, members) in Keys::ALL.into_iter().zip(stored.members.chunks(YAW.classes())) {
            let mut end = 0;
            for run in members.chunk_by(|one, next| one == next) {
                runs.push(Run { keys, yaws: end..end + run.len(), primitive: run[0].into() });
                end += run.len();
            }
        }
        Self { stored, runs }
    }
}

impl From<Primitives> for Stored {
    fn from(primitives: Primitives) -> Self {
        primitives.stored
    }
}

/// The motion vector: the turn, the push of the keys, and the push toward the turn that gains speed in the air.
fn vector(keys: Keys, yaw: u8) -> [f32; 4] {
    let (turn, push) = (YAW.squash(YAW.degrees(yaw, 0.5)) / 2.5, keys.direction());
    [turn, push.x, push.y, turn.tanh() * push.y / 2.0]
}

impl Primitives {
    /// From pairs of actions that followed one another, and their mirror images.
    pub fn learn(pairs: &[(Action, Action)], config: &MotionConfig, rng: &mut Rng) -> Self {
        let both_ways =
            |&(one, next): &(Action, Action)| [(one, next), (one.mirrored(), next.mirrored())];
        let sample = pairs.iter().step_by(pairs.len() / MAX_ROWS + 1).flat_map(both_ways);
        let table = Table::from_rows(4, sample.map(|(_, it)| vector(it.keys, it.yaw)));
        let pca = Pca::fit(&table, config.components);
        let count = config.primitives.min(MAX_PRIMITIVES);
        let clusters = Clusters::many(&pca.project_all(&table), count, rng);
        let member = |pair: usize| {
            let (keys, yaw) = (Keys::from_index(pair / YAW.classes()), pair % YAW.classes());
            clusters.nearest(&pca.project(&vector(keys, yaw as u8))) as u8
        };
        let members = Vec::from_iter((0..PAIRS).map(member));

        let of = |it: Action| {
            usize::from(members[it.keys.index() * YAW.classes() + usize::from(it.yaw)])
        };
        let mut counts = vec![vec![0.0f32; clusters.len()]; clusters.len()];
        pairs.iter().flat_map(both_ways).for_each(|(one, next)| counts[of(one)][of(next)] += 1.0);
        let total = (2 * pairs.len() + clusters.len()) as f32;
        let share = |next: usize| (1.0 + counts.iter().map(|row| row[next]).sum::<f32>()) / total;
        let shares = Vec::from_iter((0..clusters.len()).map(share));
        let row = |counts: &Vec<f32>| {
            let chances = smoothed(counts, &shares, SEQUENCE_SMOOTHING);
            Vec::from_iter(chances.map(|chance| chance.powf(config.sequence_weight)))
        };
        let after = Table::from_rows(clusters.len(), counts.iter().map(row));
        Stored { members, shares, after }.into()
    }

    #[expect(clippy::len_without_is_empty, reason = "there is always a primitive")]
    pub fn len(&self) -> usize {
        self.stored.shares.len()
    }

    pub fn of(&self, keys: Keys, yaw: u8) -> usize {
        self.stored.members[keys.index() * YAW.classes() + usize::from(yaw)].into()
    }

    pub(crate) fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub(crate) fn after(&self, previous: usize) -> &[f32] {
        self.stored.after.row(previous)
    }

    /// For each node, how often each primitive was played there, scaled to fit a byte.
    /// Left and right count alike, as they mean nothing without a heading.
    pub fn count_places(
        &self,
        nodes: usize,
        seen: impl Iterator<Item = (usize, Action)>,
    ) -> Vec<u8> {
        let mut counts = vec![0.0f32; nodes * self.len()];
        for (node, action) in seen {
            for it in [action, action.mirrored()] {
                counts[node * self.len() + self.of(it.keys, it.yaw)] += 0.5;
            }
        }
        let bytes = counts.chunks(self.len()).flat_map(|row| {
            let scale = (255.0 / row.iter().copied().fold(1.0, f32::max)).min(1.0);
            row.iter().map(move |count| (count * scale) as u8)
        });
        bytes.collect()
    }

    /// P(next | node) / P(next), raised to `weight`, from [`Self::count_places`].
    /// The paper's product lacks the division, counts P(next) twice, and stalls.
    pub fn place_odds(&self, counts: &[u8], weight: f32) -> Table {
        let shares = &self.stored.shares;
        let row = |counts: &[u8]| {
            let counts = Vec::from_iter(counts.iter().copied().map(f32::from));
            let odds = smoothed(&counts, shares, PLACE_SMOOTHING).zip(shares);
            Vec::from_iter(odds.map(|(chance, share)| (chance / share).powf(weight)))
        };
        Table::from_rows(self.len(), counts.chunks(self.len()).map(row))
    }

    pub(crate) fn is_valid(&self) -> bool {
        let Stored { members, shares, after } = &self.stored;
        let are_chances = |row: &[f32]| row.iter().all(|it| (1e-30..=1.0).contains(it));
        (1..=MAX_PRIMITIVES).contains(&self.len())
            && members.len() == PAIRS
            && members.iter().all(|&member| usize::from(member) < self.len())
            && are_chances(shares)
            && after.is_valid()
            && [after.len(), after.width()] == [self.len(); 2]
            && after.rows().all(are_chances)
    }
}

fn smoothed(counts: &[f32], shares: &[f32], smoothing: f32) -> impl Iterator<Item = f32> {
    let total = counts.iter().sum::<f32>() + smoothing;
    counts.iter().zip(shares).map(move |(count, share)| (count + smoothing * share) / total)
}
