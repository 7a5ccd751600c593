//! Bad input gives an error or warnings, and whatever is read is sound.

use crate::{bytes, duel};
use fragmime_core::Recording;
use fragmime_demo::{DemoError, read, write};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use std::sync::LazyLock;

/// Ours, ours as if it were anybody's, and a multi-view one.
static DEMOS: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let ours = write(&duel::recording(3)).unwrap();
    let mut plain = ours.clone();
    plain[ours.windows(8).position(|window| window == b"fragmime").unwrap()] = b'x';
    [ours, plain, bytes::mvd2(2010, 0, 20)]
});

fn assert_sound(level: &Recording) {
    assert!(level.match_ms.start <= level.match_ms.end && level.match_ms.end <= level.duration_ms);
    assert!(level.events.is_sorted_by_key(|event| event.time_ms));
    for id in level.player_ids() {
        let (track, inventory) = (&level.player(id).track, &level.player(id).inventory);
        assert!(track.time_ms.is_sorted() && inventory.time_ms.is_sorted());
        assert_eq!(
            [track.origin.len(), track.crouched.len(), track.footwork.len()],
            [track.len(); 3]
        );
        level.tally(id);
    }
    if level.duration_ms < 10_000 {
        _ = write(level);
    }
}

fn survive(bytes: &[u8]) {
    read(bytes).iter().flat_map(|demo| &demo.levels).for_each(assert_sound);
}

#[test]
fn an_unknown_message_costs_only_the_rest_of_its_block() {
    let frame = |number| bytes::frame(34, number, number - 1, &bytes::View::at(number as i16), &[]);
    let blocks = [bytes::sign_on(34, 0, "yard"), [frame(1), vec![99], frame(2)].concat(), frame(3)];
    let demo = read(&bytes::dm2(&blocks)).unwrap();
    assert!(demo.warnings[0].starts_with("message 99 is unknown"), "{:?}", demo.warnings);
    assert_eq!(demo.levels[0].players[0].track.time_ms, [0, 200]);
}

#[test]
fn entities_that_cost_no_bytes_cannot_exhaust_memory() {
    let rockets: Vec<_> = (5..255).map(|number| bytes::entity(number, 50, 0, 0)).collect();
    let frame =
        |number, entities| bytes::frame(34, number, number - 1, &bytes::View::default(), entities);
    let mut blocks =
        vec![bytes::sign_on(34, 0, "yard"), bytes::config(82, "models/objects/rocket/tris.md2")];
    blocks.extend((1..2000).map(|number| frame(number, if number == 1 { &rockets } else { &[] })));
    let outcome = read(&bytes::dm2(&blocks));
    assert!(matches!(outcome, Err(DemoError::TooDense { what: "rows of tracks", .. })));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 400, failure_persistence: None, ..Default::default() })]

    #[test]
    fn arbitrary_messages_among_frames(
        messages in prop::collection::vec((1u8..21, prop::collection::vec(prop_oneof![0u8..4, any::<u8>()], 0..40), -1i32..40), 0..60),
    ) {
        let mut blocks = vec![bytes::sign_on(34, 0, "yard")];
        let mut multiview = bytes::mvd2(2010, 0, 2);
        multiview.truncate(multiview.len() - 2);
        for (op, body, number) in messages {
            let view = bytes::View { motion: op % 5, ..bytes::View::default() };
            let frame = bytes::frame(34, number, number - 1, &view, &[bytes::entity(op % 3 + 1, bytes::PLAYER, op * 10, 0)]);
            let message = [&[op][..], &body].concat();
            multiview.extend([&[message.len() as u8, 0][..], &message].concat());
            blocks.extend([frame, message]);
        }
        survive(&bytes::dm2(&blocks));
        survive(&multiview);
    }

    #[test]
    fn a_cut_always_shows(end: Index) {
        for bytes in &*DEMOS {
            if let Ok(demo) = read(&bytes[..end.index(bytes.len())]) {
                prop_assert!(!demo.warnings.is_empty());
                demo.levels.iter().for_each(assert_sound);
            }
        }
    }

    #[test]
    fn flipped_bits(flips in prop::collection::vec((any::<Index>(), 0..8u8), 1..12)) {
        for mut bytes in DEMOS.clone() {
            for (place, bit) in &flips {
                *place.get_mut(&mut bytes) ^= 1 << bit;
            }
            survive(&bytes);
        }
    }
}
