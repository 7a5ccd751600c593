//! The binary space partition that every map becomes.

use crate::MapError;
use fragmime_core::Vec3;
use glam::Vec3A;
use std::collections::HashMap;

/// Traces recurse, so this bounds their stack. Real maps stay under a few hundred.
pub(crate) const MAX_DEPTH: usize = 1024;
/// Subtrees may be shared, so a small file can describe a vast tree.
const MAX_UNSHARED_NODES: u32 = 1 << 22;
/// No coordinate of a map is larger.
pub(crate) const MAX_COORDINATE: f32 = 262_144.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Contents {
    #[default]
    Empty,
    Solid,
    Water,
    Slime,
    Lava,
    Sky,
}

impl Contents {
    pub fn is_liquid(self) -> bool {
        matches!(self, Self::Water | Self::Slime | Self::Lava)
    }
}

/// A node's index, or a leaf's contents as a negative number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Link(i32);

impl Link {
    pub const EMPTY: Self = Self::leaf(Contents::Empty);
    pub const SOLID: Self = Self::leaf(Contents::Solid);

    pub const fn leaf(contents: Contents) -> Self {
        Self(-1 - contents as i32)
    }

    pub fn node(index: usize) -> Self {
        Self(i32::try_from(index).unwrap_or(i32::MAX))
    }

    /// Past the end of any tree for a leaf, so that one test serves for both leaf and bounds.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }

    pub fn is_leaf(self) -> bool {
        self.0 < 0
    }

    #[inline]
    pub fn contents(self) -> Contents {
        match self.0 {
            -2 => Contents::Solid,
            -3 => Contents::Water,
            -4 => Contents::Slime,
            -5 => Contents::Lava,
            -6 => Contents::Sky,
            _ => Contents::Empty,
        }
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct Node {
    pub normal: Vec3A,
    pub distance: f32,
    /// In front of the plane, then behind it.
    pub children: [Link; 2],
}

impl Node {
    pub fn new(normal: Vec3, distance: f32, children: [Link; 2]) -> Self {
        Self { normal: normal.into(), distance, children }
    }

    /// How far the point is in front of the plane.
    #[inline]
    pub fn height(&self, point: Vec3A) -> f32 {
        self.normal.dot(point) - self.distance
    }
}

/// The nodes of every hull of every model.
#[derive(Debug, Default)]
pub(crate) struct Tree {
    pub nodes: Vec<Node>,
}

impl Tree {
    #[inline]
    pub fn leaf_at(&self, mut link: Link, point: Vec3A) -> Link {
        while let Some(node) = self.nodes.get(link.index()) {
            link = node.children[usize::from(node.height(point) < 0.0)];
        }
        link
    }

    /// Adds a node, unless both sides are the same.
    pub fn join(&mut self, normal: Vec3, distance: f32, children: [Link; 2]) -> Link {
        if children[0] == children[1] {
            return children[0];
        }
        self.nodes.push(Node::new(normal, distance, children));
        Link::node(self.nodes.len() - 1)
    }

    /// A copy in which all but the liquids is empty. The tree must be valid.
    pub fn only_liquids(&mut self, link: Link, known: &mut HashMap<Link, Link>) -> Link {
        let Some(&node) = self.nodes.get(link.index()) else {
            return if link.contents().is_liquid() { link } else { Link::EMPTY };
        };
        if let Some(&copy) = known.get(&link) {
            return copy;
        }
        let children = node.children.map(|child| self.only_liquids(child, known));
        let copy = self.join(node.normal.into(), node.distance, children);
        known.insert(link, copy);
        copy
    }

    /// Makes sure that every walk from the roots is short.
    pub fn validate(&self, roots: impl IntoIterator<Item = Link>) -> Result<(), MapError> {
        let mut known = vec![None; self.nodes.len()];
        roots.into_iter().try_for_each(|root| self.measure(root, 0, &mut known).map(drop))
    }

    fn measure(
        &self,
        link: Link,
        depth: usize,
        known: &mut [Option<Extent>],
    ) -> Result<Extent, MapError> {
        let damaged = |problem: &str| MapError::Damaged(format!("its collision tree {problem}"));
        if link.is_leaf() {
            return Ok(Extent::default());
        }
        let node = self.nodes.get(link.index()).ok_or_else(|| damaged("lacks a node"))?;
        let seen = known[link.index()];
        if depth + seen.map_or(1, |extent| extent.depth) > MAX_DEPTH {
            return Err(damaged("loops or is too deep"));
        }
        if let Some(extent) = seen {
            return Ok(extent);
        }
        let front = self.measure(node.children[0], depth + 1, known)?;
        let back = self.measure(node.children[1], depth + 1, known)?;
        let extent =
            Extent { depth: 1 + front.depth.max(back.depth), nodes: 1 + front.nodes + back.nodes };
        if extent.nodes > MAX_UNSHARED_NODES {
            return Err(damaged("is too large"));
        }
        known[link.index()] = Some(extent);
        Ok(extent)
    }
}

#[derive(Clone, Copy, Default)]
struct Extent {
    depth: usize,
    nodes: u32,
}
