//! Follows a field down to its goal: lays out the route, works the movers on it, and notices being stuck.
//!
//! Learned and scripted bots both use it. It chooses no goals.

mod marks;
mod operator;
mod position;
mod reckoning;
mod route;
mod steering;

pub use position::Position;
pub use route::{Purpose, Route};
pub(crate) use steering::is_followable;
pub use steering::{Steering, Vertical, brake, head_for};

use crate::{EdgeKind, Field, NavMap, NodeId};
use fragmime_core::{Observation, Vec2, Vec3};
use fragmime_world::{Contents, Hull, Space};
use marks::Marks;
use operator::{Operator, Order, Scene};
use reckoning::Reckoning;
use steering::{LOOK_AHEAD, RUN_UP, Steerer, is_afloat};

const PROGRESS: f32 = 24.0;
/// Without progress for this long and hardly moving, a player is steered. For that long, they give up.
const HELD_UP_MS: u32 = 900;
const STALL_MS: u32 = 2000;
const HELD_UP_REACH: f32 = 80.0;
const RESCUE_MS: u32 = 1500;
/// Of running some other way, after giving up on the spot.
const ESCAPE_MS: u32 = 700;
const ESCAPE_REACH: f32 = 400.0;
/// A player who has kept within this reach for so long is loitering.
const LOITER_REACH: f32 = 300.0;
const LOITER_MS: u32 = 15_000;
/// It then gives up on the movers among this many edges ahead, and again after that long.
const BLAMED_EDGES: usize = 6;
const RETRY_MS: u32 = 4000;
/// When a diver heads for the surface, well before the air runs out.
const BREATH_MS: u32 = 8000;

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub map: &'a NavMap<'a>,
    pub seen: &'a Observation,
    pub node: NodeId,
    pub footing: Vec3,
    /// A fight, and not the map, may be what holds the player up.
    pub is_fighting: bool,
}

#[derive(Clone, Copy)]
pub struct Destination<'a> {
    pub field: &'a Field,
    /// Beside the node at the bottom of the field.
    pub point: Vec3,
    pub purpose: Purpose,
}

/// Who should move the body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Control {
    /// The player, in their own manner.
    #[default]
    Free,
    /// The follower's steering.
    Steered,
    /// The same, in a jump or flight that it has checked.
    Leaping,
}

#[derive(Default)]
pub struct Follower {
    pub route: Route,
    pub steering: Steering,
    pub control: Control,
    /// A switch to shoot now.
    pub shot: Option<Vec3>,
    /// It has got no nearer for too long, and should be given another goal.
    pub is_stalled: bool,
    /// It has been in one place for too long, and should be given a goal elsewhere.
    pub is_loitering: bool,
    /// How much farther from its goal the player is than at the last advance.
    pub setback: f32,
    marks: Marks,
    operator: Operator,
    reckoning: Reckoning,
    steerer: Steerer,
    best: Option<Best>,
    /// The cost to go at the last advance.
    cost: Option<f32>,
    rescue_until_ms: u32,
    /// Where it runs to get free, and until when.
    escape: Option<(Vec3, u32)>,
    breathed_ms: u32,
    /// Where it has been since when.
    anchor: Option<(Vec3, u32)>,
    /// When it gives up on the movers ahead, if it has still not got away.
    give_up_ms: u32,
}

/// The nearest that the player has been to the goal.
#[derive(Clone, Copy)]
struct Best {
    cost: f32,
    node: NodeId,
    origin: Vec3,
    time_ms: u32,
    is_rescued: bool,
}

impl Follower {
    /// For a new goal.
    pub fn restart(&mut self) {
        (self.best, self.cost, self.is_stalled) = (None, None, false);
        self.operator.restart();
    }

    /// After a death or a teleport.
    pub fn relocate(&mut self) {
        (self.best, self.cost, self.escape, self.rescue_until_ms) = (None, None, None, 0);
        (self.steerer, self.control) = Default::default();
    }

    /// While something else moves the body, no progress is expected.
    pub fn excuse(&mut self) {
        self.best = None;
    }

    /// Whether a new goal had better wait: in a checked flight, and on a ride.
    pub fn is_committed(&self) -> bool {
        self.control == Control::Leaping && self.steerer.is_in_flight() || self.operator.is_riding()
    }

