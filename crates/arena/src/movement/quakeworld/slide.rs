//! Moving a body along whatever it runs into.

use fragmime_core::{Body, Vec3};
use fragmime_world::Vicinity;

/// Anything steeper is a wall.
pub(super) const FLOOR_NORMAL_Z: f32 = 0.7;
const STEP_HEIGHT: f32 = 18.0;
const MAX_TRACES: usize = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Hits {
    pub any: bool,
    pub wall: bool,
}

/// The part of `velocity` that lies in a plane.
pub(super) fn along(velocity: Vec3, normal: Vec3) -> Vec3 {
    let rest = velocity - normal * velocity.dot(normal);
    Vec3::select(rest.abs().cmplt(Vec3::splat(0.1)), Vec3::ZERO, rest)
}

pub(super) fn slide(body: &mut Body, dt: f32, near: &Vicinity) -> Hits {
    let initial = body.velocity;
    let mut planes = [Vec3::ZERO; MAX_TRACES];
    let (mut touching, mut time_left, mut hits) = (0, dt, Hits::default());
    for _ in 0..MAX_TRACES {
        let trace = near.trace(body.origin, body.origin + body.velocity * time_left);
        if trace.start_solid {
            body.velocity = Vec3::ZERO;
            return Hits { any: true, wall: true };
        }
        if trace.fraction > 0.0 {
            body.origin = trace.end;
            touching = 0;
        }
        if trace.fraction == 1.0 {
            break;
        }
        hits = Hits { any: true, wall: hits.wall || trace.normal.z < FLOOR_NORMAL_Z };
        time_left -= time_left * trace.fraction;
        planes[touching] = trace.normal;
        touching += 1;
        body.velocity = deflected(initial, &planes[..touching]);
        // Turning back would make a body shiver in a corner.
        if body.velocity.dot(initial) <= 0.0 {
            body.velocity = Vec3::ZERO;
            break;
        }
    }
    if body.water_jump_s > 0.0 {
        body.velocity = initial;
    }
    hits
}

/// What is left of `velocity` when it may enter none of the planes.
fn deflected(velocity: Vec3, planes: &[Vec3]) -> Vec3 {
    let along_one = planes.iter().enumerate().find_map(|(index, &plane)| {
        let rest = along(velocity, plane);
        let clears = |(other, normal): (usize, &Vec3)| other == index || rest.dot(*normal) >= 0.0;
        planes.iter().enumerate().all(clears).then_some(rest)
    });
    along_one.unwrap_or_else(|| match *planes {
        [one, other] => {
            let crease = one.cross(other);
            crease * crease.dot(velocity)
        }
        _ => Vec3::ZERO,
    })
}

/// Slides, going up a step if that gets farther; true if a wall was in the way even so.
pub(super) fn step_slide(body: &mut Body, dt: f32, near: &Vicinity) -> bool {
    let start = *body;
    let hits = slide(body, dt, near);
    if !hits.any {
        return false;
    }
    let Some((raised, raised_hits)) = slide_raised(start, dt, near) else { return hits.wall };
    let progress = |end: &Body| (end.origin - start.origin).truncate().length_squared();
    if progress(&raised) < progress(body) {
        return hits.wall;
    }
    body.origin = raised.origin;
    body.velocity = raised.velocity.with_z(body.velocity.z);
    raised_hits.wall
}

/// The same slide a step higher, if it comes down on a floor no lower than the start.
fn slide_raised(start: Body, dt: f32, near: &Vicinity) -> Option<(Body, Hits)> {
    let shift = |body: &mut Body, height: f32| {
        let trace = near.trace(body.origin, body.origin + Vec3::Z * height);
        if !trace.start_solid {
            body.origin = trace.end;
        }
        trace
    };
    let mut body = start;
    shift(&mut body, STEP_HEIGHT);
    let hits = slide(&mut body, dt, near);
    let down = shift(&mut body, -STEP_HEIGHT);
    let on_slope = down.fraction < 1.0 && down.normal.z < FLOOR_NORMAL_Z;
    (!on_slope && body.origin.z >= start.origin.z).then_some((body, hits))
}
