//! Compares two graphs of one map, whose nodes need not lie in the same places.
//!
//! A graph has a link if it gets between nodes beside the link's ends within 1.5 times the distance plus
//! 128 units, counting the way to those nodes. Routes whose ends lie within 192 units count as one.

use crate::ExportError;
use crate::names::place;
use crate::reduce::check_size;
use fragmime_core::Vec3;
use fragmime_nav::{Edge, EdgeKind, Graph, Locator, Node, NodeId, Router, Search, is_free};
use fragmime_world::{Space, World};
use std::collections::{BTreeMap, HashMap};
use std::fmt;

/// A graph has no node for a place that is farther than this from all of them.
const FARTHEST_NODE: f32 = 256.0;
/// The nearest node alone can mislead: it may be a teleporter, which leads only away.
const COUNTERPARTS: usize = 3;
const SAME_LEVEL: f32 = 24.0;
/// A graph has a link if it gets between the link's ends in this many times its length, plus the slack.
const DETOUR: f32 = 1.5;
const SLACK: f32 = 128.0;
/// Routes whose ends are this near each other's are listed as one.
const SAME_ROUTE: f32 = 192.0;
const MAX_LISTED: usize = 10;

/// How `ours` and `theirs` cover each other. It displays as a report.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// Of their links by kind: how many we have, and how many there are.
    pub found: BTreeMap<EdgeKind, (usize, usize)>,
    pub missed: Vec<Route>,
    /// The busiest first. If our graph has traffic, only what people travelled.
    pub only_ours: Vec<Route>,
    /// Of all our traffic, the share on `only_ours`.
    pub traffic_share: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub from: Vec3,
    pub to: Vec3,
    pub kind: EdgeKind,
    pub traffic: f32,
}

impl Comparison {
    pub fn new(ours: &Graph, theirs: &Graph, world: Option<&World>) -> Result<Self, ExportError> {
        check_size(ours).and(check_size(theirs))?;
        let (mut found, mut missed) = (BTreeMap::<_, (usize, usize)>::new(), Vec::new());
        for (edge, is_found) in theirs.edges.iter().zip(covered(theirs, ours, world)) {
            let counts = found.entry(edge.kind).or_default();
            *counts = (counts.0 + usize::from(is_found), counts.1 + 1);
            missed.extend((!is_found).then(|| route(edge, theirs)));
        }
        let has_traffic = ours.has_traffic();
        let lacking =
            ours.edges.iter().zip(covered(ours, theirs, world)).filter(|(_, is_theirs)| !is_theirs);
        let used = lacking.filter(|(edge, _)| edge.traffic > 0.0 || !has_traffic);
        let only_ours = merged(used.map(|(edge, _)| route(edge, ours)).collect());
        let total: f32 = ours.edges.iter().map(|edge| edge.traffic).sum();
        let theirs_lack = only_ours.iter().fold(0.0, |sum, route| sum + route.traffic);
        let traffic_share = theirs_lack / total.max(f32::MIN_POSITIVE);
        Ok(Self { found, missed, only_ours, traffic_share })
    }
}

fn route(edge: &Edge, graph: &Graph) -> Route {
    let (from, to) = (graph.origin(edge.from), graph.origin(edge.to));
    Route { from, to, kind: edge.kind, traffic: edge.traffic }
}

/// For each edge of `graph`, whether `other` goes between its ends about as quickly.
fn covered(graph: &Graph, other: &Graph, world: Option<&World>) -> Vec<bool> {
    let (locator, router) = (Locator::new(&other.nodes), Router::new(other));
    let lengths: Vec<f32> = other.edges.iter().map(|edge| edge.length(other)).collect();
    let near = |node: &Node| counterparts(node.origin, other, &locator, world);
    let counterparts: Vec<_> = graph.nodes.iter().map(near).collect();
    let mut search = Search::new(other.nodes.len());
    let from_one_node = |edges: &[Edge]| -> Vec<bool> {
        let mut covered = vec![false; edges.len()];
        for &(start, start_gap) in &counterparts[edges[0].from.index()] {
            let ends = |edge: &Edge| {
                let length = edge.length(graph) + start_gap;
                let ends = counterparts[edge.to.index()].iter();
                ends.map(move |&(end, gap)| (end, (length + gap) * DETOUR + SLACK))
            };
            let limit = edges.iter().flat_map(ends).map(|(_, allowed)| allowed).fold(0.0, f32::max);
            router.reach_within(&mut search, start, limit, &lengths);
            for (edge, is_covered) in edges.iter().zip(&mut covered) {
                *is_covered |= ends(edge).any(|(end, allowed)| search.cost(end) <= allowed);
            }
        }
        covered
    };
    graph.edges.chunk_by(|a, b| a.from == b.from).flat_map(from_one_node).collect()
}

