//! Tries a run in the physics until it is known whether it can be relied on.

use super::{Attempt, Skill, Timing};
use fragmime_core::{Angles, Body, Vec2};
use fragmime_learn::Rng;
use fragmime_nav::Simulator;
use fragmime_world::Hull;
use rand::Rng as _;

const APPROACHES: usize = 4;
const APPROACH_TRIES: usize = 80;

/// How hard to try.
#[derive(Clone, Copy)]
pub struct Patience {
    /// From a standstill at the start.
    pub first_tries: usize,
    /// Of every search.
    pub rounds: usize,
}

/// The skill, if it works from a standstill at its start and then from all but one of some careless approaches.
/// The movement steps that this takes are added to `effort`.
pub fn master(
    mut skill: Skill,
    Simulator { space, movement }: Simulator,
    Patience { first_tries, rounds }: Patience,
    effort: &mut usize,
    rng: &mut Rng,
) -> Option<Skill> {
    let start = skill.start;
    let mut search = |skill: &Skill, offset: Vec2, view, tries, rng: &mut Rng| -> Option<Timing> {
        let body = Body::at(space.trace(Hull::Player, start, start + offset.extend(0.0)).end);
        let attempt = Attempt { skill, movement, space, body, view, reload_ticks: 0 };
        (0..rounds).find_map(|_| {
            let search = attempt.search(tries, rng);
            *effort += search.effort;
            Some(search.found?.0)
        })
    };
    skill.timings = vec![search(&skill, Vec2::ZERO, skill.frames[0].view, first_tries, rng)?];
    let mut failures = 0;
    for _ in 0..APPROACHES {
        let offset = Vec2::from_angle(rng.gen_range(0.0..std::f32::consts::TAU)) * 16.0;
        let view = Angles::new(0.0, rng.gen_range(-180.0..180.0));
        match search(&skill, offset, view, APPROACH_TRIES, rng) {
            Some(timing) => skill.remember(timing),
            None if failures == 0 => failures += 1,
            None => return None,
        }
    }
    Some(skill)
}
