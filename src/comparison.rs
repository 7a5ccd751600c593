//! One player beside another, over all their demos.

use crate::archive::Archive;
use crate::evaluation::name_error;
use crate::{Demo, Error, Estimate, Map, Progress, Result};
use fragmime_core::{Game, NameMiss};
use fragmime_dataset::selection::{Candidates, Outline, Person, Skipped};
use fragmime_eval::compare::{Appearance, Report};
use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};

/// What two players do differently. It displays as a report, whose wording may change.
#[derive(Clone)]
pub struct Comparison {
    report: Report,
    /// The demos' name for each map that was at hand, and the map's own.
    map_names: Vec<(String, String)>,
}

/// One thing that two players do differently.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The figure's name, such as `accuracy.lg`.
    pub name: String,
    /// A sentence, whose wording may change.
    pub text: String,
    /// The figure of each player, in the order in which they were named.
    pub estimates: [Estimate; 2],
    /// Whether it is too large to be luck, even among so many figures.
    pub is_clear: bool,
}

impl Comparison {
    /// Compares the two players whose names contain those parts.
    ///
    /// `maps` tell who was in view. Play on any other map counts too, as if it had no walls.
    ///
    /// # Errors
    /// If a part picks nobody or several, both pick one player, or the two have no game in common.
    pub fn of(demos: &[Demo], players: [&str; 2], maps: &[Map]) -> Result<Self> {
        let demos = Archive::of(demos);
        Rivals::of(&demos, players, None)?.compare(maps, &|_, _| {})
    }

    /// The report in one sentence.
    pub fn verdict(&self) -> &str {
        &self.report.verdict
    }

    /// The largest first.
    pub fn differences(&self) -> Vec<Difference> {
        let differences = self.report.differences.iter().map(|it| Difference {
            name: it.name().into(),
            text: it.text.clone(),
            estimates: it.estimates(),
            is_clear: it.is_clear(),
        });
        differences.collect()
    }

    /// What was left out, and reasons to doubt the comparison.
    pub fn warnings(&self) -> &[String] {
        &self.report.warnings
    }

    /// The line that `fragmime compare --json` prints.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.report).expect("a report is plain data")
    }

    /// A page that needs no other file. With the maps, its plans show their floors.
    pub fn to_html(&self, maps: &[Map]) -> String {
        self.report.html(|played| {
            let (_, name) = self.map_names.iter().find(|(known, _)| known == played)?;
            maps.iter().find(|map| map.name() == name).map(Map::world)
        })
    }
}

/// The two players' tracks among some demos.
pub(crate) struct Rivals<'a> {
    demos: &'a Archive<'a>,
    people: [Person; 2],
    tracks: Candidates<'a>,
}

impl<'a> Rivals<'a> {
    /// With `only`, the play on other maps is left out.
    pub fn of(demos: &'a Archive, players: [&str; 2], only: Option<&Map>) -> Result<Self> {
        let levels = demos.levels();
        let fits = only.map(|map| (map, Outline::fitting(&levels, map.name(), |it| map.fits(it))));
        let mut tracks = Candidates::among(&levels, |file, level| match &fits {
            _ if level.followed.is_empty() => Some(Skipped::new(file, "it follows no player")),
            Some((map, fits)) if !fits(level) => {
                Some(Skipped::on_another_map(file, &level.map, map.name()))
            }
            _ => None,
        });
        if tracks.chosen.is_empty() {
            return Err(none_usable(&tracks.skipped));
        }
        let [a, b] = players.map(|part| person(part, &tracks));
        let people = [a?, b?];
        let [a, b] = people.each_ref().map(|person| person.name().unwrap_or_default());
        if tracks.chosen.iter().any(|track| people.iter().all(|person| person.is(track.player))) {
            let cause = format!("both names pick \"{a}\"");
            return Err(Error::new(cause, "name two different players").wrong_call());
        }
        tracks.chosen.retain(|track| people.iter().any(|person| person.is(track.player)));

        let minutes = |game: Game, person: &Person| {
            let own =
                tracks.chosen.iter().filter(|it| it.outline.game == game && person.is(it.player));
            own.map(|it| it.player.minutes).sum::<f32>()
        };
        let shared = Game::ALL.map(|it| (it, minutes(it, &people[0]).min(minutes(it, &people[1]))));
        let most = shared.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((game, _)) = most.filter(|(_, minutes)| *minutes > 0.0) else {
            let cause =
                format!("there is no game in which both \"{a}\" and \"{b}\" are seen to play");
            return Err(Error::new(cause, "name demos of both in one game"));
        };
        let why = format!("it is not a demo of {}", game.spec().title);
        tracks.skip(|it| (it.outline.game != game).then(|| Skipped::new(it.file, &why)));
        Ok(Self { demos, people, tracks })
    }

