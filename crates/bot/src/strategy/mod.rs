//! The top layer: where to go next, as people in the same state chose.

mod errands;
mod gates;
mod goals;
mod navigator;
mod pheromones;
mod preference;
mod route;
mod states;

pub(crate) use errands::{Errand, Pace, errands};
pub(crate) use goals::Goals;
pub(crate) use navigator::Navigator;
pub(crate) use preference::Preference;
pub(crate) use route::Route;
pub(crate) use states::States;

use crate::terrain::{RUNNING_SPEED, Terrain};
use fragmime_core::Game;
use fragmime_learn::Logit;
use fragmime_waypoints::Graph;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Strategy {
    pub states: States,
    pub goals: Goals,
    /// Over the features that `Preference` lays out.
    pub logit: Logit,
}

impl Strategy {
    pub fn preference(&self, game: Game) -> Preference<'_> {
        Preference::new(game, &self.states, &self.goals)
    }

    /// The potential of each node in one state. Every goal digs a well, as deep as people in that state wanted it.
    pub fn field(&self, state: usize, terrain: &Terrain) -> Vec<f32> {
        let preference = self.preference(terrain.game());
        let potential = |node| {
            let reach = terrain.router.reach_from(node, &terrain.edge_costs);
            let pull = |(goal, place): (usize, fragmime_waypoints::NodeId)| {
                let seconds = reach.cost[place.index()] / RUNNING_SPEED;
                if seconds.is_finite() {
                    preference.pull(&self.logit, state, goal, seconds, terrain).exp()
                } else {
                    0.0
                }
            };
            -self.goals.places().map(pull).sum::<f32>().max(1e-12).ln()
        };
        terrain.graph.node_ids().map(potential).collect()
    }

    pub fn is_sound(&self, game: Game, graph: &Graph) -> bool {
        self.states.is_sound(game)
            && self.goals.is_sound(graph)
            && self.logit.is_sound()
            && self.logit.len() == self.preference(game).penalties().len()
    }
}
