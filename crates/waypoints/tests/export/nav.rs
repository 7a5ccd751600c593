//! The bytes are picked apart here by the formats' layouts, and not by the readers under test.

use crate::yard::{self, LIFT};
use fragmime_core::{Game, Vec3};
use fragmime_nav::EdgeKind::{self, *};
use fragmime_nav::{Edge, Graph, Node, NodeId, Role};
use fragmime_waypoints::{NavFile, NavFormat, Waypoints};
use proptest::prelude::*;

/// Each edge's kind and rise.
const COURSE: [(EdgeKind, f32); 12] = [
    (Walk, 0.0),
    (Walk, 40.0),
    (Jump, 0.0),
    (Jump, 32.0),
    (Ladder, 200.0),
    (Drop, -100.0),
    (Crouch, 0.0),
    (Swim, -20.0),
    (Swim, 40.0),
    (Lift, 128.0),
    (Push, 300.0),
    (Teleport, -620.0),
];

/// A round trip with one edge from each node, written without a map.
fn course(format: NavFormat) -> Vec<u8> {
    let (mut graph, mut z) = (Graph { nodes: Vec::new(), edges: Vec::new() }, 24.0);
    for (id, (kind, rise)) in (0..).zip(COURSE) {
        graph.nodes.push(Node {
            origin: Vec3::new(id as f32 * 100.0, 0.0, z),
            role: Role::Place,
            time_share: 0.0,
        });
        graph.edges.push(Edge {
            from: NodeId(id),
            to: NodeId((id + 1) % 12),
            kind,
            traffic: 1.0,
            via: None,
            is_explored: false,
        });
        z += rise;
    }
    let waypoints =
        Waypoints { game: Game::Quake2, map: "course".into(), graph, states: Vec::new() };
    waypoints.to_nav(format, None, None).unwrap().bytes
}

fn int(bytes: &[u8], at: usize) -> i32 {
    i32::from_le_bytes(bytes[at..at + 4].try_into().unwrap())
}

fn vector(bytes: &[u8], at: usize) -> Vec3 {
    Vec3::from_array([0, 4, 8].map(|field| f32::from_bits(int(bytes, at + field) as u32)))
}

fn column<T>(field: impl Fn(usize) -> T) -> [T; 12] {
    std::array::from_fn(field)
}

#[test]
fn the_re_release_gets_its_flags_types_and_traversals() {
    let bytes = course(NavFormat::Kex);
    assert_eq!(
        (&bytes[..4], [4, 8, 12, 16].map(|at| int(&bytes, at))),
        (&b"NAV3"[..], [6, 12, 12, 6])
    );
    let (origins, links, traversals) = (24 + 12 * 8, 24 + 12 * 20, 24 + 12 * 26);
    assert_eq!(
        column(|node| int(&bytes, 24 + node * 8) as i16),
        [0, 0, 0, 0, 8, 0, 512, 16, 16, 68, 2, 1]
    );
    assert_eq!(vector(&bytes, origins), Vec3::new(0.0, 0.0, 0.5));
    assert_eq!(column(|link| bytes[links + link * 6 + 2]), [0, 0, 1, 5, 10, 3, 9, 0, 0, 6, 4, 2]);
    assert_eq!(
        column(|link| bytes[links + link * 6 + 4] as i8),
        [-1, -1, 0, 1, 2, 3, -1, -1, -1, 4, 5, -1]
    );
    let ladder = [0, 12, 24, 36].map(|field| vector(&bytes, traversals + 2 * 48 + field));
    assert_eq!(
        ladder,
        [Vec3::splat(1e30), Vec3::new(400.0, 0.0, 72.5), Vec3::new(500.0, 0.0, 272.5), Vec3::X]
    );
    assert_eq!(bytes.len(), traversals + 6 * 48 + 4);
}

#[test]
fn jabot_gets_its_flags_and_moves() {
    let bytes = course(NavFormat::Jabot);
    assert_eq!((int(&bytes, 0), bytes.len(), vector(&bytes, 8).z), (11, 8 + 12 * 216, 24.0));
    assert_eq!(
        column(|node| int(&bytes, 8 + node * 20 + 12)),
        [256, 0, 0, 0, 2, 0, 0, 9, 9, 64, 16, 32 + 128]
    );
    let links = |node: usize, field: usize| int(&bytes, 8 + 12 * 20 + node * 196 + field);
    assert_eq!([0, 4, 68].map(|field| links(0, field)), [1, 1, 100]);
    assert_eq!(
        column(|node| links(node, 132)),
        [1, 2, 1024, 1024, 512, 4, 2048, 128, 256, 32, 64, 16]
    );
}

#[test]
fn both_are_told_by_content_and_give_the_kinds_back() {
    for format in [NavFormat::Kex, NavFormat::Jabot] {
        let bytes = course(format);
        assert_eq!(NavFormat::of(&bytes[..16], bytes.len() as u64), Some(format));
        let graph = NavFile::parse(&bytes).unwrap().to_waypoints("course").graph;
        assert_eq!(column(|edge| graph.edges[edge].kind), COURSE.map(|(kind, _)| kind));
        assert_eq!(graph.nodes[5].origin, Vec3::new(500.0, 0.0, 296.0));
        let cut = NavFile::parse(&bytes[..bytes.len() - 1]).unwrap_err().to_string();
        assert!(cut.contains("cut short"), "{cut}");
    }
}

#[test]
fn with_the_map_a_lift_is_tied_to_its_entity_and_no_link_passes_the_wall() {
    let world = yard::world();
    let written =
        |format| yard::waypoints(&world).to_nav(format, Some(&world), Some(60)).unwrap().bytes;
    let [kex, jabot] = [NavFormat::Kex, NavFormat::Jabot].map(written);
    for bytes in [&kex, &jabot] {
        yard::assert_sound(&NavFile::parse(bytes).unwrap().to_waypoints("room").graph, &world);
    }
    let entity = kex.len() - 30;
    let link = usize::from(int(&kex, entity) as u16);
    assert_eq!(
        (int(&kex, entity - 4), kex[24 + 60 * 20 + link * 6 + 2], int(&kex, entity + 2)),
        (1, 6, 3)
    );
    assert_eq!(vector(&kex, entity + 6).midpoint(vector(&kex, entity + 18)), LIFT.with_z(0.0));
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn a_damaged_file_is_refused_or_kept_whole(is_kex: bool, damage in prop::collection::vec(any::<(usize, u8)>(), 1..4)) {
        let mut bytes = course(if is_kex { NavFormat::Kex } else { NavFormat::Jabot });
        let length = bytes.len();
        damage.into_iter().for_each(|(at, byte)| bytes[at % length] = byte);
        if let Ok(file) = NavFile::parse(&bytes) {
            prop_assert!(file.export().bytes == bytes);
            let waypoints = file.to_waypoints("");
            prop_assert!(waypoints.graph.is_valid(Game::Quake2));
            _ = waypoints.to_nav(NavFormat::Kex, None, Some(11));
        }
    }
}
