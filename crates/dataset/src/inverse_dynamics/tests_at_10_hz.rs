//! Recovery from what Quake II's demos hold.

use super::accuracy::NextFrame;
use super::tests::{Holds, circling, record};
use super::*;
use fragmime_arena::movement;
use fragmime_core::{Body, Command, Footwork, Game, Player, Vec3};
use fragmime_testkit::quake2_hall;

const ME: PlayerId = PlayerId(0);
const COMMAND_MS: u32 = 8;

fn hands(time_ms: u32) -> Command {
    Command { up: if (2200..2900).contains(&time_ms) { -400 } else { 0 }, ..circling(time_ms) }
}

/// A client at 125 Hz that sends two commands at a time, so that frames hold 96 or 112 ms of them.
fn demo(world: &World, has_state: bool) -> Recording {
    let physics = movement(Game::Quake2, Game::Quake2.physics());
    let (mut body, mut player, mut ran_ms) = (Body::at(Vec3::Z * 24.125), Player::default(), 0);
    for time_ms in (0..5000).step_by(100) {
        while ran_ms < time_ms - time_ms % (2 * COMMAND_MS) {
            ran_ms += COMMAND_MS;
            physics.step(
                &mut body,
                &Command { msec: COMMAND_MS as u8, ..hands(ran_ms) },
                world.into(),
            );
        }
        let (track, Body { on_ground, jump_held, timer, .. }) = (&mut player.track, body);
        track.time_ms.push(time_ms);
        track.origin.push(body.origin);
        track.view.push(hands(ran_ms).view);
        track.velocity.push(has_state.then_some(body.velocity));
        track.footwork.push(has_state.then_some(Footwork { on_ground, jump_held, timer }));
        track.crouched.push(body.crouched);
        track.alive.push(true);
        track.powerups.push(Default::default());
        track.after_command.push(None);
    }
    let mut recording = record(13, Holds::Positions, circling);
    (recording.rules.game, recording.physics) = (Game::Quake2, Game::Quake2.physics());
    Recording { players: vec![player], events: Vec::new(), ..recording }
}

#[test]
fn keys_jumps_and_crouching_come_back_with_the_state_and_without() {
    let world = quake2_hall();
    for (has_state, least_percent) in [(true, 90), (false, 80)] {
        let steps = steps(&demo(&world, has_state), ME, &world).concat();
        let keys = |command: Command| (command.forward, command.side, command.up);
        let right = steps.iter().filter(|it| keys(it.command) == keys(hands(it.time_ms))).count();
        assert!(
            steps.len() > 370 && right * 100 >= steps.len() * least_percent,
            "{has_state}: {right}"
        );
        let jumps = steps.iter().filter(|step| jump_key::jumps(step));
        let late_ms: Vec<u32> = jumps.map(|step| (step.time_ms % 1700).abs_diff(1500)).collect();
        assert!(
            late_ms.len() == 2 && late_ms.iter().all(|&it| it < 40),
            "{has_state}: {late_ms:?}"
        );
    }
}

#[test]
fn recovered_commands_reach_the_next_frame() {
    let (world, mut measure) = (quake2_hall(), NextFrame::default());
    measure.add(&demo(&world, true), ME, &world);
    assert_eq!((measure.recovered.held, measure.recovered.of), (49, 49));
    assert!(
        measure.errors.percentile(90) < 1.5 && measure.without_keys.percent() < 50.0,
        "{measure:?}"
    );
}
