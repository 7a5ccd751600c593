//! Matches: a loop and a recorder that know no game, deathmatch, and a rulebook for each game.

mod deathmatch;
mod environment;
mod play;
mod quake2;
mod quakeworld;
mod recorded_match;
mod recorder;
mod settings;

pub use environment::{Environment, sanitised};
pub use play::{play_alone, play_match};
pub use recorded_match::RecordedMatch;
pub use settings::{
    Entrant, MAX_DURATION_MS, MatchError, MatchSettings, PLAYER_LIMITS, Seat, Start,
};

use crate::perception::{Scene, Viewer};
use deathmatch::{Deathmatch, Rulebook};
use fragmime_core::{Angles, Command, Event, Game, PlayerId, Recording, Vec3, WeaponId};
use fragmime_world::{Space, World};
use quake2::Quake2;
use quakeworld::QuakeWorld;

/// One game's rules, at work on one match.
trait Simulation: Send {
    /// Before the first tick, puts a player elsewhere than where they spawned.
    fn place(&mut self, player: PlayerId, start: &Start);

    /// Runs one tick, given a sound command for each player.
    fn advance(&mut self, commands: &[Command]);

    /// What happened in the last tick, or at the start.
    fn events(&self) -> &[Event];

    fn viewer(&self, player: PlayerId) -> Viewer;

    /// Brings `scene` up to date.
    fn describe(&self, scene: &mut Scene);
}

/// Starts the match whose rules, physics and players `header` gives.
fn simulation<'a>(world: &'a World, header: &Recording, seed: u64) -> Box<dyn Simulation + 'a> {
    match header.rules.game {
        Game::QuakeWorld => Box::new(Deathmatch::<QuakeWorld>::new(world, header, seed)),
        Game::Quake2 => Box::new(Deathmatch::<Quake2>::new(world, header, seed)),
    }
}

/// The deathmatch modes that the arena plays.
pub fn modes(game: Game) -> &'static [u8] {
    match game {
        Game::QuakeWorld => QuakeWorld::TABLE.modes,
        Game::Quake2 => Quake2::TABLE.modes,
    }
}

/// The damage and the added velocity that an explosion gives a player, if nothing shields them.
///
/// `explosion` is where the projectile burst, and `own` says that the player fired it.
pub fn blast_push(
    game: Game,
    weapon: WeaponId,
    explosion: Vec3,
    victim_origin: Vec3,
    own: bool,
) -> (f32, Vec3) {
    let push = match game {
        Game::QuakeWorld => deathmatch::blast_push::<QuakeWorld>,
        Game::Quake2 => deathmatch::blast_push::<Quake2>,
    };
    push(game, weapon, explosion, victim_origin, own)
}

/// Where a missile fired from `origin` hits the scenery, and how many ticks after the one that fires it.
pub fn missile_flight(
    game: Game,
    weapon: WeaponId,
    origin: Vec3,
    view: Angles,
    space: Space,
) -> Option<(Vec3, usize)> {
    let flight = match game {
        Game::QuakeWorld => deathmatch::missile_flight::<QuakeWorld>,
        Game::Quake2 => deathmatch::missile_flight::<Quake2>,
    };
    flight(game, weapon, origin, view, space)
}
