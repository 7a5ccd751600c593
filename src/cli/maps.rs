//! Which map a command works on, among those of its demos.

use super::console::{self, counted};
use crate::archive::{Archive, Played};
use crate::map_search::Nearby;
use crate::{Map, Result};
use std::path::{Path, PathBuf};

const MAX_LISTED: usize = 12;

/// What `--map` says.
pub(super) enum Asked {
    Nothing,
    Map(Box<Map>),
    /// Where to look for each demo's own map.
    Folder(Nearby),
    /// Neither a file nor an arena, so perhaps what some of the demos call their map.
    /// Otherwise it must be a folder.
    Name(String, Result<Nearby>),
}

impl Asked {
    pub fn of(argument: Option<&PathBuf>) -> Result<Self> {
        let Some(path) = argument else { return Ok(Self::Nothing) };
        let is_bare = |name: &&str| !name.contains(['.', '/', '\\']) && !path.is_file();
        let folder = |error| if path.is_dir() { Nearby::in_folder(path) } else { Err(error) };
        match (Map::open(path), path.to_str().filter(is_bare)) {
            (Ok(map), _) => Ok(Self::Map(Box::new(map))),
            (Err(error), Some(name)) => Ok(Self::Name(name.to_lowercase(), folder(error))),
            (Err(error), None) => folder(error).map(Self::Folder),
        }
    }

    /// Lists the demos' maps, if there is a choice. A name that stays one is among them.
    pub fn among(self, demos: &Archive) -> Result<Self> {
        let maps = demos.maps();
        let asked = match self {
            Self::Name(name, folder) if maps.iter().all(|map| map.name != name) => {
                folder.map(Self::Folder)
            }
            asked => Ok(asked),
        };
        if maps.len() > 1 || asked.is_err() {
            list(&maps, demos.is_verbose);
        }
        asked
    }

    /// Looks for the one map that is meant.
    pub fn find(self, demos: &mut Archive, also_near: &[&Path]) -> Result<Option<Map>> {
        let near = |demos: &Archive| Nearby::of(&[&demos.paths(), also_near].concat());
        let nearby = match self.among(demos)? {
            Self::Map(map) => return Ok(Some(*map)),
            Self::Folder(nearby) => nearby,
            Self::Name(name, _) => {
                demos.keep_only(&name);
                near(demos)
            }
            Self::Nothing => near(demos),
        };
        let map = nearby.for_demos(demos)?;
        if let Some(map) = &map {
            announce(demos, map.name(), "the most played of those whose file can be found");
        }
        Ok(map)
    }
}

/// Says which map was taken, if there was a choice.
pub(super) fn announce(demos: &Archive, name: &str, why: &str) {
    if demos.maps().len() > 1 {
        console::note(format_args!("Taking {name}, {why}. Choose another with --map."));
    }
}

fn list(maps: &[Played], in_full: bool) {
    console::note(format_args!("The demos are of {}:", counted(maps.len(), "map")));
    let shown = &maps[..if in_full { maps.len() } else { maps.len().min(MAX_LISTED) }];
    let width = shown.iter().map(|map| map.name.len()).max().unwrap_or(0);
    for map in shown {
        let mut games = Vec::from_iter(map.levels.iter().map(|level| level.game.spec().title));
        games.sort_unstable();
        games.dedup();
        let (name, minutes) = (&map.name, map.match_ms() as f64 / 60_000.0);
        let (levels, games) = (counted(map.levels.len(), "level"), games.join(" and "));
        console::note(format_args!(
            "  {name:width$}  {minutes:7.1} minutes in {levels} of {games}"
        ));
    }
    if maps.len() > shown.len() {
        console::note(format_args!(
            "  and {} more, which --verbose lists",
            maps.len() - shown.len()
        ));
    }
}
