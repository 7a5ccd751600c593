//! From the files and folders that a user names to demos.

use crate::{Demo, Error, Result};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// A file that may be a demo.
#[derive(Debug)]
pub(crate) struct DemoFile {
    pub path: PathBuf,
    /// A file that was only found in a folder may be anything, and is skipped if it is no demo.
    pub named: bool,
}

pub(crate) enum Opened {
    Demo(Demo),
    Skipped(Error),
}

impl DemoFile {
    /// Keeps the order of `paths`; a folder gives all files below it but hidden ones, sorted.
    /// No file is given twice.
    pub fn expand(paths: &[PathBuf]) -> Result<Vec<Self>> {
        let mut search = Search::default();
        for path in paths {
            if path.is_dir() {
                search.folder(path)?;
            } else {
                search.file(path, true);
            }
        }
        Ok(search.files)
    }

    pub fn open(&self) -> Result<Opened> {
        match Demo::open(&self.path) {
            Ok(demo) => Ok(Opened::Demo(demo)),
            Err(error) if self.named => Err(error),
            Err(error) => Ok(Opened::Skipped(error)),
        }
    }

    /// Whether its name says that it is a demo, whatever its content is.
    pub fn claims_to_be_a_demo(&self) -> bool {
        let name = self.path.to_string_lossy().to_lowercase();
        let name = name.strip_suffix(".gz").unwrap_or(&name);
        [".mvd", ".qwd", ".dm2", ".mvd2"].iter().any(|extension| name.ends_with(extension))
    }
}

/// The error for folders that turned out to hold no demo.
pub(crate) fn none_found(paths: &[PathBuf]) -> Error {
    let error = Error::new(
        "no demos found",
        "name .mvd, .qwd, .dm2 or .mvd2 files, or a folder that holds some",
    );
    match paths {
        [only] => error.in_file(only),
        _ => error,
    }
}

#[derive(Default)]
struct Search {
    files: Vec<DemoFile>,
    /// Resolved, so that links cannot lead in circles.
    seen: BTreeSet<PathBuf>,
}

impl Search {
    fn is_new(&mut self, path: &Path) -> bool {
        self.seen.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned()))
    }

    fn file(&mut self, path: &Path, named: bool) {
        if self.is_new(path) {
            self.files.push(DemoFile { path: path.to_owned(), named });
        }
    }

    fn folder(&mut self, folder: &Path) -> Result<()> {
        if !self.is_new(folder) {
            return Ok(());
        }
        let listing = folder.read_dir().and_then(Iterator::collect::<std::io::Result<Vec<_>>>);
        let mut entries = listing.map_err(|cause| Error::io("list it", folder, &cause))?;
        entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        entries.sort_by_key(|entry| entry.file_name());
        for path in entries.iter().map(|entry| entry.path()) {
            if path.is_dir() {
                self.folder(&path)?;
            } else if path.is_file() || !path.exists() {
                // A broken link is worth a word; reading a pipe or a device could wait for ever.
                self.file(&path, false);
            }
        }
        Ok(())
    }
}
