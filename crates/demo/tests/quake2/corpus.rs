//! Real demos against their index, and against the totals that the server printed in them.

use fragmime_core::{Cause, EventKind, PlayerId, Recording, Vec3, Viewpoint, wrap_degrees};
use fragmime_demo::{Demo, DemoError, read};
use fragmime_testkit::corpus;
use serde_json::Value;

fn open(file: &str) -> Result<Demo, DemoError> {
    read(&corpus::read(format!("quake2/{file}")))
}

fn number(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

/// The index counts the frames of pauses.
fn recording_ms(demo: &Demo, file_ms: u32) -> u32 {
    let pauses = demo.pauses[0].iter();
    pauses.fold(file_ms, |ms, pause| if ms > pause.after_ms { ms - pause.length_ms } else { ms })
}

fn check_samples(demo: &Demo, id: PlayerId, samples: &Value, file: &str) {
    let player = demo.levels[0].player(id);
    for sample in samples.as_array().unwrap().iter().filter(|sample| sample["pm_type"] != 4) {
        let time_ms = recording_ms(demo, number(&sample["index"]) as u32 * 100);
        let row = player.track.row_at(time_ms).unwrap();
        let (view, expected) = (player.track.view[row], &sample["view_angles"]);
        let origin = Vec3::from([0, 1, 2].map(|axis| number(&sample["origin"][axis])));
        let health = player.inventory.at(time_ms).unwrap().health;
        assert_eq!(
            (player.track.time_ms[row], player.track.origin[row]),
            (time_ms, origin),
            "{file}"
        );
        assert!((view.pitch - number(&expected[0])).abs() < 0.001, "{file}");
        assert!(wrap_degrees(view.yaw - number(&expected[1])).abs() < 0.001, "{file}");
        assert_eq!(sample["health"], health, "{file}");
        assert_eq!(player.track.alive[row], sample["pm_type"] == 0, "{file}");
    }
}

fn living_frames(level: &Recording, id: PlayerId) -> usize {
    level.player(id).track.alive.iter().filter(|&&alive| alive).count()
}

fn check_views(demo: &Demo, entry: &Value, file: &str) {
    let level = &demo.levels[0];
    match (entry["view"].as_str().unwrap(), level.viewpoint) {
        ("first-person", Viewpoint::FirstPerson(id)) => {
            assert_eq!(entry["recorder"], level.player(id).name, "{file}");
            assert_eq!(entry["recorder_final_frags"], level.player(id).frags, "{file}");
            assert_eq!(entry["pm_type_frames"]["0"], living_frames(level, id), "{file}");
            check_samples(demo, id, &entry["samples"], file);
        }
        ("multi-view (all players)", Viewpoint::Server) => {
            for (slot, track) in entry["tracks"].as_object().unwrap() {
                let in_slot =
                    || level.player_ids().filter(|&id| level.player(id).slot.to_string() == *slot);
                let id = in_slot().max_by_key(|&id| level.player(id).track.time_ms.last()).unwrap();
                let frames: usize = in_slot().map(|id| living_frames(level, id)).sum();
                // The index names a track after the last person in its slot, even one who only watched.
                assert_eq!(track["final_frags"], level.player(id).frags, "{file} {slot}");
                // The index also counts the frame in which somebody joins, as yet without a body.
                let missing = number(&track["alive_frames"]) - frames as f32;
                assert!((0.0..=1.0).contains(&missing), "{file} {slot}: {missing}");
                check_samples(demo, id, &track["samples"], file);
            }
        }
        (view, viewpoint) => {
            assert!(view.starts_with("camera") && viewpoint == Viewpoint::Spectator, "{file}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_file_agrees_with_the_index() {
    let index = corpus::read("quake2/index.json");
    let index: Value = serde_json::from_slice(&index).unwrap();
    for entry in index["demos"].as_array().unwrap() {
        let file = entry["file"].as_str().unwrap();
        if entry["protocol"] == 56 {
            assert!(open(file).unwrap_err().to_string().contains("protocol 56 (KMQuake2)"));
            continue;
        }
        let demo = open(file).unwrap();
        let ([level], []) = (&demo.levels[..], &demo.warnings[..]) else {
            panic!("{file}: {:?}", demo.warnings)
        };
        assert_eq!(entry["map"], format!("maps/{}.bsp", level.map));
        let duration_ms = (number(&entry["duration_s"]) * 1000.0).round() as u32;
        assert_eq!(level.duration_ms, recording_ms(&demo, duration_ms), "{file}");
        for player in &level.players {
            let names = entry["players_by_slot"][player.slot.to_string()].as_array().unwrap();
            assert!(names.iter().any(|name| *name == player.name), "{file}: {}", player.name);
        }
        if let Some(line) = entry["result_line"][0].as_str() {
            let mut ranked: Vec<_> = level.players.iter().collect();
            ranked.sort_by_key(|player| -player.frags);
            let [winner, loser] = ranked[..] else { panic!("{file} is a duel") };
            assert_eq!(line, format!("{} wins, {} to {}.", winner.name, winner.frags, loser.frags));
        }
        check_views(&demo, entry, file);
    }
}

/// What the recorder dealt to the opponent and took from them, by weapon.
fn damage(level: &Recording, me: PlayerId, weapon: &str) -> [i32; 2] {
    let mut totals = [0; 2];
    for event in level.events_in(level.match_ms.clone()) {
        if let EventKind::Damage {
            victim,
            attacker: Some(by),
            amount,
            cause: Cause::Weapon(id),
            ..
        } = event.kind
            && level.rules.game.weapon(id).name == weapon
            && by != victim
        {
            totals[usize::from(victim == me)] += i32::from(amount);
        }
    }
    totals
}

/// OpenTDM prints the recorder's totals after the match.
#[test]
#[ignore = "needs the corpus"]
fn pickups_and_damage_agree_with_the_servers_totals() {
    let duels: [(_, &[_], &[_]); 2] = [
        (
            "demos/q2demo-myr.dm2",
            &[
                ("ssg", 12),
                ("cg", 8),
                ("gl", 3),
                ("rl", 7),
                ("rg", 8),
                ("ca", 28),
                ("ja", 9),
                ("adrenaline", 3),
                ("mega", 7),
            ],
            &[
                ("blaster", [105, 0]),
                ("ssg", [264, 0]),
                ("cg", [570, 1386]),
                ("gl", [111, 0]),
                ("rl", [858, 2880]),
                ("rg", [900, 400]),
            ],
        ),
        (
            "demos/libq2-testduel.dm2",
            &[("ssg", 2), ("mg", 1), ("cg", 4), ("rl", 5), ("rg", 2), ("ca", 6), ("mega", 4)],
            &[("cg", [0, 624]), ("rl", [794, 107]), ("rg", [500, 300])],
        ),
    ];
    for (file, pickups, harm) in duels {
        let level = &open(file).unwrap().levels[0];
        let me = level.followed()[0];
        for &(item, count) in pickups {
            let is_it = |kind: &EventKind| {
                let EventKind::Pickup { player, item: taken, .. } = *kind else { return false };
                let taken = level.rules.game.item(taken);
                player == me && taken.name == item && !taken.effect.is_loot()
            };
            let events = level.events_in(level.match_ms.clone());
            assert_eq!(
                events.iter().filter(|event| is_it(&event.kind)).count(),
                count,
                "{file} {item}"
            );
        }
        for &(weapon, stated) in harm {
            let inferred = damage(level, me, weapon);
            println!("{file} {weapon}: dealt and taken {inferred:?}, by the server {stated:?}");
            for (inferred, stated) in inferred.into_iter().zip(stated) {
                assert!((inferred - stated).abs() <= 50.max(stated / 20), "{file} {weapon}");
            }
        }
    }
}
