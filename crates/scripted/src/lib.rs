//! Scripted players: the teachers of the bundled recordings, and a baseline to measure against.
//!
//! They know the map, as a regular player would, and everything else only through observations.
//! The [`Marksman`], who only spars in practice, is told more.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.

mod goals;
mod gunner;
mod keys;
mod marksman;
mod pilot;
mod routes;
mod style;
#[cfg(test)]
mod tests;
mod view;

pub use marksman::Marksman;

use fragmime_core::{Agent, Command, Observation, Rules};
use fragmime_world::World;
use goals::Goals;
use gunner::Gunner;
use pilot::{Manner, Pilot};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::ops::Range;
use style::{STYLES, Style};
use view::Head;

const NAMES: [&str; STYLES.len()] = [STYLES[0].name, STYLES[1].name, STYLES[2].name];
const DODGE_MS: Range<u32> = 300..800;
const RESPAWN_CLICK_MS: u32 = 300;

pub fn scripted_names() -> &'static [&'static str] {
    &NAMES
}

/// `None` if `name` is not one of [`scripted_names`].
pub fn scripted<'a>(
    name: &str,
    world: &'a World,
    rules: Rules,
    seed: u64,
) -> Option<Box<dyn Agent + 'a>> {
    scripted_at(1.0, name, world, rules, seed)
}

/// With its reaction time and its error of aim divided by `skill`.
pub fn scripted_at<'a>(
    skill: f32,
    name: &str,
    world: &'a World,
    rules: Rules,
    seed: u64,
) -> Option<Box<dyn Agent + 'a>> {
    let style = STYLES.iter().find(|style| style.name == name)?;
    let pilot = Pilot::new(world);
    Some(Box::new(Scripted {
        style,
        goals: Goals::new(world, rules, style, &pilot.routes),
        pilot,
        gunner: Gunner::new(rules, style.at(skill)),
        head: Head::default(),
        random: Xoshiro256PlusPlus::seed_from_u64(seed),
        dodge_degrees: style.dodge_degrees,
        dodge_until_ms: 0,
    }))
}

struct Scripted<'a> {
    style: &'static Style,
    goals: Goals<'a>,
    pilot: Pilot<'a>,
    gunner: Gunner,
    head: Head,
    random: Xoshiro256PlusPlus,
    dodge_degrees: f32,
    dodge_until_ms: u32,
}

impl Agent for Scripted<'_> {
    fn act(&mut self, seen: &Observation) -> Command {
        if !seen.alive || seen.relocated {
            self.head = Head::default();
            self.pilot.relocate();
            self.gunner.forget();
        }
        if !seen.alive {
            let fire = seen.time_ms / RESPAWN_CLICK_MS % 2 == 1;
            return Command { fire, ..Command::idle(seen.view) };
        }
        self.pilot.locate(seen);
        let is_loitering = self.pilot.follower.is_loitering;
        let goal = self.goals.choose(seen, &self.pilot.routes, self.pilot.node(), is_loitering);
        self.pilot.follow(seen, goal, self.gunner.is_fighting());
        let space = self.pilot.space();
        let aim = self.gunner.aim(seen, space, self.pilot.follower.shot, &mut self.random);
        let wanted = aim.map_or_else(|| self.pilot.gaze(seen), |aim| aim.view);
        let view = self.head.turn(seen, wanted, aim.is_some());
        let fire = aim.is_some_and(|aim| self.gunner.should_fire(seen, space, aim, view));
        let manner = Manner { hops: self.style.hops, dodge_degrees: self.dodge(seen.time_ms) };
        let weapon = Some(self.gunner.weapon()).filter(|&it| it != seen.inventory.weapon);
        Command { fire, weapon, ..self.pilot.drive(seen, view, manner) }
    }
}

impl Scripted<'_> {
    /// Weaves left and right while there is a fight.
    fn dodge(&mut self, now_ms: u32) -> Option<f32> {
        if now_ms >= self.dodge_until_ms {
            self.dodge_degrees = -self.dodge_degrees;
            self.dodge_until_ms = now_ms + self.random.gen_range(DODGE_MS);
        }
        self.gunner.is_fighting().then_some(self.dodge_degrees)
    }
}
