//! A puppet's drill teaches a rocket jump to a ledge that nothing else reaches.

use crate::{Puppet, bot_from, brush, room_with};
use fragmime_arena::{MatchSettings, Start, play_alone};
use fragmime_bot::Bot;
use fragmime_core::quakeworld::{AXE, ROCKET_LAUNCHER, ROCKETS};
use fragmime_core::{
    Agent, Angles, Body, Command, Game, Inventory, Observation, PlayerId, Recording, Rules, Vec3,
};
use fragmime_nav::EdgeKind;
use fragmime_world::World;
use std::sync::LazyLock;

const RULES: Rules = Rules { game: Game::QuakeWorld, mode: 1, teams: false, powerups: true };
/// A player's height when on the ledge.
const LEDGE_Z: f32 = 184.0;
const ON_THE_LEDGE: Vec3 = Vec3::new(400.0, 0.0, LEDGE_Z);

static WORLD: LazyLock<World> = LazyLock::new(room);
static DRILLED: LazyLock<Bot> = LazyLock::new(|| bot_from(&WORLD, &[stroll(), drill()]));

/// Its floor is at 0, and east of x = 256 at 160.
fn room() -> World {
    room_with(&brush(([256, -384, 0], [768, 384, 160])), "")
}

fn start(x: f32, y: f32, yaw: f32, health: i16, rockets: u16) -> Start {
    let weapons = [AXE, ROCKET_LAUNCHER].into_iter().collect();
    let mut inventory = Inventory { health, weapons, weapon: AXE, ..Inventory::default() };
    inventory.ammo[usize::from(ROCKETS.0)] = rockets;
    Start { body: Body::at(Vec3::new(x, y, 24.125)), view: Angles::new(0.0, yaw), inventory }
}

fn play(agent: impl Agent, start: Start, duration_ms: u32) -> Recording {
    let settings = MatchSettings { rules: RULES, duration_ms, seed: 1 };
    play_alone(&WORLD, &settings, agent, &start).unwrap()
}

/// Criss-crosses the floor.
fn stroll() -> Recording {
    let corners = [
        (150.0, 250.0),
        (-650.0, 250.0),
        (150.0, -250.0),
        (-650.0, -250.0),
        (150.0, 0.0),
        (-650.0, 0.0),
    ];
    let mut corners = corners.map(|(x, y)| Vec3::new(x, y, 24.0));
    let walk = |seen: &Observation| {
        if corners[0].distance(seen.body.origin) < 40.0 {
            corners.rotate_left(1);
        }
        Command { forward: 400, ..Command::idle(Angles::along(corners[0] - seen.body.origin)) }
    };
    play(Puppet(walk), start(-600.0, 0.0, 0.0, 100, 0), 65_000)
}

/// Runs east looking down, and jumps and fires before the ledge.
fn drill() -> Recording {
    let jump = |seen: &Observation| {
        let origin = seen.body.origin;
        let now = origin.x > 40.0 && origin.z < 30.0;
        let run = Command { forward: 400, ..Command::idle(Angles::new(80.0, 0.0)) };
        Command { jump: now, fire: now, weapon: Some(ROCKET_LAUNCHER), ..run }
    };
    play(Puppet(jump), start(-300.0, 0.0, 0.0, 100, 1), 3000)
}

/// Whether the drilled bot gets to `goal`, and the health that it has lost.
fn send(start: Start, goal: Vec3, seed: u64) -> (bool, i16) {
    let stage = DRILLED.stage(&WORLD, RULES).unwrap();
    let mut player = stage.player(seed);
    player.send_to(goal);
    let recording = play(player, start, 7000);
    let player = recording.player(PlayerId(0));
    let arrived = player.track.origin.iter().any(|it| it.distance(goal) < 64.0);
    let health = player.inventory.inventory.last().unwrap().health;
    (arrived, start.inventory.health - health)
}

#[test]
fn the_drill_is_what_teaches_the_jump() {
    let knows =
        |bot: &Bot| bot.maps[0].graph.edges.iter().any(|edge| edge.kind == EdgeKind::RocketJump);
    assert!(knows(&DRILLED) && !knows(&bot_from(&WORLD, &[stroll()])));
}

#[test]
fn with_a_rocket_and_health_it_jumps_from_wherever_it_starts() {
    let starts = [(-300.0, 0.0, 0.0), (-600.0, 200.0, 170.0), (150.0, -250.0, -80.0)];
    for (seed, (x, y, yaw)) in (0..).zip(starts) {
        let (arrived, hurt) = send(start(x, y, yaw, 200, 1), ON_THE_LEDGE, seed);
        assert!(arrived && hurt > 0, "from {x} {y}: {arrived}, {hurt}");
    }
}

#[test]
fn short_of_either_it_does_not_try() {
    for (health, rockets) in [(200, 0), (70, 5)] {
        let start = start(-300.0, 0.0, 0.0, health, rockets);
        let stage = DRILLED.stage(&WORLD, RULES).unwrap();
        let mut player = stage.player(0);
        player.send_to(ON_THE_LEDGE);
        let watch = |seen: &Observation| {
            let command = player.act(seen);
            assert!(player.decisions().iter().all(|bid| bid.reason != "a rocket jump"));
            assert!(seen.body.origin.z < LEDGE_Z && seen.damage.is_none());
            command
        };
        play(Puppet(watch), start, 7000);
    }
}

#[test]
fn it_does_not_jump_where_it_can_walk() {
    let (arrived, hurt) = send(start(-600.0, 0.0, 0.0, 200, 5), Vec3::new(150.0, 0.0, 24.0), 0);
    assert!(arrived && hurt == 0, "{arrived}, {hurt}");
}

#[test]
fn it_gets_away_from_a_node_that_no_edge_leaves() {
    let (mut bot, start) = (DRILLED.clone(), start(-600.0, 0.0, 0.0, 200, 0));
    let graph = &mut bot.maps[0].graph;
    let is_near =
        Vec::from_iter(graph.nodes.iter().map(|it| it.origin.distance(start.body.origin) < 80.0));
    graph.edges.retain(|edge| !is_near[edge.from.index()]);
    let stage = bot.stage(&WORLD, RULES).unwrap();
    let (mut player, goal) = (stage.player(0), Vec3::new(150.0, 0.0, 24.0));
    player.send_to(goal);
    let played = play(player, start, 7000);
    assert!(is_near.contains(&true));
    assert!(played.player(PlayerId(0)).track.origin.iter().any(|it| it.distance(goal) < 64.0));
}
