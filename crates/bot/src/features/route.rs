//! The way ahead.

use super::schema::group;
use super::{Frame, SPEED, fade, saturate};
use crate::memory::Moment;
use crate::strategy::{Purpose, Route};
use fragmime_core::Vec3;
use fragmime_nav::EdgeKind;
use fragmime_world::{Hull, Space};

const DISTANCES: [f32; 4] = [56.0, 128.0, 256.0, 480.0];
const KINDS: usize = 7;

group! {
    Way {
        /// The directions of points some way along the route, and their heights.
        even forward: [f32; DISTANCES.len()],
        odd left: [f32; DISTANCES.len()],
        even heights: [f32; DISTANCES.len()],
        even clear: [f32; 3],
        /// The turn to the second point.
        odd yaw_error: f32,
        /// To the nearest point of the route.
        even offset_forward: f32,
        odd offset_left: f32,
        even speed_along: f32,
        odd speed_across: f32,
        /// The nearness of the next jump, drop, teleporter or pad, lift or door, ladder, crawl and swim.
        even edges: [f32; KINDS],
        even goal_nearness: f32,
        even item_nearness: f32,
        even stays: f32,
    }
}

fn column(kind: EdgeKind) -> Option<usize> {
    match kind {
        EdgeKind::Walk => None,
        EdgeKind::Jump | EdgeKind::LongJump | EdgeKind::RocketJump => Some(0),
        EdgeKind::Drop => Some(1),
        EdgeKind::Teleport | EdgeKind::Push => Some(2),
        EdgeKind::Lift | EdgeKind::Door => Some(3),
        EdgeKind::Ladder => Some(4),
        EdgeKind::Crouch => Some(5),
        EdgeKind::Swim => Some(6),
    }
}

impl Way {
    pub fn of(
        Moment { seen, memory, terrain }: Moment,
        frame: Frame,
        route: &Route,
        space: Space,
    ) -> Self {
        let points = DISTANCES.map(|distance| route.ahead(distance));
        let offsets = points.map(|point| frame.local(point - memory.footing));
        // A point that is right here, or straight above, has no direction.
        let directions = offsets.map(|it| it.truncate() / it.truncate().length().max(32.0));
        let step = Vec3::Z * terrain.game().spec().step_height;
        let is_clear = |at: usize| {
            space.trace(Hull::Crouched, memory.footing + step, points[at] + step).fraction >= 1.0
        };
        let offset = frame.local(route.ahead(0.0) - memory.footing);
        let velocity = frame.local(seen.body.velocity).truncate() / SPEED;
        let mut edges = [0.0f32; KINDS];
        for (kind, distance) in route.edges() {
            if let Some(column) = column(kind) {
                edges[column] = edges[column].max(fade(distance, 80.0));
            }
        }
        let goal_nearness = route.to_goal().map_or(0.0, |distance| fade(distance, 150.0));
        Self {
            forward: directions.map(|it| it.x),
            left: directions.map(|it| it.y),
            heights: offsets.map(|it| saturate(it.z, 64.0)),
            clear: std::array::from_fn(|at| is_clear(at).into()),
            yaw_error: offsets[1].y.atan2(offsets[1].x) * directions[1].length(),
            offset_forward: saturate(offset.x, 48.0),
            offset_left: saturate(offset.y, 48.0),
            speed_along: directions[1].dot(velocity),
            speed_across: directions[1].perp_dot(velocity),
            edges,
            goal_nearness,
            item_nearness: if route.purpose == Purpose::Fetch { goal_nearness } else { 0.0 },
            stays: (route.purpose == Purpose::Stay).into(),
        }
    }
}
