//! Demos' frames and events through Arrow's C stream interface, a level at a time.

use crate::errors::caught;
use crate::job::{Job, pool};
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{
    ArrayRef, BooleanArray, Float32Array, Int32Array, RecordBatch, RecordBatchIterator, StringArray,
};
use arrow_schema::{ArrowError, DataType, Field, Schema};
use fragmime::cli::embedded::Levels;
use fragmime_export::{Heading, Kind, Values};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use std::path::PathBuf;
use std::sync::Arc;

#[pyclass(frozen, module = "fragmime._native")]
pub struct Table {
    levels: Arc<Levels>,
    table: fragmime_export::Table,
}

#[pymethods]
impl Table {
    #[new]
    fn new(
        py: Python,
        demos: Vec<PathBuf>,
        of_events: bool,
        progress: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        use fragmime_export::Table::{Events, Frames};
        let levels = Job::default().run(py, progress, move |it| Levels::open(&demos, it))?;
        Ok(Self { levels: levels.into(), table: if of_events { Events } else { Frames } })
    }

    fn stream<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let (levels, table, pool) = (self.levels.clone(), self.table, pool(1)?);
        let schema = Arc::new(Schema::new(Vec::from_iter(table.headings().into_iter().map(field))));
        let (places, own_schema) = (0..levels.count(), schema.clone());
        let batches = places.map(move |place| {
            // The reader may hold the GIL or wait for it, so no exception is looked into here.
            let columns = caught(|| Ok(pool.install(|| levels.columns(place, table, array))));
            let columns = columns.map_err(|_| "this ran into a bug in fragmime".to_owned());
            let columns = columns.and_then(|it| it.map_err(|error| error.to_string()));
            RecordBatch::try_new(
                own_schema.clone(),
                columns.map_err(|it| ArrowError::ExternalError(it.into()))?,
            )
        });
        let stream = FFI_ArrowArrayStream::new(Box::new(RecordBatchIterator::new(batches, schema)));
        PyCapsule::new_with_value(py, stream, c"arrow_array_stream")
    }
}

fn field(Heading { name, kind, is_required }: Heading) -> Field {
    let kind = match kind {
        Kind::Text => DataType::Utf8,
        Kind::Integer => DataType::Int32,
        Kind::Float => DataType::Float32,
        Kind::Flag => DataType::Boolean,
    };
    Field::new(name, kind, !is_required)
}

fn array(values: Values) -> ArrayRef {
    match values {
        Values::Text(values) => Arc::new(StringArray::from_iter(values)),
        Values::Integer(values) => Arc::new(Int32Array::from(values)),
        Values::Float(values) => Arc::new(Float32Array::from(values)),
        Values::Flag(values) => Arc::new(BooleanArray::from(values)),
    }
}
