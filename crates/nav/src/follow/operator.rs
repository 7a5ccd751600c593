//! Works the movers on a route: goes to switches, waits for lifts and bridges, and rides.

use super::{Destination, Purpose};
use crate::gates::{Gate, GateKind, Post};
use crate::probe::floor_below;
use crate::switches::{far_stop, is_aboard, returns, runs, travel_s};
use crate::{Field, NavMap, NodeId, is_free, is_supported, is_walkable};
use fragmime_core::{Observation, Vec3};
use fragmime_world::{Hull, Mover, Space};

/// A switch is gone to when its gate is this many edges ahead, or is worked in passing when it is that many.
const DETOUR_EDGES: usize = 3;
const FORESIGHT_EDGES: usize = 24;
const MAX_DETOURS: usize = 3;
/// Waiting begins this near to the place for it.
const LOBBY_REACH: f32 = 140.0;
/// A mover this near to a stop is as good as there.
const DOCKED: f32 = 14.0;
/// Long enough to turn, draw a weapon and fire.
const SHOT_MS: u32 = 1500;
/// On top of the time that a mover should take.
const PATIENCE_S: f32 = 4.0;
const MAX_WAIT_S: f32 = 20.0;

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub map: &'a NavMap<'a>,
    pub seen: &'a Observation,
    pub node: NodeId,
    pub footing: Vec3,
    /// Where the movers are reckoned to be.
    pub offsets: &'a [Vec3],
}

#[derive(Default)]
pub(super) struct Operator {
    /// The switches being gone to, the most pressing last.
    detours: Vec<Detour>,
    /// A mover that it has set off, and until when it trusts that unseen.
    started: Option<(usize, u32)>,
    /// The edge of the ride that it is on.
    ride: Option<usize>,
    /// The mover that it is waiting on, and since when.
    awaited: Option<(usize, u32)>,
    /// Held through a hop or a fall.
    last: Order,
}

struct Detour {
    edge: usize,
    post: Post,
    field: Field,
    point: Vec3,
    aiming_since_ms: Option<u32>,
}

#[derive(Clone, Copy, Default)]
pub(super) enum Order {
    #[default]
    Follow,
    /// Straight there, and stay.
    GoTo(Vec3),
    GiveUp(usize),
}

impl Order {
    pub fn point(self) -> Option<Vec3> {
        if let Self::GoTo(point) = self { Some(point) } else { None }
    }
}

#[derive(Default)]
pub(super) struct Plan {
    pub order: Order,
    pub shot: Option<Vec3>,
    /// The destination has changed, to a switch or back.
    pub is_new: bool,
    /// A door is opening, so standing before it is no failure.
    pub is_patient: bool,
    /// The way must be kept to closely.
    pub is_exact: bool,
}

impl Operator {
    pub fn restart(&mut self) {
        self.detours.clear();
    }

    pub fn is_riding(&self) -> bool {
        self.ride.is_some()
    }

