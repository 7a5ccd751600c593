//! What cannot be reached on a map, and what only nobody went to.

use crate::Waypoints;
use crate::names::{item_at, place};
use fragmime_core::Vec3;
use fragmime_nav::{Access, NavMap, Node, Role};

/// Of two nodes this close, such as a spawn and an item on it, one may get all the time spent at both.
const TOUCHING: f32 = 32.0;

/// Items and spawns, by name and place.
#[derive(Debug, Default, PartialEq)]
pub struct Coverage {
    /// Each with the reason.
    pub unreachable: Vec<(String, &'static str)>,
    /// Empty for a graph without traffic.
    pub unvisited: Vec<String>,
}

impl Waypoints {
    /// `explored` is the graph of the map's geometry. What people got to counts as reached, whatever that says.
    pub fn coverage(&self, explored: Option<&NavMap>) -> Coverage {
        let nodes = &self.graph.nodes;
        let is_trodden = |node: &Node| {
            nodes
                .iter()
                .any(|it| it.time_share > 0.0 && it.origin.distance(node.origin) <= TOUCHING)
        };
        let mut blocked: Vec<(Role, Vec3, &'static str)> = Vec::new();
        if let Some(map) = explored {
            for (item, access) in map.world.layout().items.iter().zip(map.access()) {
                let role = Role::Item { kind: item.kind, origin: item.origin };
                let was_taken = nodes.iter().any(|node| node.role == role && is_trodden(node));
                if let (Access::Blocked(obstacle), false) = (access, was_taken) {
                    blocked.push((role, item.origin, obstacle.reason()));
                }
            }
        }
        let is_unvisited = |node: &&Node| {
            matches!(node.role, Role::Item { .. } | Role::Spawn)
                && !is_trodden(node)
                && blocked.iter().all(|it| it.0 != node.role)
        };
        let unvisited = nodes.iter().filter(|_| self.graph.has_traffic()).filter(is_unvisited);
        let named = |&(role, origin, reason): &(Role, Vec3, &'static str)| {
            (format!("{} {}", crate::names::role_name(role, self.game), place(origin)), reason)
        };
        Coverage {
            unvisited: unvisited.map(|node| item_at(node, self.game)).collect(),
            unreachable: blocked.iter().map(named).collect(),
        }
    }
}
