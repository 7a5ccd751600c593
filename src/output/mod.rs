//! Files are written whole or not at all, and never at the cost of one that cannot be made again.

mod destination;
mod draft;
mod earlier;
mod stamp;
#[cfg(feature = "cli")]
mod tables;

pub(crate) use draft::Draft;
pub(crate) use earlier::holds_exactly;
#[cfg(feature = "cli")]
pub(crate) use tables::Rows;

use crate::temporary::Temporary;
use crate::{Error, Result};
use destination::{Destination, parent};
use earlier::Holding;
use flate2::Compression;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";

/// Set by the command line, since the library prints nothing.
pub(crate) static LISTENER: OnceLock<fn(Notice)> = OnceLock::new();

pub(crate) enum Notice<'a> {
    /// An output goes to standard output, so nothing else may.
    StdoutTaken,
    BackedUp {
        output: &'a Path,
        backup: &'a Path,
    },
}

fn notify(notice: Notice) {
    if let Some(listener) = LISTENER.get() {
        listener(notice);
    }
}

/// A place that was found writable before the work that fills it began.
#[derive(Clone, Debug)]
pub(crate) struct Output {
    /// As the user gave it.
    path: PathBuf,
    destination: Destination,
    /// Whether an earlier file goes whatever it holds.
    is_forced: bool,
}

impl Output {
    /// For a name with any ending. It leaves nothing behind, so that an interrupted job does not either.
    pub fn check(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let output = Self::place(path, inputs)?;
        output.spare_earlier(&[]).map(|()| output)
    }

    /// Also refuses a name that promises another format.
    pub fn ending_in(endings: &[&str], path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        Self::recording(endings, path, inputs, false)
    }

    /// As [`Output::ending_in`]. With `force` it replaces anything but an input.
    pub fn recording(
        endings: &[&str],
        path: &Path,
        inputs: &[PathBuf],
        force: bool,
    ) -> Result<Self> {
        let output = Self { is_forced: force, ..Self::place(path, inputs)? };
        if !output.is_stream() && !endings.iter().any(|ending| has_ending(path, ending)) {
            let advice = format!("end the name in {}", endings.join(" or "));
            return Err(output.refusal("this kind of file cannot be written", &advice));
        }
        output.spare_earlier(endings).map(|()| output)
    }

    fn place(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        if Self::names_a_folder(path) {
            let error = Error::new("this names a folder", "name a file to write");
            return Err(error.in_file(path).wrong_call());
        }
        let destination = Destination::of(path).map_err(|cause| failed(path, &cause))?;
        let output = Self { path: path.to_owned(), destination, is_forced: false };
        output.spare_inputs(inputs)?;
        output.probe().map_err(|cause| output.failed(&cause))?;
        if output.destination.is_stdout() {
            notify(Notice::StdoutTaken);
        }
        Ok(output)
    }

    fn spare_inputs(&self, inputs: &[PathBuf]) -> Result<()> {
        // A terminal or a socket may well be both.
        let file = self.path.canonicalize().ok().filter(|it| it.is_file());
        if file.is_some() && inputs.iter().any(|input| input.canonicalize().ok() == file) {
            return Err(self.refusal("the output would overwrite an input", "choose another name"));
        }
        Ok(())
    }

    fn spare_earlier(&self, endings: &[&str]) -> Result<()> {
        let Some(file) = self.destination.file().filter(|_| !self.is_forced) else { return Ok(()) };
        let holding = Holding::of(file);
        if let Some(what) = holding.conflict_with(endings) {
            let cause = format!("it holds {what}, which the output would overwrite");
            return Err(self.refusal(&cause, "choose another name"));
        }
        if holding.has_people() {
            let cause = "it holds a recording that may be of people, and cannot be made again";
            return Err(self.refusal(cause, "choose another name, or replace it with --force"));
        }
        Ok(())
    }

    fn refusal(&self, cause: &str, advice: &str) -> Error {
        Error::new(cause, advice).in_file(&self.path).wrong_call()
    }

    pub fn names_a_folder(path: &Path) -> bool {
        let last_byte = path.as_os_str().as_encoded_bytes().last();
        path.is_dir() || last_byte.is_none_or(|&byte| std::path::is_separator(byte.into()))
    }

    /// Makes a folder for outputs, and checks that it takes files. It goes again if it gets none.
    pub fn folder(path: &Path) -> Result<Temporary> {
        let made =
            Temporary::folders(path).map_err(|it| Error::io("make a folder there", path, &it))?;
        Temporary::file_in(path).map_err(|cause| Error::io("write into it", path, &cause))?;
        Ok(made)
    }

