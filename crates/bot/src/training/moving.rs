//! Learns where people went and how their bodies moved.

use super::observe::Findings;
use super::thinning::thinned;
use super::{Lesson, Material, TrainError, TrainSettings};
use crate::motion::{Motion, Primitives, Skill, Take, Tape, feats, practise};
use crate::tactics::BELIEF_TICKS;
use fragmime_core::TICK_MS;
use fragmime_learn::{Transitions, rng};
use fragmime_nav::{Density, Graph, NodeId, Topology, Walk};
use fragmime_world::World;

/// Three hours. A player draws a few dozen moments at a time, so a longer tape only makes a larger file.
const MOST_TAPE_TICKS: usize = 180 * 60_000 / TICK_MS as usize;

/// For each stretch of one lesson, the node at each step.
pub(super) type Visits = Vec<Vec<NodeId>>;

impl Material<'_> {
    /// The waypoints alone.
    pub fn topology(
        &self,
        world: &World,
        settings: &TrainSettings,
    ) -> Result<Topology, TrainError> {
        let walks: Vec<Walk> = self
            .lessons
            .iter()
            .flat_map(|lesson| {
                lesson.stretches.iter().map(|steps| Walk { steps, weight: lesson.weight() })
            })
            .collect();
        let config = &settings.config.waypoints;
        let density = Density {
            spacing: config.spacing,
            nodes: Some(config.nodes).filter(|&nodes| nodes > 0),
        };
        fragmime_nav::learn(&walks, world, density, &mut rng(settings.seed, 0))
            .ok_or(TrainError::TooLittle)
    }
}

pub(super) fn learn_skills(
    lessons: &[Lesson],
    visits: &[Visits],
    graph: &mut Graph,
    world: &World,
    seed: u64,
) -> Vec<Skill> {
    // What works on a sketch proves nothing.
    if world.is_sketch() {
        return Vec::new();
    }
    let mut flights = Vec::new();
    for (lesson, visits) in lessons.iter().zip(visits) {
        let shots = lesson.shots();
        flights.extend(lesson.stretches.iter().zip(visits).flat_map(|(steps, nodes)| {
            feats(world.game(), steps, nodes, &shots, lesson.is_drill())
        }));
    }
    practise(&flights, graph, world, &mut rng(seed, 7))
}

pub(super) fn learn_wandering(visits: &[Visits], nodes: usize) -> Transitions {
    let moves =
        visits.iter().flatten().flat_map(|visits| visits.windows(BELIEF_TICKS + 1).step_by(2));
    Transitions::count(
        nodes,
        nodes,
        moves.map(|window| (window[0].index(), window[BELIEF_TICKS].index(), 1.0)),
    )
}

pub(super) fn learn_motion(
    lessons: &[Lesson],
    visits: &[Visits],
    findings: &[Findings],
    skills: Vec<Skill>,
    nodes: usize,
    settings: &TrainSettings,
) -> Motion {
    let mut takes = Vec::new();
    for ((lesson, visits), found) in lessons.iter().zip(visits).zip(findings) {
        let stretches = lesson.stretches.iter().zip(visits).zip(&found.in_contact);
        takes.extend(stretches.map(|((steps, nodes), in_contact)| Take {
            steps,
            nodes,
            in_contact,
            wanted: lesson.wanted,
        }));
    }
    let tape =
        Tape::record(&thinned(takes, MOST_TAPE_TICKS, |take| (take.steps.len(), take.wanted)));
    let primitives = Primitives::learn(
        &tape.frames(),
        nodes,
        &settings.config.motion,
        &mut rng(settings.seed, 3),
    );
    Motion { tape, primitives, skills }
}
