//! A graph laid over a map, with the tables that every layer looks things up in.

use crate::motion::Skill;
use fragmime_core::{Aabb, Game, ItemKind, Rules, Vec3};
use fragmime_nav::{Edge, EdgeKind, Graph, Locator, NodeId, Reach, Role, Router};
use fragmime_world::{Hull, Solid, Space, World};
use std::sync::OnceLock;

/// Builds of one map drop their items to slightly different heights.
const SAME_SPOT: f32 = 48.0;

pub(crate) struct Terrain<'a> {
    pub world: &'a World,
    pub graph: &'a Graph,
    pub rules: Rules,
    pub locator: Locator,
    pub router: Router,
    pub edge_costs: Vec<f32>,
    pub sites: Vec<ItemSite>,
    pub lift_edges: Vec<usize>,
    pub ladder_edges: Vec<usize>,
    resting_movers: Vec<Solid>,
    outlooks: Vec<OnceLock<Outlook>>,
}

/// An item and its node.
#[derive(Clone, Copy)]
pub(crate) struct ItemSite {
    pub node: NodeId,
    pub kind: ItemKind,
    pub origin: Vec3,
}

/// The map as it is from one node.
pub(crate) struct Outlook {
    pub reach: Reach,
    pub visible: Vec<bool>,
    /// For each node: where somebody coming from there would come into sight, and after what distance.
    pub doorways: Vec<(NodeId, f32)>,
}

impl<'a> Terrain<'a> {
    pub fn new(world: &'a World, graph: &'a Graph, skills: &[Skill], rules: Rules) -> Self {
        let site = |node: NodeId| match graph.nodes[node.index()].role {
            Role::Item { kind, origin } => Some(ItemSite { node, kind, origin }),
            _ => None,
        };
        let edges_of =
            |kind| (0..graph.edges.len()).filter(|&it| graph.edges[it].kind == kind).collect();
        Self {
            world,
            graph,
            rules,
            locator: Locator::new(&graph.nodes),
            router: Router::new(graph),
            edge_costs: graph.edges.iter().map(|edge| edge_cost(edge, graph, skills)).collect(),
            sites: graph.node_ids().filter_map(site).collect(),
            lift_edges: edges_of(EdgeKind::Lift),
            ladder_edges: edges_of(EdgeKind::Ladder),
            resting_movers: world.layout().solids(&world.layout().rest_offsets()),
            outlooks: graph.nodes.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    pub fn game(&self) -> Game {
        self.rules.game
    }

    pub fn locate(&self, origin: Vec3) -> NodeId {
        self.locator.locate(origin, self.at_rest())
    }

    /// The map as the graph was learned on it.
    pub fn at_rest(&self) -> Space<'_> {
        Space { world: self.world, solids: &self.resting_movers }
    }

    /// The nearest item within `radius` whose kind is acceptable.
    pub fn site_near(
        &self,
        point: Vec3,
        radius: f32,
        accept: impl Fn(ItemKind) -> bool,
    ) -> Option<usize> {
        let distance = |site: &usize| self.sites[*site].origin.distance(point);
        (0..self.sites.len())
            .filter(|site| distance(site) <= radius && accept(self.sites[*site].kind))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn site_at(&self, kind: ItemKind, origin: Vec3) -> Option<usize> {
        self.site_near(origin, SAME_SPOT, |found| found == kind)
    }

    /// The player origins from which an item is taken.
    pub fn grasp(&self, kind: ItemKind, origin: Vec3) -> Aabb {
        let (touch, player) =
            (self.game().item(kind).touch.moved(origin), self.game().player_box());
        Aabb::new(touch.min - player.max, touch.max - player.min)
    }

    /// Whether players standing at these two origins can see each other.
    pub fn has_line(&self, one: Vec3, other: Vec3) -> bool {
        self.world.trace(Hull::Point, self.game().eye(one), self.game().eye(other)).fraction >= 1.0
    }

    pub fn outlook(&self, node: NodeId) -> &Outlook {
        self.outlooks[node.index()].get_or_init(|| self.survey(node))
    }

    fn survey(&self, node: NodeId) -> Outlook {
        let sees = |other| self.has_line(self.graph.origin(node), self.graph.origin(other));
        let visible: Vec<bool> = self.graph.node_ids().map(sees).collect();
        let toward = self.router.field_to(node, &self.edge_costs);
        let doorway = |start: NodeId| {
            let onward = toward.path(start, self.graph).map(|edge| self.graph.edges[edge].to);
            let door = std::iter::once(start).chain(onward).find(|node| visible[node.index()]);
            let distance = |door: NodeId| {
                if door == start {
                    0.0
                } else {
                    toward.cost[start.index()] - toward.cost[door.index()]
                }
            };
            door.map_or((start, f32::INFINITY), |door| (door, distance(door)))
        };
        let doorways = self.graph.node_ids().map(doorway).collect();
        Outlook { reach: self.router.reach_from(node, &self.edge_costs), visible, doorways }
    }
}

/// Ways that few people took cost more, and risky ones more still.
pub(crate) fn edge_cost(edge: &Edge, graph: &Graph, skills: &[Skill]) -> f32 {
    let rarity = 1.0 / (1.0 + edge.traffic);
    if let Some(skill) = skills.iter().find(|skill| skill.is_edge(edge)) {
        return skill_cost(skill.length, skill.drilled, edge);
    }
    let risk = match edge.kind {
        EdgeKind::Walk => 0.0,
        EdgeKind::Crouch => edge.length(graph) * 2.0,
        EdgeKind::Swim => edge.length(graph) * 0.4,
        EdgeKind::Drop | EdgeKind::Teleport | EdgeKind::Push => 20.0 + 200.0 * rarity,
        EdgeKind::Jump => 50.0 + 400.0 * rarity,
        EdgeKind::Lift | EdgeKind::Door | EdgeKind::Ladder => 120.0 + 200.0 * rarity,
        EdgeKind::LongJump | EdgeKind::RocketJump => 250.0 + 800.0 * rarity,
    };
    edge.length(graph) * (1.0 + 0.6 * rarity) + risk
}

/// Lining up takes time as well, and a rocket jump also costs health.
pub(crate) fn skill_cost(length: f32, drilled: bool, edge: &Edge) -> f32 {
    let price = if edge.kind == EdgeKind::RocketJump { 280.0 } else { 100.0 };
    // A jump seldom seen in matches may have been luck.
    let doubt = if drilled { 60.0 } else { 400.0 };
    length + price + doubt / (1.0 + edge.traffic)
}
