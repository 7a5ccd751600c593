//! A graph laid over its map, ready to be routed on.

use crate::gates::Gates;
use crate::switches::runs;
use crate::{EdgeKind, Graph, Locator, NodeId, Role, Router, Simulator};
use fragmime_arena::{Movement, movement};
use fragmime_core::Vec3;
use fragmime_world::{Solid, Space, World};
use std::borrow::Cow;

/// What a leap over lava costs besides: a life, times how often one fails. People's use of it vouches for it.
const HAZARD_COST: f32 = 1200.0;

pub struct NavMap<'a> {
    pub world: &'a World,
    pub graph: Cow<'a, Graph>,
    pub router: Router,
    /// Infinite through a gate that cannot be opened, and into a trap.
    pub edge_costs: Vec<f32>,
    /// A node of the largest part in which every node leads to every other.
    pub hub: NodeId,
    pub(crate) gates: Gates,
    /// The edges into places from which there is no way back.
    pub(crate) trap_edges: Vec<usize>,
    movement: Box<dyn Movement>,
    resting_movers: Vec<Solid>,
    locator: Locator,
    /// The nodes that some edge leaves, and a locator of those alone.
    starts: (Vec<NodeId>, Locator),
}

impl<'a> NavMap<'a> {
    /// `edge_costs` are those of [`edge_costs`](crate::edge_costs), or the caller's own.
    pub fn new(world: &'a World, graph: Cow<'a, Graph>, mut edge_costs: Vec<f32>) -> Self {
        let (router, resting_movers) = (Router::new(&graph), resting_movers(world));
        let space = Space { world, solids: &resting_movers };
        let gates = Gates::new(&graph, &router, space, &mut edge_costs);
        let is_start = |&node: &NodeId| router.edges_from(node).next().is_some();
        let starts = Vec::from_iter(graph.node_ids().filter(is_start));
        let start_locator = Locator::over(starts.iter().map(|&it| graph.origin(it)).collect());
        let mut map = Self {
            world,
            router,
            edge_costs,
            hub: NodeId::default(),
            gates,
            trap_edges: Vec::new(),
            movement: movement(world.game(), world.game().physics()),
            resting_movers,
            locator: Locator::new(&graph.nodes),
            starts: (starts, start_locator),
            graph,
        };
        // A sketch's graph has only what the demos showed, so its dead ends are no traps.
        if !world.is_sketch() && !map.graph.nodes.is_empty() {
            map.close_traps();
            map.price_hazards();
        }
        map
    }

    /// With the usual costs.
    pub fn of(world: &'a World, graph: &'a Graph) -> Self {
        Self::new(world, Cow::Borrowed(graph), crate::edge_costs(graph))
    }

    fn price_hazards(&mut self) {
        let space = Space { world: self.world, solids: &self.resting_movers };
        let sim = Simulator { space, movement: &*self.movement };
        for (edge, cost) in self.graph.edges.iter().zip(&mut self.edge_costs) {
            let from = edge.via.unwrap_or(self.graph.origin(edge.from));
            if matches!(edge.kind, EdgeKind::Jump | EdgeKind::Drop)
                && sim.is_over_harm(from, self.graph.origin(edge.to))
            {
                *cost += HAZARD_COST / (1.0 + edge.traffic).sqrt();
            }
        }
    }

    fn close_traps(&mut self) {
        let costs = self.costs_on_foot();
        self.hub = self.find_hub(&costs);
        let back = self.router.field_to(self.hub, &costs).cost;
        for (row, edge) in self.graph.edges.iter().enumerate() {
            if back[edge.from.index()].is_finite() && back[edge.to.index()].is_infinite() {
                self.trap_edges.extend(self.edge_costs[row].is_finite().then_some(row));
                self.edge_costs[row] = f32::INFINITY;
            }
        }
    }

    /// A part counts by its size and by the spawns that lead to it.
    fn find_hub(&self, costs: &[f32]) -> NodeId {
        const MAX_TRIED: usize = 64;
        let role = |node: &NodeId| self.graph.nodes[node.index()].role;
        let spawns = Vec::from_iter(self.graph.node_ids().filter(|it| role(it) == Role::Spawn));
        let spread = self.graph.node_ids().step_by(self.graph.nodes.len().div_ceil(MAX_TRIED));
        let (mut is_tried, mut best) = (vec![false; self.graph.nodes.len()], (0, self.hub));
        for node in spawns.iter().copied().take(MAX_TRIED).chain(spread) {
            if is_tried[node.index()] {
                continue;
            }
            let there = self.router.reach_from(node, costs).cost;
            let back = self.router.field_to(node, costs).cost;
            let part = (0..there.len()).filter(|&it| (there[it] + back[it]).is_finite());
            let size = part.inspect(|&it| is_tried[it] = true).count();
            let entries = spawns.iter().filter(|it| back[it.index()].is_finite()).count();
            best = best.max((size * (1 + 8 * entries), node));
        }
        best.1
    }

    /// The costs for a player who makes no long jumps or rocket jumps.
    pub fn costs_on_foot(&self) -> Vec<f32> {
        let edges = self.graph.edges.iter().zip(&self.edge_costs);
        edges.map(|(edge, &cost)| if edge.kind.is_skill() { f32::INFINITY } else { cost }).collect()
    }

    /// The map as the graph was made on it.
    pub fn at_rest(&self) -> Space<'_> {
        Space { world: self.world, solids: &self.resting_movers }
    }

    pub fn simulator<'b>(&'b self, space: Space<'b>) -> Simulator<'b> {
        Simulator { space, movement: &*self.movement }
    }

    pub fn locate(&self, origin: Vec3) -> NodeId {
        self.locator.locate(origin, self.at_rest())
    }

    /// Where a player sets out from. An item out of reach may have a node without edges, which would hold them for good.
    pub fn locate_start(&self, origin: Vec3) -> NodeId {
        let (starts, locator) = &self.starts;
        starts.get(locator.locate(origin, self.at_rest()).index()).copied().unwrap_or_default()
    }

    /// For each edge, its share of the cheapest ways from each spawn and major item to each major item:
    /// what stands in for people's traffic where there are no demos.
    pub fn expected_traffic(&self) -> Vec<f32> {
        const MAX_ENDS: usize = 64;
        let (graph, costs) = (&*self.graph, self.costs_on_foot());
        let with = |is_meant: &dyn Fn(Role) -> bool| {
            let nodes = graph.node_ids().filter(|it| is_meant(graph.nodes[it.index()].role));
            Vec::from_iter(nodes.take(MAX_ENDS))
        };
        let spawns = with(&|role| role == Role::Spawn);
        let mut ends = with(
            &|role| matches!(role, Role::Item { kind, .. } if self.world.game().item(kind).effect.is_major()),
        );
        let starts = [&spawns[..], &ends].concat();
        if ends.len() < 2 {
            ends = starts.clone();
        }
        let mut traffic = vec![0.0; graph.edges.len()];
        for field in ends.iter().map(|&end| self.router.field_to(end, &costs)) {
            for edge in starts.iter().flat_map(|&start| field.path(start, graph)) {
                traffic[edge] += 1.0 / (ends.len() * starts.len()) as f32;
            }
        }
        traffic
    }
}

/// One for each mover. A running train is nowhere, as it cannot be counted on.
pub(crate) fn resting_movers(world: &World) -> Vec<Solid> {
    let nowhere = world.bounds().size() * 2.0;
    let offset = |mover| if runs(mover) { nowhere } else { mover.stops[0].offset };
    world.layout().solids(&Vec::from_iter(world.layout().movers.iter().map(offset)))
}