    pub fn detour(&self) -> Option<Destination<'_>> {
        let Detour { field, point, .. } = self.detours.last()?;
        Some(Destination { field, point: *point, purpose: Purpose::Fetch })
    }

    /// `space` has the movers where they are reckoned to be.
    pub fn advance(&mut self, now: Scene, goal: Destination, space: Space) -> Plan {
        let mut plan = Plan::default();
        if now.offsets.len() != space.solids.len() || space.solids.is_empty() {
            return plan;
        }
        self.started.take_if(|it| now.seen.time_ms >= it.1);
        self.work_switch(now, space, &mut plan);
        let field = self.detour().unwrap_or(goal).field;
        let path = field.path(now.node, &now.map.graph).take(FORESIGHT_EDGES).enumerate();
        let gates = Vec::from_iter(
            path.filter_map(|(ahead, edge)| Some((ahead, edge, now.map.gates.of_edge[edge]?))),
        );
        self.ride = self.ride_now(now, &gates);
        let mut waits_on = None;
        if let Some((edge, gate)) = self.ride.and_then(|it| Some((it, now.map.gates.of_edge[it]?)))
        {
            (plan.order, waits_on) = (ride(now, edge, &gate), Some((edge, gate.mover)));
        } else if plan.shot.is_none() {
            for &(ahead, edge, gate) in &gates {
                if self.go_to_switch(now, ahead, edge, &gate) {
                    plan.is_new = true;
                    break;
                }
                // The way to a hatch leads over it, and must not wait for it to shut.
                let is_hatch = |it: &Gate| it.kind == GateKind::Hatch && it.mover == gate.mover;
                if gate.kind == GateKind::Floor && gates.iter().any(|it| is_hatch(&it.2)) {
                    continue;
                }
                if ahead < 2 && self.approach(now, (ahead, edge, &gate), space, &mut plan) {
                    waits_on = Some((edge, gate.mover));
                    break;
                }
            }
        }
        if !is_supported(&now.seen.body) && self.ride.is_none() && self.last.point().is_some() {
            plan.order = self.last;
        }
        self.keep_time(now, waits_on, &mut plan);
        self.last = plan.order;
        plan
    }

    fn keep_time(&mut self, now: Scene, waits_on: Option<(usize, usize)>, plan: &mut Plan) {
        let Some((edge, mover)) = waits_on else {
            self.awaited = None;
            return;
        };
        self.awaited.take_if(|it| it.0 != mover);
        let since_ms = self.awaited.get_or_insert((mover, now.seen.time_ms)).1;
        let allowed_s = (3.0 * travel_s(mover_of(now, mover)) + PATIENCE_S).min(MAX_WAIT_S);
        if now.seen.time_ms.saturating_sub(since_ms) as f32 > allowed_s * 1000.0 {
            (plan.order, self.awaited, self.ride) = (Order::GiveUp(edge), None, None);
        }
    }

    /// Returns whether a trip to the gate's switch has begun.
    fn go_to_switch(&mut self, now: Scene, ahead: usize, edge: usize, gate: &Gate) -> bool {
        let Some(post) = gate.post.filter(|_| self.is_idle(now, gate.mover)) else { return false };
        let is_due = ahead < DETOUR_EDGES || post.node == now.node;
        let is_begun = self.detours.iter().any(|it| it.post.switch == post.switch);
        if !is_due || is_begun || self.detours.len() == MAX_DETOURS {
            return false;
        }
        let (map, switch) = (now.map, &now.map.gates.switches[post.switch]);
        let mut costs = map.costs_on_foot();
        for (cost, other) in costs.iter_mut().zip(&map.gates.of_edge) {
            if other.and_then(|it| it.post).is_some_and(|it| it.switch == post.switch) {
                *cost = f32::INFINITY;
            }
        }
        let (field, stand) = (map.router.field_to(post.node, &costs), map.graph.origin(post.node));
        let point = match switch.is_shot {
            true => stand,
            false if map.world.liquid(stand).is_some() => switch.inside(stand),
            false => switch.inside(stand).with_z(stand.z),
        };
        let has_way = field.cost[now.node.index()].is_finite();
        self.detours.extend(has_way.then_some(Detour {
            edge,
            post,
            field,
            point,
            aiming_since_ms: None,
        }));
        has_way
    }

    /// At rest for all that the player knows.
    fn is_idle(&self, now: Scene, mover: usize) -> bool {
        gap(now, mover, 0) < 0.5 && self.started.is_none_or(|it| it.0 != mover)
    }

    fn work_switch(&mut self, now: Scene, space: Space, plan: &mut Plan) {
        let Scene { map, seen, .. } = now;
        let Some(detour) = self.detours.last_mut() else { return };
        let Some(gate) = map.gates.of_edge[detour.edge] else { return };
        let (switch, origin) = (&map.gates.switches[detour.post.switch], seen.body.origin);
        let is_at_post = now.node == detour.post.node
            || detour.point.distance(origin) < 64.0
            || detour.aiming_since_ms.is_some();
        let mut is_worked = switch.body.is_some_and(|body| gap(now, body, 0) > 0.1) && is_at_post;
        if !switch.is_shot {
            let body = map.world.game().posed_box(seen.body.crouched).moved(origin);
            is_worked |= switch.body.is_none() && switch.bounds.overlaps(body);
            plan.is_exact = is_at_post;
        } else if let Some(mark) = switch.mark(origin, space).filter(|_| is_at_post) {
            let since_ms = *detour.aiming_since_ms.get_or_insert(seen.time_ms);
            is_worked |= seen.time_ms >= since_ms + SHOT_MS;
            // An axe may be all that the player has.
            let step = (mark - detour.point).with_z(0.0).clamp_length_max(LOBBY_REACH);
            let mut nearer = [1.0, 0.75, 0.5].into_iter().map(|it| detour.point + step * it);
            let stand = nearer.find(|&it| is_walkable(space, detour.point, it));
            (plan.shot, plan.order) = (Some(mark), Order::GoTo(stand.unwrap_or(detour.point)));
        }
        if is_worked || gap(now, gate.mover, 0) >= 0.5 {
            let trusted_ms = (detour.post.lead_s.min(MAX_WAIT_S) * 1500.0) as u32 + 1000;
            self.started = Some((gate.mover, seen.time_ms + trusted_ms));
            self.detours.pop();
            *plan = Plan { is_new: true, ..Plan::default() };
        }
    }

    /// A ride is seen through to its end, even if the route has changed or it was begun by mistake.
    fn ride_now(&self, now: Scene, gates: &[(usize, usize, Gate)]) -> Option<usize> {
        let (map, body) = (now.map, &now.seen.body);
        let carries = |&edge: &usize| match map.gates.of_edge[edge] {
            Some(Gate { mover, kind: GateKind::Ride { spot, alight, .. }, .. }) => {
                let (mover_offset, it) = (now.offsets[mover], mover_of(now, mover));
                let is_under_way = runs(it) || gap(now, mover, 0) > 2.0;
                // Straddling its rim at the end, one foot is on firm ground already.
                let is_ashore = gap(now, mover, alight) < DOCKED
                    && floor_below(map.at_rest(), body.origin, 20.0).is_some();
                is_under_way && !is_ashore && is_aboard(it, spot, mover_offset, body.origin)
            }
            _ => false,
        };
        let planned = gates.iter().filter(|it| it.0 < 2).map(|it| it.1);
        let stranded = || {
            let is_off_the_floor =
                body.on_ground && floor_below(map.at_rest(), body.origin, 48.0).is_none();
            let all = (0..map.graph.edges.len()).take_while(|_| is_off_the_floor).filter(carries);
            // Who is carried off unawares was standing on it at rest.
            let from_rest = |edge: usize| {
                matches!(
                    map.gates.of_edge[edge],
                    Some(Gate { kind: GateKind::Ride { board: 0, .. }, .. })
                )
            };
            let gap =
                |edge: usize| map.graph.origin(map.graph.edges[edge].to).distance(body.origin);
            all.min_by_key(|&edge| (!from_rest(edge), gap(edge) as u32))
        };
        self.ride.into_iter().chain(planned).find(carries).or_else(stranded)
    }

    /// Returns whether the player is waiting on the gate's mover.
    fn approach(
        &self,
        now: Scene,
        (ahead, edge, gate): (usize, usize, &Gate),
        space: Space,
        plan: &mut Plan,
    ) -> bool {
        let (mover, origin) = (mover_of(now, gate.mover), now.seen.body.origin);
        let is_near = |point: Vec3| {
            point.distance(origin) < LOBBY_REACH && is_free(space.world.into(), now.footing, point)
        };
        let wait = |plan: &mut Plan| {
            let is_due = ahead == 0 || is_near(gate.lobby);
            plan.order = if is_due { Order::GoTo(gate.lobby) } else { plan.order };
            is_due
        };
        match gate.kind {
            GateKind::Floor if gap(now, gate.mover, 0) < DOCKED => false,
            GateKind::Floor if !returns(mover) => {
                plan.order = Order::GiveUp(edge);
                true
            }
            GateKind::Floor => wait(plan),
            _ if gate.is_one_sided && !runs(mover) && self.is_idle(now, gate.mover) => {
                let is_seen = ahead == 0 && gate.lobby.distance(origin) < LOBBY_REACH;
                plan.order = if is_seen { Order::GiveUp(edge) } else { plan.order };
                is_seen
            }
            GateKind::Door => {
                let is_open = gap(now, gate.mover, far_stop(mover)) < DOCKED;
                plan.is_patient = !is_open && !self.is_idle(now, gate.mover);
                plan.is_patient
            }
            GateKind::Hatch => {
                let (graph, edge) = (&now.map.graph, &now.map.graph.edges[edge]);
                let (hole, below) = (edge.entrance(graph), graph.origin(edge.to).z + 1.0);
                let above = hole.with_z(graph.origin(edge.from).z);
                let is_open = gap(now, gate.mover, far_stop(mover)) < DOCKED
                    || space.trace(Hull::Player, above, hole.with_z(below)).fraction >= 1.0;
                let is_due = !is_open && (ahead == 0 || is_near(above));
                plan.order = if is_due { Order::GoTo(above) } else { plan.order };
                plan.is_exact |= is_open;
                is_due
            }
            GateKind::Bridge => {
                plan.is_exact |= ahead == 0;
                gap(now, gate.mover, far_stop(mover)) >= DOCKED && wait(plan)
            }
            GateKind::Ride { spot, board, .. } => {
                // A train hardly stops, so it is boarded as it comes in.
                let slack = if runs(mover) { mover.speed * 0.3 } else { 0.0 };
                if gap(now, gate.mover, board) > DOCKED + slack {
                    return wait(plan);
                }
                let spot = spot + now.offsets[gate.mover];
                let is_due = ahead == 0 || is_near(spot);
                plan.order = if is_due { Order::GoTo(spot) } else { plan.order };
                is_due
            }
        }
    }
}

