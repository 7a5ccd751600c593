//! Long jumps and rocket jumps that no demo showed, to the major items that nothing else reaches.

use super::{Blast, Frame, Patience, Skill, Timing, master};
use crate::motion::Keys;
use crate::terrain::edge_costs;
use fragmime_core::{Angles, Body, Command, Delivery, TICK_S, Vec3, WeaponId};
use fragmime_learn::{Rng, rng};
use fragmime_nav::{Edge, EdgeKind, Graph, NavMap, NodeId, Role, Simulator};
use fragmime_world::{Hull, World};
use std::borrow::Cow;

/// Movement steps to spend on one map, and on one item.
const EFFORT: usize = 2_000_000;
const ITEM_EFFORT: usize = 250_000;
const PATIENCE: Patience = Patience { first_tries: 12, rounds: 1 };
const MAX_SPAN: f32 = 480.0;
/// What a jump climbs, and a rocket jump.
const MAX_RISE: [f32; 2] = [40.0, 260.0];
/// A landing is at most this costly a way from the item.
const MAX_REST: f32 = 2000.0;
const ROCKET_RUN_UP_TICKS: [usize; 3] = [24, 10, 3];
const LONGEST_RUN_UP_TICKS: usize = 60;
const FLIGHT_TICKS: usize = 100;
const LOOKING_DOWN: f32 = 80.0;

/// Adds the jumps that it masters to `skills`, and their edges to `graph`.
pub(crate) fn invent(graph: &mut Graph, skills: &mut Vec<Skill>, world: &World) {
    let is_major = |node: &NodeId| match graph.nodes[node.index()].role {
        Role::Item { kind, .. } => world.game().item(kind).effect.is_major(),
        _ => false,
    };
    let mut items = Vec::from_iter(graph.node_ids().filter(is_major));
    let (mut effort, mut rng) = (0, rng(0, 0));
    while let Some((edge, skill)) = next(graph, skills, world, &mut items, &mut effort, &mut rng) {
        graph.edges.insert(graph.edges.partition_point(|it| it.from <= edge.from), edge);
        skills.push(skill);
    }
}

/// A jump toward the first of the `items` that needs and has one. Those before it are taken off the list.
fn next(
    graph: &Graph,
    skills: &[Skill],
    world: &World,
    items: &mut Vec<NodeId>,
    effort: &mut usize,
    rng: &mut Rng,
) -> Option<(Edge, Skill)> {
    let is_known = |edge: &Edge| !edge.kind.is_skill() || skills.iter().any(|it| it.is_edge(edge));
    let costs = graph.edges.iter().zip(edge_costs(graph, skills));
    let costs = costs.map(|(edge, cost)| if is_known(edge) { cost } else { f32::INFINITY });
    let map = NavMap::new(world, Cow::Borrowed(graph), costs.collect());
    let (sim, on_foot) = (map.simulator(map.at_rest()), map.costs_on_foot());
    items.first()?;
    let reached = map.router.reach_from(map.hub, &map.edge_costs).cost;
    let back = map.router.field_to(map.hub, &on_foot).cost;
    items.retain(|it| reached[it.index()].is_infinite() && back[it.index()].is_finite());
    while let Some(item) = items.pop().filter(|_| *effort < EFFORT) {
        let (rest, limit) = (map.router.field_to(item, &on_foot).cost, *effort + ITEM_EFFORT);
        let is_dry = |node: &NodeId| world.liquid(graph.origin(*node)).is_none();
        let nodes = || graph.node_ids().filter(is_dry);
        let landings = nodes().filter(|it| rest[it.index()] < MAX_REST);
        let pairs = landings.flat_map(|to| nodes().map(move |from| [from, to]));
        let pairs = pairs.filter(|[from, _]| reached[from.index()].is_finite());
        let mut pairs =
            Vec::from_iter(pairs.filter_map(|pair| {
                Some((difficulty(pair.map(|it| graph.origin(it)), &sim)?, pair))
            }));
        pairs.sort();
        for (_, [from, to]) in pairs {
            for skill in drafts([from, to].map(|it| graph.origin(it)), to, &sim) {
                if let Some(skill) = master(skill, sim, PATIENCE, effort, rng) {
                    let kind = match skill.blast {
                        Some(_) => EdgeKind::RocketJump,
                        None => EdgeKind::LongJump,
                    };
                    return Some((Edge::explored(from, to, kind, Some(skill.start)), skill));
                }
            }
            if *effort > limit {
                break;
            }
        }
    }
    None
}

