//! A probability for each node that the nearest opponent is there.

use crate::memory::{Clue, Target};
use crate::terrain::Terrain;
use crate::thoughts::Thoughts;
use fragmime_core::{Observation, TICK_MS, Vec3};
use fragmime_learn::Transitions;
use fragmime_nav::{NodeId, Role};

pub(crate) const BELIEF_TICKS: usize = 16;
/// Of the belief in a node that is looked at and found empty, this much is left.
const OVERLOOKED: f32 = 0.15;
/// The share that each step gives back to where people usually are.
const DOUBT: f32 = 0.004;
const HALF_VIEW_COSINE: f32 = 0.6;
/// Somebody this far behind a doorway counts for a third of somebody in it.
const IMMINENCE: f32 = 500.0;
const TOO_NEAR_TO_WATCH: f32 = 140.0;

pub(crate) struct Belief<'a> {
    wandering: &'a Transitions,
    mass: Vec<f32>,
    latest: Option<Clue>,
    clue_ms: u32,
    next_step_ms: u32,
    doorway: Option<NodeId>,
    threat: Target,
    likeliest: NodeId,
}

impl<'a> Belief<'a> {
    pub fn new(terrain: &Terrain, wandering: &'a Transitions) -> Self {
        Self {
            wandering,
            mass: vec![0.0; terrain.graph.nodes.len()],
            latest: Some(Clue::Died),
            clue_ms: 0,
            next_step_ms: 0,
            doorway: None,
            threat: Target::default(),
            likeliest: NodeId::default(),
        }
    }

    pub fn update(&mut self, clues: &[Clue], seen: &Observation, here: NodeId, terrain: &Terrain) {
        let was_quiet = self.age_s(seen.time_ms) > 0.3;
        if let Some(&clue) = clues.last() {
            (self.latest, self.clue_ms) = (Some(clue), seen.time_ms);
        }
        let startled = was_quiet && !clues.is_empty();
        if seen.time_ms < self.next_step_ms && !startled && !seen.relocated {
            return;
        }
        self.next_step_ms = seen.time_ms + BELIEF_TICKS as u32 * TICK_MS;
        match self.latest.take() {
            Some(clue) => self.believe(clue, terrain),
            None => {
                self.wander(terrain);
                self.clear_view(seen, here, terrain);
            }
        }
        self.likeliest = NodeId(heaviest(&self.mass) as u32);
        self.find_threat(seen, here, terrain);
    }

    fn believe(&mut self, clue: Clue, terrain: &Terrain) {
        self.mass.fill(0.0);
        match clue {
            Clue::Seen(origin) | Clue::Heard(origin) => {
                self.mass[terrain.locate(origin).index()] = 1.0
            }
            Clue::Died => {
                let nodes = terrain.graph.nodes.iter().zip(&mut self.mass);
                nodes
                    .filter(|(node, _)| node.role == Role::Spawn)
                    .for_each(|(_, mass)| *mass = 1.0);
                normalise(&mut self.mass);
            }
        }
    }

    fn wander(&mut self, terrain: &Terrain) {
        let mut next: Vec<f32> =
            terrain.graph.nodes.iter().map(|node| node.time_share * DOUBT).collect();
        for (from, &mass) in self.mass.iter().enumerate().filter(|(_, mass)| **mass > 1e-6) {
            let row = self.wandering.row(from);
            if row.is_empty() {
                next[from] += mass / 2.0;
            }
            row.iter().for_each(|&(to, chance)| next[to as usize] += mass * chance);
        }
        self.mass = next;
    }

    fn clear_view(&mut self, seen: &Observation, here: NodeId, terrain: &Terrain) {
        let (visible, forward) = (&terrain.outlook(here).visible, seen.view.forward());
        for ((node, mass), &visible) in terrain.graph.nodes.iter().zip(&mut self.mass).zip(visible)
        {
            let offset = node.origin - seen.body.origin;
            if visible && offset.dot(forward) > HALF_VIEW_COSINE * offset.length() {
                *mass *= OVERLOOKED;
            }
        }
        normalise(&mut self.mass);
    }

    /// The doorway through which the most belief is about to come.
    fn find_threat(&mut self, seen: &Observation, here: NodeId, terrain: &Terrain) {
        let mut pressure = vec![0.0; self.mass.len()];
        let mut behind = vec![Vec3::ZERO; self.mass.len()];
        let doorways = terrain.outlook(here).doorways.iter();
        for ((&(door, distance), &mass), node) in doorways.zip(&self.mass).zip(&terrain.graph.nodes)
        {
            let weight = mass / (1.0 + distance / IMMINENCE).powi(2);
            pressure[door.index()] += weight;
            behind[door.index()] += node.origin * weight;
        }
        // A gaze does not leave a doorway for one that is only slightly likelier.
        let best = NodeId(heaviest(&pressure) as u32);
        let door = self
            .doorway
            .filter(|door| pressure[door.index()] * 1.6 > pressure[best.index()])
            .unwrap_or(best);
        let (weight, doorstep) = (pressure[door.index()], terrain.graph.origin(door));
        let is_near = doorstep.distance(seen.body.origin) < TOO_NEAR_TO_WATCH && weight > 0.0;
        let origin = if is_near { behind[door.index()] / weight } else { doorstep };
        self.doorway = Some(door);
        self.threat = Target { origin, confidence: weight, ..Target::default() };
    }

    pub fn threat(&self, now_ms: u32) -> Target {
        Target { age_s: self.age_s(now_ms), ..self.threat }
    }

    pub fn tell(&self, thoughts: &mut Thoughts) {
        thoughts.belief.clone_from(&self.mass);
        thoughts.threat = self.doorway.map(|_| self.threat.origin);
    }

    pub fn likeliest(&self) -> NodeId {
        self.likeliest
    }

    /// Since the last clue.
    pub fn age_s(&self, now_ms: u32) -> f32 {
        now_ms.saturating_sub(self.clue_ms) as f32 / 1000.0
    }
}

fn heaviest(weights: &[f32]) -> usize {
    (0..weights.len()).max_by(|&a, &b| weights[a].total_cmp(&weights[b])).unwrap_or(0)
}

fn normalise(mass: &mut [f32]) {
    let total = mass.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    mass.iter_mut().for_each(|mass| *mass /= total);
}
