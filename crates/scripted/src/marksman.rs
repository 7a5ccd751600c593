//! A scripted gun for somebody else's feet: a sparring partner who both holds a map and aims sharply.

use super::gunner::Gunner;
use super::style::Style;
use super::view::Head;
use fragmime_core::{Command, Observation, Rules};
use fragmime_world::{Space, World};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

pub struct Marksman<'a> {
    world: &'a World,
    gunner: Gunner,
    head: Head,
    random: Xoshiro256PlusPlus,
}

impl<'a> Marksman<'a> {
    /// `skill` is as for [`scripted_at`](crate::scripted_at). It prefers rockets.
    pub fn new(skill: f32, world: &'a World, rules: Rules, seed: u64) -> Self {
        let gunner = Gunner::new(rules, Style::MARKSMAN.at(skill));
        Self { world, gunner, head: Head::default(), random: SeedableRng::seed_from_u64(seed) }
    }

    /// `command` with its own view, trigger and weapon, while it has somebody to fight.
    pub fn overrule(&mut self, seen: &Observation, command: Command) -> Command {
        if !seen.alive || seen.relocated {
            self.gunner.forget();
        }
        let solids = self.world.layout().solids(&seen.mover_offsets);
        let space = Space { world: self.world, solids: &solids };
        let aim = self.gunner.aim(seen, space, None, &mut self.random);
        let Some(aim) = aim.filter(|_| seen.alive && self.gunner.is_fighting()) else {
            self.head = Head::default();
            return command;
        };
        let view = self.head.turn(seen, aim.view, true);
        let fire = self.gunner.should_fire(seen, space, aim, view);
        Command { view, fire, weapon: Some(self.gunner.weapon()), ..command }
    }
}
