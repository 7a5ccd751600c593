//! Finding a map by the name that a demo, a bot or a waypoint file gives it.

use crate::archive::Archive;
use crate::{Bot, Error, Map, Result};
use fragmime_dataset::selection::{MapFinder, Outline};
use fragmime_world::World;
use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// A `maps` folder is looked for beside a file and in this many folders above.
const LEVELS_UP: usize = 3;
const EXTENSIONS: [&str; 2] = ["bsp", "map"];

/// The first map of that name, near the files or bundled, that `fits`.
pub(crate) fn by_name(
    name: &str,
    near: &[&Path],
    fits: impl Fn(&Map) -> bool,
) -> Result<Option<Map>> {
    Nearby::of(near).by_name(name, fits)
}

/// The first of a bot's maps that is found near it or bundled; a scripted bot has none.
pub(crate) fn for_bot(bot: &Bot) -> Result<Option<Map>> {
    Nearby::of(&[bot.path()]).known_to(bot).next().transpose()
}

/// The map files near some files, the nearest first.
///
/// A map's name is a stranger's, so it is only compared with these, and never made into a path.
pub(crate) struct Nearby(Vec<PathBuf>);

impl Nearby {
    pub fn of(files: &[&Path]) -> Self {
        let homes: BTreeSet<PathBuf> = files
            .iter()
            .filter_map(|file| Some(file.canonicalize().ok()?.parent()?.to_owned()))
            .collect();
        let above = |level| {
            homes.iter().filter_map(move |home| Some(home.ancestors().nth(level)?.join("maps")))
        };
        let mut seen = BTreeSet::new();
        let folders = homes.iter().cloned().chain((0..=LEVELS_UP).flat_map(above));
        let folders = folders.filter(|folder| seen.insert(folder.clone()));
        Self(folders.flat_map(|folder| maps_in(&folder)).collect())
    }

    /// The files in the folder itself, and in its `maps`.
    pub fn in_folder(folder: &Path) -> Result<Self> {
        let files = [maps_in(folder), maps_in(&folder.join("maps"))].concat();
        if files.is_empty() {
            let advice = "name a map, or a folder of .bsp or .map files";
            return Err(Error::new("no maps found", advice).in_file(folder));
        }
        Ok(Self(files))
    }

    /// Of the maps that can be found, the one on which the demos spend most time.
    pub fn for_demos(&self, demos: &Archive) -> Result<Option<Map>> {
        for played in demos.maps() {
            let fits = |map: &Map| played.levels.iter().any(|level| map.fits(level));
            if let Some(map) = self.by_name(&played.name, fits)? {
                return Ok(Some(map));
            }
        }
        Ok(None)
    }

    /// Those of the bot's maps that are here or bundled, its most played first. The bundled arenas are the bundled bot's too.
    pub fn known_to(&self, bot: &Bot) -> impl Iterator<Item = Result<Map>> {
        let is_bundled = bot.path() == Path::new(crate::bot::BASE);
        let arenas = Map::arena_names().filter(move |_| is_bundled).filter_map(Map::arena).map(Ok);
        let known = bot.learned().into_iter().flat_map(|learned| &learned.maps);
        known
            .filter_map(|it| self.by_name(&it.name, |map| bot.knows(map)).transpose())
            .chain(arenas)
    }

    /// A file that is no sound map is an error only if there is no other.
    pub fn by_name(&self, name: &str, fits: impl Fn(&Map) -> bool) -> Result<Option<Map>> {
        let mut failure = None;
        for path in self.named(name) {
            match Map::open(path) {
                Ok(map) if fits(&map) => return Ok(Some(map)),
                Ok(_) => {}
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        match (Map::arena(name).filter(fits), failure) {
            (None, Some(error)) => Err(error),
            (arena, _) => Ok(arena),
        }
    }

    fn named(&self, name: &str) -> Vec<&PathBuf> {
        self.0.iter().filter(|path| is_named(path, name)).collect()
    }
}

/// Some map files and then the bundled arenas, each read when a level first names it.
pub(crate) struct Atlas(Vec<Entry>);

struct Entry {
    /// Or an arena's name.
    path: PathBuf,
    is_bundled: bool,
    map: OnceCell<Result<Rc<Map>>>,
}

impl Atlas {
    pub fn of(Nearby(files): Nearby) -> Self {
        let files = files.into_iter().map(|path| (path, false));
        let all = files.chain(Map::bundled().map(|name| (name.into(), true)));
        Self(
            all.map(|(path, is_bundled)| Entry { path, is_bundled, map: OnceCell::new() })
                .collect(),
        )
    }

    /// The files that were read and are no sound maps.
    pub fn failures(&self) -> impl Iterator<Item = (&Path, &Error)> {
        self.0.iter().filter_map(|it| Some((it.path.as_path(), it.map.get()?.as_ref().err()?)))
    }

    /// The map that [`MapFinder::find`] gave this world of.
    pub fn map_of(&self, world: &World) -> Option<Rc<Map>> {
        let mut read = self.0.iter().filter_map(|entry| entry.map.get()?.as_ref().ok());
        read.find(|map| map.under(world.game()).is_ok_and(|own| std::ptr::eq(own, world))).cloned()
    }
}

impl Entry {
    fn open(&self) -> Option<&Map> {
        let arena = || self.path.to_str().filter(|_| self.is_bundled).and_then(Map::arena);
        let open = || arena().map_or_else(|| Map::open(&self.path), Ok).map(Rc::new);
        self.map.get_or_init(open).as_deref().ok()
    }
}

impl MapFinder for Atlas {
    fn find(&self, level: &Outline) -> Option<&World> {
        let named = self.0.iter().filter(|entry| is_named(&entry.path, &level.map));
        named.filter_map(Entry::open).find(|map| map.fits(level))?.under(level.game).ok()
    }
}

/// The error for when [`Nearby::for_demos`] finds none.
pub(crate) fn not_found(name: &str, demos: &Archive) -> Error {
    let cause = format!("the map \"{name}\" is not bundled, and no file that fits was found");
    let error = Error::new(cause, "name its .bsp or .map file with --map");
    if let [only] = demos.paths()[..] { error.in_file(only) } else { error }
}

pub(crate) fn is_named(path: &Path, name: &str) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name))
}

pub(crate) fn maps_in(folder: &Path) -> Vec<PathBuf> {
    let is_of_map = |ending: &OsStr| EXTENSIONS.iter().any(|it| ending.eq_ignore_ascii_case(it));
    let mut files: Vec<_> = (folder.read_dir().into_iter().flatten().flatten())
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(is_of_map) && path.is_file())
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
        let nearby = Nearby::of(&[&demo]);
        assert_eq!(nearby.named("dm6"), [&beside, &above]);
        for name in ["../other/secret", elsewhere.with_extension("").to_str().unwrap(), ""] {
            assert!(nearby.named(name).is_empty());
        }
    }
}
