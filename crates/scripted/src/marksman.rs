//! A scripted gun on somebody else's feet: a sparring partner who both holds a map and aims sharply.
//!
//! It is told where its rival is. One that could be taken by surprise would teach little but surprise.

use super::gunner::Gunner;
use super::style::Style;
use super::view::Head;
use fragmime_core::{Angles, Command, Observation, Rules, SeenPlayer, Vec2};
use fragmime_world::{Space, World};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// It faces a rival who is nearer than this, through walls too.
const ALERT_RANGE: f32 = 900.0;

pub struct Marksman<'a> {
    world: &'a World,
    rules: Rules,
    gunner: Gunner,
    head: Head,
    /// Where the feet think that they look, while the gun has the view.
    feet_view: Option<Angles>,
    random: Xoshiro256PlusPlus,
}

impl<'a> Marksman<'a> {
    /// `skill` is as for [`scripted_at`](crate::scripted_at). Within `rocket_range` it prefers rockets, and beyond it beams.
    pub fn new(skill: f32, rocket_range: f32, world: &'a World, rules: Rules, seed: u64) -> Self {
        Self {
            world,
            rules,
            gunner: Gunner::new(rules, Style { rocket_range, ..Style::BASELINE.at(skill) }),
            head: Head::default(),
            feet_view: None,
            random: SeedableRng::seed_from_u64(seed),
        }
    }

    /// The command of `feet`, with its own view, trigger and weapon while `rival` is near.
    pub fn act(
        &mut self,
        seen: &Observation,
        rival: Option<SeenPlayer>,
        feet: impl FnOnce(&Observation) -> Command,
    ) -> Command {
        if !seen.alive || seen.relocated {
            self.gunner.forget();
            (self.head, self.feet_view) = Default::default();
        }
        let mut told =
            Observation { view: self.feet_view.take().unwrap_or(seen.view), ..seen.clone() };
        let command = feet(&told);

        let solids = self.world.layout().solids(&seen.mover_offsets);
        let space = Space { world: self.world, solids: &solids };
        let eye = self.rules.game.eye(seen.body.origin);
        if told.players.iter().all(|it| it.teammate) {
            told.players.extend(rival.filter(|it| space.is_clear(eye, it.origin)));
        }
        let aim = self.gunner.aim(&told, space, None, &mut self.random);
        let aim = aim.filter(|_| self.gunner.is_fighting());
        // Feet that fire at nobody may be making a rocket jump, and swimming takes the view.
        let lurks = seen.alive && !command.fire && !seen.body.is_swimming();
        let near = rival.map(|it| it.origin - eye).filter(|it| lurks && it.length() < ALERT_RANGE);
        let Some(wanted) = aim.map(|it| it.view).or(near.map(Angles::along)) else {
            self.head = Head::default();
            return command;
        };
        self.feet_view = Some(command.view);
        let view = self.head.turn(seen, wanted, true);
        let Some(aim) = aim else { return facing(command, view) };
        let fire = self.gunner.should_fire(seen, space, aim, view);
        Command { fire, weapon: Some(self.gunner.weapon()), ..facing(command, view) }
    }
}

/// The same push of the keys, from another view.
fn facing(command: Command, view: Angles) -> Command {
    let turn = Vec2::from_angle(command.view.turn_to(view).yaw.to_radians());
    let keys = turn.rotate(Vec2::new(command.forward.into(), command.side.into())).round();
    Command { view, forward: keys.x as i16, side: keys.y as i16, ..command }
}
