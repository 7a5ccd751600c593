use super::*;
use fragmime_core::{Angles, Vec3, quakeworld::PLAYER_BOX};
use fragmime_testkit::hall;
use fragmime_world::{Hull, Solid, World};
use proptest::{prelude::*, test_runner::RngSeed};
use std::sync::LazyLock;

static HALL: LazyLock<World> = LazyLock::new(hall);

fn space() -> Space<'static> {
    Space { world: &HALL, solids: &[] }
}

fn physics() -> Box<dyn Movement> {
    movement(Game::QuakeWorld, Physics::default())
}

fn standing(x: f32, y: f32, floor: f32) -> Body {
    let mut body = Body::at(Vec3::new(x, y, floor + 24.5));
    physics().settle(&mut body, space());
    body
}

fn idle() -> Command {
    Command::idle(Angles::default())
}

fn east() -> Command {
    Command { forward: 400, ..idle() }
}

fn hold(body: &mut Body, command: Command, ticks: usize) -> Vec<(Body, StepOutcome)> {
    let physics = physics();
    let tick = |_| {
        let outcome = physics.step(body, &command, space());
        (*body, outcome)
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn running_reaches_full_speed_and_friction_stops_it() {
    let mut body = standing(0.0, -200.0, 0.0);
    let run = hold(&mut body, east(), 40);
    assert!((run[0].0.speed() - 41.6).abs() < 0.01);
    assert!((body.speed() - 320.0).abs() < 0.01 && body.on_ground);
    hold(&mut body, idle(), 50);
    assert_eq!(body.velocity, Vec3::ZERO);
}

#[test]
fn a_held_key_jumps_once() {
    let flight = hold(&mut standing(0.0, 0.0, 0.0), Command { jump: true, ..idle() }, 120);
    let peak = flight.iter().map(|(body, _)| body.origin.z - 24.0).fold(0.0, f32::max);
    assert!((43.0..45.0).contains(&peak), "{peak}");
    assert_eq!(flight.iter().filter(|(_, outcome)| outcome.jumped).count(), 1);
    let landings: Vec<_> = flight.iter().filter_map(|(_, outcome)| outcome.landing_speed).collect();
    assert!(matches!(landings[..], [speed] if (245.0..275.0).contains(&speed)), "{landings:?}");
}

#[test]
fn strafing_in_the_air_gains_speed() {
    let mut body = Body { velocity: Vec3::X * 320.0, ..Body::at(Vec3::Z * 300.0) };
    for _ in 0..40 {
        let view = Angles::new(0.0, Angles::along(body.velocity).yaw);
        hold(&mut body, Command { side: 400, ..Command::idle(view) }, 1);
    }
    assert!((body.speed() - (320f32.powi(2) + 40.0 * 900.0).sqrt()).abs() < 0.1);
}

#[test]
fn a_step_is_climbed_and_a_ledge_takes_a_jump() {
    let mut body = standing(400.0, 128.0, 0.0);
    assert!(hold(&mut body, east(), 60).iter().all(|(_, outcome)| !outcome.bumped));
    assert!((body.origin.z - 40.0).abs() < 0.1 && body.speed() > 319.0);

    let mut body = standing(400.0, 384.0, 0.0);
    assert!(hold(&mut body, east(), 60)[59].1.bumped && body.origin.x < 496.0);
    hold(&mut body, Command { jump: true, ..east() }, 60);
    assert!((body.origin.z - 64.0).abs() < 0.1);
}

#[test]
fn friction_doubles_before_a_drop() {
    let loss = |x| {
        let mut body = Body { velocity: Vec3::NEG_X * 200.0, ..standing(x, 640.0, 200.0) };
        hold(&mut body, idle(), 1);
        200.0 - body.speed()
    };
    assert!((loss(600.0) - 10.4).abs() < 0.01 && (loss(505.0) - 20.8).abs() < 0.01);
}

#[test]
fn a_swimmer_sinks_rises_and_leaps_onto_the_bank() {
    let mut body = Body::at(Vec3::new(-600.0, 0.0, -60.0));
    let sinking = hold(&mut body, idle(), 30);
    assert!(body.water_level == 3 && body.velocity.z < -20.0);
    assert_eq!(sinking[29].1.liquid, Contents::Water);
    let swim = hold(&mut body, Command { jump: true, ..east() }, 200);
    assert!(swim.iter().any(|(body, _)| body.water_jump_s > 0.0));
    assert!(body.origin.x > -512.0 && body.water_level == 0, "{body:?}");
}

#[test]
fn another_player_blocks_the_way_and_can_be_stood_on() {
    let solids = [Solid::Box(PLAYER_BOX.moved(Vec3::new(100.0, 0.0, 24.0)))];
    let space = Space { solids: &solids, ..space() };
    let mut runner = standing(0.0, 0.0, 0.0);
    let mut faller = Body::at(Vec3::new(100.0, 0.0, 150.0));
    for _ in 0..60 {
        physics().step(&mut runner, &east(), space);
        physics().step(&mut faller, &idle(), space);
    }
    assert!((runner.origin.x - 68.0).abs() < 0.1);
    assert!(faller.on_ground && (faller.origin.z - 80.0).abs() < 0.1);
}

#[test]
fn a_body_rounded_into_the_floor_is_freed() {
    let mut body = Body::at(Vec3::Z * 23.9);
    hold(&mut body, east(), 1);
    assert!(body.on_ground && body.origin.z >= 24.0 && body.speed() > 41.0);
}

#[test]
fn a_long_command_runs_as_two_halves() {
    let [mut whole, mut halves] = [standing(0.0, 0.0, 0.0); 2];
    let leap = Command { jump: true, ..east() };
    assert!(hold(&mut whole, Command { msec: 80, ..leap }, 1)[0].1.jumped);
    hold(&mut halves, Command { msec: 40, ..leap }, 2);
    assert_eq!(whole, halves);
}

#[test]
fn teleporters_and_push_triggers_carry() {
    let mut body = standing(0.0, 900.0, 0.0);
    assert_eq!(carry(&mut body, &HALL), Some(Carried::Teleported { teleporter: 0, yaw: 0.0 }));
    assert_eq!((body.origin, body.velocity), (Vec3::new(0.0, -400.0, 27.0), Vec3::X * 300.0));
    assert_eq!(carry(&mut body, &HALL), None);
    let mut body = standing(0.0, -900.0, 0.0);
    assert_eq!(carry(&mut body, &HALL), Some(Carried::Pushed));
    assert_eq!(body.velocity, Vec3::Z * 600.0);
}

pub(super) fn held_commands() -> impl Strategy<Value = Vec<Command>> {
    let keys = (-1i16..=1, -1i16..=1, any::<bool>());
    let held = (keys, -70f32..80.0, -180f32..180.0, prop_oneof![Just(13), any::<u8>()], 1usize..40)
        .prop_map(|((forward, side, jump), pitch, yaw, msec, ticks)| {
            let (view, forward, side) = (Angles::new(pitch, yaw), forward * 400, side * 400);
            vec![Command { msec, view, forward, side, jump, ..idle() }; ticks]
        });
    prop::collection::vec(held, 1..20).prop_map(|runs| runs.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_commands_lead_into_a_wall(x in -1000f32..1000.0, y in -1000f32..1000.0, commands in held_commands()) {
        let (physics, mut body) = (physics(), Body::at(Vec3::new(x, y, 230.0)));
        for command in &commands {
            physics.step(&mut body, command, space());
            prop_assert!(body.velocity.is_finite() && !HALL.is_solid(Hull::Player, body.origin));
        }
    }

    #[test]
    fn the_fast_step_agrees(x in -1000f32..1000.0, y in -1000f32..1000.0, commands in held_commands()) {
        let (physics, mut body) = (physics(), Body::at(Vec3::new(x, y, 230.0)));
        for command in &commands {
            physics.settle(&mut body, space());
            let mut fast = body;
            let outcome = physics.step(&mut body, command, space());
            prop_assert_eq!(physics.step_on(&mut fast, command, space()).jumped, outcome.jumped);
            prop_assert!(fast.origin.abs_diff_eq(body.origin, 0.01), "{fast:?} {body:?}");
            prop_assert!(fast.velocity.abs_diff_eq(body.velocity, 0.01), "{fast:?} {body:?}");
        }
    }
}
