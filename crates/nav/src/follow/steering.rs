//! Coded steering along a route. Exploration keeps only the edges that this gets a player along.

use super::route::{Leg, Route};
use crate::probe::way;
use crate::simulator::STEP_MS;
use crate::{EdgeKind, Simulator, is_free, is_supported, is_walkable};
use fragmime_arena::Carried;
use fragmime_core::{Angles, Body, Command, Vec2, Vec3};
use fragmime_world::{Contents, Hull, Space};
use std::f32::consts::FRAC_PI_4;

pub(super) const LOOK_AHEAD: f32 = 56.0;
/// A jump is lined up for from this far before its take-off.
pub(super) const RUN_UP: f32 = 96.0;
const SPEED: f32 = 384.0;
const KEY_SPEED: f32 = 400.0;
/// The error of speed that calls for a full press.
const PRESS_ERROR: f32 = 150.0;
const BACKING_MS: u32 = 450;
/// In steps, of which two make one of a learned bot's decisions.
const LONGEST_FLIGHT: usize = 90;

/// What the hands should do until the next decision.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering {
    /// In the map's axes; 1 is a full press.
    pub push: Vec2,
    pub vertical: Vertical,
    /// A level view along the way.
    pub gaze: Angles,
    /// Ladders and the banks of pools are climbed facing them.
    pub needs_gaze: bool,
}

/// Up jumps, swims or climbs; down crouches or dives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Vertical {
    #[default]
    Level,
    Up,
    Down,
}

impl Steering {
    /// With the nearest of the eight ways to hold the keys under `view`.
    pub fn command(&self, body: &Body, view: Angles) -> Command {
        let local = (view.heading() * Vec2::new(1.0, -1.0)).rotate(self.push);
        let keys = match local.length() < 0.3 {
            true => Vec2::ZERO,
            false => Vec2::from_angle((local.to_angle() / FRAC_PI_4).round() * FRAC_PI_4).round(),
        };
        let floats = body.is_swimming() || body.on_ladder;
        let jump = self.vertical == Vertical::Up && (floats || !body.jump_held);
        let up = f32::from(jump && floats) - f32::from(self.vertical == Vertical::Down);
        let [forward, side, up] = [keys.x, -keys.y, up].map(|key| (key * KEY_SPEED) as i16);
        Command { forward, side, up, jump, ..Command::idle(view) }
    }

    fn step(&self, body: &Body, view: Angles) -> Command {
        Command { msec: STEP_MS, ..self.command(body, view) }
    }

    fn pushing(push: Vec2) -> Self {
        Self { push, ..Self::default() }
    }
}

/// Pushing against the sideways drift as well turns corners tightly, and steers in the air.
pub fn head_for(point: Vec3, body: &Body) -> Vec2 {
    let wanted = ((point - body.origin).truncate() * SPEED / 32.0)
        .clamp_length_max(SPEED.max(body.speed() * 1.2));
    (wanted - body.velocity.truncate() * 0.7) / PRESS_ERROR
}

pub fn brake(body: &Body) -> Vec2 {
    -body.velocity.truncate() / PRESS_ERROR
}

/// The seconds until a body in flight falls to the height of `point`; `None` if it never gets that high.
fn flight_s(body: &Body, point: Vec3, gravity: f32) -> Option<f32> {
    let squared = body.velocity.z.powi(2) + 2.0 * gravity * (body.origin.z - point.z);
    (squared >= 0.0).then(|| (body.velocity.z + squared.sqrt()) / gravity).filter(|&it| it > 0.05)
}

/// Aims to come down on `landing`. A little far is better than short.
fn fly_to(landing: Vec3, body: &Body, sim: &Simulator) -> Vec2 {
    let offset = (landing - body.origin).truncate();
    let gravity = sim.space.world.game().physics().gravity;
    let Some(seconds) = flight_s(body, landing, gravity) else { return head_for(landing, body) };
    let (along, velocity) = (offset.normalize_or_zero(), body.velocity.truncate());
    let (least, most) = (offset.length() / seconds * 1.15, (offset.length() + 24.0) / seconds);
    let speed = velocity.dot(along).min(most).max(least);
    (along * speed - velocity) / 40.0
}

/// Remembers a flight from its take-off to its landing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Steerer {
    landing: Option<Vec3>,
    /// While it goes back for another run-up: where to, and until when.
    backing: Option<(Vec3, u32)>,
}

