//! Quake II's own ways: under a wall through a duct, and up a ladder.

use crate::{Puppet, bot_from, brush, room_with};
use fragmime_arena::{MatchSettings, Start, play_alone};
use fragmime_bot::{Bot, Layer};
use fragmime_core::{
    Agent, Angles, Body, Command, Game, Observation, PlayerId, Recording, Rules, Vec3, quake2,
};
use fragmime_world::World;
use std::sync::LazyLock;

const RULES: Rules =
    Rules { game: Game::Quake2, mode: quake2::ORDINARY, teams: false, powerups: true };
const ON_THE_TOWER: Vec3 = Vec3::new(600.0, 0.0, 344.0);
const BEHIND_THE_WALL: Vec3 = Vec3::new(-600.0, 0.0, 24.0);

static WORLD: LazyLock<World> = LazyLock::new(|| {
    let ladder = brush(([396, -40, 0], [400, 40, 320])).replace("stone", "ladder");
    let tower = brush(([400, -384, 0], [768, 384, 320]));
    let wall = [
        ([-400, -384, 0], [-300, -48, 640]),
        ([-400, 48, 0], [-300, 384, 640]),
        ([-400, -48, 40], [-300, 48, 640]),
    ];
    let shard = "{ \"classname\" \"item_armor_shard\" \"origin\" \"-700 300 16\" }";
    room_with(&(ladder + &tower + &wall.map(brush).concat()), shard)
});

/// From rounds of the room, as a demo shows them: ten times a second, and without commands.
static BOT: LazyLock<Bot> = LazyLock::new(|| {
    let mut stops = [
        (200.0, 0.0),
        (600.0, 0.0),
        (600.0, 250.0),
        (200.0, 250.0),
        (-200.0, 250.0),
        (-200.0, 0.0),
        (-600.0, 0.0),
        (-200.0, 0.0),
        (-200.0, -250.0),
        (200.0, -250.0),
    ];
    let rounds = |seen: &Observation| {
        let Body { origin, on_ladder, .. } = seen.body;
        let way = Vec3::new(stops[0].0, stops[0].1, origin.z) - origin;
        if way.length() < 24.0 {
            stops.rotate_left(1);
        }
        let view = Angles::new(if on_ladder { -30.0 } else { 0.0 }, Angles::along(way).yaw);
        let up = if (-430.0..-270.0).contains(&origin.x) { -400 } else { 0 };
        Command { forward: 400, up, ..Command::idle(seen.view.lerp(view, 0.2)) }
    };
    let demo = fragmime_demo::write(&play(Puppet(rounds), 0.0, 0.0, 90_000)).unwrap();
    bot_from(&WORLD, &fragmime_demo::read(&demo).unwrap().levels)
});

fn play(agent: impl Agent, x: f32, y: f32, duration_ms: u32) -> Recording {
    let body = Body::at(Vec3::new(x, y, 24.125));
    let start = Start { body, view: Angles::default(), inventory: quake2::starting_inventory() };
    play_alone(&WORLD, &MatchSettings { rules: RULES, duration_ms, seed: 1 }, agent, &start)
        .unwrap()
}

#[test]
fn it_climbs_and_crawls_with_the_demos_movement_and_by_steering_alone() {
    for bot in [BOT.clone(), BOT.clone().without(&[Layer::Motion])] {
        let stage = bot.stage(&WORLD, RULES).unwrap();
        for (seed, (x, y)) in (0..).zip([(0.0, 0.0), (-200.0, 250.0), (200.0, -250.0)]) {
            for goal in [ON_THE_TOWER, BEHIND_THE_WALL] {
                let mut player = stage.player(seed);
                player.send_to(goal);
                let recording = play(player, x, y, 15_000);
                let path = &recording.player(PlayerId(0)).track.origin;
                let end = path.last();
                assert!(
                    path.iter().any(|it| it.distance(goal) < 80.0),
                    "{x} {y} to {goal}: {end:?}"
                );
            }
        }
    }
}
