//! How unlikely the actions taken are, if each is drawn in proportion to e^utility.

use super::anneal::Objective;
use crate::utility::examples::Examples;

/// Utilities are cut off here, so that eight weights can be multiplied.
const LIMIT: f32 = 60.0;

pub struct Likelihood<'a> {
    examples: &'a Examples,
    action: usize,
    /// In each row, the sum of e^utility over the actions not in focus.
    rivals: Vec<f64>,
    /// The sum of the utilities of the actions taken, where they are not in focus.
    taken: f64,
}

impl<'a> Likelihood<'a> {
    pub fn new(examples: &'a Examples) -> Self {
        Self { examples, action: 0, rivals: vec![0.0; examples.rows()], taken: 0.0 }
    }

    fn sum_where_taken(&self, action: usize, utilities: &[f32]) -> f64 {
        utilities[self.examples.rows_of[action].clone()]
            .iter()
            .map(|&it| f64::from(it.min(LIMIT)))
            .sum()
    }
}

fn weight(utility: f32) -> f64 {
    utility.clamp(-LIMIT, LIMIT).exp().into()
}

impl Objective for Likelihood<'_> {
    /// Akaike's price of a parameter.
    fn operation_cost(&self) -> f32 {
        1.0
    }

    fn focus(&mut self, action: usize, utilities: &[Vec<f32>]) {
        (self.action, self.taken) = (action, 0.0);
        self.rivals.fill(0.0);
        for (other, utilities) in utilities.iter().enumerate().filter(|(other, _)| *other != action)
        {
            self.taken += self.sum_where_taken(other, utilities);
            self.rivals.iter_mut().zip(utilities).for_each(|(sum, &it)| *sum += weight(it));
        }
    }

    fn loss(&self, utilities: &[f32]) -> f32 {
        // One logarithm serves eight rows.
        let of_rows = |(rivals, own): (&[f64], &[f32])| {
            rivals.iter().zip(own).map(|(rivals, &own)| rivals + weight(own)).product::<f64>().ln()
        };
        let totals: f64 = self.rivals.chunks(8).zip(utilities.chunks(8)).map(of_rows).sum();
        (totals - self.taken - self.sum_where_taken(self.action, utilities)) as f32
    }
}
