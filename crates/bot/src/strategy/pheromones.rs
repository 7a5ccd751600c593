//! The trail that a bot leaves behind, and then avoids.

use super::Goals;
use crate::terrain::Terrain;
use crate::thoughts::Thoughts;
use fragmime_nav::NodeId;

const TRAIL_HALF_LIFE_S: f32 = 300.0;
/// Seconds that count as nothing, so that one visit to a rarely used region is no crowd.
const TRAIL_TOLERANCE_S: f32 = 4.0;

pub(super) struct Pheromones {
    /// Seconds spent in each region, fading.
    trail: Vec<f32>,
    /// The share of their time that people spent in each.
    shares: Vec<f32>,
    faded_ms: u32,
}

impl Pheromones {
    pub fn new(time_shares: &[f32], goals: &Goals) -> Self {
        let mut shares = vec![0.0; goals.hotspots.len()];
        for (id, share) in (0..).map(NodeId).zip(time_shares) {
            shares[goals.region(id)] += share;
        }
        Self { trail: vec![0.0; shares.len()], shares, faded_ms: 0 }
    }

    pub fn tread(&mut self, region: usize, seconds: f32) {
        self.trail[region] += seconds;
    }

    pub fn fade(&mut self, now_ms: u32) {
        let seconds =
            now_ms.saturating_sub(std::mem::replace(&mut self.faded_ms, now_ms)) as f32 / 1000.0;
        let left = (-seconds / TRAIL_HALF_LIFE_S).exp2();
        self.trail.iter_mut().for_each(|it| *it *= left);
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
    }
}
