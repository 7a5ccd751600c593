//! The arena beside real servers: most tests take one measure of both.

use crate::stage::*;
use fragmime_arena::{ReplayObserver, blast_push, movement, play_match};
use fragmime_core::{quakeworld::*, *};
use fragmime_testkit::corpus;
use fragmime_world::World;

/// A map and its demos.
fn corpus(map: &str) -> (World, Vec<Recording>) {
    let files = corpus::files(format!("quakeworld/demos/{map}")).into_iter();
    let levels = files.flat_map(|file| fragmime_demo::read(&corpus::read(file)).unwrap().levels);
    (corpus::map("quakeworld", map), levels.collect())
}

#[track_caller]
fn assert_alike(
    name: &str,
    real: &[Recording],
    arena: &Recording,
    tolerance: f32,
    measure: impl Fn(&Recording) -> Vec<f32>,
) {
    let real = quantile(real.iter().flat_map(&measure).collect(), 0.5);
    let arena = quantile(measure(arena), 0.5);
    println!("{name}: {real:.2} on servers, {arena:.2} in the arena");
    assert_near(arena, real, tolerance);
}

fn firing(weapon: WeaponId) -> Recording {
    let stage = Stage::empty().spawn([0, 0, 24], 0).spawn([-1500, 0, 24], 0).mode(4);
    stage.solo(30.0, |seen| pitched(fire(seen, weapon), -30.0)).recording
}

/// By the players whom the recording follows.
fn shots(recording: &Recording, of: WeaponId) -> Vec<(PlayerId, u32)> {
    let followed = recording.followed();
    let shot = |event: &Event| match event.kind {
        EventKind::Shot { player, weapon } if weapon == of && followed.contains(&player) => {
            Some((player, event.time_ms))
        }
        _ => None,
    };
    recording.events.iter().filter_map(shot).collect()
}

fn flights(recording: &Recording, of: WeaponId) -> impl Iterator<Item = &ProjectileTrack> {
    recording.projectiles.iter().filter(move |track| track.weapon == of)
}

