//! The places that errands end at: the items that people took, and their haunts.

use super::{Errand, Pace};
use crate::terrain::Terrain;
use fragmime_core::ItemKind;
use fragmime_learn::{Clusters, Rng, Table, roulette};
use fragmime_nav::{Graph, NodeId, Role};
use serde::{Deserialize, Serialize};

const ERRANDS_PER_HAUNT: usize = 6;

/// Goals are numbered haunts first, then items, and last whichever pack is in mind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Goals {
    pub haunts: usize,
    pub all: Vec<Goal>,
    /// The haunt that each node is nearest to.
    pub haunt_of: Vec<u16>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Goal {
    pub purpose: Purpose,
    pub trips: Vec<Trip>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    Haunt(NodeId),
    Item(NodeId),
    Pack,
}

/// One person's errand to a goal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Trip {
    pub destination: NodeId,
    pub pace: Pace,
    pub weight: f32,
}

impl Goals {
    pub fn learn(
        errands: &[(Errand, f32)],
        terrain: &Terrain,
        haunts: usize,
        rng: &mut Rng,
    ) -> Self {
        let centres = haunt_centres(errands, terrain, haunts, rng);
        let nearest_haunt = |node: NodeId| {
            // Both ways, or a ledge would own the floor that it overlooks.
            let there_and_back = |centre: NodeId| {
                let cost = |from: NodeId, to: NodeId| {
                    terrain.outlook(from).reach.cost[to.index()].min(1e5)
                };
                cost(centre, node)
                    + cost(node, centre)
                    + terrain.graph.origin(centre).distance(terrain.graph.origin(node))
            };
            (0..centres.len())
                .min_by(|&a, &b| there_and_back(centres[a]).total_cmp(&there_and_back(centres[b])))
                .unwrap_or(0) as u16
        };
        let taken = |site: &usize| {
            errands.iter().any(|(errand, _)| site_of(errand, terrain) == Some(*site))
        };
        let items = (0..terrain.sites.len())
            .filter(taken)
            .map(|site| Purpose::Item(terrain.sites[site].node));
        let purposes =
            centres.iter().copied().map(Purpose::Haunt).chain(items).chain([Purpose::Pack]);
        let mut goals = Self {
            haunts: centres.len(),
            all: purposes.map(|purpose| Goal { purpose, trips: Vec::new() }).collect(),
            haunt_of: terrain.graph.node_ids().map(nearest_haunt).collect(),
        };
        for &(errand, weight) in errands {
            let goal = goals.of(&errand, terrain);
            goals.all[goal].trips.push(Trip {
                destination: errand.destination,
                pace: errand.pace,
                weight,
            });
        }
        goals
    }

    pub fn of(&self, errand: &Errand, terrain: &Terrain) -> usize {
        let purpose = match errand.pickup {
            Some((kind, _)) if terrain.game().item(kind).effect.is_loot() => Some(Purpose::Pack),
            _ => site_of(errand, terrain).map(|site| Purpose::Item(terrain.sites[site].node)),
        };
        self.all
            .iter()
            .position(|goal| Some(goal.purpose) == purpose)
            .unwrap_or(self.haunt_at(errand.destination))
    }

    /// One of people's trips to the goal, or one of their stays there.
    pub fn draw_trip(&self, goal: usize, staying: bool, rng: &mut Rng) -> Option<Trip> {
        let trips = &self.all[goal].trips;
        let weights: Vec<f32> = trips
            .iter()
            .map(|trip| trip.weight * f32::from(matches!(trip.pace, Pace::Stay(_)) == staying))
            .collect();
        roulette(&weights, rng).map(|index| trips[index])
    }

    pub fn haunt_at(&self, node: NodeId) -> usize {
        usize::from(self.haunt_of[node.index()])
    }

    /// The goals that have a fixed place.
    pub fn places(&self) -> impl Iterator<Item = (usize, NodeId)> {
        self.all.iter().enumerate().filter_map(|(index, goal)| match goal.purpose {
            Purpose::Haunt(node) | Purpose::Item(node) => Some((index, node)),
            Purpose::Pack => None,
        })
    }

    pub fn item(&self, goal: usize, graph: &Graph) -> Option<ItemKind> {
        match self.all[goal].purpose {
            Purpose::Item(node) => match graph.nodes[node.index()].role {
                Role::Item { kind, .. } => Some(kind),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn is_sound(&self, graph: &Graph) -> bool {
        let sound_trip = |trip: &Trip| {
            graph.contains(trip.destination)
                && matches!(trip.pace, Pace::Travel(speed) | Pace::Stay(speed) if speed.is_finite())
                && trip.weight.is_finite()
        };
        (1..self.all.len()).contains(&self.haunts)
            && self.all.len() <= self.haunts + graph.nodes.len() + 1
            && self.places().all(|(_, node)| graph.contains(node))
            && self.all.iter().flat_map(|goal| &goal.trips).all(sound_trip)
            && self.haunt_of.len() == graph.nodes.len()
            && self.haunt_of.iter().all(|&haunt| usize::from(haunt) < self.haunts)
    }
}

fn site_of(errand: &Errand, terrain: &Terrain) -> Option<usize> {
    let (kind, origin) = errand.pickup?;
    terrain.site_near(origin, 128.0, |found| found == kind)
}

fn haunt_centres(
    errands: &[(Errand, f32)],
    terrain: &Terrain,
    most: usize,
    rng: &mut Rng,
) -> Vec<NodeId> {
    let key = |node: NodeId| {
        (terrain.graph.origin(node) * fragmime_core::Vec3::new(1.0, 1.0, 2.5)).to_array()
    };
    let mut ends = Table::new(3);
    errands.iter().for_each(|(errand, _)| ends.push(&key(errand.destination)));
    let clusters = Clusters::many(&ends, (errands.len() / ERRANDS_PER_HAUNT).clamp(1, most), rng);
    let nearest_end = |cluster| {
        let distance = |node: &NodeId| {
            key(*node)
                .iter()
                .zip(clusters.centre(cluster))
                .map(|(a, b)| (a - b) * (a - b))
                .sum::<f32>()
        };
        errands
            .iter()
            .map(|(errand, _)| errand.destination)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    let mut centres: Vec<_> = (0..clusters.len()).filter_map(nearest_end).collect();
    centres.sort();
    centres.dedup();
    centres
}
