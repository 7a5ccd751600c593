//! The chosen players' play, step by step.

use super::Lesson;
use crate::model::Source;
use fragmime_core::{Recording, Rules};
use fragmime_dataset::inverse_dynamics::steps;
use fragmime_dataset::selection::{
    Candidate, Criteria, Maps, Outline, Selection, SelectionError, Skipped,
};
use fragmime_world::World;
use rayon::prelude::*;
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
    #[error(transparent)]
    Selection(#[from] SelectionError),
    #[error("the demos hold too little play to learn from; give at least a minute")]
    TooLittle,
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
        let players = Vec::from_iter(player.map(String::from));
        let criteria = Criteria { players, ..Criteria::default() };
        let selection = Selection::of(&levels, Maps::Only(world), &criteria)?;
        Self::study(&selection, |level| Some(recordings[level]), world)
    }

    /// `recording` gives a selected level and the name of its file, unless it has been lost since.
    pub fn study(
        selection: &Selection,
        recording: impl Fn(usize) -> Option<(&'a str, &'a Recording)> + Sync,
        world: &World,
    ) -> Result<Self, TrainError> {
        let (chosen, person) = (Vec::from_iter(selection.players().copied()), &selection.person);
        let mut skipped = selection.skipped.clone();
        let study = |candidate: &Candidate| {
            let ((source, recording), player) = (recording(candidate.level)?, candidate.player.id);
            let wanted = person.is(candidate.player);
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
        if !lessons.iter().any(|lesson| lesson.wanted) {
            return Err(SelectionError::NothingUsable(skipped).into());
        }
        let (rules, person) = (selection.rules.rules, person.name().map(String::from));
        Ok(Self { lessons, skipped, rules, person })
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
