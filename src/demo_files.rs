//! From the files and folders that a user names to demos.

use crate::{Demo, Error, Result, input};
use fragmime_demo::MAX_DEMO_BYTES;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use walkdir::{DirEntry, WalkDir};

const ENDINGS: [&str; 4] = [".mvd", ".qwd", ".dm2", ".mvd2"];
/// How long a batch waits for somebody to open a named pipe for writing.
const PIPE_PATIENCE: Duration = Duration::from_secs(2);

/// A file that may be a demo.
#[derive(Debug)]
pub(crate) struct DemoFile {
    pub path: PathBuf,
    /// A file that was only found in a folder may be anything, and is skipped if it is no demo.
    pub named: bool,
    nature: Nature,
}

#[derive(Debug)]
enum Nature {
    Ordinary,
    /// It can be read only once, so its bytes are kept.
    Pipe {
        bytes: OnceLock<Vec<u8>>,
        patience: Option<Duration>,
    },
    /// A pipe, socket or device in a folder: reading it could wait for ever.
    Special,
    UnlistedFolder(io::Error),
}

impl DemoFile {
    /// Keeps the order of `paths`; a folder gives all files below it but hidden ones, sorted.
    /// No file is given twice.
    pub fn expand(paths: &[PathBuf]) -> Result<Vec<Self>> {
        let mut search = Search::default();
        for path in paths {
            if path.is_dir() {
                search.folder(path);
            } else if path.is_file() || !path.exists() {
                search.file(path, true, Nature::Ordinary);
            } else {
                let patience = (paths.len() > 1).then_some(PIPE_PATIENCE);
                search.file(path, true, Nature::Pipe { bytes: OnceLock::new(), patience });
            }
        }
        match &search.files[..] {
            [only] if only.named => only.check().map(|()| search.files),
            _ => Ok(search.files),
        }
    }

    /// As [`DemoFile::expand`], but a name that does not exist is an error, as it is likely mistyped.
    pub fn expand_existing(paths: &[PathBuf]) -> Result<Vec<Self>> {
        for path in paths {
            path.symlink_metadata().map_err(|cause| Error::io("read it", path, &cause))?;
        }
        Self::expand(paths)
    }

    /// Fails for what must not even be opened.
    pub fn check(&self) -> Result<()> {
        match &self.nature {
            Nature::Ordinary | Nature::Pipe { .. } => Ok(()),
            Nature::Special => {
                let advice = "name it outright to read from it";
                Err(Error::new("it is a pipe, a socket or a device", advice).in_file(&self.path))
            }
            Nature::UnlistedFolder(cause) => Err(Error::io("list it", &self.path, cause)),
        }
    }

    pub fn read(&self) -> Result<Cow<'_, [u8]>> {
        self.check()?;
        let Nature::Pipe { bytes, patience } = &self.nature else {
            return input::read(&self.path, "a demo", MAX_DEMO_BYTES).map(Cow::Owned);
        };
        if let Some(bytes) = bytes.get() {
            return Ok(bytes.into());
        }
        let read = input::read_within(*patience, &self.path, "a demo", MAX_DEMO_BYTES)?;
        Ok(bytes.get_or_init(|| read).into())
    }

    pub fn open(&self) -> Result<Demo> {
        Demo::from_bytes(&self.read()?, &self.path)
    }

    /// Whether the user or its name says that it is a demo, whatever its content is.
    pub fn should_be_a_demo(&self) -> bool {
        self.named || stem_and_ending(&self.path).1.is_some()
    }
}

/// A file's name without `.gz` and without a demo's ending, and that ending.
pub(crate) fn stem_and_ending(path: &Path) -> (String, Option<&'static str>) {
    let mut name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut cut = |ending: &&str| {
        let has_it = name.to_ascii_lowercase().ends_with(ending);
        name.truncate(name.len() - if has_it { ending.len() } else { 0 });
        has_it
    };
    cut(&".gz");
    let ending = ENDINGS.into_iter().find(cut);
    (name, ending)
}

/// Turns a panic into an error about the file, so that the other files of a batch get their turn.
pub(crate) fn guarded<T>(path: &Path, work: impl FnOnce() -> T) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        let cause = format!("it ran into a bug in fragmime ({message})");
        Error::new(cause, "please report it, with the file").in_file(path)
    })
}

/// The error for when `paths` gave no demo: that of the first file that should have been one, if any.
pub(crate) fn none_read(paths: &[PathBuf], failures: Vec<(bool, Error)>) -> Error {
    let first = failures.into_iter().find(|(should_be_a_demo, _)| *should_be_a_demo);
    first.map_or_else(|| none_found(paths), |(_, error)| error)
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
    /// Resolved, so that no link gives a file or a folder twice.
    seen: BTreeSet<PathBuf>,
}

impl Search {
    fn is_new(&mut self, path: &Path) -> bool {
        self.seen.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned()))
    }

    fn file(&mut self, path: &Path, named: bool, nature: Nature) {
        if self.is_new(path) {
            self.files.push(DemoFile { path: path.to_owned(), named, nature });
        }
    }

    fn folder(&mut self, folder: &Path) {
        let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.is_hidden();
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        let mut walk = walk.filter_entry(is_shown);
        while let Some(entry) = walk.next() {
            match entry {
                Ok(it) if it.file_type().is_file() => self.file(it.path(), false, Nature::Ordinary),
                Ok(it) if !it.file_type().is_dir() => self.file(it.path(), false, Nature::Special),
                Ok(it) if !self.is_new(it.path()) => walk.skip_current_dir(),
                Ok(_) => {}
                Err(error) => self.unreadable(folder, error),
            }
        }
    }

    fn unreadable(&mut self, folder: &Path, error: walkdir::Error) {
        let (path, named) = (error.path().unwrap_or(folder).to_owned(), error.depth() == 0);
        let is_hidden = path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
        // A link in a circle has no cause, and leads to nothing new.
        match error.into_io_error().filter(|_| named || !is_hidden) {
            Some(cause) if path.is_dir() => {
                self.files.push(DemoFile { path, named, nature: Nature::UnlistedFolder(cause) });
            }
            // A broken link fails when it is read, with its reason.
            Some(_) => self.file(&path, false, Nature::Ordinary),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_that_names_the_file() {
        let error =
            guarded(Path::new("a.mvd"), || panic!("row {} is missing", "7".len())).unwrap_err();
        assert_eq!(error.reason(), "a.mvd: it ran into a bug in fragmime (row 1 is missing)");
    }
}
