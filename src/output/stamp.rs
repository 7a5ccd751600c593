//! Tells a file that a command wrote from one that somebody has edited since.
//!
//! The stamp is the file's length and time, in an extended attribute, so it suits every format.
//! Where it is lost or cannot be kept, the file only counts as unknown.

use std::fs::File;
use std::io;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stamp {
    Intact,
    Broken,
    Missing,
}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        let Ok(file) = File::open(path) else { return Self::Missing };
        match (attribute::get(&file), text(&file)) {
            (Some(found), Ok(text)) if found == text.as_bytes() => Self::Intact,
            (Some(_), _) => Self::Broken,
            (None, _) => Self::Missing,
        }
    }

    /// After the last write.
    pub fn put_on(file: &File) {
        if let Ok(text) = text(file) {
            attribute::set(file, text.as_bytes());
        }
    }
}

fn text(file: &File) -> io::Result<String> {
    let metadata = file.metadata()?;
    let time = metadata.modified()?.duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
    Ok(format!("{} {}", metadata.len(), time.as_nanos()))
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
mod attribute {
    use rustix::fs::{XattrFlags, fgetxattr, fsetxattr};
    use std::fs::File;

    const NAME: &str = "user.fragmime.written";

    pub fn get(file: &File) -> Option<Vec<u8>> {
        let mut value = [0; 64];
        let length = fgetxattr(file, NAME, &mut value[..]).ok()?;
        Some(value[..length].to_vec())
    }

    pub fn set(file: &File, value: &[u8]) {
        _ = fsetxattr(file, NAME, value, XattrFlags::empty());
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
mod attribute {
    use std::fs::File;

    pub fn get(_: &File) -> Option<Vec<u8>> {
        None
    }

    pub fn set(_: &File, _: &[u8]) {}
}
