//! For each opponent, a probability for each node that they are there: a Bayes filter on the graph.

use super::Estimate;
use super::item_clock::heard_site;
use crate::memory::Clue;
use crate::terrain::Terrain;
use crate::thoughts::Thoughts;
use fragmime_core::{Observation, PlayerId, SoundKind, TICK_MS, Vec3};
use fragmime_learn::Transitions;
use fragmime_nav::{NodeId, Role};

pub const BELIEF_TICKS: usize = 16;
/// Of the belief in a node that is looked at and found empty, this much is left.
const OVERLOOKED: f32 = 0.15;
const NEGLIGIBLE: f32 = 1e-4;
const HALF_VIEW_COSINE: f32 = 0.6;
const TOO_NEAR_TO_WATCH: f32 = 140.0;
/// How far from an opponent's likely places a noise may be, and still be theirs.
const NOISE_REACH: f32 = 300.0;
/// A report is as vague as the player's own news of this age.
const HEARSAY_MS: u32 = 2500;

pub(crate) struct Beliefs<'a> {
    wandering: &'a Transitions,
    /// Never empty: there is somebody, even before anybody is known by name.
    opponents: Vec<Belief>,
    next_step_ms: u32,
    threat: Threat,
    doorway: Option<NodeId>,
}

struct Belief {
    id: Option<PlayerId>,
    /// The nodes that have any, the likeliest first.
    mass: Vec<(NodeId, f32)>,
    /// Where they were noticed since the last step.
    noticed_at: Option<Vec3>,
    clue_ms: u32,
    estimate: Estimate,
}

/// What is thought of one opponent.
#[derive(Clone, Copy)]
pub(crate) struct Suspect {
    /// Their likeliest.
    pub node: NodeId,
    /// Since they were last seen or heard.
    pub age_s: f32,
    pub estimate: Estimate,
}

/// The place where an opponent is likeliest to come into sight.
#[derive(Clone, Copy, Default)]
pub(crate) struct Threat {
    pub origin: Vec3,
    /// How likely it is that somebody is there, or about to be.
    pub confidence: f32,
}

impl<'a> Beliefs<'a> {
    pub fn new(terrain: &Terrain, wandering: &'a Transitions) -> Self {
        let opponents = vec![Belief::spawned(None, 0, terrain)];
        Self { wandering, opponents, next_step_ms: 0, threat: Threat::default(), doorway: None }
    }

    pub fn note(&mut self, clue: Clue, now_ms: u32, terrain: &Terrain) {
        let (belief, origin) = match clue {
            Clue::Died(id) => {
                *self.named(id, terrain) = Belief::spawned(Some(id), now_ms, terrain);
                return;
            }
            Clue::Told(origin) => {
                let (belief, told_ms) =
                    (self.likeliest_source(origin, terrain), now_ms.saturating_sub(HEARSAY_MS));
                if belief.clue_ms < told_ms {
                    (belief.noticed_at, belief.clue_ms) = (Some(origin), told_ms);
                }
                return;
            }
            Clue::Seen(id, origin) => (self.named(id, terrain), origin),
            Clue::Felt(origin) => (self.likeliest_source(origin, terrain), origin),
            Clue::Heard(origin, mut sound) => {
                if let SoundKind::Pickup(kind) = &mut sound {
                    let site = heard_site(*kind, origin, terrain);
                    *kind = site.map_or(*kind, |site| terrain.sites[site].kind);
                }
                let belief = self.likeliest_source(origin, terrain);
                belief.estimate.hear(terrain.game(), sound);
                (belief, origin)
            }
        };
        let startles = now_ms > belief.clue_ms + 300;
        (belief.noticed_at, belief.clue_ms) = (Some(origin), now_ms);
        if startles {
            self.next_step_ms = now_ms;
        }
    }

    fn named(&mut self, id: PlayerId, terrain: &Terrain) -> &mut Belief {
        let known = self.opponents.iter().position(|it| it.id.is_none_or(|known| known == id));
        let index = known.unwrap_or_else(|| {
            self.opponents.push(Belief::spawned(Some(id), 0, terrain));
            self.opponents.len() - 1
        });
        self.opponents[index].id = Some(id);
        &mut self.opponents[index]
    }

    fn likeliest_source(&mut self, noise: Vec3, terrain: &Terrain) -> &mut Belief {
        let fit = |belief: &Belief| -> f32 {
            let nearness = |at: Vec3| 1.0 / (1.0 + (at.distance(noise) / NOISE_REACH).powi(4));
            let expected =
                || belief.mass.iter().map(|&(at, it)| it * nearness(terrain.graph.origin(at)));
            belief.noticed_at.map_or_else(|| expected().sum(), nearness)
        };
        let fits = self.opponents.iter_mut().map(|belief| (fit(belief), belief));
        fits.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there is somebody").1
    }

    /// Takes a step, if one is due.
    pub fn advance(&mut self, seen: &Observation, here: NodeId, terrain: &Terrain) {
        if seen.time_ms < self.next_step_ms && !seen.relocated {
            return;
        }
        self.next_step_ms = seen.time_ms + BELIEF_TICKS as u32 * TICK_MS;
        let mut scratch = vec![0.0; terrain.graph.nodes.len()];
        for belief in &mut self.opponents {
            match belief.noticed_at.take() {
                Some(origin) => belief.mass = vec![(terrain.locate(origin), 1.0)],
                None => {
                    belief.wander(self.wandering, &mut scratch);
                    belief.clear_view(seen, here, terrain);
                }
            }
        }
        self.find_threat(seen, here, terrain, &mut scratch);
    }