    pub fn levels(&self) -> impl Iterator<Item = &Outline> {
        self.tracks.chosen.iter().map(|track| track.outline)
    }

    pub fn compare(self, maps: &[Map], progress: Progress) -> Result<Comparison> {
        let Self { demos, people, tracks } = self;
        let (outlines, levels, done) = (demos.levels(), tracks.levels(), AtomicUsize::new(0));
        // A map's file may have been renamed, but a short run can fit a foreign map by chance.
        let fits = Vec::from_iter(
            maps.iter()
                .map(|map| (map, Outline::fitting(&outlines, map.name(), |it| map.fits(it)))),
        );
        let map_of = |level: usize| {
            let outline = outlines[level].1;
            let fitting = fits.iter().filter(|(_, fits)| fits(outline)).map(|(map, _)| *map);
            fitting.max_by_key(|map| map.name().eq_ignore_ascii_case(&outline.map))
        };
        let (loaded, lost) = demos.load(&levels, |level, recording| {
            let map = map_of(level);
            let of_level = tracks.chosen.iter().filter(|track| track.level == level);
            let appearances = Vec::from_iter(of_level.map(|track| {
                let (id, sides) = (track.player.id, track.outline.sides.to_string());
                let appearance = Appearance::of(&recording, id, map.map(Map::world), level, sides);
                (people[0].is(track.player), appearance)
            }));
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            progress(done as f32 / levels.len() as f32, "comparing");
            (map.map(|map| (recording.map.to_lowercase(), map.name().to_owned())), appearances)
        });
        let (mut map_names, mut players) = (Vec::new(), [Vec::new(), Vec::new()]);
        for (map_name, appearances) in loaded.into_values() {
            map_names.extend(map_name);
            appearances
                .into_iter()
                .for_each(|(is_first, it)| players[usize::from(!is_first)].push(it));
        }
        let mut report = Report::of(&players[0], &players[1]).ok_or_else(|| none_usable(&lost))?;
        let left_out = demos.listed(&[tracks.skipped, lost].concat());
        report
            .warnings
            .extend(left_out.iter().map(|it| format!("{} is left out: {}.", it.what, it.why)));
        Ok(Comparison { report, map_names })
    }
}

fn person(part: &str, tracks: &Candidates) -> Result<Person> {
    let players = Vec::from_iter(tracks.chosen.iter().map(|track| track.player));
    Person::named(part, &players).map_err(|miss| {
        let alone = |level: &[_]| level.len() == 1;
        let may_be_unfollowed = matches!(miss, NameMiss::Nobody(_))
            && tracks.chosen.chunk_by(|a, b| a.level == b.level).any(alone);
        let error = name_error(part, miss);
        match may_be_unfollowed {
            true => Error::new(error, "a first-person demo follows only its recorder"),
            false => error,
        }
    })
}

fn none_usable(skipped: &[Skipped]) -> Error {
    let advice = "name demos in which both players play";
    match skipped.first() {
        Some(first) => Error::new(&first.why, advice).in_file(first.what.as_ref()),
        None => Error::new("there is no play to compare", advice),
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.report.fmt(f)
    }
}

impl fmt::Debug for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Comparison").field("players", &self.report.names()).finish_non_exhaustive()
    }
}
