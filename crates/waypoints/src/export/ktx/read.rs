//! A .bot file and its map to a graph.

use super::entities::{Class, own_markers};
use super::{BotFile, BotFileError};
use crate::Waypoints;
use crate::reduce::Ground;
use fragmime_core::Vec3;
use fragmime_nav::{Edge, EdgeKind, Graph, Node, NodeId, Role};
use fragmime_world::World;
use std::collections::BTreeSet;

impl Waypoints {
    /// Markers that no path touches are left out.
    pub fn from_ktx(file: &BotFile, world: &World) -> Result<Self, BotFileError> {
        let ground = Ground::new(world);
        let own = own_markers(&ground);
        let used: BTreeSet<usize> = file.paths().flat_map(|(from, to, _)| [from, to]).collect();
        let highest = used.iter().chain(file.markers.keys()).max().map_or(0, |index| index + 1);
        if highest > own.len() + file.created.len() {
            return Err(BotFileError::OtherMap {
                used: highest,
                own: own.len(),
                created: file.created.len(),
            });
        }
        let node = |&index: &usize| match own.get(index) {
            Some(marker) => marker.node.clone(),
            None => {
                Node { origin: file.created[index - own.len()], role: Role::Place, time_share: 0.0 }
            }
        };
        let nodes: Vec<Node> = used.iter().map(node).collect();
        let id = |index: usize| NodeId(used.range(..index).count() as u32);
        let edge = |(from, to, flags): (usize, usize, &str)| {
            let (start, end) = (&nodes[id(from).index()], nodes[id(to).index()].origin);
            let kind = kind(own.get(from).map(|it| it.class), flags, start, end, &ground);
            let is_carried = matches!(kind, EdgeKind::Teleport | EdgeKind::Push | EdgeKind::Lift);
            Edge {
                from: id(from),
                to: id(to),
                kind,
                traffic: 0.0,
                via: is_carried.then_some(start.origin),
                is_explored: false,
            }
        };
        let edges = file.paths().filter(|(from, to, _)| from != to).map(edge).collect();
        let (game, map) = (world.game(), world.name().to_owned());
        Ok(Self { game, map, graph: Graph { nodes, edges }, states: Vec::new() })
    }
}

/// The file flags only some kinds; the map tells the rest.
fn kind(class: Option<Class>, flags: &str, start: &Node, end: Vec3, ground: &Ground) -> EdgeKind {
    let (from, rise) = (start.origin, end.z - start.origin.z);
    let is_on_pad = || {
        let body = ground.world.game().player_box().moved(from);
        ground.world.layout().pushes.iter().any(|pad| pad.bounds.overlaps(body))
    };
    match class {
        Some(Class::Teleporter { .. }) => EdgeKind::Teleport,
        _ if class == Some(Class::Pad) || is_on_pad() => EdgeKind::Push,
        _ if flags.contains('r') => EdgeKind::RocketJump,
        _ if flags.contains(['j', 'a']) => EdgeKind::Jump,
        _ if flags.contains('w') || ground.is_under_water(from) => EdgeKind::Swim,
        _ if start.role == Role::Lift && rise > 32.0 => EdgeKind::Lift,
        _ => match ground.passage(from, end) {
            Some(passage) => passage.kind,
            None if ground.door_between(from, end).is_some() => EdgeKind::Door,
            None if rise < -64.0 => EdgeKind::Drop,
            None => EdgeKind::Walk,
        },
    }
}
