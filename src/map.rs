use crate::{Error, Result, input};
use fragmime_core::Game;
use fragmime_dataset::selection::Outline;
use fragmime_world::{MapError, World};
use std::fmt;
use std::path::Path;

const BUNDLED: [(&str, &str); 2] = [
    ("kiln", include_str!("../maps/kiln.map")),
    ("millrace", include_str!("../maps/millrace.map")),
];
pub(crate) const MAX_MAP_BYTES: usize = 512 << 20;

/// A level's geometry and items.
pub struct Map {
    world: World,
}

impl Map {
    /// Loads a Quake or Quake II `.bsp` or `.map` file or, where there is no such file, the bundled arena of that name.
    ///
    /// # Errors
    /// If there is neither, or the file cannot be read or is not a sound map.
    pub fn open(path_or_name: impl AsRef<Path>) -> Result<Self> {
        let path = path_or_name.as_ref();
        if let Some(arena) = path.to_str().filter(|_| !path.is_file()).and_then(Self::arena) {
            return Ok(arena);
        }
        if path.try_exists().is_ok_and(|exists| !exists) {
            return Err(not_found(path));
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let world = World::load(&input::read(path, "a map", MAX_MAP_BYTES)?, &name);
        let world = world.map_err(|cause| Error::new(&cause, advice(&cause)).in_file(path))?;
        Ok(Self { world })
    }

    /// The names of the arenas that need no file.
    pub fn bundled() -> impl Iterator<Item = &'static str> {
        BUNDLED.iter().map(|(name, _)| *name)
    }

    /// The name by which demos know the map: its file's, without the extension.
    pub fn name(&self) -> &str {
        self.world().name()
    }

    /// Where scripted players go unless told otherwise.
    pub(crate) fn first_arena() -> Self {
        Self::arena(BUNDLED[0].0).expect("it is bundled")
    }

    pub(crate) fn arena_names() -> impl Iterator<Item = &'static str> {
        BUNDLED.iter().map(|it| it.0)
    }

    pub(crate) fn arena(name: &str) -> Option<Self> {
        let (name, text) = BUNDLED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(Self { world: World::load(text.as_bytes(), name).expect("the arenas are tested") })
    }

    /// Map text serves both games, and a `.bsp` file only its own.
    pub(crate) fn under(&self, game: Game) -> Result<&World> {
        self.world.under(game).map_err(|cause| {
            let advice = format!("name a {} map, or a bundled arena", game.spec().title);
            Error::new(format_args!("{}: {cause}", self.name()), advice)
        })
    }

    /// Whether the level was played here.
    pub(crate) fn fits(&self, level: &Outline) -> bool {
        self.under(level.game).is_ok_and(|world| level.fits(world))
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }
}

fn not_found(path: &Path) -> Error {
    let names = Map::bundled().collect::<Vec<_>>().join(", ");
    let advice = format!("name a .bsp or .map file, or a bundled arena ({names})");
    Error::new("no such map", advice).in_file(path).missing()
}

fn advice(cause: &MapError) -> &'static str {
    match cause {
        MapError::Damaged(_) => "fetch or compile it again",
        MapError::Text { .. } => "correct that line",
        MapError::TooIntricate => "then name the .bsp file",
        _ => "name the map's .bsp or .map file",
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Map").field("name", &self.name()).finish_non_exhaustive()
    }
}
