//! How like their teachers the learners play, by the thesis' protocols.

use crate::Result;
use crate::study::{Person, Study, against_defender, firsts, mean};
use crate::table::{self, number};
use fragmime_fight::measures::{Effectiveness, Fingerprint, mean_similarity};
use fragmime_fight::{Demonstration, Learner, Model, Recording, Settings};
use rayon::prelude::*;
use std::path::Path;

/// The demonstrations of the thesis' Table 6.1, and the matches that it leaves out.
const ONE: [&[usize]; 2] = [&[2], &[0, 1, 3, 4]];
/// The same for its Table 6.2.
const THREE: [&[usize]; 2] = [&[0, 1, 2], &[3, 4]];

/// One learner's matches after learning from one person.
struct Trial<'a> {
    person: &'a Person,
    one: Vec<Recording>,
    three: Vec<Recording>,
    /// After three demonstrations, from other places than theirs.
    shifted: Vec<Recording>,
}

struct Trials<'a> {
    learner: Learner,
    by_person: Vec<Trial<'a>>,
}

pub fn tables(study: &Study, save: Option<&Path>) -> Result<()> {
    let mut all = Vec::new();
    for &learner in &study.learners {
        let trials =
            study.defender_players().map(|person| Trial::run(learner, person, study.seeds));
        all.push(Trials { learner, by_person: trials.collect::<Result<_>>()? });
    }
    print(&all);
    save.map_or(Ok(()), |folder| write(&all, folder))
}

impl<'a> Trial<'a> {
    fn run(learner: Learner, person: &'a Person, seeds: u64) -> Result<Self> {
        let train = |matches: &[usize]| -> Result<Vec<Model>> {
            let shown = person.shown(matches);
            (0..seeds)
                .into_par_iter()
                .map(|seed| Ok(Model::train(learner, &shown, seed)?))
                .collect()
        };
        let play = |models: &[Model], start: fn(u64) -> [f32; 2]| {
            let seeded = models.par_iter().enumerate().map(|(seed, model)| (seed as u64, model));
            seeded.map(|(seed, model)| against_defender(model, seed, start(seed))).collect()
        };
        let usual = |_| Settings::default().start_x;
        let (one, three) = (train(ONE[0])?, train(THREE[0])?);
        Ok(Self {
            person,
            one: play(&one, usual),
            three: play(&three, usual),
            shifted: play(&three, shifted_start),
        })
    }
}

/// Middles from -5 to 5 and gaps from 1.5 to 9, spread evenly by irrational steps.
fn shifted_start(seed: u64) -> [f32; 2] {
    let spread = |step: f64| ((seed + 1) as f64 * step).fract() as f32;
    let (middle, gap) = (10.0 * spread(0.754_877_7) - 5.0, 1.5 + 7.5 * spread(0.569_840_3));
    [middle - gap / 2.0, middle + gap / 2.0]
}

fn hits(matches: &[Demonstration]) -> f64 {
    Effectiveness::of(matches.iter().copied()).hits_a_match()
}

fn print(all: &[Trials]) {
    let people: Vec<_> = all[0].by_person.iter().map(|trial| trial.person).collect();
    let shown = |matches: &[usize]| Vec::from_iter(people.iter().map(|it| it.shown(matches)));
    let tabled = |figure: &dyn Fn(usize) -> f64| {
        mean((0..people.len()).filter(|&at| people[at].is_in_the_tables()).map(figure))
    };
    let similarity = |played: &[Vec<Demonstration>], left_out: &[usize]| {
        number(tabled(&|at| mean_similarity(&played[at], &people[at].shown(left_out))), 3)
    };
    let mean_hits = |played: &[Vec<Demonstration>]| number(tabled(&|at| hits(&played[at])), 1);
    let mut rows = vec![vec![
        "The people".to_owned(),
        similarity(&shown(ONE[0]), ONE[1]),
        mean_hits(&shown(ONE[1])),
        similarity(&shown(THREE[0]), THREE[1]),
        mean_hits(&shown(THREE[1])),
        "-".to_owned(),
        recognised(&shown(THREE[0]), &shown(THREE[1])),
    ]];
    for Trials { learner, by_person } in all {
        let one = Vec::from_iter(by_person.iter().map(|trial| firsts(&trial.one)));
        let three = Vec::from_iter(by_person.iter().map(|trial| firsts(&trial.three)));
        let shifted = Vec::from_iter(by_person.iter().map(|trial| firsts(&trial.shifted)));
        rows.push(vec![
            learner.to_string(),
            similarity(&one, ONE[1]),
            mean_hits(&one),
            similarity(&three, THREE[1]),
            mean_hits(&three),
            mean_hits(&shifted),
            recognised(&three, &shown(THREE[1])),
        ]);
    }
    table::print(
        "Imitation",
        "Trained on match 2 or on matches 0-2, and compared with the person's other matches, as in \
         the thesis' Tables 6.1 and 6.2. Shifted starts lie 1.5 to 9 units from the defender.",
        &[
            "",
            "Similarity, one",
            "Hits",
            "Similarity, three",
            "Hits",
            "Hits, shifted",
            "Recognised",
        ],
        &rows,
    );
}

/// How many of the players have their highest cosine with their own person.
fn recognised(played: &[Vec<Demonstration>], people: &[Vec<Demonstration>]) -> String {
    let fingerprint = |matches: &Vec<Demonstration>| Fingerprint::of(matches.iter().copied());
    let theirs = Vec::from_iter(people.iter().map(fingerprint));
    let pairs = played.iter().map(fingerprint).zip(&theirs);
    let nearest =
        pairs.filter(|(ours, own)| theirs.iter().all(|it| ours.cosine(it) <= ours.cosine(own)));
    format!("{} of {}", nearest.count(), theirs.len())
}

fn write(all: &[Trials], folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    for Trials { learner, by_person } in all {
        for Trial { person, three, .. } in by_person {
            for (seed, recording) in three.iter().enumerate() {
                let name = format!("{learner}-{}-{seed}.fight", person.name);
                std::fs::write(folder.join(name), recording.to_bytes())?;
            }
        }
    }
    Ok(())
}
