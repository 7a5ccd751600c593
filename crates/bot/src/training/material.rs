//! The chosen players' play, step by step.

use super::selection::is_wanted;
use super::{Candidate, Candidates, Lesson, Outline, Selection, Skipped};
use crate::model::Source;
use fragmime_core::{Recording, Rules};
use fragmime_dataset::inverse_dynamics::steps;
use fragmime_world::World;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A player who covers less ground than this each second was away from the keyboard.
const IDLE_SPEED: f32 = 40.0;
const SHORTEST_MINUTES: f32 = 1.0 / 60.0;

pub struct Material<'a> {
    pub(crate) lessons: Vec<Lesson<'a>>,
    pub(crate) skipped: Vec<Skipped>,
    pub(crate) rules: Rules,
    pub(crate) person: Option<String>,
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

/// For a message, so not all of an archive's thousands.
pub fn quoted(names: &[String]) -> String {
    const MOST: usize = 60;
    let shown =
        Vec::from_iter(names.iter().take(MOST).map(|name| format!("\"{name}\""))).join(", ");
    if names.len() > MOST { format!("{shown} and {} more", names.len() - MOST) } else { shown }
}

impl<'a> Material<'a> {
    /// Selects among `recordings`, which are named by their files, without a budget.
    pub fn gather(
        recordings: &[(&'a str, &'a Recording)],
        world: &World,
        player: Option<&str>,
    ) -> Result<Self, TrainError> {
        let outlines = Vec::from_iter(recordings.iter().map(|(_, it)| Outline::of(it)));
        let levels = Vec::from_iter(recordings.iter().map(|&(file, _)| file).zip(&outlines));
        let selection = Selection::of(&levels, world, player, f32::INFINITY)?;
        Self::study(selection, |level| Some(recordings[level]), world)
    }

    /// `recording` gives a selected level and the name of its file, unless it has been lost since.
    pub fn study(
        selection: Selection,
        recording: impl Fn(usize) -> Option<(&'a str, &'a Recording)> + Sync,
        world: &World,
    ) -> Result<Self, TrainError> {
        let Selection { candidates: Candidates { chosen, mut skipped }, person } = selection;
        let study = |candidate: &Candidate| {
            let ((source, recording), player) = (recording(candidate.level)?, candidate.player.id);
            let wanted = is_wanted(candidate, person.as_deref());
            let lesson = catch_unwind(AssertUnwindSafe(|| steps(recording, player, world)))
                .map_err(|_| "a bug in fragmime kept it from following them")
                .map(|stretches| Lesson { source, recording, player, stretches, wanted })
                .and_then(|lesson| unfit(&lesson).map_or(Ok(lesson), Err));
            Some(lesson.map_err(|why| candidate.skipped(why)))
        };
        let mut lessons = Vec::new();
        for studied in chosen.par_iter().with_max_len(1).filter_map(study).collect::<Vec<_>>() {
            match studied {
                Ok(lesson) => lessons.push(lesson),
                Err(why) => skipped.push(why),
            }
        }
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
