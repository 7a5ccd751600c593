//! The bytes of the re-release's .nav.

use super::NavError;
use super::bytes::{Reader, Row, check, vector_bytes};
use crate::reduce::Limits;
use fragmime_core::{Aabb, Vec3};
use fragmime_nav::Graph;
use fragmime_nav::is_place;

pub(super) const SIGNATURE: &[u8] = b"NAV3";
pub(super) const VERSION: i32 = 6;
const FIRST_WITH_MODELS: i32 = 2;
const FIRST_WITH_LADDERS: i32 = 4;
/// Links are numbered in 16 bits with a sign.
pub(super) const LIMITS: Limits =
    Limits { markers: 4095, engines_own: 0, links: 8, has_rocket_jumps: true };

#[derive(Clone, Debug, PartialEq)]
pub(super) struct File {
    pub version: i32,
    pub heuristic: f32,
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    pub traversals: Vec<Traversal>,
    pub movers: Vec<Mover>,
    pub trailer: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Node {
    pub flags: i16,
    pub links: i16,
    pub first_link: i16,
    pub radius: i16,
    /// Just above the floor.
    pub origin: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Link {
    pub to: i16,
    pub kind: u8,
    pub flags: u8,
    /// -1 for none.
    pub traversal: i16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Traversal {
    /// Where to line up or wait.
    pub funnel: Vec3,
    pub start: Vec3,
    pub end: Vec3,
    /// The way that a climber faces.
    pub ladder: Vec3,
}

/// A lift or a door that a link depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mover {
    pub link: i16,
    pub model: i32,
    pub bounds: Aabb,
}

impl Node {
    pub fn link_rows(&self) -> std::ops::Range<usize> {
        let first = self.first_link.max(0) as usize;
        first..first + self.links.max(0) as usize
    }
}

impl File {
    pub fn parse(bytes: &[u8]) -> Result<Self, NavError> {
        let mut reader = Reader(bytes);
        let mut header = reader.row(24, "header")?;
        let [_, version, nodes, links, traversals] = [(); 5].map(|()| header.int());
        if !(1..=VERSION).contains(&version) {
            return Err(NavError::Version(version));
        }
        let heuristic = f32::from_le_bytes(header.take());
        let nodes = reader
            .rows(nodes, 8, "nodes")?
            .zip(reader.rows(nodes, 12, "nodes")?)
            .map(node)
            .collect();
        let links = reader.rows(links, 6, "links")?.map(link).collect();
        let size = if version < FIRST_WITH_LADDERS { 36 } else { 48 };
        let traversals = reader.rows(traversals, size, "traversals")?.map(traversal).collect();
        let (count, has_models) = (reader.row(4, "entities")?.int(), version >= FIRST_WITH_MODELS);
        let movers = reader.rows(count, if has_models { 30 } else { 26 }, "entities")?;
        let movers = movers.map(|row| mover(row, has_models)).collect();
        let file = Self {
            version,
            heuristic,
            nodes,
            links,
            traversals,
            movers,
            trailer: reader.0.to_vec(),
        };
        file.check().map(|()| file)
    }

    fn check(&self) -> Result<(), NavError> {
        Graph::check_counts(self.nodes.len(), self.links.len())?;
        let has = |row: i16, rows: usize| usize::try_from(row).is_ok_and(|row| row < rows);
        let claimed: usize = self.nodes.iter().map(|node| node.link_rows().len()).sum();
        if self.nodes.is_empty() || claimed > self.links.len() {
            return Err(NavError::Damaged(
                "it has no nodes, or they claim more links than it has".into(),
            ));
        }
        check(&self.nodes, "node", "is outside any map", |node| is_place(node.origin))?;
        check(&self.nodes, "node", "has links that the file lacks", |node| {
            node.links == 0
                || node.links > 0
                    && node.first_link >= 0
                    && node.link_rows().end <= self.links.len()
        })?;
        check(&self.links, "link", "leads to no node", |link| has(link.to, self.nodes.len()))?;
        check(&self.links, "link", "has a traversal that the file lacks", |link| {
            link.traversal == -1 || has(link.traversal, self.traversals.len())
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = SIGNATURE.to_vec();
        let counts =
            [self.nodes.len(), self.links.len(), self.traversals.len()].map(|count| count as i32);
        bytes.extend([self.version].into_iter().chain(counts).flat_map(i32::to_le_bytes));
        bytes.extend(self.heuristic.to_le_bytes());
        for node in &self.nodes {
            bytes.extend(
                [node.flags, node.links, node.first_link, node.radius]
                    .into_iter()
                    .flat_map(i16::to_le_bytes),
            );
        }
        bytes.extend(self.nodes.iter().flat_map(|node| vector_bytes(node.origin)));
        for link in &self.links {
            bytes.extend(
                [link.to.to_le_bytes(), [link.kind, link.flags], link.traversal.to_le_bytes()]
                    .concat(),
            );
        }
        let vectors = if self.version < FIRST_WITH_LADDERS { 3 } else { 4 };
        for it in &self.traversals {
            bytes.extend(
                [it.funnel, it.start, it.end, it.ladder]
                    .into_iter()
                    .take(vectors)
                    .flat_map(vector_bytes),
            );
        }
        bytes.extend((self.movers.len() as i32).to_le_bytes());
        for mover in &self.movers {
            bytes.extend(mover.link.to_le_bytes());
            if self.version >= FIRST_WITH_MODELS {
                bytes.extend(mover.model.to_le_bytes());
            }
            bytes.extend([mover.bounds.min, mover.bounds.max].into_iter().flat_map(vector_bytes));
        }
        bytes.extend(&self.trailer);
        bytes
    }
}

fn node((mut row, mut place): (Row, Row)) -> Node {
    let [flags, links, first_link, radius] = [(); 4].map(|()| row.short());
    Node { flags, links, first_link, radius, origin: place.vector() }
}

fn link(mut row: Row) -> Link {
    let (to, [kind, flags]) = (row.short(), row.take());
    Link { to, kind, flags, traversal: row.short() }
}

fn traversal(mut row: Row) -> Traversal {
    let [funnel, start, end, ladder] = [(); 4].map(|()| row.vector());
    Traversal { funnel, start, end, ladder }
}

fn mover(mut row: Row, has_model: bool) -> Mover {
    let (link, model) = (row.short(), if has_model { row.int() } else { 0 });
    Mover { link, model, bounds: Aabb::new(row.vector(), row.vector()) }
}
