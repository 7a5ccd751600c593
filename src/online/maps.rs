//! Our copies of a server's maps.

use crate::map::MAX_MAP_BYTES;
use crate::{Error, Map, Result, input, map_search};
use fragmime_net::map_checksum;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub(crate) struct ServerMap {
    pub map: Map,
    pub checksum: i32,
}

impl ServerMap {
    /// With the file's content.
    pub fn open(path: &Path) -> Result<(Self, Vec<u8>)> {
        let map = Map::open(path)?;
        let bsp =
            if path.is_file() { input::read(path, "a map", MAX_MAP_BYTES)? } else { Vec::new() };
        let checksum = map_checksum(&bsp).ok_or_else(|| {
            let cause = "a QuakeWorld server plays only compiled Quake maps";
            Error::new(cause, "name a Quake .bsp file").in_file(path)
        })?;
        Ok((Self { map, checksum }, bsp))
    }
}

/// Some map files, each read when it is first played.
pub(crate) struct Maps {
    /// What the user named.
    origin: PathBuf,
    files: Vec<(PathBuf, OnceLock<ServerMap>)>,
}

impl Maps {
    /// One map's file, or a folder of them. A file is tried at once, so that a mistake shows before
    /// any server is troubled.
    pub fn at(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Ok(Self::of(path, Self::files_in(path)));
        }
        let files = vec![(path.into(), ServerMap::open(path)?.0.into())];
        Ok(Self { origin: path.into(), files })
    }

    pub fn of(origin: &Path, files: Vec<PathBuf>) -> Self {
        let files = files.into_iter().map(|file| (file, OnceLock::new())).collect();
        Self { origin: origin.into(), files }
    }

    /// The .bsp files in the folder, and in its `maps`.
    pub fn files_in(folder: &Path) -> Vec<PathBuf> {
        let mut files = [folder, &folder.join("maps")].map(map_search::maps_in).concat();
        files.retain(|file| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("bsp")));
        files
    }

    pub fn names(&self) -> Vec<String> {
        let stems = self.files.iter().filter_map(|it| it.0.file_stem());
        stems.map(|stem| stem.to_string_lossy().into_owned()).collect()
    }

    /// `name` is the server's word, so it is only compared with those of the files. A single file
    /// may have been renamed, and is tried whatever it is called.
    pub fn named(&self, name: &str) -> Result<&ServerMap> {
        let fits = |path: &Path| {
            map_search::is_named(path, name) || self.files.len() == 1 && path == self.origin
        };
        let (path, map) =
            self.files.iter().find(|it| fits(&it.0)).ok_or_else(|| self.wrong(name))?;
        match map.get() {
            Some(map) => Ok(map),
            None => ServerMap::open(path).map(|(read, _)| map.get_or_init(|| read)),
        }
    }

    pub fn wrong(&self, name: &str) -> Error {
        let cause = format!("wrong map: the server plays \"{name}\"");
        let advice = format!("name its {name}.bsp, or a folder that holds it, with --map");
        Error::new(cause, advice).in_file(&self.origin)
    }
}
