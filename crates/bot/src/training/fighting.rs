//! Learns the layers that aim and shoot.

use super::observe::{Findings, Sample};
use super::thinning::thinned;
use super::{Lesson, Material, TrainSettings};
use crate::config::Layer;
use crate::reaction::{Example, Reaction, Reflex, Shot, WeaponChoice};
use crate::tactics::{Handling, Tactics};
use fragmime_core::{Angles, Delivery, Rules};
use fragmime_learn::{Rng, Transitions, rng};

const HOLDING_STRIDE_TICKS: usize = 32;
/// For each reflex: nearly two hours of fights, for networks of a few thousand weights.
const MOST_EXAMPLES: usize = 250_000;
/// Examples are thinned in runs, as rehearsals need them to follow one another.
const RUN_EXAMPLES: usize = 256;

pub(super) fn learn_fighting(
    material: &Material,
    findings: &[Findings],
    wandering: Transitions,
    settings: &TrainSettings,
) -> (Tactics, Reaction) {
    let (TrainSettings { config, seed, without }, rules) = (settings, material.rules);
    let samples = || findings.iter().flat_map(|found| &found.samples);
    let shot = |sample: &Sample| {
        let Sample { situation, success, landed, wanted, .. } = *sample;
        Some(Shot { situation, weapon: sample.shot?, success, landed, wanted })
    };
    let shots: Vec<_> = samples().filter_map(shot).collect();
    let weapons = if WeaponChoice::is_slow(rules.game) {
        WeaponChoice::learn(rules, &samples().filter_map(holding).collect::<Vec<_>>())
    } else {
        WeaponChoice::learn(rules, &shots)
    };
    let handling = match without.contains(&Layer::Tactics) {
        true => None,
        false => Handling::learn(rules.game, &shots, config.tactics.experts, &mut rng(*seed, 4)),
    };

    let accuracy = beam_accuracy(&material.lessons, findings, rules);
    let reflex = |in_contact: bool, stream| {
        let rng = &mut rng(*seed, stream);
        let regular =
            samples().filter(|sample| sample.in_contact == in_contact && sample.is_regular);
        let regular = Vec::from_iter(regular);
        let runs = regular.chunks(RUN_EXAMPLES).collect();
        let examples: Vec<_> = thinned(runs, MOST_EXAMPLES, |run| (run.len(), run[0].wanted))
            .into_iter()
            .flatten()
            .map(|sample| example(sample, rules, &weapons, handling.as_ref(), rng))
            .collect();
        Reflex::learn(rules.game, &examples, accuracy, &config.reaction, rng)
    };
    let (fight, watch) = rayon::join(|| reflex(true, 5), || reflex(false, 6));
    (
        Tactics { wandering, handling, watch },
        Reaction { fight, weapons, respawn_ms: respawn_ms(&material.lessons) },
    )
}

fn holding(sample: &Sample) -> Option<Shot> {
    let Sample { situation, success, wanted, .. } = *sample;
    let weapon = sample.held_later.filter(|_| sample.tick.is_multiple_of(HOLDING_STRIDE_TICKS))?;
    Some(Shot { situation, weapon, success, landed: false, wanted })
}

fn example(
    sample: &Sample,
    rules: Rules,
    weapons: &WeaponChoice,
    handling: Option<&Handling>,
    rng: &mut Rng,
) -> Example {
    let Sample { situation, answer, tick, actual, wanted, .. } = *sample;
    // The weapon in hand says little, as many players switch only to fire; and the one that they go on
    // to fire would give away that they do. So it is the bot's own choice until the trigger is down.
    let just_fired = situation.last_shot.filter(|shot| shot.1 < 0.15).map(|shot| shot.0);
    let firing = just_fired.or(sample.next_weapon).filter(|_| situation.trigger_down);
    let weapon = firing.unwrap_or_else(|| {
        weapons.choose(rules, &situation, &WeaponChoice::whims(rules.game, rng))
    });
    let weapon = WeaponChoice::at_the_ready(rules.game, &situation, weapon);
    let aim = handling
        .map_or(Angles::default(), |handling| handling.offset(rules.game, &situation, weapon));
    Example { situation, weapon, aim, answer, tick, actual, wanted }
}

/// Of the wanted people's beam shots at an opponent in sight, the share that hit.
fn beam_accuracy(lessons: &[Lesson], findings: &[Findings], rules: Rules) -> Option<f32> {
    let is_beam = |&weapon: &_| matches!(rules.game.weapon(weapon).delivery, Delivery::Beam { .. });
    let beam = rules.game.weapon_ids().find(is_beam)?;
    let is_aimed = |sample: &&Sample| sample.shot == Some(beam) && sample.situation.target.in_sight;
    let (mut hits, mut shots) = (0.0, 0.0);
    for (lesson, found) in lessons.iter().zip(findings).filter(|(lesson, _)| lesson.wanted) {
        // A demo that shows no hit at all does not record them.
        let tally = lesson.recording.tally(lesson.player);
        if let Some(&landed) = tally.hits.get(rules.game.weapon(beam).name) {
            hits += landed as f32 * lesson.success();
            shots += found.samples.iter().filter(is_aimed).count() as f32 * lesson.success();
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
