use super::*;
use crate::movement::{carry, tests::held_commands};
use fragmime_testkit::quake2_hall;
use fragmime_world::{Hull, World};
use proptest::{prelude::*, test_runner::RngSeed};
use std::sync::LazyLock;

static HALL: LazyLock<World> = LazyLock::new(quake2_hall);

fn step(body: &mut Body, command: Command) -> StepOutcome {
    Quake2 { physics: GAME.physics() }.step(body, &command, Space::from(&*HALL))
}

fn hold(body: &mut Body, command: Command, ticks: usize) -> Vec<Body> {
    let tick = |_| {
        step(body, command);
        *body
    };
    (0..ticks).map(tick).collect()
}

fn standing(x: f32, y: f32) -> Body {
    hold(&mut Body::at(Vec3::new(x, y, 27.0)), idle(), 20)[19]
}

fn idle() -> Command {
    Command::idle(Angles::default())
}

fn east() -> Command {
    Command { forward: 400, ..idle() }
}

#[test]
fn running_is_three_times_as_fast_as_crawling() {
    for (up, speed) in [(0, 300.0), (-400, 100.0)] {
        let mut body = standing(0.0, -200.0);
        hold(&mut body, Command { up, ..east() }, 60);
        assert_eq!((body.speed(), body.crouched), (speed, up < 0));
        assert_eq!(body.origin * 8.0, (body.origin * 8.0).round());
    }
}

#[test]
fn a_duct_takes_crouching_and_keeps_it() {
    let mut body = standing(150.0, 300.0);
    hold(&mut body, east(), 40);
    assert!(body.origin.x < 184.0);
    hold(&mut body, Command { up: -400, ..east() }, 30);
    assert!(hold(&mut body, east(), 30).iter().all(|body| body.crouched));
    hold(&mut body, east(), 70);
    assert!(body.origin.x > 316.0 && !body.crouched);
}

#[test]
fn a_jump_rises_44_units_and_needs_a_release() {
    let mut body = standing(0.0, -200.0);
    let path = hold(&mut body, Command { jump: true, ..idle() }, 100);
    let top = path.iter().map(|body| body.origin.z).fold(0.0, f32::max);
    assert!((top - 24.0 - 43.0).abs() < 2.0, "{top}");
    assert!(path[60..].iter().all(|body| body.on_ground));
}

#[test]
fn strafe_jumping_gains_speed() {
    let mut body = standing(-480.0, -300.0);
    hold(&mut body, east(), 20);
    for _ in 0..100 {
        // Keys push only while the speed in their own direction is under 300.
        let aside = (296.0 / body.speed()).min(1.0).acos().to_degrees();
        let view = Angles::new(0.0, Angles::along(body.velocity).yaw + aside);
        let jump = body.on_ground;
        step(&mut body, Command { view, jump, ..east() });
    }
    assert!(body.speed() > 400.0, "{body:?}");
}

#[test]
fn a_hard_landing_blocks_jumps_for_a_while() {
    let mut body = Body { velocity: Vec3::Z * -300.0, ..Body::at(Vec3::new(0.0, -200.0, 24.125)) };
    let jump = Command { jump: true, ..idle() };
    assert_eq!((0..30).position(|_| step(&mut body, jump).jumped), Some(17));
}

#[test]
fn ladders_are_climbed_by_looking_up_or_by_the_jump_key() {
    for command in
        [Command { view: Angles::new(-20.0, 0.0), ..east() }, Command { jump: true, ..east() }]
    {
        let mut body = standing(480.0, 640.0);
        assert!(hold(&mut body, command, 50)[49].on_ladder);
        let held = hold(&mut body, idle(), 40);
        assert_eq!(held[30].origin, held[39].origin);
        hold(&mut body, command, 110);
        assert!(body.origin.z > 224.0 && body.origin.x > 496.0, "{body:?}");
    }
}

#[test]
fn slick_floors_do_not_brake_and_conveyors_carry() {
    let mut body = Body { velocity: Vec3::X * 80.0, ..standing(0.0, -600.0) };
    assert_eq!(hold(&mut body, idle(), 30)[29].speed(), 80.0);
    assert_eq!(hold(&mut standing(250.0, -600.0), idle(), 40)[39].velocity, Vec3::X * 100.0);
}

#[test]
fn a_swimmer_goes_at_half_speed_and_leaps_onto_the_bank() {
    let mut body = Body::at(Vec3::new(-900.0, 0.0, -100.0));
    assert!((hold(&mut body, east(), 60)[59].speed() - 150.0).abs() < 1.0);
    let path = hold(&mut body, Command { jump: true, ..east() }, 400);
    assert!(path.iter().any(|body| body.timer.water_jump));
    assert!(body.origin.x > -512.0 && body.water_level == 0);
}

#[test]
fn a_teleporter_holds_a_player_still() {
    let mut body = Body { velocity: Vec3::Y * 300.0, ..standing(0.0, 900.0) };
    assert!(carry(&mut body, &HALL).is_some());
    let exit = body.origin;
    assert_eq!(hold(&mut body, east(), 30).iter().position(|body| body.origin != exit), Some(19));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 128, ..Default::default() })]

    #[test]
    fn no_commands_lead_into_a_wall_and_the_fast_step_agrees(
        x in -1000f32..1000.0, y in -1000f32..1000.0, commands in held_commands(),
    ) {
        let (physics, space) = (Quake2 { physics: GAME.physics() }, Space::from(&*HALL));
        let mut body = Body::at(Vec3::new(x, y, 230.0));
        for command in commands {
            let command = Command { up: if command.view.pitch > 40.0 { -400 } else { 0 }, ..command };
            physics.settle(&mut body, space);
            let mut fast = body;
            physics.step_on(&mut fast, &command, space);
            step(&mut body, command);
            prop_assert!(body.velocity.is_finite() && !HALL.is_solid(Hull::of(&body), body.origin));
            prop_assert_eq!(fast, body);
        }
    }
}
