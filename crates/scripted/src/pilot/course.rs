//! Where to head and where to look.

use super::{Course, Leg, Pilot, STUCK_AT_MOVER_MS, STUCK_MS};
use crate::graph::{CELL, Edge, Way};
use crate::terrain::{STEP_HEIGHT, is_supported};
use fragmime_core::{Angles, Body, Observation, Vec3};
use fragmime_world::{Hull, Mover, Solid};

/// How many edges ahead it steers for, and looks.
const STEER_EDGES: usize = 5;
const GAZE_EDGES: usize = 8;

impl Pilot<'_> {
    pub fn course(&mut self, seen: &Observation, goal: Option<usize>) -> Course {
        let origin = seen.body.origin;
        let ahead = origin + seen.view.heading().extend(0.0) * 2.0 * CELL;
        let (mut target, mut sight, mut obstacle) = (ahead, ahead, None);
        if let Some(goal) = goal {
            self.notice_failure(seen, goal);
            self.routes.refresh(goal);
        }
        let route = goal.zip(self.node);
        if let Some((door, is_shut)) = route.and_then(|(goal, node)| self.gate(origin, goal, node))
        {
            self.leg.take_if(|leg| !leg.left_ground);
            (target, sight, obstacle) = (origin, door, is_shut.then_some(door));
        } else if let Some((goal, node)) = route {
            if self.leg.is_none() && is_supported(&seen.body) {
                self.leg =
                    self.routes.path(goal, node).next().and_then(|edge| self.begin(seen, edge));
            }
            target = self.pursue(&seen.body, goal, node);
            sight = self.waypoints(goal, node).take(GAZE_EDGES).last().unwrap_or(target);
            target = self.clear_of_lifts(seen, goal, node).unwrap_or(target);
        }
        if let Some(leg) = self.leg {
            target = leg.target;
            sight = if leg.way == Way::Lift { ahead } else { target };
        }
        // The leap out of water follows the view.
        let gaze = gaze(seen, if seen.body.is_swimming() { target } else { sight });
        Course { goal, target, gaze, obstacle }
    }

    fn begin(&self, seen: &Observation, (index, edge): (usize, Edge)) -> Option<Leg> {
        let [from, to] = [edge.from, edge.to].map(|node| self.routes.graph.nodes[node].origin);
        let target = match edge.way {
            Way::Walk => return None,
            Way::Teleport => self.entrance(edge),
            // Where it lands may lie round a corner, or back under the ledge.
            Way::Fall => {
                let distance = (to - from).truncate().length().max(2.0 * CELL);
                (from.truncate() + edge.heading * distance).extend(to.z)
            }
            Way::Jump | Way::Lift => to,
        };
        let wait_ms = if edge.way == Way::Lift { STUCK_AT_MOVER_MS } else { STUCK_MS };
        let deadline_ms = seen.time_ms + wait_ms;
        Some(Leg {
            way: edge.way,
            target,
            heading: edge.heading,
            edge: Some(index),
            deadline_ms,
            left_ground: false,
        })
    }

    fn entrance(&self, edge: Edge) -> Vec3 {
        let ahead = self.routes.graph.nodes[edge.from].origin + edge.heading.extend(0.0) * CELL;
        let centres = self.passable.world.layout().teleporters.iter().map(|it| it.bounds.centre());
        centres.min_by_key(|centre| centre.distance(ahead) as u32).unwrap_or(ahead)
    }

    /// The places ahead, as far as they are reached on foot.
    fn waypoints(&self, goal: usize, node: usize) -> impl Iterator<Item = Vec3> {
        let walks = self.routes.path(goal, node).take_while(|(_, edge)| edge.way == Way::Walk);
        walks.map(|(_, edge)| self.routes.graph.nodes[edge.to].origin)
    }

    /// The furthest of the next places that lies straight ahead.
    fn pursue(&self, body: &Body, goal: usize, node: usize) -> Vec3 {
        let (origin, here) = (body.origin, self.routes.graph.nodes[node].origin);
        let mut places = self.waypoints(goal, node).take(STEER_EDGES);
        let Some(first) = places.next() else {
            return match self.routes.path(goal, node).next() {
                Some((_, edge)) => here + edge.heading.extend(0.0) * CELL,
                None => self.routes.spots[goal],
            };
        };
        // Caught on a corner, it goes back to where the way on is known to work.
        let is_caught = body.on_ground && body.speed() < 100.0 && origin.distance(here) > 12.0;
        let next = if is_caught && !self.is_walkable(origin, first) { here } else { first };
        places.filter(|&place| self.is_walkable(origin, place)).last().unwrap_or(next)
    }

    pub(super) fn is_walkable(&self, from: Vec3, to: Vec3) -> bool {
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

    /// A door in the way that opens when shot: where it is nearest, and whether it is still shut.
    fn gate(&self, origin: Vec3, goal: usize, node: usize) -> Option<(Vec3, bool)> {
        let (nodes, layout) = (&self.routes.graph.nodes, self.passable.world.layout());
        let edges = self.routes.path(goal, node).take(3).take_while(|it| it.1.way != Way::Teleport);
        let lines = edges.flat_map(|(_, edge)| {
            // Across, then down, as it may be a hatch.
            let (from, to) = (nodes[edge.from].origin, nodes[edge.to].origin);
            let top = from.z.max(to.z) + 1.0;
            [[from.with_z(top), to.with_z(top)], [to.with_z(top), to]]
        });
        let mut hits =
            lines.filter_map(|[from, to]| self.space().trace_hit(Hull::Player, from, to).1);
        let row = hits.find(|&row| {
            layout.movers[row].shootable && self.solids[row] != self.passable.solids[row]
        })?;
        let Mover { model, bounds, ref stops, .. } = layout.movers[row];
        let inside = bounds.moved(stops[0].offset).grown(-bounds.size() / 4.0);
        let is_shut = self.solids[row] == Solid::Model { model, offset: stops[0].offset };
        let nearest = origin.max(inside.min).min(inside.max);
        (nearest.distance(origin) < 4.0 * CELL).then_some((nearest, is_shut))
    }
}

/// Towards the place, but fairly level.
fn gaze(seen: &Observation, place: Vec3) -> Angles {
    let way = place - seen.body.origin;
    if way.truncate().length() < CELL / 3.0 {
        return Angles::new(0.0, seen.view.yaw);
    }
    let Angles { pitch, yaw } = Angles::along(way);
    Angles::new((pitch / 2.0).clamp(-20.0, 20.0), yaw)
}
