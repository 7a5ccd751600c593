//! Tries out the demos' flights, and adds to the graph those that are short cuts and can be repeated.

mod flights;

use flights::{Flight, flights};
use fragmime_arena::movement;
use fragmime_bot::motion::skills::{Frame, Patience, START_RADIUS, Skill, Timing, master};
use fragmime_bot::{edge_costs, skill_cost};
use fragmime_core::Step;
use fragmime_dataset::Demonstration;
use fragmime_learn::Rng;
use fragmime_nav::{Edge, EdgeKind, Graph, NodeId, Router, Simulator, is_free};
use fragmime_world::{Hull, Space, World};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A jump from a match must save this much of the way round; one from a drill, anything.
const LEAST_SAVING: f32 = 200.0;
/// A long jump crosses ground this much lower than both of its ends. Other flights are just hops.
const GAP_DEPTH: f32 = 40.0;
/// Flights between the same two cubes of this size are the same jump.
const SAME_JUMP: f32 = 128.0;
/// Places nearer in height than this are on one floor.
const LEVEL: f32 = 20.0;
const EXAMPLES_PER_JUMP: usize = 4;
/// Movement steps to spend on drills, and as many again on matches.
const EFFORT: usize = 1_500_000;
const FIRST_TRIES: usize = 200;
/// A drilled jump gets this many times the tries.
const DRILL_PATIENCE: usize = 3;

/// `visits` has the nodes of each demonstration's stretches. The skills' edges join `graph`.
pub(crate) fn learn_jumps(
    demonstrations: &[Demonstration],
    visits: &[Vec<Vec<NodeId>>],
    graph: &mut Graph,
    world: &World,
    rng: &mut Rng,
) -> Vec<Skill> {
    // What works on a sketch proves nothing.
    if world.is_sketch() {
        return Vec::new();
    }
    let mut seen = Vec::new();
    for (it, visits) in demonstrations.iter().zip(visits) {
        let (shots, stretches) = (it.shots(), it.stretches.iter().zip(visits));
        seen.extend(
            stretches.flat_map(|(steps, nodes)| {
                flights(world.game(), steps, nodes, &shots, it.is_drill())
            }),
        );
    }
    let jumps = jumps(&seen, world);
    let movement = movement(world.game(), world.game().physics());
    let solids = world.layout().solids(&world.layout().rest_offsets());
    let sim = Simulator { space: Space { world, solids: &solids }, movement: &*movement };
    let mut skills = Vec::new();
    let mut ways = Ways::new(graph, &skills);
    for drilled in [true, false] {
        let mut effort = 0;
        for seen in &jumps {
            let examples = seen.iter().filter(|run_ups| run_ups[0].drilled == drilled);
            for run_up in examples.take(EXAMPLES_PER_JUMP).flat_map(|run_ups| run_ups.iter()) {
                let edge = edge_of(run_up, seen.len());
                let saving = ways.cost(&edge) - skill_cost(run_up.length(), drilled, &edge);
                if effort > EFFORT || saving <= if drilled { 0.0 } else { LEAST_SAVING } {
                    continue;
                }
                let rounds = if drilled { DRILL_PATIENCE } else { 1 };
                let patience = Patience { first_tries: FIRST_TRIES, rounds };
                if let Some(skill) = master(unpractised(run_up), sim, patience, &mut effort, rng) {
                    join(edge, run_up, graph, world);
                    skills.push(skill);
                    ways = Ways::new(graph, &skills);
                    break;
                }
            }
        }
    }
    skills
}

