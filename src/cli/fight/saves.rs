//! Where `fight play` keeps rounds and fighters: in numbered files, none of which is ever replaced.

use crate::output::{Output, has_ending};
use crate::temporary::Temporary;
use crate::{Error, Result};
use fragmime_web::fight::FileKind;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

const ROUND_ENDING: &str = ".fight";
const FIGHTER_ENDING: &str = ".mime";

#[derive(Debug)]
pub struct Saves {
    folder: PathBuf,
    /// If the user named a file, its name without the ending.
    stem: Option<OsString>,
    /// A new folder goes again if nothing is saved in it.
    _made: Option<Temporary>,
}

impl Saves {
    /// `output` is a folder, or the first round's file.
    pub fn open(output: &Path) -> Result<Self> {
        let is_named = |ending| has_ending(output, ending) && !Output::names_a_folder(output);
        let saves = if is_named(ROUND_ENDING) {
            let folder = output.parent().unwrap_or(Path::new("")).into();
            Self { folder, stem: output.file_stem().map(Into::into), _made: None }
        } else if output.is_file() || is_named(FIGHTER_ENDING) {
            let advice = format!("name a folder, or end the name in {ROUND_ENDING}");
            return Err(Error::new("rounds cannot be saved there", advice)
                .in_file(output)
                .wrong_call());
        } else {
            Self { folder: output.into(), stem: None, _made: Some(Output::folder(output)?) }
        };
        Output::check(&saves.path(FileKind::Round, saves.next_number(FileKind::Round)), &[])?;
        Ok(saves)
    }

    /// The last `count` files of a kind, the oldest first.
    pub fn latest(&self, kind: FileKind, count: usize) -> Vec<PathBuf> {
        let numbers = self.numbers(kind);
        let latest = &numbers[numbers.len().saturating_sub(count)..];
        latest.iter().map(|&number| self.path(kind, number.into())).collect()
    }

    pub fn save(&self, kind: FileKind, bytes: &[u8]) -> Result<PathBuf> {
        // Somebody may have tidied the folder away since.
        let _made = self.stem.is_none().then(|| Output::folder(&self.folder)).transpose()?;
        let mut number = self.next_number(kind);
        // Another `fight play` may take a number at any moment.
        loop {
            let path = self.path(kind, number);
            if path.symlink_metadata().is_err() && Output::write_new(&path, bytes)? {
                return Ok(path);
            }
            number += 1;
        }
    }

    /// Padded, so that a folder's rounds sort in the order in which they were played.
    fn path(&self, kind: FileKind, number: u64) -> PathBuf {
        let (usual, ending) = match kind {
            FileKind::Round => ("round", ROUND_ENDING),
            FileKind::Fighter => ("copy", FIGHTER_ENDING),
        };
        let mut name = self.stem.clone().unwrap_or(usual.into());
        if self.stem.is_none() || number > 1 {
            name.push(format!("-{number:03}"));
        }
        name.push(ending);
        self.folder.join(name)
    }

    fn next_number(&self, kind: FileKind) -> u64 {
        self.numbers(kind).last().map_or(1, |&last| u64::from(last) + 1)
    }

    /// Of the files that there are, in rising order.
    fn numbers(&self, kind: FileKind) -> Vec<u32> {
        let number_of = |name: &OsStr| {
            let stem = Path::new(name).file_stem()?.to_string_lossy();
            let written = stem.rsplit('-').next().and_then(|digits| digits.parse().ok());
            let fits = |&number: &u32| self.path(kind, number.into()).file_name() == Some(name);
            written.into_iter().chain([1]).find(fits)
        };
        let entries = Path::new(".").join(&self.folder).read_dir().into_iter().flatten().flatten();
        let mut numbers = Vec::from_iter(entries.filter_map(|it| number_of(&it.file_name())));
        numbers.sort_unstable();
        numbers
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use FileKind::{Fighter, Round};
    use std::fs;

    fn save(saves: &Saves, kind: FileKind) -> String {
        let path = saves.save(kind, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        path.file_name().unwrap().to_string_lossy().into()
    }

    #[test]
    fn numbers_go_on_from_the_highest_in_the_folder() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["round-002.fight", "round-009.fight", "other-050.fight"] {
            fs::write(folder.path().join(name), "old").unwrap();
        }
        let saves = Saves::open(folder.path()).unwrap();
        let names = [Round, Fighter, Round].map(|kind| save(&saves, kind));
        assert_eq!(names, ["round-010.fight", "copy-001.mime", "round-011.fight"]);
        let latest = saves.latest(Round, 3).into_iter().map(|it| fs::read_to_string(it).unwrap());
        assert!(latest.eq(["old", "new", "new"]));
    }

    #[test]
    fn a_named_file_begins_a_series_and_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Saves::open(&folder.path().join("ann-7.fight")).unwrap();
        let names = [Round, Round, Fighter].map(|kind| save(&open(), kind));
        assert_eq!(names, ["ann-7.fight", "ann-7-002.fight", "ann-7.mime"]);
    }

    #[test]
    fn a_new_folder_stays_only_if_something_was_saved() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new");
        drop(Saves::open(&path).unwrap());
        assert!(!path.exists());
        save(&Saves::open(&path).unwrap(), Round);
        assert!(path.join("round-001.fight").exists());
    }
}
