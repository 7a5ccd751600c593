//! The ways in which spreadsheets spell one cell.

/// In lower case, with one underscore between words: `Move  Forward` is `move_forward`.
pub fn name(cell: &str) -> String {
    let words = cell.split(|c: char| c.is_whitespace() || "_-".contains(c));
    let mut name = String::new();
    for word in words.filter(|word| !word.is_empty()) {
        name.extend([if name.is_empty() { "" } else { "_" }, word]);
    }
    name.to_lowercase()
}

pub fn number(cell: &str) -> Result<f64, &'static str> {
    let mut text = cell.trim_start_matches('\'').replace('\u{2212}', "-");
    if let Some(accounted) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        text = format!("-{accounted}");
    }
    if let Some((whole, fraction)) = text.split_once(',') {
        let may_be_thousands = fraction.len() == 3 && !whole.trim_matches(['-', '0']).is_empty();
        if may_be_thousands {
            return Err("could be thousands or a fraction; write it without the comma");
        }
        text = format!("{whole}.{fraction}");
    }
    text.parse().ok().filter(|value: &f64| value.is_finite()).ok_or("is not a number")
}

pub fn yes_or_no(cell: &str) -> Result<bool, &'static str> {
    match (name(cell).as_str(), number(cell)) {
        ("true" | "yes" | "y", _) | (_, Ok(1.0)) => Ok(true),
        ("false" | "no" | "n", _) | (_, Ok(0.0)) => Ok(false),
        _ => Err("is neither 1 nor 0"),
    }
}

/// `1`, `1.0` and `1,00` are the same fold.
pub fn fold(cell: &str) -> String {
    number(cell).map_or_else(|_| name(cell), |number| number.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_spelled_and_doubt_is_refused() {
        for (cell, value) in [("-4", -4.0), ("−4,5", -4.5), ("(12)", -12.0), ("0,125", 0.125)] {
            assert_eq!(number(cell), Ok(value));
        }
        for cell in ["1,234", "NaN", "inf", "#DIV/0!", "1,2,3"] {
            assert!(number(cell).is_err(), "{cell}");
        }
    }
}
