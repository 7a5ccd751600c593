//! Simulated annealing over networks.
//!
//! Nothing is gained by selecting an operation together with its negative, so a network is taken
//! as a sign (-1, 0 or 1) for each term. A proposal changes one action only, which costs a few
//! passes over the rows.

use crate::utility::examples::Examples;
use crate::utility::network::{COEFFICIENTS, Combination, INPUT_TERMS, Network, Term};
use fragmime_learn::Rng;
use rand::Rng as _;

/// How many proposals one action gets before the next has its turn.
const TURN: usize = 25;
/// The utility of an action that could not have been taken. Finite, so that differences are.
pub const CLOSED: f32 = -1e6;

/// A loss that can be recomputed quickly when only one action's utilities change.
pub trait Objective {
    /// What each selected operation adds to the loss.
    fn operation_cost(&self) -> f32;

    /// Holds the utilities of all actions but `action` fixed.
    fn focus(&mut self, action: usize, utilities: &[Vec<f32>]);

    /// The loss if the action in focus had these utilities.
    fn loss(&self, utilities: &[f32]) -> f32;
}

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub proposals: usize,
    /// At the start and at the end.
    pub temperature: [f32; 2],
    /// Those that a proposal may change to.
    pub combinations: &'static [Combination],
}

#[derive(Clone, Debug)]
struct Draft {
    signs: Vec<i8>,
    combination: Combination,
    coefficient: f64,
}

impl Draft {
    fn size(&self) -> usize {
        self.signs.iter().filter(|&&sign| sign != 0).count()
    }

    /// Constants are gathered into one number, so they do not make a formula longer.
    fn length(&self) -> usize {
        self.signs.iter().take(INPUT_TERMS).filter(|&&sign| sign != 0).count()
    }

    /// What the sum of the terms is multiplied by, if they are summed.
    fn factor(&self) -> Option<f32> {
        match self.combination {
            Combination::Sum => Some(self.coefficient as f32),
            Combination::Mean => Some(self.coefficient as f32 / self.size().max(1) as f32),
            Combination::Max | Combination::Min => None,
        }
    }

    /// Several signs change at once, since one alone may move the utility too far to be accepted.
    fn mutate(&mut self, useful: &[usize], combinations: &[Combination], rng: &mut Rng) {
        if rng.gen_bool(0.08) {
            self.coefficient = COEFFICIENTS[rng.gen_range(0..COEFFICIENTS.len())];
        }
        if rng.gen_bool(0.04) {
            self.combination = combinations[rng.gen_range(0..combinations.len())];
        }
        for _ in 0..rng.gen_range(0..=3).max(1) {
            let sign = &mut self.signs[useful[rng.gen_range(0..useful.len())]];
            *sign = (*sign + 1 + rng.gen_range(1..=2)) % 3 - 1;
        }
    }

    fn network(&self) -> Network {
        let used = self.signs.iter().enumerate().filter(|(_, sign)| **sign != 0);
        Network {
            operations: used.map(|(term, &sign)| 1 << Term(term).operation(sign > 0)).sum(),
            combination: self.combination,
            coefficient: self.coefficient,
        }
    }

    /// Fills `new` with this draft's utilities, given the `old` ones of the draft it came from.
    fn utilities(&self, new: &mut [f32], (from, old): (&Self, &[f32]), columns: &[Vec<f32>]) {
        let add = |all: f32, value: f32| all + value;
        let scaled = |factor: f32| self.signs.iter().map(move |&sign| f32::from(sign) * factor);
        match (self.factor(), from.factor()) {
            _ if self.size() == 0 => new.fill(0.0),
            (Some(factor), Some(old_factor)) => {
                let ratio = factor / old_factor;
                new.iter_mut().zip(old).for_each(|(new, old)| *new = old * ratio);
                let changes = self.signs.iter().zip(&from.signs);
                fold(new, changes.map(|(to, from)| f32::from(to - from) * factor), columns, add);
            }
            (Some(factor), None) => {
                new.fill(0.0);
                fold(new, scaled(factor), columns, add);
            }
            (None, _) if self.combination == Combination::Max => {
                new.fill(f32::MIN);
                fold(
                    new,
                    scaled(self.coefficient as f32),
                    columns,
                    |a, b| if a > b { a } else { b },
                );
            }
            (None, _) => {
                new.fill(f32::MAX);
                fold(
                    new,
                    scaled(self.coefficient as f32),
                    columns,
                    |a, b| if a < b { a } else { b },
                );
            }
        }
        new.iter_mut()
            .zip(old)
            .for_each(|(new, &old)| *new = if old == CLOSED { old } else { *new });
    }
}

