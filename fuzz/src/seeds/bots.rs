//! A bot's file, its waypoints and its configuration.

use super::{edit_fields, shorten, unpacked};
use crate::harness::bot::{FIXTURE, HEADER_BYTES};
use crate::harness::millrace;
use fragmime_bot::Bot;
use fragmime_core::Game;
use fragmime_nav::{Graph, NodeId};
use fragmime_waypoints::{NavFormat, Waypoints};
use rmpv::Value;

const VERSION_2: &[u8] = include_bytes!("../../../crates/bot/tests/fixtures/version-2.mime");
const TAPE_TICKS: usize = 200;
const NODES: usize = 16;

pub fn bodies() -> Vec<Vec<u8>> {
    let mut bot: Value = rmp_serde::from_slice(&unpacked(&FIXTURE[HEADER_BYTES..])).unwrap();
    edit_fields(&mut bot, "tape", &|tape| shorten(tape, TAPE_TICKS));
    vec![rmp_serde::to_vec(&bot).unwrap(), unpacked(&VERSION_2[HEADER_BYTES..])]
}

pub fn configs() -> Vec<Vec<u8>> {
    let page = include_str!("../../../docs/configuration.md");
    let defaults = page.split("```toml").nth(1).and_then(|rest| rest.split("```").next());
    let inline =
        "reaction = { hidden = [8, 0x10], 'learning_rate' = 1e-2 }\r\nmotion.primitives = 1_0\r\n";
    vec![defaults.unwrap().into(), inline.into()]
}

pub fn waypoint_json() -> Vec<Vec<u8>> {
    let released = include_bytes!("../../../crates/waypoints/tests/fixtures/version-1.json");
    vec![released.to_vec(), corner().to_json().into()]
}

pub fn engine_waypoints() -> Vec<Vec<u8>> {
    let corner = corner();
    let [kex, jabot] = [NavFormat::Kex, NavFormat::Jabot].map(|it| corner.to_nav(it, None, None));
    let ktx = corner.to_ktx(millrace(Game::QuakeWorld), None);
    [kex, jabot, ktx].map(|exported| exported.unwrap().bytes).into()
}

/// The nodes that are nearest to one.
fn corner() -> Waypoints {
    let bot = Bot::from_bytes(FIXTURE).unwrap();
    let graph = &bot.maps[0].graph;
    let distance = |node: &NodeId| graph.origin(*node).distance(graph.origin(NodeId(0)));
    let mut kept = Vec::from_iter(graph.node_ids());
    kept.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    kept.truncate(NODES);
    kept.sort();
    let new_id = |node| kept.binary_search(&node).ok().map(|row| NodeId(row as u32));
    let edges = graph.edges.iter().cloned().filter_map(|mut edge| {
        (edge.from, edge.to) = (new_id(edge.from)?, new_id(edge.to)?);
        Some(edge)
    });
    let nodes = kept.iter().map(|node| graph.nodes[node.index()].clone()).collect();
    let mut states = bot.fields();
    states.iter_mut().for_each(|state| state.potential.truncate(NODES));
    let graph = Graph { nodes, edges: edges.collect() };
    Waypoints { game: bot.rules.game, map: bot.map().into(), graph, states }
}
