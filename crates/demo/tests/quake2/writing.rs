//! What is written reads back, in blocks that the game can play.

use crate::duel::{self, FRAMES};
use fragmime_core::{Event, EventKind, PlayerId, Recording, Vec3, Viewpoint};
use fragmime_demo::{Format, WriteError, read, write};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// `duel::recording(2)` with version 1 of the extension. Never regenerate it.
const EXTENSION_1: &[u8] = include_bytes!("../fixtures/extension-1.dm2");

fn read_back(bytes: &[u8]) -> Recording {
    let mut demo = read(bytes).unwrap();
    assert_eq!((demo.format, &demo.warnings[..], demo.levels.len()), (Format::Dm2, &[][..], 1));
    demo.levels.remove(0)
}

fn blocks(mut bytes: &[u8]) -> Vec<&[u8]> {
    let next = || {
        let length = i32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
        bytes.split_off(..usize::try_from(length).ok()?)
    };
    std::iter::from_fn(next).collect()
}

/// A client makes some sounds by itself, and so those are not the recording's.
fn silent(mut recording: Recording) -> Recording {
    recording.events.retain(|event| !matches!(event.kind, EventKind::Sound { .. }));
    recording.events.sort_by_key(|Event { time_ms, kind }| (*time_ms, format!("{kind:?}")));
    recording
}

#[test]
fn a_match_comes_back_whole_and_so_does_the_first_released_extension() {
    let recording = duel::recording(2);
    for bytes in [&write(&recording).unwrap(), EXTENSION_1] {
        assert_eq!(silent(read_back(bytes)), silent(recording.clone()));
    }
}

#[test]
fn without_its_extension_it_is_an_ordinary_first_person_demo() {
    let mut bytes = write(&duel::recording(2)).unwrap();
    let mark = bytes.windows(8).position(|window| window == b"fragmime").unwrap();
    bytes[mark] = b'x';
    let (level, ann, bob) = (read_back(&bytes), PlayerId(0), PlayerId(1));
    assert_eq!(level.viewpoint, Viewpoint::FirstPerson(ann));
    assert_eq!(level.player(ann).track, duel::recording(2).player(ann).track);
    let (own, other) = (level.tally(ann), level.tally(bob));
    assert_eq!(
        (own.frags, own.kills, own.shots, own.pickups),
        (1, 1, [("rg", 1)].into(), [("rg", 1)].into())
    );
    assert_eq!((other.deaths, other.shots), (1, [("cg", 2)].into()));
}

#[test]
fn what_does_not_fit_is_refused() {
    assert!(matches!(
        write(&duel::recording(65)),
        Err(WriteError::TooMany { what: "players", .. })
    ));
    let mut wide = duel::recording(2);
    wide.players[1].track.origin[3].x = 5000.0;
    assert_eq!(write(&wide), Err(WriteError::TooWide));
}

#[test]
fn a_name_stays_text() {
    let mut recording = duel::recording(2);
    recording.players[0].name = "a\\b\";quit\n\0é".to_owned();
    assert_eq!(read_back(&write(&recording).unwrap()).players[0].name, "a_b__quit___");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 40, failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_crowd_comes_back_in_small_blocks(players in 2u16..40, places in prop::collection::vec(any::<[i16; 3]>(), 1..40)) {
        let mut recording = duel::recording(players);
        let origins = recording.players.iter_mut().flat_map(|player| &mut player.track.origin);
        for (origin, place) in origins.zip(places.iter().cycle()) {
            *origin = Vec3::from(place.map(|part| f32::from(part.max(-i16::MAX)))) / 8.0;
        }
        let bytes = write(&recording).unwrap();
        prop_assert!(blocks(&bytes).iter().all(|block| block.len() <= 1390));
        // The game plays a block every 0.1 s, so each frame has exactly one.
        let is_frame = |block: &&[u8]| block.windows(34).any(|window| window[..2] == [0, 32] && window[2..] == [0xff; 32]);
        let playing = blocks(&bytes).into_iter().skip_while(|block| !is_frame(block)).take_while(is_frame);
        prop_assert_eq!(playing.count() as u32, FRAMES + 1);
        prop_assert_eq!(read_back(&bytes).players, recording.players);
    }
}

#[test]
fn the_maps_checksum_is_string_31() {
    let bytes = fragmime_demo::write_for_map(&duel::recording(2), Some(-233_052_587)).unwrap();
    let message = b"\x0d\x1f\0-233052587\0";
    assert!(bytes.windows(message.len()).any(|window| window == message));
    assert!(read_back(&bytes) == read_back(&write(&duel::recording(2)).unwrap()));
}
