//! Waypoints in the files of engines and viewers.

use crate::{Error, Map, Result, Waypoints, input};
use fragmime_core::decode_text;
use fragmime_waypoints::{BotFile, ExportError, Exported, NavFile, NavFormat};
use fragmime_world::World;
use std::path::Path;

const MAX_BYTES: usize = 64 << 20;

/// A kind of file that [`Waypoints::export`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WaypointFormat {
    /// fragmime's own.
    Json,
    /// A glTF scene, with the map's geometry if there is a map.
    Gltf,
    /// The `.bot` of KTX's Frogbots, which needs the map.
    Ktx,
    /// The `.nav` of Quake II's 2023 re-release.
    KexNav,
    /// The `.nav` of JABot.
    JabotNav,
}

/// A waypoint file as it was read.
pub(crate) enum WaypointFile {
    Json(Waypoints),
    Ktx(BotFile),
    Nav(NavFile),
}

impl WaypointFile {
    /// Whether a file that starts like this is another program's.
    pub fn is_foreign(start: &[u8], length: u64) -> bool {
        NavFormat::of(start, length).is_some() || BotFile::is_start(&decode_text(start))
    }

    /// By content, or by name for a file that is too damaged to tell.
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = input::read(path, "a waypoint file", MAX_BYTES)?;
        let text = decode_text(&bytes);
        let is_json = text.trim_start().starts_with('{');
        let is_named =
            |ending| !is_json && path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
        let is_ktx = !is_json && BotFile::is_start(&text);
        let file =
            if NavFormat::of(&bytes, bytes.len() as u64).is_some() || !is_ktx && is_named("nav") {
                NavFile::parse(&bytes).map(Self::Nav).map_err(Error::explained)
            } else if is_ktx || is_named("bot") && !text.contains('\0') {
                BotFile::parse(&text).map(Self::Ktx).map_err(Error::explained)
            } else {
                let waypoints = fragmime_waypoints::Waypoints::from_json(&text);
                waypoints.map(|it| Self::Json(Waypoints(it))).map_err(Error::explained)
            };
        file.map_err(|error| error.in_file(path))
    }

    /// Other programs' files are named after their maps.
    pub fn map_name(&self, path: &Path) -> String {
        match self {
            Self::Json(waypoints) => waypoints.0.map.clone(),
            _ => path.file_prefix().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }

    /// Fails if they do not fit the map.
    pub fn waypoints(&self, path: &Path, map: Option<&Map>) -> Result<Waypoints> {
        let waypoints = match (self, map) {
            (Self::Json(waypoints), _) => Ok(waypoints.clone()),
            (Self::Nav(file), _) => Ok(Waypoints(file.to_waypoints(&self.map_name(path)))),
            (Self::Ktx(file), Some(map)) => {
                fragmime_waypoints::Waypoints::from_ktx(file, map.world())
                    .map(Waypoints)
                    .map_err(Error::explained)
            }
            (Self::Ktx(_), None) => Err(needs_map()),
        };
        let fitting = |waypoints: Waypoints| waypoints.world(map).map(|_| waypoints);
        waypoints.and_then(fitting).map_err(|error| error.in_file(path))
    }
}

fn needs_map() -> Error {
    Error::new(
        "a .bot file numbers its markers by the map's entities",
        "name the map's .bsp file with --map",
    )
}

impl Waypoints {
    /// Reads what [`Waypoints::open`] does, and KTX's `.bot` files, which mean nothing without their map.
    ///
    /// # Errors
    /// As for [`Waypoints::open`], or if the waypoints do not fit the map.
    pub fn open_on(path: impl AsRef<Path>, map: &Map) -> Result<Self> {
        WaypointFile::open(path.as_ref())?.waypoints(path.as_ref(), Some(map))
    }

    /// The bytes of a file, with at most `markers` nodes and within the format's own limits.
    ///
    /// # Errors
    /// If the format needs the map or another game, the waypoints do not fit the map,
    /// or there is no keeping every item reachable with so few nodes.
    pub fn export(
        &self,
        format: WaypointFormat,
        map: Option<&Map>,
        markers: Option<usize>,
    ) -> Result<Vec<u8>> {
        Ok(self.exported(format, map, markers)?.bytes)
    }

    pub(crate) fn exported(
        &self,
        format: WaypointFormat,
        map: Option<&Map>,
        markers: Option<usize>,
    ) -> Result<Exported> {
        let world = self.world(map)?;
        let exported = match format {
            WaypointFormat::Json => return self.as_text(map, markers, |it| Ok(it.to_json())),
            WaypointFormat::Gltf => {
                return self.as_text(map, markers, |it| Ok(it.0.to_gltf(world)));
            }
            WaypointFormat::Ktx => self.0.to_ktx(world.ok_or_else(needs_map)?, markers),
            WaypointFormat::KexNav => self.0.to_nav(NavFormat::Kex, world, markers),
            WaypointFormat::JabotNav => self.0.to_nav(NavFormat::Jabot, world, markers),
        };
        exported.map_err(advised)
    }

    /// For a format without limits, which is reduced only if it has more nodes than `markers`.
    pub(crate) fn as_text(
        &self,
        map: Option<&Map>,
        markers: Option<usize>,
        write: impl FnOnce(&Self) -> Result<String>,
    ) -> Result<Exported> {
        let (waypoints, warnings) =
            match markers.filter(|&markers| markers < self.0.graph.nodes.len()) {
                Some(markers) => self.0.reduced(self.world(map)?, markers).map_err(advised)?,
                None => (self.0.clone(), Vec::new()),
            };
        let summary = format!(
            "{} nodes and {} edges",
            waypoints.graph.nodes.len(),
            waypoints.graph.edges.len()
        );
        Ok(Exported { bytes: write(&Self(waypoints))?.into_bytes(), summary, warnings })
    }

    /// The map under the rules of the waypoints' game.
    pub(crate) fn world<'a>(&self, map: Option<&'a Map>) -> Result<Option<&'a World>> {
        let world = |map: &'a Map| {
            self.check_fit(map)?;
            map.under(self.0.game)
        };
        map.map(world).transpose()
    }
}

fn advised(cause: ExportError) -> Error {
    match cause {
        ExportError::Budget { .. } => {
            Error::new(cause, "raise --markers, or remove a part of the map from the JSON")
        }
        ExportError::OverLimit { .. } => Error::new(cause, "lower --markers").wrong_call(),
        ExportError::WrongGame => Error::new(cause, "write a .nav file for Quake II"),
        ExportError::TooLarge | ExportError::NoLinks => {
            Error::new(cause, "check the waypoints in a picture")
        }
    }
}
