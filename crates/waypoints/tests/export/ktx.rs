use crate::yard::{self, OWN_MARKERS};
use fragmime_core::decode_text;
use fragmime_nav::{EdgeKind, Role};
use fragmime_testkit::maps::{block, entity, room};
use fragmime_waypoints::{BotFile, ExportError, Waypoints};
use proptest::prelude::*;
use std::collections::BTreeSet;

// The yard's own markers, from 0.
const RED_ARMOUR: usize = 1;
const LIFT: usize = 2;
const LAUNCHER: usize = 3;
const YELLOW_ARMOUR: usize = 4;
const TELEPORTER: usize = 5;
const EXIT: usize = 6;
const UNUSED_SPAWN: usize = 7;

fn written(markers: Option<usize>) -> BotFile {
    let world = yard::world();
    let bytes = yard::waypoints(&world).to_ktx(&world, markers).unwrap().bytes;
    BotFile::parse(str::from_utf8(&bytes).unwrap()).unwrap()
}

/// KTX's limits, and what its routing needs: whoever enters a goal's zone gets to the goal within it.
#[track_caller]
pub fn assert_playable(file: &BotFile) {
    let zone = |marker: usize| file.markers[&marker].zone.unwrap();
    assert!(file.markers.len() <= 300 && file.markers.keys().copied().eq(0..file.markers.len()));
    for (&id, marker) in &file.markers {
        assert!(
            (1..=24).contains(&zone(id)) && marker.goal.is_none_or(|goal| (1..=24).contains(&goal))
        );
        assert!(file.markers.values().filter(|other| other.zone == marker.zone).count() <= 32);
        assert!(marker.paths.is_empty() == (marker.flags == "n"));
    }
    for (&goal, _) in file.markers.iter().filter(|(_, marker)| marker.goal.is_some()) {
        let mut leading = BTreeSet::from([goal]);
        let inside = Vec::from_iter(file.paths().filter(|&(from, ..)| zone(from) == zone(goal)));
        while let Some(path) =
            inside.iter().find(|(from, to, _)| leading.contains(to) && !leading.contains(from))
        {
            leading.insert(path.0);
        }
        let mut entries = file
            .paths()
            .filter(|&(from, to, _)| zone(from) != zone(goal) && zone(to) == zone(goal));
        assert_eq!(entries.find(|(_, to, _)| !leading.contains(to)), None, "marker {}", goal + 1);
    }
}

#[test]
fn the_maps_entities_come_first_and_their_links_are_flagged() {
    let file = written(None);
    assert_playable(&file);
    let into = |marker| {
        BTreeSet::from_iter(file.paths().filter(|path| path.1 == marker).map(|path| path.2))
    };
    let out_of =
        |marker| Vec::from_iter(file.paths().filter(|path| path.0 == marker).map(|path| path.1));
    assert_eq!(
        [LAUNCHER, YELLOW_ARMOUR, LIFT].map(into),
        ["j", "r", "v"].map(|flag| BTreeSet::from([flag]))
    );
    assert!(out_of(LIFT).contains(&RED_ARMOUR));
    assert_eq!((out_of(TELEPORTER), out_of(UNUSED_SPAWN).len()), (vec![EXIT], 2));
    let goals = file.markers.iter().filter_map(|(&id, marker)| Some((id, marker.goal?)));
    assert_eq!(Vec::from_iter(goals), [(RED_ARMOUR, 1), (LAUNCHER, 2), (YELLOW_ARMOUR, 3)]);
}

#[test]
fn a_budget_counts_the_maps_own_markers_and_the_file_reads_back() {
    let (world, file) = (yard::world(), written(Some(40)));
    assert_playable(&file);
    assert_eq!(file.created.len(), 40 - OWN_MARKERS);
    let read = Waypoints::from_ktx(&file, &world).unwrap();
    yard::assert_sound(&read.graph, &world);
    let kinds = BTreeSet::from_iter(read.graph.edges.iter().map(|edge| edge.kind));
    use EdgeKind::*;
    assert_eq!(Vec::from_iter(kinds), [Walk, Jump, Drop, Teleport, Lift, RocketJump]);
    assert!(matches!(read.to_ktx(&world, Some(301)), Err(ExportError::OverLimit { .. })));
}

