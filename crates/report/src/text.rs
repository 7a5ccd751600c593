/// Replaces what could steer a terminal, reorder a line or break an XML parser.
pub fn printable(text: &str) -> String {
    let is_hidden = |c: char| {
        c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_hidden, "\u{fffd}")
}

/// Makes text safe in HTML and SVG, between tags or in a quoted attribute.
pub fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(printable(text), |text, (c, entity)| text.replace(*c, entity))
}

/// Lines up cells for a terminal: the first column to the left, the others to the right.
pub fn aligned(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max()
    };
    let padded = |(column, cell): (usize, &String)| {
        let (width, cell) = (width(column).unwrap_or(0).min(200), printable(cell));
        if column == 0 { format!("{cell:<width$}") } else { format!("  {cell:>width$}") }
    };
    let line = |row: &Vec<String>| String::from_iter(row.iter().enumerate().map(padded));
    Vec::from_iter(rows.iter().map(line)).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    #[test]
    fn markup_becomes_text() {
        assert_eq!(escape("<b a='1'>&lt;é\u{1b}"), "&lt;b a=&#39;1&#39;&gt;&amp;lt;é\u{fffd}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn nothing_active_is_left(text in prop::collection::vec(any::<char>(), 0..40)) {
            let escaped = escape(&String::from_iter(text));
            prop_assert!(!escaped.contains(|c: char| c.is_control() || "<>\"'".contains(c)));
        }
    }
}
