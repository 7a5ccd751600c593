use crate::summary::DemoSummary;
use crate::{Error, Result, demo_files, input};
use fragmime_core::Recording;
use fragmime_demo::{DemoError, MAX_DEMO_BYTES};
use std::fmt;
use std::path::{Path, PathBuf};

/// A recorded game: a QuakeWorld `.mvd` or `.qwd` file or a Quake II `.dm2` or `.mvd2` file, gzipped or not.
#[derive(Clone)]
pub struct Demo {
    path: PathBuf,
    content: fragmime_demo::Demo,
}

impl Demo {
    /// Reads a demo, telling its format by its content.
    ///
    /// A cut-off or damaged file gives what it holds, and says so in [`Demo::warnings`].
    ///
    /// # Errors
    /// If the file cannot be read, is not a demo of a supported game, or holds no level.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_bytes(&input::read(path, "a demo", MAX_DEMO_BYTES)?, path)
    }

    /// What was cut off or damaged; empty for a sound file.
    pub fn warnings(&self) -> &[String] {
        &self.content.warnings
    }

    /// The levels, players and totals, as the line that `fragmime inspect --json` prints.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.summary()).expect("a summary is plain data")
    }

    /// `path` is what messages call it.
    pub(crate) fn from_bytes(bytes: &[u8], path: &Path) -> Result<Self> {
        let content = demo_files::guarded(path, || fragmime_demo::read(bytes))?
            .map_err(|cause| Error::new(&cause, advice(&cause)).in_file(path))?;
        Ok(Self { path: path.to_owned(), content })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Never empty.
    pub(crate) fn levels(&self) -> &[Recording] {
        &self.content.levels
    }

    pub(crate) fn into_levels(self) -> Vec<Recording> {
        self.content.levels
    }

    pub(crate) fn summary(&self) -> DemoSummary<'_> {
        DemoSummary::new(self, &self.content)
    }
}

fn advice(cause: &DemoError) -> &'static str {
    match cause {
        DemoError::NotADemo => "name a demo or a folder of demos, and convert .qwz to .qwd first",
        DemoError::Unsupported(_) | DemoError::Protocol(_) => {
            "name an .mvd, .qwd, .dm2 or .mvd2 file"
        }
        DemoError::Quake2Protocol { .. } | DemoError::Mvd2Version { .. } => {
            "name a standard demo, as Q2PRO records them on ordinary servers"
        }
        DemoError::Archive(_) => "unpack it, and name the demos in it or their folder",
        DemoError::TooLarge { .. } | DemoError::TooMany { .. } => "cut it into shorter demos",
        DemoError::Empty
        | DemoError::Zeros
        | DemoError::TooDense { .. }
        | DemoError::Gzip(_)
        | DemoError::NoLevel => "fetch or record it again",
    }
}

impl fmt::Debug for Demo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Demo").field("path", &self.path).finish_non_exhaustive()
    }
}
