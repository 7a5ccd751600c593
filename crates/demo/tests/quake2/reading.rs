//! The kinds of demo, and their quirks.

use crate::bytes::*;
use fragmime_core::quake2::{ROCKET_LAUNCHER, ROCKETS};
use fragmime_core::{PlayerId, Recording, Viewpoint};
use fragmime_demo::{Demo, Format, Pause, read};
use std::io::Write;

const ANN: PlayerId = PlayerId(0);
const BOB: PlayerId = PlayerId(1);

/// Ann runs, and Bob stands at 500.
fn running(protocol: i32, number: i32) -> Vec<u8> {
    let x = number as i16 * 30;
    let entities = [entity(1, PLAYER, 40, x), entity(2, PLAYER, number as u8, 500)];
    frame(protocol, number, number - 1, &View::at(x), &entities)
}

fn sound_demo(blocks: &[Vec<u8>]) -> Demo {
    let demo = read(&dm2(blocks)).unwrap();
    assert_eq!(demo.warnings, [""; 0]);
    demo
}

fn level(frames: impl IntoIterator<Item = Vec<u8>>) -> Recording {
    sound_demo(&Vec::from_iter([sign_on(34, 0, "yard")].into_iter().chain(frames))).levels.remove(0)
}

fn xs(level: &Recording, id: PlayerId) -> Vec<i16> {
    level.player(id).track.origin.iter().map(|origin| origin.x as i16).collect()
}

#[test]
fn every_protocol_from_26_to_34_is_read() {
    for protocol in 26..=34 {
        let (effect, download) = if protocol < 32 { (12, 0) } else { (7, 2) };
        let changed =
            [vec![3, 26], vec![0; effect], vec![16, 2, 0, 50], vec![0; download]].concat();
        let blocks = [
            sign_on(protocol, 0, "yard"),
            [changed, running(protocol, 1)].concat(),
            running(protocol, 2),
        ];
        let level = &sound_demo(&blocks).levels[0];
        assert_eq!((level.viewpoint, xs(level, ANN)), (Viewpoint::FirstPerson(ANN), vec![30, 60]));
        assert_eq!(
            (level.players.len(), level.duration_ms),
            (2, 200),
            "the spectator is no player"
        );
    }
}

#[test]
fn other_kinds_are_refused_by_name() {
    let refusal = |bytes: Vec<u8>| read(&bytes).unwrap_err().to_string();
    for (protocol, name) in
        [(25, "test release"), (35, "R1Q2"), (56, "56"), (2023, "re-release"), (3434, "extended")]
    {
        assert!(refusal(dm2(&[sign_on(protocol, 0, "yard")])).contains(name), "{protocol}");
    }
    assert!(refusal(dm2(&[server_data(34, 0x80, 0)])).contains("Relay"));
    assert!(refusal(mvd2(2011, 4, 3)).contains("extended"));
    assert!(refusal(mvd2(2020, 0, 3)).contains("version 2020"));
}

#[test]
fn a_frame_builds_on_the_one_it_names_or_else_on_the_latest() {
    let bare =
        |number, base| frame(34, number, base, &View::at(0), &[entity(1, PLAYER, number as u8, 0)]);
    let moved = frame(34, 2, 1, &View::at(0), &[entity(2, PLAYER, 9, 520)]);
    let level =
        level([running(34, 1), moved.clone(), bare(3, 1), bare(4, 2), bare(7, 6), bare(8, -1)]);
    assert_eq!(xs(&level, BOB), [500, 520, 500, 520, 520]);
    assert_eq!(level.player(ANN).track.time_ms, [0, 100, 200, 300, 600, 700]);
}

#[test]
fn a_pause_is_cut_out_of_the_clock() {
    let held = |number| frame(34, number, number - 1, &View { motion: 4, ..View::at(60) }, &[]);
    // A listen server's pause changes nothing at all.
    let stopped = |number| frame(34, number, number - 1, &View::at(60), &[]);
    for pause in [&held as &dyn Fn(i32) -> Vec<u8>, &stopped] {
        let mut blocks = vec![sign_on(34, 0, "yard"), running(34, 1), running(34, 2)];
        blocks.extend((3..13).map(pause));
        blocks.push([print(2, "Fight!"), running(34, 13)].concat());
        let demo = sound_demo(&blocks);
        assert_eq!(demo.pauses, [[Pause { after_ms: 100, length_ms: 1000 }]]);
        assert_eq!(demo.levels[0].player(ANN).track.time_ms, [0, 100, 200]);
        assert_eq!(demo.levels[0].match_ms, 0..300);
    }
}

