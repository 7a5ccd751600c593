//! JABot's .nav.

use super::bytes::{Reader, Row, check, vector_bytes};
use super::{NavError, Site};
use crate::reduce::{Limits, Link};
use fragmime_core::Vec3;
use fragmime_nav::is_place;
use fragmime_nav::{Edge, EdgeKind, Graph, NodeId, Role};
use fragmime_world::World;

const VERSION: i32 = 11;
const MAX_NODES: usize = 2048;
const SLOTS: usize = 16;
const NODE_BYTES: usize = 20;
const LINKS_BYTES: usize = 4 + 3 * 4 * SLOTS;
/// On loading, the game adds nodes for the map's entities and links to them, which need room.
const SPARE_SLOTS: usize = 4;
const SPARE_NODES: usize = 256;

const IN_WATER: i32 = 1;
const ON_LADDER: i32 = 2;
const FLOATING: i32 = 8;
const ON_PAD: i32 = 16;
const PAD_LANDING: i32 = 32;
const ON_LIFT: i32 = 64;
const TELEPORTER_IN: i32 = 128;
const TELEPORTER_OUT: i32 = 256;

const WALK: i32 = 1;
const STAIRS: i32 = 2;
const FALL: i32 = 4;
const CLIMB: i32 = 8;
const TELEPORT: i32 = 16;
const PLATFORM: i32 = 32;
const JUMP_PAD: i32 = 64;
const WATER: i32 = 128;
const WATER_JUMP: i32 = 256;
const LADDER: i32 = 512;
const JUMP: i32 = 1024;
const CROUCH: i32 = 2048;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct File {
    nodes: Vec<Node>,
    trailer: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Node {
    /// A standing player's.
    origin: Vec3,
    flags: i32,
    area: i32,
    links: i32,
    targets: [i32; SLOTS],
    distances: [i32; SLOTS],
    moves: [i32; SLOTS],
}

pub(super) fn limits(world: Option<&World>) -> Limits {
    let added = world.map(World::layout).map_or(0, |it| {
        it.items.len() + 2 * (it.movers.len() + it.teleporters.len() + it.pushes.len())
    });
    let markers = MAX_NODES.saturating_sub(added.max(SPARE_NODES));
    Limits { markers, engines_own: 0, links: SLOTS - SPARE_SLOTS, has_rocket_jumps: false }
}

/// The format has no signature, but its length follows from its header.
pub(super) fn is_file(start: &[u8], length: u64) -> bool {
    Reader(start).row(8, "header").is_ok_and(|mut header| {
        let (version, nodes) = (header.int(), header.int() as u32);
        version == VERSION && length == 8 + u64::from(nodes) * (NODE_BYTES + LINKS_BYTES) as u64
    })
}

impl Node {
    fn read((mut node, mut links): (Row, Row)) -> Self {
        let (origin, flags, area, count) = (node.vector(), node.int(), node.int(), links.int());
        let [targets, distances, moves] = [(); 3].map(|()| [(); SLOTS].map(|()| links.int()));
        Self { origin, flags, area, links: count, targets, distances, moves }
    }

    /// The target and the move of each.
    fn links(&self) -> impl Iterator<Item = (i32, i32)> {
        self.targets.into_iter().zip(self.moves).take(self.links.max(0) as usize)
    }
}

impl File {
    pub fn parse(bytes: &[u8]) -> Result<Self, NavError> {
        let mut reader = Reader(bytes);
        let header = reader.row(8, "header").ok().map(|mut row| (row.int(), row.int()));
        let Some((VERSION, count)) = header else { return Err(NavError::NotNav) };
        let rows = reader.rows(count, NODE_BYTES, "nodes")?.zip(reader.rows(
            count,
            LINKS_BYTES,
            "links",
        )?);
        let nodes: Vec<Node> = rows.map(Node::read).collect();
        Graph::check_counts(nodes.len(), nodes.iter().flat_map(Node::links).count())?;
        if nodes.is_empty() {
            return Err(NavError::Damaged("it has no nodes".into()));
        }
        check(&nodes, "node", "is outside any map", |node| is_place(node.origin))?;
        check(&nodes, "node", "has more links than fit", |node| {
            (0..=SLOTS as i32).contains(&node.links)
        })?;
        check(&nodes, "node", "has a link to no node", |node| {
            node.links().all(|(to, _)| (0..count).contains(&to))
        })?;
        Ok(Self { nodes, trailer: reader.0.to_vec() })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [VERSION, self.nodes.len() as i32].map(i32::to_le_bytes).concat();
        for node in &self.nodes {
            bytes.extend(
                vector_bytes(node.origin)
                    .chain([node.flags, node.area].map(i32::to_le_bytes).concat()),
            );
        }
        for node in &self.nodes {
            let slots = [node.targets, node.distances, node.moves].concat();
            bytes.extend([node.links].into_iter().chain(slots).flat_map(i32::to_le_bytes));
        }
        bytes.extend(&self.trailer);
        bytes
    }

    /// Of nodes and of links.
    pub fn counts(&self) -> (usize, usize) {
        (self.nodes.len(), self.nodes.iter().flat_map(Node::links).count())
    }

    pub fn of(site: &Site) -> Self {
        let node = |id: usize| {
            let (origin, links) = (site.net.origin(id), &site.net.spots[id].links);
            let mut node = Node {
                origin,
                flags: node_flags(site, id),
                links: links.len() as i32,
                ..Node::default()
            };
            for (slot, link) in links.iter().enumerate() {
                let length = origin.distance(site.net.origin(link.to));
                node.targets[slot] = link.to as i32;
                node.distances[slot] =
                    if link.kind == EdgeKind::Teleport { 1 } else { length.ceil() as i32 };
                node.moves[slot] = move_of(site, id, link);
            }
            node
        };
        Self { nodes: site.net.ids().map(node).collect(), trailer: Vec::new() }
    }

    pub fn to_graph(&self) -> Graph {
        let role = |flags| match flags {
            _ if flags & TELEPORTER_OUT != 0 => Role::Exit,
            _ if flags & ON_LIFT != 0 => Role::Lift,
            _ => Role::Place,
        };
        let node = |node: &Node| fragmime_nav::Node {
            origin: node.origin,
            role: role(node.flags),
            time_share: 0.0,
        };
        let edges = (0..).map(NodeId).zip(&self.nodes).flat_map(|(from, node)| {
            let edge = move |(to, moves)| Edge {
                from,
                to: NodeId(to as u32),
                kind: edge_kind(moves),
                traffic: 0.0,
                via: None,
                is_explored: false,
            };
            node.links().map(edge)
        });
        Graph { nodes: self.nodes.iter().map(node).collect(), edges: edges.collect() }
    }
}

fn node_flags(site: &Site, id: usize) -> i32 {
    let spot = &site.net.spots[id];
    let is_in_the_air = |ground: &crate::reduce::Ground| {
        !site.is_low(id) && ground.stand(spot.node.origin, 8.0).is_none()
    };
    let flags = [
        (site.is_under_water(id), IN_WATER | FLOATING),
        (site.climbs(id), ON_LADDER),
        (site.ground.is_some_and(is_in_the_air), FLOATING),
        (spot.leads_by(EdgeKind::Push), ON_PAD),
        (site.is_reached_by(id, EdgeKind::Push), PAD_LANDING),
        (spot.leads_by(EdgeKind::Lift), ON_LIFT),
        (spot.leads_by(EdgeKind::Teleport), TELEPORTER_IN),
        (site.is_reached_by(id, EdgeKind::Teleport), TELEPORTER_OUT),
    ];
    flags.into_iter().filter(|(is_set, _)| *is_set).fold(0, |all, (_, flag)| all | flag)
}

fn move_of(site: &Site, from: usize, link: &Link) -> i32 {
    let rise = site.net.origin(link.to).z - site.net.origin(from).z;
    match link.kind {
        EdgeKind::Walk | EdgeKind::Door if rise.abs() > 18.0 => STAIRS,
        EdgeKind::Walk | EdgeKind::Door => WALK,
        EdgeKind::Swim if rise > 0.0 && !site.is_under_water(link.to) => WATER_JUMP,
        EdgeKind::Swim => WATER,
        EdgeKind::Jump | EdgeKind::LongJump | EdgeKind::RocketJump => JUMP,
        EdgeKind::Ladder if rise > 0.0 => LADDER,
        EdgeKind::Drop | EdgeKind::Ladder => FALL,
        EdgeKind::Teleport => TELEPORT,
        EdgeKind::Push => JUMP_PAD,
        EdgeKind::Lift => PLATFORM,
        EdgeKind::Crouch => CROUCH,
    }
}

/// A link may have several moves; the one that says most counts.
fn edge_kind(moves: i32) -> EdgeKind {
    let kinds = [
        (TELEPORT, EdgeKind::Teleport),
        (JUMP_PAD, EdgeKind::Push),
        (PLATFORM, EdgeKind::Lift),
        (LADDER, EdgeKind::Ladder),
        (WATER | WATER_JUMP, EdgeKind::Swim),
        (JUMP | CLIMB, EdgeKind::Jump),
        (CROUCH, EdgeKind::Crouch),
        (FALL, EdgeKind::Drop),
    ];
    kinds.into_iter().find(|(bits, _)| moves & bits != 0).map_or(EdgeKind::Walk, |(_, kind)| kind)
}
