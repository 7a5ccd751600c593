//! The places that a player can reach, and the quickest ways from them to each item.

use fragmime_core::{Aabb, Vec2, Vec3};
use fragmime_world::World;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// No wider than a player, so that no wall can run through the middle of a cell.
pub(super) const CELL: f32 = 32.0;
/// A player's box must come this near to an item's middle, since a player cuts corners.
const WELL_WITHIN_REACH: Vec2 = Vec2::splat(11.0);
/// Places this much above one another are told apart.
const STAIR: f32 = 15.0;
/// A map with fewer items than this gets lookouts, so that there is somewhere to go.
const FEWEST_SPOTS: usize = 16;
const UNREACHABLE: u32 = u32::MAX;
const FAILURE_MS: u32 = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    /// Swimming, too.
    Walk,
    /// Running into what carries the player on: a drop, a push or the bank of a pool.
    Fall,
    Jump,
    Teleport,
    Lift,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    pub way: Way,
    /// The direction to set out in.
    pub heading: Vec2,
    pub cost_ms: u32,
}

pub(super) struct Node {
    pub origin: Vec3,
    pub swimming: bool,
    /// The lift that it lies on, and the stop at which the lift must be.
    pub lift: Option<(usize, usize)>,
}

#[derive(Default)]
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    columns: HashMap<[i32; 2], Vec<usize>>,
}

fn column_of(origin: Vec3) -> [i32; 2] {
    (origin.truncate() / CELL).round().as_ivec2().to_array()
}

