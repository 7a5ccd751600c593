//! Following a route with ordinary keys.

use super::graph::{CELL, Edge, Routes, Way};
use super::keys::{KEY_SPEED, Keys};
use super::survey::survey;
use super::terrain::{STEP_HEIGHT, Terrain, is_supported};
use crate::movement::Carried;
use fragmime_core::{Angles, Body, Command, Observation, TICK_MS, Vec2, Vec3};
use fragmime_world::{Hull, MoverKind, Solid, Space, World};

/// How many edges ahead it steers for, and looks.
const STEER_EDGES: usize = 5;
const GAZE_EDGES: usize = 8;
const LONGEST_FLIGHT_TICKS: u32 = 150;
/// The time for which it may stay on one spot before it tries something else.
const STUCK_MS: u32 = 900;
const STUCK_AT_MOVER_MS: u32 = 6000;
const ESCAPE_MS: u32 = 350;
/// When it heads for the surface, well before its air runs out.
const BREATH_MS: u32 = 8000;

pub(super) struct Pilot<'a> {
    /// The map with its doors open, and as it was last seen.
    passable: Terrain<'a>,
    solids: Vec<Solid>,
    routes: Routes,
    node: Option<usize>,
    leg: Option<Leg>,
    keys: Keys,
    /// Where it last made headway, and when.
    progress: Option<(Vec3, u32)>,
    escape_until_ms: u32,
    last_breath_ms: u32,
}

/// A part of the way that is seen through to its end once it is begun.
#[derive(Clone, Copy)]
struct Leg {
    way: Way,
    target: Vec3,
    /// The edge to blame if it is not over in time.
    edge: Option<usize>,
    deadline_ms: u32,
    left_ground: bool,
}

pub(super) struct Course {
    goal: Option<usize>,
    target: Vec3,
    pub gaze: Angles,
    /// A door in the way that opens when shot.
    pub obstacle: Option<Vec3>,
}

#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub hops: bool,
    pub dodge_degrees: Option<f32>,
}

impl<'a> Pilot<'a> {
    pub fn new(world: &'a World) -> Self {
        Self {
            passable: Terrain::passable(world),
            solids: Vec::new(),
            routes: Routes::new(survey(world), world),
            node: None,
            leg: None,
            keys: Keys::default(),
            progress: None,
            escape_until_ms: 0,
            last_breath_ms: 0,
        }
    }

    pub fn routes(&self) -> &Routes {
        &self.routes
    }

    /// Where it is, unless it is busy with a leg.
    pub fn node(&self) -> Option<usize> {
        self.node.filter(|_| self.leg.is_none())
    }

