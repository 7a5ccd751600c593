use std::fmt::{self, Display};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The result of anything in this library that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job failed. Its text names the file, the cause and what to do, and may change.
#[derive(Debug)]
pub struct Error {
    path: Option<PathBuf>,
    cause: String,
    advice: String,
    wrong_call: bool,
}

impl Error {
    /// The file that the error is about, if it is about one.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub(crate) fn new(cause: impl Display, advice: impl Display) -> Self {
        Self { path: None, cause: cause.to_string(), advice: advice.to_string(), wrong_call: false }
    }

    /// For a cause whose text says what to do, or makes it plain.
    pub(crate) fn explained(cause: impl Display) -> Self {
        Self::new(cause, "")
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    /// Marks a mistake in the arguments rather than a job that failed.
    pub(crate) fn wrong_call(self) -> Self {
        Self { wrong_call: true, ..self }
    }

    /// `action` completes "cannot …".
    pub(crate) fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        let advice = match cause.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => "check the path",
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "check the permissions",
            ErrorKind::IsADirectory => "name a file",
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "free some space",
            _ => "check the path and the disk",
        };
        let cause = cause.to_string();
        let cause = cause.split(" (os error").next().unwrap_or_default();
        Self::new(format_args!("cannot {action}: {}", cause.to_lowercase()), advice).in_file(path)
    }

    pub(crate) fn is_wrong_call(&self) -> bool {
        self.wrong_call
    }

    pub(crate) fn cause(&self) -> &str {
        &self.cause
    }

    /// The file and the cause, without the advice.
    pub(crate) fn reason(&self) -> String {
        match &self.path {
            Some(path) => format!("{}: {}", path.display(), self.cause),
            None => self.cause.clone(),
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let gap = if self.advice.is_empty() { "" } else { "; " };
        write!(f, "{}{gap}{}", self.reason(), self.advice)
    }
}

impl std::error::Error for Error {}
