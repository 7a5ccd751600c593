//! Recordings in, a bot out.

mod lesson;
mod material;
mod observe;
mod summary;

pub use lesson::Lesson;
pub use material::{Material, Skipped, TrainError};
pub use summary::Summary;

use crate::config::{Config, Layer};
use crate::model::Bot;
use crate::motion::{Motion, Primitives, Skill, Take, Tape, feats, practise};
use crate::reaction::{Example, Reaction, Reflex, Shot, WeaponChoice};
use crate::strategy::{Goals, Preference, States, Strategy, errands};
use crate::tactics::{BELIEF_TICKS, Handling, Tactics};
use crate::terrain::Terrain;
use fragmime_core::{Angles, Delivery, Rules};
use fragmime_learn::{Choice, Logit, Rng, Transitions, rng};
use fragmime_waypoints::{Graph, NodeId, Topology, Walk};
use fragmime_world::World;
use observe::{Findings, Sample, observe};
use rayon::prelude::*;

/// What other people's play counts for beside the wanted person's: enough to fill gaps, and no more.
pub(crate) const OTHERS_WEIGHT: f32 = 0.03;
const FEWEST_ERRANDS: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct TrainSettings {
    pub config: Config,
    pub without: Vec<Layer>,
    pub seed: u64,
}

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
    let visits: Vec<Vec<Vec<NodeId>>> = lessons
        .iter()
        .map(|lesson| visits.by_ref().take(lesson.stretches.len()).collect())
        .collect();

    progress(0.05, "practising jumps");
    let skills = learn_skills(lessons, &visits, &mut graph, world, *seed);
    let terrain = Terrain::new(world, &graph, &skills, rules);

    progress(0.15, "finding goals");
    let errands_of = |(lesson, visits): (&Lesson, &Vec<Vec<NodeId>>)| -> Vec<_> {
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
    let has_tactics = !settings.without.contains(&Layer::Tactics);
    let watch = |((lesson, errands), _): ((&Lesson, &Vec<_>), &Vec<_>)| {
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
    let mut findings: Vec<Findings> =
        lessons.par_iter().zip(&errands).zip(&visits).map(watch).collect();

    progress(0.4, "learning strategy and motion");
    let choices =
        findings.iter_mut().flat_map(|found| std::mem::take(&mut found.choices)).collect();
    let (logit, motion) = rayon::join(
        || fit_with_style(choices, &preference.penalties()),
        || learn_motion(lessons, &visits, &findings, skills, graph.nodes.len(), settings),
    );

    progress(0.6, "learning to fight");
    let accuracy = beam_accuracy(lessons, &findings, rules);
    let samples: Vec<Sample> = findings.into_iter().flat_map(|found| found.samples).collect();
    let (weapons, handling) = learn_weapons(&samples, rules, has_tactics, settings);
    let reflex = |in_contact: bool, stream| {
        let rng = &mut rng(*seed, stream);
        let examples = examples(&samples, in_contact, rules, &weapons, handling.as_ref(), rng);
        Reflex::learn(rules.game, &examples, accuracy, &config.reaction, rng)
    };
    let (fight, watch) = rayon::join(|| reflex(true, 5), || reflex(false, 6));

    let bot = Bot {
        map: world.name().to_owned(),
        rules,
        person: material.person.clone(),
        sources: material.sources(),
        config: config.clone(),
        without: settings.without.clone(),
        strategy: Strategy { states, goals, logit },
        tactics: Tactics { wandering, handling, watch },
        reaction: Reaction { fight, weapons, respawn_ms: respawn_ms(lessons) },
        motion,
        graph: graph.clone(),
    };
    let summary = Summary::new(&bot, material, weighted.len(), &samples);
    Ok((bot, summary))
}

impl Material<'_> {
    /// The waypoints alone.
    pub fn topology(
        &self,
        world: &World,
        settings: &TrainSettings,
    ) -> Result<Topology, TrainError> {
        let walks: Vec<Walk> = self
            .lessons
            .iter()
            .flat_map(|lesson| {
                lesson.stretches.iter().map(|steps| Walk { steps, weight: lesson.weight() })
            })
            .collect();
        let config = &settings.config.waypoints;
        let density = fragmime_waypoints::Density {
            spacing: config.spacing,
            nodes: Some(config.nodes).filter(|&nodes| nodes > 0),
        };
        fragmime_waypoints::learn(&walks, world, density, &mut rng(settings.seed, 0))
            .ok_or(TrainError::TooLittle)
    }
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

fn learn_skills(
    lessons: &[Lesson],
    visits: &[Vec<Vec<NodeId>>],
    graph: &mut Graph,
    world: &World,
    seed: u64,
) -> Vec<Skill> {
    let mut flights = Vec::new();
    for (lesson, visits) in lessons.iter().zip(visits) {
        let shots = lesson.shots();
        flights.extend(lesson.stretches.iter().zip(visits).flat_map(|(steps, nodes)| {
            feats(world.game(), steps, nodes, &shots, lesson.is_drill())
        }));
    }
    practise(&flights, graph, world, &mut rng(seed, 7))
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

fn learn_wandering(visits: &[Vec<Vec<NodeId>>], nodes: usize) -> Transitions {
    let moves =
        visits.iter().flatten().flat_map(|visits| visits.windows(BELIEF_TICKS + 1).step_by(2));
    Transitions::count(
        nodes,
        nodes,
        moves.map(|window| (window[0].index(), window[BELIEF_TICKS].index(), 1.0)),
    )
}

fn learn_motion(
    lessons: &[Lesson],
    visits: &[Vec<Vec<NodeId>>],
    findings: &[Findings],
    skills: Vec<Skill>,
    nodes: usize,
    settings: &TrainSettings,
) -> Motion {
    let mut takes = Vec::new();
    for ((lesson, visits), found) in lessons.iter().zip(visits).zip(findings) {
        let stretches = lesson.stretches.iter().zip(visits).zip(&found.in_contact);
        takes.extend(stretches.map(|((steps, nodes), in_contact)| Take {
            steps,
            nodes,
            in_contact,
            wanted: lesson.wanted,
        }));
    }
    let tape = Tape::record(&takes);
    let primitives = Primitives::learn(
        &tape.frames(),
        nodes,
        &settings.config.motion,
        &mut rng(settings.seed, 3),
    );
    Motion { tape, primitives, skills }
}

fn learn_weapons(
    samples: &[Sample],
    rules: Rules,
    has_tactics: bool,
    settings: &TrainSettings,
) -> (WeaponChoice, Option<Handling>) {
    let shot = |sample: &Sample| {
        let Sample { situation, success, landed, wanted, .. } = *sample;
        Some(Shot { situation, weapon: sample.shot?, success, landed, wanted })
    };
    let shots: Vec<_> = samples.iter().filter_map(shot).collect();
    let handling = has_tactics.then(|| {
        Handling::learn(
            rules.game,
            &shots,
            settings.config.tactics.experts,
            &mut rng(settings.seed, 4),
        )
    });
    (WeaponChoice::learn(rules, &shots), handling.flatten())
}

fn examples(
    samples: &[Sample],
    in_contact: bool,
    rules: Rules,
    weapons: &WeaponChoice,
    handling: Option<&Handling>,
    rng: &mut Rng,
) -> Vec<Example> {
    let example = |sample: &Sample| {
        // The weapon in hand says little, as many players switch only to fire; and the one that they
        // go on to fire would give away that they do. So it is the bot's own choice until the trigger is down.
        let firing = sample.next_weapon.filter(|_| sample.situation.trigger_down);
        let just_fired = sample
            .situation
            .last_shot
            .filter(|shot| sample.situation.trigger_down && shot.1 < 0.15)
            .map(|shot| shot.0);
        let weapon = just_fired.or(firing).unwrap_or_else(|| {
            weapons.choose(rules, &sample.situation, &WeaponChoice::whims(rules.game, rng))
        });
        let aim = handling.map_or(Angles::default(), |handling| {
            handling.offset(rules.game, &sample.situation, weapon)
        });
        Example {
            situation: sample.situation,
            weapon,
            aim,
            answer: sample.answer,
            tick: sample.tick,
            actual: sample.actual,
            wanted: sample.wanted,
        }
    };
    samples
        .iter()
        .filter(|sample| sample.in_contact == in_contact && sample.is_regular)
        .map(example)
        .collect()
}

/// Of the wanted people's beam shots at an opponent in sight, the share that hit.
fn beam_accuracy(lessons: &[Lesson], findings: &[Findings], rules: Rules) -> Option<f32> {
    let beam = rules
        .game
        .weapon_ids()
        .find(|&weapon| matches!(rules.game.weapon(weapon).delivery, Delivery::Beam { .. }))?;
    let (mut hits, mut shots) = (0.0, 0.0);
    for (lesson, found) in lessons.iter().zip(findings).filter(|(lesson, _)| lesson.wanted) {
        // A demo that shows no hit at all does not record them.
        if let Some(&landed) = lesson
            .recording
            .tally(lesson.player)
            .hits
            .get(rules.game.weapon(beam).name)
            .filter(|&&landed| landed > 0)
        {
            hits += landed as f32 * lesson.success();
            shots += found
                .samples
                .iter()
                .filter(|sample| sample.shot == Some(beam) && sample.situation.target.in_sight)
                .count() as f32
                * lesson.success();
        }
    }
    (shots > 0.0).then(|| hits / shots)
}

fn respawn_ms(lessons: &[Lesson]) -> u32 {
    let mut waits: Vec<u32> =
        lessons.iter().filter(|lesson| lesson.wanted).flat_map(Lesson::respawn_waits_ms).collect();
    waits.sort_unstable();
    waits.get(waits.len() / 2).map_or(0, |&median| median)
}
