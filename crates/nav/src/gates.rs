//! The edges that depend on a mover: which mover, where to wait for it, and what sets it off.
//!
//! All of this follows from the map, so a graph does not store it.

use crate::switches::{
    Switch, bounds_at, far_stop, far_wait_s, is_aboard, is_door, returns, runs, standing_spot,
    switches, travel_s,
};
use crate::{Edge, EdgeKind, Graph, NodeId, Role, Router, dijkstra};
use fragmime_core::{Aabb, Vec3};
use fragmime_world::{Hull, Mover, MoverKind, Space};
use std::cell::OnceCell;

/// A switch may lie behind this many others' doors.
const MAX_NESTING: usize = 4;
/// Nobody runs a route at full speed.
const PACE: f32 = 0.85;
/// What it costs to cross something that may move away.
const FLOOR_RISK: f32 = 120.0;
/// And to come down on a lift that this starts, which then takes one back up.
const SHAFT_RISK: f32 = 4000.0;

pub(crate) struct Gates {
    pub switches: Vec<Switch>,
    /// For each edge.
    pub of_edge: Vec<Option<Gate>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gate {
    pub mover: usize,
    pub kind: GateKind,
    /// Where to wait, clear of the mover.
    pub lobby: Vec3,
    /// `None` if taking the edge is all that it needs.
    pub post: Option<Post>,
    /// A door that stays open or a train that keeps going, whose switch cannot be got to from this side. It is a way only once it is seen to have moved.
    pub is_one_sided: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GateKind {
    /// The mover must be out of the way. It is pushed through as it opens.
    Door,
    /// The same in a floor, which is waited for.
    Hatch,
    /// The mover must be at its far stop, to be walked on.
    Bridge,
    /// The edge ends on the mover, which must be at rest.
    Floor,
    /// `spot` is where a rider stands while the mover's offset is zero.
    Ride { spot: Vec3, board: usize, alight: usize },
}

/// Where a switch is worked from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Post {
    pub switch: usize,
    pub node: NodeId,
    /// From working it to being at the gate with the mover on its way.
    pub lead_s: f32,
    /// What going there and back adds to the edge's cost.
    pub trip: f32,
}

impl Gates {
    /// Adds the waits and the trips to switches to `costs`. A gate that cannot be opened in time costs infinity.
    pub fn new(graph: &Graph, router: &Router, space: Space, costs: &mut [f32]) -> Self {
        let layout = space.world.layout();
        let spots = Vec::from_iter(layout.movers.iter().map(|mover| standing_spot(mover, space)));
        let gate = |edge: &Edge| {
            let (mover, kind) = classify(edge, graph, &spots, space)?;
            let lobby = lobby(edge.from, &layout.movers[mover], graph, router);
            Some(Gate { mover, kind, lobby, post: None, is_one_sided: false })
        };
        let mut gates =
            Self { switches: switches(layout), of_edge: graph.edges.iter().map(gate).collect() };
        let mut shut = Vec::new();
        for (row, gate) in gates.of_edge.iter().enumerate() {
            let Some(gate) = gate else { continue };
            costs[row] += gate.wait_cost(space);
            if gates.is_fall_onto_a_lift(gate, &graph.edges[row], graph, space) {
                costs[row] += SHAFT_RISK;
            }
            if gates.needs_switch(gate, &graph.edges[row], graph, space) {
                shut.push((row, std::mem::replace(&mut costs[row], f32::INFINITY)));
            }
        }
        gates.find_posts(shut, graph, router, space, costs);
        gates
    }

    fn needs_switch(&self, gate: &Gate, edge: &Edge, graph: &Graph, space: Space) -> bool {
        let (mover, body) =
            (&space.world.layout().movers[gate.mover], space.world.game().player_box());
        let start = graph.origin(edge.from);
        let passed = match gate.kind {
            GateKind::Floor => return false,
            GateKind::Ride { .. } if runs(mover) && mover.name.is_none() => return false,
            GateKind::Ride { spot, board: 0, .. } => spot + mover.stops[0].offset,
            GateKind::Ride { .. } | GateKind::Bridge => gate.lobby,
            GateKind::Hatch => edge.entrance(graph).with_z(start.z),
            GateKind::Door => space.trace(Hull::Player, start, edge.entrance(graph)).end,
        };
        !self.is_started_at(gate.mover, body.moved(passed))
    }

    fn is_fall_onto_a_lift(&self, gate: &Gate, edge: &Edge, graph: &Graph, space: Space) -> bool {
        let mover = &space.world.layout().movers[gate.mover];
        let middle = bounds_at(mover, 0).centre().with_z(graph.origin(edge.to).z);
        gate.kind == GateKind::Floor
            && graph.origin(edge.from).z > middle.z + 2.0 * space.world.game().spec().step_height
            && mover.stops[1].offset.z > mover.stops[0].offset.z
            && self.is_started_at(gate.mover, space.world.game().player_box().moved(middle))
    }