#[test]
fn other_editors_habits_change_nothing() {
    let file = written(Some(30));
    let text = file.to_string();
    let noted =
        text.replace('\n', "\t// a note\n\n  SetMapDeathHeight -500\n# 2 notes\nMade by hand\n");
    for text in [
        format!("\u{feff}{}", noted.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
        text.replace(' ', " \t"),
    ] {
        let text = decode_text(text.as_bytes());
        assert!(BotFile::is_start(&text));
        assert_eq!(BotFile::parse(&text).unwrap(), file);
    }
}

#[test]
fn custom_triggers_take_a_number_and_a_skill_trigger_does_not() {
    let size = ("size", "16 16 16");
    let entities = [
        entity("trigger_setskill", &[], &block([0, 0, 0], [32, 32, 32], "trigger")),
        entity("trigger_custom_push", &[("origin", "100 0 16"), size, ("angle", "-1")], ""),
        entity("trigger_custom_teleport", &[("origin", "200 0 16"), size, ("target", "t")], ""),
        entity("info_teleport_destination", &[("origin", "300 0 0"), ("targetname", "t")], ""),
    ];
    let file =
        BotFile::parse("CreateMarker 400 0 24\nSetMarkerPath 1 0 4\nSetMarkerPath 2 0 3").unwrap();
    let graph = Waypoints::from_ktx(&file, &room("", &entities.concat())).unwrap().graph;
    let x = |node| graph.origin(node).x;
    let edges = graph.edges.iter().map(|edge| (edge.kind, x(edge.from), x(edge.to)));
    assert_eq!(
        Vec::from_iter(edges),
        [(EdgeKind::Push, 100.0, 400.0), (EdgeKind::Teleport, 200.0, 300.0)]
    );
    assert_eq!(graph.nodes[2].role, Role::Exit);
}

#[test]
fn mistakes_are_named() {
    let cases = [
        ("// nothing", "no SetMarkerPath line"),
        ("\nCreateMarker 1 2 nan", "line 2: \"nan\" is not a coordinate"),
        ("SetMarkerPath 1 8 2", "line 1: a marker's paths are 0 to 7, not 8"),
        ("SetMarkerPath 1 0 301", "markers are 1 to 300, not 301"),
        ("\nCreateMaker 1 2 3", "line 2: KTX has no command \"CreateMaker\""),
        ("CreateMarker 1 2", "line 1: CreateMarker takes 3 values"),
        ("SetZone 1 two", "\"two\" is not a whole number"),
        (
            "CreateMarker 0 0 0\nSetMarkerPath 1 0 10",
            "uses marker 10, but the map's 8 markers and its 1 make only 9",
        ),
    ];
    let world = yard::world();
    for (text, expected) in cases {
        let error =
            BotFile::parse(text).and_then(|file| Waypoints::from_ktx(&file, &world)).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn any_links_are_read_and_written_again_or_refused(paths in prop::collection::vec((1..13, 0..8, 1..13, 0..4usize), 1..40)) {
        let line = |(from, slot, to, flag): (i32, i32, i32, usize)| {
            format!("SetMarkerPath {from} {slot} {to}\nSetMarkerPathFlags {from} {slot} {}\n", ["", "j", "r", "w"][flag])
        };
        let created = "CreateMarker 0 400 24\nCreateMarker 8 0 24\nCreateMarker -300 0 24\nCreateMarker 0 400 24\n";
        let file = BotFile::parse(&(created.to_owned() + &String::from_iter(paths.into_iter().map(line)))).unwrap();
        prop_assert_eq!(&BotFile::parse(&file.to_string()).unwrap(), &file);
        let world = yard::world();
        let read = Waypoints::from_ktx(&file, &world).unwrap();
        prop_assert!(read.graph.is_valid(read.game));
        if let Ok(again) = read.to_ktx(&world, None) {
            assert_playable(&BotFile::parse(str::from_utf8(&again.bytes).unwrap()).unwrap());
        }
    }
}