impl Steerer {
    pub fn is_in_flight(&self) -> bool {
        self.landing.is_some()
    }

    pub fn steer(
        &mut self,
        route: &Route,
        (body, view, time_ms): (&Body, Angles, u32),
        sim: &Simulator,
    ) -> Steering {
        let is_dive = |leg: &Leg| leg.kind == EdgeKind::Swim && is_wet(leg.to, sim);
        let leg = route.legs().find(|leg| !is_dive(leg));
        if is_supported(body) || body.on_ladder {
            self.landing = None;
        } else if self.landing.is_none() {
            // A hop that happens to reach the brink is no leap, unless it lands.
            let is_valid = |leg: &Leg| {
                let flight = Steering::pushing(fly_to(leg.to, body, sim));
                !sim.is_over_harm(leg.from, leg.to) || lands(flight, leg.to, *body, view, sim)
            };
            let launched = leg.filter(|leg| is_launched(leg, body, sim));
            self.landing = launched
                .filter(|leg| leg.kind == EdgeKind::Push || is_valid(leg))
                .map(|leg| leg.to);
        }
        self.backing.take_if(|it| time_ms >= it.1 || it.0.distance(body.origin) < 12.0);
        let mut steering = along(route, body, view, sim);
        let near = |reach: f32| leg.filter(|leg| leg.distance < reach);
        match (self.landing, near(RUN_UP), near(LOOK_AHEAD)) {
            (Some(landing), ..) => steering.push = fly_to(landing, body, sim),
            (_, Some(leg @ Leg { kind: EdgeKind::Jump, .. }), _) if body.on_ground => {
                let leap = self.take_off(&leg, steering.push, (body, view, time_ms), sim);
                steering = Steering { gaze: steering.gaze, ..leap };
            }
            (_, _, Some(leg)) => approach(&leg, body, sim, &mut steering),
            _ => {}
        }
        steering
    }

    /// Jumps at the first moment at which that lands, and goes back if the brink comes before.
    fn take_off(
        &mut self,
        leg: &Leg,
        onward: Vec2,
        (body, view, time_ms): (&Body, Angles, u32),
        sim: &Simulator,
    ) -> Steering {
        let leap = Steering { vertical: Vertical::Up, ..Steering::pushing(head_for(leg.to, body)) };
        // The view turns in flight, and the keys with it. Over lava a leap must land however it does.
        let lands_askew = |yaw: f32| {
            let slower = Body { velocity: body.velocity * 0.96, ..*body };
            lands(leap, leg.to, slower, view.turned(Angles::new(0.0, yaw)), sim)
        };
        if lands(leap, leg.to, *body, view, sim)
            && (!sim.is_over_harm(leg.from, leg.to) || [-15.0, 15.0].into_iter().all(lands_askew))
        {
            (self.landing, self.backing) = (Some(leg.to), None);
            return leap;
        }
        let run = Steering::pushing(if leg.distance < 20.0 { leap.push } else { onward });
        let is_held_up = leg.distance < 20.0 && is_blocked(run, *body, view, sim);
        if self.backing.is_none() && (is_held_up || falls(run, *body, view, sim)) {
            self.backing = Some((leg.start, time_ms + BACKING_MS));
        }
        self.backing.map_or(run, |(point, _)| Steering::pushing(head_for(point, body)))
    }
}

fn is_wet(point: Vec3, sim: &Simulator) -> bool {
    sim.space.world.contents(point) == Contents::Water
}

/// Swimming, or bobbing at the surface.
pub(super) fn is_afloat(body: &Body) -> bool {
    body.water_level > u8::from(body.on_ground)
}

fn is_launched(leg: &Leg, body: &Body, sim: &Simulator) -> bool {
    let game = sim.space.world.game();
    match leg.kind {
        EdgeKind::Jump | EdgeKind::Drop => leg.distance == 0.0,
        EdgeKind::Push => {
            leg.distance < RUN_UP
                && (body.velocity.z > game.spec().jump_speed
                    || body.speed() > 1.6 * game.run_speed())
        }
        _ => false,
    }
}

