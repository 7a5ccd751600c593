//! Cloning and practice on dm6.

use crate::{Result, Row, SEED, Setup, clock::timed, training};
use fragmime_bot::policy::DECISION_S;
use fragmime_dataset::Demonstration;
use fragmime_train::{MapData, Practice, TrainSettings, clone, practise};
use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::Instant;

const HOURS: f32 = 4.0;

pub fn cloning(setup: &Setup) -> Result<Vec<Row>> {
    let (world, settings) = (setup.world("dm6")?, TrainSettings::default());
    let play = setup.play_on(&world)?;
    let players =
        play.iter().flat_map(|(level, _)| level.followed().into_iter().map(move |id| (level, id)));
    let follow = |(level, id)| Demonstration::follow(("", level), id, true, &world);
    let demonstrations = players.map(follow).collect::<std::result::Result<Vec<_>, _>>()?;
    let mut maps = [MapData::learn(&demonstrations, &world, &settings)?];
    let decisions: usize = maps[0].tracks.iter().map(|track| track.samples.decisions.len()).sum();
    let (rules, start) = (maps[0].knowledge.rules, Cell::new(None));
    clone(&mut maps, rules, &settings, &|_| start.set(start.get().or(Some(Instant::now()))))?;
    let seconds = start.get().ok_or("nothing was cloned")?.elapsed().as_secs_f64();
    let rate = (decisions * settings.config.reaction.epochs) as f64 / seconds;
    Ok(vec![Row {
        work: "Cloning".into(),
        measured: format!("{:.0}k samples/s", rate / 1e3),
        ..Row::default()
    }])
}

pub fn practice(setup: &Setup) -> Result<Vec<Row>> {
    let (world, bot) = (setup.world("dm6")?, training::bot(setup)?);
    let run = || {
        let (practice, mut hours) = (Practice { worlds: &[&world], hours: HOURS, seed: SEED }, 0.0);
        let practised = practise(&bot, &practice, &mut |_, round| {
            hours += round.hours;
            ControlFlow::Continue(())
        });
        practised.map(|_| f64::from(hours * 3600.0 / DECISION_S))
    };
    let (seconds, decisions) = timed(run);
    let (two_cores, start) =
        (rayon::ThreadPoolBuilder::new().num_threads(2).build()?, Instant::now());
    two_cores.install(run)?;
    let (rate, gain) = (decisions? / seconds, seconds / start.elapsed().as_secs_f64());
    Ok(vec![Row {
        work: "Practice".into(),
        measured: format!("{:.1}k decisions/s, and {gain:.2} times that on two cores", rate / 1e3),
        ..Row::default()
    }])
}
