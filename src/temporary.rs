//! The drafts and new folders of a job, which go unless it succeeds, even if a signal ends it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// In the order in which they were made. Whoever makes, renames or removes one holds the lock.
static ALL: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Removed when dropped: a file unless it has been renamed, and a folder unless it has been filled.
#[derive(Debug)]
pub(crate) struct Temporary(Vec<PathBuf>);

fn lock() -> MutexGuard<'static, Vec<PathBuf>> {
    ALL.lock().unwrap_or_else(PoisonError::into_inner)
}

fn remove(path: &Path) {
    _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
}

impl Temporary {
    /// A hidden file, made like any other and not as a private one.
    pub fn file_in(folder: &Path) -> io::Result<(File, Self)> {
        let mut all = lock();
        let create = |path: &Path| File::create_new(path);
        let (file, path) =
            tempfile::Builder::new().prefix(".fragmime-").make_in(folder, create)?.keep()?;
        all.push(path.clone());
        Ok((file, Self(vec![path])))
    }

    /// Of a file.
    pub fn path(&self) -> &Path {
        &self.0[0]
    }

    /// Makes what is missing of the way to `folder`.
    pub fn folders(folder: &Path) -> io::Result<Self> {
        let is_missing = |path: &&Path| !path.as_os_str().is_empty() && !path.is_dir();
        let missing = Vec::from_iter(folder.ancestors().take_while(is_missing));
        let mut made = Self(Vec::new());
        for path in missing.into_iter().rev() {
            let mut all = lock();
            // Making `new/..` makes nothing.
            if !path.is_dir() {
                fs::create_dir(path)?;
                all.push(path.to_owned());
                made.0.push(path.to_owned());
            }
        }
        Ok(made)
    }

    /// Renames files with no signal in between. On failure, it tells which target it was.
    pub fn rename_all<'a>(
        moves: impl Iterator<Item = (&'a Self, &'a Path)>,
    ) -> Result<(), (&'a Path, io::Error)> {
        let _all = lock();
        for (file, target) in moves {
            fs::rename(file.path(), target).map_err(|cause| (target, cause))?;
        }
        Ok(())
    }

    pub fn rename_unless_taken(&self, target: &Path) -> io::Result<()> {
        let _all = lock();
        Ok(tempfile::TempPath::try_from_path(self.path())?.persist_noclobber(target)?)
    }

    /// Removes them all, and lets nobody make another while `end` ends the process.
    #[cfg(unix)]
    pub fn abandon_all(end: impl FnOnce()) {
        let all = lock();
        all.iter().rev().for_each(|path| remove(path));
        end();
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut all = lock();
        self.0.iter().rev().for_each(|path| remove(path));
        all.retain(|path| !self.0.contains(path));
    }
}
