//! What a bot knows of one map.

use crate::motion::skills::{Skill, invent};
use crate::priors::Priors;
use crate::strategy::Goals;
use crate::terrain::edge_costs;
use crate::{Bot, Shooting};
use fragmime_core::{Rules, Vec3};
use fragmime_learn::Transitions;
use fragmime_nav::{Graph, NavMap, Role, complete, explore, fit_to_map};
use fragmime_world::{Hull, World};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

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
    /// That of the wanted people.
    pub shooting: Shooting,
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
}

/// The graph of the geometry alone, with the jumps that could be invented for it.
pub fn explored(world: &World) -> (Graph, Vec<Skill>) {
    let (mut graph, mut skills) = (explore(world).clone(), Vec::new());
    invent(&mut graph, &mut skills, world);
    (graph, skills)
}

impl MapKnowledge {
    /// What `bot` makes of a map from its geometry alone, for duels. `None` if there is nowhere to stand.
    pub fn from_geometry(world: &World, bot: &Bot) -> Option<Self> {
        let (graph, skills) = Some(explored(world)).filter(|it| !it.0.nodes.is_empty())?;
        let like = bot.maps.iter().find(|it| it.rules.game == world.game())?;
        let map = NavMap::new(world, Cow::Borrowed(&graph), edge_costs(&graph, &skills));
        let priors = Priors::of(&map);
        let hotspots = priors.hotspots(&[], bot.config.strategy.haunts);
        let (regions, wandering) = (priors.regions(&hotspots), priors.wandering(None));
        let rules = if bot.rules.game == world.game() { bot.rules } else { like.rules };
        Some(Self {
            name: world.name().to_owned(),
            rules: Rules { teams: false, ..rules },
            players: 2,
            shooting: Shooting::default(),
            goals: Goals::new(like.goals.states.clone(), hotspots, regions),
            wandering,
            primitive_counts: vec![0; graph.nodes.len() * bot.policy.primitives.len()],
            lacked_map: false,
            graph,
            skills,
        })
    }

    /// The same, with all that the demos did not show of this map, and with the items where it has them.
    pub(crate) fn completed(&self, world: &World, bot: &Bot) -> Self {
        let fitted = self.lacked_map.then(|| fit_to_map(&self.graph, world));
        let spacing = bot.config.waypoints.spacing;
        let mut graph = complete(fitted.as_ref().unwrap_or(&self.graph), world, spacing);
        let mut skills = self.skills.clone();
        invent(&mut graph, &mut skills, world);
        let map = NavMap::new(world, Cow::Borrowed(&graph), edge_costs(&graph, &skills));
        let priors = Priors::of(&map);
        let hotspots = priors.hotspots(&self.goals.hotspots, bot.config.strategy.haunts);
        let mut regions = priors.regions(&hotspots);
        for (region, &own) in regions.iter_mut().zip(&self.goals.regions) {
            *region = if usize::from(*region) < self.goals.hotspots.len() { own } else { *region };
        }
        let mut primitive_counts = self.primitive_counts.clone();
        primitive_counts.resize(graph.nodes.len() * bot.policy.primitives.len(), 0);
        Self {
            name: self.name.clone(),
            goals: self.goals.extended(hotspots, regions),
            wandering: priors.wandering(Some(&self.wandering)),
            primitive_counts,
            graph,
            skills,
            ..*self
        }
    }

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

    pub(crate) fn is_valid(&self, primitives: usize) -> bool {
        let (game, nodes) = (self.rules.game, self.graph.nodes.len());
        nodes <= MAX_NODES
            && self.shooting.is_valid()
            && self.graph.is_valid(game)
            && self.skills.iter().all(|skill| skill.is_valid(game))
            && self.goals.is_valid(game, nodes)
            && self.wandering.is_valid()
            && [self.wandering.from_states(), self.wandering.to_states()] == [nodes; 2]
            && self.primitive_counts.len() == nodes * primitives
    }
}
