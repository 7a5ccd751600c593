use crate::{Error, Result};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

/// Reads a file, or a pipe, of at most `limit` bytes. `what` says what it should be.
pub(crate) fn read(path: &Path, what: &str, limit: usize) -> Result<Vec<u8>> {
    read_within(None, path, what, limit)
}

/// Opening a named pipe waits for a writer: for ever, or as long as `patience` says.
pub(crate) fn read_within(
    patience: Option<Duration>,
    path: &Path,
    what: &str,
    limit: usize,
) -> Result<Vec<u8>> {
    let failed = |cause| Error::io("read it", path, &cause);
    let too_large = || {
        let cause = format!("larger than the {} MiB that {what} may be", limit >> 20);
        Error::new(cause, "check that it is the right file").in_file(path)
    };
    let file =
        patience.map_or_else(|| File::open(path), |it| open_within(it, path)).map_err(failed)?;
    if file.metadata().map_err(failed)?.len() > limit as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    file.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() > limit { Err(too_large()) } else { Ok(bytes) }
}

fn open_within(patience: Duration, path: &Path) -> io::Result<File> {
    let ((sender, opened), path) = (mpsc::channel(), path.to_owned());
    std::thread::spawn(move || sender.send(File::open(path)));
    opened.recv_timeout(patience).map_err(|_| io::Error::other("nobody writes to this pipe"))?
}
