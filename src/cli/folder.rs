//! The folder that a quickstart fills. The user named none of its files, so none is replaced.

use crate::Result;
use crate::output::{Output, holds_exactly, numbered};
use crate::temporary::Temporary;
use std::path::{Path, PathBuf};

pub(super) struct Folder<'a> {
    path: &'a Path,
    entries: Vec<Entry>,
    _made: Temporary,
}

struct Entry {
    usual_name: String,
    /// Numbered, if another file has the usual name.
    path: PathBuf,
    bytes: Vec<u8>,
    what: String,
}

impl<'a> Folder<'a> {
    pub fn create(path: &'a Path) -> Result<Self> {
        Ok(Self { path, entries: Vec::new(), _made: Output::folder(path)? })
    }

    pub fn add(&mut self, name: &str, bytes: impl Into<Vec<u8>>, what: impl Into<String>) {
        let (bytes, mut what) = (bytes.into(), what.into());
        let (stem, ending) = name.split_once('.').expect("the names have endings");
        let path = numbered(stem)
            .map(|stem| self.path.join(format!("{stem}.{ending}")))
            .find(|path| path.symlink_metadata().is_err() || holds_exactly(path, &*bytes))
            .expect("numbers abound");
        if !path.ends_with(name) {
            what += &format!(" ({name} differs, and is kept)");
        }
        self.entries.push(Entry { usual_name: name.into(), path, bytes, what });
    }

    /// Writes all or none, and returns the list of them.
    pub fn write(&self) -> Result<String> {
        let new = self.entries.iter().filter(|it| !holds_exactly(&it.path, &*it.bytes));
        let new = new.map(|it| Ok((Output::check(&it.path, &[])?, it.bytes.as_slice())));
        let new = new.collect::<Result<Vec<_>>>()?;
        Output::write_together(&Vec::from_iter(
            new.iter().map(|(output, bytes)| (output, *bytes)),
        ))?;
        let width = self.entries.iter().map(|it| it.path.as_os_str().len()).max().unwrap_or(0);
        let mut list = String::from("Wrote:");
        for Entry { path, what, .. } in &self.entries {
            list += &format!("\n  {:width$}  {what}", path.display());
        }
        Ok(list)
    }

    /// The path of the file that is usually called `name`, for pasting into a shell.
    pub fn for_shell(&self, name: &str) -> String {
        let entry = self.entries.iter().find(|it| it.usual_name == name);
        let path = entry.map_or_else(|| self.path.join(name), |it| it.path.clone());
        let path = path.to_string_lossy();
        if path.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter)) {
            path.into_owned()
        } else {
            format!("'{}'", path.replace('\'', r"'\''"))
        }
    }
}
