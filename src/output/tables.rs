//! Recognising the tables that `export` wrote earlier.

use super::GZIP_SIGNATURE;
use crate::demo_files;
use flate2::read::MultiGzDecoder;
use fragmime_export::StoredTable;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

fn open(path: &Path) -> io::Result<StoredTable> {
    let (mut file, mut head) = (File::open(path)?, [0; 4]);
    file.read_exact(&mut head).and_then(|()| file.rewind())?;
    match head {
        _ if head.starts_with(GZIP_SIGNATURE) => StoredTable::csv(MultiGzDecoder::new(file)),
        _ if head == *b"PAR1" => StoredTable::parquet(file),
        _ => StoredTable::csv(file),
    }
}

pub(super) fn is_ours(path: &Path) -> bool {
    demo_files::guarded(path, || open(path).is_ok()).unwrap_or(false)
}

/// The rows of a new table, to compare earlier ones with.
pub(crate) struct Rows(HashSet<u64>);

impl Rows {
    pub fn of(path: &Path) -> io::Result<Self> {
        open(path)?.row_keys()?.collect::<io::Result<_>>().map(Self)
    }

    /// Whether every row of that table is among them: it is of the same demo, or of its beginning.
    pub fn cover(&self, path: &Path) -> bool {
        let compare = || {
            let keys = open(path).and_then(StoredTable::row_keys);
            keys.is_ok_and(|mut keys| keys.all(|key| key.is_ok_and(|key| self.0.contains(&key))))
        };
        path.is_file() && demo_files::guarded(path, compare).unwrap_or(false)
    }
}