/// On foot or swimming, toward the farthest of the next points that nothing hides.
fn along(route: &Route, body: &Body, view: Angles, sim: &Simulator) -> Steering {
    let points = [LOOK_AHEAD, 24.0, 0.0].map(|distance| route.ahead(distance));
    let is_open = |&point: &Vec3| {
        let level =
            if body.is_swimming() { point } else { point.with_z(point.z.max(body.origin.z)) };
        body.crouched || is_free(sim.space.world.into(), body.origin, level)
    };
    let is_worth = |point: &Vec3| point.distance(body.origin) > 6.0;
    let point = points.into_iter().filter(is_worth).find(is_open).unwrap_or(points[0]);
    let sight = if body.is_swimming() { point } else { route.ahead(2.0 * LOOK_AHEAD) };
    let is_there = route.to_goal().is_some_and(|rest| rest < 24.0)
        && (points[0] - body.origin).truncate().length() < 10.0;
    let vertical = match point.z - body.origin.z {
        _ if !body.is_swimming() => Vertical::Level,
        ..-6.0 => Vertical::Down,
        6.0.. => Vertical::Up,
        _ => Vertical::Level,
    };
    Steering {
        push: if is_there { brake(body) * 0.5 } else { head_for(point, body) },
        vertical,
        gaze: facing(sight - body.origin).unwrap_or(Angles::new(0.0, view.yaw)),
        needs_gaze: is_afloat(body),
    }
}

/// Off the line, the straight way back to it may cross a pit. It then heads for a nearer part, or one behind.
pub(super) fn keep_footing(route: &Route, body: &Body, space: Space, steering: &mut Steering) {
    if !body.on_ground || route.legs().next().is_some_and(|leg| leg.distance < RUN_UP) {
        return;
    }
    let points = [LOOK_AHEAD, 24.0, 0.0, -32.0].map(|distance| route.ahead(distance));
    let is_safe =
        |&point: &Vec3| point.distance(body.origin) > 6.0 && is_walkable(space, body.origin, point);
    let is_near_goal = route.to_goal().is_some_and(|rest| rest < LOOK_AHEAD);
    if let Some(point) = points.into_iter().find(is_safe).filter(|_| !is_near_goal) {
        steering.push = head_for(point, body);
    }
}

fn facing(way: Vec3) -> Option<Angles> {
    (way.truncate().length() >= 8.0).then(|| Angles::along(way.with_z(0.0)))
}

/// What the last stretch before an edge that is not walked asks for.
fn approach(leg: &Leg, body: &Body, sim: &Simulator, steering: &mut Steering) {
    let (world, across) = (sim.space.world, (leg.to - leg.from).with_z(0.0));
    match leg.kind {
        EdgeKind::Crouch => steering.vertical = Vertical::Down,
        EdgeKind::Push => steering.push = head_for(leg.from, body).normalize_or_zero(),
        EdgeKind::Ladder => {
            let is_at_it =
                (leg.from - body.origin).truncate().length() < 24.0 || leg.distance == 0.0;
            if is_at_it && body.origin.z < leg.to.z {
                let rung = leg.from + across.normalize_or_zero() * 24.0;
                steering.push = (rung - body.origin).truncate().normalize_or_zero();
            }
            steering.vertical = if body.on_ladder { Vertical::Up } else { steering.vertical };
            (steering.gaze, steering.needs_gaze) = (facing(across).unwrap_or(steering.gaze), true);
        }
        EdgeKind::Swim if leg.distance < 32.0 => {
            steering.push = (leg.to - body.origin).truncate().normalize_or_zero();
            steering.vertical = if body.is_swimming() { Vertical::Up } else { Vertical::Level };
            steering.gaze = facing(leg.to - body.origin).unwrap_or(steering.gaze);
        }
        // No faster than carries it to the landing.
        EdgeKind::Drop if body.on_ground && leg.distance < 32.0 => {
            let fall = flight_s(&Body::at(leg.from), leg.to, world.game().physics().gravity);
            let speed = fall.map_or(SPEED, |it| ((across.length() + 48.0) / it).max(140.0));
            let onward = (leg.from - leg.start).truncate().normalize_or(across.truncate());
            let point = leg.from + onward.normalize_or_zero().extend(0.0) * 24.0;
            if leg.distance > 0.0 || !is_beyond(point, leg, body) {
                steering.push = head_for(point, body);
            }
            if body.speed() > speed {
                steering.push = Vec2::ZERO;
            }
        }
        _ => {}
    }
}

fn is_beyond(point: Vec3, leg: &Leg, body: &Body) -> bool {
    (point - body.origin).truncate().dot((point - leg.from).truncate()) < 8.0 * 24.0
}

