//! Reading back enough of a table to tell whose it is.

use crate::Table;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::reader::RowIter;
use parquet::record::{Field, Row};
use parquet::schema::types::Type;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};

/// All tables have these. `file` is left out, as it depends on how the demo's path was typed.
const KEY_COLUMNS: [&str; 7] = ["level", "map", "time_ms", "name", "x", "y", "z"];
/// No header is longer.
const MAX_HEADER_BYTES: u64 = 1 << 16;

/// A table with the columns that this or an earlier release writes.
pub struct StoredTable(Source);

enum Source {
    Csv(Box<csv::Reader<io::Take<Box<dyn Read>>>>),
    Parquet(SerializedFileReader<File>),
}

pub type RowKeys = Box<dyn Iterator<Item = io::Result<u64>>>;

impl StoredTable {
    pub fn csv(text: impl Read + 'static) -> io::Result<Self> {
        let text: Box<dyn Read> = Box::new(text);
        let mut reader = csv::Reader::from_reader(text.take(MAX_HEADER_BYTES));
        check(&Vec::from_iter(reader.headers()?))?;
        reader.get_mut().set_limit(u64::MAX);
        Ok(Self(Source::Csv(Box::new(reader))))
    }

    pub fn parquet(file: File) -> io::Result<Self> {
        let reader = SerializedFileReader::new(file)?;
        let metadata = reader.metadata().file_metadata();
        check(&Vec::from_iter(metadata.schema().get_fields().iter().map(|it| it.name())))?;
        // A filtered copy that another program saved has the columns, but not this.
        let mut keys = metadata.key_value_metadata().into_iter().flatten();
        keys.find(|it| it.key == "fragmime.table").ok_or(io::ErrorKind::InvalidData)?;
        Ok(Self(Source::Parquet(reader)))
    }

    /// For each row, a hash of who was where and when. It compares within one format and process.
    pub fn row_keys(self) -> io::Result<RowKeys> {
        match self.0 {
            Source::Csv(mut reader) => {
                let is_key = Vec::from_iter(reader.headers()?.iter().map(is_key));
                let key = move |row: csv::ByteRecord| {
                    let mut hasher = DefaultHasher::new();
                    row.iter().zip(&is_key).filter(|it| *it.1).for_each(|it| it.hash(&mut hasher));
                    hasher.finish()
                };
                Ok(Box::new(reader.into_byte_records().map(move |row| Ok(key(row?)))))
            }
            Source::Parquet(reader) => {
                let schema = reader.metadata().file_metadata().schema();
                let fields = schema.get_fields().iter().filter(|it| is_key(it.name())).cloned();
                let keys = Type::group_type_builder(schema.name()).with_fields(fields.collect());
                let keys = keys.build()?;
                let rows = RowIter::from_file_into(Box::new(reader)).project(Some(keys))?;
                Ok(Box::new(rows.map(|row| Ok(parquet_key(&row?)))))
            }
        }
    }
}

fn is_key(column: &str) -> bool {
    KEY_COLUMNS.contains(&column)
}

/// Releases only add columns, at the end.
fn check(columns: &[&str]) -> io::Result<()> {
    let begins = |table: Table| {
        Vec::from_iter(table.headings().iter().map(|heading| heading.name)).starts_with(columns)
    };
    let has_keys = KEY_COLUMNS.iter().all(|key| columns.contains(key));
    let is_ours = has_keys && Table::ALL.into_iter().any(begins);
    is_ours.then_some(()).ok_or(io::ErrorKind::InvalidData.into())
}

fn parquet_key(row: &Row) -> u64 {
    let mut hasher = DefaultHasher::new();
    for (_, field) in row.get_column_iter() {
        match field {
            Field::Int(number) => number.hash(&mut hasher),
            Field::Float(number) => number.to_bits().hash(&mut hasher),
            Field::Str(text) => text.hash(&mut hasher),
            _ => hasher.write_u8(0),
        }
    }
    hasher.finish()
}
