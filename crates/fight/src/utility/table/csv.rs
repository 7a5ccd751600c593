//! CSV as spreadsheets save it.

use super::{Entry, Sheet, TableError, cells};
use crate::utility::input::PaperState;
use csv::{ReaderBuilder, StringRecord};
use fragmime_core::decode_text;
use std::io::Read;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// Titles and notes may come before the header.
const HEADER_WITHIN_ROWS: usize = 50;
/// As many as a spreadsheet holds.
const MAX_ROWS: usize = 1 << 20;
const LONGEST_ROW_BYTES: u64 = 1 << 20;
const STATE: [&str; 7] = ["p1_hp", "p2_hp", "p1_x", "p2_x", "p1_vx", "p2_vx", "p2_attacking"];

pub fn state_columns() -> String {
    STATE.join(", ")
}

pub fn is_csv_table(bytes: &[u8]) -> bool {
    find_header(&decode_text(&bytes[..bytes.len().min(1 << 16)])).is_some()
}

/// Each row after its line number, with its cells trimmed. One that is too long has `None`, and must be the last.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (u64, Option<Vec<String>>)> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    let (mut reader, mut record) =
        (builder.from_reader(text.as_bytes().take(0)), StringRecord::new());
    std::iter::from_fn(move || {
        reader.get_mut().set_limit(LONGEST_ROW_BYTES);
        // Text in memory fails to be read only where the limit cuts a letter in two.
        let is_row = reader.read_record(&mut record).unwrap_or(true);
        let is_whole = reader.get_ref().limit() > 0;
        // The reader's position is that of the empty lines before a row.
        let (line, byte) = record.position().map_or((0, 0), |at| (at.line(), at.byte()));
        let skipped = text.bytes().skip(byte as usize).take_while(|&byte| byte == b'\n').count();
        let cell = |cell: &str| cell.trim().trim_matches('"').to_owned();
        let cells = is_whole.then(|| record.iter().map(cell).collect());
        (is_row || !is_whole).then_some((line + skipped as u64, cells))
    })
}

fn is_header(cells: &[String]) -> bool {
    cells.len() > 1 && cells.iter().any(|cell| cells::name(cell) == "action")
}

/// The delimiter, and the header's line and cells.
fn find_header(text: &str) -> Option<(u8, u64, Vec<String>)> {
    let header = |delimiter| {
        let rows = records(text, delimiter).take(HEADER_WITHIN_ROWS);
        let rows = rows.map_while(|(line, cells)| Some((line, cells?)));
        rows.filter(|(_, cells)| is_header(cells))
            .map(move |(line, cells)| (delimiter, line, cells))
    };
    let known =
        |cells: &[String]| cells.iter().filter(|it| STATE.contains(&&*cells::name(it))).count();
    DELIMITERS
        .into_iter()
        .flat_map(header)
        .min_by_key(|(.., cells)| STATE.len().saturating_sub(known(cells)))
}

struct Columns {
    names: Vec<String>,
    action: usize,
    fold: Option<usize>,
    state: Vec<usize>,
}

impl Columns {
    fn new(header: &[String]) -> Result<Self, String> {
        let names = Vec::from_iter(header.iter().map(|cell| cells::name(cell)));
        let find = |wanted: &str| match names.iter().filter(|name| *name == wanted).count() {
            0 | 1 => Ok(names.iter().position(|name| name == wanted)),
            _ => Err(format!("the header has the column {wanted} twice")),
        };
        let require = |wanted: &str| {
            find(wanted)?.ok_or_else(|| {
                format!("no column {wanted}; a table needs action, {}", state_columns())
            })
        };
        let state = STATE.into_iter().map(require).collect::<Result<_, _>>()?;
        Ok(Self { action: require("action")?, fold: find("fold")?, state, names })
    }

    fn unread(&self) -> Vec<&str> {
        let is_read = |name: &str| matches!(name, "" | "action" | "fold") || STATE.contains(&name);
        self.names.iter().map(String::as_str).filter(|name| !is_read(name)).collect()
    }

    fn read<T>(
        &self,
        cells: &[String],
        column: usize,
        parse: impl Fn(&str) -> Result<T, &'static str>,
    ) -> Result<T, String> {
        let name = &self.names[column];
        let cell = cells.get(column).filter(|cell| !cell.is_empty());
        let cell = cell.ok_or_else(|| format!("{name} is empty; fill it in or remove the row"))?;
        parse(cell).map_err(|why| format!("{name} \"{cell:.40}\" {why}"))
    }

    fn entry(&self, cells: &[String]) -> Result<Entry, String> {
        if cells.iter().skip(self.names.len()).any(|cell| !cell.is_empty()) {
            return Err("more cells than the header has; is there a stray delimiter?".into());
        }
        let number = |at: usize| self.read(cells, self.state[at], cells::number);
        let action = |cell: &str| match cells::name(cell) {
            name if name.contains('\u{fffd}') => Err("is not UTF-8; save the table as CSV UTF-8"),
            name if name.is_empty() => Err("names no action"),
            name => Ok(name),
        };
        let fold = |column| self.read(cells, column, |cell| Ok(cells::fold(cell)));
        Ok(Entry {
            action: self.read(cells, self.action, action)?,
            fold: self.fold.map(fold).transpose()?,
            state: PaperState {
                health: [number(0)?, number(1)?],
                x: [number(2)?, number(3)?],
                speed: [number(4)?, number(5)?],
                opponent_attacking: self.read(cells, self.state[6], cells::yes_or_no)?,
            },
        })
    }
}

