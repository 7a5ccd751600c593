//! Reduces a graph to what an engine's bots can hold and follow: few spots, with few and straight links.
//!
//! - An edge becomes a link if its ends see each other and the pilot, which runs straight at the next node,
//!   gets there. Take-offs, corners, teleporters, pads, lifts and ladders get nodes. A jump or drop that
//!   saves little is left out, and no link is made against a one-way edge.
//! - Where people got only by tricks, a near link that the pilot manages is added, on foot or by rocket
//!   jump.
//! - What remains are gates: doors that need a button or a shot, trains, and jumps that need speed. One is
//!   kept only if an item or spawn depends on it. No short cut may lead through one, or bots would queue
//!   there.
//! - Places with no way back go, and so do those beside a deadly fall, unless somebody stood there or the
//!   detour would be long.
//! - The most crowded nodes go until the budget is met, each only once every way through it has another.
//!   Items, spawns, lifts and teleporters stay. Then links go, by the shortest detour.

mod brinks;
mod ground;
mod mend;
mod net;
mod pilot;
mod prune;
mod straighten;
mod thin;

pub(crate) use ground::{Ground, at_rest};
pub(crate) use net::{Link, Net, Spot};

use crate::Waypoints;
use crate::names::{item_at, listed, place};
use fragmime_core::Game;
use fragmime_nav::{EdgeKind, Graph, Node, Role, Router};
use std::collections::BTreeSet;

/// Several times what is ever learned. Reducing, and comparing graphs of very long edges, take time by the square of these.
const MAX_NODES: usize = 12_000;
const MAX_EDGES: usize = 150_000;

/// Why waypoints cannot be written in a format.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(
        "the waypoints need {needed} markers to keep every item reachable, but may have {allowed}"
    )]
    Budget { needed: usize, allowed: usize },
    #[error("this format holds at most {most} markers, not {asked}")]
    OverLimit { asked: usize, most: usize },
    #[error("only up to {MAX_NODES} nodes and {MAX_EDGES} edges can be reduced or compared")]
    TooLarge,
    #[error("no edge is left once those through walls are taken out")]
    NoLinks,
    #[error("KTX's Frogbots play only QuakeWorld")]
    WrongGame,
}

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub markers: usize,
    /// Of those, how many the engine makes by itself.
    pub engines_own: usize,
    pub links: usize,
    pub has_rocket_jumps: bool,
}

impl Limits {
    pub fn within(self, budget: Option<usize>) -> Result<Self, ExportError> {
        match budget {
            Some(asked) if asked > self.markers => {
                Err(ExportError::OverLimit { asked, most: self.markers })
            }
            _ => Ok(Self { markers: budget.unwrap_or(self.markers), ..self }),
        }
    }
}

pub(crate) struct Reduced {
    /// Compact.
    pub net: Net,
    pub warnings: Vec<String>,
    /// The items that the graph led to.
    pub items: Vec<Node>,
}

pub(crate) fn check_size(graph: &Graph) -> Result<(), ExportError> {
    let is_small = graph.nodes.len() <= MAX_NODES && graph.edges.len() <= MAX_EDGES;
    is_small.then_some(()).ok_or(ExportError::TooLarge)
}

