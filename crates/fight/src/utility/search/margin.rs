//! A smooth error rate that does not let a rare action be given up.

use super::anneal::{CLOSED, Objective};
use crate::utility::examples::Examples;

/// An action whose recall in training falls under this is penalised.
const RECALL_FLOOR: f32 = 0.6;
const LANES: usize = 8;

pub struct Margins<'a> {
    examples: &'a Examples,
    /// How much more lead over the best other action turns a half right row into three quarters.
    softness: f32,
    /// The lead at which a row is half right. It makes a tie worth no more than a guess, or with
    /// many actions the best networks would be those that always tie.
    handicap: f32,
    action: usize,
    /// In each row, the utility of the action taken, and the best of those neither taken nor in focus.
    taken: Vec<f32>,
    rival: Vec<f32>,
}

impl<'a> Margins<'a> {
    pub fn new(examples: &'a Examples, softness: f32) -> Self {
        let column = vec![0.0; examples.rows()];
        let handicap = softness * (examples.actions() as f32 / 2.0 - 1.0).max(0.0);
        Self { examples, softness, handicap, action: 0, taken: column.clone(), rival: column }
    }

    fn soft_recall(&self, taken: &[f32], rival: &[f32], other_rival: &[f32]) -> f32 {
        let soft_sign = |taken: f32, a: f32, b: f32| {
            let lead = taken - if a > b { a } else { b } - self.handicap;
            lead / (lead.abs() + self.softness)
        };
        // Separate lanes let the compiler add several rows at once.
        let [a, b, c] = [taken, rival, other_rival].map(<[f32]>::as_chunks::<LANES>);
        let mut lanes = [0.0; LANES];
        for ((a, b), c) in a.0.iter().zip(b.0).zip(c.0) {
            lanes = std::array::from_fn(|at| lanes[at] + soft_sign(a[at], b[at], c[at]));
        }
        let rest = (0..a.1.len()).map(|at| soft_sign(a.1[at], b.1[at], c.1[at]));
        0.5 + 0.5 * rest.chain(lanes).sum::<f32>() / taken.len() as f32
    }
}

impl Objective for Margins<'_> {
    fn operation_cost(&self) -> f32 {
        1e-4
    }

    fn focus(&mut self, action: usize, utilities: &[Vec<f32>]) {
        self.action = action;
        self.rival.fill(CLOSED);
        for (taken, rows) in self.examples.rows_of.iter().enumerate() {
            self.taken[rows.clone()].copy_from_slice(&utilities[taken][rows.clone()]);
            for other in (0..utilities.len()).filter(|&other| other != taken && other != action) {
                let pairs =
                    self.rival[rows.clone()].iter_mut().zip(&utilities[other][rows.clone()]);
                pairs.for_each(|(best, &utility)| *best = best.max(utility));
            }
        }
    }

    fn loss(&self, utilities: &[f32]) -> f32 {
        let (all_rows, actions) = (self.examples.rows() as f32, self.examples.actions() as f32);
        let of_action = |(taken, rows): (usize, &std::ops::Range<usize>)| {
            let (own, rival) = (&utilities[rows.clone()], &self.rival[rows.clone()]);
            let recall = if taken == self.action {
                self.soft_recall(own, rival, rival)
            } else {
                self.soft_recall(&self.taken[rows.clone()], rival, own)
            };
            (1.0 - recall) * rows.len() as f32 / all_rows
                + (RECALL_FLOOR - recall).max(0.0) / actions
        };
        let present = self.examples.rows_of.iter().enumerate().filter(|(_, rows)| !rows.is_empty());
        present.map(of_action).sum()
    }
}
