//! How far it is from every node of the map's graph to each place worth going to.

use fragmime_core::Vec3;
use fragmime_nav::{NavMap, NodeId, Role, explore};
use fragmime_world::World;

/// A map with fewer items than this gets lookouts, so that there is somewhere to go.
const MIN_SPOTS: usize = 16;
/// What a unit of plain walking costs on an explored graph.
const WALK_COST: f32 = 1.1;

pub(super) struct Routes<'a> {
    pub map: NavMap<'a>,
    /// The layout's items, and after them any lookouts.
    pub spots: Vec<Spot>,
}

pub(super) struct Spot {
    pub point: Vec3,
    /// `None` where there is nowhere to stand.
    pub node: Option<NodeId>,
    /// From each node.
    costs: Vec<f32>,
}

impl<'a> Routes<'a> {
    /// The world keeps its graph, so only the first player on it waits for the exploration.
    pub fn new(world: &'a World) -> Self {
        let (map, items) = (NavMap::of(world, explore(world)), &world.layout().items);
        let spot = |point: Vec3, node: Option<NodeId>| Spot {
            point: node.map_or(point, |node| point.with_z(map.graph.origin(node).z)),
            node,
            costs: node.map_or(Vec::new(), |node| map.router.field_to(node, &map.edge_costs).cost),
        };
        let of_items = items.iter().map(|item| {
            spot(item.origin + world.game().item(item.kind).touch.centre(), map.node_of(item))
        });
        let lookouts = lookouts(&map, MIN_SPOTS.saturating_sub(items.len()));
        let lookouts = lookouts.into_iter().map(|node| spot(map.graph.origin(node), Some(node)));
        let spots = of_items.chain(lookouts).collect();
        Self { map, spots }
    }

    pub fn remaining_ms(&self, spot: usize, node: NodeId) -> Option<u32> {
        let cost = self.spots[spot].costs.get(node.index()).filter(|cost| cost.is_finite())?;
        Some((1000.0 * cost / WALK_COST / self.map.world.game().run_speed()) as u32)
    }

    /// In a straight line.
    pub fn run_ms(&self, from: Vec3, to: NodeId) -> u32 {
        let distance =
            self.map.graph.nodes.get(to.index()).map_or(0.0, |it| it.origin.distance(from));
        (1000.0 * distance / self.map.world.game().run_speed()) as u32
    }

    pub fn between_ms(&self, from: usize, to: usize) -> Option<u32> {
        self.remaining_ms(to, self.spots[from].node?)
    }
}

/// Up to `count` dry places, spread through the graph.
fn lookouts(map: &NavMap, count: usize) -> Vec<NodeId> {
    let is_plain = |&node: &NodeId| {
        map.graph.nodes[node.index()].role == Role::Place
            && map.world.liquid(map.graph.origin(node)).is_none()
    };
    let places = Vec::from_iter(map.graph.node_ids().filter(is_plain));
    let count = count.min(places.len());
    (0..count).map(|it| places[(2 * it + 1) * places.len() / (2 * count)]).collect()
}