/// The nodes that stand for a place, with their distances: the nearest, and others a few steps away.
fn counterparts(
    place: Vec3,
    graph: &Graph,
    locator: &Locator,
    world: Option<&World>,
) -> Vec<(NodeId, f32)> {
    let space = world.map(Space::from);
    let nearest = space
        .map(|space| locator.locate(place, space))
        .or_else(|| locator.nearest(place, 1).next());
    let is_beside = |node: &NodeId| {
        let origin = graph.origin(*node);
        (origin.z - place.z).abs() <= SAME_LEVEL
            && space.is_some_and(|space| is_free(space, place, origin))
    };
    let others = locator
        .nearest(place, COUNTERPARTS)
        .filter(|&node| Some(node) != nearest)
        .filter(is_beside);
    let nodes =
        nearest.into_iter().chain(others).map(|node| (node, graph.origin(node).distance(place)));
    nodes.filter(|&(_, gap)| gap <= FARTHEST_NODE).collect()
}

fn merged(mut edges: Vec<Route>) -> Vec<Route> {
    let busiest_first = |a: &Route, b: &Route| b.traffic.total_cmp(&a.traffic);
    edges.sort_by(busiest_first);
    let mut routes: Vec<Route> = Vec::new();
    // The rows of `routes` by the cube in which they start.
    let mut cubes: HashMap<[i32; 3], Vec<usize>> = HashMap::new();
    for edge in edges {
        let [x, y, z] = (edge.from / SAME_ROUTE).floor().as_ivec3().to_array();
        let around = (0..27).map(|it| [x + it % 3 - 1, y + it / 3 % 3 - 1, z + it / 9 - 1]);
        let is_same = |&row: &usize| {
            routes[row].from.distance(edge.from).max(routes[row].to.distance(edge.to)) < SAME_ROUTE
        };
        match around.filter_map(|cube| cubes.get(&cube)).flatten().copied().filter(is_same).min() {
            Some(row) => routes[row].traffic += edge.traffic,
            None => {
                cubes.entry([x, y, z]).or_default().push(routes.len());
                routes.push(edge);
            }
        }
    }
    routes.sort_by(busiest_first);
    routes
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (found, all) = self.found.values().fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        writeln!(
            f,
            "Links found: {found} of its {all} ({:.0}%)",
            100.0 * found as f32 / all.max(1) as f32
        )?;
        for (kind, (found, all)) in &self.found {
            writeln!(f, "  {}: {found} of {all}", kind.name())?;
        }
        writeln!(f, "Links missed: {}", self.missed.len())?;
        list(f, &self.missed)?;
        match (self.only_ours.len(), self.traffic_share * 100.0) {
            (count, 0.0) => writeln!(f, "Routes that it lacks: {count}")?,
            (count, percent) => {
                writeln!(
                    f,
                    "Routes that only people use: {count}, with {percent:.1}% of their traffic"
                )?;
            }
        }
        list(f, &self.only_ours)
    }
}

fn list(f: &mut fmt::Formatter, routes: &[Route]) -> fmt::Result {
    for Route { from, to, kind, traffic } in routes.iter().take(MAX_LISTED) {
        let times = if *traffic > 0.0 { format!(", {traffic:.0} times") } else { String::new() };
        writeln!(f, "  {} from {} to {}{times}", kind.name(), place(*from), place(*to))?;
    }
    match routes.len().saturating_sub(MAX_LISTED) {
        0 => Ok(()),
        rest => writeln!(f, "  and {rest} more"),
    }
}
