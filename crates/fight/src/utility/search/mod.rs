//! Finding a network for each action.
//!
//! On a table, annealing lowers a smooth error rate, with many starts on a few rows and the best again on
//! more. On matches it finds sums of the greatest likelihood, at a price for each operation. Large inputs
//! are thinned evenly.

mod anneal;
mod genetic;
mod likelihood;
mod margin;

use super::examples::Examples;
use super::network::{Combination, Network};
use anneal::{Drafts, Schedule};
use fragmime_learn::Rng;
use likelihood::Likelihood;
use margin::Margins;
use rand::Rng as _;

/// More rows than this would cost time and not change formulas so small.
const MAX_ROWS: usize = 12_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Search {
    /// Simulated annealing on a smooth loss.
    #[default]
    Anneal,
    /// The paper's genetic algorithm on the rank loss.
    Genetic,
}

impl Search {
    pub const ALL: [Self; 2] = [Self::Anneal, Self::Genetic];

    pub fn name(self) -> &'static str {
        match self {
            Self::Anneal => "anneal",
            Self::Genetic => "genetic",
        }
    }

    /// Networks under which the action taken has the highest utility.
    pub fn ranking(self, examples: &Examples, rng: &mut Rng) -> Vec<Network> {
        let examples = examples.thinned(MAX_ROWS);
        match self {
            Self::Anneal => anneal_margins(&examples, rng),
            Self::Genetic => genetic::evolve(&examples, rng),
        }
    }

    /// Networks under which actions drawn in proportion to e^utility are like those taken.
    /// The genetic algorithm knows only ranks.
    pub fn drawing(self, examples: &Examples, rng: &mut Rng) -> Vec<Network> {
        match self {
            Self::Anneal => anneal_likelihood(&examples.thinned(MAX_ROWS / 6), rng),
            Self::Genetic => self.ranking(examples, rng),
        }
    }
}

#[rustfmt::skip]
const HEATS: [Heat; 3] = [
    Heat { runners: 48, rows: 600, softness: 0.1, proposals: 3000, temperature: [0.015, 0.002] },
    Heat { runners: 10, rows: 2000, softness: 0.04, proposals: 5000, temperature: [0.005, 0.0005] },
    Heat { runners: 3, rows: MAX_ROWS, softness: 0.01, proposals: 4000, temperature: [0.002, 0.0001] },
];

/// A race: many starts on a few rows, of which ever fewer go on, on more rows and a sharper loss.
fn anneal_margins(examples: &Examples, rng: &mut Rng) -> Vec<Network> {
    let mut field = Vec::from_iter((0..HEATS[0].runners).map(|runner| {
        let combination =
            |rng: &mut Rng| Combination::ALL[rng.gen_range(0..Combination::ALL.len())];
        let only_sums = runner % 3 == 0;
        Drafts::empty(examples, || {
            (if only_sums { Combination::Sum } else { combination(rng) }, 4.0)
        })
    }));
    let mut judge = Margins::new(examples, 0.01);
    for Heat { runners, rows, softness, proposals, temperature } in HEATS {
        let proposals = proposals * examples.actions().min(8);
        let schedule = Schedule { proposals, temperature, combinations: &Combination::ALL };
        let rows = examples.thinned(rows);
        let mut margins = Margins::new(&rows, softness);
        let mut results = Vec::from_iter(field.into_iter().take(runners).map(|drafts| {
            let drafts = anneal::anneal(&rows, &mut margins, drafts, schedule, rng);
            (anneal::loss(examples, &mut judge, &drafts), drafts)
        }));
        results.sort_by(|a, b| a.0.total_cmp(&b.0));
        field = results.into_iter().map(|(_, drafts)| drafts).collect();
    }
    field[0].networks()
}

struct Heat {
    runners: usize,
    rows: usize,
    softness: f32,
    /// For each action.
    proposals: usize,
    temperature: [f32; 2],
}

fn anneal_likelihood(examples: &Examples, rng: &mut Rng) -> Vec<Network> {
    let schedule = Schedule {
        proposals: 3000 * examples.actions(),
        // The loss is in nats over all rows, so 1 is the temperature of the posterior.
        temperature: [3.0, 0.1],
        combinations: &[Combination::Sum],
    };
    let start = Drafts::empty(examples, || (Combination::Sum, 1.0));
    anneal::anneal(examples, &mut Likelihood::new(examples), start, schedule, rng).networks()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::utility::examples::Example;
    use crate::utility::input::Inputs;
    use crate::utility::network::PAPER_TERMS;

    #[test]
    fn many_actions_that_are_hard_to_tell_apart_do_not_end_in_ties() {
        let rng = &mut fragmime_learn::rng(0, 0);
        let example = |row: usize| Example {
            inputs: Inputs::from_fn(|_| rng.r#gen()),
            action: row % 10,
            open: u64::MAX,
        };
        let examples = Examples::new(&Vec::from_iter((0..100).map(example)), 10, PAPER_TERMS);
        let accuracy = examples.score(&Search::Anneal.ranking(&examples, rng)).accuracy();
        assert!(accuracy > 0.2, "{accuracy}");
    }
}
