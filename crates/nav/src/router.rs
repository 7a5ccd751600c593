//! Cheapest paths over a graph, under costs that the caller gives for each edge.

use crate::{Graph, NodeId};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub struct Router {
    outgoing: Vec<Vec<Link>>,
    incoming: Vec<Vec<Link>>,
}

#[derive(Clone, Copy)]
struct Link {
    edge: usize,
    other_end: NodeId,
}

/// The way to one goal from everywhere.
#[derive(Clone, Debug)]
pub struct Field {
    /// Infinite where there is no way.
    pub cost: Vec<f32>,
    /// The edge to take from each node.
    pub next_edge: Vec<Option<usize>>,
}

/// The way from one start to everywhere.
#[derive(Clone, Debug)]
pub struct Reach {
    /// Infinite where there is no way.
    pub cost: Vec<f32>,
    /// The edge by which each node is reached.
    pub last_edge: Vec<Option<usize>>,
}

impl Router {
    pub fn new(graph: &Graph) -> Self {
        let mut outgoing = vec![Vec::new(); graph.nodes.len()];
        let mut incoming = outgoing.clone();
        for (index, edge) in graph.edges.iter().enumerate() {
            outgoing[edge.from.index()].push(Link { edge: index, other_end: edge.to });
            incoming[edge.to.index()].push(Link { edge: index, other_end: edge.from });
        }
        Self { outgoing, incoming }
    }

    pub fn edges_from(&self, node: NodeId) -> impl Iterator<Item = usize> {
        self.outgoing[node.index()].iter().map(|link| link.edge)
    }

    pub fn edges_to(&self, node: NodeId) -> impl Iterator<Item = usize> {
        self.incoming[node.index()].iter().map(|link| link.edge)
    }

    pub fn field_to(&self, goal: NodeId, edge_costs: &[f32]) -> Field {
        self.field_to_any([(goal, 0.0)], edge_costs)
    }

    /// The way to whichever goal is cheapest, where reaching each has a cost of its own, from 0 up.
    pub fn field_to_any(
        &self,
        goals: impl IntoIterator<Item = (NodeId, f32)>,
        edge_costs: &[f32],
    ) -> Field {
        let (cost, next_edge) = search(&self.incoming, goals, edge_costs);
        Field { cost, next_edge }
    }

    pub fn reach_from(&self, start: NodeId, edge_costs: &[f32]) -> Reach {
        let (cost, last_edge) = search(&self.outgoing, [(start, 0.0)], edge_costs);
        Reach { cost, last_edge }
    }

    /// Searches from `start` as far as `limit`.
    pub fn reach_within(&self, search: &mut Search, start: NodeId, limit: f32, edge_costs: &[f32]) {
        search.run([(start.index(), 0.0)], limit, |node| steps(&self.outgoing[node], edge_costs));
    }
}

impl Field {
    /// The edges from `start` to the goal, in order.
    pub fn path<'a>(&'a self, start: NodeId, graph: &'a Graph) -> impl Iterator<Item = usize> + 'a {
        std::iter::successors(self.next_edge[start.index()], |&edge| {
            self.next_edge[graph.edges[edge].to.index()]
        })
    }
}

impl Reach {
    /// The edges from `end` back to the start.
    pub fn path_back<'a>(
        &'a self,
        end: NodeId,
        graph: &'a Graph,
    ) -> impl Iterator<Item = usize> + 'a {
        std::iter::successors(self.last_edge[end.index()], |&edge| {
            self.last_edge[graph.edges[edge].from.index()]
        })
    }
}

fn search(
    links: &[Vec<Link>],
    roots: impl IntoIterator<Item = (NodeId, f32)>,
    edge_costs: &[f32],
) -> (Vec<f32>, Vec<Option<usize>>) {
    let roots = roots.into_iter().map(|(node, cost)| (node.index(), cost));
    dijkstra(links.len(), roots, f32::INFINITY, |node| steps(&links[node], edge_costs))
}

fn steps(links: &[Link], edge_costs: &[f32]) -> impl Iterator<Item = (usize, f32, usize)> {
    links.iter().map(|link| (link.other_end.index(), edge_costs[link.edge], link.edge))
}

/// Each node's cost from the cheapest of `roots` up to `limit`, and the label of the last step to it.
/// `onward` gives the end, cost and label of each step from a node.
pub fn dijkstra<Steps: Iterator<Item = (usize, f32, usize)>>(
    nodes: usize,
    roots: impl IntoIterator<Item = (usize, f32)>,
    limit: f32,
    onward: impl Fn(usize) -> Steps,
) -> (Vec<f32>, Vec<Option<usize>>) {
    let mut search = Search::new(nodes);
    search.run(roots, limit, onward);
    (search.cost, search.tree)
}

