//! Decides which players of which recordings to learn from, and says why the others are left out.

use super::Lesson;
use crate::model::Source;
use fragmime_arena::steps;
use fragmime_core::{PlayerId, Recording, Rules, Viewpoint};
use fragmime_world::World;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// A player who covers less ground than this each second was away from the keyboard.
const IDLE_SPEED: f32 = 40.0;
const SHORTEST_MINUTES: f32 = 1.0 / 60.0;

pub struct Material<'a> {
    pub(crate) lessons: Vec<Lesson<'a>>,
    pub(crate) skipped: Vec<Skipped>,
    pub(crate) rules: Rules,
    pub(crate) person: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Skipped {
    pub what: String,
    pub why: String,
}

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error("there is nothing to learn from:{}", .0.iter().map(|skipped| format!("\n  {}: {}", skipped.what, skipped.why)).collect::<String>())]
    NothingUsable(Vec<Skipped>),
    #[error("the demos hold too little play to learn from; give at least a minute")]
    TooLittle,
    #[error("no player's name contains \"{wanted}\"; the players that can be followed are {}", quoted(.found))]
    NoSuchPlayer { wanted: String, found: Vec<String> },
    #[error("\"{wanted}\" is part of several players' names: {}", quoted(.found))]
    SeveralPlayers { wanted: String, found: Vec<String> },
}

fn quoted(names: &[String]) -> String {
    names.iter().map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(", ")
}

type Candidate<'a> = (&'a str, &'a Recording, PlayerId);

impl<'a> Material<'a> {
    /// `recordings` are named by their files. `player` is part of the name of the one person to imitate.
    pub fn gather(
        recordings: &[(&'a str, &'a Recording)],
        world: &World,
        player: Option<&str>,
    ) -> Result<Self, TrainError> {
        let mut skipped = Vec::new();
        let mut candidates = followable(recordings, world, &mut skipped);
        let name = |&(_, recording, id): &Candidate<'a>| recording.player(id).name.as_str();
        let person = match player.filter(|_| !candidates.is_empty()) {
            Some(part) => Some(
                fragmime_core::find_name(part, candidates.iter().map(name))
                    .map_err(|miss| name_error(part, miss))?
                    .to_owned(),
            ),
            None => None,
        };
        let is_wanted = |candidate: &Candidate<'a>| {
            person.as_ref().is_none_or(|person| name(candidate).eq_ignore_ascii_case(person))
        };
        let mut skip = |candidate: &Candidate<'a>, why: &str| {
            skipped.push(Skipped {
                what: format!("{} in {}", name(candidate), candidate.0),
                why: why.to_owned(),
            })
        };

        // Bots teach only when they are asked for by name, or when there is nobody else.
        let is_bot = |&(_, recording, id): &Candidate| recording.player(id).is_bot;
        if !candidates.iter().all(is_bot) {
            let unasked = |candidate: &mut Candidate<'a>| {
                is_bot(candidate) && (person.is_none() || !is_wanted(candidate))
            };
            candidates
                .extract_if(.., unasked)
                .for_each(|candidate| skip(&candidate, "a bot among people"));
        }
        let study = |candidate: &Candidate<'a>| {
            let &(source, recording, player) = candidate;
            Lesson {
                source,
                recording,
                player,
                stretches: steps(recording, player, world),
                wanted: is_wanted(candidate),
            }
        };
        let mut lessons: Vec<Lesson> = candidates.par_iter().map(study).collect();
        lessons.retain(|lesson| {
            unfit(lesson)
                .inspect(|why| skip(&(lesson.source, lesson.recording, lesson.player), why))
                .is_none()
        });
        match commonest_rules(&lessons) {
            Some(rules) => Ok(Self { lessons, skipped, rules, person }),
            None => Err(TrainError::NothingUsable(skipped)),
        }
    }

    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    pub(crate) fn sources(&self) -> Vec<Source> {
        let mut sources: Vec<_> = self
            .lessons
            .iter()
            .map(|lesson| Source {
                name: file_name(lesson.source).to_owned(),
                fingerprint: lesson.recording.fingerprint(),
            })
            .collect();
        sources.dedup();
        sources
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn name_error(wanted: &str, miss: fragmime_core::NameMiss) -> TrainError {
    let wanted = wanted.to_owned();
    match miss {
        fragmime_core::NameMiss::Nobody(found) => TrainError::NoSuchPlayer { wanted, found },
        fragmime_core::NameMiss::Several(found) => TrainError::SeveralPlayers { wanted, found },
    }
}

fn followable<'a>(
    recordings: &[(&'a str, &'a Recording)],
    world: &World,
    skipped: &mut Vec<Skipped>,
) -> Vec<Candidate<'a>> {
    let (mut candidates, mut known) = (Vec::new(), BTreeSet::new());
    let has_ordinary = recordings
        .iter()
        .any(|(_, recording)| recording.variant.is_none() && world.fits(recording));
    for &(source, recording) in recordings {
        let why = if recording.viewpoint == Viewpoint::Spectator {
            "a spectator recorded it, so it follows nobody".to_owned()
        } else if recording.followed().is_empty() {
            "it shows nobody playing".to_owned()
        } else if recording.rules.game != world.game() {
            let [own, other] = [recording.rules.game, world.game()].map(|game| game.spec().title);
            format!("it is a demo of {own}, and the map {} is played as {other}", world.name())
        } else if !world.fits(recording) {
            format!("it was played on {}, and does not fit the map {}", recording.map, world.name())
        } else if let Some(variant) = recording.variant.as_ref().filter(|_| has_ordinary) {
            format!("it is {variant}, not ordinary deathmatch")
        } else if !known.insert(recording.fingerprint()) {
            "it repeats another of the demos".to_owned()
        } else {
            candidates
                .extend(recording.followed().into_iter().map(|player| (source, recording, player)));
            continue;
        };
        skipped.push(Skipped { what: source.to_owned(), why });
    }
    candidates
}

fn unfit(lesson: &Lesson) -> Option<&'static str> {
    let steps = || lesson.stretches.iter().flatten();
    if lesson.minutes() < SHORTEST_MINUTES {
        Some("under a second of play")
    } else if steps().map(|step| step.body.speed()).sum::<f32>()
        < IDLE_SPEED * steps().count() as f32
    {
        Some("hardly moves")
    } else {
        None
    }
}

/// The rules under which the wanted players spent most time, with powerups if any of them had those.
fn commonest_rules(lessons: &[Lesson]) -> Option<Rules> {
    let wanted = || lessons.iter().filter(|lesson| lesson.wanted);
    let mut minutes = BTreeMap::new();
    wanted().for_each(|lesson| {
        *minutes.entry(lesson.recording.rules.mode).or_insert(0.0) += lesson.minutes()
    });
    let (mode, _) = minutes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let powerups = wanted().any(|lesson| lesson.recording.rules.powerups);
    Some(Rules { mode, teams: false, powerups, ..wanted().next()?.recording.rules })
}
