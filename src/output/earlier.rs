//! What the file in an output's way holds, and whether a command could make it again.

use super::stamp::Stamp;
use crate::bot::SCRIPTED_PREFIX;
use crate::{Demo, demo_files, input};
use fragmime_fight::Content;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

/// Enough to tell our formats apart.
const HEAD_BYTES: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holding {
    Nothing,
    Bot,
    Fighter,
    Table,
    Demo {
        has_people: bool,
    },
    /// The format does not say whether a person played, so here it means that one may have.
    Fight {
        has_people: bool,
    },
    /// Text, pictures and waypoints, which people edit, and everybody else's files.
    Other,
}

impl Holding {
    pub fn of(path: &Path) -> Self {
        let mut head = Vec::new();
        match File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)) {
            Ok(0) => Self::Nothing,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Self::Nothing,
            Err(_) => Self::Other,
            Ok(_) if fragmime_bot::is_bot_file(&head) => Self::Bot,
            Ok(_) if fragmime_fight::is_fighter_file(&head) => Self::Fighter,
            // Only the program writes tables. To the library they are somebody else's files.
            #[cfg(feature = "cli")]
            Ok(_) if super::tables::is_ours(path) => Self::Table,
            Ok(_) => Self::demo(path).or_else(|| Self::fight(path)).unwrap_or(Self::Other),
        }
    }

    fn demo(path: &Path) -> Option<Self> {
        let demo = Demo::open(path).ok()?;
        let only_bots = demo.players().next().is_some() && demo.players().all(|it| it.is_bot());
        Some(Self::Demo { has_people: !only_bots })
    }

    fn fight(path: &Path) -> Option<Self> {
        let bytes = input::read(path, "a fight", Content::LARGEST_BYTES).ok()?;
        let is_scripted =
            match demo_files::guarded(path, || Content::read(&bytes, "")).ok()?.ok()? {
                Content::Match(it) => it.names.iter().all(|name| name.starts_with(SCRIPTED_PREFIX)),
                Content::Replay(_) => false,
                Content::Table(_) | Content::Fighter(_) => return None,
            };
        // `fight play` stamps no rounds.
        Some(Self::Fight { has_people: !is_scripted && Stamp::of(path) != Stamp::Intact })
    }

    pub fn has_people(self) -> bool {
        matches!(self, Self::Demo { has_people: true } | Self::Fight { has_people: true })
    }

    /// What to call it, if an output with one of these endings is of another kind.
    pub fn conflict_with(self, endings: &[&str]) -> Option<&'static str> {
        let (name, own): (_, &[&str]) = match self {
            Self::Bot => ("a bot", &[".mime"]),
            Self::Fighter => ("a fighter", &[".mime"]),
            Self::Demo { .. } => ("a demo", &[".mvd", ".dm2"]),
            Self::Fight { .. } => ("a recorded fight", &[".fight"]),
            Self::Nothing | Self::Table | Self::Other => return None,
        };
        (!own.iter().any(|ending| endings.contains(ending))).then_some(name)
    }
}

/// Whether putting `draft` in the place of `earlier` could lose somebody's work.
pub(super) fn needs_backup(earlier: &Path, draft: &Path) -> bool {
    let (holding, stamp) = (Holding::of(earlier), Stamp::of(earlier));
    let is_replaceable = match holding {
        Holding::Nothing => true,
        Holding::Bot | Holding::Fighter => Holding::of(draft) == holding,
        Holding::Demo { has_people } | Holding::Fight { has_people } => !has_people,
        Holding::Table => stamp != Stamp::Broken,
        Holding::Other => stamp == Stamp::Intact,
    };
    let is_same = || File::open(draft).is_ok_and(|draft| holds_exactly(earlier, draft));
    !is_replaceable && !is_same()
}

/// False also if either cannot be read.
pub(crate) fn holds_exactly(path: &Path, bytes: impl Read) -> bool {
    let compare = |file| -> io::Result<bool> {
        let (mut one, mut other) = (BufReader::new(file), BufReader::new(bytes));
        loop {
            let (these, those) = (one.fill_buf()?, other.fill_buf()?);
            let length = these.len().min(those.len());
            if length == 0 || these[..length] != those[..length] {
                return Ok(these.is_empty() && those.is_empty());
            }
            one.consume(length);
            other.consume(length);
        }
    };
    path.is_file() && File::open(path).and_then(compare).unwrap_or(false)
}
