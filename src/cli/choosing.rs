//! The demos and maps of a command that learns, and what it says about its choice among them.

use super::console;
use super::inputs::Reading;
use super::maps::{self, Asked};
use crate::archive::Archive;
use crate::map_search::{self, Atlas, Nearby};
use crate::{Map, Result, training};
use fragmime_dataset::selection::{Criteria, MapGroup, Maps, Selection};
use std::path::PathBuf;
use std::rc::Rc;

pub(super) struct Offer {
    pub demos: Archive<'static>,
    geometry: Geometry,
    /// What the demos call the one map that was asked for.
    map_name: Option<String>,
}

enum Geometry {
    Named(Rc<Map>),
    Searched(Atlas),
}

impl Offer {
    /// `map` is what `--map` says.
    pub fn open(paths: &[PathBuf], map: Option<&PathBuf>, reading: &Reading) -> Result<Self> {
        let asked = Asked::of(map)?;
        Self::of(reading.demos(paths)?, asked)
    }

    pub fn of(demos: Archive<'static>, asked: Asked) -> Result<Self> {
        let near = || Geometry::Searched(Atlas::of(Nearby::of(&demos.paths())));
        let (geometry, map_name) = match asked.among(&demos)? {
            Asked::Map(map) => (Geometry::Named(map.into()), None),
            Asked::Folder(files) => (Geometry::Searched(Atlas::of(files)), None),
            Asked::Name(name, _) => (near(), Some(name)),
            Asked::Nothing => (near(), None),
        };
        Ok(Self { demos, geometry, map_name })
    }

    /// Also gives its warnings, so that they come before the work.
    pub fn select(&self, criteria: Criteria) -> Result<Selection<'_>> {
        self.choose(criteria).inspect(|it| it.warnings.iter().for_each(console::warn))
    }

    /// Without the warnings, which are about training.
    pub fn choose(&self, criteria: Criteria) -> Result<Selection<'_>> {
        let maps = match &self.geometry {
            Geometry::Named(map) => Maps::Only(map.world()),
            Geometry::Searched(atlas) => Maps::Own(atlas),
        };
        let has_chosen_a_map = criteria.single_map && self.map_name.is_none();
        let criteria = Criteria { map_name: self.map_name.clone(), ..criteria };
        let selection = training::select(&self.demos, maps, criteria)?;
        if let Geometry::Searched(atlas) = &self.geometry {
            if has_chosen_a_map {
                self.announce(&selection);
            }
            self.report_missing(&selection.maps, atlas)?;
        }
        Ok(selection)
    }

    pub fn into_demos(self) -> Archive<'static> {
        self.demos
    }

    pub fn map_of(&self, group: &MapGroup) -> Option<Rc<Map>> {
        match &self.geometry {
            Geometry::Named(map) => Some(map.clone()),
            Geometry::Searched(atlas) => atlas.map_of(group.world?),
        }
    }

    fn announce(&self, selection: &Selection) {
        let map = &selection.maps[0];
        let whose = selection.person.name().map(|it| format!(" by \"{it}\"")).unwrap_or_default();
        let among = if map.world.is_some() { " of those whose file can be found" } else { "" };
        maps::announce(&self.demos, map.name, &format!("the most played{whose}{among}"));
    }

    /// A damaged file is an error if chosen play is left without a map by it.
    fn report_missing(&self, groups: &[MapGroup], atlas: &Atlas) -> Result<()> {
        let missing = || groups.iter().filter(|group| group.world.is_none());
        for (path, error) in atlas.failures() {
            if missing().any(|group| map_search::is_named(path, group.name)) {
                return Err(error.clone());
            }
            if !groups.iter().any(|group| map_search::is_named(path, group.name)) {
                console::warn(format_args!("skipped {}", error.reason()));
            }
        }
        for group in missing() {
            let cause = map_search::not_found(&group.name.to_lowercase(), &self.demos).reason();
            console::warn(format_args!("{cause}, so it is left out; name its file with --map"));
        }
        Ok(())
    }
}
