//! Rows as lines of CSV.

use crate::Table;
use crate::column::{Column, Getter};
use std::borrow::Cow;
use std::io;

/// Spreadsheets run a cell that starts with one of these as a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
const TEXT_MARK: char = '\'';

pub(crate) fn header(table: Table) -> String {
    Vec::from_iter(table.headings().iter().map(|heading| heading.name)).join(",") + "\n"
}

pub(crate) fn encode<R>(columns: &[Column<R>], rows: &[R]) -> io::Result<Vec<u8>> {
    let mut lines = csv::Writer::from_writer(Vec::new());
    // Whole floats keep their ".0", or readers would take their column for one of integers.
    let (mut integer, mut float) = (itoa::Buffer::new(), ryu::Buffer::new());
    for row in rows {
        for column in columns {
            let cell: Option<Cow<str>> = match &column.value {
                Getter::Text(get) => get(row).map(as_text),
                Getter::Integer(get) => get(row).map(|value| integer.format(value).into()),
                Getter::Float(get) => get(row).map(|value| float.format(value).into()),
                Getter::Flag(get) => get(row).map(|on| if on { "true" } else { "false" }.into()),
            };
            lines.write_field(cell.unwrap_or_default().as_bytes())?;
        }
        lines.write_record(None::<&[u8]>)?;
    }
    lines.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// Text that starts with the mark gets another, so that taking one off always gives the original.
fn as_text(text: Cow<str>) -> Cow<str> {
    let needs_mark = text.trim_start().starts_with(FORMULA_STARTS) || text.starts_with(TEXT_MARK);
    if needs_mark { format!("{TEXT_MARK}{text}").into() } else { text }
}
