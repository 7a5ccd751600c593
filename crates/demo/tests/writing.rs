//! What is written reads back.

mod common;

use common::{ANN, BOB, CY, at, recording};
use fragmime_core::{Cause, EventKind, ItemTrack, Player, Recording, Vec3};
use fragmime_demo::{Format, WriteError, quakeworld::embedded_stats, read, write};

fn round_trip(recording: &Recording) -> Recording {
    let mut demo = read(&write(recording).unwrap()).unwrap();
    assert_eq!((demo.format, demo.levels.len(), demo.warnings), (Format::Mvd, 1, vec![]));
    demo.levels.remove(0)
}

/// The order of the events of one instant is not kept.
fn sorted(mut recording: Recording) -> Recording {
    recording.events.sort_by_key(|event| (event.time_ms, format!("{:?}", event.kind)));
    recording
}

#[test]
fn a_match_comes_back_whole() {
    let (written, back) = (sorted(recording()), sorted(round_trip(&recording())));
    assert_eq!(back.events, written.events);
    assert_eq!(back, written);
}

#[test]
fn namesakes_keep_their_tallies() {
    let mut written = recording();
    written.players.iter_mut().for_each(|player| player.name = "twin".to_owned());
    let back = round_trip(&written);
    for id in [ANN, BOB, CY] {
        assert_eq!(back.tally(id), written.tally(id));
    }
}

#[test]
fn every_manner_of_death_comes_back() {
    let weapons = fragmime_core::Game::QuakeWorld.weapon_ids().map(Cause::Weapon);
    let by_player = weapons.chain([Cause::Discharge, Cause::Telefrag]);
    let by_world =
        [Cause::Lava, Cause::Slime, Cause::Drowning, Cause::Fall, Cause::Crushed, Cause::Trigger];
    let deaths = by_player.flat_map(|cause| [(Some(ANN), cause), (Some(BOB), cause)]);
    for (by, of) in deaths.chain(by_world.map(|cause| (None, cause))) {
        for team in ["red", "blue"] {
            let mut written = recording();
            written.players[BOB.index()].team = team.to_owned();
            for event in &mut written.events {
                if let EventKind::Death { killer: who, cause, .. }
                | EventKind::Damage { attacker: who, cause, .. } = &mut event.kind
                {
                    (*who, *cause) = (by, of);
                }
            }
            let death = EventKind::Death { victim: BOB, killer: by, cause: of };
            assert!(
                round_trip(&written).events.iter().any(|event| event.kind == death),
                "{death:?} in {team}"
            );
        }
    }
}

#[test]
fn names_cannot_break_out_of_their_fields() {
    let mut written = recording();
    written.players[0].name = "a\\*spectator\\1\0\n\"é".to_owned();
    written.map = "x\";quit".to_owned();
    let back = round_trip(&written);
    assert_eq!((&*back.players[0].name, &*back.map), ("a_*spectator_1____", "x__quit"));
}

#[test]
fn large_maps_get_wide_coordinates() {
    let mut written = recording();
    written.players[0].track.origin.iter_mut().for_each(|origin| *origin += Vec3::X * 9000.01);
    assert_eq!(round_trip(&written).players[0].track, written.players[0].track);
}

#[test]
fn the_span_the_variant_and_long_silences_survive() {
    let (match_ms, variant) = (at(10)..at(110), Some("midair".to_owned()));
    let back = round_trip(&Recording {
        match_ms: match_ms.clone(),
        variant: variant.clone(),
        duration_ms: 9000,
        ..recording()
    });
    assert_eq!((back.match_ms, back.variant, back.duration_ms), (match_ms, variant, 9000));
}

#[test]
fn rows_that_are_not_exact_states_are_not_paired() {
    let mut written = recording();
    written.players[1].track.after_command.fill(None);
    let back = round_trip(&written);
    assert_eq!(back.players[1].commands, written.players[1].commands);
    assert!(back.players[1].track.after_command.iter().all(Option::is_none));
}

#[test]
fn the_statistics_are_embedded() {
    let json = embedded_stats(&write(&recording()).unwrap()).unwrap();
    let ann = &serde_json::from_slice::<serde_json::Value>(&json).unwrap()["players"][0];
    let figures = ["/stats/kills", "/weapons/rl/acc/attacks", "/items/ra/took", "/dmg/given"];
    assert_eq!(figures.map(|path| ann.pointer(path).unwrap().as_i64().unwrap()), [1, 1, 1, 100]);
}

#[test]
fn too_many_players_are_refused() {
    let crowd = Recording { players: vec![Player::default(); 33], ..recording() };
    assert_eq!(write(&crowd), Err(WriteError::TooMany { what: "players", count: 33, limit: 32 }));
}

#[test]
fn a_frame_has_at_most_300_entities_and_keeps_those_near_players() {
    let mut crowded = recording();
    let spot = |row: u16| ItemTrack {
        kind: fragmime_core::quakeworld::HEALTH,
        origin: Vec3::new(0.0, 0.0, 4000.0 - f32::from(row) * 8.0),
        time_ms: vec![0],
        present: vec![true],
    };
    let own_items = crowded.items.len();
    crowded.items.splice(..0, (0..400).map(spot));
    let back = round_trip(&crowded);
    for &time_ms in &back.players[0].track.time_ms {
        let items = back.items.iter().filter(|item| item.is_present(time_ms)).count();
        let flights = back.projectiles.iter().filter(|it| it.time_ms.contains(&time_ms)).count();
        assert_eq!(items + flights + back.movers.len(), 300, "at {time_ms} ms");
    }
    assert!(back.items.iter().all(|item| item.origin.z < 3500.0));
    assert_eq!(back.items.iter().filter(|item| item.origin.z < 500.0).count(), own_items);
    assert_eq!(back.projectiles.len(), crowded.projectiles.len());
}
