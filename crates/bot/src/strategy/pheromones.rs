//! The trail that a bot leaves behind, and then avoids.

use super::Goals;
use crate::terrain::Terrain;
use crate::thoughts::Thoughts;
use fragmime_core::TICK_S;
use fragmime_nav::NodeId;

/// What getting stuck on an edge adds to its cost.
const STUCK_MARK: f32 = 400.0;
const GOAL_REPULSION: f32 = 0.6;
const WAY_REPULSION: f32 = 0.9;
const MARK_HALF_LIFE_S: f32 = 60.0;
const TRAIL_HALF_LIFE_S: f32 = 300.0;
/// Seconds that count as nothing, so that one visit to a rarely used haunt is no crowd.
const TRAIL_TOLERANCE_S: f32 = 4.0;

pub(super) struct Pheromones {
    marks: Vec<f32>,
    /// Seconds spent around each haunt, fading.
    trail: Vec<f32>,
    /// The share of their time that people spent around each.
    custom: Vec<f32>,
    faded_ms: u32,
}

impl Pheromones {
    pub fn new(terrain: &Terrain, goals: &Goals) -> Self {
        let mut custom = vec![0.0; goals.haunts];
        for (id, node) in terrain.graph.node_ids().zip(&terrain.graph.nodes) {
            custom[goals.haunt_at(id)] += node.time_share;
        }
        Self {
            marks: vec![0.0; terrain.graph.edges.len()],
            trail: vec![0.0; goals.haunts],
            custom,
            faded_ms: 0,
        }
    }

    pub fn tread(&mut self, haunt: usize) {
        self.trail[haunt] += TICK_S;
    }

    pub fn mark_stuck(&mut self, edge: usize) {
        self.marks[edge] += STUCK_MARK;
    }

    pub fn fade(&mut self, now_ms: u32) {
        let seconds =
            now_ms.saturating_sub(std::mem::replace(&mut self.faded_ms, now_ms)) as f32 / 1000.0;
        for (values, half_life_s) in
            [(&mut self.marks, MARK_HALF_LIFE_S), (&mut self.trail, TRAIL_HALF_LIFE_S)]
        {
            let left = (-seconds / half_life_s).exp2();
            values.iter_mut().for_each(|value| *value *= left);
        }
    }

    pub fn tell(&self, terrain: &Terrain, goals: &Goals, thoughts: &mut Thoughts) {
        thoughts.trail =
            terrain.graph.node_ids().map(|id| self.trail[goals.haunt_at(id)]).collect();
        let is_marked = |edge: &usize| self.marks[*edge] > STUCK_MARK / 4.0;
        thoughts.stuck_edges = (0..self.marks.len()).filter(is_marked).collect();
    }

    pub fn edge_costs(&self, terrain: &Terrain) -> Vec<f32> {
        terrain.edge_costs.iter().zip(&self.marks).map(|(cost, mark)| cost + mark).collect()
    }

    /// Above 0 if the way from `from` to `to` leads where the bot has been more than people were, or got stuck.
    pub fn repulsion(&self, from: NodeId, to: NodeId, terrain: &Terrain, goals: &Goals) -> f32 {
        let total: f32 = self.trail.iter().sum();
        let crowding = |node: NodeId| {
            let haunt = goals.haunt_at(node);
            ((self.trail[haunt] + TRAIL_TOLERANCE_S)
                / (self.custom[haunt] * total + TRAIL_TOLERANCE_S))
                .ln()
        };
        let (mut on_the_way, mut marks, mut edges) = (crowding(to), 0.0, 1.0);
        for edge in terrain.outlook(from).reach.path_back(to, terrain.graph) {
            on_the_way += crowding(terrain.graph.edges[edge].to);
            marks += self.marks[edge];
            edges += 1.0;
        }
        GOAL_REPULSION * crowding(to)
            + WAY_REPULSION * on_the_way / edges
            + marks / (STUCK_MARK * 4.0)
    }
}
