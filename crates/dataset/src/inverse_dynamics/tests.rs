use super::*;
use fragmime_arena::{Carried, carry, movement};
use fragmime_core::quakeworld::ROCKET_LAUNCHER;
use fragmime_core::{
    Angles, Body, Cause, Command, Event, EventKind, Game, MoverTrack, Physics, Player, Rules,
    TICK_MS, Vec3, Viewpoint,
};
use fragmime_testkit::hall;
use proptest::{prelude::*, test_runner::RngSeed};
use std::sync::LazyLock;

static HALL: LazyLock<World> = LazyLock::new(hall);
const ME: PlayerId = PlayerId(0);
const KNOCK_MS: u32 = 2340;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    Everything,
    NoVelocity,
    /// Every third frame, and no commands.
    Positions,
}

/// Circles at 90 degrees a second, changing keys and jumping now and then.
pub(super) fn circling(time_ms: u32) -> Command {
    let keys = [(400, 0), (400, -400), (0, -400), (400, 0), (-400, 0), (400, 400)];
    let (forward, side) = keys[time_ms as usize / 500 % keys.len()];
    let view = Angles::default().turned(Angles::new(0.0, time_ms as f32 * 0.09));
    Command { forward, side, jump: (1500..1560).contains(&(time_ms % 1700)), ..Command::idle(view) }
}

/// Five seconds of play with one knock, rounded as demos are.
pub(super) fn record(msec: u8, holds: Holds, hands: impl Fn(u32) -> Command) -> Recording {
    let physics = movement(Game::QuakeWorld, Physics::default());
    let (mut body, mut player) = (Body::at(Vec3::Z * 24.1), Player::default());
    let mut turned = 0.0;
    for (row, time_ms) in (0..5000).step_by(msec.into()).enumerate() {
        let shown_ms = time_ms + u32::from(msec);
        let mut command = Command { msec, ..hands(shown_ms) };
        command.view.yaw += turned;
        if (time_ms..shown_ms).contains(&KNOCK_MS) {
            body.velocity += Vec3::new(0.0, 150.0, 300.0);
        }
        physics.step(&mut body, &command, (&*HALL).into());
        if let Some(Carried::Teleported { yaw, .. }) = carry(&mut body, &HALL) {
            turned += yaw - command.view.yaw;
        }
        if holds != Holds::Positions {
            player.commands.time_ms.push(time_ms);
            player.commands.command.push(command);
        } else if row % 3 != 0 {
            continue;
        }
        let track = &mut player.track;
        track.time_ms.push(shown_ms);
        track.origin.push((body.origin * 8.0).trunc() / 8.0);
        track.view.push(command.view);
        track.velocity.push((holds == Holds::Everything).then(|| body.velocity.trunc()));
        track.alive.push(true);
        track.powerups.push(Default::default());
        track.after_command.push((holds != Holds::Positions).then_some(row as u32));
    }
    let (weapon, cause) = (ROCKET_LAUNCHER, Cause::Weapon(ROCKET_LAUNCHER));
    let damage = EventKind::Damage {
        victim: ME,
        attacker: None,
        amount: 40,
        cause,
        splash: true,
        from: None,
    };
    Recording {
        map: "hall".into(),
        rules: Rules { game: Game::QuakeWorld, mode: 3, teams: false, powerups: true },
        variant: None,
        physics: Physics::default(),
        viewpoint: Viewpoint::Server,
        duration_ms: 5100,
        match_ms: 0..5100,
        players: vec![player],
        items: Vec::new(),
        projectiles: Vec::new(),
        movers: Vec::new(),
        events: vec![
            Event { time_ms: 1000, kind: EventKind::Shot { player: ME, weapon } },
            Event { time_ms: KNOCK_MS + 13, kind: damage },
        ],
    }
}

fn only_stretch(recording: &Recording) -> Vec<Step> {
    let [stretch] = steps(recording, ME, &HALL).try_into().expect("one stretch");
    stretch
}

fn worst_open_loop_error(recording: &Recording) -> f32 {
    let mut open_loop = accuracy::OpenLoop::default();
    open_loop.add(recording, ME, &HALL);
    open_loop.errors.percentile(100)
}

fn assert_knocked_once(stretch: &[Step]) {
    let times: Vec<u32> = stretch.iter().filter(|it| it.knocked).map(|it| it.time_ms).collect();
    assert!(
        !times.is_empty() && times.iter().all(|time| time.abs_diff(KNOCK_MS) < 80),
        "{times:?}"
    );
}

#[test]
fn commands_on_the_tick_are_kept_and_lost_packets_are_bridged() {
    let mut recording = record(13, Holds::Everything, circling);
    let whole = only_stretch(&recording);
    assert_knocked_once(&whole);
    let sent = &recording.players[0].commands.command[1..];
    assert!(whole.iter().map(|step| &step.command).eq(sent));
    recording.players[0].track.after_command[50..60].fill(None);
    let bridged = only_stretch(&recording);
    assert!(bridged[55].body.origin.distance(whole[55].body.origin) < 0.3);
}

#[test]
fn velocity_is_worked_out_where_the_track_has_none() {
    let [known, worked_out] =
        [Holds::Everything, Holds::NoVelocity].map(|it| only_stretch(&record(13, it, circling)));
    assert_knocked_once(&worked_out);
    for (known, step) in
        known.iter().zip(&worked_out).filter(|(known, _)| known.time_ms.abs_diff(KNOCK_MS) > 13)
    {
        assert!(known.body.velocity.distance(step.body.velocity) < 10.0, "{known:?} {step:?}");
    }
}

