//! Predicts what an action does in a situation that the teacher was never in.

use super::situation::{Fields, Situation};
use super::transitions::{Transition, spread};
use crate::{Action, Status};
use std::collections::BTreeMap;

/// The lengths at which one step ends and the next begins. Sorting lengths into these bands keeps
/// the number of successors from growing with the data.
const BAND_ENDS: [u32; 9] = [1, 3, 6, 10, 15, 22, 30, 45, 80];
/// The most action-δs of the teacher's that one step keeps, and the most of the fighter's own.
const MAX_SHOWN: usize = 64;
const MAX_LIVED: usize = 8;
const SHARPNESS: i32 = 16;
/// What an example counts for as evidence of choice, if the teacher did not stop where it ends.
pub const PARTIAL_WEIGHT: f32 = 0.1;

/// An action and a band of lengths: one edge out of every situation that permits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    action: Action,
    carries_on: bool,
    band: usize,
}

impl Step {
    fn of(transition: &Transition) -> Self {
        let Transition { prior, action, frames, .. } = *transition;
        // An attack's length is a result of it, not a choice.
        let band =
            if action.is_attack() { 0 } else { BAND_ENDS.partition_point(|&end| end < frames) };
        Self { action, carries_on: prior.action == action, band }
    }
}

/// A step's action-δs, each with the fields of its prior.
#[derive(Clone, Debug)]
struct Examples {
    shown: Vec<(Fields, Transition)>,
    /// How many of the teacher's each of `shown` stands for.
    share: f32,
    /// What surprised the fighter in play.
    lived: Vec<(Fields, Transition)>,
}

pub struct Prediction {
    pub transition: Transition,
    /// The weight of the nearest of the teacher's examples, from 0 to 1.
    pub confidence: f32,
    /// The summed weight of the teacher's examples: how usual the step is here.
    pub support: f32,
}

#[derive(Clone, Debug)]
pub struct Predictor {
    steps: BTreeMap<Step, Examples>,
}

impl Predictor {
    pub fn new(transitions: &[Transition]) -> Self {
        let mut steps = BTreeMap::<Step, Vec<Transition>>::new();
        transitions
            .iter()
            .for_each(|&shown| steps.entry(Step::of(&shown)).or_default().push(shown));
        Self { steps: steps.into_iter().map(|(step, all)| (step, Examples::new(&all))).collect() }
    }

    /// Learns from a step that went otherwise than predicted. It corrects predictions, but adds
    /// no confidence: that says what the teacher would do.
    pub fn update(&mut self, planned: &Transition, lived: Transition) {
        if let Some(examples) = self.steps.get_mut(&Step::of(planned)) {
            examples.lived.insert(0, (lived.prior.fields(), lived));
            examples.lived.truncate(MAX_LIVED);
        }
    }

    /// A prediction for each step that `prior` permits.
    pub fn predictions(&self, prior: Situation) -> impl Iterator<Item = Prediction> {
        let permitted = self.steps.iter().filter(move |(step, _)| {
            step.carries_on == (step.action == prior.action) && prior.permits(step.action)
        });
        permitted.filter_map(move |(_, examples)| examples.predict(prior))
    }
}

/// Nearly all similarities lie between 0.6 and 1, so they are raised to a power to tell them apart.
fn sharpened(similarity: f32) -> f32 {
    similarity.powi(SHARPNESS)
}

/// The examples that agree on what becomes of the opponent.
#[derive(Clone, Copy, Default)]
struct Ballot<'a> {
    weight: f32,
    nearest: Option<(f32, &'a Transition)>,
    /// The weighted sums of the changes in offset and in the two heights.
    changes: [f32; 3],
}

impl<'a> Ballot<'a> {
    fn add(&mut self, example: &'a Transition, weight: f32) {
        let Transition { prior, result, .. } = example;
        self.weight += weight;
        self.changes[0] += weight * f32::from(result.offset - prior.offset);
        self.changes[1] += weight * f32::from(result.own.height - prior.own.height);
        self.changes[2] += weight * f32::from(result.opponent.height - prior.opponent.height);
        if self.nearest.is_none_or(|(most, _)| weight > most) {
            self.nearest = Some((weight, example));
        }
    }
}

impl Examples {
    fn new(all: &[Transition]) -> Self {
        let kept = spread(all, MAX_SHOWN);
        let shown = kept.iter().map(|&example| (example.prior.fields(), example)).collect();
        Self { shown, share: all.len() as f32 / kept.len() as f32, lived: Vec::new() }
    }

    /// Categories go by weighted vote, and numbers by the weighted mean of the winners.
    fn predict(&self, prior: Situation) -> Option<Prediction> {
        let fields = prior.fields();
        let mut ballots = [Ballot::default(); Status::COUNT];
        let (mut confidence, mut support, mut model) = (0.0, 0.0, None);
        for (index, (theirs, example)) in self.shown.iter().chain(&self.lived).enumerate() {
            let weight = sharpened(fields.similarity(theirs));
            ballots[opponent_after(&prior, example).opponent.status as usize].add(example, weight);
            let weight = if example.is_partial { weight * PARTIAL_WEIGHT } else { weight };
            if index < self.shown.len() {
                support += weight * self.share;
                if weight > confidence {
                    (confidence, model) = (weight, Some(example));
                }
            }
        }
        let winner = ballots.iter().max_by(|a, b| a.weight.total_cmp(&b.weight))?;
        let ((_, nearest), model) = (winner.nearest?, model?);
        let [offset, own, opponent] = winner.changes.map(|sum| sum / winner.weight);
        let result = applied(&prior, nearest).shifted(offset, [own, opponent]);
        let frames = if model.action.is_attack() { nearest.frames } else { model.frames };
        let transition = Transition { prior, frames, result, ..*model };
        Some(Prediction { transition, confidence, support })
    }
}

/// An example in which the opponent's status did not change says that it stays as it is.
fn opponent_after<'a>(prior: &'a Situation, example: &'a Transition) -> &'a Situation {
    let is_unchanged = example.prior.opponent.status == example.result.opponent.status;
    if is_unchanged { prior } else { &example.result }
}

/// `prior` with the categories that follow from `example`, and its own numbers still.
fn applied(prior: &Situation, example: &Transition) -> Situation {
    let Situation { opponent, opponent_phase, .. } = *opponent_after(prior, example);
    let earlier = if example.action == prior.action { prior.earlier } else { prior.action };
    let (offset, corner) = (prior.offset, prior.corner);
    let mut result =
        Situation { offset, corner, opponent, opponent_phase, earlier, ..example.result };
    (result.own.height, result.opponent.height) = (prior.own.height, prior.opponent.height);
    result
}
