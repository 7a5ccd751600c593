//! Utility functions as text that a designer can edit.

mod expression;
mod parser;

pub use expression::Expression;

use super::input::Input;
use super::moves::Move;
use super::table::cells;
use fragmime_core::decode_text;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::sync::Arc;

const VERSION: f64 = 1.0;
const LONGEST_INTERVAL: f64 = 600.0;
const LINE_WIDTH: usize = 100;
/// Not counting spaces. A formula is worked out many times a second.
const LONGEST_FORMULA: usize = 50_000;
/// More than there are names, so that one of these is an error.
const MAX_STATEMENTS: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormulaError {
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
    #[error("there are no formulas; write one a line, such as attack = in_range")]
    Empty,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    pub of: Move,
    pub expression: Expression,
    /// As it was written.
    text: String,
}

impl Formula {
    pub fn new(of: Move, text: &str) -> Result<Self, String> {
        if text.chars().filter(|c| !c.is_whitespace()).nth(LONGEST_FORMULA).is_some() {
            return Err(format!("the formula is longer than {LONGEST_FORMULA} characters"));
        }
        let expression = Expression::parse(text)?;
        Ok(Self { of, expression, text: Vec::from_iter(text.split_whitespace()).join(" ") })
    }
}

/// A fighter as one utility function for each action. It is stored as its text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Formulas {
    pub(super) formulas: Arc<[Formula]>,
    /// Actions are drawn in proportion to e^(utility / temperature); at 0 the highest is taken.
    pub(super) temperature: f64,
    /// The frames between choices.
    pub(super) interval: u32,
}

/// Whether a line gives an action a formula, or the file says which version it is.
pub fn is_formula_file(bytes: &[u8]) -> bool {
    let text = decode_text(&bytes[..bytes.len().min(1 << 16)]);
    let mut names = text.lines().filter_map(|line| Some(cells::name(line.split_once('=')?.0)));
    !text.contains('\0') && names.any(|name| name == "version" || Move::named(&name).is_some())
}

/// Each statement after the number of its first line. A line without a name and `=` at its start
/// goes on from the one before.
fn statements(text: &str) -> Vec<(usize, String)> {
    let mut statements: Vec<(usize, String)> = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let code = line.split('#').next().unwrap_or_default();
        let is_indented = code.starts_with(char::is_whitespace);
        let assigns = code.split_once('=').is_some_and(|(name, _)| !name.ends_with(['<', '>']));
        if statements.len() == MAX_STATEMENTS {
            break;
        }
        match statements.last_mut() {
            _ if code.trim().is_empty() => {}
            Some((_, statement)) if is_indented && !assigns => statement.push_str(code),
            _ => statements.push((number, code.to_owned())),
        }
    }
    statements
}

impl Formulas {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormulaError> {
        Self::parse(&decode_text(bytes))
    }

    pub fn parse(text: &str) -> Result<Self, FormulaError> {
        let mut read = Self { formulas: Arc::new([]), temperature: 0.0, interval: 4 };
        let (mut formulas, mut seen) = (Vec::new(), Vec::new());
        for (line, statement) in statements(text) {
            let at = |cause: String| FormulaError::Line { line, cause };
            let expected = "expected NAME = FORMULA; indent a line that continues the one before";
            let (name, value) = statement.split_once('=').ok_or_else(|| at(expected.into()))?;
            let name = cells::name(name);
            let of = Move::named(&name);
            let name = of.map_or(name, |of| of.name().to_owned());
            if let Some((first, _)) = seen.iter().find(|(_, earlier)| *earlier == name) {
                return Err(at(format!("{name} is given on line {first} already")));
            }
            match of {
                Some(of) => formulas.push(Formula::new(of, value).map_err(at)?),
                None => read.set(&name, value.trim()).map_err(at)?,
            }
            seen.push((line, name));
        }
        read.formulas = formulas.into();
        if read.formulas.is_empty() { Err(FormulaError::Empty) } else { Ok(read) }
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let needs = |what: &str| Err(format!("{name} must be {what}, not \"{value:.20}\""));
        match (name, cells::number(value).ok()) {
            ("version", Some(VERSION)) => {}
            ("version", _) => return needs("1 for this release of fragmime"),
            ("temperature", Some(number @ 0.0..)) => self.temperature = number,
            ("temperature", _) => return needs("a number, 0 or more"),
            ("interval", Some(frames @ 1.0..=LONGEST_INTERVAL)) if frames.fract() == 0.0 => {
                self.interval = frames as u32;
            }
            ("interval", _) => return needs(&format!("1 to {LONGEST_INTERVAL} whole frames")),
            _ => {
                let known = [Move::names(), vec!["temperature", "interval"]].concat();
                return Err(parser::unknown("action or setting", name, &known));
            }
        }
        Ok(())
    }

