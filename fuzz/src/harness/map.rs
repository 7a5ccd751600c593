use super::{Berserker, one_in, play, rules};
use fragmime_core::{Agent, Game, Vec3};
use fragmime_scripted::scripted;
use fragmime_world::{Hull, Space, World};
use std::hint::black_box;

pub fn run(bytes: &[u8]) -> bool {
    black_box(fragmime_net::map_checksum(bytes));
    let Ok(world) = World::load(bytes, "map") else { return false };
    // Text serves both games.
    let game = Game::ALL[usize::from(one_in(2, bytes))];
    let world = world.under(game).unwrap_or(&world);
    trace_across(world);
    black_box((world.faces(), world.floors()));
    // A scripted player begins by trying every square of the floor.
    let is_small = world.bounds().size().max_element() < 1500.0;
    let scripted = (is_small && one_in(31, bytes))
        .then(|| scripted("rocketeer", world, rules(world.game()), 0));
    let agents: [Box<dyn Agent>; 2] =
        [Box::new(Berserker), scripted.flatten().unwrap_or(Box::new(Berserker))];
    black_box(play(world, agents, 1000));
    true
}

fn trace_across(world: &World) {
    let (bounds, solids) = (world.bounds(), world.layout().solids(&[]));
    let space = Space { world, solids: &solids };
    for hull in [Hull::Point, Hull::Player, Hull::Crouched] {
        for end in [bounds.min, bounds.max, bounds.centre() + Vec3::ONE] {
            let trace = space.trace(hull, bounds.centre(), end);
            assert!((0.0..=1.0).contains(&trace.fraction) && trace.end.is_finite(), "{trace:?}");
            black_box((world.contents(end), world.current(end), world.is_sky(trace.end)));
        }
    }
}
