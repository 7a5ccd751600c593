//! The top layer: where to go next, as people in the same state chose.

mod ambition;
mod errands;
mod gates;
mod goals;
mod musing;
mod navigator;
mod needs;
mod pheromones;
mod preference;
mod route;
mod states;

pub(crate) use ambition::might;
pub(crate) use errands::{Errand, Pace, errands};
pub(crate) use goals::Goals;
pub(crate) use navigator::Navigator;
pub(crate) use preference::Preference;
pub(crate) use route::{Route, is_on_ladder};
pub(crate) use states::States;

use crate::terrain::Terrain;
use fragmime_core::Game;
use fragmime_learn::Logit;
use fragmime_nav::Graph;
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

    /// The potential of each node for a typical player in one state.
    pub fn field(&self, state: usize, terrain: &Terrain) -> Vec<f32> {
        let preference = self.preference(terrain.game());
        let inventory = self.states.typical(terrain.game(), state);
        let potential = |node| preference.potential(&self.logit, state, &inventory, node, terrain);
        terrain.graph.node_ids().map(potential).collect()
    }

    pub fn is_sound(&self, game: Game, graph: &Graph) -> bool {
        self.states.is_sound(game)
            && self.goals.is_sound(graph)
            && self.logit.is_sound()
            && self.logit.len() == self.preference(game).penalties().len()
    }
}
