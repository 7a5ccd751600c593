//! An output that is being written.

use super::destination::{Destination, parent};
use super::stamp::Stamp;
use super::{Notice, Output, earlier, has_ending, notify};
use crate::temporary::Temporary;
use crate::{Error, Result};
use flate2::{Compression, write::GzEncoder};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Unless it is committed, the file of that name stays as it was.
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
    /// `packing` applies if the name ends in `.gz`.
    pub(super) fn new(output: &Output, packing: Option<Compression>) -> io::Result<Self> {
        let (file, temporary) = match &output.destination {
            Destination::File(target) => {
                let (file, temporary) = Temporary::file_in(parent(target))?;
                if let Ok(old) = fs::metadata(target) {
                    file.set_permissions(old.permissions())?;
                }
                (file, Some(temporary))
            }
            stream => (stream.open()?, None),
        };
        let sink = match packing.filter(|_| has_ending(&output.path, ".gz")) {
            Some(level) => Sink::Packed(Box::new(GzEncoder::new(file, level))),
            None => Sink::Plain(file),
        };
        Ok(Self { sink, temporary, output: output.clone() })
    }

    /// Where what has been written so far can be read; `None` for a stream.
    pub fn path(&self) -> Option<&Path> {
        self.temporary.as_ref().map(Temporary::path)
    }

    pub fn commit(self) -> Result<()> {
        Self::commit_all(vec![self])
    }

    /// Under another name than it was begun for.
    pub fn commit_to(mut self, output: &Output) -> Result<()> {
        let is_beside = |(draft, target)| parent(draft) == parent(target);
        let mode = output.destination.file().and_then(|old| fs::metadata(old).ok());
        if self.path().zip(output.destination.file()).is_some_and(is_beside) && mode.is_none() {
            self.output = output.clone();
            return self.commit();
        }
        // A link may lead to another disk, and an earlier file passes on its permissions.
        let source = self.path().expect("a stream has only one name");
        let copy = File::open(source).and_then(|mut source| {
            let mut copy = Self::new(output, None)?;
            io::copy(&mut source, &mut copy).map(|_| copy)
        });
        copy.map_err(|cause| output.failed(&cause))?.commit()
    }

    pub(super) fn commit_all(drafts: Vec<Self>) -> Result<()> {
        let mut whole = Vec::new();
        for Self { sink, temporary, output } in drafts {
            let failed = |cause| output.failed(&cause);
            let file = match sink {
                Sink::Plain(file) => file,
                Sink::Packed(packer) => packer.finish().map_err(failed)?,
            };
            if let Some((temporary, target)) = temporary.zip(output.destination.file()) {
                file.sync_all().map_err(failed)?;
                Stamp::put_on(&file);
                whole.push((temporary, target.to_owned(), output));
            }
        }
        // Judged only now, since a file may come or be edited while a job runs.
        for (draft, target, output) in &whole {
            if !output.is_forced && earlier::needs_backup(target, draft.path()) {
                let backup = back_up(target)
                    .map_err(|cause| Error::io("keep a copy of it", &output.path, &cause))?;
                notify(Notice::BackedUp { output: &output.path, backup: &backup });
            }
        }
        Temporary::rename_all(whole.iter().map(|(draft, target, _)| (draft, target.as_path())))
            .map_err(|(target, cause)| Error::io("write it", target, &cause))
    }

    fn sink(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Plain(file) => file,
            Sink::Packed(packer) => packer,
        }
    }
}

/// As the first free of `x.json.1.bak`, `x.json.2.bak` and so on.
fn back_up(file: &Path) -> io::Result<PathBuf> {
    if file.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let mut names = (1_u32..).map(|number| file.with_added_extension(format!("{number}.bak")));
    let backup = names.find(|it| it.symlink_metadata().is_err()).expect("numbers abound");
    match fs::hard_link(file, &backup) {
        // Not every file system has hard links.
        Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => fs::rename(file, &backup)?,
        linked => linked?,
    }
    Ok(backup)
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink().flush()
    }
}