/// `None` unless the two are in range, with room to rise or fall somewhere between them.
fn difficulty([start, end]: [Vec3; 2], sim: &Simulator) -> Option<u32> {
    let (span, rise) = ((end - start).truncate().length(), end.z - start.z);
    let is_clear = |from: Vec3, to: Vec3| sim.space.trace(Hull::Player, from, to).fraction >= 1.0;
    let is_open = |share: f32| {
        let top = start.lerp(end, share).with_z(start.z.max(end.z) + 20.0);
        is_clear(start + Vec3::Z * 18.0, top) && is_clear(top, end + Vec3::Z * 18.0)
    };
    (span < MAX_SPAN && rise < MAX_RISE[1] && [0.0, 0.3, 0.6].into_iter().any(is_open))
        .then(|| ((span - 160.0).abs() + 2.0 * rise.max(0.0)) as u32)
}

/// Runs to begin a search from: a long jump if it is low enough, and rocket jumps.
fn drafts(ends: [Vec3; 2], to: NodeId, sim: &Simulator) -> Vec<Skill> {
    let game = sim.space.world.game();
    let is_rocket = |&weapon: &WeaponId| {
        let spec = game.weapon(weapon);
        matches!(spec.delivery, Delivery::Missile { .. }) && spec.splash > 0.0
    };
    let long = (ends[1].z - ends[0].z < MAX_RISE[0]).then_some((LONGEST_RUN_UP_TICKS, None));
    let rockets = game.weapon_ids().find(is_rocket).into_iter();
    let rockets = rockets.flat_map(|weapon| ROCKET_RUN_UP_TICKS.map(|ticks| (ticks, Some(weapon))));
    let mut drafts = Vec::from_iter(
        long.into_iter().chain(rockets).filter_map(|(ticks, gun)| draft(ends, to, ticks, gun, sim)),
    );
    drafts.dedup_by_key(|it| (it.take_off_tick, it.blast.is_some()));
    drafts
}

/// A run-up of so many ticks, or to the brink. Without a rocket it weaves, which is faster than running straight.
fn draft(
    [start, landing]: [Vec3; 2],
    to: NodeId,
    ticks: usize,
    rocket: Option<WeaponId>,
    sim: &Simulator,
) -> Option<Skill> {
    let level = Angles::along((landing - start).with_z(0.0));
    let view = Angles::new(if rocket.is_some() { LOOKING_DOWN } else { 0.0 }, level.yaw);
    let frame = |origin, velocity, view, keys| Frame {
        origin,
        velocity,
        view,
        turn: Angles::default(),
        keys,
        up: 0,
        takes_off: false,
    };
    let (mut body, mut frames) = (Body::at(start), Vec::new());
    sim.movement.settle(&mut body, sim.space);
    while frames.len() < ticks && body.on_ground {
        let weave = if frames.len().div_ceil(2) % 2 == 0 { 45.0 } else { -45.0 };
        let keys = Keys::FORWARD.turned(if rocket.is_some() { 0.0 } else { weave });
        frames.push(frame(body.origin, body.velocity, view, keys));
        sim.step(&mut body, &keys.press(Command::idle(view), 0));
    }
    let take_off_tick =
        frames.len().checked_sub(1).filter(|_| rocket.is_some() || !body.on_ground)?;
    frames[take_off_tick].takes_off = true;
    frames.extend((1..=FLIGHT_TICKS).map(|tick| {
        let origin = body.origin.lerp(landing, tick as f32 / FLIGHT_TICKS as f32);
        frame(origin, body.velocity, if tick < 12 { view } else { level }, Keys::FORWARD)
    }));
    Some(Skill {
        start,
        landing,
        length: frames.len() as f32 * TICK_S * sim.space.world.game().run_speed(),
        drilled: true,
        to,
        frames,
        take_off_tick,
        blast: rocket.map(|weapon| Blast { weapon, fire_tick: take_off_tick + 1 }),
        timings: vec![Timing::from_rest(0.0)],
    })
}
