//! Measures the inferences against demos that state the answer. `--nocapture` prints the figures.

use super::recording::Assembled;
use super::{Level, damage};
use crate::limits::Budget;
use crate::quakeworld::playback;
use crate::{Format, MAX_DEMO_BYTES, Warnings, gzip};
use fragmime_core::quakeworld::{LIGHTNING_GUN, ROCKET_LAUNCHER};
use fragmime_core::{Cause, Event, EventKind, PlayerId, Viewpoint};
use fragmime_testkit::corpus;
use std::collections::BTreeMap;

fn corpus_levels() -> impl Iterator<Item = Level> {
    corpus::files("quakeworld/demos").into_iter().flat_map(|path| {
        let (packed, warnings) = (corpus::read(path), &mut Warnings::default());
        let bytes = gzip::unpack(&packed, MAX_DEMO_BYTES, warnings).unwrap();
        let budget = Budget::new(packed.len(), bytes.len());
        playback::levels(&bytes, Format::of(&bytes).unwrap(), budget, warnings).unwrap()
    })
}

#[derive(Debug, Default)]
struct Score {
    stated: u32,
    inferred: u32,
    agreed: u32,
}

/// By the name of the weapon.
#[derive(Debug, Default)]
struct Scores(BTreeMap<&'static str, Score>);

/// One player's weapon hurting another player.
fn key(event: &Event) -> Option<(u32, (PlayerId, PlayerId, &'static str))> {
    match event.kind {
        EventKind::Damage {
            victim,
            attacker: Some(attacker),
            cause: Cause::Weapon(weapon),
            ..
        } if attacker != victim => Some((event.time_ms, (attacker, victim, name(weapon)))),
        _ => None,
    }
}

fn name(weapon: fragmime_core::WeaponId) -> &'static str {
    fragmime_core::Game::QuakeWorld.weapon(weapon).name
}

impl Scores {
    /// Hits agree when attacker, victim and weapon are the same, and the times within 0.1 s.
    fn add(&mut self, stated: &[Event], inferred: &[Event]) {
        let mut open: Vec<_> = inferred.iter().filter_map(key).collect();
        open.iter().for_each(|(_, who)| self.0.entry(who.2).or_default().inferred += 1);
        for (time_ms, who) in stated.iter().filter_map(key) {
            let found =
                open.iter().position(|other| other.1 == who && other.0.abs_diff(time_ms) <= 100);
            let score = self.0.entry(who.2).or_default();
            score.stated += 1;
            score.agreed += u32::from(found.map(|row| open.remove(row)).is_some());
        }
    }

    fn check(&self, title: &str, least: f32) {
        for (&weapon, score) in &self.0 {
            let [recall, precision] =
                [score.stated, score.inferred].map(|all| score.agreed as f32 / all as f32);
            println!(
                "{title}, {weapon}: {} hits, {recall:.3} found, {precision:.3} right",
                score.stated
            );
        }
        for score in [ROCKET_LAUNCHER, LIGHTNING_GUN].map(|weapon| &self.0[name(weapon)]) {
            let share = score.agreed as f32 / score.stated.max(score.inferred) as f32;
            assert!(score.stated > 100 && share >= least, "{title}: {score:?}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn inferred_hits_agree_with_stated_ones() {
    let [mut felt, mut seen, mut seen_in_person] = <[Scores; 3]>::default();
    for level in corpus_levels() {
        let Assembled { recording, notes, cast, .. } = level.assemble().unwrap();
        let scene = damage::scene(&recording, &notes, &cast);
        let hits = scene.hits();
        if !notes.damage.is_empty() && recording.variant.is_none() {
            let stated = damage::recorded(&scene);
            felt.add(&stated, &damage::felt(&scene, &hits));
            seen.add(&stated, &damage::seen(&recording, &hits, |_, _| true));
        } else if let Viewpoint::FirstPerson(recorder) = recording.viewpoint {
            let on_recorder = damage::seen(&recording, &hits, |_, hit| hit.victim == recorder);
            seen_in_person.add(&damage::felt(&scene, &hits), &on_recorder);
        }
    }
    felt.check("felt, against records", 0.98);
    seen.check("seen, against records", 0.85);
    seen_in_person.check("seen with velocities, against felt", 0.85);
}

#[test]
#[ignore = "needs the corpus"]
fn inferred_sequence_offsets_are_the_stated_ones() {
    let mut compared = 0;
    for level in corpus_levels() {
        let (Some(stated), Some(seat)) = (level.exchange.latest.stated_offset, level.recorder)
        else {
            continue;
        };
        let player = &level.roster.seats[seat.0].player;
        if !player.track.is_empty() {
            assert_eq!(
                level.exchange.latest.inferred_offset(player, level.settings.physics),
                Some(stated)
            );
            compared += 1;
        }
    }
    println!("{compared} offsets agree");
    assert!(compared > 50);
}
