use super::{millrace, one_in};
use fragmime_core::Game;
use fragmime_nav::{Locator, NodeId, Router};
use fragmime_waypoints::{BotFile, Comparison, NavFile, NavFormat, Waypoints};
use std::hint::black_box;

pub fn json(bytes: &[u8]) -> bool {
    let read = Waypoints::from_json(&fragmime_core::decode_text(bytes));
    read.map(|waypoints| exercise(&waypoints, bytes)).is_ok()
}

/// KTX's .bot and both kinds of .nav.
pub fn engines(bytes: &[u8]) -> bool {
    black_box((
        NavFormat::of(bytes, bytes.len() as u64),
        BotFile::is_start(&fragmime_core::decode_text(bytes)),
    ));
    let waypoints = if let Ok(file) = NavFile::parse(bytes) {
        assert_eq!(file.export().bytes, bytes, "a .nav is written as it was read");
        Some(file.to_waypoints("millrace"))
    } else {
        let file = BotFile::parse(&fragmime_core::decode_text(bytes)).ok();
        file.and_then(|file| Waypoints::from_ktx(&file, millrace(Game::QuakeWorld)).ok())
    };
    waypoints.iter().filter(|_| one_in(7, bytes)).for_each(|it| exercise(it, bytes));
    waypoints.is_some()
}

fn exercise(waypoints: &Waypoints, bytes: &[u8]) {
    let (graph, world) = (&waypoints.graph, millrace(waypoints.game));
    let lengths = Vec::from_iter(graph.edges.iter().map(|edge| edge.length(graph)));
    let goal = Locator::new(&graph.nodes).locate(world.bounds().centre(), world.into());
    black_box(Router::new(graph).field_to(goal, &lengths).path(NodeId(0), graph).count());
    black_box(Comparison::new(graph, graph, None).map(|it| it.to_string()).ok());
    black_box(waypoints.to_svg(None, waypoints.states.first()).to_string());
    black_box(waypoints.to_gltf(None));
    Waypoints::from_json(&waypoints.to_json()).expect("the JSON that is written can be read");

    let world = one_in(16, bytes).then_some(world);
    black_box(waypoints.reduced(world, graph.nodes.len() / 2).ok());
    for format in [NavFormat::Kex, NavFormat::Jabot] {
        if let Ok(exported) = waypoints.to_nav(format, world, None) {
            NavFile::parse(&exported.bytes).expect("the .nav that is written can be read");
        }
    }
    black_box(world.map(|world| waypoints.to_ktx(world, None).ok()));
}
