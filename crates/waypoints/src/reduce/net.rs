//! A graph of straight links that is easy to change.

use super::pilot::Passage;
use fragmime_core::Vec3;
use fragmime_nav::dijkstra;
use fragmime_nav::{Edge, EdgeKind, Graph, Node, NodeId, Role};

/// More than any detour that reduction accepts, so that no such link stands in for a walk.
pub(super) const ROCKET_JUMP_COST: f32 = 2000.0;
const DOUBT_COST: f32 = 10_000.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Net {
    pub spots: Vec<Spot>,
    /// A spot in the part of the map where people mostly were.
    pub hub: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Spot {
    pub node: Node,
    pub links: Vec<Link>,
    /// The engine's own marker for this place, which costs none of the budget.
    pub marker: Option<usize>,
    pub is_removed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub to: usize,
    pub kind: EdgeKind,
    pub traffic: f32,
    /// A take-off and a landing.
    pub flight: Option<[Vec3; 2]>,
    /// People went this way, but running straight does not: it takes a button, a train or skill.
    pub is_doubtful: bool,
}

impl Link {
    pub fn new(to: usize, kind: EdgeKind, traffic: f32) -> Self {
        Self { to, kind, traffic, flight: None, is_doubtful: false }
    }

    pub fn by(passage: Passage, to: usize, traffic: f32) -> Self {
        Self { flight: passage.flight, ..Self::new(to, passage.kind, traffic) }
    }

    /// Whether the map moves the player, who has no choice.
    pub fn is_carried(&self) -> bool {
        matches!(self.kind, EdgeKind::Teleport | EdgeKind::Push)
    }

    /// Whether bots fail at it, rockets or not.
    pub fn is_gate(&self) -> bool {
        self.is_doubtful && self.kind != EdgeKind::RocketJump
    }

    /// Whether any bot can take it at any time.
    pub fn is_easy(&self) -> bool {
        !self.is_doubtful && !matches!(self.kind, EdgeKind::RocketJump | EdgeKind::LongJump)
    }
}

impl Spot {
    pub fn leads_by(&self, kind: EdgeKind) -> bool {
        self.links.iter().any(|link| link.kind == kind)
    }

    pub fn is_landmark(&self) -> bool {
        self.node.role != Role::Place || self.links.iter().any(Link::is_carried)
    }
}

impl Net {
    pub fn add(&mut self, node: Node) -> usize {
        self.spots.push(Spot { node, links: Vec::new(), marker: None, is_removed: false });
        self.spots.len() - 1
    }

    pub fn origin(&self, spot: usize) -> Vec3 {
        self.spots[spot].node.origin
    }

    pub fn ids(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.spots.len()).filter(|&spot| !self.spots[spot].is_removed)
    }

    pub fn links(&self) -> impl Iterator<Item = (usize, &Link)> {
        self.ids().flat_map(|from| self.spots[from].links.iter().map(move |link| (from, link)))
    }

    /// The nearest spot within `reach` that `suits`.
    pub fn nearest(&self, to: Vec3, reach: f32, suits: impl Fn(&Spot) -> bool) -> Option<usize> {
        let distance = |spot: &usize| self.origin(*spot).distance(to);
        let near = self.ids().filter(|spot| distance(spot) <= reach && suits(&self.spots[*spot]));
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Of two links between the same spots, the easier stays.
    pub fn join(&mut self, from: usize, link: Link) {
        let known = self.spots[from].links.iter().position(|known| known.to == link.to);
        match known {
            _ if from == link.to => {}
            None => self.spots[from].links.push(link),
            Some(slot) => {
                let known = self.spots[from].links[slot];
                let is_easier = self.cost(from, &link) < self.cost(from, &known);
                let traffic = known.traffic + link.traffic;
                self.spots[from].links[slot] =
                    Link { traffic, ..if is_easier { link } else { known } };
            }
        }
    }

    pub fn remove(&mut self, spot: usize) {
        self.spots[spot].is_removed = true;
        self.spots.iter_mut().for_each(|other| other.links.retain(|link| link.to != spot));
    }

    /// The distance, and more for what can go wrong.
    pub fn cost(&self, from: usize, link: &Link) -> f32 {
        let length = self.origin(from).distance(self.origin(link.to));
        let doubt =
            if link.is_doubtful { DOUBT_COST * (1.0 + 1.0 / (1.0 + link.traffic)) } else { 0.0 };
        doubt
            + match link.kind {
                EdgeKind::Teleport => 0.0,
                EdgeKind::Drop => length + 30.0,
                EdgeKind::Jump => length + 150.0,
                EdgeKind::Crouch => length * 2.0,
                EdgeKind::LongJump | EdgeKind::RocketJump => length + ROCKET_JUMP_COST,
                _ => length,
            }
    }

    /// What it costs to get to each spot, up to `limit`, and the spot before it.
    pub fn from(&self, start: usize, limit: f32, may_take: impl Fn(usize, &Link) -> bool) -> Paths {
        let may_take = &may_take;
        Paths::new(dijkstra(self.spots.len(), [(start, 0.0)], limit, |from| {
            let links = self.spots[from].links.iter().filter(move |link| may_take(from, link));
            links.map(move |link| (link.to, self.cost(from, link), from))
        }))
    }

    /// What it costs to get from each spot to `end`, and the spot after it.
    pub fn toward(&self, end: usize, may_take: impl Fn(usize, &Link) -> bool) -> Paths {
        let mut incoming = vec![Vec::new(); self.spots.len()];
        for (from, link) in self.links().filter(|(from, link)| may_take(*from, link)) {
            incoming[link.to].push((from, self.cost(from, link), link.to));
        }
        Paths::new(dijkstra(self.spots.len(), [(end, 0.0)], f32::INFINITY, |to| {
            incoming[to].iter().copied()
        }))
    }

    /// The ways from the hub, and to it.
    pub fn around_hub(&self, may_take: impl Fn(usize, &Link) -> bool) -> (Paths, Paths) {
        (self.from(self.hub, f32::INFINITY, &may_take), self.toward(self.hub, &may_take))
    }

    /// Numbers the spots afresh, without the removed ones.
    pub fn compact(&mut self) {
        let mut numbers = vec![0; self.spots.len()];
        self.ids().enumerate().for_each(|(number, spot)| numbers[spot] = number);
        self.spots.retain(|spot| !spot.is_removed);
        for spot in &mut self.spots {
            spot.links.iter_mut().for_each(|link| link.to = numbers[link.to]);
            spot.links.sort_by_key(|link| link.to);
        }
        self.hub = numbers[self.hub];
    }

    /// Of a compact net.
    pub fn to_graph(&self) -> Graph {
        let edge = |(from, link): (usize, &Link)| Edge {
            from: NodeId(from as u32),
            to: NodeId(link.to as u32),
            kind: link.kind,
            traffic: link.traffic,
            via: match link.kind {
                EdgeKind::Teleport | EdgeKind::Push | EdgeKind::Lift => Some(self.origin(from)),
                _ => link.flight.map(|[take_off, _]| take_off),
            },
            is_explored: false,
        };
        let nodes = self.spots.iter().map(|spot| spot.node.clone()).collect();
        Graph { nodes, edges: self.links().map(edge).collect() }
    }
}

pub(crate) struct Paths {
    pub cost: Vec<f32>,
    nearer: Vec<Option<usize>>,
}

impl Paths {
    fn new((cost, nearer): (Vec<f32>, Vec<Option<usize>>)) -> Self {
        Self { cost, nearer }
    }

    pub fn reach(&self, spot: usize) -> bool {
        self.cost[spot].is_finite()
    }

    /// Each spot from `spot` to the root of the search, with the one nearer to the root.
    pub fn steps(&self, spot: usize) -> impl Iterator<Item = (usize, usize)> {
        let step = |spot: usize| Some((spot, self.nearer[spot]?));
        std::iter::successors(step(spot), move |&(_, nearer)| step(nearer))
    }
}
