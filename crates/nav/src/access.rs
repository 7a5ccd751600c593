//! Which items can be reached, why the others cannot, and where a player is trapped.

use crate::probe::is_harmful;
use crate::switches::bounds_at;
use crate::{NavMap, NodeId, Role};
use fragmime_core::{Aabb, Vec3};
use fragmime_world::{ItemSpot, MoverKind};

/// A mover or a hazard this near to a cut-off part of the map is taken for the cause.
const BESIDE: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    OnFoot,
    /// By a long jump or a rocket jump.
    BySkill,
    Blocked(Obstacle),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Hazard,
    NoFooting,
    Trap,
    Mover,
    NoWay,
}

impl Obstacle {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Hazard => "it lies in or beyond lava, slime or something that hurts",
            Self::NoFooting => "there is nowhere to stand and touch it",
            Self::Trap => "there is no way back from it",
            Self::Mover => "it takes a door or train that no single switch in reach works in time",
            Self::NoWay => "no walk, jump or rocket jump that was tried gets there",
        }
    }
}

impl NavMap<'_> {
    /// For each of the layout's items.
    pub fn access(&self) -> Vec<Access> {
        if self.graph.nodes.is_empty() {
            return vec![Access::Blocked(Obstacle::NoFooting); self.world.layout().items.len()];
        }
        let from_hub = |costs: &[f32]| self.router.reach_from(self.hub, costs).cost;
        let (on_foot, at_all) = (from_hub(&self.costs_on_foot()), from_hub(&self.edge_costs));
        let heedless = from_hub(&self.costs_with_traps());
        let access = |item: &ItemSpot| match self.node_of(item) {
            Some(node) if on_foot[node.index()].is_finite() => Access::OnFoot,
            Some(node) if at_all[node.index()].is_finite() => Access::BySkill,
            Some(node) if heedless[node.index()].is_finite() => Access::Blocked(Obstacle::Trap),
            Some(node) => Access::Blocked(self.obstacle(node, &heedless)),
            None if self.is_harmful_near(item.origin) => Access::Blocked(Obstacle::Hazard),
            None => Access::Blocked(Obstacle::NoFooting),
        };
        self.world.layout().items.iter().map(access).collect()
    }

    pub fn node_of(&self, item: &ItemSpot) -> Option<NodeId> {
        self.graph.node_ids().find(|node| match self.graph.nodes[node.index()].role {
            Role::Item { kind, origin } => kind == item.kind && origin.distance(item.origin) < 1.0,
            _ => false,
        })
    }

    /// The parts that a player can get into, from the hub or by spawning, and not out of without a rocket jump.
    pub fn traps(&self) -> Vec<Vec<NodeId>> {
        if self.graph.nodes.is_empty() {
            return Vec::new();
        }
        let (graph, costs) = (&*self.graph, self.costs_with_traps());
        let back = self.router.field_to(self.hub, &self.costs_on_foot()).cost;
        let spawns = graph.node_ids().filter(|it| graph.nodes[it.index()].role == Role::Spawn);
        let entries = spawns.chain(self.trap_edges.iter().map(|&edge| graph.edges[edge].to));
        let (mut is_taken, mut traps) = (vec![false; graph.nodes.len()], Vec::new());
        let entered = self.router.reach_from(self.hub, &costs).cost;
        for entry in entries.filter(|it| back[it.index()].is_infinite()) {
            let is_spawn = graph.nodes[entry.index()].role == Role::Spawn;
            if is_taken[entry.index()] || !(is_spawn || entered[entry.index()].is_finite()) {
                continue;
            }
            let within = self.router.reach_from(entry, &costs).cost;
            let is_in =
                |it: &NodeId| (within[it.index()].is_finite()) && back[it.index()].is_infinite();
            let mut trap = Vec::from_iter(graph.node_ids().filter(is_in));
            trap.retain(|it| !std::mem::replace(&mut is_taken[it.index()], true));
            traps.push(trap);
        }
        traps
    }

    fn costs_with_traps(&self) -> Vec<f32> {
        let mut costs = self.edge_costs.clone();
        self.trap_edges.iter().for_each(|&edge| costs[edge] = 1.0);
        costs
    }

    /// Looks at what borders the part of the map that leads to `node`.
    fn obstacle(&self, node: NodeId, from_hub: &[f32]) -> Obstacle {
        let inward = self.router.field_to(node, &vec![1.0; self.graph.edges.len()]).cost;
        let is_inside =
            |it: &NodeId| inward[it.index()].is_finite() && from_hub[it.index()].is_infinite();
        let part = Vec::from_iter(self.graph.node_ids().filter(is_inside));
        let movers = self.world.layout().movers.iter();
        let movers = movers.filter(|it| !matches!(it.kind, MoverKind::Wall | MoverKind::Button));
        let reach = self.world.game().player_box().grown(Vec3::splat(BESIDE));
        let is_beside = |bounds: Aabb| {
            part.iter().any(|&it| bounds.overlaps(reach.moved(self.graph.origin(it))))
        };
        if movers.flat_map(|it| (0..it.stops.len()).map(|stop| bounds_at(it, stop))).any(is_beside)
        {
            Obstacle::Mover
        } else if part.iter().any(|&it| self.is_harmful_near(self.graph.origin(it))) {
            Obstacle::Hazard
        } else {
            Obstacle::NoWay
        }
    }

    fn is_harmful_near(&self, origin: Vec3) -> bool {
        let sides = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y];
        let points =
            sides.into_iter().flat_map(|side| [side + Vec3::Z * 0.5, side - Vec3::Z * 0.5]);
        points.map(|side| origin + side * 1.5 * BESIDE).any(|it| is_harmful(self.at_rest(), it))
    }
}
