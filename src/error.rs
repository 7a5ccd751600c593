use fragmime_dataset::selection::Skipped;
use std::fmt::{self, Display};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The result of anything in this library that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job failed. Its text names the file, the cause and what to do, and may change.
#[derive(Clone, Debug)]
pub struct Error {
    path: Option<PathBuf>,
    cause: String,
    advice: String,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Failed,
    WrongCall,
    Io(ErrorKind),
}

impl Error {
    /// The file that the error is about, if it is about one.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub(crate) fn new(cause: impl Display, advice: impl Display) -> Self {
        Self {
            path: None,
            cause: cause.to_string(),
            advice: advice.to_string(),
            kind: Kind::Failed,
        }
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
        Self { kind: Kind::WrongCall, ..self }
    }

    /// `action` completes "cannot …".
    pub(crate) fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        let advice = match cause.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => "check the path",
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "check the permissions",
            ErrorKind::IsADirectory => "name a file",
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "free some space",
            ErrorKind::FileTooLarge => "raise the limit on file size, or write to another disk",
            _ => "check the path and the disk",
        };
        let kind = Kind::Io(cause.kind());
        let cause = cause.to_string();
        let cause = cause.split(" (os error").next().unwrap_or_default();
        let error = Self::new(format_args!("cannot {action}: {}", cause.to_lowercase()), advice);
        Self { kind, ..error.in_file(path) }
    }

    pub(crate) fn is_wrong_call(&self) -> bool {
        self.kind == Kind::WrongCall
    }

    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.io_kind() == Some(ErrorKind::BrokenPipe)
    }

    /// Marks a file or folder that does not exist.
    pub(crate) fn missing(self) -> Self {
        Self { kind: Kind::Io(ErrorKind::NotFound), ..self }
    }

    pub(crate) fn io_kind(&self) -> Option<ErrorKind> {
        if let Kind::Io(kind) = self.kind { Some(kind) } else { None }
    }

    /// As an entry in a list of what a batch left out.
    pub(crate) fn to_skipped(&self) -> Skipped {
        Skipped::new(self.path().unwrap_or(Path::new("")).to_string_lossy(), &self.cause)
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
