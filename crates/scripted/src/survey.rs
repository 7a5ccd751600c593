//! Building the graph by running, jumping and swimming outwards from the spawns.

use super::graph::{CELL, Edge, Graph, Node, Way};
use super::keys::{KEY_SPEED, RUN_SPEED};
use super::terrain::{STEP_HEIGHT, Terrain, is_leaving_water, is_supported};
use fragmime_arena::Carried;
use fragmime_core::{Angles, Body, Command, Vec2, Vec3};
use fragmime_world::{Hull, World};

/// Several times what a large map needs.
const MAX_NODES: usize = 60_000;
/// A player on the edge of a map is this far outside its bounds at most.
const OUTSKIRTS: f32 = 64.0;
/// Longer than a tick, to save time.
const STRIDE_MS: u8 = 26;
const LONGEST_TRIAL_MS: u32 = 3000;
/// Below full speed, so that only jumps with something to spare are found.
const JUMP_SPEED: i16 = 300;
/// Running down stairs leaves the ground for about this far.
const LONGEST_SKIP: f32 = 4.0 * CELL;
/// What a cell costs for each side on which it has a wall or a drop, and for lying by a hazard.
const CRAMPED_MS: u32 = 25;
const HAZARD_MS: u32 = 150;
/// What anything but a walk costs on top of its time.
const FEAT_MS: u32 = 200;
/// What it costs that a move works only from exactly the right place.
const FRAGILE_MS: u32 = 800;

pub(super) fn survey(world: &World) -> Graph {
    let mut survey = Survey { terrain: Terrain::passable(world), graph: Graph::default() };
    for spawn in &world.layout().spawns {
        if let Ok(landing) = survey.run(Body::at(spawn.origin), spawn.origin, Gait::Run) {
            survey.add(&landing.body);
        }
    }
    let mut tolls_ms = Vec::new();
    while tolls_ms.len() < survey.graph.nodes.len().min(MAX_NODES) {
        tolls_ms.push(survey.explore(tolls_ms.len()));
    }
    for edge in &mut survey.graph.edges {
        edge.cost_ms += tolls_ms.get(edge.to).unwrap_or(&0);
    }
    survey.graph
}

struct Survey<'a> {
    terrain: Terrain<'a>,
    graph: Graph,
}

#[derive(Clone, Copy, PartialEq)]
enum Gait {
    Run,
    /// A cell's run-up and a jump.
    Leap,
}

struct Landing {
    body: Body,
    way: Way,
    cost_ms: u32,
}

#[derive(PartialEq)]
enum Failure {
    Harmed,
    Lost,
}

