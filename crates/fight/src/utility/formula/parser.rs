//! From the text of one formula to an expression.

use super::expression::{Expression, Function, Operator};
use crate::utility::input::Input;

const DEEPEST: usize = 40;

/// From the loosest binding to the tightest. Longer signs come before their prefixes.
const LEVELS: [&[(&str, Operator)]; 3] = [
    &[
        ("<=", Operator::AtMost),
        (">=", Operator::AtLeast),
        ("<", Operator::Less),
        (">", Operator::Greater),
    ],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide)],
];

type Parsed = Result<Expression, String>;

impl Expression {
    pub fn parse(text: &str) -> Parsed {
        // What word processors make of signs.
        let text = text.replace(['−', '–'], "-").replace('×', "*").to_lowercase();
        let mut parser = Parser { rest: text.trim(), depth: 0 };
        let expression = parser.chain(0)?;
        if parser.rest.is_empty() { Ok(expression) } else { Err(parser.stray("an operator")) }
    }
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn take(&mut self, sign: &str) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn take_while(&mut self, mut belongs: impl FnMut(char) -> bool) -> &'a str {
        let end = self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest.trim_start();
        taken
    }

    fn stray(&self, expected: &str) -> String {
        let hint = match self.rest.chars().next() {
            None => return format!("the formula ends where {expected} should be"),
            Some(',') => "; fractions are written with a point",
            Some(')') if self.depth == 0 => "; this bracket was never opened",
            Some(_) => "",
        };
        format!("\"{:.20}\" stands where {expected} should be{hint}", self.rest)
    }

    fn chain(&mut self, level: usize) -> Parsed {
        let Some(operators) = LEVELS.get(level) else { return self.signed() };
        let (first, mut rest) = (self.chain(level + 1)?, Vec::new());
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.take(sign)) {
            rest.push((operator, self.chain(level + 1)?));
        }
        if level == 0 && rest.len() > 1 {
            return Err("comparisons cannot be chained; write (a < b) * (b < c)".into());
        }
        Ok(if rest.is_empty() { first } else { Expression::Chain(first.into(), rest) })
    }

    /// A power binds tighter than a sign before it, and from the right.
    fn signed(&mut self) -> Parsed {
        if self.depth == DEEPEST {
            return Err(format!("the formula is nested more than {DEEPEST} deep"));
        }
        self.depth += 1;
        let pair = |a: Expression, operator, b| Expression::Chain(a.into(), vec![(operator, b)]);
        let expression = if self.take("-") {
            pair(Expression::Number(0.0), Operator::Subtract, self.signed()?)
        } else if self.take("+") {
            self.signed()?
        } else {
            let base = self.atom()?;
            if self.take("^") { pair(base, Operator::Power, self.signed()?) } else { base }
        };
        self.depth -= 1;
        Ok(expression)
    }

    fn atom(&mut self) -> Parsed {
        if self.take("(") {
            let inner = self.chain(0)?;
            self.closed(inner)
        } else if self.rest.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            self.number()
        } else if self.rest.starts_with(char::is_alphabetic) {
            self.named()
        } else {
            Err(self.stray("a number, an input or a bracket"))
        }
    }

    fn closed(&mut self, inner: Expression) -> Parsed {
        if self.take(")") { Ok(inner) } else { Err(self.stray("a closing bracket")) }
    }

    fn number(&mut self) -> Parsed {
        let mut last = ' ';
        let text = self.take_while(|c| {
            let follows_exponent = std::mem::replace(&mut last, c) == 'e';
            c.is_alphanumeric() || c == '.' || (follows_exponent && "+-".contains(c))
        });
        let number = text.parse().ok().filter(|number: &f64| number.is_finite());
        number.map(Expression::Number).ok_or_else(|| format!("\"{text:.20}\" is not a number"))
    }

    fn named(&mut self) -> Parsed {
        let name = self.take_while(|c| c.is_alphanumeric() || c == '_');
        if let Some(input) = Input::ALL.into_iter().find(|input| input.name() == name) {
            return Ok(Expression::Input(input));
        }
        let function = Function::NAMED.into_iter().find(|(known, _)| *known == name);
        match (function, self.take("(")) {
            (Some((_, function)), true) => self.call(name, function),
            (Some(_), false) => Err(format!("{name} needs brackets, as in {name}(distance)")),
            (None, true) => Err(unknown("function", name, &Function::NAMED.map(|it| it.0))),
            (None, false) => Err(unknown("input", name, &Input::ALL.map(Input::name))),
        }
    }

    fn call(&mut self, name: &str, function: Function) -> Parsed {
        let mut arguments = vec![self.chain(0)?];
        while self.take(",") {
            arguments.push(self.chain(0)?);
        }
        if arguments.len() > 1 && !function.takes_many() {
            return Err(format!("{name} takes one value, not {}", arguments.len()));
        }
        self.closed(Expression::Call(function, arguments))
    }
}

pub fn unknown(kind: &str, name: &str, known: &[&str]) -> String {
    format!("\"{name:.40}\" is no {kind}; there are {}", known.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::utility::input::Inputs;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn value(text: &str) -> f64 {
        Expression::parse(text).unwrap().value(&Inputs::from_fn(|_| 0.5))
    }

    #[test]
    fn operators_bind_as_in_school() {
        for (text, expected) in [
            ("1 - 2 - 3 * 4 / 8", -2.5),
            ("-2^2", -4.0),
            ("2^3^2/2", 256.0),
            ("2^-1 + 1e-1*10", 1.5),
            ("3 × (Distance <= 0.25 + 0.25) − (health > .5)", 3.0),
            ("mean(1, 2, max(3, -abs(-9)), min(2)) + logistic(speed) + ln(exp(0))", 2.5),
        ] {
            assert_eq!(value(text), expected, "{text}");
        }
    }

    #[test]
    fn mistakes_are_named() {
        for (text, expected) in [
            ("2 * (health", "ends where a closing bracket"),
            ("health)", "never opened"),
            ("0,5", "with a point"),
            ("2 health", "\"health\" stands where an operator"),
            ("2health", "\"2health\" is not a number"),
            ("helth", "\"helth\" is no input; there are health"),
            ("log(2)", "\"log\" is no function"),
            ("ln(1, 2)", "one value, not 2"),
            ("0 < speed < 1", "cannot be chained"),
            (&"(".repeat(100_000), "nested"),
        ] {
            let error = Expression::parse(text).unwrap_err();
            assert!(error.contains(expected), "{error}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn whatever_is_read_means_the_same_in_brackets(text in "(ln\\(|speed|[-+*/^()<,. é]|[0-9]){1,8}") {
            if Expression::parse(&text).is_ok() {
                prop_assert_eq!(value(&text).to_string(), value(&format!(" ( {text} ) ")).to_string());
            }
        }
    }
}
