//! Our copies of a server's maps.

use crate::map::MAX_MAP_BYTES;
use crate::{Error, Map, Result, input, map_search};
use fragmime_net::map_checksum;
use std::path::{Path, PathBuf};

pub(crate) struct ServerMap {
    pub map: Map,
    pub bsp: Vec<u8>,
    pub checksum: i32,
}

impl ServerMap {
    pub fn open(path: &Path) -> Result<Self> {
        let map = Map::open(path)?;
        let bsp =
            if path.is_file() { input::read(path, "a map", MAX_MAP_BYTES)? } else { Vec::new() };
        let checksum = map_checksum(&bsp).ok_or_else(|| {
            let cause = "a QuakeWorld server plays only compiled Quake maps";
            Error::new(cause, "name a Quake .bsp file").in_file(path)
        })?;
        Ok(Self { map, bsp, checksum })
    }
}

/// One map's file, or a folder of them.
pub(crate) struct Maps(PathBuf);

impl Maps {
    /// A file is tried at once, so that a mistake shows before any server is troubled.
    pub fn at(path: &Path) -> Result<Self> {
        if !path.is_dir() {
            ServerMap::open(path)?;
        }
        Ok(Self(path.to_owned()))
    }

    /// `name` is the server's word, so it is only compared with what a folder holds. A single file
    /// may have been renamed, and is tried whatever it is called.
    pub fn named(&self, name: &str) -> Result<ServerMap> {
        let Self(path) = self;
        if !path.is_dir() {
            return ServerMap::open(path);
        }
        let files = [path.clone(), path.join("maps")].map(|it| map_search::named(&it, name));
        let is_compiled =
            |file: &PathBuf| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("bsp"));
        let found = files.into_iter().flatten().find(is_compiled);
        ServerMap::open(&found.ok_or_else(|| self.wrong(name))?)
    }

    pub fn wrong(&self, name: &str) -> Error {
        let cause = format!("wrong map: the server plays \"{name}\"");
        let advice = format!("name its {name}.bsp, or a folder that holds it, with --map");
        Error::new(cause, advice).in_file(&self.0)
    }
}