    /// The doorway through which the most belief is about to come. `pressure` starts as zeros.
    fn find_threat(
        &mut self,
        seen: &Observation,
        here: NodeId,
        terrain: &Terrain,
        pressure: &mut [f32],
    ) {
        let doorways = &terrain.outlook(here).doorways;
        let comings = || {
            self.opponents.iter().flat_map(|belief| &belief.mass).map(|&(node, mass)| {
                let (door, imminence) = doorways[node.index()];
                (node, door, mass * imminence)
            })
        };
        let mut best = here;
        for (_, door, weight) in comings() {
            pressure[door.index()] += weight;
            best = if pressure[door.index()] > pressure[best.index()] { door } else { best };
        }
        // A gaze does not leave a doorway for one that is only slightly likelier.
        let is_kept = |door: &NodeId| pressure[door.index()] * 1.6 > pressure[best.index()];
        let door = self.doorway.filter(is_kept).unwrap_or(best);
        let (confidence, mut origin) = (pressure[door.index()], terrain.graph.origin(door));
        if origin.distance(seen.body.origin) < TOO_NEAR_TO_WATCH && confidence > 0.0 {
            let behind = comings().filter(|it| it.1 == door);
            origin = behind.map(|it| terrain.graph.origin(it.0) * it.2).sum::<Vec3>() / confidence;
        }
        (self.doorway, self.threat) = (Some(door), Threat { origin, confidence });
    }

    pub fn len(&self) -> usize {
        self.opponents.len()
    }

    pub fn threat(&self) -> Threat {
        self.threat
    }

    /// The opponent who was last heard of.
    pub fn latest(&self, now_ms: u32) -> Suspect {
        let belief = self.opponents.iter().max_by_key(|it| it.clue_ms).expect("there is somebody");
        Suspect {
            node: belief.mass.first().map_or(NodeId::default(), |it| it.0),
            age_s: now_ms.saturating_sub(belief.clue_ms) as f32 / 1000.0,
            estimate: belief.estimate,
        }
    }

    /// About how many opponents are within `reach` of a point.
    pub fn mass_near(&self, point: Vec3, reach: f32, terrain: &Terrain) -> f32 {
        let near = |&(node, mass): &(NodeId, f32)| {
            let squared = terrain.graph.origin(node).distance_squared(point) / (reach * reach);
            mass / (1.0 + squared * squared)
        };
        self.opponents.iter().flat_map(|belief| &belief.mass).map(near).sum()
    }

    pub fn tell(&self, terrain: &Terrain, thoughts: &mut Thoughts) {
        thoughts.belief = vec![0.0; terrain.graph.nodes.len()];
        for &(node, mass) in self.opponents.iter().flat_map(|belief| &belief.mass) {
            thoughts.belief[node.index()] += mass / self.opponents.len() as f32;
        }
        thoughts.threat = self.doorway.map(|_| self.threat.origin);
    }
}

impl Belief {
    fn spawned(id: Option<PlayerId>, clue_ms: u32, terrain: &Terrain) -> Self {
        let nodes = terrain.graph.node_ids().zip(&terrain.graph.nodes);
        let mass = nodes.filter(|(_, node)| node.role == Role::Spawn).map(|(id, _)| (id, 1.0));
        let estimate = Estimate::spawned(clue_ms);
        let mut belief = Self { id, mass: mass.collect(), noticed_at: None, clue_ms, estimate };
        belief.normalise();
        belief
    }

    /// `scratch` starts and ends as zeros.
    fn wander(&mut self, wandering: &Transitions, scratch: &mut [f32]) {
        for (from, mass) in self.mass.drain(..) {
            let row = wandering.row(from.index());
            if row.is_empty() {
                scratch[from.index()] += mass / 2.0;
            }
            row.iter().for_each(|&(to, chance)| scratch[to as usize] += mass * chance);
        }
        let masses = (0..).map(NodeId).zip(scratch.iter_mut().map(std::mem::take));
        self.mass.extend(masses.filter(|it| it.1 > NEGLIGIBLE));
    }

    fn clear_view(&mut self, seen: &Observation, here: NodeId, terrain: &Terrain) {
        let (outlook, forward) = (terrain.outlook(here), seen.view.forward());
        for (node, mass) in self.mass.iter_mut().filter(|it| outlook.sees(it.0)) {
            let offset = terrain.graph.origin(*node) - seen.body.origin;
            if offset.dot(forward) > HALF_VIEW_COSINE * offset.length() {
                *mass *= OVERLOOKED;
            }
        }
        self.normalise();
    }

    /// Also puts the likeliest node first.
    fn normalise(&mut self) {
        let total: f32 = self.mass.iter().map(|it| it.1).sum();
        self.mass.iter_mut().for_each(|it| it.1 /= total);
        let by_mass = |&a: &usize, &b: &usize| self.mass[a].1.total_cmp(&self.mass[b].1);
        if let Some(likeliest) = (0..self.mass.len()).max_by(by_mass) {
            self.mass.swap(0, likeliest);
        }
    }
}
