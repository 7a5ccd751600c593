//! The trail that a bot leaves behind, and then avoids.

use super::Goals;
use crate::terrain::Terrain;
use crate::thoughts::Thoughts;
use fragmime_nav::NodeId;

/// What getting stuck on an edge adds to its cost.
const STUCK_MARK: f32 = 400.0;
const MARK_HALF_LIFE_S: f32 = 60.0;
const TRAIL_HALF_LIFE_S: f32 = 300.0;
/// Seconds that count as nothing, so that one visit to a rarely used region is no crowd.
const TRAIL_TOLERANCE_S: f32 = 4.0;

pub(super) struct Pheromones {
    marks: Vec<(usize, f32)>,
    /// Seconds spent in each region, fading.
    trail: Vec<f32>,
    /// The share of their time that people spent in each.
    shares: Vec<f32>,
    faded_ms: u32,
}

impl Pheromones {
    pub fn new(terrain: &Terrain, goals: &Goals) -> Self {
        let mut shares = vec![0.0; goals.hotspots.len()];
        for (id, node) in terrain.graph.node_ids().zip(&terrain.graph.nodes) {
            shares[goals.region(id)] += node.time_share;
        }
        Self { marks: Vec::new(), trail: vec![0.0; shares.len()], shares, faded_ms: 0 }
    }

    pub fn tread(&mut self, region: usize, seconds: f32) {
        self.trail[region] += seconds;
    }

    pub fn mark_stuck(&mut self, edge: usize) {
        self.marks.push((edge, STUCK_MARK));
    }

    pub fn fade(&mut self, now_ms: u32) {
        let seconds =
            now_ms.saturating_sub(std::mem::replace(&mut self.faded_ms, now_ms)) as f32 / 1000.0;
        let left = |half_life_s: f32| (-seconds / half_life_s).exp2();
        let (of_trail, of_marks) = (left(TRAIL_HALF_LIFE_S), left(MARK_HALF_LIFE_S));
        self.trail.iter_mut().for_each(|it| *it *= of_trail);
        self.marks.iter_mut().for_each(|it| it.1 *= of_marks);
        self.marks.retain(|it| it.1 > STUCK_MARK / 20.0);
    }

    pub fn add_marks(&self, edge_costs: &mut [f32]) {
        self.marks.iter().for_each(|&(edge, mark)| edge_costs[edge] += mark);
    }

    /// For each node: above 0 if the bot has spent more of its time around there than people did.
    pub fn crowding(&self, goals: &Goals) -> impl Fn(NodeId) -> f32 {
        let total: f32 = self.trail.iter().sum();
        move |node| {
            let region = goals.region(node);
            let usual = self.shares[region] * total;
            ((self.trail[region] + TRAIL_TOLERANCE_S) / (usual + TRAIL_TOLERANCE_S)).ln()
        }
    }

    pub fn tell(&self, terrain: &Terrain, goals: &Goals, thoughts: &mut Thoughts) {
        thoughts.trail = terrain.graph.node_ids().map(|id| self.trail[goals.region(id)]).collect();
        let fresh = self.marks.iter().filter(|it| it.1 > STUCK_MARK / 4.0);
        thoughts.stuck_edges = fresh.map(|it| it.0).collect();
    }
}
