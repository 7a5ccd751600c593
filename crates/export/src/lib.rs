//! Recordings as Parquet and CSV tables.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
//!
//! A [`Layout`] cuts a demo's rows into [`Slice`]s, and encodes each into a [`Piece`] on any thread.
//! A [`Writer`] joins pieces into a file.

mod column;
mod csv_file;
mod events;
mod frames;
mod level;
mod parquet_file;
mod samples;
mod stored;
#[cfg(test)]
mod tests;

pub use column::{Heading, Kind, Values};
pub use stored::{RowKeys, StoredTable};

use column::Column;
use fragmime_core::{PlayerId, Recording};
use fragmime_env::Trajectory;
use level::Level;
use std::io::{self, Write};
use std::ops::Range;

/// Raised only if a column goes or changes its meaning, and not for a new one.
pub const SCHEMA_VERSION: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    Frames,
    Events,
    /// A recording alone gives none of its rows: see [`Layout::encode_samples`].
    Samples,
}

impl Table {
    pub const ALL: [Self; 3] = [Self::Frames, Self::Events, Self::Samples];

    pub fn name(self) -> &'static str {
        match self {
            Self::Frames => "frames",
            Self::Events => "events",
            Self::Samples => "samples",
        }
    }

    pub fn headings(self) -> Vec<Heading> {
        match self {
            Self::Frames => frames::columns().iter().map(Column::heading).collect(),
            Self::Events => events::columns().iter().map(Column::heading).collect(),
            Self::Samples => samples::columns().iter().map(Column::heading).collect(),
        }
    }

    /// What `take` makes of each column of the level that has this number in its demo.
    pub fn columns<T>(
        self,
        (file, number): (&str, usize),
        recording: &Recording,
        take: impl Fn(Values) -> T,
    ) -> Vec<T> {
        fn all<R, T>(columns: &[Column<R>], rows: &[R], take: impl Fn(Values) -> T) -> Vec<T> {
            columns.iter().map(|column| take(column.values(rows))).collect()
        }
        let (level, rows) = (Level::new(file, number, recording), 0..self.rows(recording));
        match self {
            Self::Frames => all(&frames::columns(), &frames::rows(&level, rows), take),
            Self::Events => all(&events::columns(), &events::rows(&level, rows), take),
            Self::Samples => all(&samples::columns(), &[], take),
        }
    }

    fn rows(self, level: &Recording) -> usize {
        match self {
            Self::Frames => level.players.iter().map(|player| player.track.len()).sum(),
            Self::Events => level.events.len(),
            Self::Samples => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Parquet,
    Csv,
}

impl Format {
    pub const ALL: [Self; 2] = [Self::Parquet, Self::Csv];

    /// Also the file extension.
    pub fn name(self) -> &'static str {
        match self {
            Self::Parquet => "parquet",
            Self::Csv => "csv",
        }
    }

    /// Either makes a piece of a few megabytes.
    fn rows_at_once(self) -> usize {
        match self {
            Self::Parquet => 1 << 18,
            Self::Csv => 1 << 14,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub table: Table,
    pub format: Format,
}

/// Some rows of one level.
#[derive(Clone, Debug)]
pub struct Slice {
    level: usize,
    rows: Range<usize>,
}

/// A slice, encoded.
pub struct Piece {
    rows: usize,
    body: Body,
}

enum Body {
    Parquet(parquet_file::RowGroup),
    Csv(Vec<u8>),
}

impl Piece {
    pub fn rows(&self) -> usize {
        self.rows
    }
}

impl Layout {
    pub fn slices(self, levels: &[Recording]) -> Vec<Slice> {
        let most = self.format.rows_at_once();
        let of_level = |(level, recording)| {
            let rows = self.table.rows(recording);
            (0..rows).step_by(most).map(move |at| Slice { level, rows: at..rows.min(at + most) })
        };
        levels.iter().enumerate().flat_map(of_level).collect()
    }

    /// `levels` are those that the slice was cut from, and `file` is their demo's name.
    pub fn encode(self, file: &str, levels: &[Recording], slice: &Slice) -> io::Result<Piece> {
        let (level, rows) = (Level::new(file, slice.level, &levels[slice.level]), &slice.rows);
        match self.table {
            Table::Frames => self.piece(&frames::columns(), &frames::rows(&level, rows.clone())),
            Table::Events => self.piece(&events::columns(), &events::rows(&level, rows.clone())),
            Table::Samples => self.piece(&samples::columns(), &[]),
        }
    }

    /// One player's rows of [`Table::Samples`], in the level that has this number in its demo.
    pub fn encode_samples(
        self,
        (file, number): (&str, usize),
        recording: &Recording,
        player: PlayerId,
        trajectory: &Trajectory,
    ) -> io::Result<Piece> {
        let level = Level::new(file, number, recording);
        self.piece(&samples::columns(), &samples::rows(&level, player, trajectory))
    }

    fn piece<'a, R>(self, columns: &[Column<'a, R>], rows: &[R]) -> io::Result<Piece> {
        let body = match self.format {
            Format::Parquet => Body::Parquet(parquet_file::encode(self.table, columns, rows)?),
            Format::Csv => Body::Csv(csv_file::encode(columns, rows)?),
        };
        Ok(Piece { rows: rows.len(), body })
    }
}

/// Writes one file, whose pieces must all have its layout.
pub struct Writer<W> {
    out: W,
    parquet: Option<parquet_file::Joiner>,
}

impl<W: Write> Writer<W> {
    pub fn new(layout: Layout, mut out: W) -> io::Result<Self> {
        let parquet = match layout.format {
            Format::Parquet => Some(parquet_file::Joiner::new(layout.table)?),
            Format::Csv => {
                out.write_all(csv_file::header(layout.table).as_bytes())?;
                None
            }
        };
        Ok(Self { out, parquet })
    }

    pub fn append(&mut self, piece: Piece) -> io::Result<()> {
        let bytes = match (piece.body, &mut self.parquet) {
            (Body::Parquet(group), Some(joiner)) => joiner.append(group)?,
            (Body::Csv(lines), None) => lines,
            _ => return Err(io::Error::other("a piece is of another format than its file")),
        };
        self.out.write_all(&bytes)
    }

    pub fn finish(mut self) -> io::Result<W> {
        if let Some(joiner) = self.parquet {
            self.out.write_all(&joiner.finish()?)?;
        }
        Ok(self.out)
    }
}
