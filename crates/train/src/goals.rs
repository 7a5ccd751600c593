//! Finds a map's hotspots and game states, and fits the preference among goals.

use fragmime_bot::Terrain;
use fragmime_bot::strategy::{Goals, Purpose, States, penalties};
use fragmime_core::Vec3;
use fragmime_dataset::{Demonstration, Itinerary};
use fragmime_learn::{Choice, Clusters, Logit, Rng, Table};
use fragmime_nav::NodeId;

const SEGMENTS_PER_HOTSPOT: usize = 5;
/// Another floor is farther away than the same distance across this one.
const HEIGHT_WEIGHT: Vec3 = Vec3::new(1.0, 1.0, 2.5);
/// What a base has learned counts as this many times the usual penalty toward it.
const BASE_CONFIDENCE: f32 = 10.0;

/// `itineraries` has each demonstration's stretches.
pub(crate) fn learn_goals(
    demonstrations: &[Demonstration],
    itineraries: &[Vec<Itinerary>],
    terrain: &Terrain,
    (states, hotspots): (usize, usize),
    rng: &mut Rng,
) -> Goals {
    let segments = itineraries.iter().flatten().flat_map(|it| &it.segments);
    let moves = segments.clone().filter(|it| it.purpose != Purpose::Stay);
    let mut ends = Vec::from_iter(moves.map(|it| it.destination));
    ends.extend(segments.take(1).map(|it| it.destination));
    let hotspots = find_hotspots(&ends, terrain, hotspots, rng);
    let regions = terrain.graph.node_ids().map(|node| nearest(node, &hotspots, terrain)).collect();
    let mut goals =
        Goals::new(learn_states(demonstrations, terrain, states, rng), hotspots, regions);
    for (demonstration, itineraries) in demonstrations.iter().zip(itineraries) {
        for (steps, itinerary) in demonstration.stretches.iter().zip(itineraries) {
            for segment in &itinerary.segments {
                if let Some(trip) = demonstration.trip(steps, itinerary, segment, terrain, &goals) {
                    goals.count(trip);
                }
            }
        }
    }
    goals
}

fn find_hotspots(ends: &[NodeId], terrain: &Terrain, most: usize, rng: &mut Rng) -> Vec<NodeId> {
    let key = |node: NodeId| terrain.graph.origin(node) * HEIGHT_WEIGHT;
    let table = Table::from_rows(3, ends.iter().map(|&node| key(node).to_array()));
    let clusters = Clusters::many(&table, (ends.len() / SEGMENTS_PER_HOTSPOT).clamp(1, most), rng);
    let nearest_end = |cluster| {
        let distance =
            |node: &NodeId| key(*node).distance(Vec3::from_slice(clusters.centre(cluster)));
        ends.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    let mut hotspots = Vec::from_iter((0..clusters.len()).filter_map(nearest_end));
    hotspots.sort();
    hotspots.dedup();
    hotspots
}

fn nearest(node: NodeId, hotspots: &[NodeId], terrain: &Terrain) -> u16 {
    // Both ways, or a ledge would own the floor that it overlooks.
    let there_and_back = |&at: &usize| {
        let cost = |from: NodeId, to: NodeId| terrain.costs_from(from)[to.index()].min(1e5);
        let (hotspot, origin) = (hotspots[at], |node| terrain.graph.origin(node));
        cost(hotspot, node) + cost(node, hotspot) + origin(hotspot).distance(origin(node))
    };
    (0..hotspots.len()).min_by(|a, b| there_and_back(a).total_cmp(&there_and_back(b))).unwrap_or(0)
        as u16
}

fn learn_states(
    demonstrations: &[Demonstration],
    terrain: &Terrain,
    count: usize,
    rng: &mut Rng,
) -> States {
    let game = terrain.game();
    let mut firing = vec![0.0; game.weapons().len()];
    for (_, weapon) in demonstrations.iter().flat_map(Demonstration::shots) {
        firing[usize::from(weapon.0)] += game.weapon(weapon).refire_ms as f32;
    }
    let total = firing.iter().sum::<f32>().max(1.0);
    firing.iter_mut().for_each(|time| *time /= total);
    let inventories = Vec::from_iter(demonstrations.iter().flat_map(Demonstration::inventories));
    States::learn(terrain.rules, &inventories, &firing, count, rng)
}

/// Fits everybody's choices, and then the wanted person's with those as the prior.
pub(crate) fn fit_preference(
    mut others: Vec<Choice>,
    wanted: Vec<Choice>,
    base: Option<&Logit>,
) -> Logit {
    let confidence = if base.is_some() { BASE_CONFIDENCE } else { 1.0 };
    let held = Vec::from_iter(penalties().iter().map(|penalty| penalty * confidence));
    let count = others.len();
    others.extend(wanted);
    let everybody = Logit::fit(&others, &held, base);
    if count == 0 {
        everybody
    } else {
        Logit::fit(&others[count..], &penalties(), Some(&everybody))
    }
}
