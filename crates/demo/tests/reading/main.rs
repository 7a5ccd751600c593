//! Demos built byte by byte, independently of the writer, and awkward ones made from our recordings.

mod buttons;
#[path = "../common/mod.rs"]
mod common;
mod files;
mod limits;
mod matches;
mod people;
mod sample;
mod spectators;
mod transcode;

use common::qwd;
use fragmime_core::quakeworld::{ROCKET_LAUNCHER, SHOTGUN};
use fragmime_core::{Angles, Command, PlayerId, Recording, Vec3, Viewpoint};
use fragmime_demo::{Format, read, write};

const FOE: PlayerId = PlayerId(0);
const ME: PlayerId = PlayerId(1);

fn level(bytes: &[u8]) -> Recording {
    let mut demo = read(bytes).unwrap();
    assert_eq!((demo.format, demo.warnings), (Format::Qwd, vec![]));
    demo.levels.remove(0)
}

#[test]
fn a_first_person_demo_has_its_recorder_and_no_spectators() {
    let level = level(&qwd::demo(Some(500), 3));
    let names: Vec<_> = level.players.iter().map(|player| &*player.name).collect();
    assert_eq!((&*level.map, names), ("yard", vec!["foe", "me"]));
    assert_eq!((level.viewpoint, level.duration_ms), (Viewpoint::FirstPerson(ME), 3000));
    assert_eq!((level.rules.mode, level.rules.teams), (3, false));
    let foe = &level.player(FOE).track;
    assert_eq!((foe.origin[0], foe.view[0].yaw), (Vec3::X * 200.0, -180.0));
}

#[test]
fn states_are_paired_with_commands_whether_or_not_the_demo_numbers_them() {
    for (first_sequence, ping) in [(Some(500), 3), (None, 0), (None, 3), (None, 20)] {
        let level = level(&qwd::demo(first_sequence, ping));
        let track = &level.player(ME).track;
        assert_eq!(track.after_command, (0..qwd::COMMANDS - ping).map(Some).collect::<Vec<_>>());
        assert_eq!(track.view[5].yaw, qwd::yaw(5 + ping), "the view is not the answered command's");
    }
}

#[test]
fn lost_health_is_put_down_to_the_shot_that_drew_blood() {
    let level = level(&qwd::demo(Some(500), 3));
    let (tally, name) = (level.tally(FOE), level.rules.game.weapon(SHOTGUN).name);
    assert_eq!((tally.shots[name], tally.hits[name]), (6, 5));
}

#[test]
fn a_servers_hidden_commands_are_read_among_records_of_other_kinds() {
    let mut recording = common::recording();
    recording.players[2].commands = Default::default();
    recording.players[2].track.after_command.fill(None);
    let mut bytes = write(&recording).unwrap();
    let angles = [350.0f32, 90.0, 0.0].map(f32::to_le_bytes);
    let command =
        [&[23, 0, 0, 0, 1, 0, 2, 0, 14][..], angles.as_flattened(), &[144, 1, 56, 255, 0, 0, 3, 7]];
    let payload = [&[2, 0, 0, 0, 8, 0, 1, 1][..], &command.concat()].concat();
    bytes.extend([&[0, 3, 0, 0, 0, 0, payload.len() as u8, 0, 0, 0][..], &payload].concat());
    let view = Angles::new(-10.0, 90.0);
    let weapon = Some(ROCKET_LAUNCHER);
    let expected = Command {
        msec: 14,
        view,
        forward: 400,
        side: -200,
        up: 0,
        fire: true,
        jump: true,
        weapon,
        report: None,
    };
    assert_eq!(read(&bytes).unwrap().levels[0].players[2].commands.command, [expected]);
}
