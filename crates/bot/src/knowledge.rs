//! What a bot knows of one map.

use crate::motion::skills::Skill;
use crate::strategy::Goals;
use fragmime_core::{Rules, Vec3};
use fragmime_learn::Transitions;
use fragmime_nav::{Graph, Role, fit_to_map};
use fragmime_world::{Hull, World};
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// Of the nodes, at least this share must be open space on a map for it to be the same map.
const FITTING_NODES: f32 = 0.9;
/// Three times what is ever learned. What is seen from where takes memory by the square of this.
const MAX_NODES: usize = 12_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapKnowledge {
    pub name: String,
    /// How people mostly played it, and in what number.
    pub rules: Rules,
    pub players: usize,
    pub graph: Graph,
    pub skills: Vec<Skill>,
    pub goals: Goals,
    /// Where people are one step of belief after being at a node.
    pub wandering: Transitions,
    /// From [`Primitives::count_places`](crate::motion::Primitives::count_places).
    #[serde(with = "serde_bytes")]
    pub primitive_counts: Vec<u8>,
    /// It was learned from a sketch of the map.
    pub lacked_map: bool,
    /// Such a graph, once it has met the map.
    #[serde(skip)]
    pub fitted: OnceLock<Graph>,
}

impl MapKnowledge {
    /// A graph that lacked its map has only the items that were seen, so those must be on the map and not the reverse.
    pub(crate) fn fits(&self, world: &World) -> bool {
        let (nodes, layout) = (&self.graph.nodes, world.layout());
        let open =
            nodes.iter().filter(|node| !world.is_solid(Hull::Crouched, node.origin + Vec3::Z));
        let spots = Vec::from_iter(nodes.iter().filter_map(|node| match node.role {
            Role::Item { kind, origin } => Some(layout.item_near(kind, origin)),
            _ => None,
        }));
        let expected = if self.lacked_map { spots.len() } else { layout.items.len() };
        self.rules.game == world.game()
            && open.count() as f32 >= FITTING_NODES * nodes.len() as f32
            && spots.iter().flatten().count() * 2 >= expected
    }

    /// Its own graph, unless that was learned without the map, which now corrects it.
    pub(crate) fn graph_on(&self, world: &World, spacing: f32) -> &Graph {
        match self.lacked_map && !world.is_sketch() {
            true => self.fitted.get_or_init(|| fit_to_map(&self.graph, world, spacing)),
            false => &self.graph,
        }
    }

    pub(crate) fn is_valid(&self, primitives: usize) -> bool {
        let (game, nodes) = (self.rules.game, self.graph.nodes.len());
        nodes <= MAX_NODES
            && self.graph.is_sound(game)
            && self.skills.iter().all(|skill| skill.is_valid(game))
            && self.goals.is_valid(game, nodes)
            && self.wandering.is_sound()
            && [self.wandering.from_states(), self.wandering.to_states()] == [nodes; 2]
            && self.primitive_counts.len() == nodes * primitives
    }
}
