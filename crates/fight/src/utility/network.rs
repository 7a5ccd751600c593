//! The interpretable compositional network: operations on the inputs, one way to combine them,
//! and one coefficient.

use super::input::{Input, Inputs};
use std::fmt::{self, Display};

/// Chen et al. round e to this, and their published losses depend on it.
const BASE: f64 = 2.7;
const CURVES: [Curve; 4] = [Curve::Linear, Curve::Exponential, Curve::Logarithm, Curve::Logistic];
/// Health, distance and speed come first among the inputs, and go through every curve.
const CURVED_INPUTS: usize = 3;
const CURVED_TERMS: usize = CURVED_INPUTS * CURVES.len();

/// The paper's 30 operations are these terms, each with both signs.
pub const PAPER_TERMS: usize = 15;
pub const INPUT_TERMS: usize = CURVED_TERMS + Input::ALL.len() - CURVED_INPUTS;
/// Without these, an input that hardly changes would be pressed into saying how common an action is.
const CONSTANTS: [f64; 3] = [0.5, 1.0, 2.0];
pub const ALL_TERMS: usize = INPUT_TERMS + CONSTANTS.len();
pub const COEFFICIENTS: [f64; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];
const _: () = assert!(2 * ALL_TERMS <= u128::BITS as usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Curve {
    Linear,
    Exponential,
    Logarithm,
    Logistic,
}

pub fn logistic(z: f64) -> f64 {
    1.0 / (1.0 + BASE.powf(0.5 - z))
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Curved(Input, Curve),
    /// A yes or no, as ±0.5.
    Flag(Input),
    Constant(f64),
}

/// What a pair of operations adds or takes away, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term(pub usize);

impl Term {
    fn shape(self) -> Shape {
        match self.0 {
            at @ ..CURVED_TERMS => {
                Shape::Curved(Input::ALL[at / CURVES.len()], CURVES[at % CURVES.len()])
            }
            at @ ..INPUT_TERMS => Shape::Flag(Input::ALL[at - CURVED_TERMS + CURVED_INPUTS]),
            at => Shape::Constant(CONSTANTS[at - INPUT_TERMS]),
        }
    }

    pub fn value(self, inputs: &Inputs) -> f64 {
        match self.shape() {
            Shape::Curved(z, Curve::Linear) => inputs[z],
            Shape::Curved(z, Curve::Exponential) => BASE.powf(inputs[z]) / 2.0,
            Shape::Curved(z, Curve::Logarithm) => (1.0 + inputs[z]).ln(),
            Shape::Curved(z, Curve::Logistic) => logistic(inputs[z]),
            Shape::Flag(z) => inputs[z] - 0.5,
            Shape::Constant(value) => value,
        }
    }

    /// The part that depends on an input, if any, and the constant that is added to it.
    fn written(self) -> (Option<String>, f64) {
        let curved = |z: &str, curve| match curve {
            Curve::Linear => z.into(),
            Curve::Exponential => format!("{BASE}^{z}/2"),
            Curve::Logarithm => format!("ln(1 + {z})"),
            Curve::Logistic => format!("logistic({z})"),
        };
        match self.shape() {
            Shape::Curved(z, curve) => (Some(curved(z.name(), curve)), 0.0),
            Shape::Flag(z) => (Some(z.name().into()), -0.5),
            Shape::Constant(value) => (None, value),
        }
    }

    /// The number of the operation that adds this term, or takes it away, in the authors' order.
    pub fn operation(self, adds: bool) -> usize {
        2 * self.0 + usize::from(adds == (self.0 < CURVED_TERMS))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combination {
    Sum,
    Mean,
    Max,
    Min,
}

impl Combination {
    pub const ALL: [Self; 4] = [Self::Sum, Self::Mean, Self::Max, Self::Min];
}

/// The utility function of one action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Network {
    /// A bit for each operation that is selected. With none, the utility is 0.
    pub operations: u128,
    pub combination: Combination,
    pub coefficient: f64,
}

impl Network {
    /// Reads the authors' genome: for each action 30 operation bits, then the combination and the
    /// coefficient one-hot.
    pub fn from_genome(genome: &str) -> Option<Vec<Self>> {
        let digit = |c| matches!(c, '0' | '1').then_some(c == '1');
        let bits: Vec<bool> = genome.chars().map(digit).collect::<Option<_>>()?;
        let hot = |bits: &[bool]| {
            let first = bits.iter().position(|&bit| bit)?;
            (!bits[first + 1..].contains(&true)).then_some(first)
        };
        let network = |bits: &[bool]| {
            let (operations, rest) = bits.split_at_checked(2 * PAPER_TERMS)?;
            let (combination, coefficient) = rest.split_at_checked(Combination::ALL.len())?;
            Some(Self {
                operations: operations.iter().rev().fold(0, |all, &bit| all << 1 | u128::from(bit)),
                combination: Combination::ALL[hot(combination)?],
                coefficient: COEFFICIENTS[hot(coefficient)?],
            })
        };
        let length = neurons(PAPER_TERMS);
        bits.len().is_multiple_of(length).then(|| bits.chunks(length).map(network).collect())?
    }

    /// The selected operations, each as a term and its sign.
    pub fn selected(&self) -> impl Iterator<Item = (Term, f64)> + use<> {
        let operations = self.operations;
        (0..2 * ALL_TERMS).filter(move |bit| operations >> bit & 1 == 1).map(|bit| {
            let term = Term(bit / 2);
            (term, if term.operation(true) == bit { 1.0 } else { -1.0 })
        })
    }

    /// The utility in each row, from the terms' values, a column each.
    pub fn utilities(&self, columns: &[Vec<f64>]) -> Vec<f64> {
        let rows = columns.first().map_or(0, Vec::len);
        let mut selected = self.selected();
        let Some((first, sign)) = selected.next() else { return vec![0.0; rows] };
        let mut combined: Vec<f64> = columns[first.0].iter().map(|value| sign * value).collect();
        for (term, sign) in selected {
            let pairs = combined.iter_mut().zip(&columns[term.0]);
            match self.combination {
                Combination::Max => pairs.for_each(|(all, value)| *all = all.max(sign * value)),
                Combination::Min => pairs.for_each(|(all, value)| *all = all.min(sign * value)),
                _ => pairs.for_each(|(all, value)| *all += sign * value),
            }
        }
        if self.combination == Combination::Mean {
            let count = f64::from(self.operations.count_ones());
            combined.iter_mut().for_each(|all| *all /= count);
        }
        combined.iter_mut().for_each(|all| *all *= self.coefficient);
        combined
    }

    /// Cancelling pairs are left out.
    fn written_sum(&self) -> String {
        written(self.selected().filter(|(term, _)| self.operations >> (2 * term.0) & 3 != 3))
    }

    fn written_list(&self) -> String {
        Vec::from_iter(self.selected().map(|operation| written([operation]))).join(", ")
    }
}

/// How many neurons a network over so many terms has.
pub fn neurons(terms: usize) -> usize {
    2 * terms + Combination::ALL.len() + COEFFICIENTS.len()
}

/// The sum of the operations, with its constants gathered at the end.
fn written(operations: impl IntoIterator<Item = (Term, f64)>) -> String {
    let (mut sum, mut constant) = (String::new(), 0.0f64);
    for (term, sign) in operations {
        let (part, offset) = term.written();
        part.iter().for_each(|part| append(&mut sum, sign, part));
        constant += sign * offset;
    }
    if constant != 0.0 || sum.is_empty() {
        append(&mut sum, constant, &constant.abs().to_string());
    }
    sum
}

fn append(sum: &mut String, sign: f64, part: &str) {
    let joint = match (sum.is_empty(), sign < 0.0) {
        (true, true) => "-",
        (true, false) => "",
        (false, true) => " - ",
        (false, false) => " + ",
    };
    sum.extend([joint, part]);
}

/// As an expression of the formula language.
impl Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (function, inner) = match self.combination {
            _ if self.operations == 0 => return f.write_str("0"),
            Combination::Sum => ("", self.written_sum()),
            Combination::Mean => ("mean", self.written_list()),
            Combination::Max => ("max", self.written_list()),
            Combination::Min => ("min", self.written_list()),
        };
        match (self.coefficient, function, inner.parse::<f64>()) {
            (coefficient, _, Ok(constant)) => write!(f, "{}", coefficient * constant),
            (1.0, "", _) => f.write_str(&inner),
            (1.0, ..) => write!(f, "{function}({inner})"),
            (coefficient, ..) => write!(f, "{coefficient} * {function}({inner})"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::utility::formula::Expression;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    #[test]
    fn a_genome_is_read_in_the_authors_order() {
        let genome =
            format!("{}{}{}{}{}", "01000000", "00001000", "00000000", "000100", "100000010");
        let network = Network::from_genome(&genome).unwrap()[0];
        assert_eq!(network.to_string(), "2 * (health - ln(1 + distance) - in_range + 0.5)");
        for broken in [&genome[1..], &genome.replace("100000010", "110000010"), &"0".repeat(39)] {
            assert_eq!(Network::from_genome(broken), None);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_written_formula_has_the_networks_value(
            bits: [u128; 2],
            unused in 0..2 * ALL_TERMS,
            combination in prop::sample::select(&Combination::ALL[..]),
            coefficient in prop::sample::select(&COEFFICIENTS[..]),
            values in prop::collection::vec(0.0..=1.0, Input::ALL.len()),
        ) {
            let operations = (bits[0] & bits[1]) >> (128 - 2 * ALL_TERMS + unused);
            let network = Network { operations, combination, coefficient };
            let inputs = Inputs::from_fn(|input| values[input as usize]);
            let columns = Vec::from_iter((0..ALL_TERMS).map(|term| vec![Term(term).value(&inputs)]));
            let read = Expression::parse(&network.to_string()).unwrap().value(&inputs);
            prop_assert!((read - network.utilities(&columns)[0]).abs() < 1e-9, "{network}");
        }
    }
}