impl Survey<'_> {
    /// Adds the edges from a node, and tells what passing through it should cost.
    fn explore(&mut self, from: usize) -> u32 {
        let Node { origin, swimming, lift } = self.graph.nodes[from];
        let movers = &self.terrain.world.layout().movers;
        if let Some((lift, stop)) = lift {
            self.terrain.place(lift, movers[lift].stops[stop].offset);
        }
        let centre = ((origin.truncate() / CELL).round() * CELL).extend(origin.z);
        let mut toll_ms = 0;
        for step in (0..9)
            .filter(|&it| it != 4)
            .map(|it| Vec2::new((it % 3 - 1) as f32, (it / 3 - 1) as f32))
        {
            let target = centre + step.extend(0.0) * CELL;
            toll_ms += match self.attempt(from, target, Gait::Run) {
                Ok(Way::Walk) => 0,
                Err(Failure::Harmed) => HAZARD_MS,
                _ => CRAMPED_MS,
            };
            if !swimming && lift.is_none() && self.invites_a_jump(origin, step.normalize()) {
                self.attempt(from, origin + step.normalize().extend(0.0) * CELL, Gait::Leap).ok();
            }
        }
        if swimming {
            for rise in [-CELL, CELL] {
                self.attempt(from, origin + Vec3::Z * rise, Gait::Run).ok();
            }
        }
        if let Some((lift, stop)) = lift {
            self.terrain.place(lift, movers[lift].stops[0].offset);
            if stop == 0 {
                self.ride(from, lift);
            }
        }
        toll_ms
    }

    /// Whether there is a low obstacle or a gap just ahead.
    fn invites_a_jump(&self, origin: Vec3, heading: Vec2) -> bool {
        let (space, ahead) = (self.terrain.space(), heading.extend(0.0) * 2.0 * CELL);
        let reach = |rise: f32| {
            let start = origin + Vec3::Z * rise;
            space.trace(Hull::Player, start, start + ahead)
        };
        let low = reach(STEP_HEIGHT);
        let ground = space.trace(Hull::Player, low.end, low.end - Vec3::Z * 3.0 * STEP_HEIGHT);
        ground.fraction == 1.0 || reach(42.0).fraction > low.fraction + 0.01
    }

    fn ride(&mut self, from: usize, lift: usize) {
        let (world, origin) = (self.terrain.world, self.graph.nodes[from].origin);
        let mover = &world.layout().movers[lift];
        let top = origin + mover.stops[1].offset - mover.stops[0].offset;
        let starts = mover.zone.is_some_and(|zone| zone.grown(Vec3::Z * CELL).contains(origin));
        if starts && world.trace(Hull::Player, origin, top).fraction == 1.0 {
            let to = self.graph.add(Node { origin: top, swimming: false, lift: Some((lift, 1)) });
            let cost_ms = (1000.0 * origin.distance(top) / mover.speed) as u32;
            self.graph.edges.push(Edge { from, to, way: Way::Lift, heading: Vec2::ZERO, cost_ms });
        }
    }

    fn attempt(&mut self, from: usize, target: Vec3, gait: Gait) -> Result<Way, Failure> {
        let Node { origin, swimming, .. } = self.graph.nodes[from];
        let heading = (target - origin).truncate().normalize_or_zero();
        let speed = self.terrain.world.game().run_speed()
            * if swimming || gait == Gait::Leap { 0.6 } else { 1.0 };
        let start = Body { velocity: heading.extend(0.0) * speed, ..Body::at(origin) };
        let Landing { body, way, cost_ms } = self.run(start, target, gait)?;
        // The floor of a damaged map may go on for ever.
        if !self.terrain.world.bounds().grown(Vec3::splat(OUTSKIRTS)).contains(body.origin) {
            return Err(Failure::Lost);
        }
        // A lift may be anywhere by the time that one lands.
        if way != Way::Walk && self.terrain.lift_under(body.origin).is_some() {
            return Err(Failure::Lost);
        }
        // A climb ends on the lip, but a miss there costs nothing.
        let is_far = origin.truncate().distance(body.origin.truncate()) > LONGEST_SKIP;
        if way != Way::Walk && is_far && !self.terrain.is_firm(&body) {
            return Err(Failure::Lost);
        }
        let to = self.add(&body);
        if to == from {
            return Err(Failure::Lost);
        }
        let distance = origin.distance(self.graph.nodes[to].origin);
        let cost_ms =
            if way == Way::Walk { walk_ms(&start, &body, distance) } else { cost_ms + FEAT_MS };
        let is_plain = way == Way::Walk && body.origin.z - origin.z < STEP_HEIGHT / 2.0;
        let is_fragile = !is_plain && !self.bears_error(start, target, gait, body.origin);
        let cost_ms = cost_ms.max(1) + if is_fragile { FRAGILE_MS } else { 0 };
        self.graph.edges.push(Edge { from, to, way, heading, cost_ms });
        Ok(way)
    }

    /// Whether the same move, a little to either side, ends in much the same place.
    fn bears_error(&self, start: Body, target: Vec3, gait: Gait, end: Vec3) -> bool {
        let aside = start.velocity.truncate().normalize_or_zero().perp().extend(0.0) * CELL / 3.0;
        [aside, -aside].into_iter().all(|aside| {
            let origin =
                self.terrain.space().trace(Hull::Player, start.origin, start.origin + aside).end;
            let landing = self.run(Body { origin, ..start }, target + origin - start.origin, gait);
            landing.is_ok_and(|it| {
                it.body.origin.abs_diff_eq(end, CELL)
                    && it.body.origin.z > end.z - STEP_HEIGHT / 2.0
            })
        })
    }

    fn add(&mut self, body: &Body) -> usize {
        let layout = self.terrain.world.layout();
        let lift = self
            .terrain
            .lift_under(body.origin)
            .map(|lift| (lift, usize::from(self.terrain.solids[lift] != layout.solids(&[])[lift])));
        self.graph.add(Node { origin: body.origin, swimming: body.is_swimming(), lift })
    }

    /// Heads for the target, and past it until there is something to stand on or swim in.
    fn run(&self, mut body: Body, target: Vec3, gait: Gait) -> Result<Landing, Failure> {
        self.terrain.settle(&mut body);
        let (start, mut way) = (body.origin, Way::Walk);
        let (mut command, length) = (self.setting_out(&body, target, gait), start.distance(target));
        let along = (target - start).normalize_or_zero();
        for cost_ms in (STRIDE_MS.into()..LONGEST_TRIAL_MS).step_by(STRIDE_MS.into()) {
            let before = body;
            let tick = self.terrain.step(&mut body, &command);
            if tick.harmful {
                return Err(Failure::Harmed);
            }
            match tick.carried {
                Some(_) if gait == Gait::Leap => return Err(Failure::Lost),
                Some(Carried::Teleported { yaw, .. }) => {
                    (way, command.view.yaw) = (Way::Teleport, yaw)
                }
                Some(Carried::Pushed) => (way, command.forward) = (Way::Fall, 0),
                None if is_leaving_water(&body) => way = Way::Fall,
                None => {}
            }
            let arrived = (body.origin - start).dot(along) >= length - 4.0;
            let stopped = (body.origin - before.origin).dot(along) < 0.5 && cost_ms > 100;
            if gait == Gait::Leap && way == Way::Walk && (arrived || stopped || !body.on_ground) {
                (body, way, command.jump) = (before, Way::Jump, true);
            } else if is_supported(&body)
                && tick.carried.is_none()
                && (arrived || stopped || way != Way::Walk)
            {
                let moved = body.origin - start;
                if way == Way::Walk
                    && (moved.z < -2.5 * STEP_HEIGHT || moved.length() > LONGEST_SKIP)
                {
                    way = Way::Fall;
                }
                let damage = self.terrain.world.game().spec().fall_damage;
                let hurts = tick.outcome.landing_speed.is_some_and(|speed| damage(speed) > 0.0);
                return Ok(Landing { body, way, cost_ms: cost_ms + 1000 * u32::from(hurts) });
            }
        }
        Err(Failure::Lost)
    }

    fn setting_out(&self, body: &Body, target: Vec3, gait: Gait) -> Command {
        let way = target - body.origin;
        let speed = if gait == Gait::Leap { JUMP_SPEED } else { KEY_SPEED };
        let forward = if way.truncate() == Vec2::ZERO { 0 } else { speed };
        // Keeping to the surface is what lets a swimmer leap out.
        let afloat = self.terrain.is_afloat(body.origin);
        let up = match way.z {
            ..0.0 => -KEY_SPEED,
            0.0 if !(afloat && body.is_swimming()) => 0,
            _ => KEY_SPEED,
        };
        Command { msec: STRIDE_MS, forward, up, ..Command::idle(Angles::along(way.with_z(0.0))) }
    }
}

fn walk_ms(start: &Body, end: &Body, distance: f32) -> u32 {
    let heading = start.velocity.truncate().normalize_or_zero();
    // A run that was turned aside is harder to repeat.
    let turned_aside = heading.perp_dot((end.origin - start.origin).truncate()).abs() > 4.0;
    let effort = match end.water_level {
        3 => 3.0,
        2 => 2.0,
        _ if turned_aside => 2.0,
        _ => 1.0,
    };
    (effort * 1000.0 * distance / RUN_SPEED) as u32
}
