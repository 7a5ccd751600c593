//! The well of the field that a bot is running down: the cost to its goal from anywhere.

use super::Pace;
use crate::terrain::Terrain;
use fragmime_core::{Aabb, ItemKind, Vec3};
use fragmime_nav::{Edge, EdgeKind, Field, Graph, NodeId, is_free};
use fragmime_world::MoverKind;

/// A place that cannot be left for the goal.
const DEAD_END: f32 = 20_000.0;

const LADDER_REACH: f32 = 72.0;

pub(crate) struct Route {
    pub goal: NodeId,
    pub point: Vec3,
    pub item: Option<ItemKind>,
    /// The player origins that count as being there.
    pub arrival: Aabb,
    pub pace: Pace,
    pub field: Field,
}

impl Route {
    pub fn is_a_stay(&self) -> bool {
        matches!(self.pace, Pace::Stay(_))
    }

    pub fn cost_at(&self, origin: Vec3, terrain: &Terrain) -> f32 {
        self.cost_in_shaft(origin, terrain)
            .or_else(|| self.cost_on_ladder(origin, terrain))
            .unwrap_or_else(|| self.cost_near(origin, terrain.locate(origin), terrain))
    }

    /// Through `node`, or straight to a later point of its path where the way is free.
    fn cost_near(&self, origin: Vec3, node: NodeId, terrain: &Terrain) -> f32 {
        let graph = terrain.graph;
        let last_stretch = graph.origin(self.goal).distance(self.point);
        let from_node = |node: NodeId| self.field.cost[node.index()].min(DEAD_END) + last_stretch;
        let mut best = origin.distance(graph.origin(node)) + from_node(node);
        if node == self.goal {
            return origin.distance(self.point);
        }
        for edge in self.path(node, terrain).take(2) {
            let entrance = edge.entrance(graph);
            if !is_free(terrain.world.into(), origin, entrance) {
                break;
            }
            best = best.min(
                origin.distance(entrance) + from_node(edge.from)
                    - graph.origin(edge.from).distance(entrance),
            );
            if edge.kind != EdgeKind::Walk {
                break;
            }
        }
        best
    }

    /// On a lift that the route takes, height is progress and nodes beside the shaft mean nothing.
    fn cost_in_shaft(&self, origin: Vec3, terrain: &Terrain) -> Option<f32> {
        let graph = terrain.graph;
        let mut lifts =
            terrain.world.layout().movers.iter().filter(|mover| mover.kind == MoverKind::Lift);
        let shaft =
            lifts.find(|lift| lift.bounds.contains(origin.with_z(lift.bounds.max.z)))?.bounds;
        let rides = |edge: &&Edge| {
            let bottom = edge.entrance(graph);
            shaft.contains(bottom.with_z(shaft.max.z))
                && (bottom.z - 8.0..shaft.max.z + 8.0).contains(&origin.z)
        };
        let taken = terrain
            .lift_edges
            .iter()
            .filter(|&&edge| self.field.next_edge[graph.edges[edge].from.index()] == Some(edge));
        let cost = |edge: &Edge| {
            let off_centre = (origin - shaft.centre()).truncate().length();
            let exit = graph.origin(edge.to);
            self.field.cost[edge.to.index()]
                + (exit - shaft.centre()).truncate().length()
                + (exit.z - origin.z).abs() * 2.0
                + off_centre
        };
        taken.map(|&edge| &graph.edges[edge]).filter(rides).map(cost).min_by(f32::total_cmp)
    }

    /// Likewise on a ladder.
    fn cost_on_ladder(&self, origin: Vec3, terrain: &Terrain) -> Option<f32> {
        let graph = terrain.graph;
        let taken = terrain.ladder_edges.iter().map(|&edge| &graph.edges[edge]).filter(|edge| {
            self.field.cost[edge.to.index()] < self.field.cost[edge.from.index()]
                && is_on_ladder(edge, origin, graph)
        });
        let cost =
            |edge: &Edge| self.field.cost[edge.to.index()] + graph.origin(edge.to).distance(origin);
        taken.map(cost).min_by(f32::total_cmp)
    }

    pub fn is_riding(&self, origin: Vec3, terrain: &Terrain) -> bool {
        self.cost_in_shaft(origin, terrain).is_some()
    }

    pub fn path<'a>(
        &'a self,
        node: NodeId,
        terrain: &'a Terrain,
    ) -> impl Iterator<Item = &'a Edge> {
        self.field.path(node, terrain.graph).map(|edge| &terrain.graph.edges[edge])
    }
}

/// Whether a player is between the ends of a ladder's edge.
pub(crate) fn is_on_ladder(edge: &Edge, origin: Vec3, graph: &Graph) -> bool {
    let (foot, ends) =
        (edge.entrance(graph), [edge.from, edge.to].map(|node| graph.origin(node).z));
    (origin - foot).truncate().length() < LADDER_REACH
        && (ends[0].min(ends[1]) + 4.0..ends[0].max(ends[1])).contains(&origin.z)
}