/// Joins each column that has a factor into `all`.
fn fold(
    all: &mut [f32],
    factors: impl Iterator<Item = f32>,
    columns: &[Vec<f32>],
    join: impl Fn(f32, f32) -> f32,
) {
    for (factor, column) in factors.zip(columns).filter(|(factor, _)| *factor != 0.0) {
        all.iter_mut().zip(column).for_each(|(all, value)| *all = join(*all, factor * value));
    }
}

/// A draft for each action.
#[derive(Clone, Debug)]
pub struct Drafts(Vec<Draft>);

impl Drafts {
    /// Without operations, and with the combination and coefficient that `layers` gives in turn.
    pub fn empty(examples: &Examples, mut layers: impl FnMut() -> (Combination, f64)) -> Self {
        let draft = |_| {
            let (combination, coefficient) = layers();
            Draft { signs: vec![0; examples.columns.len()], combination, coefficient }
        };
        Self((0..examples.actions()).map(draft).collect())
    }

    pub fn networks(&self) -> Vec<Network> {
        self.0.iter().map(Draft::network).collect()
    }

    fn length(&self) -> usize {
        self.0.iter().map(Draft::length).sum()
    }

    fn utilities(&self, examples: &Examples) -> Vec<Vec<f32>> {
        let of = |(action, network): (usize, &Network)| {
            examples.utilities(action, network).iter().map(|&it| CLOSED.max(it as f32)).collect()
        };
        self.networks().iter().enumerate().map(of).collect()
    }
}

pub fn loss(examples: &Examples, objective: &mut impl Objective, drafts: &Drafts) -> f32 {
    let utilities = drafts.utilities(examples);
    objective.focus(0, &utilities);
    objective.loss(&utilities[0]) + objective.operation_cost() * drafts.length() as f32
}

/// The best drafts that were met.
pub fn anneal(
    examples: &Examples,
    objective: &mut impl Objective,
    mut drafts: Drafts,
    schedule: Schedule,
    rng: &mut Rng,
) -> Drafts {
    let narrow = |column: &Vec<f64>| Vec::from_iter(column.iter().map(|&value| value as f32));
    let columns = Vec::from_iter(examples.columns.iter().map(narrow));
    let useful = useful_terms(&columns);
    let mut utilities = drafts.utilities(examples);
    let mut best = (loss(examples, objective, &drafts), drafts.clone());
    let (turns, [hot, cold]) = (schedule.proposals / TURN, schedule.temperature);
    let mut proposed = vec![0.0; examples.rows()];
    for turn in 0..turns {
        let temperature = hot * (cold / hot).powf(turn as f32 / turns as f32);
        let action = turn % examples.actions();
        objective.focus(action, &utilities);
        let others = drafts.length() - drafts.0[action].length();
        let total = |draft: &Draft, utilities: &[f32]| {
            objective.loss(utilities)
                + objective.operation_cost() * (others + draft.length()) as f32
        };
        let mut current = total(&drafts.0[action], &utilities[action]);
        for _ in 0..TURN {
            let mut draft = drafts.0[action].clone();
            draft.mutate(&useful, schedule.combinations, rng);
            draft.utilities(&mut proposed, (&drafts.0[action], &utilities[action]), &columns);
            let loss = total(&draft, &proposed);
            if loss - current < -temperature * rng.r#gen::<f32>().ln() {
                (current, drafts.0[action]) = (loss, draft);
                std::mem::swap(&mut utilities[action], &mut proposed);
                if current < best.0 {
                    best = (current, drafts.clone());
                }
            }
        }
    }
    best.1
}

/// A yes or no that never changes in the examples could only serve as a constant, and would make
/// the fighter do something arbitrary on the day that it does change.
fn useful_terms(columns: &[Vec<f32>]) -> Vec<usize> {
    let varies = |term: &usize| columns[*term].iter().any(|value| *value != columns[*term][0]);
    let useful =
        Vec::from_iter((0..columns.len()).filter(|term| *term >= INPUT_TERMS || varies(term)));
    if useful.is_empty() { (0..columns.len()).collect() } else { useful }
}
