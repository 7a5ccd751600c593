//! Commands that lack what the player is heard to do.

use crate::common::qwd::{packet, sign_on};
use fragmime_core::Command;
use fragmime_core::quakeworld::{ROCKET_LAUNCHER, SHOTGUN};
use fragmime_demo::read;

const PING: u32 = 6;
/// A rocket, and later two shells from one press.
const SHOTS: [(u32, u8); 3] = [(20, 2), (120, 1), (159, 1)];
const JUMP_AT: u32 = 60;

/// `hands` gives the buttons and the impulse of each command.
fn commands(hands: impl Fn(u32) -> [u8; 2]) -> Vec<Command> {
    let sounds = b"\x2e\x01weapons/sgun1.wav\0player/plyrjmp8.wav\0\0\0";
    let mut bytes = packet(0.0, 1, 0, &[&sign_on()[..], sounds].concat());
    bytes.extend([0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0]);
    for row in 0..200 {
        let seconds = row as f32 * 0.013;
        bytes.extend(
            [&seconds.to_le_bytes()[..], &[0, 13], &[0; 21], &hands(row), &[0; 12]].concat(),
        );
        let Some(ran) = row.checked_sub(PING) else { continue };
        let mut messages = [&[42, 1][..], &[0; 9]].concat();
        let shot = SHOTS.iter().find(|shot| shot.0 == ran).map(|shot| shot.1);
        if let Some(sound) = shot.or((ran == JUMP_AT).then_some(3)) {
            messages.extend([6, 16, 0, sound, 0, 0, 0, 0, 0, 0]);
        }
        bytes.extend(packet(seconds, row + 2, ran, &messages));
    }
    read(&bytes).unwrap().levels.remove(0).players.remove(1).commands.command
}

fn rows(commands: &[Command], test: impl Fn(&Command) -> bool) -> Vec<usize> {
    (0..commands.len()).filter(|&row| test(&commands[row])).collect()
}

#[test]
fn missing_buttons_are_rebuilt_at_the_commands_that_did_the_deeds() {
    let commands = commands(|_| [0, 0]);
    assert_eq!(rows(&commands, |it| it.fire), Vec::from_iter((20..25).chain(120..164)));
    assert_eq!(rows(&commands, |it| it.jump), [JUMP_AT as usize]);
}

#[test]
fn a_weapon_key_that_is_stuck_gives_way_to_the_weapons_that_fired() {
    let commands = commands(|_| [0, 8]);
    let keys = commands.iter().enumerate().filter_map(|(row, it)| Some((row, it.weapon?)));
    assert_eq!(Vec::from_iter(keys), [(20, ROCKET_LAUNCHER), (120, SHOTGUN), (159, SHOTGUN)]);
}

#[test]
fn buttons_that_explain_the_play_stay_as_recorded() {
    let fire = [20..22, 120..190];
    let is_firing = |row| fire.iter().any(|rows| rows.contains(&row));
    let commands = commands(|row| {
        [u8::from(is_firing(row)) + 2 * u8::from((55..70).contains(&row)), 7 * u8::from(row == 3)]
    });
    assert_eq!(rows(&commands, |it| it.fire), Vec::from_iter((20..22).chain(120..190)));
    assert_eq!(rows(&commands, |it| it.jump), Vec::from_iter(55..70));
    assert_eq!(rows(&commands, |it| it.weapon.is_some()), [3]);
}
