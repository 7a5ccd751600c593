//! Where an output's name leads.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// As on Linux.
const MAX_LINKS: usize = 40;
const STDOUT: u32 = 1;
const STDERR: u32 = 2;

#[derive(Clone, Debug)]
pub(super) enum Destination {
    /// A file or a free name, and never a link, so a draft may be renamed to it.
    File(PathBuf),
    /// A named pipe or a device.
    Special(PathBuf),
    /// Whatever the shell opened, such as a file for `>>`. It has the number if it is this process's.
    Descriptor(PathBuf, Option<u32>),
}

impl Destination {
    /// Follows links one at a time: `canonicalize` would pass through a descriptor to the file
    /// behind it, and fails on a link whose file is yet to be made.
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        for _ in 0..=MAX_LINKS {
            let folder = parent(&path).canonicalize()?;
            let name = path.file_name().ok_or(io::ErrorKind::IsADirectory)?;
            let resolved = folder.join(name);
            if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"))
            {
                let process = Path::new("/proc/self").canonicalize();
                let is_own = process.map_or(true, |process| folder.starts_with(process));
                let number = name.to_str().and_then(|it| it.parse().ok()).filter(|_| is_own);
                return Ok(Self::Descriptor(resolved, number));
            }
            match resolved.symlink_metadata() {
                Ok(it) if it.is_symlink() => path = folder.join(resolved.read_link()?),
                Ok(it) if !it.is_file() => return Ok(Self::Special(resolved)),
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
                _ => return Ok(Self::File(resolved)),
            }
        }
        Err(io::Error::other("its links lead in a circle"))
    }

    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self, Self::Descriptor(_, Some(STDOUT)))
    }

    /// Does not open it, which would wait for a pipe's reader.
    pub fn check_permission(&self) -> io::Result<()> {
        let (Self::File(path) | Self::Special(path) | Self::Descriptor(path, _)) = self;
        // A descriptor's link has the permissions with which it was opened.
        match (path.symlink_metadata(), self) {
            (Ok(it), _) if it.permissions().readonly() => {
                Err(io::ErrorKind::PermissionDenied.into())
            }
            (Err(_), Self::Descriptor(..)) => Err(io::Error::other("that descriptor is not open")),
            _ => Ok(()),
        }
    }

    /// For writing in place. Nothing is created, and nothing is cut short.
    pub fn open(&self) -> io::Result<File> {
        #[cfg(unix)]
        use std::os::fd::AsFd;
        match self {
            // A duplicate shares its position with the shell, and works for sockets too.
            #[cfg(unix)]
            Self::Descriptor(_, Some(STDOUT)) => {
                Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
            }
            #[cfg(unix)]
            Self::Descriptor(_, Some(STDERR)) => {
                Ok(io::stderr().as_fd().try_clone_to_owned()?.into())
            }
            Self::File(path) | Self::Special(path) | Self::Descriptor(path, _) => {
                fs::OpenOptions::new().append(true).open(path)
            }
        }
    }
}

pub(super) fn parent(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