    /// Each action's name and its formula.
    pub fn written(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.formulas.iter().map(|formula| (formula.of.name(), formula.text.as_str()))
    }

    /// What is stored is parsed again, so whatever was read is sound.
    pub fn is_valid(&self) -> bool {
        !self.formulas.is_empty()
    }
}

/// Breaks a formula after its commas, or else before its `+` and `-`.
fn wrapped(statement: &str) -> String {
    let marked = if statement.contains(", ") {
        statement.replace(", ", ",\n")
    } else {
        statement.replace(" + ", "\n+ ").replace(" - ", "\n- ").replace("(1\n+ ", "(1 + ")
    };
    let mut lines = vec![String::new()];
    for part in marked.lines() {
        match lines.last_mut() {
            Some(line) if line.is_empty() => *line = part.into(),
            Some(line) if line.len() + part.len() < LINE_WIDTH => line.extend([" ", part]),
            _ => lines.push(format!("    {part}")),
        }
    }
    lines.join("\n")
}

/// The editable form, which `parse` reads back.
impl Display for Formulas {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { formulas, temperature, interval } = self;
        writeln!(f, "# Utility functions. Edit them, and name this file wherever a fighter goes.")?;
        writeln!(f, "version = {VERSION}")?;
        writeln!(
            f,
            "temperature = {temperature}  # 0 takes the highest utility; more adds chance"
        )?;
        writeln!(f, "interval = {interval}  # frames between choices\n")?;
        for (name, text) in self.written() {
            writeln!(f, "{}", wrapped(&format!("{name} = {text}")))?;
        }
        write!(f, "\n# The inputs used here. A yes is 1 and a no is 0.")?;
        let is_used = |input: &Input| formulas.iter().any(|it| it.expression.reads(*input));
        for input in Input::ALL.into_iter().filter(is_used) {
            write!(f, "\n#   {:<18}  {}", input.name(), input.meaning())?;
        }
        Ok(())
    }
}

impl TryFrom<String> for Formulas {
    type Error = FormulaError;

    fn try_from(text: String) -> Result<Self, FormulaError> {
        Self::parse(&text)
    }
}

impl From<Formulas> for String {
    fn from(formulas: Formulas) -> Self {
        formulas.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    #[test]
    fn errors_name_the_line() {
        for (text, expected) in [
            ("# a note\n\nattack = in_rnge", "line 3: \"in_rnge\" is no input"),
            ("attack = 1\nPunch = 2", "line 2: attack is given on line 1 already"),
            ("attack = 1\n+ 2", "line 2: expected NAME = FORMULA"),
            ("hadoken = 1", "line 1: \"hadoken\" is no action or setting"),
            ("version = 2\nattack = 1", "line 1: version must be 1"),
            ("interval = 0.5", "line 1: interval must be 1 to 600 whole frames"),
            ("temperature = -1", "line 1: temperature must be a number, 0 or more"),
            ("temperature = 1", "there are no formulas"),
        ] {
            let error = Formulas::parse(text).unwrap_err().to_string();
            assert!(error.starts_with(expected), "{error}");
        }
    }

    #[test]
    fn a_file_from_notepad_reads_like_a_plain_one() {
        let saved = "\u{feff}  Low Attack = 2 # often\r\n\t* (distance <= 0.2)\r\n";
        let plain = Formulas::parse("low_attack = 2 * (distance <= 0.2)");
        assert!(is_formula_file(saved.as_bytes()) && plain.is_ok());
        assert_eq!(Formulas::from_bytes(saved.as_bytes()), plain);
    }

    fn formula() -> impl Strategy<Value = String> {
        let input =
            prop::sample::select(Input::ALL.map(Input::name).to_vec()).prop_map(String::from);
        let number = (0.0..9.0f64).prop_map(|number| number.to_string());
        prop_oneof![input, number].prop_recursive(4, 40, 2, |inner| {
            let form =
                prop::sample::select(&["A + B", "A - B", "A*-B", "max(A, B)", "((A) <= (B))"][..]);
            (form, inner.clone(), inner)
                .prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn what_is_printed_reads_back(a in formula(), b in formula(), temperature in 0.0..3.0) {
            let read = Formulas::parse(&format!("dp={a}\ntemperature={temperature}\ncarry_on = {b}")).unwrap();
            prop_assert_eq!(Formulas::parse(&read.to_string()).unwrap(), read);
        }

        #[test]
        fn any_text_gives_formulas_or_a_line_that_exists(text in "(dp|interval|[=#\n (é1<])*") {
            if let Err(FormulaError::Line { line, .. }) = Formulas::parse(&text) {
                prop_assert!((1..=text.lines().count()).contains(&line));
            }
        }
    }
}