    pub fn space(&self) -> Space<'_> {
        Space { world: self.passable.world, solids: &self.solids }
    }

    pub fn relocate(&mut self) {
        (self.leg, self.progress) = (None, None);
    }

    pub fn locate(&mut self, seen: &Observation) {
        let (body, layout) = (&seen.body, self.passable.world.layout());
        self.solids = layout.solids(&seen.mover_offsets);
        for (row, (mover, &offset)) in layout.movers.iter().zip(&seen.mover_offsets).enumerate() {
            if mover.kind == MoverKind::Lift {
                self.passable.place(row, offset);
            }
        }
        let fall = if is_supported(body) { 0.0 } else { 16.0 * CELL };
        let foot = self.space().trace(Hull::Player, body.origin, body.origin - Vec3::Z * fall).end;
        self.node = self.routes.graph.nearest(foot).or(self.routes.graph.nearest(body.origin));
        if body.water_level < 3 {
            self.last_breath_ms = seen.time_ms;
        }
        self.leg.take_if(|leg| {
            leg.left_ground |= !is_supported(body);
            match leg.way {
                Way::Lift => body.origin.z > leg.target.z - STEP_HEIGHT / 2.0,
                _ => leg.left_ground && is_supported(body),
            }
        });
    }

    pub fn course(&mut self, seen: &Observation, goal: Option<usize>) -> Course {
        let origin = seen.body.origin;
        let ahead = origin + seen.view.heading().extend(0.0) * 2.0 * CELL;
        let (mut target, mut sight) = (ahead, ahead);
        if let Some(goal) = goal {
            self.notice_failure(seen, goal);
        }
        if let Some((goal, node)) = goal.zip(self.node) {
            if self.leg.is_none() && is_supported(&seen.body) {
                self.leg =
                    self.routes.path(goal, node).next().and_then(|edge| self.begin(seen, edge));
            }
            target = self.pursue(origin, goal, node);
            sight = self.waypoints(goal, node).take(GAZE_EDGES).last().unwrap_or(target);
            target = self.clear_of_lifts(seen, goal, node).unwrap_or(target);
        }
        if let Some(leg) = self.leg {
            target = leg.target;
            sight = if leg.way == Way::Lift { ahead } else { target };
        }
        // Swimming follows the view, and so does the leap out of water.
        let way = if seen.body.is_swimming() { target } else { sight } - origin;
        let gaze = Angles::along(way);
        let gaze = match way.truncate().length() {
            ..12.0 => Angles::new(0.0, seen.view.yaw),
            _ => Angles::new((gaze.pitch / 2.0).clamp(-20.0, 20.0), gaze.yaw),
        };
        Course { goal, target, gaze, obstacle: self.obstacle(origin, target) }
    }

    fn begin(&self, seen: &Observation, (index, edge): (usize, Edge)) -> Option<Leg> {
        let nodes = &self.routes.graph.nodes;
        let target = match edge.way {
            Way::Walk => return None,
            Way::Teleport => self.entrance(edge),
            // A push is entered first; a plain fall leads straight on.
            Way::Fall => {
                let distance =
                    nodes[edge.from].origin.truncate().distance(nodes[edge.to].origin.truncate());
                nodes[edge.from].origin + edge.heading.extend(0.0) * distance.max(2.0 * CELL)
            }
            Way::Jump | Way::Lift => nodes[edge.to].origin,
        };
        let wait_ms = if edge.way == Way::Lift { STUCK_AT_MOVER_MS } else { STUCK_MS };
        let deadline_ms = seen.time_ms + wait_ms;
        Some(Leg { way: edge.way, target, edge: Some(index), deadline_ms, left_ground: false })
    }

    fn entrance(&self, edge: Edge) -> Vec3 {
        self.routes.graph.nodes[edge.from].origin + edge.heading.extend(0.0) * 3.0 * CELL
    }

    /// The places ahead, as far as they are reached on foot.
    fn waypoints(&self, goal: usize, node: usize) -> impl Iterator<Item = Vec3> {
        let walks = self.routes.path(goal, node).take_while(|(_, edge)| edge.way == Way::Walk);
        walks.map(|(_, edge)| self.routes.graph.nodes[edge.to].origin)
    }

    /// The furthest of the next places that lies straight ahead.
    fn pursue(&self, origin: Vec3, goal: usize, node: usize) -> Vec3 {
        let mut places = self.waypoints(goal, node).take(STEER_EDGES);
        let Some(first) = places.next() else {
            let (world, here) = (self.passable.world, self.routes.graph.nodes[node].origin);
            let item = world.layout().items[goal];
            return match self.routes.path(goal, node).next() {
                Some((_, edge)) => here + edge.heading.extend(0.0) * CELL,
                None => item.origin + world.game().item(item.kind).touch.centre(),
            };
        };
        places.filter(|&place| self.is_walkable(origin, place)).last().unwrap_or(first)
    }

    fn is_walkable(&self, from: Vec3, to: Vec3) -> bool {
        let lift = Vec3::Z * STEP_HEIGHT;
        let strides = (2.0 * from.distance(to) / CELL).ceil();
        let mut places = (1..=strides as u32).map(|stride| from.lerp(to, stride as f32 / strides));
        self.passable.space().trace(Hull::Player, from + lift, to + lift).fraction == 1.0
            && places.all(|place| self.routes.graph.ground_at(place).is_some())
    }

    /// Where to wait if the way leads onto a lift that is not down. Under it, it would stay up.
    fn clear_of_lifts(&self, seen: &Observation, goal: usize, node: usize) -> Option<Vec3> {
        let (nodes, origin) = (&self.routes.graph.nodes, seen.body.origin);
        let mut ahead = self.routes.path(goal, node).take(3);
        let (row, _) = ahead.find_map(|(_, edge)| nodes[edge.to].lift)?;
        let mover = &self.passable.world.layout().movers[row];
        let offset = *seen.mover_offsets.get(row)?;
        let feet = origin.z + self.passable.world.game().player_box().min.z;
        if mover.bounds.max.z + offset.z <= feet + STEP_HEIGHT {
            return None;
        }
        let is_close = mover.bounds.grown(Vec3::new(CELL, CELL, f32::MAX)).contains(origin);
        let away = (origin - mover.bounds.centre()).with_z(0.0).normalize_or(Vec3::X);
        Some(if is_close { origin + away * CELL } else { origin })
    }

    fn obstacle(&self, origin: Vec3, target: Vec3) -> Option<Vec3> {
        let (trace, row) = self.space().trace_hit(Hull::Player, origin, target);
        let mover = &self.passable.world.layout().movers[row?];
        let shut = mover.bounds.moved(mover.stops[0].offset);
        let is_shut =
            self.solids[row?] == Solid::Model { model: mover.model, offset: mover.stops[0].offset };
        (mover.shootable && is_shut).then(|| trace.end.max(shut.min).min(shut.max))
    }

    fn notice_failure(&mut self, seen: &Observation, goal: usize) {
        let (now_ms, origin) = (seen.time_ms, seen.body.origin);
        let late = self.leg.take_if(|leg| now_ms > leg.deadline_ms && !leg.left_ground);
        if let Some(edge) = late.and_then(|leg| leg.edge) {
            self.routes.penalise(goal, edge);
        }
        let (place, since_ms) = *self.progress.get_or_insert((origin, now_ms));
        let movers = self.passable.world.layout().movers.iter();
        let mut awaited =
            movers.filter(|it| it.stops.len() > 1 && (it.zone.is_some() || it.shootable));
        let is_waiting =
            awaited.any(|it| it.bounds.grown(Vec3::new(4.0, 4.0, 12.0) * CELL).contains(origin));
        if place.distance(origin) > 2.0 * CELL {
            self.progress = None;
        } else if now_ms - since_ms > if is_waiting { STUCK_AT_MOVER_MS } else { STUCK_MS } {
            if let Some((edge, _)) = self.node.and_then(|node| self.routes.path(goal, node).next())
            {
                self.routes.penalise(goal, edge);
            }
            (self.leg, self.progress, self.escape_until_ms) = (None, None, now_ms + ESCAPE_MS);
        }
    }

    /// The keys for this tick.
    pub fn drive(
        &mut self,
        seen: &Observation,
        view: Angles,
        course: &Course,
        manner: Manner,
    ) -> Command {
        let body = &seen.body;
        let direction = self.direction(seen, course, manner);
        self.keys = self.keys.steer(body, view, direction);
        let mut command = self.keys.command(view);
        if body.water_level > 0 {
            command.up = self.stroke(seen, course.target);
        }
        if body.on_ground && !body.jump_held {
            if let Some(leg) = self.take_off(seen, view, course, manner, direction) {
                (self.leg, command.jump) = (Some(leg), true);
            } else if self.is_reckless(body, &command) {
                self.keys = self.keys.steer(body, view, Vec2::ZERO);
                command = self.keys.command(view);
            } else {
                command.jump = seen.time_ms < self.escape_until_ms && self.node.is_none();
            }
        }
        command
    }

    fn direction(&self, seen: &Observation, course: &Course, manner: Manner) -> Vec2 {
        let (body, way) = (&seen.body, (course.target - seen.body.origin).truncate());
        let direction = if way.length() < 10.0 { Vec2::ZERO } else { way.normalize() };
        if self.leg.is_some_and(|leg| leg.left_ground) {
            // In flight it never turns back for a target that it has passed, or been pushed from.
            let onward = body.velocity.truncate().normalize_or_zero();
            return if body.speed() > 100.0 && onward.dot(direction) < 0.7 {
                onward
            } else {
                direction
            };
        }
        if seen.time_ms < self.escape_until_ms {
            // Another way each time.
            return Vec2::from_angle(self.escape_until_ms as f32);
        }
        let dodge = manner.dodge_degrees.filter(|_| self.leg.is_none());
        let dodge = dodge.map(|degrees| Vec2::from_angle(degrees.to_radians()).rotate(direction));
        let has_room =
            |way: &Vec2| self.is_walkable(body.origin, body.origin + way.extend(0.0) * 2.0 * CELL);
        dodge.filter(has_room).unwrap_or(direction)
    }

    fn stroke(&self, seen: &Observation, target: Vec3) -> i16 {
        let needs_air = seen.time_ms - self.last_breath_ms > BREATH_MS || self.node.is_none();
        let afloat = !self.passable.world.contents(target + Vec3::Z * 1.5 * CELL).is_liquid();
        match target.z - seen.body.origin.z {
            _ if needs_air || afloat => KEY_SPEED,
            ..-8.0 => -KEY_SPEED,
            8.0.. => KEY_SPEED,
            _ => 0,
        }
    }

    /// A jump, if one is wanted and would land further along the way.
    fn take_off(
        &self,
        seen: &Observation,
        view: Angles,
        course: &Course,
        manner: Manner,
        direction: Vec2,
    ) -> Option<Leg> {
        let (goal, body) = (course.goal?, &seen.body);
        let remaining_ms =
            |origin| self.routes.remaining_ms(goal, self.routes.graph.nearest(origin)?);
        let (target, allowed_ms) = match self.leg {
            Some(leg @ Leg { way: Way::Jump, .. }) => (leg.target, remaining_ms(leg.target)? + 120),
            None if manner.hops && body.speed() > 290.0 => (
                body.origin + direction.extend(0.0) * 8.0 * CELL,
                remaining_ms(body.origin)?.checked_sub(450)?,
            ),
            _ => return None,
        };
        let landing = self.flight(*body, view, target)?;
        let leg = Leg {
            way: Way::Jump,
            target,
            edge: None,
            deadline_ms: seen.time_ms + TICK_MS,
            left_ground: false,
        };
        (remaining_ms(landing.origin)? <= allowed_ms
            && (self.leg.is_some() || landing.speed() > 250.0))
            .then_some(leg)
    }

    /// Where a jump towards the target would come down, if that is safe.
    fn flight(&self, mut body: Body, view: Angles, target: Vec3) -> Option<Body> {
        let mut keys = self.keys;
        let direction = (target - body.origin).truncate().normalize_or_zero();
        for tick in 0..LONGEST_FLIGHT_TICKS {
            let way = (target - body.origin).truncate().normalize_or_zero();
            keys = keys.steer(&body, view, if way.dot(direction) > 0.7 { way } else { direction });
            let tick =
                self.passable.step(&mut body, &Command { jump: tick == 0, ..keys.command(view) });
            if tick.harmful || tick.carried.is_some() {
                return None;
            }
            if is_supported(&body) {
                return (!self
                    .ends_in_harm(body, |body| keys.steer(body, view, Vec2::ZERO).command(view)))
                .then_some(body);
            }
        }
        None
    }

    /// Whether, after this command, it could neither stop nor run on without harm.
    fn is_reckless(&self, body: &Body, command: &Command) -> bool {
        let mut after = *body;
        let is_burning = self.passable.step(&mut after, command).harmful;
        self.passable.step(&mut after, command);
        let brake =
            |body: &Body| self.keys.steer(body, command.view, Vec2::ZERO).command(command.view);
        let means_to_fall = self.leg.is_some_and(|leg| leg.way != Way::Jump);
        !is_burning
            && self.ends_in_harm(after, brake)
            && (!means_to_fall || self.ends_in_harm(after, |_| *command))
    }

    /// Whether harm comes before the body has stopped or landed.
    fn ends_in_harm(&self, mut body: Body, command: impl Fn(&Body) -> Command) -> bool {
        for _ in 0..LONGEST_FLIGHT_TICKS {
            let next = command(&body);
            let tick = self.passable.step(&mut body, &next);
            let is_over = is_supported(&body) && body.speed() < 60.0
                || tick.outcome.landing_speed.is_some()
                || matches!(tick.carried, Some(Carried::Teleported { .. }));
            if tick.harmful || is_over {
                return tick.harmful;
            }
        }
        false
    }
}
