//! Checks that each match on our own server has left a whole recording.

use crate::{Error, Result};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// The last message of a recording that the server has closed.
const END: &[u8; 11] = b"\x02EndOfDemo\0";

/// The server writes straight into the folder, so that what it has written outlives any crash.
pub(crate) struct Recordings {
    folder: PathBuf,
    /// Not yet seen whole.
    open: Option<PathBuf>,
}

impl Recordings {
    /// Makes the folder, and tries it before anybody plays.
    pub fn in_folder(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).map_err(|it| Error::io("make this folder", folder, &it))?;
        tempfile::tempfile_in(folder).map_err(|it| Error::io("write in it", folder, &it))?;
        Ok(Self { folder: folder.to_owned(), open: None })
    }

    pub fn absolute_folder(&self) -> Result<PathBuf> {
        self.folder.canonicalize().map_err(|cause| Error::io("find it", &self.folder, &cause))
    }

    /// A match has begun. `name` is the file that the server says it is writing.
    pub fn begin(&mut self, name: Option<&str>) -> Result<()> {
        let name = name.ok_or_else(|| {
            let cause = "the server cannot record the match there";
            Error::new(cause, "check the folder and the disk").in_file(&self.folder)
        })?;
        self.open = Some(self.folder.join(name));
        Ok(())
    }

    /// The server has stopped recording. Gives the file that is kept, if there was a match.
    pub fn finish(&mut self) -> Result<Option<PathBuf>> {
        let Some(path) = self.open.take() else { return Ok(None) };
        // A match that is cut short may get no statistics.
        let statistics = path.with_extension("txt");
        if statistics.metadata().is_ok_and(|file| file.len() == 0) {
            _ = fs::remove_file(statistics);
        }
        match is_whole(&path) {
            Ok(true) => Ok(Some(path)),
            Ok(false) => {
                let cause = "the recording breaks off, as the server died or the disk was full";
                Err(Error::new(cause, "the part before that is kept").in_file(&path))
            }
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                Err(Error::explained("the recording of this match is lost").in_file(&path))
            }
            Err(cause) => Err(Error::io("read it", &path, &cause)),
        }
    }
}

fn is_whole(path: &Path) -> io::Result<bool> {
    let (mut file, mut tail) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(END.len() as u64)))?;
    file.read_to_end(&mut tail)?;
    Ok(tail == END)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_recording_passes() {
        let folder = tempfile::tempdir().unwrap();
        let file = |name: &str| folder.path().join(name);
        fs::write(file("whole.mvd"), [&b"frames"[..], END].concat()).unwrap();
        fs::write(file("whole.txt"), "{}").unwrap();
        fs::write(file("cut.mvd"), "frames").unwrap();
        fs::write(file("cut.txt"), "").unwrap();
        let mut recordings = Recordings::in_folder(folder.path()).unwrap();
        let mut record = |name| {
            recordings.begin(name).and_then(|()| recordings.finish()).map_err(|it| it.to_string())
        };
        assert_eq!(record(Some("whole.mvd")), Ok(Some(file("whole.mvd"))));
        assert!(record(Some("cut.mvd")).unwrap_err().contains("cut.mvd: the recording breaks off"));
        assert!(record(Some("gone.mvd")).unwrap_err().contains("is lost"));
        assert!(record(None).unwrap_err().contains("cannot record"));
        let left = ["whole.txt", "cut.mvd", "cut.txt"].map(|name| file(name).exists());
        assert_eq!(left, [true, true, false]);
    }
}