/// `claim` gives the engine's own markers their spots.
pub(crate) fn reduce(
    waypoints: &Waypoints,
    ground: Option<&Ground>,
    limits: Limits,
    claim: impl FnOnce(&mut Net),
) -> Result<Reduced, ExportError> {
    let graph = &waypoints.graph;
    check_size(graph)?;
    let (mut net, walled) = straighten::straighten(graph, ground);
    let forbidden = ways_back(graph);
    net.hub = prune::hub(&net);
    // Only a learned or explored graph is changed for the bots' sake. Any other is as its maker wants it.
    let learned_on = ground.filter(|_| !graph.is_given());
    learned_on.inspect(|ground| mend::mend(&mut net, ground, &forbidden));
    if !limits.has_rocket_jumps {
        let links = net.spots.iter_mut().flat_map(|spot| &mut spot.links);
        for link in links.filter(|link| link.kind == EdgeKind::RocketJump) {
            (link.kind, link.is_doubtful) = (EdgeKind::LongJump, true);
        }
    }
    prune::drop_needless_doubt(&mut net);
    if let Some(ground) = learned_on {
        brinks::drop_brinks(&mut net, ground);
        prune::drop_traps(&mut net);
    }
    prune::drop_loose(&mut net, graph.nodes.len());
    if net.links().next().is_none() {
        return Err(ExportError::NoLinks);
    }
    let wanted = reachable_items(graph, &net);
    claim(&mut net);

    let mut thinner = thin::Thinner::new(&mut net, ground, &forbidden);
    let needed =
        limits.engines_own + thinner.limit_spots(limits.markers.saturating_sub(limits.engines_own));
    if needed > limits.markers {
        return Err(ExportError::Budget { needed, allowed: limits.markers });
    }
    thinner.limit_links(limits.links);

    let ends = |edge: &&fragmime_nav::Edge| {
        format!("from {} to {}", place(graph.origin(edge.from)), place(graph.origin(edge.to)))
    };
    let walled =
        listed("left out, since they pass through walls: the edges", walled.iter().map(ends));
    let items = wanted.into_iter().map(|item| graph.nodes[item].clone()).collect();
    net.compact();
    Ok(Reduced { net, warnings: walled.into_iter().collect(), items })
}

/// The ends of the edges that would undo a one-way edge.
fn ways_back(graph: &Graph) -> BTreeSet<(usize, usize)> {
    let ends: BTreeSet<_> =
        graph.edges.iter().map(|edge| (edge.from.index(), edge.to.index())).collect();
    ends.iter().map(|&(from, to)| (to, from)).filter(|back| !ends.contains(back)).collect()
}

/// The items that the graph leads to from the hub.
fn reachable_items(graph: &Graph, net: &Net) -> Vec<usize> {
    let around_hub = net.from(net.hub, f32::INFINITY, |_, _| true).cost;
    let start =
        graph.node_ids().min_by(|a, b| around_hub[a.index()].total_cmp(&around_hub[b.index()]));
    let cost = Router::new(graph)
        .reach_from(start.unwrap_or_default(), &vec![1.0; graph.edges.len()])
        .cost;
    let is_wanted = |&node: &usize| {
        matches!(graph.nodes[node].role, Role::Item { .. }) && cost[node].is_finite()
    };
    (0..graph.nodes.len()).filter(is_wanted).collect()
}

/// Warns of the `items` that bots cannot get to, or not surely.
pub(crate) fn hard_to_reach(net: &Net, items: &[Node], game: Game) -> Vec<String> {
    let spot = |item: &Node| net.ids().find(|&it| net.spots[it].node == *item);
    let items = Vec::from_iter(items.iter().filter_map(spot));
    let at_all = net.from(net.hub, f32::INFINITY, |_, _| true);
    let surely = net.from(net.hub, f32::INFINITY, |_, link| !link.is_gate());
    let named = |heading, is_meant: &dyn Fn(usize) -> bool| {
        let meant = items.iter().filter(|&&item| is_meant(item));
        listed(heading, meant.map(|&item| item_at(&net.spots[item].node, game)))
    };
    let lost = named("no link leads to", &|item| !at_all.reach(item));
    let doubtful = named(
        "bots cannot be relied on to pass the buttons, trains or hard jumps on the way to",
        &|item| at_all.reach(item) && !surely.reach(item),
    );
    lost.into_iter().chain(doubtful).collect()
}

impl Waypoints {
    /// At most `markers` nodes, joined by straight edges; and what the reduction warns of.
    pub fn reduced(
        &self,
        world: Option<&fragmime_world::World>,
        markers: usize,
    ) -> Result<(Self, Vec<String>), ExportError> {
        let limits = Limits { markers, engines_own: 0, links: usize::MAX, has_rocket_jumps: true };
        let Reduced { net, mut warnings, items } =
            reduce(self, world.map(Ground::new).as_ref(), limits, |_| {})?;
        warnings.extend(hard_to_reach(&net, &items, self.game));
        let (graph, locator) = (net.to_graph(), fragmime_nav::Locator::new(&self.graph.nodes));
        let mut states = self.states.clone();
        for state in &mut states {
            let nearest = graph.nodes.iter().flat_map(|node| locator.nearest(node.origin, 1));
            state.potential = nearest.map(|node| state.potential[node.index()]).collect();
        }
        Ok((Self { game: self.game, map: self.map.clone(), graph, states }, warnings))
    }
}
