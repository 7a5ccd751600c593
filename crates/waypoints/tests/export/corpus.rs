//! Other programs' real files.

use crate::ktx::assert_playable;
use fragmime_nav::EdgeKind;
use fragmime_testkit::corpus::read;
use fragmime_waypoints::{BotFile, Comparison, NavFile, NavFormat, Waypoints};
use fragmime_world::World;

#[test]
#[ignore = "needs the corpus"]
fn ktx_files_fit_our_numbering_and_survive_being_written_again() {
    let maps = [
        ("aerowalk", 99),
        ("dm3", 299),
        ("dm4", 116),
        ("dm6", 128),
        ("e1m2", 234),
        ("povdmm4", 33),
        ("ztndm3", 137),
    ];
    for (map, markers) in maps {
        let world = World::load(&read(format!("quakeworld/maps/{map}.bsp")), map).unwrap();
        let parse = |bytes: &[u8]| BotFile::parse(&String::from_utf8_lossy(bytes)).unwrap();
        let file = parse(&read(format!("quakeworld/waypoints/{map}.bot")));
        let theirs = Waypoints::from_ktx(&file, &world).unwrap();
        // With the numbers off by one, goals would not be items and links would span the map.
        let graph = &theirs.graph;
        let on_foot =
            Vec::from_iter(graph.edges.iter().filter(|edge| edge.kind != EdgeKind::Teleport));
        let long = on_foot.iter().filter(|edge| edge.length(graph) > 800.0).count();
        assert!(long * 30 < on_foot.len(), "{map}: {long}");

        let again = parse(&theirs.to_ktx(&world, None).unwrap().bytes);
        assert_playable(&again);
        assert_eq!(
            again.markers.len() - again.created.len() + file.created.len(),
            markers,
            "{map}"
        );
        let missed = Comparison::new(
            &Waypoints::from_ktx(&again, &world).unwrap().graph,
            graph,
            Some(&world),
        )
        .unwrap()
        .missed;
        assert!(missed.len() * 10 < graph.edges.len(), "{map}: {}", missed.len());
    }
}

#[test]
#[ignore = "needs the corpus"]
fn nav_files_come_back_byte_for_byte_and_convert_to_each_other() {
    for (name, nodes) in [("q2dm1.kex", 399), ("q2dm7.kex", 128), ("q2dm1.jabot", 260)] {
        let bytes = read(format!("quake2/waypoints/{name}.nav"));
        let file = NavFile::parse(&bytes).unwrap();
        assert!(file.export().bytes == bytes, "{name}");
        let waypoints = file.to_waypoints(name);
        assert_eq!(waypoints.graph.nodes.len(), nodes);
        for format in [NavFormat::Kex, NavFormat::Jabot] {
            let converted =
                NavFile::parse(&waypoints.to_nav(format, None, None).unwrap().bytes).unwrap();
            let missed =
                Comparison::new(&converted.to_waypoints(name).graph, &waypoints.graph, None)
                    .unwrap()
                    .missed;
            assert!(
                missed.iter().all(|route| route.kind == EdgeKind::RocketJump),
                "{name}: {missed:?}"
            );
        }
    }
}