/// What the movers add to the costs: for a way that may be shut, or is gone for good.
pub(super) fn add_mover_costs(map: &NavMap, offsets: &[Vec3], costs: &mut [f32]) {
    const DOUBT: f32 = 6000.0;
    for (cost, gate) in costs.iter_mut().zip(&map.gates.of_edge) {
        let Some((gate, offset)) = gate.and_then(|it| Some((it, offsets.get(it.mover)?))) else {
            continue;
        };
        let mover = &map.world.layout().movers[gate.mover];
        let is_at_rest = offset.distance(mover.stops[0].offset) < 0.5;
        let is_gone = gate.kind == GateKind::Floor && !is_at_rest && !returns(mover);
        if is_gone || gate.is_one_sided && is_at_rest {
            *cost += DOUBT;
        } else if !is_at_rest && !returns(mover) {
            *cost -= gate.post.map_or(0.0, |post| post.trip);
        }
    }
}

/// Keeps to the middle until the stop, and then walks off.
fn ride(now: Scene, edge: usize, gate: &Gate) -> Order {
    let GateKind::Ride { spot, alight, .. } = gate.kind else { return Order::Follow };
    let (graph, mover) = (&now.map.graph, mover_of(now, gate.mover));
    let slack = if runs(mover) { mover.speed * 0.3 } else { 0.0 };
    match gap(now, gate.mover, alight) < DOCKED + slack {
        true => Order::GoTo(graph.origin(graph.edges[edge].to)),
        false => Order::GoTo(spot + now.offsets[gate.mover]),
    }
}

fn mover_of<'a>(now: Scene<'a>, mover: usize) -> &'a Mover {
    &now.map.world.layout().movers[mover]
}

/// How far the mover is from that stop.
fn gap(now: Scene, mover: usize, stop: usize) -> f32 {
    now.offsets[mover].distance(mover_of(now, mover).stops[stop].offset)
}
