//! Scouting reports of duels that are staged, so that every figure is known.

use fragmime_core::quakeworld::{LIGHTNING_GUN, RED_ARMOUR, ROCKET_LAUNCHER_ITEM, YELLOW_ARMOUR};
use fragmime_core::*;
use fragmime_eval::compare::{Appearance, Report};
use serde_json::{Value, json};

const PLAYERS: [PlayerId; 2] = [PlayerId(0), PlayerId(1)];
const ROUND_MS: u32 = 25_000;
const ROUNDS: u32 = 24;
const ITEMS: [(ItemKind, Vec3); 3] = [
    (RED_ARMOUR, Vec3::ZERO),
    (YELLOW_ARMOUR, Vec3::new(400.0, 0.0, 100.0)),
    (ROCKET_LAUNCHER_ITEM, Vec3::new(0.0, 2000.0, 0.0)),
];

/// Ann stands at the red armour and Bob above her at the yellow, face to face. In each round both
/// spawn, take their armour and fire 20 cells, and then one kills the other.
///
/// `hits` and `winner` are asked once a round.
fn duel(
    map: &str,
    mut hits: impl FnMut(usize) -> u32,
    mut winner: impl FnMut(u32) -> usize,
) -> Recording {
    let player = |(slot, name): (usize, &str)| {
        let time_ms = Vec::from_iter((0..ROUNDS * ROUND_MS).step_by(250));
        let rows = time_ms.len();
        let track = Track {
            time_ms,
            origin: vec![ITEMS[slot].1; rows],
            view: vec![Angles::new(0.0, 180.0 * slot as f32); rows],
            velocity: vec![None; rows],
            alive: vec![true; rows],
            powerups: vec![Powerups::default(); rows],
            after_command: vec![None; rows],
            ..Track::default()
        };
        Player { name: name.into(), track, ..Player::default() }
    };
    let (mut events, cause) = (Vec::new(), Cause::Weapon(LIGHTNING_GUN));
    for round in 0..ROUNDS {
        let mut add = |ms, kind| events.push(Event { time_ms: round * ROUND_MS + ms, kind });
        for (slot, player) in PLAYERS.into_iter().enumerate() {
            let (hits, victim, attacker) = (hits(slot), PLAYERS[1 - slot], Some(player));
            add(0, EventKind::Spawn { player });
            add(1000, EventKind::Pickup { player, item: ITEMS[slot].0, origin: ITEMS[slot].1 });
            for cell in 0..20 {
                add(15_000 + cell * 100, EventKind::Shot { player, weapon: LIGHTNING_GUN });
                if cell < hits {
                    let hit = EventKind::Damage {
                        victim,
                        attacker,
                        amount: 30,
                        cause,
                        splash: false,
                        from: None,
                    };
                    add(15_000 + cell * 100, hit);
                }
            }
        }
        let winner = winner(round);
        add(
            17_000,
            EventKind::Death { victim: PLAYERS[1 - winner], killer: Some(PLAYERS[winner]), cause },
        );
    }
    events.sort_by_key(|event| event.time_ms);
    let item = |(kind, origin)| ItemTrack { kind, origin, time_ms: vec![0], present: vec![true] };
    Recording {
        map: map.into(),
        rules: Rules { game: Game::QuakeWorld, mode: 3, teams: false, powerups: false },
        variant: None,
        physics: Physics::default(),
        viewpoint: Viewpoint::Server,
        duration_ms: ROUNDS * ROUND_MS,
        match_ms: 0..ROUNDS * ROUND_MS,
        players: ["ann", "bob"].into_iter().enumerate().map(player).collect(),
        items: ITEMS.map(item).into(),
        projectiles: Vec::new(),
        movers: Vec::new(),
        events,
    }
}

/// Each player is taken from the duels at these places.
fn report(duels: &[Recording], played: [&[usize]; 2]) -> Value {
    let [a, b] = [0, 1].map(|slot| {
        let appearance =
            |&at: &usize| Appearance::of(&duels[at], PLAYERS[slot], None, at, "duel".into());
        Vec::from_iter(played[slot].iter().map(appearance))
    });
    json!(Report::of(&a, &b).unwrap())
}

fn figure<'a>(report: &'a Value, name: &str) -> &'a Value {
    let found = report["figures"].as_array().unwrap().iter().find(|it| it["name"] == name);
    found.unwrap_or_else(|| panic!("there is no figure {name}"))
}

fn values(report: &Value, name: &str) -> [f64; 2] {
    ["a", "b"]
        .map(|it| (figure(report, name)[it]["value"].as_f64().unwrap() * 100.0).round() / 100.0)
}

#[test]
fn each_figure_is_what_was_staged() {
    let staged = duel("yard", |slot| [12, 5][slot], |round| usize::from(round % 4 == 0));
    let report = report(&[staged], [&[0], &[0]]);
    for (name, expected) in [
        ("accuracy.lg", [0.6, 0.25]),
        ("accuracy.lg.middle", [0.6, 0.25]),
        ("fights_won", [0.75, 0.25]),
        ("pickups.armour", [2.4, 2.4]),
        ("pickups.ra", [2.4, 0.0]),
        ("place.1.control", [1.0, 0.0]),
        ("place.3.time", [0.0, 1.0]),
        ("spawn.takes.ya", [0.0, 1.0]),
        ("pace.standing", [1.0, 1.0]),
    ] {
        assert_eq!(values(&report, name), expected, "{name}");
    }
    assert_eq!(figure(&report, "accuracy.lg")["evidence"], "clear");
    assert_eq!(figure(&report, "pickups.armour")["evidence"], "unproven");
    let routes = &report["maps"][0]["routes"];
    assert_eq!(routes[1]["spawn"], "spawn 2 (near the yellow armour)");
    assert_eq!(routes[1]["b"], json!([{"items": ["ya"], "towards": null, "lives": 24}]));
}

#[test]
fn a_wait_counts_from_the_items_return() {
    let mut staged = duel("yard", |_| 1, |_| 0);
    let takers = staged.events.iter_mut().filter_map(|event| match &mut event.kind {
        EventKind::Pickup { player, item: RED_ARMOUR, .. } => Some(player),
        _ => None,
    });
    takers.step_by(2).for_each(|player| *player = PLAYERS[1]);
    assert_eq!(values(&report(&[staged], [&[0], &[0]]), "wait.ra"), [5.0, 5.0]);
}

#[test]
fn a_different_mix_of_maps_makes_no_difference() {
    let duels = [("open", 16), ("tight", 4)].map(|(map, hits)| vec![duel(map, |_| hits, |_| 0); 3]);
    let report = report(&duels.concat(), [&[0, 1, 2, 3], &[0, 3, 4, 5]]);
    assert_eq!(values(&report, "accuracy.lg"), [0.5, 0.5]);
}

#[test]
fn equal_players_seldom_differ_clearly_though_their_hits_come_in_bursts() {
    let state = std::cell::Cell::new(1u64);
    let random = |below: u64| {
        state.set(state.get().wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
        (state.get() >> 33) % below
    };
    let is_fooled = |_: &u32| {
        let staged = duel("yard", |_| random(21) as u32, |_| random(2) as usize);
        let report = report(&[staged], [&[0], &[0]]);
        ["accuracy.lg", "fights_won", "kills", "damage.dealt"]
            .iter()
            .any(|name| figure(&report, name)["evidence"] == "clear")
    };
    assert!((0..100).filter(is_fooled).count() <= 8);
}
