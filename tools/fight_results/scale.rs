//! What more data does to the planner's play, and to the time that a frame takes.

use crate::Result;
use crate::study::{Study, against_defender, firsts, mean, quantile};
use crate::table::{self, number};
use cpu_time::ThreadTime;
use fragmime_fight::measures::{Effectiveness, mean_similarity};
use fragmime_fight::{Duel, Learner, Model, Recording, Settings, Side, play, scripted};
use rayon::prelude::*;
use std::ops::Range;

const SIZES: [usize; 5] = [1, 3, 10, 30, 100];
/// Seeds that no demonstration has.
const LEFT_OUT: Range<u64> = 1000..1010;

fn demonstrations(teacher: &str, seeds: Range<u64>) -> Result<Vec<Recording>> {
    let demonstration = |seed| {
        let mut fighter = scripted::named(teacher, seed).ok_or("no such teacher")?;
        let fighters = [&mut *fighter, &mut *scripted::defender(seed)];
        Ok(play(fighters.map(|fighter| fighter as _), [teacher, "defender"], Settings::default()))
    };
    seeds.map(demonstration).collect()
}

pub fn data(study: &Study) -> Result<()> {
    let mut rows = Vec::new();
    for teacher in scripted::TEACHERS {
        let (shown, left_out) =
            (demonstrations(teacher, 100..300)?, demonstrations(teacher, LEFT_OUT)?);
        let cell = |played: &[Recording]| {
            let similarity = mean_similarity(&firsts(played), &firsts(&left_out));
            format!("{similarity:.2}, {:.1}", Effectiveness::of(firsts(played)).hits_a_match())
        };
        let mut row = vec![teacher.to_owned(), cell(&shown)];
        for size in SIZES {
            let trial = |seed: u64| -> Result<Recording> {
                let from = seed as usize * 5 % (shown.len() - size);
                let model =
                    Model::train(Learner::DeltaSearch, &firsts(&shown[from..][..size]), seed)?;
                Ok(against_defender(&model, seed, Settings::default().start_x))
            };
            row.push(cell(
                &(0..study.seeds).into_par_iter().map(trial).collect::<Result<Vec<_>>>()?,
            ));
        }
        rows.push(row);
    }
    let sizes = SIZES.map(|size| size.to_string());
    table::print(
        "δ-search with more data",
        "The people played five matches each, so these are scripted teachers. Similarity to ten \
         left-out matches, and hits a match, by the number of demonstrations.",
        &[&["Teacher", "Itself"][..], &sizes.each_ref().map(String::as_str)].concat(),
        &rows,
    );
    Ok(())
}

pub fn time(study: &Study) -> Result<()> {
    let everyone: Vec<_> = study.people.iter().flat_map(|person| firsts(&person.matches)).collect();
    let scripted = scripted::TEACHERS.iter().map(|teacher| demonstrations(teacher, 0..50));
    let scripted = scripted.collect::<Result<Vec<_>>>()?.concat();
    let sets = [
        ("3 matches of p1", study.people[0].shown(&[0, 1, 2])),
        ("The people's 30 and 150 scripted", [everyone, firsts(&scripted)].concat()),
    ];
    let mut rows = Vec::new();
    for learner in [Learner::DeltaSearch, Learner::Combined] {
        for (name, shown) in &sets {
            let model = Model::train(learner, shown, 0)?;
            let frames: Vec<_> = (0..study.seeds).flat_map(|seed| timings(&model, seed)).collect();
            let choices: Vec<_> =
                frames.iter().filter(|frame| frame.1).map(|frame| frame.0).collect();
            let all: Vec<_> = frames.iter().map(|frame| frame.0).collect();
            let average = |times: &[f32]| number(mean(times.iter().map(|&ms| ms.into())), 2);
            rows.push(vec![
                learner.to_string(),
                name.to_string(),
                average(&all),
                average(&choices),
                number(quantile(&all, 1.0), 1),
            ]);
        }
    }
    table::print(
        "Time to choose",
        "Milliseconds of CPU time that a fighter takes to choose.",
        &["", "Trained on", "Mean frame", "Mean frame with a search", "Worst"],
        &rows,
    );
    Ok(())
}

/// Each frame's milliseconds, and whether it made a plan.
fn timings(model: &Model, seed: u64) -> Vec<(f32, bool)> {
    let (mut fighter, mut defender) = (model.fighter(seed), scripted::defender(seed));
    let (mut duel, mut timings) = (Duel::new(Settings::default()), Vec::new());
    while !duel.is_over() {
        let start = ThreadTime::now();
        let action = fighter.act(&duel.view(Side::First));
        let ms = start.elapsed().as_secs_f32() * 1000.0;
        timings.push((ms, fighter.insight().bids.iter().any(|bid| bid.reason == "a new plan")));
        duel.step([action, defender.act(&duel.view(Side::Second))]);
    }
    timings
}