#[test]
fn a_chase_camera_follows_its_target_and_a_free_one_nobody() {
    let camera = |stats: Vec<(u8, i16)>| {
        let shot = |number: i32| {
            let view = View { motion: 4, x: 470, stats: stats.clone() };
            frame(34, number, number - 1, &view, &[entity(2, PLAYER, 40, 500 + number as i16)])
        };
        sound_demo(&[sign_on(34, 2, "yard"), shot(1), shot(2)]).levels.remove(0)
    };
    let chase = camera(vec![(1, 63), (14, 5), (16, 1313)]);
    let [bob] = &chase.players[..] else { panic!("the camera is no player") };
    assert_eq!(
        (chase.viewpoint, &*bob.name, bob.frags),
        (Viewpoint::FirstPerson(PlayerId(0)), "bob", 5)
    );
    assert_eq!(
        (xs(&chase, PlayerId(0)), bob.inventory.at(0).unwrap().health),
        (vec![501, 502], 63)
    );
    assert_eq!(camera(vec![(16, 21)]).viewpoint, Viewpoint::Spectator);
}

#[test]
fn items_are_known_by_name_and_pickups_fill_the_inventory() {
    let lying = frame(
        34,
        1,
        -1,
        &View::at(0),
        &[entity(1, PLAYER, 40, 0), entity(20, ROCKET_LAUNCHER_MODEL, 0, 50)],
    );
    let view = View { stats: vec![(8, LAUNCHER_NAME)], ..View::at(30) };
    let level =
        level([lying, [frame(34, 2, 1, &view, &[removal(20)]), sound(PICKUP_SOUND, 1)].concat()]);
    assert_eq!(level.tally(ANN).pickups, [("rl", 1)].into());
    let [before, after] = [0, 100].map(|time_ms| *level.player(ANN).inventory.at(time_ms).unwrap());
    assert!(
        !before.can_fire(level.rules, ROCKET_LAUNCHER)
            && after.can_fire(level.rules, ROCKET_LAUNCHER)
    );
    assert_eq!(after.ammo(ROCKETS), 5);
}

#[test]
fn obituaries_score_within_the_match_but_chat_does_not() {
    let said = [
        (1, "ann was railed by bob"),
        (2, "Fight!"),
        (1, "ann was railed by bob"),
        (3, "ann was railed by bob"),
        (2, "Timelimit hit."),
    ];
    let level = level(
        (1..)
            .zip(said)
            .map(|(number, (kind, line))| [print(kind, line), running(34, number)].concat()),
    );
    assert_eq!(
        (level.match_ms.clone(), level.player(BOB).frags, level.tally(ANN).deaths),
        (100..400, 1, 1)
    );
}

#[test]
fn a_scoreboard_states_the_scores_of_others() {
    let board = b"\x04string \"client 0 0 1 99\" client 160 32 1 7 50 3 \0".to_vec();
    assert_eq!(level([[board, running(34, 1)].concat()]).player(BOB).frags, 7);
}

#[test]
fn each_level_is_a_recording_gzipped_or_not() {
    let bytes = dm2(&[
        sign_on(34, 0, "one"),
        running(34, 1),
        Vec::new(),
        sign_on(34, 0, "two"),
        running(34, 1),
        running(34, 2),
    ]);
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&bytes).unwrap();
    let demo = read(&packer.finish().unwrap()).unwrap();
    assert_eq!(
        Vec::from_iter(demo.levels.iter().map(|it| (&*it.map, it.duration_ms))),
        [("one", 100), ("two", 200)]
    );
}

#[test]
fn a_servers_own_demo_shows_everybody_but_follows_nobody() {
    let whole = |number: u8| {
        [vec![20, number, 0, 0, 0, 18], entity(2, PLAYER, number, 9), vec![0, 0]].concat()
    };
    let opening =
        [server_data(34, 2, -1), config(33, "maps/yard.bsp"), config(1313, "bob")].concat();
    let level = &sound_demo(&[opening, whole(1), whole(2)]).levels[0];
    assert_eq!((level.viewpoint, xs(level, PlayerId(0))), (Viewpoint::Spectator, vec![9, 9]));
}

#[test]
fn a_multi_view_demo_follows_everybody_but_its_dummy() {
    let demo = read(&mvd2(2010, 0, 3)).unwrap();
    let level = &demo.levels[0];
    assert_eq!(
        (demo.format, demo.warnings.len(), level.followed()),
        (Format::Mvd2, 0, vec![ANN, BOB])
    );
    assert_eq!((xs(level, BOB), level.tally(BOB).shots), (vec![0, -30, -60], [("rg", 2)].into()));
}