#[test]
fn other_rates_keep_every_jump_and_an_even_turn() {
    for msec in [8, 14, 20, 33] {
        let recording = record(msec, Holds::Everything, circling);
        let stretch = only_stretch(&recording);
        assert!(stretch.len().abs_diff(5000 / 13) < 5);
        assert_eq!(stretch.iter().filter(|step| jump_key::jumps(step)).count(), 3, "{msec}");
        for pair in stretch[3..].windows(2) {
            let turn = pair[0].command.view.turn_to(pair[1].command.view).yaw;
            assert!((turn - 1.17).abs() < 0.1, "{msec}: {turn}");
        }
        assert!(worst_open_loop_error(&recording) < 12.0, "{msec}");
    }
}

#[test]
fn keys_jumps_and_shots_are_recovered_from_positions() {
    let recording = record(13, Holds::Positions, circling);
    let stretch = only_stretch(&recording);
    assert_knocked_once(&stretch);
    let grounded = || stretch.iter().filter(|step| step.body.on_ground);
    let agrees = |step: &&Step| {
        let real = circling(step.time_ms + TICK_MS);
        (real.forward, real.side) == (step.command.forward, step.command.side)
    };
    assert!(grounded().filter(agrees).count() * 100 > grounded().count() * 95);
    assert_eq!(stretch.iter().filter(|step| jump_key::jumps(step)).count(), 3);
    let shot = stretch.iter().find(|step| step.command.fire).unwrap();
    assert_eq!((shot.time_ms, shot.command.weapon), (988, Some(ROCKET_LAUNCHER)));
    assert!(worst_open_loop_error(&recording) < 12.0);
}

#[test]
fn a_stretch_goes_on_through_a_teleporter() {
    let north = |_| Command { forward: 400, ..Command::idle(Angles::new(0.0, 90.0)) };
    for holds in [Holds::Everything, Holds::NoVelocity, Holds::Positions] {
        let stretch = only_stretch(&record(13, holds, north));
        let taken: Vec<_> = stretch.windows(2).filter(|pair| pair[0].teleported).collect();
        let [[before, after]] = taken[..] else { panic!("{} teleports", taken.len()) };
        assert!(before.body.origin.y > 840.0 && (after.body.origin.y + 400.0).abs() < 1.0);
        assert!((after.body.speed() - 300.0).abs() < 35.0, "{after:?}");
    }
}

#[test]
fn stretches_break_at_deaths_and_stay_inside_the_match() {
    for holds in [Holds::Everything, Holds::Positions] {
        let mut recording = record(13, holds, circling);
        recording.match_ms = 1000..4000;
        let track = &mut recording.players[0].track;
        let dead = track.row_at(2000).unwrap()..track.row_at(2500).unwrap();
        track.alive[dead].fill(false);
        let spans: Vec<_> = steps(&recording, ME, &HALL)
            .iter()
            .map(|stretch| [stretch[0], stretch[stretch.len() - 1]])
            .map(|ends| ends.map(|step| (step.time_ms + 100) / 500 * 500))
            .collect();
        assert_eq!(spans, [[1000, 2000], [2500, 4000]]);
    }
}

#[test]
fn a_lift_carries_its_rider_without_keys_or_knocks() {
    let mut recording = record(13, Holds::Positions, circling);
    let track = &mut recording.players[0].track;
    let depth = |&time_ms: &u32| (time_ms.abs_diff(2500) as f32 * 0.15).min(200.0);
    let offset: Vec<Vec3> = track.time_ms.iter().map(|time| Vec3::NEG_Z * depth(time)).collect();
    track.origin = offset.iter().map(|offset| Vec3::new(864.0, -836.0, 232.0) + offset).collect();
    let model = HALL.layout().movers[0].model;
    recording.movers.push(MoverTrack { model, time_ms: track.time_ms.clone(), offset });
    recording.events.clear();
    let stretch = only_stretch(&recording);
    assert!(stretch.iter().any(|step| step.body.origin.z > 228.0));
    for Step { body, command, knocked, .. } in stretch {
        assert!(body.on_ground && !knocked && command == Command::idle(command.view), "{body:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 48, ..Default::default() })]

    #[test]
    fn a_damaged_recording_still_gives_sound_steps(
        holds in 0usize..3,
        damage in prop::collection::vec((1usize..120, 0..5, prop::num::f32::ANY, any::<u8>()), 1..40),
    ) {
        let holds = [Holds::Everything, Holds::NoVelocity, Holds::Positions][holds];
        let mut recording = record(13, holds, circling);
        let Player { track, commands, .. } = &mut recording.players[0];
        for (row, field, number, byte) in damage {
            match (field, commands.command.get_mut(row)) {
                (0, _) => track.origin[row].x = number,
                (1, _) => track.time_ms[row] = track.time_ms[row - 1],
                (2, _) => track.after_command[row] = Some(u32::from(byte) * 2),
                (3, Some(command)) => (command.msec, command.view.yaw) = (byte, number),
                _ => track.view[row].yaw = number,
            }
        }
        let all = steps(&recording, ME, &HALL).concat();
        prop_assert!(all.is_sorted_by(|one, next| one.time_ms < next.time_ms));
        for Step { body, command, .. } in all {
            prop_assert!(command.msec == 13 && command.view.yaw.is_finite());
            prop_assert!(body.origin.is_finite() && body.velocity.is_finite());
        }
    }
}
