//! Learns a graph from where people went.

use crate::crossing::{Crossing, classify};
use crate::footing::footings;
use crate::placement::place_nodes;
use crate::probe::{door_between, needs_crouching, straight_way, way_on_foot};
use crate::{Edge, EdgeKind, Graph, Locator, Node, NodeId, complete};
use fragmime_core::{Step, Vec3};
use fragmime_learn::Rng;
use fragmime_world::{Hull, Space, World};
use std::collections::BTreeMap;

const NEIGHBOURS_PROBED: usize = 10;

/// An unbroken stretch of one player's life.
#[derive(Clone, Copy)]
pub struct Walk<'a> {
    pub steps: &'a [Step],
    /// How much it counts toward traffic and time.
    pub weight: f32,
}

/// How many nodes to place.
#[derive(Clone, Copy)]
pub struct Density {
    /// Roughly the distance between nodes.
    pub spacing: f32,
    /// For the neural gas; `None` for one in each `spacing`-sized cube that people visited.
    pub nodes: Option<usize>,
}

pub struct Topology {
    pub graph: Graph,
    /// For each walk and step, the node at which the player last had footing.
    pub visits: Vec<Vec<NodeId>>,
}

type Crossings = BTreeMap<(NodeId, NodeId), Vec<(Crossing, f32)>>;

/// Exploration adds what they did not show. `None` if nobody ever stood on this map's ground.
pub fn learn(walks: &[Walk], world: &World, density: Density, rng: &mut Rng) -> Option<Topology> {
    let solids = world.layout().solids(&world.layout().rest_offsets());
    let space = Space { world, solids: &solids };
    let footings: Vec<_> = walks.iter().map(|walk| footings(walk.steps, space)).collect();
    // A sketch's floor under a hop may be inside a real stair.
    let is_exact =
        |step: &Step| !world.is_sketch() || step.body.on_ground || step.body.is_swimming();
    let steps = walks.iter().flat_map(|walk| walk.steps).zip(footings.iter().flatten());
    let points: Vec<Vec3> =
        steps.filter_map(|(step, footing)| footing.filter(|_| is_exact(step))).collect();
    if points.is_empty() {
        return None;
    }
    let mut nodes = place_nodes(&points, space, density, rng);
    let locator = Locator::new(&nodes);

    let mut crossings = Crossings::new();
    let follow = |(walk, footings): (&Walk, &Vec<_>)| {
        follow(walk, footings, &locator, space, &mut crossings)
    };
    let visits: Vec<_> = walks.iter().zip(&footings).map(follow).collect();
    share_time(&mut nodes, walks, &visits);

    let mut edges: BTreeMap<_, _> = crossings
        .iter()
        .map(|(&ends, seen)| (ends, travelled_edge(ends, seen, &nodes, space)))
        .collect();
    if world.is_sketch() {
        add_untravelled(&mut edges, &nodes, &locator, space, density.spacing);
    }
    let graph = Graph { nodes, edges: edges.into_values().collect() };
    let graph = if world.is_sketch() { graph } else { complete(&graph, world, density.spacing) };
    Some(Topology { graph, visits })
}

/// A graph that was learned on a sketch, with its edges as the real map corrects them.
pub fn fit_to_map(graph: &Graph, world: &World) -> Graph {
    let solids = world.layout().solids(&world.layout().rest_offsets());
    let (space, nodes) = (Space { world, solids: &solids }, &graph.nodes);
    let edges = graph.edges.iter().map(|edge| fitted(edge.clone(), nodes, space));
    Graph { nodes: nodes.clone(), edges: edges.collect() }
}

/// Notes the walk's crossings, and returns its node at each step.
fn follow(
    walk: &Walk,
    footings: &[Option<Vec3>],
    locator: &Locator,
    space: Space,
    crossings: &mut Crossings,
) -> Vec<NodeId> {
    let mut visits = Vec::with_capacity(footings.len());
    let mut last: Option<(usize, Vec3, NodeId)> = None;
    let mut thrown = false;
    for (now, (step, footing)) in walk.steps.iter().zip(footings).enumerate() {
        if let Some(reached) = *footing {
            let node = locator.locate(reached, space);
            if let Some((then, left, from)) = last.filter(|last| last.2 != node)
                && let Some(crossing) =
                    classify(&walk.steps[then..=now], left, reached, thrown, space)
            {
                crossings.entry((from, node)).or_default().push((crossing, walk.weight));
            }
            last = Some((now, reached, node));
            thrown &= !step.body.on_ground && !step.body.is_swimming();
        }
        thrown |= step.knocked;
        visits.push(last.map_or_else(|| locator.locate(step.body.origin, space), |last| last.2));
    }
    visits
}

