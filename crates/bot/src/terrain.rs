//! A graph laid over a map, with the tables that every layer looks things up in.

use crate::motion::skills::Skill;
use fragmime_core::{Aabb, Game, ItemKind, Rules, Vec2, Vec3};
use fragmime_nav::{Edge, EdgeKind, Graph, NavMap, NodeId, Role};
use fragmime_world::{Contents, Hull, Solid, World};
use std::borrow::Cow;
use std::ops::Deref;
use std::sync::OnceLock;

/// Builds of one map drop their items to slightly different heights.
const SAME_SPOT: f32 = 48.0;
/// Somebody this far behind a doorway counts for a quarter of somebody in it.
const IMMINENCE: f32 = 500.0;
/// A way has set off once it is this long.
const FIRST_STEP: f32 = 150.0;
const MOVER_REACH: f32 = 512.0;
/// Rings on which the floor around a node is searched for hazards.
const HAZARD_RINGS: [f32; 5] = [60.0, 120.0, 190.0, 270.0, 360.0];

pub struct Terrain<'a> {
    map: NavMap<'a>,
    pub rules: Rules,
    pub sites: Vec<ItemSite>,
    /// The edges that take more than running and jumping.
    pub(crate) skill_edges: Vec<usize>,
    /// The site of each of the layout's items.
    spot_sites: Vec<Option<usize>>,
    outlooks: Vec<OnceLock<Outlook>>,
    near_hazards: Vec<OnceLock<bool>>,
}

/// An item and its node.
#[derive(Clone, Copy)]
pub struct ItemSite {
    pub node: NodeId,
    pub kind: ItemKind,
    pub origin: Vec3,
}

/// The map as it is from one node, with an entry for each other.
pub(crate) struct Outlook {
    pub costs: Vec<f32>,
    /// Where the way there first leads.
    pub first_steps: Vec<NodeId>,
    /// Where somebody coming from there would come into sight, and how soon that is, from 1 down to 0.
    pub doorways: Vec<(NodeId, f32)>,
}

impl Outlook {
    pub fn sees(&self, node: NodeId) -> bool {
        self.doorways[node.index()] == (node, 1.0)
    }
}

impl<'a> Deref for Terrain<'a> {
    type Target = NavMap<'a>;

    fn deref(&self) -> &NavMap<'a> {
        &self.map
    }
}

impl<'a> Terrain<'a> {
    pub fn new(world: &'a World, graph: &'a Graph, skills: &[Skill], rules: Rules) -> Self {
        Self::over(NavMap::new(world, Cow::Borrowed(graph), edge_costs(graph, skills)), rules)
    }

    pub(crate) fn over(map: NavMap<'a>, rules: Rules) -> Self {
        let (world, graph) = (map.world, &*map.graph);
        let site = |node: NodeId| match graph.nodes[node.index()].role {
            Role::Item { kind, origin } => Some(ItemSite { node, kind, origin }),
            _ => None,
        };
        let is_skill = |&at: &usize| graph.edges[at].kind.is_skill();
        let mut terrain = Self {
            rules,
            sites: graph.node_ids().filter_map(site).collect(),
            skill_edges: (0..graph.edges.len()).filter(is_skill).collect(),
            spot_sites: Vec::new(),
            outlooks: graph.nodes.iter().map(|_| OnceLock::new()).collect(),
            near_hazards: graph.nodes.iter().map(|_| OnceLock::new()).collect(),
            map,
        };
        let spots = world.layout().items.iter();
        terrain.spot_sites = spots
            .map(|it| terrain.site_near(it.origin, SAME_SPOT, |kind| kind == it.kind))
            .collect();
        terrain
    }

    pub fn game(&self) -> Game {
        self.rules.game
    }

    /// The movers that a short trace from `origin` could meet.
    pub(crate) fn movers_near(&self, origin: Vec3, offsets: &[Vec3]) -> Vec<Solid> {
        let reach = Aabb::new(origin, origin).grown(Vec3::splat(MOVER_REACH));
        let movers = self.world.layout().movers.iter().zip(offsets);
        let near = movers.filter(|(mover, offset)| mover.bounds.moved(**offset).overlaps(reach));
        near.map(|(mover, &offset)| Solid::Model { model: mover.model, offset }).collect()
    }

