//! What a body stands on and in.

use super::slide::FLOOR_NORMAL_Z;
use crate::movement::nearby::free_spot_near;
use fragmime_core::{Body, Vec3};
use fragmime_world::{Contents, Hull, Trace, Vicinity};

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
pub(super) fn find_footing(body: &mut Body, near: &Vicinity) -> Footing {
    stand(body, probe_floor(body, near), near)
}

/// The same for a body that may have been put inside something.
pub(super) fn free_and_find_footing(body: &mut Body, near: &Vicinity) -> Footing {
    let probe = probe_floor(body, near);
    let stuck = match &probe {
        Some(trace) => trace.start_solid,
        None => near.is_solid(body.origin),
    };
    if stuck && let Some(free) = free_spot_near(body.origin, Hull::Player, near.space()) {
        body.origin = free;
        return find_footing(body, near);
    }
    stand(body, probe, near)
}

#[inline(always)]
fn probe_floor(body: &Body, near: &Vicinity) -> Option<Trace> {
    if body.velocity.z <= TAKE_OFF_SPEED {
        Some(near.trace(body.origin, body.origin - Vec3::Z))
    } else {
        None
    }
}

#[inline(always)]
fn stand(body: &mut Body, probe: Option<Trace>, near: &Vicinity) -> Footing {
    let (liquid, water_level) = immersion(body.origin, near);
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

#[inline(always)]
fn immersion(origin: Vec3, near: &Vicinity) -> (Contents, u8) {
    let liquid_at = |height: f32| near.liquid(origin + Vec3::Z * height);
    let Some(liquid) = near.liquid(origin + Vec3::Z * WATER_MARKS[0]) else {
        return (Contents::Empty, 0);
    };
    let higher = WATER_MARKS[1..].iter().map_while(|&height| liquid_at(height)).count();
    (liquid, 1 + higher as u8)
}