fn share_time(nodes: &mut [Node], walks: &[Walk], visits: &[Vec<NodeId>]) {
    let mut time = vec![0.0f64; nodes.len()];
    for (walk, visits) in walks.iter().zip(visits) {
        visits.iter().for_each(|node| time[node.index()] += f64::from(walk.weight));
    }
    let total: f64 = time.iter().sum();
    nodes.iter_mut().zip(time).for_each(|(node, time)| node.time_share = (time / total) as f32);
}

/// One edge for all the ways in which people made this crossing: the easiest of them.
fn travelled_edge(
    (from, to): (NodeId, NodeId),
    seen: &[(Crossing, f32)],
    nodes: &[Node],
    space: Space,
) -> Edge {
    let traffic = seen.iter().map(|(_, weight)| weight).sum();
    let effort = |kind: &EdgeKind| match kind {
        EdgeKind::Ladder | EdgeKind::Crouch => (EdgeKind::Door, 1),
        &other => (other, 0),
    };
    let kind =
        seen.iter().map(|(crossing, _)| crossing.kind).min_by_key(effort).unwrap_or(EdgeKind::Walk);
    let vias: Vec<Vec3> = seen
        .iter()
        .filter(|(crossing, _)| crossing.kind == kind)
        .filter_map(|(crossing, _)| crossing.via)
        .collect();
    let mean = vias.iter().sum::<Vec3>() / vias.len().max(1) as f32;
    let via = vias.into_iter().min_by(|a, b| a.distance(mean).total_cmp(&b.distance(mean)));
    fitted(Edge { traffic, ..Edge::new(from, to, kind, via) }, nodes, space)
}

/// The edge as the geometry has it, where that knows better than the way that people happened to go.
fn fitted(edge: Edge, nodes: &[Node], space: Space) -> Edge {
    let (start, end) = (nodes[edge.from.index()].origin, nodes[edge.to.index()].origin);
    if edge.kind == EdgeKind::Crouch && space.world.is_sketch() {
        return edge;
    }
    if let Some(kind @ (EdgeKind::Walk | EdgeKind::Swim)) = straight_way(space, start, end) {
        return Edge { kind, via: None, ..edge };
    }
    // Somebody already through a door can still be nearest to the node before it.
    let doorway = door_between(space, start, edge.via.unwrap_or(end.with_z(start.z)));
    if doorway.is_some() && edge.kind <= EdgeKind::Drop {
        return Edge { kind: EdgeKind::Door, via: doorway, ..edge };
    }
    let is_low = || {
        [start, end].iter().any(|&place| needs_crouching(space, place))
            || way_on_foot(space, Hull::Crouched, start, end) == Some(EdgeKind::Walk)
    };
    let can_crouch = space.world.game().spec().crouch.is_some();
    if edge.kind == EdgeKind::Walk && can_crouch && is_low() {
        Edge { kind: EdgeKind::Crouch, ..edge }
    } else {
        edge
    }
}

/// On a sketch, which cannot be explored: joins neighbours that one can simply walk between, so that no node is a trap because its visitors died there.
fn add_untravelled(
    edges: &mut BTreeMap<(NodeId, NodeId), Edge>,
    nodes: &[Node],
    locator: &Locator,
    space: Space,
    spacing: f32,
) {
    for (from, node) in (0..).map(NodeId).zip(nodes) {
        let has_exit = edges.range((from, NodeId(0))..=(from, NodeId(u32::MAX))).next().is_some();
        let (count, reach) = if has_exit {
            (NEIGHBOURS_PROBED, spacing * 2.0)
        } else {
            (NEIGHBOURS_PROBED * 4, spacing * 8.0)
        };
        for to in locator.nearest(node.origin, count) {
            let end = nodes[to.index()].origin;
            if to == from
                || edges.contains_key(&(from, to))
                || (end - node.origin).truncate().length() > reach
            {
                continue;
            }
            if let Some(kind) = straight_way(space, node.origin, end)
                .filter(|&kind| kind != EdgeKind::Drop || !has_exit)
            {
                edges.insert((from, to), Edge::new(from, to, kind, None));
            }
        }
    }
}
