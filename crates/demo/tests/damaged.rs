//! Bad input gives an error or warnings, and whatever is read is sound.

mod common;

use fragmime_core::Recording;
use fragmime_demo::{DemoError, read, write};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

fn demos() -> [Vec<u8>; 2] {
    [write(&common::recording()).unwrap(), common::qwd::demo(Some(500), 3)]
}

fn assert_sound(level: &Recording) {
    assert!(level.match_ms.start <= level.match_ms.end && level.match_ms.end <= level.duration_ms);
    assert!(level.events.is_sorted_by_key(|event| event.time_ms));
    for id in level.player_ids() {
        let (track, commands) = (&level.player(id).track, &level.player(id).commands.command);
        assert!(track.time_ms.is_sorted() && track.origin.iter().all(|origin| origin.is_finite()));
        assert!(track.after_command.iter().flatten().all(|&row| (row as usize) < commands.len()));
        level.tally(id);
    }
    _ = write(level);
}

fn survive(bytes: &[u8]) {
    read(bytes).iter().flat_map(|demo| &demo.levels).for_each(assert_sound);
}

#[test]
fn other_files_are_told_what_they_are_not() {
    assert_eq!(read(b""), Err(DemoError::Empty));
    assert_eq!(read(b"Notes on the final, which we lost.\n"), Err(DemoError::NotADemo));
    assert_eq!(read(&[0; 4096]), Err(DemoError::Zeros));
    assert_eq!(read(b"MVD2\x10\x00"), Err(DemoError::NoLevel));
    assert!(matches!(read(b"\x1f\x8b\x08 not really gzip"), Err(DemoError::Gzip(_))));
    assert_eq!(read(&[0, 6, 5, 0, 0, 0, 11, 24, 0, 0, 0]), Err(DemoError::Protocol(24)));
}

#[test]
fn entities_that_cost_no_bytes_cannot_exhaust_memory() {
    let block =
        |payload: &[u8]| [&[1, 6][..], &(payload.len() as u32).to_le_bytes(), payload].concat();
    let mut bytes = write(&common::recording()).unwrap();
    bytes.extend(block(b"\x2d\x01progs/missile.mdl\0\0\0"));
    let rockets = (33..512u16).flat_map(|entity| [entity as u8, (entity >> 8) as u8 | 0x80, 4, 2]);
    bytes.extend(block(&[47].into_iter().chain(rockets).chain([0, 0]).collect::<Vec<_>>()));
    bytes.extend(block(&[48, 0, 0, 0]).repeat(100_000));
    assert!(matches!(read(&bytes), Err(DemoError::TooDense { what: "rows of tracks", .. })));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 500, failure_persistence: None, ..Default::default() })]

    #[test]
    fn arbitrary_bytes(bytes in prop::collection::vec(any::<u8>(), 0..300)) {
        survive(&bytes);
    }

    #[test]
    fn arbitrary_messages_after_a_sign_on(
        blocks in prop::collection::vec((any::<u8>(), 0u8..67, prop::collection::vec(prop_oneof![0u8..4, any::<u8>()], 0..40)), 0..60),
    ) {
        let [mut mvd, mut qwd] = demos();
        // After an end marker, these would be taken for junk.
        mvd.iter_mut().rev().take(2).for_each(|byte| *byte = 0);
        for (time, code, body) in blocks {
            let payload = [&[code][..], &body].concat();
            mvd.extend([&[time, 4 + time % 3][..], &(payload.len() as u32).to_le_bytes(), &payload].concat());
            qwd.extend(common::qwd::packet(f32::from(time), time.into(), time.into(), &payload));
        }
        survive(&mvd);
        survive(&qwd);
    }

    #[test]
    fn a_cut_always_shows(end: Index) {
        for bytes in demos() {
            if let Ok(demo) = read(&bytes[..end.index(bytes.len())]) {
                prop_assert!(!demo.warnings.is_empty());
                demo.levels.iter().for_each(assert_sound);
            }
        }
    }

    #[test]
    fn flipped_bits(flips in prop::collection::vec((any::<Index>(), 0..8u8), 1..12)) {
        for mut bytes in demos() {
            for (place, bit) in &flips {
                *place.get_mut(&mut bytes) ^= 1 << bit;
            }
            survive(&bytes);
        }
    }
}
