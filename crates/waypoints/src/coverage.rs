//! What the demos did not show of a map.

use crate::Waypoints;
use crate::names::item_at;
use fragmime_nav::{Node, Role};
use fragmime_world::World;

/// Of two nodes this close, such as a spawn and an item on it, one may get all the time spent at both.
const TOUCHING: f32 = 32.0;

impl Waypoints {
    /// The items and spawns that nobody came to, by name and place. Empty for a graph without traffic.
    pub fn unvisited(&self, world: Option<&World>) -> Vec<String> {
        let graph = &self.graph;
        if !graph.has_traffic() {
            return Vec::new();
        }
        let is_wanted = |node: &&Node| matches!(node.role, Role::Item { .. } | Role::Spawn);
        let is_trodden = |node: &Node| {
            graph
                .nodes
                .iter()
                .any(|it| it.time_share > 0.0 && it.origin.distance(node.origin) <= TOUCHING)
        };
        let untrodden = graph.nodes.iter().filter(is_wanted).filter(|node| !is_trodden(node));
        // An item that no player fits beside has no node.
        let items = world.into_iter().flat_map(|world| &world.layout().items).map(|item| Node {
            origin: item.origin,
            role: Role::Item { kind: item.kind, origin: item.origin },
            time_share: 0.0,
        });
        let absent = items.filter(|item| graph.nodes.iter().all(|node| node.role != item.role));
        untrodden.cloned().chain(absent).map(|node| item_at(&node, self.game)).collect()
    }
}