#[test]
#[ignore = "needs the corpus"]
fn weapons_refire_as_on_servers() {
    let real = ["dm3", "dm6"].map(|map| corpus(map).1).concat();
    for weapon in Game::QuakeWorld.weapon_ids().filter(|&weapon| weapon != AXE) {
        let spec = Game::QuakeWorld.weapon(weapon);
        let gaps = |recording: &Recording| {
            let shots = shots(recording, weapon);
            let gaps = shots.windows(2).map(|pair| (pair[1].1 - pair[0].1) as f32);
            gaps.filter(|&gap| gap < spec.refire_ms as f32 * 1.5).collect::<Vec<_>>()
        };
        let (real, held) =
            (quantile(real.iter().flat_map(gaps).collect(), 0.5), gaps(&firing(weapon)));
        let arena = held.iter().sum::<f32>() / held.len() as f32;
        println!("{}: {real} ms on servers, {arena:.0} in the arena", spec.name);
        // A server waits for the next frame, and these ran at 72 a second on a clock of whole ms.
        assert_near(real, arena.round(), 15);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn projectiles_first_show_as_far_out_as_on_servers() {
    let (_, real) = corpus("dm6");
    for (name, weapon) in [("rocket", ROCKET_LAUNCHER), ("grenade", GRENADE_LAUNCHER)] {
        assert_alike(name, &real, &firing(weapon), 2.0, |recording| {
            let lead = |(player, time_ms)| {
                let track = &recording.player(player).track;
                let row = track.row_at(time_ms)?;
                let flight = flights(recording, weapon).find(|it| it.time_ms[0] == time_ms)?;
                let start = match weapon {
                    GRENADE_LAUNCHER => track.origin[row],
                    _ => recording.rules.game.muzzle(track.origin[row]),
                };
                Some((flight.origin[0] - start).dot(track.view[row].forward()))
            };
            shots(recording, weapon).into_iter().filter_map(lead).collect()
        });
    }
}

/// The share of its downward speed that a grenade keeps, at each hard bounce on a level floor.
fn rebounds(flight: &ProjectileTrack) -> Vec<f32> {
    let rebound = |row: usize| {
        let velocity = |from: usize| {
            let [start, end, at] =
                [from, from + 3, row].map(|row| flight.time_ms[row] as f32 / 1e3);
            let fall = Vec3::Z * Physics::default().gravity * (start.midpoint(end) - at);
            (flight.origin[from + 3] - flight.origin[from]) / (end - start) + fall
        };
        let is_lowest =
            [row - 1, row + 1].iter().all(|&r| flight.origin[r].z > flight.origin[row].z);
        let (before, after) = (velocity(row - 4), velocity(row + 1));
        (is_lowest && before.z < -250.0 && before.xy().distance(after.xy()) < 40.0)
            .then(|| -after.z / before.z)
    };
    (4..flight.origin.len().saturating_sub(4)).filter_map(rebound).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn grenades_bounce_and_last_as_on_servers() {
    let ((_, real), arena) = (corpus("aerowalk"), firing(GRENADE_LAUNCHER));
    assert_alike("rebound", &real, &arena, 0.04, |recording| {
        flights(recording, GRENADE_LAUNCHER).flat_map(rebounds).collect()
    });
    assert_alike("grenade's life", &real, &arena, 40.0, |recording| {
        let life = |it: &ProjectileTrack| (it.time_ms.last().unwrap() - it.time_ms[0]) as f32;
        flights(recording, GRENADE_LAUNCHER).map(life).collect()
    });
}

/// How long each unbroken trip of a mover from its first stop to its last took, less what its
/// speed and its waits on the way say.
fn trip_errors(recording: &Recording, world: &World) -> Vec<f32> {
    let mut errors = Vec::new();
    for track in &recording.movers {
        let movers = &world.layout().movers;
        let Some(mover) = movers.iter().find(|it| it.model == track.model) else { continue };
        let [first, between @ .., last] = mover.stops.as_slice() else { continue };
        let way: f32 =
            mover.stops.windows(2).map(|leg| leg[0].offset.distance(leg[1].offset)).sum();
        let trip_s = way / mover.speed + between.iter().map(|stop| stop.wait_s).sum::<f32>();
        let mut left_ms = None;
        for row in 1..track.offset.len() {
            if track.offset[row - 1].distance(first.offset) < 0.3 {
                left_ms = Some(track.time_ms[row]);
            } else if track.offset[row].distance(last.offset) < 0.3 {
                errors.extend(
                    left_ms.take().map(|ms| (track.time_ms[row] - ms) as f32 - trip_s * 1e3),
                );
            }
        }
    }
    errors
}

#[test]
#[ignore = "needs the corpus"]
fn movers_travel_as_long_as_on_servers() {
    let roam = |seen: &Observation| {
        let turn = if seen.body.speed() < 200.0 { 5.0 } else { 0.1 };
        Command { forward: 400, ..Command::idle(Angles::new(0.0, seen.view.yaw + turn)) }
    };
    let (dm2, entrants) = (corpus("dm2").0, (0..4).map(|_| entrant("", roam)).collect());
    let played = play_match(&dm2, &Stage::empty().settings(300.0), entrants, &mut |_| {}).unwrap();
    let arena = quantile(trip_errors(&played, &dm2), 0.5);
    for map in ["dm2", "dm3", "dm6"] {
        let (world, demos) = corpus(map);
        let real = quantile(demos.iter().flat_map(|it| trip_errors(it, &world)).collect(), 0.5);
        println!("trips on {map}: {real:.0} ms over on servers, {arena:.0} in the arena");
        assert_near(arena, real, 30.0);
    }
}

/// How far the recorder's push was from the one predicted, in speed and in degrees, for each rocket
/// that burst as it was fired.
fn knock_back_errors(recording: &Recording, world: &World) -> Vec<(f32, f32)> {
    let Viewpoint::FirstPerson(me) = recording.viewpoint else { return Vec::new() };
    let (player, fired) = (recording.player(me), shots(recording, ROCKET_LAUNCHER));
    let (game, track) = (recording.rules.game, &player.track);
    let movement = movement(game, recording.physics);
    let error = |event: &Event| {
        let EventKind::Impact { kind: ImpactKind::Explosion, origin } = event.kind else {
            return None;
        };
        let row = track.row_at(event.time_ms).filter(|&row| row > 0 && track.alive[row])?;
        let plain = track.powerups[row] == Powerups::default();
        let near = origin.distance(track.origin[row]) < 60.0;
        (near && plain && fired.contains(&(me, event.time_ms))).then_some(())?;
        let mut body =
            Body { velocity: track.velocity[row - 1]?, ..Body::at(track.origin[row - 1]) };
        for sent in track.after_command[row - 1]? + 1..=track.after_command[row]? {
            movement.step(&mut body, &player.commands.command[sent as usize], world.into());
        }
        // The flash is drawn a little short of the wall.
        let from = origin + track.view[row].forward() * 8.0;
        let (_, push) = blast_push(game, ROCKET_LAUNCHER, from, body.origin, true);
        let real = track.velocity[row]? - body.velocity;
        let turn = if real.length() > 10.0 { real.angle_between(push).to_degrees() } else { 180.0 };
        Some(((real.length() - push.length()).abs(), turn))
    };
    recording.events.iter().filter_map(error).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn rocket_jumps_push_as_on_servers() {
    let errors = ["dm2", "dm3", "dm6"].map(corpus).into_iter().flat_map(|(world, demos)| {
        demos.iter().flat_map(|demo| knock_back_errors(demo, &world)).collect::<Vec<_>>()
    });
    let (speeds, turns): (Vec<_>, Vec<_>) = errors.unzip();
    let (count, speed, turn) = (speeds.len(), quantile(speeds, 0.5), quantile(turns, 0.5));
    println!("{count} own rockets: {speed:.1} units/s and {turn:.1} degrees off");
    assert!(speed < 5.0 && turn < 3.0);
}

/// For each hit by an instant weapon, whether the shooter had the victim in view just before.
fn sightings(recording: &Recording, world: &World, me: PlayerId) -> Vec<bool> {
    let (track, mut observer) =
        (&recording.player(me).track, ReplayObserver::new(recording, world, me));
    let sighting = |event: &Event| match event.kind {
        EventKind::Damage { victim, attacker, cause: Cause::Weapon(weapon), .. }
            if attacker == Some(me)
                && [SHOTGUN, SUPER_SHOTGUN, LIGHTNING_GUN].contains(&weapon) =>
        {
            let row = track.row_at(event.time_ms)?.checked_sub(1)?;
            let seen =
                observer.observe(track.time_ms[row], Body::at(track.origin[row]), track.view[row]);
            Some(seen.players.iter().any(|player| player.id == victim))
        }
        _ => None,
    };
    recording.events_in(recording.match_ms.clone()).iter().filter_map(sighting).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn players_see_whom_they_hit() {
    let mut seen = Vec::new();
    for (world, demos) in ["aerowalk", "dm4", "dm6", "povdmm4"].map(corpus) {
        for demo in &demos {
            seen.extend(demo.followed().into_iter().flat_map(|me| sightings(demo, &world, me)));
        }
    }
    let in_view = seen.iter().filter(|&&seen| seen).count();
    println!("{in_view} of {} victims were in view", seen.len());
    assert!(seen.len() > 100 && in_view * 100 > seen.len() * 95);
}