/// Whether the jump, begun now and a little slower, ends where `landing` is a few steps away.
fn lands(
    mut steering: Steering,
    landing: Vec3,
    mut body: Body,
    view: Angles,
    sim: &Simulator,
) -> bool {
    body.velocity *= 0.97;
    for step in 0..LONGEST_FLIGHT {
        if step > 0 && step % 2 == 0 {
            steering = Steering::pushing(fly_to(landing, &body, sim));
        }
        let command = steering.step(&body, view);
        let tick = sim.step(&mut body, &command);
        if tick.harmful || tick.carried.is_some() {
            return false;
        }
        if step > 0 && is_supported(&body) {
            return step > 2 && is_at(landing, 160.0, &body, sim);
        }
    }
    false
}

fn falls(run: Steering, mut body: Body, view: Angles, sim: &Simulator) -> bool {
    let start = body.origin;
    for step in 0..5 {
        let steering = if step < 2 { run } else { Steering::pushing(brake(&body) * 4.0) };
        let command = steering.step(&body, view);
        sim.step(&mut body, &command);
        if step == 1 && !body.on_ground {
            break;
        }
    }
    let floor = body.origin.with_z(start.z - 2.0 * sim.space.world.game().spec().step_height);
    !body.on_ground && sim.space.trace(Hull::Player, body.origin, floor).fraction >= 1.0
}

fn is_blocked(run: Steering, mut body: Body, view: Angles, sim: &Simulator) -> bool {
    let (start, command) = (body.origin, run.step(&body, view));
    for _ in 0..2 {
        sim.step(&mut body, &command);
    }
    body.origin.distance(start) < 1.0
}

fn is_at(point: Vec3, reach: f32, body: &Body, sim: &Simulator) -> bool {
    let offset = point - body.origin;
    let is_easy = |kind| matches!(kind, EdgeKind::Walk | EdgeKind::Swim | EdgeKind::Crouch);
    offset.length() < reach
        && (offset.length() < 8.0 || way(sim.space, body.origin, point).is_some_and(is_easy))
}

/// Whether steering gets a player from a standstill at the route's start to `end`, whichever way they look.
/// With some `leeway`, also from that far to either side of the start, or as far as there is room.
pub(crate) fn is_followable(route: &Route, end: Vec3, leeway: f32, sim: &Simulator) -> bool {
    let start = route.ahead(0.0);
    let aside = (route.ahead(LOOK_AHEAD) - start).truncate().normalize_or_zero().perp().extend(0.0);
    let beside = |side: f32| {
        let place = sim.space.trace(Hull::Player, start, start + aside * side * leeway).end;
        if is_supported(&sim.body_at(place)) { place } else { start }
    };
    let starts = [(start, 0.0), (beside(1.0), 20.0), (beside(-1.0), -20.0)];
    starts.into_iter().all(|(start, askew)| trial(route.clone(), [start, end], askew, sim))
}

fn trial(mut route: Route, [start, end]: [Vec3; 2], askew: f32, sim: &Simulator) -> bool {
    let (mut body, mut steerer) = (sim.body_at(start), Steerer::default());
    let leg = route.legs().next().unwrap_or(Leg::walk(body.origin, end));
    let mut view = facing(leg.from - body.origin).or(facing(end - body.origin)).unwrap_or_default();
    view.yaw += askew;
    let reach = if matches!(leg.kind, EdgeKind::Jump | EdgeKind::Push) { 96.0 } else { 32.0 };
    let patience_ms = if leg.kind == EdgeKind::Push { 8000 } else { 1500 };
    let limit_ms = patience_ms + (body.origin.distance(end).min(1000.0) * 10.0) as u32;
    for time_ms in (0..limit_ms).step_by(2 * usize::from(STEP_MS)) {
        route.locate(body.origin);
        let steering = steerer.steer(&route, (&body, view, time_ms), sim);
        view = if steering.needs_gaze { view.lerp(steering.gaze, 0.6) } else { view };
        for _ in 0..2 {
            let command = steering.step(&body, view);
            let tick = sim.step(&mut body, &command);
            match tick.carried {
                _ if tick.harmful => return false,
                Some(Carried::Teleported { .. }) => {
                    return leg.kind == EdgeKind::Teleport && body.origin.distance(end) < 64.0;
                }
                Some(Carried::Pushed) if leg.kind != EdgeKind::Push => return false,
                None if is_supported(&body) && is_at(end, reach, &body, sim) => return true,
                _ => {}
            }
        }
    }
    false
}
