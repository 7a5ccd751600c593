//! Finding a map by the name that a demo, a bot or a waypoint file gives it.

use crate::{Demo, Error, Map, Result};
use fragmime_core::Recording;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// A `maps` folder is looked for beside a file and in this many folders above.
const LEVELS_UP: usize = 3;
const EXTENSIONS: [&str; 2] = ["bsp", "map"];

/// The first map of that name, near the files or bundled, that `fits`.
pub(crate) fn by_name(
    name: &str,
    near: &[&Path],
    fits: impl Fn(&Map) -> bool,
) -> Result<Option<Map>> {
    for path in places(name, near) {
        let map = Map::open(path)?;
        if fits(&map) {
            return Ok(Some(map));
        }
    }
    Ok(Map::arena(name).filter(fits))
}

/// Of the maps that can be found, the one on which the demos spend most time.
pub(crate) fn for_demos(demos: &[Demo], also_near: &[Demo]) -> Result<Option<Map>> {
    let near: Vec<_> = demos.iter().chain(also_near).map(Demo::path).collect();
    for (name, levels) in by_playing_time(demos) {
        let fits = |map: &Map| levels.iter().any(|level| map.fits(level));
        if let Some(map) = by_name(&name, &near, fits)? {
            return Ok(Some(map));
        }
    }
    Ok(None)
}

/// The error for when [`for_demos`] finds none.
pub(crate) fn not_found(demos: &[Demo]) -> Error {
    let name = by_playing_time(demos).into_iter().next().unwrap_or_default().0;
    let cause = format!(
        "the map \"{name}\" is not bundled, beside the demos or in a maps folder near them"
    );
    let error = Error::new(cause, "name its .bsp or .map file with --map");
    if let [only] = demos { error.in_file(only.path()) } else { error }
}

/// The levels of each map, under its name in lower case; the most played first.
pub(crate) fn by_playing_time(demos: &[Demo]) -> Vec<(String, Vec<&Recording>)> {
    let mut maps = BTreeMap::<String, Vec<&Recording>>::new();
    for level in demos.iter().flat_map(|demo| demo.levels()) {
        maps.entry(level.map.to_lowercase()).or_default().push(level);
    }
    let mut maps = Vec::from_iter(maps);
    maps.sort_by_cached_key(|(_, levels)| {
        std::cmp::Reverse(levels.iter().map(|level| level.match_ms.len()).sum::<usize>())
    });
    maps
}

/// The name is a stranger's, so it is only compared with what folders hold, and never made into a path.
fn places(name: &str, near: &[&Path]) -> Vec<PathBuf> {
    let homes: BTreeSet<PathBuf> = near
        .iter()
        .filter_map(|file| Some(file.canonicalize().ok()?.parent()?.to_owned()))
        .collect();
    let above = |level| {
        homes.iter().filter_map(move |home| Some(home.ancestors().nth(level)?.join("maps")))
    };
    let mut seen = BTreeSet::new();
    let folders = homes.iter().cloned().chain((0..=LEVELS_UP).flat_map(above));
    folders
        .filter(|folder| seen.insert(folder.clone()))
        .flat_map(|folder| named(&folder, name))
        .collect()
}

pub(crate) fn named(folder: &Path, name: &str) -> Vec<PathBuf> {
    let wanted = EXTENSIONS.map(|extension| format!("{name}.{extension}"));
    let mut files: Vec<_> = (folder.read_dir().into_iter().flatten().flatten())
        .filter(|entry| wanted.iter().any(|wanted| entry.file_name().eq_ignore_ascii_case(wanted)))
        .map(|entry| entry.path())
        .filter(|path| path.is_file())
        .collect();
    files.sort();
    files
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn a_name_finds_near_files_in_any_case_and_cannot_lead_elsewhere() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        let files = ["demos/a/x.mvd", "demos/a/dm6.map", "maps/DM6.BSP", "other/secret.bsp"];
        let [demo, beside, above, elsewhere] = files.map(|file| root.join(file));
        for file in [&demo, &beside, &above, &elsewhere] {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        assert_eq!(places("dm6", &[&demo]), [beside, above]);
        for name in ["../other/secret", elsewhere.with_extension("").to_str().unwrap(), ""] {
            assert_eq!(places(name, &[&demo]), [] as [PathBuf; 0]);
        }
    }
}
