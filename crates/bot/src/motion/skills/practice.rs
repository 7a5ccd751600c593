//! Tries out the demos' flights, and adds to the graph those that are short cuts and can be repeated.

use super::attempt::{Attempt, Timing};
use super::{Feat, Skill};
use crate::motion::{Take, Tape};
use crate::terrain::{edge_cost, skill_cost};
use fragmime_arena::movement;
use fragmime_core::{Angles, Body, Physics, Vec2};
use fragmime_learn::Rng;
use fragmime_waypoints::{Edge, EdgeKind, Graph, NodeId, Router};
use fragmime_world::{Hull, Space, World};
use rand::Rng as _;
use std::collections::BTreeMap;

/// A skill must save this much of the way round.
const LEAST_SAVING: f32 = 120.0;
/// Flights between the same two cubes of this size are the same jump.
const SAME_JUMP: f32 = 128.0;
const EXAMPLES_PER_JUMP: usize = 4;
const MOST_PRACTISED: usize = 400;
const FIRST_TRIES: usize = 250;
const REHEARSALS: usize = 4;
const REHEARSAL_TRIES: usize = 80;

/// `flights` holds each flight's choices of run-up. The skills' edges join `graph`.
pub(crate) fn practise(
    flights: &[Vec<Feat>],
    graph: &mut Graph,
    world: &World,
    rng: &mut Rng,
) -> Vec<Skill> {
    let mut jumps: BTreeMap<_, Vec<&[Feat]>> = BTreeMap::new();
    for run_ups in flights {
        let feat = &run_ups[0];
        let cube =
            |tick: usize| (feat.steps[tick].body.origin / SAME_JUMP).floor().as_ivec3().to_array();
        jumps
            .entry((feat.blast.is_some(), cube(feat.take_off_tick), cube(feat.steps.len() - 1)))
            .or_default()
            .push(run_ups);
    }
    // Jumps that need no rocket come first, and among them the commonest, so that these make the others needless.
    let mut jumps: Vec<_> = jumps.into_iter().collect();
    jumps.sort_by_key(|((blasted, ..), seen)| (*blasted, std::cmp::Reverse(seen.len())));

    let (mut skills, mut practised) = (Vec::new(), 0);
    let mut ways = Ways::new(graph, &skills);
    for (_, seen) in jumps {
        for feat in seen.iter().take(EXAMPLES_PER_JUMP).flat_map(|run_ups| run_ups.iter()) {
            let edge = edge_of(feat, seen.len());
            if practised == MOST_PRACTISED
                || ways.cost(edge.from, edge.to)
                    < skill_cost(feat.steps.len(), &edge) + LEAST_SAVING
            {
                continue;
            }
            practised += 1;
            if let Some(skill) = master(feat, world, rng) {
                graph
                    .edges
                    .insert(graph.edges.partition_point(|other| other.from <= edge.from), edge);
                skills.push(skill);
                ways = Ways::new(graph, &skills);
                break;
            }
        }
    }
    skills
}

fn edge_of(feat: &Feat, traffic: usize) -> Edge {
    let kind = if feat.blast.is_some() { EdgeKind::RocketJump } else { EdgeKind::LongJump };
    let via = Some(feat.steps[0].body.origin);
    Edge {
        from: feat.nodes[0],
        to: feat.nodes[feat.nodes.len() - 1],
        kind,
        traffic: traffic as f32,
        via,
    }
}

/// The costs of getting about with the skills mastered so far.
struct Ways {
    router: Router,
    edge_costs: Vec<f32>,
    from: BTreeMap<NodeId, Vec<f32>>,
}

impl Ways {
    fn new(graph: &Graph, skills: &[Skill]) -> Self {
        let is_open = |edge: &Edge| {
            edge.kind != EdgeKind::LongJump || skills.iter().any(|skill| skill.is_edge(edge))
        };
        let edge_costs = graph
            .edges
            .iter()
            .map(|edge| if is_open(edge) { edge_cost(edge, graph, skills) } else { f32::INFINITY })
            .collect();
        Self { router: Router::new(graph), edge_costs, from: BTreeMap::new() }
    }

    fn cost(&mut self, from: NodeId, to: NodeId) -> f32 {
        self.from.entry(from).or_insert_with(|| self.router.reach_from(from, &self.edge_costs).cost)
            [to.index()]
    }
}

/// The skill, if it works from a standstill at its start and then from all but one of some careless approaches.
fn master(feat: &Feat, world: &World, rng: &mut Rng) -> Option<Skill> {
    let steps: Vec<_> =
        feat.steps.iter().map(|&step| fragmime_core::Step { knocked: false, ..step }).collect();
    let tape = Tape::record(&[Take {
        steps: &steps,
        nodes: feat.nodes,
        in_contact: &vec![false; steps.len()],
        wanted: true,
    }]);
    let (start, landing) = (steps[0].body.origin, steps[steps.len() - 1].body.origin);
    let frames = tape.frames();
    let mut skill = Skill {
        start,
        landing,
        tape,
        take_off_tick: feat.take_off_tick,
        blast: feat.blast,
        timing: Timing::default(),
    };

    let movement = movement(world.game(), Physics::default());
    let solids = world.layout().solids(&world.layout().rest_offsets());
    let space = Space { world, solids: &solids };
    let search = |skill: &Skill, offset: Vec2, view, tries, rng: &mut Rng| {
        let body = Body::at(space.trace(Hull::Player, start, start + offset.extend(0.0)).end);
        Attempt { skill, frames: &frames, movement: &*movement, space, body, view }
            .search(tries, rng)
    };
    skill.timing = search(&skill, Vec2::ZERO, steps[0].command.view, FIRST_TRIES, rng)?.0;
    let rehearse = |_: &usize| {
        let offset = Vec2::from_angle(rng.gen_range(0.0..std::f32::consts::TAU)) * 16.0;
        search(&skill, offset, Angles::new(0.0, rng.gen_range(-180.0..180.0)), REHEARSAL_TRIES, rng)
            .is_some()
    };
    ((0..REHEARSALS).filter(rehearse).count() + 1 >= REHEARSALS).then_some(skill)
}