    /// Whether a player with this box sets the mover off.
    fn is_started_at(&self, mover: usize, body: Aabb) -> bool {
        let mut touched = self.switches.iter().filter(|it| !it.is_shot && it.bounds.overlaps(body));
        touched.any(|switch| switch.delay_s(mover).is_some())
    }

    /// Opens the shut edges, each with its own cost, whose switch can be got to and back from in time.
    fn find_posts(
        &mut self,
        mut shut: Vec<(usize, f32)>,
        graph: &Graph,
        router: &Router,
        space: Space,
        costs: &mut [f32],
    ) {
        let stands = vec![OnceCell::new(); self.switches.len()];
        let stands_of = |switch: usize| {
            stands[switch].get_or_init(|| {
                let stand = |node| {
                    Some((node, self.switches[switch].worked_from(graph.origin(node), space)?))
                };
                Vec::from_iter(graph.node_ids().filter_map(stand))
            })
        };
        for _ in 0..MAX_NESTING {
            let length = |(edge, cost): (&Edge, &f32)| match edge.kind {
                EdgeKind::LongJump | EdgeKind::RocketJump => f32::INFINITY,
                _ if cost.is_finite() => edge.length(graph),
                _ => f32::INFINITY,
            };
            let lengths = Vec::from_iter(graph.edges.iter().zip(&*costs).map(length));
            let before = shut.len();
            shut.retain(|&(row, cost)| {
                let (edge, Some(gate)) = (&graph.edges[row], &mut self.of_edge[row]) else {
                    return false;
                };
                let there = router.reach_from(edge.from, &lengths).cost;
                let back = router.field_to(edge.from, &lengths).cost;
                let wired = self.switches.iter().enumerate();
                let wired = wired.filter_map(|(row, it)| Some((row, it.delay_s(gate.mover)?)));
                let posts = wired.flat_map(|(switch, delay_s)| {
                    stands_of(switch).iter().map(move |&(node, at)| (switch, delay_s, node, at))
                });
                let timely = posts.filter_map(|(switch, delay_s, node, at)| {
                    let step = graph.origin(node).distance(at);
                    let way = step + back[node.index()];
                    let lead_s = gate.lead_s((at, way), delay_s, edge, graph, space)?;
                    let trip = there[node.index()] + step + way;
                    trip.is_finite().then_some(Post { switch, node, lead_s, trip })
                });
                let best = timely.min_by(|a, b| a.trip.total_cmp(&b.trip));
                if let Some(post) = best {
                    (costs[row], gate.post) = (cost + post.trip, Some(post));
                }
                best.is_none()
            });
            if shut.len() == before {
                break;
            }
        }
        let spawns = graph.node_ids().filter(|it| graph.nodes[it.index()].role == Role::Spawn);
        let reached =
            dijkstra(graph.nodes.len(), spawns.map(|it| (it.index(), 0.0)), f32::MAX, |node| {
                let edges = router.edges_from(NodeId(node as u32));
                edges.map(|edge| (graph.edges[edge].to.index(), costs[edge], edge))
            });
        for (row, cost) in shut {
            let Some(gate) = &mut self.of_edge[row] else { continue };
            // A trigger that nobody can stand at is passed in a fall.
            let is_worked = |(row, switch): (usize, &Switch)| {
                switch.delay_s(gate.mover).is_some()
                    && (stands_of(row).iter().any(|it| reached.0[it.0.index()].is_finite())
                        || stands_of(row).is_empty() && switch.body.is_none() && !switch.is_shot)
            };
            let stays = !returns(&space.world.layout().movers[gate.mover]);
            if stays && self.switches.iter().enumerate().any(is_worked) {
                (costs[row], gate.is_one_sided) = (cost, true);
            }
        }
    }
}

impl Gate {
    fn wait_cost(&self, space: Space) -> f32 {
        let mover = &space.world.layout().movers[self.mover];
        let share = match self.kind {
            GateKind::Floor => return FLOOR_RISK,
            GateKind::Ride { board: 0, .. } if !runs(mover) => 0.0,
            GateKind::Door | GateKind::Hatch => 0.6,
            _ => 1.0,
        };
        share * travel_s(mover) * space.world.game().run_speed()
    }

