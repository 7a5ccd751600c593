//! A first-person demo built byte by byte: its recorder turns in the air, and is shot once.

use fragmime_core::Vec2;

pub const COMMANDS: u32 = 200;
pub const SHOT_AT: u32 = 150;

pub fn yaw(command: u32) -> f32 {
    (command as f32 * 7.0) % 360.0 - 180.0
}

pub fn packet(seconds: f32, sequence: u32, ack: u32, messages: &[u8]) -> Vec<u8> {
    let header = [messages.len() as u32 + 8, sequence, ack].map(u32::to_le_bytes);
    [&seconds.to_le_bytes()[..], &[1], header.as_flattened(), messages].concat()
}

fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn shorts(values: &[i16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn sign_on() -> Vec<u8> {
    [
        &b"\x0b\x1c\0\0\0\x01\0\0\0qw\0\x01Yard\0"[..],
        &floats(&[800.0, 100.0, 320.0, 500.0, 10.0, 0.7, 10.0, 4.0, 4.0, 1.0]),
        b"\x09fullserverinfo \"\\deathmatch\\3\\teamplay\\2\"\n\0",
        b"\x2e\0weapons/guncock.wav\0\0\0\x2d\0maps/yard.bsp\0\0\0",
        b"\x28\0\x07\0\0\0\\name\\\xe6\xef\xe5\0\x28\x01\x08\0\0\0\\name\\me\0",
        b"\x28\x02\x09\0\0\0\\name\\guest\\*spectator\\1\0\x03\0\x64",
    ]
    .concat()
}

/// Commands are answered `ping` commands later. Their numbers are stated only with `first_sequence`.
pub fn demo(first_sequence: Option<u32>, ping: u32) -> Vec<u8> {
    let mut bytes = packet(100.0, 1, 0, &sign_on());
    if let Some(first) = first_sequence {
        bytes.extend([&floats(&[100.0])[..], &[2], &first.to_le_bytes(), &[0; 4]].concat());
    }
    let mut velocity = Vec2::ZERO;
    for row in 0..COMMANDS {
        let (seconds, angles) = (100.0 + row as f32 * 0.013, floats(&[0.0, yaw(row), 0.0]));
        bytes.extend(
            [
                &floats(&[seconds])[..],
                &[0, 13, 9, 9, 9],
                &angles,
                &shorts(&[400, 0, 0]),
                &[0, 0],
                &angles,
            ]
            .concat(),
        );
        let Some(answered) = row.checked_sub(ping) else { continue };
        let heading = Vec2::from_angle(yaw(answered).to_radians());
        velocity += heading * (30.0 - velocity.dot(heading)).clamp(0.0, 41.6);
        let mut messages = [
            &[42, 1, 0x0c, 0][..],
            &shorts(&[0, 0, 0]),
            &[0],
            &shorts(&[velocity.x.round() as i16, velocity.y.round() as i16]),
            &[42, 0, 0x02, 0],
            &shorts(&[1600, 0, 0]),
            &[0, 0x80, 0, 0x80, 13],
        ]
        .concat();
        if row == SHOT_AT {
            let sound = [&[6, 9, 0, 1][..], &shorts(&[1600, 0, 0])].concat();
            let blood = [&[23, 12, 5][..], &shorts(&[128, 0, 128])].concat();
            messages.extend([&sound[..], &blood, &[3, 0, 80]].concat());
        }
        bytes.extend(packet(seconds, row + 2, first_sequence.unwrap_or(77) + answered, &messages));
    }
    bytes.extend(packet(103.0, u32::MAX, 0, b""));
    bytes
}
