//! Rows as Parquet row groups, which are encoded apart from the file that they go into.

use crate::column::{Column, Getter, Heading, Kind};
use crate::{SCHEMA_VERSION, Table};
use bytes::Bytes;
use parquet::basic::{Compression, Encoding};
use parquet::column::writer::{
    ColumnCloseResult, ColumnWriter, get_column_writer, get_typed_column_writer,
};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, FloatType, Int32Type};
use parquet::errors::Result;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties, WriterPropertiesPtr};
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::parser::parse_message_type;
use parquet::schema::types::{SchemaDescriptor, TypePtr};
use std::borrow::Cow;
use std::sync::Arc;

const BATCH_ROWS: usize = 4096;

/// Each column's pages.
pub(crate) struct RowGroup(Vec<(Bytes, ColumnCloseResult)>);

fn schema(table: Table) -> Result<TypePtr> {
    let field = |Heading { name, kind, is_required }| {
        let repetition = if is_required { "required" } else { "optional" };
        match kind {
            Kind::Text => format!("{repetition} binary {name} (STRING);"),
            Kind::Integer => format!("{repetition} int32 {name};"),
            Kind::Float => format!("{repetition} float {name};"),
            Kind::Flag => format!("{repetition} boolean {name};"),
        }
    };
    let fields = String::from_iter(table.headings().into_iter().map(field));
    parse_message_type(&format!("message {} {{ {fields} }}", table.name())).map(Arc::new)
}

fn properties(table: Table) -> WriterPropertiesPtr {
    let metadata = vec![
        KeyValue::new("fragmime.table".into(), table.name().to_owned()),
        KeyValue::new("fragmime.schema_version".into(), SCHEMA_VERSION.to_string()),
    ];
    let builder = WriterProperties::builder()
        .set_key_value_metadata(Some(metadata))
        .set_compression(Compression::SNAPPY)
        .set_column_dictionary_enabled("time_ms".into(), false)
        .set_column_encoding("time_ms".into(), Encoding::DELTA_BINARY_PACKED)
        // An index of every page would have to be kept in memory until the file ends.
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_offset_index_disabled(true);
    Arc::new(builder.build())
}

pub(crate) fn encode<R>(table: Table, columns: &[Column<R>], rows: &[R]) -> Result<RowGroup> {
    let (schema, properties) = (SchemaDescriptor::new(schema(table)?), properties(table));
    let chunk = |(number, column)| {
        let mut pages = TrackedWrite::new(Vec::new());
        let sink = Box::new(SerializedPageWriter::new(&mut pages));
        let writer = get_column_writer(schema.column(number), properties.clone(), sink);
        let closed = write_column(writer, column, rows)?;
        Ok((pages.into_inner()?.into(), closed))
    };
    columns.iter().enumerate().map(chunk).collect::<Result<_>>().map(RowGroup)
}

fn write_column<R>(
    writer: ColumnWriter,
    column: &Column<R>,
    rows: &[R],
) -> Result<ColumnCloseResult> {
    match &column.value {
        Getter::Integer(get) => write_values::<Int32Type, R>(writer, rows, get),
        Getter::Float(get) => write_values::<FloatType, R>(writer, rows, get),
        Getter::Flag(get) => write_values::<BoolType, R>(writer, rows, get),
        Getter::Text(get) => {
            // Most rows repeat the text of the row before, and can share its allocation.
            let mut last = ByteArray::from("");
            let mut shared = |text: Cow<str>| {
                if last.data() != text.as_bytes() {
                    last = ByteArray::from(&*text);
                }
                last.clone()
            };
            write_values::<ByteArrayType, R>(writer, rows, |row| get(row).map(&mut shared))
        }
    }
}

fn write_values<T: DataType, R>(
    writer: ColumnWriter,
    rows: &[R],
    mut get: impl FnMut(&R) -> Option<T::T>,
) -> Result<ColumnCloseResult> {
    let mut writer = get_typed_column_writer::<T>(writer);
    let (mut values, mut is_present) = (Vec::new(), Vec::new());
    for batch in rows.chunks(BATCH_ROWS) {
        values.clear();
        is_present.clear();
        for value in batch.iter().map(&mut get) {
            is_present.push(i16::from(value.is_some()));
            values.extend(value);
        }
        writer.write_batch(&values, Some(&is_present), None)?;
    }
    writer.close()
}

/// Hands out a file's bytes as they come, so that the caller writes them and gets its own errors.
pub(crate) struct Joiner(SerializedFileWriter<Vec<u8>>);

impl Joiner {
    pub fn new(table: Table) -> Result<Self> {
        SerializedFileWriter::new(Vec::new(), schema(table)?, properties(table)).map(Self)
    }

    pub fn append(&mut self, RowGroup(chunks): RowGroup) -> Result<Vec<u8>> {
        let mut group = self.0.next_row_group()?;
        chunks.into_iter().try_for_each(|(pages, closed)| group.append_column(&pages, closed))?;
        group.close()?;
        self.0.flush()?;
        Ok(std::mem::take(self.0.inner_mut()))
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.0.into_inner()
    }
}
