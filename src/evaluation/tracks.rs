//! Choosing whose play, in which levels of which demos, goes into a comparison.

use crate::{Demo, Error, Map, Result, map_search};
use fragmime_core::{Game, NameMiss, Player, PlayerId, Recording, find_name};
use fragmime_eval::{Play, Sample};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::Path;

/// The game and the map that a comparison is about.
pub(super) struct Ground<'a> {
    pub game: Game,
    place: Place<'a>,
}

enum Place<'a> {
    Map(&'a Map),
    /// With no geometry at hand, only the name can tell.
    Named(String),
}

impl<'a> Ground<'a> {
    pub fn new(game: Game, map: &'a Map) -> Self {
        Self { game, place: Place::Map(map) }
    }

    /// The map, or else the demos' most played; and the game of their longest level on it.
    pub fn of(demos: &[Demo], map: Option<&'a Map>) -> Self {
        let most_played = || map_search::by_playing_time(demos).into_iter().next();
        let place =
            map.map_or_else(|| Place::Named(most_played().unwrap_or_default().0), Place::Map);
        let levels = demos.iter().flat_map(|demo| demo.levels());
        let longest = levels.max_by_key(|level| (place.fits(level), level.match_ms.len()));
        Self { game: longest.map(|level| level.rules.game).unwrap_or_default(), place }
    }

    fn objection(&self, level: &Recording) -> Option<String> {
        let name = match &self.place {
            Place::Map(map) => map.name(),
            Place::Named(name) => name,
        };
        if !self.place.fits(level) {
            return Some(format!(
                "it was played on {}, and does not fit the map {name}",
                level.map
            ));
        }
        let [played, wanted] = [level.rules.game, self.game].map(|game| game.spec().title);
        (played != wanted).then(|| format!("it is a demo of {played}, and not of {wanted}"))
    }
}

impl Place<'_> {
    fn fits(&self, level: &Recording) -> bool {
        match self {
            Self::Map(map) => map.fits(level),
            Self::Named(name) => level.map.to_lowercase() == *name,
        }
    }
}

pub(super) struct Tracks<'a> {
    levels: Vec<Level<'a>>,
    /// A sentence for each level that is of no use.
    pub left_out: Vec<String>,
}

struct Level<'a> {
    file: &'a Path,
    recording: &'a Recording,
    /// Never empty.
    players: Vec<PlayerId>,
}

impl<'a> Tracks<'a> {
    /// Everybody who can be followed on that ground.
    pub fn on(ground: &Ground, demos: &'a [Demo]) -> Result<Self> {
        let (mut levels, mut unfit, mut known) = (Vec::new(), Vec::new(), BTreeSet::new());
        for demo in demos {
            for recording in demo.levels() {
                let (file, players) = (demo.path(), recording.followed());
                if players.is_empty() {
                    unfit.push((file, "it follows no player".to_owned()));
                } else if let Some(why) = ground.objection(recording) {
                    unfit.push((file, why));
                } else if !known.insert(recording.fingerprint()) {
                    unfit.push((file, "it repeats another of the demos".to_owned()));
                } else {
                    levels.push(Level { file, recording, players });
                }
            }
        }
        if levels.is_empty() {
            let advice = "name demos of play on one map";
            return Err(match unfit.first() {
                Some((file, why)) => Error::new(why, advice).in_file(file),
                None => Error::new("there are no demos", advice),
            });
        }
        let sentence = |(file, why): (&Path, _)| format!("{} is left out: {why}.", file.display());
        Ok(Self { levels, left_out: unfit.into_iter().map(sentence).collect() })
    }

    /// Without the bots, unless there is nobody else.
    pub fn humans(self) -> Self {
        let has_people = self.players().any(|player| !player.is_bot);
        self.only(|player| !(has_people && player.is_bot))
    }

    /// The one whose name contains `part`; without it, everybody.
    pub fn of_player(self, part: Option<&str>) -> Result<Self> {
        let Some(part) = part else { return Ok(self) };
        let names = self.players().map(|player| player.name.as_str());
        let name = find_name(part, names).map_err(|miss| name_error(part, miss))?.to_lowercase();
        Ok(self.only(|player| player.name.to_lowercase() == name))
    }

    /// Those whom a training would imitate.
    pub fn teachers(self, part: Option<&str>) -> Result<Self> {
        if part.is_some() { self.of_player(part) } else { Ok(self.humans()) }
    }

    /// The deathmatch mode of the longest level.
    pub fn mode(&self) -> Option<u8> {
        let recordings = self.levels.iter().map(|level| level.recording);
        Some(recordings.max_by_key(|recording| recording.match_ms.len())?.rules.mode)
    }

    pub fn has(&self, fingerprint: u64) -> bool {
        self.levels.iter().any(|level| level.recording.fingerprint() == fingerprint)
    }

    /// The names of the files that hold a level with such a fingerprint.
    pub fn files_of(&self, is_wanted: impl Fn(u64) -> bool) -> Vec<String> {
        let levels = self.levels.iter().filter(|level| is_wanted(level.recording.fingerprint()));
        let mut files: Vec<_> = levels.map(|level| level.file.display().to_string()).collect();
        files.dedup();
        files
    }

    pub fn plays(&self, map: Option<&Map>) -> Vec<Vec<Play>> {
        self.each(|recording, player| Play::of(recording, player, map.map(Map::world)))
    }

    pub fn samples(&self) -> Vec<Vec<Sample>> {
        self.each(Sample::of)
    }

    /// Grouped by level.
    fn each<T: Send>(&self, measure: impl Fn(&Recording, PlayerId) -> T + Sync) -> Vec<Vec<T>> {
        let of_level = |level: &Level| {
            level.players.par_iter().map(|&player| measure(level.recording, player)).collect()
        };
        self.levels.par_iter().map(of_level).collect()
    }

    fn players(&self) -> impl Iterator<Item = &'a Player> {
        let levels = self.levels.iter();
        levels.flat_map(|level| level.players.iter().map(|&id| level.recording.player(id)))
    }

    fn only(mut self, keep: impl Fn(&Player) -> bool) -> Self {
        self.levels.retain_mut(|level| {
            level.players.retain(|&id| keep(level.recording.player(id)));
            !level.players.is_empty()
        });
        self
    }
}

fn name_error(part: &str, miss: NameMiss) -> Error {
    let (cause, names) = match miss {
        NameMiss::Nobody(names) => (format!("no player's name contains \"{part}\""), names),
        NameMiss::Several(names) => {
            (format!("\"{part}\" is part of several players' names"), names)
        }
    };
    Error::new(cause, format_args!("choose among \"{}\"", names.join("\", \"")))
}