/// The flights of each jump, the commonest jump first.
fn jumps<'a>(flights: &'a [Vec<Flight<'a>>], world: &World) -> Vec<Vec<&'a [Flight<'a>]>> {
    let mut jumps: BTreeMap<_, Vec<&[Flight]>> = BTreeMap::new();
    for run_ups in flights {
        let run_up = &run_ups[0];
        let flight = &run_up.steps[run_up.take_off_tick..];
        if run_up.blast.is_some() || crosses_a_gap(flight, world) {
            let cube = |step: &Step| (step.body.origin / SAME_JUMP).floor().as_ivec3().to_array();
            let key = (run_up.blast.is_some(), cube(&flight[0]), cube(&flight[flight.len() - 1]));
            jumps.entry(key).or_default().push(run_ups);
        }
    }
    let mut jumps: Vec<_> = jumps.into_values().collect();
    jumps.sort_by_key(|seen| Reverse(seen.len()));
    jumps
}

fn crosses_a_gap(flight: &[Step], world: &World) -> bool {
    let depth = flight[0].body.origin.z.min(flight[flight.len() - 1].body.origin.z) - GAP_DEPTH;
    let mut origins = flight.iter().step_by(3).map(|step| step.body.origin);
    origins.any(|origin| world.trace(Hull::Player, origin, origin.with_z(depth)).fraction >= 1.0)
}

fn edge_of(run_up: &Flight, traffic: usize) -> Edge {
    let kind = if run_up.blast.is_some() { EdgeKind::RocketJump } else { EdgeKind::LongJump };
    let via = Some(run_up.steps[0].body.origin);
    Edge {
        from: run_up.nodes[0],
        to: run_up.nodes[run_up.nodes.len() - 1],
        kind,
        traffic: traffic as f32,
        via,
        is_explored: false,
    }
}

/// A drill is meant to be used, so its edge leaves from every node at which the bot can line up for it.
fn join(edge: Edge, run_up: &Flight, graph: &mut Graph, world: &World) {
    let start = run_up.steps[0].body.origin;
    let is_beside = |node: NodeId| {
        let origin = graph.origin(node);
        origin.distance(start) < START_RADIUS
            && (origin.z - start.z).abs() < LEVEL
            && is_free(world.into(), origin, start)
    };
    let leaves_from = |&node: &NodeId| {
        node == edge.from || (run_up.drilled && node != edge.to && is_beside(node))
    };
    for from in graph.node_ids().filter(leaves_from).collect::<Vec<_>>() {
        let place = graph.edges.partition_point(|other| other.from <= from);
        graph.edges.insert(place, Edge { from, ..edge.clone() });
    }
}

/// The costs of getting about with the skills mastered so far.
struct Ways {
    router: Router,
    /// Without rockets, and with.
    edge_costs: [Vec<f32>; 2],
    from: BTreeMap<(NodeId, bool), Vec<f32>>,
}

impl Ways {
    fn new(graph: &Graph, skills: &[Skill]) -> Self {
        let costs = |has_rockets: bool| {
            let is_open = |edge: &Edge| match edge.kind {
                EdgeKind::LongJump => skills.iter().any(|skill| skill.is_edge(edge)),
                EdgeKind::RocketJump => has_rockets,
                _ => true,
            };
            let cost = |(edge, cost)| if is_open(edge) { cost } else { f32::INFINITY };
            graph.edges.iter().zip(edge_costs(graph, skills)).map(cost).collect()
        };
        Self {
            router: Router::new(graph),
            edge_costs: [false, true].map(costs),
            from: BTreeMap::new(),
        }
    }

    /// Of doing without `edge`, for a player who could afford it.
    fn cost(&mut self, edge: &Edge) -> f32 {
        let has_rockets = edge.kind == EdgeKind::RocketJump;
        let reach =
            || self.router.reach_from(edge.from, &self.edge_costs[usize::from(has_rockets)]).cost;
        self.from.entry((edge.from, has_rockets)).or_insert_with(reach)[edge.to.index()]
    }
}

fn unpractised(run_up: &Flight) -> Skill {
    let steps = run_up.steps;
    Skill {
        start: steps[0].body.origin,
        landing: steps[steps.len() - 1].body.origin,
        length: run_up.length(),
        drilled: run_up.drilled,
        to: run_up.nodes[steps.len() - 1],
        frames: Frame::all(steps),
        take_off_tick: run_up.take_off_tick,
        blast: run_up.blast,
        timings: vec![Timing::from_rest(steps[0].body.speed())],
    }
}
