use super::{millrace, one_in, play, rules};
use flate2::{Compression, write::GzEncoder};
use fragmime_bot::{Bot, Config};
use fragmime_core::{Agent, Command, Game, Observation};
use fragmime_scripted::scripted;
use fragmime_waypoints::Waypoints;
use std::hint::black_box;
use std::io::Write;
use std::sync::LazyLock;

pub const FIXTURE: &[u8] = include_bytes!("../../../crates/bot/tests/fixtures/version-1.mime");
/// The signature and the version.
pub const HEADER_BYTES: usize = 12;
const SCENE_TICKS: usize = 20;

pub fn config(bytes: &[u8]) -> bool {
    Config::from_toml(&fragmime_core::decode_text(bytes)).map_err(|error| error.to_string()).is_ok()
}

/// The input is what a bot file of either version holds inside its compression.
pub fn body(bytes: &[u8]) -> bool {
    let open = |version: u32| {
        let header = [&FIXTURE[..HEADER_BYTES - 4], &version.to_le_bytes()].concat();
        let mut packer = GzEncoder::new(header, Compression::none());
        packer.write_all(bytes).unwrap();
        Bot::from_bytes(&packer.finish().unwrap()).ok()
    };
    let Some(bot) = open(2).or_else(|| open(1)) else { return false };
    let game = bot.rules.game;
    if one_in(64, bytes) {
        let (map, graph) = (bot.map().into(), bot.maps[0].graph.clone());
        black_box(Waypoints { game, map, graph, states: bot.fields() }.to_json());
    }
    let Ok(stage) = bot.stage(millrace(game), bot.rules) else { return false };
    let mut player = stage.player(bytes.len() as u64);
    for seen in SCENES.iter().filter(|_| game == Game::QuakeWorld) {
        black_box(player.act(seen));
    }
    black_box(player.decisions());
    true
}

/// A spawn, a fight and a death, which a match as short as this would not hold.
static SCENES: LazyLock<Vec<Observation>> = LazyLock::new(|| {
    let (world, mut seen) = (millrace(Game::QuakeWorld), Vec::new());
    // The zapper wins most fights on this arena.
    let [loser, winner] =
        ["rocketeer", "zapper"].map(|it| scripted(it, world, rules(world.game()), 0).unwrap());
    play(world, [Box::new(Spy(loser, &mut seen)), winner], 120_000).unwrap();
    let fight = seen.iter().position(|it| it.fired.is_some() && !it.players.is_empty()).unwrap();
    let death = fight + seen[fight..].iter().position(|it| !it.alive).unwrap();
    [&seen[..SCENE_TICKS], &seen[fight - SCENE_TICKS..fight + SCENE_TICKS], &seen[death..][..2]]
        .concat()
});

struct Spy<'a>(Box<dyn Agent>, &'a mut Vec<Observation>);

impl Agent for Spy<'_> {
    fn act(&mut self, seen: &Observation) -> Command {
        self.1.push(seen.clone());
        self.0.act(seen)
    }
}
