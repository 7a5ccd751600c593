//! The maps that the server offers.

use crate::cli::console;
use crate::online::{Maps, ServerMap};
use crate::{Error, Result};
use fragmime_net::ServerSettings;
use std::path::{Path, PathBuf};

pub(super) struct Pool {
    /// Each with its whole path. The first is played first.
    pub maps: Vec<(String, PathBuf)>,
    /// The first one's content.
    pub bsp: Vec<u8>,
}

impl Pool {
    /// A file that cannot be played is an error if it is named, and is skipped if it is in a folder.
    /// Of two maps of one name, the first is taken.
    pub fn of(paths: &[PathBuf]) -> Result<Self> {
        let mut pool = Self { maps: Vec::new(), bsp: Vec::new() };
        for path in paths {
            if !path.is_dir() {
                pool.add(path)?;
                continue;
            }
            let added = Maps::files_in(path).into_iter().map(|file| pool.add(&file));
            let warn = |error: &Error| console::warn(format_args!("skipped {error}"));
            if added.flat_map(|outcome| outcome.inspect_err(warn)).count() == 0 {
                let advice = "name a Quake .bsp file, or a folder of them";
                return Err(Error::new("it holds no map for a server", advice).in_file(path));
            }
        }
        Ok(pool)
    }

    fn add(&mut self, file: &Path) -> Result<()> {
        let (ServerMap { map, .. }, bsp) = ServerMap::open(file)?;
        let name = map.name();
        ServerSettings::check_map_name(name).map_err(|it| Error::explained(it).in_file(file))?;
        let whole = std::path::absolute(file).map_err(|it| Error::io("find it", file, &it))?;
        if self.maps.is_empty() {
            self.bsp = bsp;
        }
        if !self.maps.iter().any(|known| known.0.eq_ignore_ascii_case(name)) {
            self.maps.push((name.into(), whole));
        }
        Ok(())
    }
}
