//! Which map a command works on, among those of its demos.

use super::console::{self, counted};
use crate::archive::{Archive, Played};
use crate::map_search::{self, Nearby};
use crate::{Error, Map, Result, training};
use std::path::{Path, PathBuf};

const MOST_LISTED: usize = 12;

/// What `--map` says.
pub(super) enum Asked {
    Nothing,
    Map(Box<Map>),
    /// Neither a file nor an arena, so perhaps what some of the demos call their map.
    Name(String, Error),
}

impl Asked {
    pub fn of(argument: Option<&PathBuf>) -> Result<Self> {
        let Some(path) = argument else { return Ok(Self::Nothing) };
        let is_bare = |name: &&str| !name.contains(['.', '/', '\\']) && !path.is_file();
        match (Map::open(path), path.to_str().filter(is_bare)) {
            (Ok(map), _) => Ok(Self::Map(Box::new(map))),
            (Err(error), Some(name)) => Ok(Self::Name(name.to_lowercase(), error)),
            (Err(error), None) => Err(error),
        }
    }

    /// Lists the maps, if there is a choice, and looks for the one that is meant.
    pub fn find(self, demos: &mut Archive, also_near: &[&Path]) -> Result<Option<Map>> {
        let maps = demos.maps();
        let is_unknown =
            matches!(&self, Self::Name(name, _) if maps.iter().all(|map| map.name != *name));
        if maps.len() > 1 || is_unknown {
            list(&maps, demos.is_verbose);
        }
        match self {
            Self::Map(map) => return Ok(Some(*map)),
            Self::Name(_, error) if is_unknown => return Err(error),
            Self::Name(name, _) => demos.keep_only(&name),
            Self::Nothing => {}
        }
        let nearby = Nearby::of(&[&demos.paths(), also_near].concat());
        let map = nearby.for_demos(demos)?;
        if let Some(map) = &map {
            announce(demos, map.name(), "the most played of those whose file can be found");
        }
        Ok(map)
    }

    /// As [`Asked::find`], and warns if there is none.
    pub fn find_or_warn(self, demos: &mut Archive, player: Option<&str>) -> Result<Option<Map>> {
        let map = self.find(demos, &[])?;
        if map.is_none() {
            let blank = training::blank_for(demos, player);
            announce(demos, blank.name(), "the most played that has such a player to follow");
            let missing = map_search::not_found(&blank.name().to_lowercase(), demos).reason();
            console::warn(format_args!("{missing}, so it is left out; name its file with --map"));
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
    let shown = &maps[..if in_full { maps.len() } else { maps.len().min(MOST_LISTED) }];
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
