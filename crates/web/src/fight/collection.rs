//! The rounds and the fighters that a session has, and their files.

use super::protocol::{Ending, Lobby, OpponentSummary, RoundSummary, Saving};
use fragmime_fight::game::FRAMES_A_SECOND;
use fragmime_fight::{Learner, Mind, Model, Recording, Side, scripted};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Round,
    Fighter,
}

/// Writes a new file under a name of its own choosing. An error says why it could not.
pub type Save = Box<dyn FnMut(FileKind, &[u8]) -> Result<PathBuf, String>>;

pub struct Collection {
    opponents: Vec<(String, Mind)>,
    rounds: Vec<(Arc<Recording>, RoundSummary)>,
    save: Save,
}

impl Collection {
    pub fn new(save: Save) -> Self {
        Self { opponents: Vec::new(), rounds: Vec::new(), save }
    }

    /// The page offers the first one first.
    pub fn add_opponent(&mut self, name: String, mind: Mind) {
        self.opponents.push((name, mind));
    }

    /// It is named after its person, its learner and its file.
    pub fn add_copy(&mut self, model: Model, file: Option<&Path>) {
        let stem =
            file.and_then(Path::file_stem).map_or("unsaved".into(), |it| it.to_string_lossy());
        let name = match &model.teachers[..] {
            [] => stem.into(),
            teachers => format!("copy of {} ({}, {stem})", teachers.join(", "), model.learner()),
        };
        self.add_opponent(name, Mind::Learned(model));
    }

    /// For a round that is in a file already. Named opponents are added before it.
    pub fn add_round(&mut self, recording: Recording, file: &Path) {
        self.push_round(recording, None, saved(file));
    }

    pub(super) fn opponent(&self, index: usize) -> Option<&(String, Mind)> {
        self.opponents.get(index)
    }

    /// In the order in which they were played, and each once.
    pub(super) fn rounds(&self, indices: &[usize]) -> Vec<Arc<Recording>> {
        let chosen = self.rounds.iter().enumerate().filter(|(index, _)| indices.contains(index));
        chosen.map(|(_, (recording, _))| recording.clone()).collect()
    }

    /// Saves it, and returns its place. If saving fails, it is kept for another try.
    pub(super) fn keep_round(&mut self, recording: Recording, ending: Ending) -> usize {
        self.push_round(recording, Some(ending), Saving::Failed(String::new()));
        self.save_rounds();
        self.rounds.len() - 1
    }

    /// Saves those that have no file yet, and returns how many still have none.
    pub(super) fn save_rounds(&mut self) -> usize {
        let mut failures = 0;
        for (recording, RoundSummary { file, .. }) in &mut self.rounds {
            if matches!(file, Saving::Failed(_)) {
                let outcome = (self.save)(FileKind::Round, &recording.to_bytes());
                failures += usize::from(outcome.is_err());
                *file = outcome.map_or_else(Saving::Failed, |path| saved(&path));
            }
        }
        failures
    }

    /// Saves it, and returns its place.
    pub(super) fn keep_fighter(&mut self, model: Model) -> (usize, Saving) {
        let (place, outcome) =
            (self.opponents.len(), (self.save)(FileKind::Fighter, &model.to_bytes()));
        self.add_copy(model, outcome.as_deref().ok());
        (place, outcome.map_or_else(Saving::Failed, |path| saved(&path)))
    }

    pub(super) fn lobby(&self) -> Lobby {
        let summary = |(name, mind): &(String, Mind)| {
            let (learner, teachers) = match mind {
                Mind::Scripted(_) | Mind::External(_) => (None, Vec::new()),
                Mind::Learned(model) => (Some(model.learner().name()), model.teachers.clone()),
            };
            OpponentSummary { name: name.clone(), learner, teachers }
        };
        Lobby {
            opponents: self.opponents.iter().map(summary).collect(),
            rounds: self.rounds.iter().map(|(_, summary)| summary.clone()).collect(),
        }
    }

    /// For rounds whose file does not say who was a person. Fighters played the second side, under
    /// the name of a script, of a learner with its source, or of a numbered file.
    fn is_fighter_name(&self, name: &str) -> bool {
        let is_numbered = name.rsplit_once('-').is_some_and(|(_, number)| {
            number.len() >= 3 && number.bytes().all(|digit| digit.is_ascii_digit())
        });
        let is_learned = name.split_once(" of ").is_some_and(|it| it.0.parse::<Learner>().is_ok());
        is_numbered
            || is_learned
            || name == "unsaved copy"
            || name.starts_with(scripted::PREFIX)
            || self.opponents.iter().any(|(known, _)| known == name)
    }

    fn push_round(&mut self, recording: Recording, ending: Option<Ending>, file: Saving) {
        let sides = Side::BOTH.map(|side| recording.of(side));
        let health = |side| recording.states.last().map_or(0.0, |end| end.player(side).health);
        let summary = RoundSummary {
            names: recording.names.clone(),
            people: recording.people.unwrap_or([true, !self.is_fighter_name(&recording.names[1])]),
            ending,
            health: Side::BOTH.map(health),
            hits: sides.map(|side| side.hits()),
            moves: sides.map(|side| side.moves()),
            seconds: sides[0].frames().count() as f64 / f64::from(FRAMES_A_SECOND),
            file,
        };
        self.rounds.push((Arc::new(recording), summary));
    }
}

fn saved(path: &Path) -> Saving {
    Saving::Saved(path.display().to_string())
}
