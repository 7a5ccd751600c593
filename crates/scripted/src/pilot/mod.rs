//! Following a route with ordinary keys.

mod course;
mod drive;

use super::graph::{CELL, Routes, Way};
use super::keys::Keys;
use super::survey::survey;
use super::terrain::{STEP_HEIGHT, Terrain, is_supported};
use fragmime_core::{Angles, Body, Observation, Vec2, Vec3};
use fragmime_world::{Hull, MoverKind, Solid, Space, World};
use std::collections::BTreeSet;

/// The time for which it may stay on one spot before it tries something else.
const STUCK_MS: u32 = 900;
const STUCK_AT_MOVER_MS: u32 = 6000;
/// A landing slower than this is the end of a climb, not of a leap.
const CLIMBING_SPEED: f32 = 150.0;
const ESCAPE_MS: u32 = 350;

pub(super) struct Pilot<'a> {
    /// The map with its doors open.
    passable: Terrain<'a>,
    /// The movers as they were last seen.
    solids: Vec<Solid>,
    routes: Routes,
    node: Option<usize>,
    leg: Option<Leg>,
    keys: Keys,
    /// Where it last made headway, and when.
    progress: Option<(Vec3, u32)>,
    /// The edges that it has set out on since.
    tried: BTreeSet<usize>,
    escape_until_ms: u32,
    last_breath_ms: u32,
}

/// A part of the way that is seen through to its end once it is begun.
#[derive(Clone, Copy)]
struct Leg {
    way: Way,
    target: Vec3,
    heading: Vec2,
    /// The edge to blame if it goes wrong.
    edge: Option<usize>,
    deadline_ms: u32,
    left_ground: bool,
}

impl Leg {
    /// It never turns back for a target that it has passed, or been pushed away from.
    fn direction_in_flight(&self, body: &Body) -> Vec2 {
        let way = (self.target - body.origin).truncate().normalize_or_zero();
        let onward =
            if body.speed() > 100.0 { body.velocity.truncate().normalize() } else { self.heading };
        if way.dot(onward) > 0.7 { way } else { onward }
    }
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
            tried: BTreeSet::new(),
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
        self.tried.clear();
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
        let is_wet = self.passable.world.contents(foot).is_liquid();
        let places = if is_wet { [body.origin, foot] } else { [foot, body.origin] };
        self.node = places.into_iter().find_map(|place| self.routes.graph.nearest(place));
        if body.water_level < 3 {
            self.last_breath_ms = seen.time_ms;
        }
        let ended = self.leg.take_if(|leg| {
            leg.left_ground |= !is_supported(body);
            match leg.way {
                Way::Lift => body.origin.z > leg.target.z - STEP_HEIGHT / 2.0,
                _ => leg.left_ground && is_supported(body),
            }
        });
        let fell_short =
            |leg: &Leg| leg.way == Way::Jump && body.origin.z < leg.target.z - 2.0 * STEP_HEIGHT;
        if let Some(edge) = ended.filter(fell_short).and_then(|leg| leg.edge) {
            self.routes.penalise(edge);
        }
    }

    fn notice_failure(&mut self, seen: &Observation, goal: usize) {
        let (now_ms, origin) = (seen.time_ms, seen.body.origin);
        let late = self.leg.take_if(|leg| now_ms > leg.deadline_ms && !leg.left_ground);
        if let Some(edge) = late.and_then(|leg| leg.edge) {
            self.routes.penalise(edge);
        }
        let (place, since_ms) = *self.progress.get_or_insert((origin, now_ms));
        let movers = self.passable.world.layout().movers.iter();
        let mut awaited =
            movers.filter(|it| it.stops.len() > 1 && (it.zone.is_some() || it.shootable));
        let is_waiting =
            awaited.any(|it| it.bounds.grown(Vec3::new(4.0, 4.0, 12.0) * CELL).contains(origin));
        let headway = if seen.body.is_swimming() { CELL } else { 2.0 * CELL };
        let patience_ms = if is_waiting { STUCK_AT_MOVER_MS } else { STUCK_MS };
        let next = self.node.and_then(|node| self.routes.path(goal, node).next());
        self.tried.extend(next.map(|(index, _)| index));
        if place.truncate().distance(origin.truncate()) > headway
            || (place.z - origin.z).abs() > 3.0 * CELL
        {
            self.progress = None;
            self.tried.clear();
        } else if seen.body.speed() < CLIMBING_SPEED && now_ms - since_ms > patience_ms {
            for edge in std::mem::take(&mut self.tried) {
                self.routes.penalise(edge);
            }
            (self.leg, self.progress, self.escape_until_ms) = (None, None, now_ms + ESCAPE_MS);
        }
    }
}
