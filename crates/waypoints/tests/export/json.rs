use fragmime_core::quakeworld::LARGE_ROCKETS;
use fragmime_core::{Game, ItemKind, Vec3};
use fragmime_nav::{Edge, EdgeKind, Graph, Node, NodeId, Role, StateField};
use fragmime_waypoints::Waypoints;
use fragmime_world::World;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const VERSION_1: &str = include_str!("../fixtures/version-1.json");

fn fixture() -> Waypoints {
    Waypoints::from_json(VERSION_1).unwrap()
}

fn edited(from: &str, to: &str) -> String {
    assert!(VERSION_1.contains(from), "{from}");
    VERSION_1.replacen(from, to, 1)
}

#[test]
fn version_1_is_read_and_written_unchanged() {
    let waypoints = fixture();
    let origin = Vec3::new(284.0, 184.0, 40.0);
    assert_eq!(waypoints.graph.nodes[2].role, Role::Item { kind: LARGE_ROCKETS, origin });
    assert_eq!(waypoints.graph.edges[2].kind, EdgeKind::LongJump);
    assert_eq!(waypoints.to_json(), VERSION_1);
}

#[test]
fn an_edited_file_may_have_gaps_any_order_and_only_the_needed_fields() {
    let text = r#"{"format": "fragmime-waypoints", "version": 1, "game": "quakeworld", "map": "m",
        "nodes": [{"id": 2, "origin": [0, 0, 0]}, {"id": 0, "origin": [9, 0, 0]}],
        "edges": [{"from": 0, "to": 2, "kind": "drop"}, {"from": 2, "to": 0, "kind": "jump"}],
        "states": [{"description": "", "time_share": 1, "potential": [5, 6, 7]}]}"#;
    let Waypoints { graph, game, states, .. } = Waypoints::from_json(text).unwrap();
    assert!(graph.is_valid(game));
    assert_eq!((graph.edges[0].kind, graph.origin(graph.edges[0].to).x), (EdgeKind::Jump, 9.0));
    assert_eq!(states[0].potential, [7.0, 5.0]);
}

#[test]
fn a_comment_is_named_with_its_line() {
    let texts = [
        (format!("// exported\n{VERSION_1}"), 1),
        (VERSION_1.replacen(",\n", ", /* ours */\n", 1), 2),
        (VERSION_1.replacen('\n', "\n\n  # note\n", 1), 3),
    ];
    for (text, line) in texts {
        let error = Waypoints::from_json(&text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line {line}: JSON allows no comments")), "{error}");
    }
}

#[test]
fn a_share_that_rounding_took_past_one_is_read_as_one() {
    let text = edited("0.25", "1.0000341");
    assert_eq!(Waypoints::from_json(&text).unwrap().to_json(), edited("0.25", "1.0"));
}

#[test]
fn mistakes_are_named() {
    let cases = [
        (String::new(), "not a waypoint file"),
        ("{\"nodes\": []}".into(), "not a waypoint file"),
        (VERSION_1[..300].into(), "line 9"),
        (edited("\"version\": 1", "\"version\": 2, \"nodes\": 0"), "format version 2"),
        (edited("\"id\":1", "\"id\":0"), "two nodes have the id 0"),
        (edited("\"to\":2", "\"to\":7"), "the edge from 1 to 7: there is no node 7"),
        (edited("long_jump", "fly"), "unknown variant `fly`"),
        (edited("rockets", "slugs"), "node 2: quakeworld has no item \"slugs\""),
        (edited("\"spawn\"", "\"item\""), "node 0: an \"item\""),
        (edited("12.0", "-1"), "its traffic is -1"),
        (edited("[0.0,0.0", "[1e38,0.0"), "outside any map"),
        (edited("0.25", "25"), "time_share is 25"),
        (edited(",-0.5", ""), "state 0: it has no potential for node 2"),
    ];
    for (text, expected) in cases {
        let message = Waypoints::from_json(&text).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn the_picture_has_floors_labels_a_legend_and_no_markup_from_the_file() {
    let waypoints = Waypoints { map: "<b>".into(), ..fixture() };
    let world = World::load(include_bytes!("../../../../maps/kiln.map"), "kiln").unwrap();
    let svg = waypoints.to_svg(Some(&world), waypoints.states.first()).to_string();
    for part in ["<polygon", ">spawn<", ">rockets<", ">long jump<", "armour 0, sg", "&lt;b&gt;"] {
        assert!(svg.contains(part), "{part}");
    }
    assert!(!svg.contains("<b>") && !svg.contains(">swim<"));
}

#[test]
fn only_one_way_edges_get_an_arrow_head() {
    let strokes = |edges: usize| {
        let mut waypoints = fixture();
        waypoints.graph.edges.truncate(edges);
        waypoints.to_svg(None, None).to_string().matches("<polyline").count()
    };
    assert_eq!(strokes(1), strokes(2) + 1);
}

fn point() -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-4096.0f32..4096.0).prop_map(Vec3::from)
}

fn waypoints() -> impl Strategy<Value = Waypoints> {
    use EdgeKind::*;
    let item = (0..Game::QuakeWorld.items().len() as u8, point())
        .prop_map(|(kind, origin)| Role::Item { kind: ItemKind(kind), origin });
    let role =
        prop_oneof![Just(Role::Place), Just(Role::Spawn), Just(Role::Exit), Just(Role::Lift), item];
    let node = (point(), role, 0.0f32..1.0).prop_map(|(origin, role, time_share)| Node {
        origin,
        role,
        time_share,
    });
    let kind = prop::sample::select(&[
        Walk, Swim, Jump, Drop, Teleport, Push, Lift, Door, LongJump, RocketJump, Ladder, Crouch,
    ]);
    let edge = (0..6u32, 0..6u32, kind, 0.0f32..99.0, prop::option::of(point())).prop_map(
        |(from, to, kind, traffic, via)| Edge {
            from: NodeId(from),
            to: NodeId(to),
            kind,
            traffic,
            via,
            is_explored: false,
        },
    );
    let text = || prop::collection::vec(any::<char>(), 0..8).prop_map(String::from_iter);
    let state = (text(), 0.0f32..1.0, prop::collection::vec(-30.0f32..30.0, 6)).prop_map(
        |(description, time_share, potential)| StateField { description, time_share, potential },
    );
    let parts = (
        text(),
        prop::collection::vec(node, 6),
        prop::collection::vec(edge, 0..12),
        prop::collection::vec(state, 0..3),
    );
    parts.prop_map(|(map, nodes, mut edges, states)| {
        edges.sort_by_key(|edge| (edge.from, edge.to));
        Waypoints { game: Game::QuakeWorld, map, graph: Graph { nodes, edges }, states }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_graph_comes_back_the_same_and_can_be_drawn(waypoints in waypoints()) {
        prop_assert_eq!(&Waypoints::from_json(&waypoints.to_json()).unwrap(), &waypoints);
        prop_assert!(!waypoints.to_svg(None, waypoints.states.first()).to_string().contains("NaN"));
    }
}
