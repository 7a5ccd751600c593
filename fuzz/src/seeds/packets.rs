//! What a server says.

use crate::harness::millrace;
use crate::harness::net::{SEPARATOR, VERBATIM};
use fragmime_core::{Angles, Game};

const BEGIN: &[u8] = b"\0\x09cmd pext\ncmd prespawn 1 2\npacket a \"ip 0 1\"\nskins\n\0";
const MAX_BYTES: usize = 20_000;

pub fn conversations() -> Vec<Vec<u8>> {
    vec![conversation(&super::demos::first_person()), rocket_duel()]
}

/// On the bot's own map, with the coordinates as floats, which can be anything.
fn rocket_duel() -> Vec<u8> {
    let floats = |values: &[f32]| Vec::from_iter(values.iter().flat_map(|it| it.to_le_bytes()));
    let spawn = millrace(Game::QuakeWorld).layout().spawns[0];
    let ahead = |distance: f32| {
        floats(&(spawn.origin + Angles::new(0.0, spawn.yaw).forward() * distance).to_array())
    };
    let yaw = ((spawn.yaw * 65536.0 / 360.0) as i32 as u16).to_le_bytes();
    let sign_on = [
        &b"\0\x0bFTEX\0\x80\0\0MVD1\x01\0\0\0\x1c\0\0\0\x01\0\0\0qw\0\0Title\0"[..],
        &floats(&[800.0, 100.0, 320.0, 500.0, 10.0, 10.0, 10.0, 4.0, 4.0, 1.0]),
        b"\x2e\0weapons/sgun1.wav\0\0\0",
        b"\x2d\0maps/millrace.bsp\0progs/missile.mdl\0*1\0progs/backpack.mdl\0\0\0",
        b"\x28\0\x07\0\0\0\\name\\me\0\x28\x01\x08\0\0\0\\name\\foe\0",
        b"\x03\0\x64\x03\x08\x09\x03\x0a\x20\x03\x0f\x21",
    ];
    let frame = |tick: u8| {
        let entity = |number: u8| {
            [&[number, 0x8e, 0x04, number - 38][..], &ahead(80.0 - 3.0 * f32::from(tick))].concat()
        };
        let parts = [
            &[1, 10, 0, 0, yaw[0], yaw[1], 0, 0][..],
            &[&[42, 0, 0, 0][..], &ahead(0.0), &[0, 42, 1, 0, 0], &ahead(90.0), &[0]].concat(),
            &[&[47][..], &[40, 41, 42].map(entity).concat(), &[0, 0]].concat(),
            &[&[6, 16, 0, 1][..], &ahead(90.0), &[19, 0, 5], &ahead(50.0)].concat(),
            &[&[49][..], &floats(&[320.0]), b"\x08\x01foe rides me's rocket\n\0"].concat(),
        ];
        parts[..if tick % 6 == 2 { 5 } else { 3 }].concat()
    };
    let pieces = [sign_on.concat(), BEGIN.into()].into_iter().chain((0..24).map(frame));
    Vec::from_iter(pieces).join(SEPARATOR)
}

/// A first-person demo's sign-on and last moments.
pub fn conversation(qwd: &[u8]) -> Vec<u8> {
    let payloads = payloads(qwd);
    let is_last_of_sign_on = |payload: &&[u8]| payload.windows(6).any(|it| it == b"skins\n");
    let sign_on = payloads.iter().position(is_last_of_sign_on).unwrap_or(0) + 1;
    let play = payloads.len().saturating_sub(60).max(sign_on);
    let lagging = |payload: &&[u8]| [&[2], *payload].concat();
    let greeting = [&[VERBATIM], &b"\xff\xff\xff\xffc42\0"[..]].concat();
    let mut pieces = vec![greeting];
    pieces.extend(payloads.iter().take(sign_on).map(lagging));
    pieces.push(BEGIN.into());
    pieces.extend(payloads.iter().skip(play).take(30).map(lagging));
    let mut bytes = pieces.join(SEPARATOR);
    bytes.truncate(MAX_BYTES);
    bytes
}

/// A block is a time, a kind, and then a command, a packet or two numbers.
fn payloads(mut qwd: &[u8]) -> Vec<&[u8]> {
    let mut payloads = Vec::new();
    while let [_, _, _, _, kind, rest @ ..] = qwd {
        let length = match (kind, rest.first_chunk()) {
            (0, _) => 36,
            (1, Some(&length)) => 4 + u32::from_le_bytes(length) as usize,
            _ => 8,
        };
        let Some((block, later)) = rest.split_at_checked(length) else { break };
        payloads.extend(block.get(12..).filter(|_| *kind == 1));
        qwd = later;
    }
    payloads
}