    /// The nearest item within `radius` whose kind is acceptable.
    pub(crate) fn site_near(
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

    pub(crate) fn site_of_spot(&self, spot: usize) -> Option<usize> {
        *self.spot_sites.get(spot)?
    }

    /// The node of the item that somebody at `origin` took.
    pub fn item_node(&self, kind: ItemKind, origin: Vec3) -> Option<NodeId> {
        self.site_near(origin, 128.0, |found| found == kind).map(|site| self.sites[site].node)
    }

    /// The player origins from which an item is taken.
    pub(crate) fn grasp(&self, kind: ItemKind, origin: Vec3) -> Aabb {
        let (touch, player) =
            (self.game().item(kind).touch.moved(origin), self.game().player_box());
        Aabb::new(touch.min - player.max, touch.max - player.min)
    }

    /// Whether players standing at these two origins can see each other.
    pub(crate) fn has_line(&self, one: Vec3, other: Vec3) -> bool {
        self.world.trace(Hull::Point, self.game().eye(one), self.game().eye(other)).fraction >= 1.0
    }

    /// Whether a player at `origin` is being burned or hurt.
    pub(crate) fn is_harmful(&self, origin: Vec3) -> bool {
        let body = self.game().player_box().moved(origin);
        matches!(
            self.world.liquid(origin.with_z(body.min.z + 1.0)),
            Some(Contents::Lava | Contents::Slime)
        ) || self.world.layout().hurts.iter().any(|hurt| hurt.bounds.overlaps(body))
    }

    /// Whether a player could run or fall into harm from around this node.
    pub(crate) fn is_near_hazard(&self, node: NodeId) -> bool {
        *self.near_hazards[node.index()].get_or_init(|| {
            let start = self.game().eye(self.graph.origin(node));
            (0..24u8).map(|it| Vec2::from_angle(f32::from(it) * std::f32::consts::TAU / 24.0)).any(
                |heading| {
                    HAZARD_RINGS.into_iter().any(|radius| {
                        let above = self
                            .world
                            .trace(Hull::Point, start, start + heading.extend(0.0) * radius)
                            .end;
                        let ground =
                            self.world.trace(Hull::Point, above, above - Vec3::Z * 1024.0).end;
                        self.is_harmful(ground - Vec3::Z * self.game().player_box().min.z)
                    })
                },
            )
        })
    }

    /// The cost of the way from one node to every other.
    pub fn costs_from(&self, node: NodeId) -> &[f32] {
        &self.outlook(node).costs
    }

    pub(crate) fn outlook(&self, node: NodeId) -> &Outlook {
        self.outlooks[node.index()].get_or_init(|| self.survey(node))
    }

    fn survey(&self, node: NodeId) -> Outlook {
        let graph = &*self.graph;
        let by_cost = |costs: &[f32]| {
            let mut order = Vec::from_iter(graph.node_ids());
            order.sort_unstable_by_key(|it| (costs[it.index()].to_bits(), *it));
            order
        };
        let reach = self.router.reach_from(node, &self.edge_costs);
        let mut first_steps = Vec::from_iter(graph.node_ids());
        for end in by_cost(&reach.cost) {
            let before = reach.last_edge[end.index()].map(|edge| graph.edges[edge].from.index());
            if let Some(before) = before.filter(|&it| reach.cost[it] >= FIRST_STEP) {
                first_steps[end.index()] = first_steps[before];
            }
        }
        let toward = self.router.field_to(node, &self.edge_costs);
        let mut doorways = Vec::from_iter(graph.node_ids().map(|it| (it, 0.0)));
        for start in by_cost(&toward.cost) {
            if self.has_line(graph.origin(node), graph.origin(start)) {
                doorways[start.index()].1 = 1.0;
            } else if let Some(edge) = toward.next_edge[start.index()] {
                let door = doorways[graph.edges[edge].to.index()].0;
                let distance = toward.cost[start.index()] - toward.cost[door.index()];
                doorways[start.index()] = (door, (1.0 + distance / IMMINENCE).powi(-2));
            }
        }
        Outlook { costs: reach.cost, first_steps, doorways }
    }
}

/// The graph's own, but a mastered jump costs what its run takes.
pub fn edge_costs(graph: &Graph, skills: &[Skill]) -> Vec<f32> {
    let cost = |(edge, cost): (&Edge, f32)| {
        let skill = skills.iter().find(|skill| skill.is_edge(edge));
        skill.map_or(cost, |skill| skill_cost(skill.length, skill.drilled, edge))
    };
    graph.edges.iter().zip(fragmime_nav::edge_costs(graph)).map(cost).collect()
}

/// Lining up takes time as well, and a rocket jump also costs health.
pub fn skill_cost(length: f32, drilled: bool, edge: &Edge) -> f32 {
    let price = if edge.kind == EdgeKind::RocketJump { 280.0 } else { 100.0 };
    // A jump seldom seen in matches may have been luck.
    let doubt = if drilled { 60.0 } else { 400.0 };
    length + price + doubt / (1.0 + edge.traffic)
}
