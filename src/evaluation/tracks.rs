//! Choosing whose play, in which levels of which demos, goes into a comparison.

use crate::archive::Archive;
use crate::{Error, Map, Result};
use fragmime_core::{Game, NameMiss, PlayerId, Recording};
use fragmime_dataset::selection::{Candidates, Followed, Outline, Person, Skipped, quoted};
use rayon::prelude::*;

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
    pub fn of(demos: &Archive, map: Option<&'a Map>) -> Self {
        let place = map.map_or_else(|| Place::Named(demos.most_played()), Place::Map);
        let levels = demos.levels().into_iter().map(|(_, level)| level);
        let longest = levels.max_by_key(|level| (place.fits(level), level.match_ms));
        Self { game: longest.map(|level| level.game).unwrap_or_default(), place }
    }

    fn objection(&self, file: &str, level: &Outline, fits: bool) -> Option<Skipped> {
        if level.followed.is_empty() {
            return Some(Skipped::new(file, "it follows no player"));
        }
        if !fits {
            return Some(Skipped::on_another_map(file, &level.map, self.place.name()));
        }
        let [played, wanted] = [level.game, self.game].map(|game| game.spec().title);
        let why = format!("it is a demo of {played}, and not of {wanted}");
        (played != wanted).then(|| Skipped::new(file, why))
    }
}

impl Place<'_> {
    fn name(&self) -> &str {
        match self {
            Self::Map(map) => map.name(),
            Self::Named(name) => name,
        }
    }

    fn fits(&self, level: &Outline) -> bool {
        match self {
            Self::Map(map) => map.fits(level),
            Self::Named(name) => level.map.to_lowercase() == *name,
        }
    }
}

pub(super) struct Tracks<'a> {
    demos: &'a Archive<'a>,
    candidates: Candidates<'a>,
}

/// What was made of each track.
pub(super) struct Measured<'a, T> {
    pub by_level: Vec<Vec<T>>,
    /// The file and the fingerprint of each of those levels.
    sources: Vec<(&'a str, u64)>,
    /// Sentences about the levels that are of no use.
    pub left_out: Vec<String>,
}

impl<'a> Tracks<'a> {
    /// Everybody who can be followed on that ground.
    pub fn on(ground: &Ground, demos: &'a Archive) -> Result<Self> {
        let (levels, place) = (demos.levels(), &ground.place);
        let fits = Outline::fitting(&levels, place.name(), |level| place.fits(level));
        let candidates =
            Candidates::among(&levels, |file, it| ground.objection(file, it, fits(it)));
        if candidates.chosen.is_empty() {
            return Err(none_usable(&candidates.skipped));
        }
        Ok(Self { demos, candidates })
    }

    /// Without the bots, unless there is nobody else.
    fn humans(self) -> Self {
        let has_people = self.players().any(|player| !player.is_bot);
        self.only(|player| !(has_people && player.is_bot))
    }

    /// The one whose name contains `part`; without it, everybody.
    pub fn of_player(self, part: Option<&str>) -> Result<Self> {
        let Some(part) = part else { return Ok(self) };
        let person = Person::named(part, &Vec::from_iter(self.players()));
        let person = person.map_err(|miss| name_error(part, miss))?;
        Ok(self.only(|player| person.is(player)))
    }

    /// Those whom a training would imitate.
    pub fn teachers(self, part: Option<&str>) -> Result<Self> {
        if part.is_some() { self.of_player(part) } else { Ok(self.humans()) }
    }

    /// The deathmatch mode of the longest level.
    pub fn mode(&self) -> Option<u8> {
        let levels = self.candidates.chosen.iter().map(|candidate| candidate.outline);
        Some(levels.max_by_key(|level| level.match_ms)?.mode)
    }

    /// Measures as many as the budget allows. No recording is kept.
    pub fn measure<T: Send>(
        self,
        measure: impl Fn(&Recording, PlayerId) -> T + Sync,
    ) -> Result<Measured<'a, T>> {
        let Self { demos, mut candidates } = self;
        candidates.keep_within(demos.budget_minutes, |_| true);
        let (measured, lost) = demos.load(&candidates.levels(), |level, recording| {
            let players = candidates.chosen.par_iter().filter(|it| it.level == level);
            players.map(|it| measure(&recording, it.player.id)).collect()
        });
        if measured.is_empty() {
            return Err(none_usable(&lost));
        }
        let (levels, skipped) = (demos.levels(), [candidates.skipped, lost].concat());
        let sentence = |it: &Skipped| format!("{} is left out: {}.", it.what, it.why);
        Ok(Measured {
            sources: measured.keys().map(|&at| (levels[at].0, levels[at].1.fingerprint)).collect(),
            by_level: measured.into_values().collect(),
            left_out: demos.listed(&skipped).iter().map(sentence).collect(),
        })
    }

    fn players(&self) -> impl Iterator<Item = &'a Followed> {
        self.candidates.chosen.iter().map(|candidate| candidate.player)
    }

    fn only(mut self, keep: impl Fn(&Followed) -> bool) -> Self {
        self.candidates.chosen.retain(|candidate| keep(candidate.player));
        self
    }
}

impl<T> Measured<'_, T> {
    /// The names of the files that hold a level with such a fingerprint.
    pub fn files_of(&self, is_wanted: impl Fn(u64) -> bool) -> Vec<&str> {
        let sources = self.sources.iter().filter(|source| is_wanted(source.1));
        let mut files = Vec::from_iter(sources.map(|source| source.0));
        files.dedup();
        files
    }
}

fn none_usable(skipped: &[Skipped]) -> Error {
    let advice = "name demos of play on one map";
    match skipped.first() {
        Some(first) => Error::new(&first.why, advice).in_file(first.what.as_ref()),
        None => Error::new("there are no demos", advice),
    }
}

pub(crate) fn name_error(part: &str, miss: NameMiss) -> Error {
    let (cause, names) = match miss {
        NameMiss::Nobody(names) => (format!("no player's name contains \"{part}\""), names),
        NameMiss::Several(names) => {
            (format!("\"{part}\" is part of several players' names"), names)
        }
    };
    Error::new(cause, format_args!("choose among {}", quoted(&names)))
}
