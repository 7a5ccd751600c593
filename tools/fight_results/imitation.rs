//! How like their teachers the learners play, by the thesis' protocols.

use crate::Result;
use crate::study::{Person, Study, against_defender, firsts, mean};
use crate::table::{self, Target, marked, number};
use fragmime_fight::measures::{Effectiveness, Fingerprint, mean_similarity};
use fragmime_fight::{Demonstration, Learner, Model, Recording, Settings};
use rayon::prelude::*;
use std::path::Path;

/// The demonstrations of the thesis' Table 6.1, and the matches that it leaves out.
const ONE: [&[usize]; 2] = [&[2], &[0, 1, 3, 4]];
/// The same for its Table 6.2.
const THREE: [&[usize]; 2] = [&[0, 1, 2], &[3, 4]];
const SIMILARITY: Target = Target::AtLeast(0.35);
const HITS_SHARE: Target = Target::Between(70.0, 130.0);
const NEAREST: Target = Target::AtLeast(3.0);

/// One learner's matches after learning from one person.
struct Trial<'a> {
    person: &'a Person,
    /// After each of matches 0, 1 and 2 alone.
    singles: [Vec<Recording>; 3],
    three: Vec<Recording>,
    /// From shifted places: after match 2, after three, and after three with the sides swapped.
    shifted: [Vec<Recording>; 3],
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
    let method =
        "Trained on match 2, and compared with the other four, as in the thesis' Table 6.1.";
    protocol(&all, "One demonstration", method, ONE, |trial| &trial.singles[2]);
    let method = "Trained on matches 0-2, and compared with matches 3-4, as in its Table 6.2.";
    protocol(&all, "Three demonstrations", method, THREE, |trial| &trial.three);
    shifted(&all);
    one_or_three(&all);
    players(&all);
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
        let swapped = |seed| shifted_start(seed).map(|x| -x);
        Ok(Self {
            person,
            singles: [play(&train(&[0])?, usual), play(&train(&[1])?, usual), play(&one, usual)],
            three: play(&three, usual),
            shifted: [
                play(&one, shifted_start),
                play(&three, shifted_start),
                play(&three, swapped),
            ],
        })
    }
}

/// Middles from -5 to 5 and gaps from 1.5 to 9, spread evenly by irrational steps.
fn shifted_start(seed: u64) -> [f32; 2] {
    let spread = |step: f64| ((seed + 1) as f64 * step).fract() as f32;
    let (middle, gap) = (10.0 * spread(0.754_877_7) - 5.0, 1.5 + 7.5 * spread(0.569_840_3));
    [middle - gap / 2.0, middle + gap / 2.0]
}

impl<'a> Trials<'a> {
    /// Those of p1 to p4.
    fn tabled(&self) -> impl Iterator<Item = &Trial<'a>> {
        self.by_person.iter().filter(|trial| trial.person.is_in_the_tables())
    }

    /// Baselines are not held to the targets.
    fn is_judged(&self) -> bool {
        !matches!(self.learner, Learner::Ngram | Learner::Ghost | Learner::Replay)
    }

    fn target(&self, target: Target) -> Target {
        if self.is_judged() { target } else { Target::None }
    }
}

fn hits(matches: &[Demonstration]) -> f64 {
    Effectiveness::of(matches.iter().copied()).hits_a_match()
}

fn protocol(
    all: &[Trials],
    title: &str,
    method: &str,
    [shown, left_out]: [&[usize]; 2],
    played: impl for<'t> Fn(&'t Trial) -> &'t Vec<Recording>,
) {
    let people: Vec<_> = all[0].tabled().map(|trial| trial.person).collect();
    let theirs: Vec<_> = people.iter().map(|person| person.shown(left_out)).collect();
    let their_hits = mean(theirs.iter().map(|matches| hits(matches)));
    let row = |name: &str, targets: [Target; 2], like: &[Vec<Demonstration>], by: &[Vec<_>]| {
        let similarities: Vec<_> =
            like.iter().zip(&theirs).map(|(a, b)| mean_similarity(a, b)).collect();
        let mean_hits = mean(by.iter().map(|matches| hits(matches)));
        let actions = Effectiveness::of(by.iter().flatten().copied()).actions_a_hit();
        let mut row = vec![
            name.to_owned(),
            targets[0].mark(mean(similarities.clone()), 3),
            number(mean_hits, 1),
            targets[1].mark(100.0 * mean_hits / their_hits, 0),
            number(actions.unwrap_or(f64::NAN) as f32, 1),
        ];
        row.extend(similarities.iter().zip(by).map(|(s, by)| format!("{s:.2}, {:.1}", hits(by))));
        row
    };
    let demonstrations: Vec<_> = people.iter().map(|person| person.shown(shown)).collect();
    let mut rows = vec![row("The people", [Target::None; 2], &demonstrations, &theirs)];
    for trials in all {
        let ours: Vec<_> = trials.tabled().map(|trial| firsts(played(trial))).collect();
        let targets = [SIMILARITY, HITS_SHARE].map(|target| trials.target(target));
        rows.push(row(trials.learner.name(), targets, &ours, &ours));
    }
    let (similarity, share) =
        (format!("Similarity ({SIMILARITY})"), format!("% of theirs ({HITS_SHARE})"));
    let mut header = vec!["", &similarity, "Hits", &share, "Actions a hit"];
    header.extend(people.iter().map(|person| person.name));
    table::print(title, method, &header, &rows);
}