/// Dijkstra's tables. Used again, a search takes time by the nodes that it reaches, not by the graph.
pub struct Search {
    cost: Vec<f32>,
    tree: Vec<Option<usize>>,
    reached: Vec<usize>,
}

impl Search {
    pub fn new(nodes: usize) -> Self {
        Self { cost: vec![f32::INFINITY; nodes], tree: vec![None; nodes], reached: Vec::new() }
    }

    /// From the last search's start; infinite beyond its limit.
    pub fn cost(&self, node: NodeId) -> f32 {
        self.cost[node.index()]
    }

    pub(crate) fn run<Steps: Iterator<Item = (usize, f32, usize)>>(
        &mut self,
        roots: impl IntoIterator<Item = (usize, f32)>,
        limit: f32,
        onward: impl Fn(usize) -> Steps,
    ) {
        let Self { cost, tree, reached } = self;
        for node in reached.drain(..) {
            (cost[node], tree[node]) = (f32::INFINITY, None);
        }
        // Non-negative floats sort as their bits do, and one number compares without a branch.
        let entry = |cost: f32, node: usize| Reverse(u64::from(cost.to_bits()) << 32 | node as u64);
        let mut open = BinaryHeap::new();
        for (root, first) in roots {
            if first < cost[root] {
                cost[root] = first.abs();
                open.push(entry(cost[root], root));
            }
        }
        while let Some(Reverse(bits)) = open.pop() {
            let (here, node) = (f32::from_bits((bits >> 32) as u32), bits as u32 as usize);
            if here > cost[node] {
                continue;
            }
            reached.push(node);
            for (other, step, label) in onward(node) {
                let there = here + step.max(0.0);
                if there < cost[other] && there <= limit {
                    (cost[other], tree[other]) = (there, Some(label));
                    open.push(entry(there, other));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Edge, EdgeKind, Node, Role};
    use fragmime_core::Vec3;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn graph(nodes: usize, ends: &[(u32, u32)]) -> Graph {
        let node = Node { origin: Vec3::ZERO, role: Role::Place, time_share: 0.0 };
        let edge = |&(from, to)| Edge {
            from: NodeId(from),
            to: NodeId(to),
            kind: EdgeKind::Walk,
            traffic: 1.0,
            via: None,
            is_explored: false,
        };
        Graph { nodes: vec![node; nodes], edges: ends.iter().map(edge).collect() }
    }

    #[test]
    fn takes_the_cheap_detour_and_respects_direction() {
        let graph = graph(3, &[(0, 1), (0, 2), (1, 2)]);
        let (router, costs) = (Router::new(&graph), [1.0, 5.0, 1.0]);
        assert_eq!(
            router.field_to(NodeId(2), &costs).path(NodeId(0), &graph).collect::<Vec<_>>(),
            [0, 2]
        );
        assert_eq!(router.field_to(NodeId(0), &costs).cost[2], f32::INFINITY);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_search_that_is_used_again_finds_all_within_its_limit(edges in prop::collection::vec((0u32..8, 0u32..8, 0u8..50), 0..30)) {
            let graph = graph(8, &edges.iter().map(|edge| (edge.0, edge.1)).collect::<Vec<_>>());
            let costs: Vec<f32> = edges.iter().map(|edge| f32::from(edge.2)).collect();
            let (router, mut search) = (Router::new(&graph), Search::new(8));
            for start in graph.node_ids() {
                router.reach_within(&mut search, start, 40.0, &costs);
                for (node, cost) in graph.node_ids().zip(router.reach_from(start, &costs).cost) {
                    prop_assert_eq!(search.cost(node), if cost <= 40.0 { cost } else { f32::INFINITY });
                }
            }
        }

        #[test]
        fn field_reach_and_path_agree(edges in prop::collection::vec((0u32..8, 0u32..8, 0u8..50), 0..30)) {
            let graph = graph(8, &edges.iter().map(|edge| (edge.0, edge.1)).collect::<Vec<_>>());
            let costs: Vec<f32> = edges.iter().map(|edge| f32::from(edge.2)).collect();
            let router = Router::new(&graph);
            let field = router.field_to(NodeId(7), &costs);
            prop_assert_eq!(field.cost[0], router.reach_from(NodeId(0), &costs).cost[7]);
            if field.cost[0].is_finite() {
                prop_assert_eq!(field.cost[0], field.path(NodeId(0), &graph).map(|edge| costs[edge]).sum::<f32>());
            }
        }
    }
}
