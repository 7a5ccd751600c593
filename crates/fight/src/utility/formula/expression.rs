//! Arithmetic over the inputs.

use crate::utility::input::{Input, Inputs};
use crate::utility::network::logistic;

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(f64),
    Input(Input),
    Call(Function, Vec<Expression>),
    /// Worked out from left to right.
    Chain(Box<Expression>, Vec<(Operator, Expression)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Operator {
    fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Power => a.powf(b),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::AtLeast => (a >= b).into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Ln,
    Exp,
    Logistic,
    Abs,
    Sum,
    Mean,
    Max,
    Min,
}

impl Function {
    pub const NAMED: [(&str, Self); 8] = [
        ("ln", Self::Ln),
        ("exp", Self::Exp),
        ("logistic", Self::Logistic),
        ("abs", Self::Abs),
        ("sum", Self::Sum),
        ("mean", Self::Mean),
        ("max", Self::Max),
        ("min", Self::Min),
    ];

    pub fn takes_many(self) -> bool {
        matches!(self, Self::Sum | Self::Mean | Self::Max | Self::Min)
    }

    fn apply(self, values: impl ExactSizeIterator<Item = f64>) -> f64 {
        let count = values.len() as f64;
        match self {
            Self::Ln => values.map(f64::ln).sum(),
            Self::Exp => values.map(f64::exp).sum(),
            Self::Logistic => values.map(logistic).sum(),
            Self::Abs => values.map(f64::abs).sum(),
            Self::Sum => values.sum(),
            Self::Mean => values.sum::<f64>() / count,
            Self::Max => values.fold(f64::NEG_INFINITY, f64::max),
            Self::Min => values.fold(f64::INFINITY, f64::min),
        }
    }
}

impl Expression {
    pub fn value(&self, inputs: &Inputs) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Input(input) => inputs[*input],
            Self::Call(function, all) => function.apply(all.iter().map(|it| it.value(inputs))),
            Self::Chain(first, rest) => rest
                .iter()
                .fold(first.value(inputs), |a, (operator, b)| operator.apply(a, b.value(inputs))),
        }
    }

    pub fn reads(&self, input: Input) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Input(own) => *own == input,
            Self::Call(_, all) => all.iter().any(|it| it.reads(input)),
            Self::Chain(first, rest) => {
                first.reads(input) || rest.iter().any(|it| it.1.reads(input))
            }
        }
    }
}
