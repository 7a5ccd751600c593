//! The geometry around the player, doors and lifts included, as a few traces.

use super::schema::group;
use super::{Frame, fade, saturate};
use crate::memory::Moment;
use fragmime_core::{Vec2, Vec3};
use fragmime_world::{Hull, Space};

const WALL_REACH: f32 = 220.0;
const FLOOR_DISTANCE: f32 = 80.0;
const FLOOR_REACH: f32 = 320.0;
/// The floor is looked at where the player will be after this long.
const AHEAD_S: f32 = 0.4;

/// To the left, and likewise to the right. Floors are probed along the first `FLOORS` of them.
const DEGREES: [f32; 4] = [45.0, 90.0, 135.0, 20.0];
const FLOORS: usize = 3;

group! {
    Rays {
        /// The nearness of walls: ahead, behind, and the mean of left and right at 45, 90, 135 and 20 degrees.
        even walls: [f32; DEGREES.len() + 2],
        /// Left less right, at those angles.
        odd wall_sides: [f32; DEGREES.len()],
        /// The height of the floor 80 units away: ahead, behind, and the means at 45, 90 and 135 degrees.
        even floors: [f32; FLOORS + 2],
        /// Left less right, at those angles.
        odd floor_sides: [f32; FLOORS],
        /// Lava or the like: ahead, behind, to the sides, and left less right.
        even hazards: [f32; 3],
        odd hazard_side: f32,
        /// The wall, the floor and a hazard along the velocity.
        even wall_ahead: f32,
        even floor_ahead: f32,
        even hazard_ahead: f32,
        /// Above the floor, in a hop.
        even height: f32,
    }
}

#[derive(Clone, Copy, Default)]
struct Probe {
    wall: f32,
    floor: f32,
    hazard: f32,
}

impl Rays {
    pub fn of(Moment { seen, memory, terrain }: Moment, frame: Frame, space: Space) -> Self {
        let body = &seen.body;
        let hull = if body.crouched { Hull::Crouched } else { Hull::Player };
        // From a step up, so that a stair is no wall.
        let step = Vec3::Z * terrain.game().spec().step_height;
        let start = space.trace(hull, body.origin, body.origin + step).end;
        let has_hazards = terrain.is_near_hazard(memory.node);
        let probe = |direction: Vec2, floor_distance: Option<f32>| {
            let direction = direction.extend(0.0);
            let free =
                space.trace(hull, start, start + direction * WALL_REACH).fraction * WALL_REACH;
            let wall = Probe { wall: fade(free, 80.0).sqrt(), ..Probe::default() };
            floor_distance.map_or(wall, |distance| {
                let above = start + direction * distance.min(free);
                let ground = space.trace(Hull::Point, above, above - Vec3::Z * FLOOR_REACH).end;
                let standing = ground - Vec3::Z * terrain.game().player_box().min.z;
                let floor = saturate(standing.z - memory.footing.z, 48.0);
                Probe {
                    floor,
                    hazard: (has_hazards && terrain.is_harmful(standing)).into(),
                    ..wall
                }
            })
        };
        let [ahead, behind] = [1.0, -1.0].map(|it| probe(frame.heading * it, Some(FLOOR_DISTANCE)));
        let along = probe(
            body.velocity.truncate().normalize_or(frame.heading),
            Some(body.speed() * AHEAD_S),
        );
        let mut rays = Self {
            wall_ahead: along.wall,
            floor_ahead: along.floor,
            hazard_ahead: along.hazard,
            height: (body.origin.z - memory.footing.z) / 32.0,
            ..Self::default()
        };
        for (at, probe) in [ahead, behind].into_iter().enumerate() {
            (rays.walls[at], rays.floors[at], rays.hazards[at]) =
                (probe.wall, probe.floor, probe.hazard);
        }
        for (at, degrees) in DEGREES.into_iter().enumerate() {
            let turn = Vec2::from_angle(degrees.to_radians());
            let [left, right] = [turn, turn * Vec2::new(1.0, -1.0)].map(|turn| {
                probe(frame.heading.rotate(turn), (at < FLOORS).then_some(FLOOR_DISTANCE))
            });
            (rays.walls[at + 2], rays.wall_sides[at]) =
                (left.wall.midpoint(right.wall), left.wall - right.wall);
            if at < FLOORS {
                rays.floors[at + 2] = left.floor.midpoint(right.floor);
                rays.floor_sides[at] = left.floor - right.floor;
                rays.hazards[2] += (left.hazard + right.hazard) / FLOORS as f32;
                rays.hazard_side += (left.hazard - right.hazard) / FLOORS as f32;
            }
        }
        rays
    }
}
