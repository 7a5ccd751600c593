//! Nodes and directed edges.

use fragmime_core::{Game, ItemKind, Vec3};
use serde::{Deserialize, Serialize};

/// No map reaches this far, and sums of such coordinates stay finite.
const FARTHEST: f32 = 1e6;
const MAX_NODES: usize = 65_536;
const MAX_EDGES: usize = 1_000_000;

pub fn is_place(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(FARTHEST)).all()
}

#[derive(Debug, thiserror::Error)]
#[error("it has {count} {what}, and may have {most}")]
pub struct TooMany {
    count: usize,
    most: usize,
    what: &'static str,
}

impl TooMany {
    pub fn check(count: usize, most: usize, what: &'static str) -> Result<(), Self> {
        if count > most { Err(Self { count, most, what }) } else { Ok(()) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NodeId(pub u32);

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// Sorted by `from`.
    pub edges: Vec<Edge>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// Where a player's origin is when standing or swimming here.
    pub origin: Vec3,
    pub role: Role,
    /// The share of their time that people spent nearest to this node.
    pub time_share: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Place,
    /// Touches the item that lies at `origin`.
    Item {
        kind: ItemKind,
        origin: Vec3,
    },
    Spawn,
    /// Where a teleporter puts a player, which may be in the air.
    Exit,
    /// The middle of a lift at rest.
    Lift,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    pub from: NodeId,
    pub to: NodeId,
    pub kind: EdgeKind,
    /// How often people went this way.
    pub traffic: f32,
    /// The place to pass on the way: a take-off, a teleporter, a lift or a door.
    pub via: Option<Vec3>,
    /// Nobody went this way: it was found in the geometry.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_explored: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EdgeKind {
    Walk,
    Swim,
    Jump,
    Drop,
    Teleport,
    Push,
    Lift,
    Door,
    /// A jump that running speed does not make.
    LongJump,
    RocketJump,
    /// Up or down a ladder.
    Ladder,
    /// Under something too low to walk under.
    Crouch,
}

/// Where players in one game state are drawn: down toward the low potentials.
#[derive(Clone, Debug, PartialEq)]
pub struct StateField {
    pub description: String,
    /// Of people's time, spent in this state.
    pub time_share: f32,
    /// For each node.
    pub potential: Vec<f32>,
}

impl EdgeKind {
    /// Whether it takes a practised run, and not just running and jumping.
    pub fn is_skill(self) -> bool {
        matches!(self, Self::LongJump | Self::RocketJump)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Swim => "swim",
            Self::Jump => "jump",
            Self::Drop => "drop",
            Self::Teleport => "teleport",
            Self::Push => "push",
            Self::Lift => "lift",
            Self::Door => "door",
            Self::LongJump => "long jump",
            Self::RocketJump => "rocket jump",
            Self::Ladder => "ladder",
            Self::Crouch => "crouch",
        }
    }
}

impl Edge {
    /// With no traffic.
    pub fn new(from: NodeId, to: NodeId, kind: EdgeKind, via: Option<Vec3>) -> Self {
        Self { from, to, kind, traffic: 0.0, via, is_explored: false }
    }

    pub fn explored(from: NodeId, to: NodeId, kind: EdgeKind, via: Option<Vec3>) -> Self {
        Self { is_explored: true, ..Self::new(from, to, kind, via) }
    }

    /// Whether only a mapper or another program vouches for it.
    pub fn is_given(&self) -> bool {
        self.traffic == 0.0 && !self.is_explored
    }

    /// The first point to head for.
    pub fn entrance(&self, graph: &Graph) -> Vec3 {
        self.via.unwrap_or(graph.origin(self.to))
    }

    /// The distance that remains after the entrance.
    pub fn remainder(&self, graph: &Graph) -> f32 {
        let rest = graph.origin(self.to) - self.entrance(graph);
        match self.kind {
            EdgeKind::Teleport => 0.0,
            // Falling and being thrown are faster than running.
            EdgeKind::Drop | EdgeKind::Push => rest.with_z(rest.z * 0.6).length(),
            // A lift rises at about half of running speed.
            EdgeKind::Lift => rest.truncate().length() + rest.z.abs() * 2.0,
            // Climbing and crawling are at about half of running speed.
            EdgeKind::Ladder | EdgeKind::Crouch => rest.length() * 2.0,
            _ => rest.length(),
        }
    }

    /// How far a runner gets in the time that this edge takes.
    pub fn length(&self, graph: &Graph) -> f32 {
        graph.origin(self.from).distance(self.entrance(graph)) + self.remainder(graph)
    }
}

impl Graph {
    /// For what a file may hold, before any of it is used.
    pub fn check_counts(nodes: usize, edges: usize) -> Result<(), TooMany> {
        TooMany::check(nodes, MAX_NODES, "nodes")?;
        TooMany::check(edges, MAX_EDGES, "edges")
    }

    pub fn origin(&self, node: NodeId) -> Vec3 {
        self.nodes[node.index()].origin
    }

    pub fn node_ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    pub fn contains(&self, node: NodeId) -> bool {
        node.index() < self.nodes.len()
    }

    /// Whether it was learned from people, and not explored, or made by hand or by another program.
    pub fn has_traffic(&self) -> bool {
        self.edges.iter().any(|edge| edge.traffic > 0.0)
    }

    pub fn is_given(&self) -> bool {
        self.edges.iter().all(Edge::is_given)
    }

    /// Whether a graph read from a file can be used without further checks.
    pub fn is_valid(&self, game: Game) -> bool {
        let sound_node = |node: &Node| {
            let sound_role = match node.role {
                Role::Item { kind, origin } => {
                    usize::from(kind.0) < game.items().len() && is_place(origin)
                }
                _ => true,
            };
            sound_role && is_place(node.origin) && (0.0..=1.0).contains(&node.time_share)
        };
        let sound_edge = |edge: &Edge| {
            self.contains(edge.from)
                && self.contains(edge.to)
                && (0.0..f32::INFINITY).contains(&edge.traffic)
                && edge.via.is_none_or(is_place)
        };
        !self.nodes.is_empty()
            && Self::check_counts(self.nodes.len(), self.edges.len()).is_ok()
            && self.nodes.iter().all(sound_node)
            && self.edges.iter().all(sound_edge)
            && self.edges.is_sorted_by_key(|edge| edge.from)
    }
}