fn shifted(all: &[Trials]) {
    let of = |trials: &Trials| {
        [0, 1, 2]
            .map(|index| mean(trials.tabled().map(|trial| hits(&firsts(&trial.shifted[index])))))
    };
    let replay = all.iter().find(|trials| trials.learner == Learner::Replay).map_or([0.0; 3], of);
    let row = |trials: &Trials| {
        let cells = of(trials).into_iter().zip(replay);
        let cells =
            cells.map(|(ours, blind)| marked(number(ours, 1), ours > blind || !trials.is_judged()));
        [trials.learner.to_string()].into_iter().chain(cells).collect()
    };
    table::print(
        "Shifted starts",
        "Hits a match. Each seed starts elsewhere on the stage, 1.5 to 9 units from the defender. \
         The target is to beat the replay.",
        &["", "One demonstration", "Three", "Three, sides swapped"],
        &all.iter().map(row).collect::<Vec<_>>(),
    );
}

/// The similarity of each seed's matches to matches 3-4, as a mean over the people.
fn by_seed(
    trials: &Trials,
    played: impl for<'t> Fn(&'t Trial) -> &'t [Vec<Recording>],
) -> Vec<f64> {
    let of_seed = |seed: usize| {
        let similarities = trials.tabled().map(|trial| {
            let ours = played(trial).iter().flat_map(|matches| firsts(&matches[seed..=seed]));
            mean_similarity(&ours.collect::<Vec<_>>(), &trial.person.shown(THREE[1]))
        });
        f64::from(mean(similarities))
    };
    (0..trials.by_person[0].three.len()).map(of_seed).collect()
}

fn with_error(values: &[f64]) -> String {
    let middle = f64::from(mean(values.iter().copied()));
    let variance = mean(values.iter().map(|value| (value - middle).powi(2)));
    format!("{middle:.3} ± {}", number((variance / (values.len() - 1) as f32).sqrt(), 3))
}

fn one_or_three(all: &[Trials]) {
    let row = |trials: &Trials| {
        let each = by_seed(trials, |trial| &trial.singles);
        let second = by_seed(trials, |trial| &trial.singles[2..]);
        let three = by_seed(trials, |trial| std::slice::from_ref(&trial.three));
        let is_no_worse =
            [&each, &second].iter().all(|one| mean(three.clone()) >= mean(one.to_vec()));
        let singles = trials.tabled().flat_map(|trial| &trial.singles);
        vec![
            trials.learner.to_string(),
            with_error(&each),
            with_error(&second),
            marked(with_error(&three), is_no_worse || !trials.is_judged()),
            number(mean(singles.map(|played| hits(&firsts(played)))), 1),
            number(mean(trials.tabled().map(|trial| hits(&firsts(&trial.three)))), 1),
        ]
    };
    table::print(
        "One demonstration or three",
        "Similarity to the same left-out matches, 3-4, with its standard error over the seeds. \
         The target is that three do no worse than either figure for one.",
        &["", "Each of 0-2 alone", "Match 2 alone", "All three", "Hits, each alone", "Hits, three"],
        &all.iter().map(row).collect::<Vec<_>>(),
    );
}

fn players(all: &[Trials]) {
    let people: Vec<_> = all[0].by_person.iter().map(|trial| trial.person).collect();
    let theirs: Vec<_> =
        people.iter().map(|person| Fingerprint::of(person.shown(THREE[1]))).collect();
    let row = |name: &str, target: Target, played: Vec<Vec<Demonstration>>| {
        let (mut cells, mut own, mut nearest) = (Vec::new(), Vec::new(), 0.0);
        for (index, ours) in played.into_iter().map(Fingerprint::of).enumerate() {
            let cosines: Vec<_> = theirs.iter().map(|other| ours.cosine(other)).collect();
            let best = (0..cosines.len()).max_by(|&a, &b| cosines[a].total_cmp(&cosines[b]));
            let rival = best.filter(|&best| best != index);
            let note = rival.map(|best| format!(" ({} {:.2})", people[best].name, cosines[best]));
            cells.push(format!("{:.2}{}", cosines[index], note.unwrap_or_default()));
            own.push(cosines[index]);
            nearest += f32::from(rival.is_none());
        }
        [vec![name.to_owned(), target.mark(nearest, 0), number(mean(own), 2)], cells].concat()
    };
    let demonstrations = people.iter().map(|person| person.shown(THREE[0])).collect();
    let mut rows = vec![row("The people", Target::None, demonstrations)];
    for trials in all {
        let played = trials.by_person.iter().map(|trial| firsts(&trial.three)).collect();
        rows.push(row(trials.learner.name(), trials.target(NEAREST), played));
    }
    let nearest = format!("Nearest to its own ({NEAREST})");
    let mut header = vec!["", &nearest, "Mean cosine"];
    header.extend(people.iter().map(|person| person.name));
    table::print(
        "Player by player",
        "The cosine of per-frame trigrams between the pooled matches of a fighter trained on \
         matches 0-2 and its person's matches 3-4. Where another person is nearer, that one is in \
         brackets.",
        &header,
        &rows,
    );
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
