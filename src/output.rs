//! Files are written whole or not at all.

use crate::temporary::Temporary;
use crate::{Error, Result};
use flate2::{Compression, write::GzEncoder};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";

/// A place that was found writable before the work that fills it began.
#[derive(Clone, Debug)]
pub(crate) struct Output {
    /// As the user gave it.
    path: PathBuf,
    /// With links followed, so that the file is replaced and not the link.
    target: PathBuf,
}

impl Output {
    /// Leaves nothing behind, so that an interrupted job does not either.
    pub fn check(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let refuse = |cause, advice| Err(Error::new(cause, advice).in_file(path).wrong_call());
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if Self::names_a_folder(path) {
            return refuse("this names a folder", "name a file to write");
        }
        if inputs.iter().any(|input| input.canonicalize().is_ok_and(|at| at == target)) {
            return refuse("the output would overwrite an input", "choose another name");
        }
        let output = Self { path: path.to_owned(), target };
        output.probe().map_err(|cause| output.failed(&cause))?;
        Ok(output)
    }

    /// Also refuses a name that promises another format.
    pub fn ending_in(endings: &[&str], path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let output = Self::check(path, inputs)?;
        if output.is_stream() || endings.iter().any(|ending| has_ending(path, ending)) {
            return Ok(output);
        }
        let advice = format!("end the name in {}", endings.join(" or "));
        Err(Error::new("this kind of file cannot be written", advice).in_file(path).wrong_call())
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
            let mut draft = output.draft(packing).map_err(|cause| output.failed(&cause))?;
            draft.write_all(bytes).map_err(|cause| output.failed(&cause))?;
            Ok(draft)
        };
        Draft::commit_all(files.iter().map(draft).collect::<Result<_>>()?)
    }

    /// Writes the bytes as they are. If the name is taken, it writes nothing and returns false.
    pub fn write_new(&self, bytes: &[u8]) -> Result<bool> {
        let written = Temporary::file_in(self.parent()).and_then(|(mut file, draft)| {
            file.write_all(bytes).and_then(|()| file.sync_all())?;
            draft.rename_unless_taken(&self.target)
        });
        match written {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            written => written.map(|()| true).map_err(|cause| self.failed(&cause)),
        }
    }

    /// For a file that is too large to hold. A name that ends in `.gz` gets gzip.
    pub fn begin(&self) -> Result<Draft> {
        self.draft(Some(Compression::new(2))).map_err(|cause| self.failed(&cause))
    }

    pub fn failed(&self, cause: &io::Error) -> Error {
        if cause.kind() == io::ErrorKind::NotFound {
            return Error::new("its folder does not exist", "create it first").in_file(&self.path);
        }
        Error::io("write it", &self.path, cause)
    }

    /// Pipes and devices, such as `/dev/stdout`, can only be written to in place.
    pub fn is_stream(&self) -> bool {
        self.target.exists() && !self.target.is_file()
    }

    fn parent(&self) -> &Path {
        let folder = self.target.parent().filter(|folder| !folder.as_os_str().is_empty());
        folder.unwrap_or(Path::new("."))
    }

    fn probe(&self) -> io::Result<()> {
        match fs::metadata(&self.target) {
            Ok(_) if self.is_stream() => Ok(()),
            Ok(old) if old.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
            _ => self.draft(None).map(drop),
        }
    }

    fn draft(&self, packing: Option<Compression>) -> io::Result<Draft> {
        let (file, temporary) = if self.is_stream() {
            (File::create(&self.target)?, None)
        } else {
            let (file, temporary) = Temporary::file_in(self.parent())?;
            if let Ok(old) = fs::metadata(&self.target) {
                file.set_permissions(old.permissions())?;
            }
            (file, Some(temporary))
        };
        let sink = match packing.filter(|_| has_ending(&self.path, ".gz")) {
            Some(level) => Sink::Packed(Box::new(GzEncoder::new(file, level))),
            None => Sink::Plain(file),
        };
        Ok(Draft { sink, temporary, output: self.clone() })
    }
}

/// An output that is being written. Unless it is committed, the file of that name stays as it was.
pub(crate) struct Draft {
    sink: Sink,
    /// `None` for a stream.
    temporary: Option<Temporary>,
    output: Output,
}

enum Sink {
    Plain(File),
    Packed(Box<GzEncoder<File>>),
}

impl Draft {
    pub fn commit(self) -> Result<()> {
        Self::commit_all(vec![self])
    }

    fn commit_all(drafts: Vec<Self>) -> Result<()> {
        let mut whole = Vec::new();
        for Self { sink, temporary, output } in drafts {
            let file = match sink {
                Sink::Plain(file) => Ok(file),
                Sink::Packed(packer) => packer.finish(),
            };
            file.and_then(|file| if temporary.is_some() { file.sync_all() } else { Ok(()) })
                .map_err(|cause| output.failed(&cause))?;
            whole.extend(temporary.map(|temporary| (temporary, output.target)));
        }
        Temporary::rename_all(whole.iter().map(|(draft, target)| (draft, target.as_path())))
            .map_err(|(target, cause)| Error::io("write it", target, &cause))
    }

    fn sink(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Plain(file) => file,
            Sink::Packed(packer) => packer,
        }
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink().flush()
    }
}

pub(crate) fn has_ending(path: &Path, ending: &str) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(ending)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Read;

    fn count(folder: &Path) -> usize {
        folder.read_dir().unwrap().count()
    }

    #[test]
    fn nothing_changes_until_the_whole_file_is_written() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bot.mime");
        fs::write(&path, "old").unwrap();
        let output = Output::check(&path, &[]).unwrap();
        assert_eq!((fs::read(&path).unwrap(), count(folder.path())), (b"old".to_vec(), 1));
        output.write(b"new").unwrap();
        assert_eq!((fs::read(&path).unwrap(), count(folder.path())), (b"new".to_vec(), 1));
    }

    #[test]
    fn a_new_file_gives_way_to_one_that_came_after_the_check() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("round.fight");
        let output = Output::check(&path, &[]).unwrap();
        assert!(output.write_new(b"first").unwrap() && !output.write_new(b"second").unwrap());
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
    #[cfg(target_os = "linux")]
    fn files_that_belong_together_are_replaced_together_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bot.mime");
        fs::write(&path, "old").unwrap();
        let [first, full] =
            [&path, Path::new("/dev/full")].map(|it| Output::check(it, &[]).unwrap());
        assert!(Output::write_together(&[(&first, b"new"), (&full, b"new")]).is_err());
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