    /// A name that ends in `.gz` gets gzip, unless the bytes have it already.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        Self::write_together(&[(self, bytes)])
    }

    /// Replaces none of the files until all have been written.
    pub fn write_together(files: &[(&Self, &[u8])]) -> Result<()> {
        let draft = |&(output, bytes): &(&Self, &[u8])| {
            let packing = (!bytes.starts_with(GZIP_SIGNATURE)).then(Compression::best);
            let mut draft = Draft::new(output, packing).map_err(|cause| output.failed(&cause))?;
            draft.write_all(bytes).map_err(|cause| output.failed(&cause))?;
            Ok(draft)
        };
        Draft::commit_all(files.iter().map(draft).collect::<Result<_>>()?)
    }

    /// Writes the bytes as they are. If the name is taken, it writes nothing and returns false.
    pub fn write_new(path: &Path, bytes: &[u8]) -> Result<bool> {
        let written = Temporary::file_in(parent(path)).and_then(|(mut file, draft)| {
            file.write_all(bytes).and_then(|()| file.sync_all())?;
            draft.rename_unless_taken(path)
        });
        match written {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            written => written.map(|()| true).map_err(|cause| failed(path, &cause)),
        }
    }

    /// For a file that is too large to hold. A name that ends in `.gz` gets gzip.
    pub fn begin(&self) -> Result<Draft> {
        Draft::new(self, Some(Compression::new(2))).map_err(|cause| self.failed(&cause))
    }

    pub fn failed(&self, cause: &io::Error) -> Error {
        failed(&self.path, cause)
    }

    /// Descriptors, pipes and devices can only be written to in place.
    pub fn is_stream(&self) -> bool {
        self.destination.file().is_none()
    }

    fn probe(&self) -> io::Result<()> {
        self.destination.check_permission()?;
        self.destination.file().map_or(Ok(()), |file| Temporary::file_in(parent(file)).map(drop))
    }
}

fn failed(path: &Path, cause: &io::Error) -> Error {
    if cause.kind() == io::ErrorKind::NotFound {
        return Error::new("its folder does not exist", "create it first").in_file(path).missing();
    }
    Error::io("write it", path, cause)
}

/// `x`, `x-2`, `x-3` and so on.
pub(crate) fn numbered(stem: &str) -> impl Iterator<Item = String> {
    std::iter::once(stem.to_owned()).chain((2_u32..).map(move |number| format!("{stem}-{number}")))
}

pub(crate) fn has_ending(path: &Path, ending: &str) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(ending)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs::{self, File};
    use std::io::Read;

    fn count(folder: &Path) -> usize {
        folder.read_dir().unwrap().count()
    }

    #[test]
    fn nothing_changes_until_the_whole_file_is_written() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bot.mime");
        fs::write(&path, "old").unwrap();
        let output = Output::recording(&[".mime"], &path, &[], true).unwrap();
        assert_eq!((fs::read(&path).unwrap(), count(folder.path())), (b"old".to_vec(), 1));
        output.write(b"new").unwrap();
        assert_eq!((fs::read(&path).unwrap(), count(folder.path())), (b"new".to_vec(), 1));
    }

    #[test]
    fn a_file_that_came_after_the_check_is_backed_up() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("notes.txt");
        let output = Output::check(&path, &[]).unwrap();
        fs::write(&path, "mine").unwrap();
        output.write(b"new").unwrap();
        assert_eq!(fs::read(folder.path().join("notes.txt.1.bak")).unwrap(), b"mine");
    }

    #[test]
    fn a_new_file_gives_way_to_one_that_came_after_the_check() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("round.fight");
        let write = |bytes| Output::write_new(&path, bytes).unwrap();
        assert!(write(b"first") && !write(b"later"));
        assert_eq!((fs::read(&path).unwrap(), count(folder.path())), (b"first".to_vec(), 1));
    }

    #[test]
    fn a_failed_write_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bot.mime");
        let output = Output::check(&path, &[]).unwrap();
        fs::create_dir(&path).unwrap();
        assert!(output.write(b"new").is_err());
        assert_eq!(count(folder.path()), 1);
    }

    #[test]
    fn files_that_belong_together_are_replaced_together_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bot.mime");
        fs::write(&path, "old").unwrap();
        let gone = tempfile::tempdir().unwrap();
        let [first, lost] =
            [&path, &gone.path().join("a")].map(|it| Output::check(it, &[]).unwrap());
        drop(gone);
        assert!(Output::write_together(&[(&first, b"new"), (&lost, b"new")]).is_err());
        assert_eq!((fs::read(&path).unwrap(), count(folder.path())), (b"old".to_vec(), 1));
    }

    #[test]
    fn inputs_folders_and_missing_folders_are_refused_beforehand() {
        let folder = tempfile::tempdir().unwrap();
        let input = folder.path().join("a.mvd");
        fs::write(&input, "demo").unwrap();
        let refusal = |name| {
            Output::check(&folder.path().join(name), std::slice::from_ref(&input))
                .unwrap_err()
                .to_string()
        };
        assert!(refusal("./a.mvd").contains("overwrite an input"));
        assert!(
            refusal(".").contains("names a folder") && refusal("new/").contains("names a folder")
        );
        assert!(refusal("missing/b.mvd").contains("folder does not exist"));
    }

    #[test]
    fn a_gz_name_gets_gzip() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("match.mvd.gz");
        Output::check(&path, &[]).unwrap().write(b"frames").unwrap();
        let mut text = String::new();
        flate2::read::GzDecoder::new(File::open(path).unwrap()).read_to_string(&mut text).unwrap();
        assert_eq!(text, "frames");
    }
}