impl Graph {
    /// The node that already stands for this place, or else the one given.
    pub fn add(&mut self, node: Node) -> usize {
        let column = self.columns.entry(column_of(node.origin)).or_default();
        let is_same = |other: &Node| {
            (other.origin.z - node.origin.z).abs() < if node.swimming { 0.75 * CELL } else { STAIR }
                && other.lift.map(|lift| lift.1) == node.lift.map(|lift| lift.1)
        };
        column.iter().copied().find(|&other| is_same(&self.nodes[other])).unwrap_or_else(|| {
            column.push(self.nodes.len());
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    /// Among the cells around `origin`, on about its level.
    pub fn nearest(&self, origin: Vec3) -> Option<usize> {
        let [x, y] = column_of(origin);
        let columns = (0..9).filter_map(|it| self.columns.get(&[x + it % 3 - 1, y + it / 3 - 1]));
        let offset = |node: usize| (self.nodes[node].origin - origin) * Vec3::new(1.0, 1.0, 1.5);
        let level = columns.flatten().copied().filter(|&node| offset(node).z.abs() < 2.0 * CELL);
        level.min_by_key(|&node| offset(node).length_squared() as u32)
    }

    /// Up to `count` nodes, spread through the graph.
    fn lookouts(&self, count: usize) -> Vec<usize> {
        let mut nodes: Vec<_> =
            (0..count).map(|it| (2 * it + 1) * self.nodes.len() / (2 * count)).collect();
        nodes.dedup();
        nodes.retain(|&node| {
            self.nodes.get(node).is_some_and(|it| !it.swimming && it.lift.is_none())
        });
        nodes
    }

    /// The height of the place in this very cell that is within a stride of `origin`.
    pub fn ground_at(&self, origin: Vec3) -> Option<f32> {
        let nodes = self.columns.get(&column_of(origin))?.iter().map(|&node| &self.nodes[node]);
        let heights = nodes.filter(|node| node.lift.is_none()).map(|node| node.origin.z);
        heights.into_iter().find(|height| (height - origin.z).abs() < CELL)
    }
}

/// A graph, with the way on from every node towards every spot.
///
/// The spots are the layout's items, and after them any lookouts.
pub(super) struct Routes {
    pub graph: Graph,
    pub spots: Vec<Vec3>,
    /// For each node, the edges that end there.
    arriving: Vec<Vec<usize>>,
    /// For each spot, the nodes that touch it.
    touching: Vec<Vec<usize>>,
    fields: Vec<Vec<Signpost>>,
    stale: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Signpost {
    remaining_ms: u32,
    /// Past the last edge where there is no way on.
    edge: u32,
}

impl Routes {
    pub fn new(graph: Graph, world: &World) -> Self {
        let mut arriving = vec![Vec::new(); graph.nodes.len()];
        for (index, edge) in graph.edges.iter().enumerate() {
            arriving[edge.to].push(index);
        }
        let (game, items) = (world.game(), &world.layout().items);
        let touching = items.iter().map(|item| {
            let middle = item.origin + game.item(item.kind).touch.centre();
            let half = WELL_WITHIN_REACH.extend(game.item(item.kind).touch.size().z / 2.0);
            let reach = Aabb::new(middle - half, middle + half);
            let touches =
                |node: &usize| game.player_box().moved(graph.nodes[*node].origin).overlaps(reach);
            (0..graph.nodes.len()).filter(touches).collect()
        });
        let mut touching: Vec<Vec<usize>> = touching.collect();
        let mut spots: Vec<_> =
            items.iter().map(|it| it.origin + game.item(it.kind).touch.centre()).collect();
        for node in graph.lookouts(FEWEST_SPOTS.saturating_sub(items.len())) {
            touching.push(vec![node]);
            spots.push(graph.nodes[node].origin);
        }
        let stale = vec![false; spots.len()];
        let mut routes = Self { graph, spots, arriving, touching, fields: Vec::new(), stale };
        routes.fields = (0..routes.spots.len()).map(|spot| routes.field(spot)).collect();
        routes
    }

    pub fn remaining_ms(&self, spot: usize, node: usize) -> Option<u32> {
        Some(self.fields[spot][node].remaining_ms).filter(|&ms| ms != UNREACHABLE)
    }

    pub fn between_ms(&self, from: usize, to: usize) -> Option<u32> {
        self.touching[from].iter().filter_map(|&node| self.remaining_ms(to, node)).min()
    }

    /// Whether there is no way back from the spot to most of those that lead to it.
    pub fn is_trap(&self, spot: usize) -> bool {
        let spots = || 0..self.touching.len();
        let onward = spots().filter_map(|other| self.between_ms(spot, other)).count();
        2 * onward < spots().filter_map(|other| self.between_ms(other, spot)).count()
    }

    /// The edges from `node` to the spot, with their indices.
    pub fn path(&self, spot: usize, node: usize) -> impl Iterator<Item = (usize, Edge)> {
        let onward = move |node: usize| {
            let index = self.fields[spot][node].edge as usize;
            Some((index, *self.graph.edges.get(index)?))
        };
        std::iter::successors(onward(node), move |(_, edge)| onward(edge.to))
    }

    /// Makes an edge that did not work out less attractive.
    pub fn penalise(&mut self, edge: usize) {
        self.graph.edges[edge].cost_ms += FAILURE_MS;
        self.stale.fill(true);
    }

    /// Takes the penalties into account on the way to one spot.
    pub fn refresh(&mut self, spot: usize) {
        if std::mem::take(&mut self.stale[spot]) {
            self.fields[spot] = self.field(spot);
        }
    }

    /// Dijkstra's search, backwards from the spot.
    fn field(&self, spot: usize) -> Vec<Signpost> {
        let nowhere = Signpost { remaining_ms: UNREACHABLE, edge: u32::MAX };
        let (mut field, mut open) = (vec![nowhere; self.graph.nodes.len()], BinaryHeap::new());
        for &node in &self.touching[spot] {
            field[node].remaining_ms = 0;
            open.push(Reverse((0, node)));
        }
        while let Some(Reverse((reached_ms, node))) = open.pop() {
            if reached_ms > field[node].remaining_ms {
                continue;
            }
            for &index in &self.arriving[node] {
                let edge = &self.graph.edges[index];
                let remaining_ms = edge.cost_ms.saturating_add(reached_ms);
                if remaining_ms < field[edge.from].remaining_ms {
                    field[edge.from] = Signpost { remaining_ms, edge: index as u32 };
                    open.push(Reverse((remaining_ms, edge.from)));
                }
            }
        }
        field
    }
}
