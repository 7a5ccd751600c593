//! Recordings in, a bot out.

mod fighting;
mod lesson;
mod material;
mod moving;
mod observe;
mod sketch;
mod summary;
mod thinning;

pub use lesson::Lesson;
pub use material::{Material, TrainError};
pub use summary::{MAP_ADDS_TO_WAYPOINTS, Summary};

use crate::config::{Config, Layer};
use crate::model::Bot;
use crate::strategy::{Errand, Goals, Preference, States, Strategy, errands};
use crate::terrain::Terrain;
use fighting::learn_fighting;
use fragmime_core::Rules;
use fragmime_learn::{Choice, Logit, rng};
use fragmime_nav::Topology;
use fragmime_world::World;
use moving::{Visits, learn_motion, learn_skills, learn_wandering};
use observe::{Findings, observe};
use rayon::prelude::*;
use std::mem::take;
use thinning::thinned;

/// What other people's play counts for beside the wanted person's: enough to fill gaps, and no more.
pub(crate) const OTHERS_WEIGHT: f32 = 0.03;
const FEWEST_ERRANDS: usize = 3;
/// Of those whose choice of goal is studied: three hours' worth. Each takes some 25 kB.
const MOST_ERRANDS: usize = 6000;

#[derive(Clone, Debug, Default)]
pub struct TrainSettings {
    pub config: Config,
    pub without: Vec<Layer>,
    pub seed: u64,
}

/// `world` may be the material's [sketch](Material::sketch).
/// `progress` is told the share that is done and the name of each stage as it begins.
pub fn train(
    material: &Material,
    world: &World,
    settings: &TrainSettings,
    progress: &(dyn Fn(f32, &'static str) + Sync),
) -> Result<(Bot, Summary), TrainError> {
    let TrainSettings { config, seed, .. } = settings;
    let (lessons, rules) = (&material.lessons, material.rules);

    progress(0.0, "learning waypoints");
    let Topology { mut graph, visits } = material.topology(world, settings)?;
    let mut visits = visits.into_iter();
    let visits: Vec<Visits> = lessons
        .iter()
        .map(|lesson| visits.by_ref().take(lesson.stretches.len()).collect())
        .collect();

    progress(0.05, "practising jumps");
    let skills = learn_skills(lessons, &visits, &mut graph, world, *seed);
    let terrain = Terrain::new(world, &graph, &skills, rules);

    progress(0.15, "finding goals");
    let errands_of = |(lesson, visits): (&Lesson, &Visits)| -> Vec<_> {
        lesson
            .stretches
            .iter()
            .zip(visits)
            .map(|(steps, visits)| errands(steps, visits, &lesson.pickups(steps), &terrain))
            .collect()
    };
    let errands: Vec<_> = lessons.par_iter().zip(&visits).map(errands_of).collect();
    let weighted: Vec<_> = lessons
        .iter()
        .zip(&errands)
        .flat_map(|(lesson, errands)| {
            errands.iter().flatten().map(|&errand| (errand, lesson.weight()))
        })
        .collect();
    if weighted.len() < FEWEST_ERRANDS {
        return Err(TrainError::TooLittle);
    }
    let goals = Goals::learn(&weighted, &terrain, config.strategy.haunts, &mut rng(*seed, 1));
    let states = learn_states(lessons, rules, config.strategy.states, *seed);
    let wandering = learn_wandering(&visits, graph.nodes.len());
    let preference = Preference::new(rules.game, &states, &goals);

    progress(0.25, "seeing what the players saw");
    let errands = studied(lessons, errands);
    let has_tactics = !settings.without.contains(&Layer::Tactics);
    let watch = |(lesson, errands): (&Lesson, &Vec<_>)| {
        observe(
            lesson,
            errands,
            &terrain,
            &goals,
            &preference,
            config.reaction.delay_ms,
            has_tactics.then_some(&wandering),
        )
    };
    let mut findings: Vec<Findings> = lessons.par_iter().zip(&errands).map(watch).collect();

    progress(0.4, "learning strategy and motion");
    let choices = findings.iter_mut().flat_map(|found| take(&mut found.choices)).collect();
    let (logit, motion) = rayon::join(
        || fit_with_style(choices, &preference.penalties()),
        || learn_motion(lessons, &visits, &findings, skills, graph.nodes.len(), settings),
    );

    progress(0.6, "learning to fight");
    let (tactics, reaction) = learn_fighting(material, &findings, wandering, settings);

    let bot = Bot {
        map: world.name().to_owned(),
        rules,
        person: material.person.clone(),
        sources: material.sources(),
        config: config.clone(),
        without: settings.without.clone(),
        strategy: Strategy { states, goals, logit },
        tactics,
        reaction,
        motion,
        graph: graph.clone(),
        lacked_map: world.is_sketch(),
        fitted: std::sync::OnceLock::new(),
    };
    let summary = Summary::new(&bot, material, weighted.len(), &findings);
    Ok((bot, summary))
}

/// Takes and gives the errands of each lesson's stretches.
fn studied(lessons: &[Lesson], mut errands: Vec<Vec<Vec<Errand>>>) -> Vec<Vec<Vec<Errand>>> {
    let mut stretches = Vec::new();
    for (lesson, of_lesson) in lessons.iter().zip(&mut errands) {
        stretches.extend(of_lesson.iter_mut().map(|place| (take(place), place, lesson.wanted)));
    }
    for (kept, place, _) in thinned(stretches, MOST_ERRANDS, |it| (it.0.len(), it.2)) {
        *place = kept;
    }
    errands
}

/// Fits everybody's choices, and then the wanted person's with those as the prior.
pub(crate) fn fit_with_style(choices: Vec<(Choice, bool)>, penalties: &[f32]) -> Logit {
    let (mut choices, wanted): (Vec<Choice>, Vec<bool>) = choices.into_iter().unzip();
    let everybody = Logit::fit(&choices, penalties, None);
    if wanted.iter().all(|&wanted| wanted) {
        return everybody;
    }
    let mut wanted = wanted.into_iter();
    choices.retain(|_| wanted.next() == Some(true));
    Logit::fit(&choices, penalties, Some(&everybody))
}

fn learn_states(lessons: &[Lesson], rules: Rules, count: usize, seed: u64) -> States {
    let mut firing_time = vec![0.0; rules.game.weapons().len()];
    for (_, weapon) in lessons.iter().flat_map(Lesson::shots) {
        firing_time[usize::from(weapon.0)] += rules.game.weapon(weapon).refire_ms as f32;
    }
    let total = firing_time.iter().sum::<f32>().max(1.0);
    firing_time.iter_mut().for_each(|time| *time /= total);
    let inventories: Vec<_> = lessons.iter().flat_map(Lesson::inventories).collect();
    States::learn(rules, &inventories, &firing_time, count, &mut rng(seed, 2))
}
