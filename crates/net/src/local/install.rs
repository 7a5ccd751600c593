//! Finding the server program and its game.

use super::ServerError;
use std::path::{Path, PathBuf};

/// Where Debian puts them. /usr/games is often not on the path.
const PROGRAM_FOLDER: &str = "/usr/games";
const GAME: &str = "/usr/lib/quakeworld/ktx/qwprogs.so";
const WAYPOINT_FOLDER: &str = "/usr/share/games/quake/ktx/bots/maps";

pub(super) struct Install {
    pub program: PathBuf,
    pub game: PathBuf,
}

impl Install {
    pub fn find() -> Result<Self, ServerError> {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let folders = std::env::split_paths(&path).chain([PROGRAM_FOLDER.into()]);
        let name = format!("mvdsv{}", std::env::consts::EXE_SUFFIX);
        let programs = folders.map(|folder| folder.join(&name));
        Ok(Self {
            program: find("the QuakeWorld server, mvdsv,", "FRAGMIME_MVDSV", programs)?,
            game: find("the server's game, KTX,", "FRAGMIME_KTX", [GAME.into()].into_iter())?,
        })
    }

    /// The .bot file that KTX comes with for that map.
    pub fn waypoints(&self, map: &str) -> Option<Vec<u8>> {
        let folders = [&self.game.with_file_name("bots/maps"), Path::new(WAYPOINT_FOLDER)];
        folders.iter().find_map(|folder| std::fs::read(folder.join(format!("{map}.bot"))).ok())
    }
}

fn find(
    what: &'static str,
    variable: &'static str,
    mut usual: impl Iterator<Item = PathBuf>,
) -> Result<PathBuf, ServerError> {
    let path = match std::env::var_os(variable).map(PathBuf::from) {
        Some(path) if path.is_file() => path,
        Some(path) => return Err(ServerError::Misplaced { variable, path }),
        None => usual.find(|path| path.is_file()).ok_or(ServerError::Missing { what, variable })?,
    };
    // The server runs in another folder.
    Ok(std::path::absolute(path)?)
}
