//! The lines of a .bot file.

use super::{MAX_MARKERS, MAX_PATHS};
use fragmime_core::Vec3;
use fragmime_nav::is_place;
use std::collections::BTreeMap;
use std::fmt;

/// More than any command has.
const MAX_WORDS: usize = 8;
/// All that KTX knows, with the number of words that follow each.
const COMMANDS: [(&str, usize); 10] = [
    ("CreateMarker", 3),
    ("SetGoal", 2),
    ("SetZone", 2),
    ("SetMarkerFlag", 2),
    ("SetMarkerViewOfs", 2),
    ("SetMarkerPath", 3),
    ("SetMarkerPathFlags", 3),
    ("SetMarkerPathAngleHint", 3),
    ("SetRocketJumpPathFields", 5),
    ("SetMapDeathHeight", 1),
];

#[derive(Debug, thiserror::Error)]
pub enum BotFileError {
    #[error("line {line}: {why}")]
    Line { line: usize, why: String },
    #[error("it is not a Frogbot file: it has no SetMarkerPath line")]
    NoPaths,
    #[error(
        "it uses marker {used}, but the map's {own} markers and its {created} make only {}; \
         name the map that it was made for",
        own + created
    )]
    OtherMap { used: usize, own: usize, created: usize },
}

/// Markers count from 0 here, and from 1 in the text. The map's own come before the created ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BotFile {
    pub created: Vec<Vec3>,
    pub markers: BTreeMap<usize, Marker>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marker {
    /// From 1.
    pub zone: Option<usize>,
    /// From 1.
    pub goal: Option<usize>,
    pub flags: String,
    /// By slot.
    pub paths: BTreeMap<usize, Path>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    /// `None` if only flags were set, which KTX ignores.
    pub to: Option<usize>,
    pub flags: String,
}

impl BotFile {
    /// Whether the start of a file has one of the format's commands at the start of a line.
    pub fn is_start(text: &str) -> bool {
        let is_command = |line: &str| COMMANDS.iter().any(|it| line.trim().starts_with(it.0));
        !text.contains('\0') && text.lines().any(is_command)
    }

    /// Skips comments and prose. KTX also skips a mistyped command, which can shift every later marker, so that is an error.
    pub fn parse(text: &str) -> Result<Self, BotFileError> {
        let mut file = Self::default();
        for (line, text) in (1..).zip(text.lines()) {
            let code = text.split("//").next().unwrap_or_default();
            let words = Vec::from_iter(code.split_whitespace().take(MAX_WORDS));
            file.obey(&words).map_err(|why| BotFileError::Line { line, why })?;
        }
        let has_paths = file.paths().next().is_some();
        has_paths.then_some(file).ok_or(BotFileError::NoPaths)
    }

    /// The start, the end and the flags of each.
    pub fn paths(&self) -> impl Iterator<Item = (usize, usize, &str)> {
        self.markers.iter().flat_map(|(&from, marker)| {
            marker
                .paths
                .values()
                .filter_map(move |path| Some((from, path.to?, path.flags.as_str())))
        })
    }

    fn obey(&mut self, words: &[&str]) -> Result<(), String> {
        match *words {
            ["CreateMarker", x, y, z] if self.created.len() < MAX_MARKERS => {
                self.created
                    .push(Vec3::new(coordinate(x)?, coordinate(y)?, coordinate(z)?).round());
            }
            ["CreateMarker", _, _, _] => {
                return Err(format!("KTX holds only {MAX_MARKERS} markers"));
            }
            ["SetZone", marker, zone] => self.marker(marker)?.zone = Some(number(zone)?),
            ["SetGoal", marker, goal] => self.marker(marker)?.goal = Some(number(goal)?),
            ["SetMarkerFlag", marker, flags] => self.marker(marker)?.flags += flags,
            ["SetMarkerPath", marker, slot, to] => {
                self.path(marker, slot)?.to = Some(marker_index(to)?)
            }
            ["SetMarkerPathFlags", marker, slot, flags] => {
                self.path(marker, slot)?.flags = flags.into()
            }
            ["SetMarkerPathAngleHint", marker, slot, degrees] if degrees != "0" => {
                self.path(marker, slot)?.flags.push('a');
            }
            // An empty list of flags is no mistake.
            [] | ["SetMarkerFlag", _] | ["SetMarkerPathFlags", _, _] => {}
            [command, ref rest @ ..] => check_command(command, rest)?,
        }
        Ok(())
    }

    fn marker(&mut self, word: &str) -> Result<&mut Marker, String> {
        Ok(self.markers.entry(marker_index(word)?).or_default())
    }

    fn path(&mut self, marker: &str, slot: &str) -> Result<&mut Path, String> {
        match number(slot)? {
            slot @ ..MAX_PATHS => Ok(self.marker(marker)?.paths.entry(slot).or_default()),
            slot => Err(format!("a marker's paths are 0 to {}, not {slot}", MAX_PATHS - 1)),
        }
    }
}

/// A word that is followed by a number is taken for a command.
fn check_command(word: &str, rest: &[&str]) -> Result<(), String> {
    let is_meant = word.starts_with(char::is_alphabetic)
        && rest.first().is_some_and(|next| next.parse::<f32>().is_ok());
    match COMMANDS.iter().find(|(name, _)| *name == word) {
        Some((_, count)) if *count != rest.len() => Err(format!("{word} takes {count} values")),
        None if is_meant => Err(format!(
            "KTX has no command {:?}; correct it, or start the line with //",
            format!("{word:.40}")
        )),
        _ => Ok(()),
    }
}

fn number(word: &str) -> Result<usize, String> {
    word.parse().map_err(|_| format!("{:?} is not a whole number", format!("{word:.40}")))
}

fn marker_index(word: &str) -> Result<usize, String> {
    match number(word)? {
        number @ 1..=MAX_MARKERS => Ok(number - 1),
        number => Err(format!("markers are 1 to {MAX_MARKERS}, not {number}")),
    }
}

fn coordinate(word: &str) -> Result<f32, String> {
    let value = word.parse().ok().filter(|&value| is_place(Vec3::splat(value)));
    value.ok_or_else(|| format!("{:?} is not a coordinate", format!("{word:.40}")))
}

impl fmt::Display for BotFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for [x, y, z] in self.created.iter().map(|origin| origin.round().as_ivec3().to_array()) {
            writeln!(f, "CreateMarker {x} {y} {z}")?;
        }
        for (number, marker) in self.markers.iter().map(|(index, marker)| (index + 1, marker)) {
            marker.goal.iter().try_for_each(|goal| writeln!(f, "SetGoal {number} {goal}"))?;
            marker.zone.iter().try_for_each(|zone| writeln!(f, "SetZone {number} {zone}"))?;
            if !marker.flags.is_empty() {
                writeln!(f, "SetMarkerFlag {number} {}", marker.flags)?;
            }
            for (slot, Path { to, flags }) in &marker.paths {
                to.iter()
                    .try_for_each(|to| writeln!(f, "SetMarkerPath {number} {slot} {}", to + 1))?;
                if !flags.is_empty() {
                    writeln!(f, "SetMarkerPathFlags {number} {slot} {flags}")?;
                }
            }
        }
        Ok(())
    }
}
