use comfy_table::{CellAlignment, Table, presets};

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
    aligned_by(rows, |column| column == 0)
}

/// As [`aligned`], with the columns of text to the left.
pub fn aligned_by(rows: &[Vec<String>], is_text: impl Fn(usize) -> bool) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    table.add_rows(rows.iter().map(|row| Vec::from_iter(row.iter().map(|cell| printable(cell)))));
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        if !is_text(index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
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

    #[test]
    fn columns_line_up_by_what_a_terminal_shows() {
        let rows = [&["name", "frags"][..], &["名前名", "7"], &[], &["a\nb", "10", "best"]];
        let rows = rows.map(|row| Vec::from_iter(row.iter().map(|&cell| cell.to_owned())));
        assert_eq!(aligned(&rows), "name    frags\n名前名      7\n\na\u{fffd}b        10  best");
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
