//! Demos that hold more than any game could.

use crate::common::qwd;
use crate::sample::{Block, SAMPLES, Sample, gzip};
use fragmime_core::Vec3;
use fragmime_demo::{DemoError, Format, read};

/// A sample with more blocks of these messages, a millisecond apart.
fn with(format: Format, blocks: impl Iterator<Item = Vec<u8>>) -> Vec<u8> {
    let mut sample: Sample = SAMPLES.iter().find(|it| it.0.format == format).unwrap().0.clone();
    let first = sample.blocks.last().unwrap().time_ms;
    let head = &sample.blocks[sample.row_at(1000)].head.clone();
    let block = |(time_ms, messages)| Block { time_ms, head: head.clone(), messages };
    sample.blocks.extend((first..).zip(blocks).map(block));
    sample.bytes()
}

fn repeated(format: Format, messages: &[u8], count: usize) -> Vec<u8> {
    with(format, std::iter::repeat_n(messages.repeat(50), count.div_ceil(50)))
}

fn assert_refused(bytes: &[u8], cause: &str) {
    let message = read(bytes).map(|demo| demo.warnings).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn a_gzip_bomb_is_refused() {
    let bomb = [gzip(&SAMPLES[0].0.bytes()), gzip(&vec![1; 1 << 22]).repeat(100)].concat();
    assert_eq!(read(&bomb), Err(DemoError::TooLarge { limit: 256 << 20 }));
    let layered = |layers| (0..layers).fold(SAMPLES[3].0.bytes(), |bytes, _| gzip(&bytes));
    assert!(read(&layered(4)).unwrap() == SAMPLES[3].1);
    assert_refused(&layered(5), "more than 4 layers of gzip");
}

#[test]
fn a_demo_that_packs_very_well_is_still_read() {
    let idle = repeated(Format::Dm2, &[6; 20], 200_000);
    assert!(idle.len() > (1 << 20) + 12 * gzip(&idle).len());
    assert!(read(&gzip(&idle)).unwrap().levels == read(&idle).unwrap().levels);
}

#[test]
fn levels_are_limited() {
    for (sample, _) in &*SAMPLES {
        let opening = Sample { blocks: sample.blocks[..8].to_vec(), ..*sample }.bytes();
        assert_eq!(read(&opening.repeat(256)).unwrap().levels.len(), 256, "{:?}", sample.format);
        assert_refused(&opening.repeat(257), "more than 256 levels");
    }
}

#[test]
fn players_are_limited() {
    let guest =
        |id: u16| [&[40, 5], &id.to_le_bytes()[..], b"\0\0\\name\\x\\*spectator\\1\0"].concat();
    assert!(read(&with(Format::Mvd, (0..254).map(guest))).is_ok());
    assert_refused(&with(Format::Mvd, (0..255).map(guest)), "more than 256 players");
    let guest = |id: u16| format!("\x0d\x25\x05{id}\0\x0d\x25\x05\0").into_bytes();
    assert_refused(&with(Format::Dm2, (0..255).map(guest)), "more than 256 players");
}

#[test]
fn events_items_projectiles_and_lines_are_limited() {
    let armour_and_health = [48, 0, 200, 0x80, 4, 2, 0, 0, 48, 0, 200, 0x80, 4, 3, 0, 0];
    let items =
        [&b"\x2d\x01progs/armor.mdl\0maps/b_bh25.bsp\0\0\0"[..], &armour_and_health].concat();
    let new_nail = [43, 1, 0, 0, 0, 0, 0, 0, 43, 0];
    for (format, messages, count, cause) in [
        (Format::Mvd, &[23, 3, 0, 0, 0, 0, 0, 0][..], 700_000, "2000000 events"),
        (Format::Dm2, &[1, 1, 0, 5], 500_000, "2000000 events"),
        (Format::Mvd, &items, 50_001, "100000 items"),
        (Format::Qwd, &new_nail, 500_001, "500000 projectiles"),
        (Format::Mvd, b"\x08\x01a\nb\n\0", 100_001, "200000 lines"),
        (Format::Mvd2, b"\x11\x01a\0", 200_001, "200000 lines"),
    ] {
        assert_refused(&repeated(format, messages, count), cause);
    }
}

#[test]
fn a_larger_file_may_hold_more() {
    let explosions = [23, 3, 0, 0, 0, 0, 0, 0].repeat(50);
    let padding = [&b"\x09"[..], &[b'x'; 1000], b"\0"].concat();
    let blocks = std::iter::repeat_n(explosions, 14_000).chain(std::iter::repeat_n(padding, 3000));
    let bytes = with(Format::Mvd, blocks);
    assert!(read(&bytes).unwrap().levels[0].events.len() > 700_000);
    assert_refused(&gzip(&bytes), "2000000 events");
}

#[test]
fn a_small_demo_cannot_claim_hours_nor_a_large_one_days() {
    let silences = |count: u32, padding: usize| {
        let packets =
            (0..count).map(|step| qwd::packet(step as f32 * 100.0, 0, 0, &vec![1; padding]));
        [qwd::demo(None, 0), packets.flatten().collect()].concat()
    };
    assert!(read(&silences(30, 0)).is_ok());
    assert_refused(&silences(100, 0), "minutes of play in");
    assert_refused(&silences(900, 2020), "more than 1440 minutes");
    let frame = |step: i32| {
        [&[20], &(step * 6000).to_le_bytes()[..], &[0; 6], &[17, 0, 0, 0, 0, 0, 0, 18, 0, 0]]
            .concat()
    };
    assert_refused(&with(Format::Dm2, (1..20_000).map(frame)), "minutes of play in");
}

#[test]
fn a_wild_coordinate_is_named_and_read_as_zero() {
    let mut recording = crate::common::recording();
    recording.players[0].track.origin[5].x = 9000.5;
    let bytes = fragmime_demo::write(&recording).unwrap();
    let at = bytes.windows(4).position(|window| window == 9000.5f32.to_le_bytes()).unwrap();
    for wild in [f32::NAN, f32::INFINITY, -1e6] {
        let mut bytes = bytes.clone();
        bytes[at..at + 4].copy_from_slice(&wild.to_le_bytes());
        let demo = read(&bytes).unwrap();
        assert!(demo.warnings[0].starts_with("a coordinate is not a number"));
        assert_eq!(demo.levels[0].players[0].track.origin[5], Vec3::Z * 24.0);
    }
}

#[test]
fn only_the_first_warnings_are_spelt_out() {
    let warnings =
        read(&with(Format::Mvd, std::iter::repeat_n(vec![0xff], 1000))).unwrap().warnings;
    assert_eq!(warnings[8..], ["and 992 more places with damage"]);
}