    /// The map's costs as its movers now stand, and more on the edges where this player has lately been stuck.
    pub fn edge_costs(&mut self, map: &NavMap, seen: &Observation) -> Vec<f32> {
        let mut costs = map.edge_costs.clone();
        operator::add_mover_costs(map, &self.reckoning.offsets(seen, map.world), &mut costs);
        self.marks.fade(seen.time_ms);
        self.marks.add_to(&mut costs);
        costs
    }

    pub fn stuck_edges(&self) -> Vec<usize> {
        self.marks.fresh().collect()
    }

    /// At each decision.
    pub fn advance(&mut self, now: Situation, destination: Destination) {
        let Situation { map, seen, node, footing, .. } = now;
        self.anchor.take_if(|it| it.0.distance(seen.body.origin) > LOITER_REACH);
        let since_ms = self.anchor.get_or_insert((seen.body.origin, seen.time_ms)).1;
        self.is_loitering = seen.time_ms.saturating_sub(since_ms) > LOITER_MS;
        let now = Situation { is_fighting: now.is_fighting && !self.is_loitering, ..now };
        let offsets = &self.reckoning.offsets(seen, map.world);
        let solids = map.world.layout().solids(offsets);
        let space = Space { world: map.world, solids: &solids };
        let plan =
            self.operator.advance(Scene { map, seen, node, footing, offsets }, destination, space);
        if plan.is_new {
            (self.best, self.cost) = (None, None);
        }
        let Destination { field, point, purpose } = self.operator.detour().unwrap_or(destination);
        self.escape.take_if(|it| seen.time_ms >= it.1 || it.0.distance(now.footing) < 32.0);
        let straight = self.escape.map(|it| it.0).or(plan.order.point());
        let ahead = Vec::from_iter(field.path(now.node, &map.graph).take(2));
        self.route = match straight {
            Some(point) => Route::straight(now.footing, point),
            None => {
                let edges = field.path(now.node, &map.graph).map(|it| map.graph.edges[it].clone());
                Route::new(&map.graph, now.node, edges, (point, purpose), now.footing)
            }
        };
        self.shot = plan.shot;
        let cost = field.cost[now.node.index()] - self.route.progress();
        let blamed = Vec::from_iter(
            field.path(self.best.map_or(now.node, |it| it.node), &map.graph).take(2),
        );
        self.setback = 0.0;
        match plan.order {
            Order::GiveUp(edge) => self.give_up(map, std::iter::once(edge)),
            _ if straight.is_some() => (self.best, self.cost) = (None, None),
            _ => self.watch(now, cost, purpose == Purpose::Stay || plan.is_patient, &blamed, space),
        }
        if since_ms == seen.time_ms || purpose == Purpose::Stay {
            self.give_up_ms = seen.time_ms + LOITER_MS;
        } else if seen.time_ms >= self.give_up_ms {
            self.give_up_ms = seen.time_ms + RETRY_MS;
            self.give_up(map, destination.field.path(node, &map.graph).take(BLAMED_EDGES));
        }
        let was_leaping = self.control == Control::Leaping;
        let hands = (&seen.body, seen.view, seen.time_ms);
        self.steering = self.steerer.steer(&self.route, hands, &map.simulator(space));
        let is_retried = !now.is_fighting && self.marks.fresh().any(|edge| ahead.contains(&edge));
        let is_rescued =
            seen.time_ms < self.rescue_until_ms || self.is_loitering && purpose != Purpose::Stay;
        self.control = self.control(now, is_retried || is_rescued, was_leaping);
        if self.control == Control::Free && (straight.is_some() || plan.is_exact) {
            self.control = Control::Steered;
        }
        if self.control == Control::Steered && straight.is_none() {
            steering::keep_footing(&self.route, &seen.body, space, &mut self.steering);
        }
        self.unstick(now, is_rescued || self.escape.is_some());
        self.breathe(now);
    }

    /// Every edge that depends on the same movers is as bad as these.
    fn give_up(&mut self, map: &NavMap, edges: impl Iterator<Item = usize>) {
        let mover = |edge: usize| map.gates.of_edge[edge].map(|gate| gate.mover);
        let movers = Vec::from_iter(edges.filter_map(mover));
        let is_blamed = |&edge: &usize| mover(edge).is_some_and(|it| movers.contains(&it));
        (0..map.graph.edges.len()).filter(is_blamed).for_each(|edge| self.marks.add(edge, 3.0));
        self.is_stalled |= !movers.is_empty();
    }

