//! Finds the node that a position belongs to.

use crate::{Node, NodeId};
use fragmime_core::Vec3;
use fragmime_world::{Hull, Space};
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use std::num::NonZero;

/// Another floor is farther away than the same distance across this one.
const HEIGHT_WEIGHT: f32 = 2.0;
const STEP_UP: Vec3 = Vec3::new(0.0, 0.0, 18.0);
const CANDIDATES: usize = 6;

pub struct Locator {
    tree: Option<ImmutableKdTree<f32, 3>>,
    origins: Vec<Vec3>,
}

fn key(point: Vec3) -> [f32; 3] {
    [point.x, point.y, point.z * HEIGHT_WEIGHT]
}

impl Locator {
    pub fn new(nodes: &[Node]) -> Self {
        Self::over(nodes.iter().map(|node| node.origin).collect())
    }

    pub(crate) fn over(origins: Vec<Vec3>) -> Self {
        let keys: Vec<_> = origins.iter().copied().map(key).collect();
        let tree = ImmutableKdTree::new_from_slice(&keys).ok().filter(|_| !keys.is_empty());
        Self { tree, origins }
    }

    /// Nearest first, whatever lies between.
    pub fn nearest(&self, point: Vec3, count: usize) -> impl Iterator<Item = NodeId> + use<> {
        let found = self.tree.as_ref().zip(NonZero::new(count)).map(|(tree, count)| {
            tree.query(&key(point)).nearest_n::<SquaredEuclidean<f32>>(count).execute()
        });
        found.into_iter().flatten().map(|found| NodeId(found.item))
    }

    /// The nearest node that a player at `origin` has a free way to, if one is close.
    pub fn reachable(&self, origin: Vec3, space: Space) -> Option<NodeId> {
        self.nearest(origin, CANDIDATES)
            .find(|node| is_free(space, origin, self.origins[node.index()]))
    }

    /// The nearest node with a free way to it, or else in sight, or else at all.
    /// With the movers in `space`, a node just behind a closed door is not taken for near.
    pub fn locate(&self, origin: Vec3, space: Space) -> NodeId {
        let in_sight = |node: &NodeId| {
            space.world.trace(Hull::Point, origin, self.origins[node.index()]).fraction >= 1.0
        };
        self.reachable(origin, space)
            .or_else(|| self.nearest(origin, CANDIDATES).find(in_sight))
            .or_else(|| self.nearest(origin, 1).next())
            .unwrap_or_default()
    }
}

/// Whether a player fits along the straight line, stepping over what is low.
pub fn is_free(space: Space, from: Vec3, to: Vec3) -> bool {
    [STEP_UP, Vec3::Z].into_iter().any(|lift| {
        let trace = space.trace(Hull::Player, from + lift, to + lift);
        trace.fraction >= 1.0 && !trace.start_solid
    })
}