impl Sheet {
    /// Columns other than the action, the fold and the state are never read.
    pub fn from_csv(bytes: &[u8]) -> Result<Self, TableError> {
        let text = decode_text(bytes);
        let (delimiter, header_line, header) = find_header(&text).ok_or(TableError::NoHeader)?;
        let at = |line| move |cause| TableError::Line { line, cause };
        let columns = Columns::new(&header).map_err(at(header_line))?;
        let mut sheet = Self::default();
        if let unread @ [_, ..] = &columns.unread()[..] {
            sheet.warnings.push(format!("columns that are not read: {}", unread.join(", ")));
        }
        let rows = records(&text, delimiter).filter(|(line, _)| *line > header_line);
        for (row, (line, cells)) in rows.enumerate() {
            if row == MAX_ROWS {
                return Err(at(line)(format!("the table has over {MAX_ROWS} rows")));
            }
            let too_long = || format!("the row is longer than {} MiB", LONGEST_ROW_BYTES >> 20);
            let cells = cells.ok_or_else(too_long).map_err(at(line))?;
            let Some(first) = cells.iter().find(|cell| !cell.is_empty()) else { continue };
            if matches!(cells::name(first).trim_end_matches(':'), "total" | "totals" | "sum") {
                sheet.warnings.push(format!("line {line}: a row of totals is left out"));
            } else if cells != header && !first.starts_with('#') {
                sheet.entries.push(columns.entry(&cells).map_err(at(line))?);
            }
        }
        if sheet.entries.is_empty() { Err(TableError::Empty) } else { Ok(sheet) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::utility::Table;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const PLAIN: &str = "action,p1_hp,p2_hp,p1_x,p2_x,p1_vx,p2_vx,p2_attacking\n\
        move_forward,0,-5,240.5,720,4,0,0\npunch,0,-5,600,720,0,-4,1\n";

    #[test]
    fn a_spreadsheets_habits_change_nothing() {
        let saved = "\u{feff}My fights;;\r\n\r\nNote;P2 attacking;Action;P1 HP;p2_hp;p1_x;p2_x;p1_vx;p2_vx;\r\n\
            \"a;b\";FALSE; Move Forward ;0;-5;240,5;720;4;0;\r\n;;;\r\n;TRUE;Punch;0;-5;600;720;0;-4\r\n\
            Total;1;;0;-10;840,5;1440;4;-4\r\n";
        let wide = Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes));
        let plain = Sheet::from_csv(PLAIN.as_bytes()).unwrap();
        assert_eq!(plain.entries[0].state.x, [240.5, 720.0]);
        for bytes in [saved.as_bytes(), &wide] {
            let sheet = Sheet::from_csv(bytes).unwrap();
            assert_eq!(sheet.entries, plain.entries);
            assert_eq!(sheet.warnings.len(), 2, "{:?}", sheet.warnings);
        }
    }

    #[test]
    fn errors_name_the_line_and_the_cell() {
        for (from, to, expected) in [
            ("\npunch,0,-5,600", "\n\n\npunch,0,-5,far", "line 5: p1_x \"far\" is not a number"),
            ("240.5", "240,5", "line 2: more cells"),
            (",720,4", ",,4", "line 2: p2_x is empty"),
            ("p1_vx", "speed", "line 1: no column p1_vx"),
            ("p1_vx", "p1_x", "line 1: the header has the column p1_x twice"),
            ("action", "move", "no header"),
        ] {
            let text = PLAIN.replace(from, to).replace('\n', "\r\n");
            let error = Sheet::from_csv(text.as_bytes()).unwrap_err().to_string();
            assert!(error.starts_with(expected), "{error}");
        }
    }

    #[test]
    fn without_a_fold_column_each_action_is_dealt_out() {
        let entries = Sheet::from_csv(PLAIN.repeat(6).as_bytes()).unwrap().entries;
        let folds = Vec::from_iter(Table::new(&entries).unwrap().rows.iter().map(|row| row.fold));
        assert_eq!(folds, [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 0, 0]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn damage_gives_an_error_or_inputs_in_range(at in 0..PLAIN.len(), noise: Vec<u8>) {
            let mut bytes = Vec::from(PLAIN);
            bytes.splice(at..at, noise.into_iter().take(3));
            for entry in Sheet::from_csv(&bytes).unwrap_or_default().entries {
                let in_range = |input| (0.0..=1.0).contains(&entry.state.input(input));
                prop_assert!(crate::utility::Input::ALL.into_iter().all(in_range));
            }
        }
    }
}