    /// The policy has learned what people showed it. The rest is steered, as is whatever went wrong before.
    fn control(&self, now: Situation, is_failing: bool, was_leaping: bool) -> Control {
        if was_leaping && self.steerer.is_in_flight() {
            return Control::Leaping;
        }
        let usual = if is_failing { Control::Steered } else { Control::Free };
        let Some(leg) = self.route.legs().next() else { return usual };
        let is_new = is_failing || leg.is_untravelled;
        match leg.kind {
            EdgeKind::Jump | EdgeKind::Push if is_new && leg.distance < RUN_UP => Control::Leaping,
            EdgeKind::Drop if is_failing && leg.distance < 32.0 => Control::Leaping,
            EdgeKind::Ladder | EdgeKind::Crouch if leg.distance < LOOK_AHEAD => Control::Steered,
            _ if is_new && is_afloat(&now.seen.body) => Control::Steered,
            _ => usual,
        }
    }

    /// Notes progress. The `blamed` edges are those that follow the best place so far.
    fn watch(
        &mut self,
        now: Situation,
        cost: f32,
        is_waiting: bool,
        blamed: &[usize],
        space: Space,
    ) {
        let (time_ms, origin) = (now.seen.time_ms, now.seen.body.origin);
        let setback = self.cost.replace(cost).map_or(0.0, |before| cost - before);
        self.setback = if setback.is_finite() { setback } else { 0.0 };
        let here = Best { cost, node: now.node, origin, time_ms, is_rescued: false };
        let best = self.best.get_or_insert(here);
        if cost < best.cost - PROGRESS || is_waiting {
            *best = here;
        }
        let idle_ms = time_ms.saturating_sub(best.time_ms);
        let is_held_up = origin.distance(best.origin) < HELD_UP_REACH;
        if idle_ms >= HELD_UP_MS && is_held_up && !now.is_fighting && !best.is_rescued {
            (best.is_rescued, self.rescue_until_ms) = (true, time_ms + RESCUE_MS);
        }
        let is_flying = self.steerer.is_in_flight() && self.control == Control::Leaping;
        let patience_ms = STALL_MS + if best.is_rescued || is_flying { HELD_UP_MS } else { 0 };
        if idle_ms < patience_ms {
            return;
        }
        self.is_stalled = true;
        if !now.is_fighting {
            blamed.iter().for_each(|&edge| self.marks.add(edge, 1.0));
        }
        let is_astray = !crate::is_free(space, now.footing, now.map.graph.origin(now.node));
        if is_held_up && (is_astray || !now.is_fighting) {
            self.escape = Some((somewhere(now, space), time_ms + ESCAPE_MS));
        }
    }

    /// Whatever stops a steered player on the ground may be low enough to jump.
    fn unstick(&mut self, now: Situation, is_stuck: bool) {
        let body = &now.seen.body;
        let is_trying = self.control == Control::Steered && self.steering.push.length() > 0.9;
        let is_due = now.seen.time_ms % 600 < 60;
        if is_stuck
            && is_trying
            && is_due
            && body.on_ground
            && !body.crouched
            && body.speed() < 40.0
        {
            self.steering.vertical = Vertical::Up;
        }
    }

    fn breathe(&mut self, Situation { map, seen, .. }: Situation) {
        if seen.body.water_level < 3 {
            self.breathed_ms = seen.time_ms;
        } else if seen.time_ms.saturating_sub(self.breathed_ms) > BREATH_MS {
            let origin = seen.body.origin;
            let top = map.world.trace(Hull::Player, origin, origin + Vec3::Z * 600.0).end;
            if map.world.contents(map.world.game().eye(top)) != Contents::Water {
                (self.steering.vertical, self.control) = (Vertical::Up, Control::Steered);
                self.excuse();
            }
        }
    }
}

/// The end of the longest of a few straight runs, which favours doorways over corners. The clock picks them.
fn somewhere(now: Situation, space: Space) -> Vec3 {
    const TRIES: u32 = 4;
    let step = Vec3::Z * space.world.game().spec().step_height;
    let start = space.trace(Hull::Crouched, now.footing, now.footing + step).end;
    let ends = (0..TRIES).map(|turn| {
        let way = Vec2::from_angle((now.seen.time_ms % 10_007 + turn * 1009) as f32).extend(0.0);
        space.trace(Hull::Crouched, start, start + way * ESCAPE_REACH).end
    });
    let end = ends.max_by(|a, b| a.distance(start).total_cmp(&b.distance(start)));
    end.unwrap_or(start).with_z(now.footing.z)
}
