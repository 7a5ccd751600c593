//! What a body stands on and in.

use super::slide::FLOOR_NORMAL_Z;
use crate::movement::nearby::free_spot_near;
use fragmime_core::{Body, Vec3};
use fragmime_world::{Contents, Hull, Space, Trace};

/// A body that rises faster than this is airborne, however near the floor.
const TAKE_OFF_SPEED: f32 = 180.0;
/// Above the origin: the feet, the waist and the eyes.
const WATER_MARKS: [f32; 3] = [-23.0, 4.0, 22.0];

#[derive(Clone, Copy)]
pub(super) struct Footing {
    /// The floor's normal; zero in the air.
    pub floor: Vec3,
    pub liquid: Contents,
}

impl Footing {
    pub const NONE: Self = Self { floor: Vec3::ZERO, liquid: Contents::Empty };
}

/// Sets the body's `on_ground` and `water_level`, and lowers it onto a floor within one unit.
pub(super) fn find_footing(body: &mut Body, space: Space) -> Footing {
    stand(body, probe_floor(body, space), space)
}

/// The same for a body that may have been put inside something.
pub(super) fn free_and_find_footing(body: &mut Body, space: Space) -> Footing {
    let probe = probe_floor(body, space);
    let stuck = match &probe {
        Some(trace) => trace.start_solid,
        None => space.is_solid(Hull::Player, body.origin),
    };
    if stuck && let Some(free) = free_spot_near(body.origin, Hull::Player, space) {
        body.origin = free;
        return find_footing(body, space);
    }
    stand(body, probe, space)
}

fn probe_floor(body: &Body, space: Space) -> Option<Trace> {
    (body.velocity.z <= TAKE_OFF_SPEED)
        .then(|| space.trace(Hull::Player, body.origin, body.origin - Vec3::Z))
}

fn stand(body: &mut Body, probe: Option<Trace>, space: Space) -> Footing {
    let (liquid, water_level) = immersion(body.origin, space);
    let floor = probe.filter(|trace| trace.fraction < 1.0 && trace.normal.z >= FLOOR_NORMAL_Z);
    body.water_level = water_level;
    body.on_ground = floor.is_some();
    let Some(floor) = floor else { return Footing { liquid, ..Footing::NONE } };
    body.water_jump_s = 0.0;
    if !floor.start_solid && !body.is_swimming() {
        body.origin = floor.end;
    }
    Footing { floor: floor.normal, liquid }
}

fn immersion(origin: Vec3, space: Space) -> (Contents, u8) {
    let liquid_at = |height: f32| {
        let contents = space.world.contents(origin + Vec3::Z * height);
        contents.is_liquid().then_some(contents)
    };
    let Some(liquid) = liquid_at(WATER_MARKS[0]) else { return (Contents::Empty, 0) };
    let higher = WATER_MARKS[1..].iter().map_while(|&height| liquid_at(height)).count();
    (liquid, 1 + higher as u8)
}
