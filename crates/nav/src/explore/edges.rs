//! Turns the lattice's moves into few edges: a greedy spanner, of which steering has to travel each edge.

use super::lattice::{Medium, Move, Needs};
use super::nodes::{MAX_NODES, Nodes};
use crate::follow::is_followable;
use crate::probe::{is_walkable, way};
use crate::{Edge, EdgeKind, Locator, NodeId, Route, Search, Simulator};
use fragmime_core::Vec3;
use fragmime_world::Space;
use std::collections::{BTreeMap, BTreeSet};

const NEIGHBOURS: usize = 12;
/// A walk between neighbours is kept only if it has this much room on either side, or is needed.
const ELBOW_ROOM: f32 = 10.0;
/// A move is needless if the graph has a way that is at most this many times as long, and the kind's slack.
const STRETCH: f32 = 1.25;
/// An edge must work from this far to either side of its start, unless it saves that much more.
const LEEWAY: f32 = 16.0;
const FRAGILE_SLACK: f32 = 2500.0;
/// Of moves of one kind between the same two nodes.
const MAX_FAILURES: u8 = 6;

pub(super) struct Linker<'a> {
    pub nodes: Nodes<'a>,
    pub edges: Vec<Edge>,
    /// From each node: the end, the length and the needs of each edge that can be relied on.
    ways: Vec<Vec<(usize, f32, Needs)>>,
    search: Search,
    /// How far off its start an edge must still work.
    leeway: f32,
}

/// The order in which kinds are added, and the detour that each must save.
fn rank(kind: EdgeKind) -> (u8, f32) {
    match kind {
        EdgeKind::Walk => (0, 70.0),
        EdgeKind::Teleport | EdgeKind::Push => (1, 160.0),
        EdgeKind::Swim => (2, 160.0),
        EdgeKind::Drop => (3, 220.0),
        EdgeKind::Crouch | EdgeKind::Ladder => (4, 200.0),
        EdgeKind::Jump | EdgeKind::LongJump | EdgeKind::RocketJump => (5, 380.0),
        EdgeKind::Door => (6, 200.0),
        EdgeKind::Lift => (7, 200.0),
    }
}

impl<'a> Linker<'a> {
    /// Of the `known` edges, only the plain ones stand in for a move: people's jumps and rides may be beyond a bot.
    pub fn link(nodes: Nodes<'a>, known: Vec<Edge>) -> Self {
        let (ways, search) =
            (vec![Vec::new(); MAX_NODES.max(nodes.nodes.len())], nodes.nodes.len());
        let mut this = Self {
            nodes,
            edges: Vec::new(),
            leeway: LEEWAY,
            ways,
            search: Search::new(MAX_NODES.max(search)),
        };
        for edge in known {
            let (from, to) = (this.origin(edge.from.index()), this.origin(edge.to.index()));
            let is_plain = match edge.kind {
                EdgeKind::Walk | EdgeKind::Swim => is_walkable(this.space(), from, to),
                kind => matches!(kind, EdgeKind::Teleport | EdgeKind::Push | EdgeKind::Drop),
            };
            if is_plain { this.add(edge, Needs::Nothing) } else { this.edges.push(edge) }
        }
        this.join_neighbours();
        this.span();
        this
    }

