//! Files are written whole or not at all.

use crate::{Error, Result};
use flate2::{Compression, write::GzEncoder};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";

/// A place that was found writable before the work that fills it began.
#[derive(Debug)]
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
        let last_byte = path.as_os_str().as_encoded_bytes().last();
        if target.is_dir() || last_byte.is_none_or(|&byte| std::path::is_separator(byte.into())) {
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

    /// A name that ends in `.gz` gets gzip, unless the bytes have it already.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.replace(bytes).map_err(|cause| self.failed(&cause))
    }

    fn failed(&self, cause: &io::Error) -> Error {
        if cause.kind() == io::ErrorKind::NotFound {
            return Error::new("its folder does not exist", "create it first").in_file(&self.path);
        }
        Error::io("write it", &self.path, cause)
    }

    /// Pipes and devices, such as `/dev/stdout`, can only be written to in place.
    fn is_stream(&self) -> bool {
        self.target.exists() && !self.target.is_file()
    }

    fn probe(&self) -> io::Result<()> {
        match fs::metadata(&self.target) {
            Ok(_) if self.is_stream() => Ok(()),
            Ok(old) if old.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
            _ => self.draft().map(drop),
        }
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.target.parent().filter(|folder| !folder.as_os_str().is_empty());
        // Made like any other file, and not as a private one.
        let create = |path: &Path| File::create_new(path);
        tempfile::Builder::new()
            .prefix(".fragmime-")
            .make_in(folder.unwrap_or(Path::new(".")), create)
    }

    fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        if self.is_stream() {
            return self.fill(&File::create(&self.target)?, bytes);
        }
        let draft = self.draft()?;
        if let Ok(old) = fs::metadata(&self.target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        self.fill(draft.as_file(), bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(&self.target).map(drop).map_err(|failure| failure.error)
    }

    fn fill(&self, mut file: &File, bytes: &[u8]) -> io::Result<()> {
        if !has_ending(&self.path, ".gz") || bytes.starts_with(GZIP_SIGNATURE) {
            return file.write_all(bytes);
        }
        let mut packer = GzEncoder::new(file, Compression::best());
        packer.write_all(bytes)?;
        packer.finish().map(drop)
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
    fn a_failed_write_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("bot.mime");
        let output = Output::check(&path, &[]).unwrap();
        fs::create_dir(&path).unwrap();
        assert!(output.write(b"new").is_err());
        assert_eq!(count(folder.path()), 1);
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
