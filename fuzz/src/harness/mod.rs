//! Each harness reads its input as the program would, and then goes a short way on with it.

pub mod bot;
pub mod demo;
pub mod fight;
pub mod map;
pub mod net;
pub mod waypoints;

use fragmime_arena::{Entrant, MatchSettings, play_match};
use fragmime_core::{Agent, Angles, Command, Game, Observation, Recording, Rules, WeaponId};
use fragmime_world::World;
use std::sync::LazyLock;

/// The map of the bot that the tests keep.
pub fn millrace(game: Game) -> &'static World {
    static WORLD: LazyLock<World> = LazyLock::new(|| {
        World::load(include_bytes!("../../../maps/millrace.map"), "millrace").unwrap()
    });
    WORLD.under(game).unwrap()
}

pub fn rules(game: Game) -> Rules {
    let mode = if game == Game::QuakeWorld { 3 } else { 1 };
    Rules { game, mode, teams: false, powerups: true }
}

pub fn play<'a>(
    world: &World,
    agents: impl IntoIterator<Item = Box<dyn Agent + 'a>>,
    duration_ms: u32,
) -> Option<Recording> {
    let entrant = |(name, agent)| Entrant { name: format!("p{name}"), team: String::new(), agent };
    let settings = MatchSettings { rules: rules(world.game()), duration_ms, seed: 0 };
    play_match(world, &settings, (0..).zip(agents).map(entrant).collect(), &mut |_| {}).ok()
}

/// True for one input in `count`: what is slow is not done every time.
fn one_in(count: u32, bytes: &[u8]) -> bool {
    let mut digest = flate2::Crc::new();
    digest.update(bytes);
    digest.sum().is_multiple_of(count)
}

/// Runs in a curve, jumping and firing. It needs no survey of the map.
struct Berserker;

impl Agent for Berserker {
    fn act(&mut self, seen: &Observation) -> Command {
        let (view, beat) = (Angles::new(10.0, seen.view.yaw + 2.0), seen.time_ms / 200);
        let (jump, weapon) = (beat % 2 == 1, Some(WeaponId((beat % 8) as u8)));
        Command { forward: 400, fire: true, jump, weapon, ..Command::idle(view) }
    }
}