    fn space(&self) -> Space<'a> {
        self.nodes.lattice.sim.space
    }

    fn origin(&self, node: usize) -> Vec3 {
        self.nodes.nodes[node].origin
    }

    /// An edge that people travelled keeps its traffic, and takes the way that was checked.
    fn add(&mut self, edge: Edge, needs: Needs) {
        let (from, to) = (edge.from.index(), edge.to.index());
        let length = length(edge.kind, [self.origin(from), self.origin(to)], edge.via);
        self.ways[from].push((to, length, needs));
        let is_same = |it: &&mut Edge| (it.from, it.to, it.kind) == (edge.from, edge.to, edge.kind);
        let travelled = self.edges.iter_mut().take_while(|it| it.traffic > 0.0);
        match travelled.take_while(|_| edge.traffic == 0.0 && edge.via.is_some()).find(is_same) {
            Some(known) => known.via = edge.via,
            None => self.edges.push(edge),
        }
    }

    fn join_neighbours(&mut self) {
        let (space, locator) = (self.space(), Locator::new(&self.nodes.nodes));
        let known = BTreeSet::from_iter(self.edges.iter().map(|it| (it.from, it.to)));
        for from in (0..self.nodes.nodes.len() as u32).map(NodeId) {
            let start = self.origin(from.index());
            for to in locator.nearest(start, NEIGHBOURS) {
                let end = self.origin(to.index());
                let is_firm = |node: NodeId| {
                    let place = self.nodes.lattice.places.get(self.nodes.places[node.index()]);
                    place.is_some_and(|it| it.medium != Medium::Air)
                };
                let is_wanted = to != from
                    && start.distance(end) < 2.0 * self.nodes.spacing
                    && [from, to].into_iter().all(is_firm)
                    && !known.contains(&(from, to));
                let kind = is_wanted.then(|| way(space, start, end)).flatten();
                if let Some(kind @ (EdgeKind::Walk | EdgeKind::Swim)) = kind
                    && (kind == EdgeKind::Swim || has_room(space, start, end))
                {
                    self.add(Edge::explored(from, to, kind, None), Needs::Nothing);
                }
            }
        }
    }

    fn span(&mut self) {
        let places = &self.nodes.lattice.places;
        let mut moves = std::mem::take(&mut self.nodes.lattice.moves);
        moves.sort_by_cached_key(|it| {
            let (from, to) = (places[it.from], places[it.to]);
            let take_off = it.via.filter(|_| it.kind != EdgeKind::Door);
            let flight = take_off.unwrap_or(from.origin).truncate().distance(to.origin.truncate());
            let flight = if it.kind == EdgeKind::Teleport { 0.0 } else { flight };
            let effort = flight + 12.0 * f32::from(to.cramped) + 4.0 * f32::from(from.cramped);
            (rank(it.kind).0, effort as u32)
        });
        for (leeway, slack) in [(LEEWAY, 0.0), (0.0, FRAGILE_SLACK)] {
            self.leeway = leeway;
            let mut failures = BTreeMap::new();
            moves.retain(|step| {
                let ends = self.nodes.owners[step.from].zip(self.nodes.owners[step.to]);
                let Some((from, to)) = ends.filter(|ends| ends.0 != ends.1) else { return false };
                // `None` once the nodes need no move of this kind.
                let failed = failures.entry((from, to, step.kind)).or_insert(Some(0));
                *failed = match *failed {
                    Some(MAX_FAILURES) | None => *failed,
                    _ if self.nodes.nodes.len() + 2 > MAX_NODES => None,
                    _ if !self.is_needed(step, [from, to], slack) => None,
                    _ if self.realise(step, from, to) => None,
                    Some(count) => Some(count + 1),
                };
                failed.is_some()
            });
        }
    }

    fn is_needed(&mut self, step: &Move, [from, to]: [usize; 2], slack: f32) -> bool {
        let [start, end] = [step.from, step.to].map(|it| self.nodes.lattice.places[it].origin);
        let direct = self.origin(from).distance(start)
            + length(step.kind, [start, end], step.via)
            + end.distance(self.origin(to));
        let (ways, limit) = (&self.ways, direct * STRETCH + rank(step.kind).1 + slack);
        // Another gate may prove shut, so it stands in for nothing.
        let onward = |node: usize| {
            let open = ways[node].iter().filter(|it| [Needs::Nothing, step.needs].contains(&it.2));
            open.map(|&(to, length, _)| (to, length, 0))
        };
        if onward(from).any(|way| way.0 == to) {
            return false;
        }
        self.search.run([(from, 0.0)], limit, onward);
        self.search.cost(NodeId(to as u32)).is_infinite()
    }

    /// Adds the move between its places' nodes if that works, and else makes nodes of the places themselves.
    fn realise(&mut self, step: &Move, from: usize, to: usize) -> bool {
        let own = [self.nodes.places[from], self.nodes.places[to]];
        let choices = [own, [own[0], step.to], [step.from, own[1]], [step.from, step.to]];
        let is_exact = step.kind == EdgeKind::Lift
            || self.nodes.lattice.places[step.from].medium == Medium::Air;
        let found = match is_exact {
            true => Some(([step.from, step.to], (step.kind, step.via))),
            false => choices.into_iter().find_map(|ends| Some((ends, self.passage(step, ends)?))),
        };
        let Some((ends, (kind, via))) = found else { return false };
        let [from, to] = ends.map(|place| NodeId(self.promote(place) as u32));
        self.add(Edge::explored(from, to, kind, via), step.needs);
        true
    }

    fn passage(&self, step: &Move, ends: [usize; 2]) -> Option<(EdgeKind, Option<Vec3>)> {
        let lattice = &self.nodes.lattice;
        let [start, end] = ends.map(|it| lattice.places[it].origin);
        if matches!(step.kind, EdgeKind::Walk | EdgeKind::Swim | EdgeKind::Crouch) {
            if let Some(kind) = way(self.space(), start, end).filter(|&it| it != EdgeKind::Drop) {
                return Some((kind, None));
            }
            // What only sliding along a wall gets through is not tried from afar.
            if ends != [step.from, step.to] && step.kind != EdgeKind::Swim {
                return None;
            }
        }
        // A take-off that lies round a corner, or behind the player, is easily missed.
        let take_off = lattice.places[step.from].origin;
        if let Some(via) = step.via.filter(|_| ends[0] != step.from) {
            let (approach, onward) = ((via - start).truncate(), (via - take_off).truncate());
            if onward.length() > 4.0 && approach.angle_to(onward).abs() > 0.8 {
                return None;
            }
        }
        if let Some(via) =
            step.via.filter(|_| step.kind == EdgeKind::Door && ends != [step.from, step.to])
        {
            let bend = start.distance(via) + via.distance(end) - start.distance(end);
            if bend > 8.0 {
                return None;
            }
        }
        let solids = match step.needs {
            Needs::Doors(row) => &lattice.circuits[row].solids,
            _ => self.space().solids,
        };
        let sim = Simulator { space: Space { solids, ..self.space() }, ..lattice.sim };
        let route = Route::of_edge(step.kind, [start, end], step.via);
        is_followable(&route, end, self.leeway, &sim).then_some((step.kind, step.via))
    }

    /// A new node is joined to the one that owned its place.
    fn promote(&mut self, place: usize) -> usize {
        let (owner, node) = (self.nodes.owners[place], self.nodes.promote(place));
        for (from, to) in
            owner.filter(|&it| it != node).into_iter().flat_map(|it| [(it, node), (node, it)])
        {
            let kind =
                way(self.space(), self.origin(from), self.origin(to)).unwrap_or(EdgeKind::Walk);
            let (from, to) = (NodeId(from as u32), NodeId(to as u32));
            self.add(Edge::explored(from, to, kind, None), Needs::Nothing);
        }
        node
    }

    /// Joins the nodes that the spanner added to their neighbours as well.
    pub fn finish(mut self) -> (Vec<crate::Node>, Vec<Edge>) {
        self.join_neighbours();
        self.edges.sort_by_key(|edge| (edge.from, edge.to, edge.kind));
        self.edges.dedup_by(|it, kept| {
            it.traffic == 0.0 && (it.from, it.to, it.kind) == (kept.from, kept.to, kept.kind)
        });
        (self.nodes.nodes, self.edges)
    }
}

fn length(kind: EdgeKind, [start, end]: [Vec3; 2], via: Option<Vec3>) -> f32 {
    let via = via.unwrap_or(end);
    start.distance(via) + if kind == EdgeKind::Teleport { 0.0 } else { via.distance(end) }
}

/// Whether the middle of the way could also be walked a little to either side.
fn has_room(space: Space, start: Vec3, end: Vec3) -> bool {
    let aside = (end - start).truncate().normalize_or_zero().perp().extend(0.0) * ELBOW_ROOM;
    let [start, end] = [start.lerp(end, 0.25), start.lerp(end, 0.75)];
    [aside, -aside].into_iter().all(|aside| {
        crate::is_free(space, start + aside, end + aside)
            && crate::probe::floor_below(space, start.midpoint(end) + aside + Vec3::Z * 18.0, 54.0)
                .is_some()
    })
}