    /// `None` if whoever works the switch at `at`, `way` from the edge's start, comes too late.
    fn lead_s(
        &self,
        (at, way): (Vec3, f32),
        delay_s: f32,
        edge: &Edge,
        graph: &Graph,
        space: Space,
    ) -> Option<f32> {
        let (game, mover) = (space.world.game(), &space.world.layout().movers[self.mover]);
        let onward = match self.kind {
            GateKind::Door | GateKind::Bridge => edge.length(graph),
            _ => graph.origin(edge.from).distance(edge.entrance(graph)),
        };
        let needed_s = (way + onward) / (game.run_speed() * PACE);
        let allowed_s = match self.kind {
            GateKind::Ride { spot, board: 0, .. } if returns(mover) => {
                if is_aboard(mover, spot, mover.stops[0].offset, at) {
                    return Some(delay_s);
                }
                // Its rim, where one gets on, is nearer than its middle.
                let rim = mover.bounds.size().truncate().min_element() / 2.0;
                delay_s + game.spec().step_height / mover.speed + rim / game.run_speed()
            }
            _ if returns(mover) => delay_s + travel_s(mover) + far_wait_s(mover),
            _ => f32::MAX,
        };
        (needed_s <= allowed_s).then_some(needed_s.max(delay_s))
    }
}

fn classify(
    edge: &Edge,
    graph: &Graph,
    spots: &[Option<Vec3>],
    space: Space,
) -> Option<(usize, GateKind)> {
    let (movers, body) = (&space.world.layout().movers, space.world.game().player_box());
    let (start, via, end) = (graph.origin(edge.from), edge.entrance(graph), graph.origin(edge.to));
    let moving = || movers.iter().enumerate().filter(|(_, mover)| mover.stops.len() > 1);
    match edge.kind {
        EdgeKind::Lift => {
            let stops = moving().flat_map(|(row, mover)| {
                (0..mover.stops.len()).filter_map(move |stop| Some((row, stop, spots[row]?)))
            });
            let gap = |&(row, stop, spot): &(usize, usize, Vec3), point: Vec3| {
                ((spot + movers[row].stops[stop].offset - point) * Vec3::new(1.0, 1.0, 2.0))
                    .length()
            };
            let nearest = stops.clone().min_by(|a, b| gap(a, via).total_cmp(&gap(b, via)));
            let (row, board, spot) = nearest.filter(|it| gap(it, via) < 128.0)?;
            let others = stops.filter(|it| it.0 == row && it.1 != board);
            let (_, alight, _) = others.min_by(|a, b| gap(a, end).total_cmp(&gap(b, end)))?;
            Some((row, GateKind::Ride { spot, board, alight }))
        }
        EdgeKind::Door => {
            let doors = || moving().filter(|(_, mover)| is_door(mover));
            let shape = body.moved(via);
            let under = Aabb::new(shape.min - Vec3::Z * 4.0, shape.max.with_z(shape.min.z));
            let barring = doors().filter(|(_, door)| bounds_at(door, 0).overlaps(shape));
            let gap = |door: &Mover| bounds_at(door, 0).centre().distance(via);
            if let Some((row, door)) = barring.min_by(|a, b| gap(a.1).total_cmp(&gap(b.1))) {
                let is_hatch = bounds_at(door, 0).max.z <= start.z + body.min.z + 8.0;
                return Some((row, if is_hatch { GateKind::Hatch } else { GateKind::Door }));
            }
            let (row, _) =
                doors().find(|(_, door)| bounds_at(door, far_stop(door)).overlaps(under))?;
            Some((row, GateKind::Bridge))
        }
        _ => {
            let carries = |&(row, mover): &(usize, &Mover)| {
                let is_on = |spot: Vec3| {
                    let rest = mover.stops[0].offset;
                    is_aboard(mover, spot, rest, end) && end.z < spot.z + rest.z + 10.0
                };
                mover.kind != MoverKind::Button && !runs(mover) && spots[row].is_some_and(is_on)
            };
            moving().find(carries).map(|(row, _)| (row, GateKind::Floor))
        }
    }
}

/// The nearest place that leads to `node` on foot and is not on or under the mover.
fn lobby(node: NodeId, mover: &Mover, graph: &Graph, router: &Router) -> Vec3 {
    const MAX_SEARCHED: usize = 24;
    let shaft = bounds_at(mover, 0).grown(Vec3::new(20.0, 20.0, f32::MAX));
    let mut near = vec![node];
    for next in 0..MAX_SEARCHED {
        let Some(&here) = near.get(next) else { break };
        if !shaft.contains(graph.origin(here)) {
            return graph.origin(here);
        }
        let walks = router.edges_to(here).map(|edge| &graph.edges[edge]);
        let walks = walks.filter(|it| matches!(it.kind, EdgeKind::Walk | EdgeKind::Swim));
        let mut before = Vec::from_iter(walks.map(|it| it.from).filter(|it| !near.contains(it)));
        before.sort_by_key(|&it| graph.origin(it).distance(graph.origin(here)) as u32);
        near.extend(before);
    }
    graph.origin(node)
}
