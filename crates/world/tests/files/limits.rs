//! Small files that describe vast maps.

use super::compiled::{SPAWN, bsp, with_entities};
use super::error;
use fragmime_testkit::maps::{block, box_faces, entity, room_text};
use fragmime_world::World;

#[test]
fn text_with_too_much_of_anything_is_refused_as_it_is_read() {
    let face = "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) wall ";
    for (start, part, expected) in [
        ("", "{}", "the map has over 16384 entities"),
        ("{", "{}", "the map has over 131072 brushes"),
        ("{", "\"\"", "the entity has over 256 keys"),
        ("{{", face, "the brush has over 128 faces"),
        (&format!("{{{{{face}"), "0 ", "the face has over 64 numbers"),
    ] {
        let text = start.to_owned() + &part.repeat(140_000);
        assert_eq!(error(text.as_bytes()), format!("line 1: {expected}"));
    }
}

#[test]
fn a_thousand_brushes_with_the_most_faces_are_refused_before_they_are_built() {
    let brush = format!("{{{}}}", box_faces([0; 3], [64; 3], "rock").repeat(21));
    assert!(error(room_text(&brush.repeat(1000), "").as_bytes()).contains("too intricate"));
}

#[test]
fn a_long_value_is_cut_and_not_refused() {
    let text = room_text("", "").replace("A  room", &"a".repeat(100_000));
    assert_eq!(World::load(text.as_bytes(), "room").unwrap().title().len(), 1024);
}

#[test]
fn a_compiled_map_has_limits_too() {
    let pond = || bsp(false, &[[-1, -2]]);
    let doors = "{ \"model\" \"*1\" }".repeat(4097);
    assert!(error(&with_entities(pond(), &doors)).ends_with("over 4096 entities with brushes"));

    let (mut file, clip_nodes) = (with_entities(pond(), SPAWN), 8 * ((1 << 22) + 1));
    file[4 + 9 * 8..][..8].copy_from_slice([0, clip_nodes].map(u32::to_le_bytes).as_flattened());
    file.resize(clip_nodes as usize, 0);
    assert_eq!(error(&file), "the map has over 4194304 clip nodes");
}

/// Searching the entities for each corner of each train would take minutes.
#[test]
fn many_trains_on_a_long_track_load_and_share_one_allowance_for_their_faces() {
    let corner = |at: usize| {
        let (name, next) = (at.to_string(), (at + 1).to_string());
        entity("path_corner", &[("targetname", &name), ("target", &next), ("origin", "0 0 0")], "")
    };
    let entities = [
        entity("func_wall", &[], &block([0, 0, 0], [64, 64, 64], "rock")),
        entity("func_train", &[("model", "*1"), ("target", "9700")], "").repeat(4000),
        (0..10_000).map(corner).collect(),
    ];
    let world = World::load(room_text("", &entities.concat()).as_bytes(), "yard").unwrap();
    assert_eq!(world.layout().movers[4000].stops.len(), 256);
    assert!((100..4000 * 6).contains(&world.faces().len()));
}
