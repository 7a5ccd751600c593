//! The people of Liu's study, and matches against its defender.

use crate::Result;
use fragmime_fight::{
    Demonstration, Learner, Model, Recording, Settings, Side, fg, play, scripted,
};
use std::path::Path;

const PEOPLE: [&str; 6] = ["p1", "p2", "p3", "p4", "p5", "p6"];
/// The thesis uses five matches a person, and leaves out p4's sixth.
const MATCHES: usize = 5;

pub struct Person {
    pub name: &'static str,
    pub matches: Vec<Recording>,
}

impl Person {
    pub fn played_the_defender(&self) -> bool {
        self.name != "p5"
    }

    pub fn is_in_the_tables(&self) -> bool {
        self.played_the_defender() && self.name != "p6"
    }

    pub fn shown(&self, matches: &[usize]) -> Vec<Demonstration<'_>> {
        matches.iter().map(|&number| self.matches[number].of(Side::First)).collect()
    }
}

pub struct Study {
    pub people: Vec<Person>,
    pub learners: Vec<Learner>,
    pub seeds: u64,
}

impl Study {
    pub fn read(corpus: &Path, learners: Vec<Learner>, seeds: u64) -> Result<Self> {
        let mut people = Vec::new();
        for name in PEOPLE {
            let read = |number| -> Result<Recording> {
                let path = corpus.join(format!("fighting/fg/human/{name}/{name}-{number}.txt"));
                let named = |error: String| format!("{}: {error}", path.display());
                let bytes = std::fs::read(&path).map_err(|error| named(error.to_string()))?;
                Ok(fg::read_log(&bytes, name).map_err(|error| named(error.to_string()))?)
            };
            people.push(Person { name, matches: (0..MATCHES).map(read).collect::<Result<_>>()? });
        }
        Ok(Self { people, learners, seeds })
    }

    pub fn defender_players(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(|person| person.played_the_defender())
    }
}

pub fn against_defender(model: &Model, seed: u64, start_x: [f32; 2]) -> Recording {
    let (mut fighter, mut defender) = (model.fighter(seed), scripted::defender(seed));
    let names = [model.learner().name(), "scripted:defender"];
    play([&mut *fighter, &mut *defender], names, Settings { start_x, ..Settings::default() })
}

pub fn firsts(recordings: &[Recording]) -> Vec<Demonstration<'_>> {
    recordings.iter().map(|recording| recording.of(Side::First)).collect()
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f32 {
    let values: Vec<_> = values.into_iter().collect();
    (values.iter().sum::<f64>() / values.len() as f64) as f32
}

pub fn quantile(values: &[f32], share: f32) -> f32 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f32::total_cmp);
    let index = (sorted.len().saturating_sub(1) as f32 * share).round() as usize;
    sorted.get(index).copied().unwrap_or(f32::NAN)
}
