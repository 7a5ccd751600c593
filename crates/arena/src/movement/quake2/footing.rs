//! What a body stands on, in and against.

use super::slide::FLOOR_NORMAL_Z;
use crate::movement::nearby::free_spot_near;
use fragmime_core::{Body, Command, Game, MoveTimer, Vec3, quake2::PLAYER_BOX};
use fragmime_world::{Contents, Hull, Space, Surface, Trace};

/// A body that rises faster than this is airborne, however near the floor.
const TAKE_OFF_SPEED: f32 = 180.0;
const GROUND_REACH: f32 = 0.25;
/// Positions and velocities are kept in eighths.
const GRAIN: f32 = 0.125;

#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub floor: Surface,
    pub liquid: Contents,
}

impl Footing {
    pub const PLAIN: Self = Self { floor: Surface::PLAIN, liquid: Contents::Empty };
}

/// Crouches on the ground while the key is held, and otherwise stands up where there is room.
pub(super) fn pose(body: &mut Body, crouch: bool, space: Space) {
    body.crouched =
        crouch && body.on_ground || body.crouched && space.is_solid(Hull::Player, body.origin);
}

/// Sets the body's `on_ground` and `water_level`, and its timer after a hard landing.
pub(super) fn find_footing(body: &mut Body, space: Space) -> Footing {
    stand(body, probe_floor(body, space), space)
}

/// The same for a body that may have been put inside something.
pub(super) fn free_and_find_footing(body: &mut Body, space: Space) -> Footing {
    let probe = probe_floor(body, space);
    let stuck =
        probe.map_or_else(|| space.is_solid(Hull::of(body), body.origin), |it| it.start_solid);
    if !stuck {
        return stand(body, probe, space);
    }
    match free_spot_near(body.origin, Hull::of(body), space) {
        Some(free) => body.origin = free,
        None => body.crouched |= !space.is_solid(Hull::Crouched, body.origin),
    }
    find_footing(body, space)
}

fn probe_floor(body: &Body, space: Space) -> Option<Trace> {
    (body.velocity.z <= TAKE_OFF_SPEED)
        .then(|| space.trace(Hull::of(body), body.origin, body.origin - Vec3::Z * GROUND_REACH))
}

fn stand(body: &mut Body, probe: Option<Trace>, space: Space) -> Footing {
    let floor = probe.filter(|trace| trace.start_solid || trace.normal.z >= FLOOR_NORMAL_Z);
    if floor.is_some() && body.timer.water_jump {
        body.timer = MoveTimer::default();
    }
    if floor.is_some() && !body.on_ground && body.velocity.z < -200.0 {
        body.timer.landing = true;
        body.timer.left = if body.velocity.z < -400.0 { 25 } else { 18 };
    }
    body.on_ground = floor.is_some();
    Footing { floor: floor.map_or(Surface::PLAIN, |it| it.surface), liquid: immerse(body, space) }
}

fn immerse(body: &mut Body, space: Space) -> Contents {
    let feet = body.origin + Vec3::Z * PLAYER_BOX.min.z;
    let liquid = space.world.contents(feet + Vec3::Z);
    if !liquid.is_liquid() {
        body.water_level = 0;
        return Contents::Empty;
    }
    let eye = Game::Quake2.posed_eye(body.origin, body.crouched);
    let is_wet = |mark: &Vec3| space.world.contents(*mark).is_liquid();
    body.water_level = 1 + [feet.midpoint(eye), eye].into_iter().take_while(is_wet).count() as u8;
    liquid
}

pub(super) fn faces_ladder(body: &Body, command: &Command, space: Space) -> bool {
    space.world.surfaces().is_ladder() && {
        let ahead = body.origin + command.view.heading().extend(0.0);
        space.trace(Hull::of(body), body.origin, ahead).surface.is_ladder()
    }
}

/// Whether a swimmer faces a bank that is low enough to leap onto.
pub(super) fn faces_bank(body: &Body, command: &Command, space: Space) -> bool {
    let ahead = |height| body.origin + (command.view.heading() * 30.0).extend(height);
    body.water_level == 2
        && space.is_solid(Hull::Point, ahead(4.0))
        && space.world.contents(ahead(20.0)) == Contents::Empty
}

/// Rounds toward zero, or else outward on as few axes as free the body; failing that it goes back.
pub(super) fn snap(body: &mut Body, previous: Vec3, space: Space) {
    const OUTWARD_AXES: [u32; 8] = [0b000, 0b100, 0b001, 0b010, 0b011, 0b101, 0b110, 0b111];
    let truncated = |vector: Vec3| (vector / GRAIN).as_ivec3().as_vec3() * GRAIN;
    body.velocity = truncated(body.velocity);
    let base = truncated(body.origin);
    let inexact = base.cmpne(body.origin).bitmask();
    if inexact == 0 {
        return;
    }
    let outward = body.origin.signum() * GRAIN;
    let nudged =
        |axes: u32| base + outward * Vec3::from([0, 1, 2].map(|axis| (axes >> axis & 1) as f32));
    let mut spots = OUTWARD_AXES.into_iter().filter(|axes| axes & !inexact == 0).map(nudged);
    body.origin = spots.find(|&spot| !space.is_solid(Hull::of(body), spot)).unwrap_or(previous);
}
