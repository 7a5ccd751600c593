//! Moving a body along whatever it runs into, and up steps.

use fragmime_core::{Body, Game, Vec3};
use fragmime_world::{Hull, Space};

/// Anything steeper is a wall.
pub(super) const FLOOR_NORMAL_Z: f32 = 0.7;
const MAX_TRACES: usize = 4;
/// A body comes off a surface with a little of the speed that it hit it with.
const BOUNCE: f32 = 1.01;

/// Slides, going up a step if that gets as far; true if a wall was in the way even so.
/// Steps are climbed in the air too.
pub(super) fn step_slide(body: &mut Body, dt: f32, space: Space) -> bool {
    let start = *body;
    let Some(steepest) = slide(body, dt, space) else { return false };
    let progress = |end: &Body| (end.origin - start.origin).truncate().length_squared();
    match slide_raised(start, dt, space) {
        Some((raised, bumped)) if progress(&raised) >= progress(body) => {
            body.origin = raised.origin;
            body.velocity = raised.velocity.with_z(body.velocity.z);
            bumped
        }
        _ => steepest < FLOOR_NORMAL_Z,
    }
}

/// The same slide a step higher, if there is room and it comes down on a floor.
fn slide_raised(mut body: Body, dt: f32, space: Space) -> Option<(Body, bool)> {
    let (hull, step) = (Hull::of(&body), Vec3::Z * Game::Quake2.spec().step_height);
    body.origin += step;
    if space.is_solid(hull, body.origin) {
        return None;
    }
    let bumped = slide(&mut body, dt, space).is_some_and(|steepest| steepest < FLOOR_NORMAL_Z);
    let down = space.trace(hull, body.origin, body.origin - step);
    (down.normal.z >= FLOOR_NORMAL_Z).then_some((Body { origin: down.end, ..body }, bumped))
}

/// The least z among the normals of what was hit; `None` if the way was free.
fn slide(body: &mut Body, dt: f32, space: Space) -> Option<f32> {
    let (hull, initial) = (Hull::of(body), body.velocity);
    let mut planes = [Vec3::ZERO; MAX_TRACES];
    let (mut touching, mut time_left, mut steepest) = (0, dt, None);
    for _ in 0..MAX_TRACES {
        let trace = space.trace(hull, body.origin, body.origin + body.velocity * time_left);
        if trace.start_solid {
            body.velocity.z = 0.0;
            return Some(0.0);
        }
        body.origin = trace.end;
        if trace.fraction == 1.0 {
            break;
        }
        steepest = Some(trace.normal.z.min(steepest.unwrap_or(1.0)));
        time_left *= 1.0 - trace.fraction;
        touching = if trace.fraction > 0.0 { 1 } else { touching + 1 };
        planes[touching - 1] = trace.normal;
        body.velocity = deflected(body.velocity, &planes[..touching]);
        if body.velocity.dot(initial) <= 0.0 {
            body.velocity = Vec3::ZERO;
            break;
        }
    }
    if body.timer.left > 0 {
        body.velocity = initial;
    }
    steepest
}

/// Bounces off one plane after another until the velocity enters none of the rest.
fn deflected(mut velocity: Vec3, planes: &[Vec3]) -> Vec3 {
    for (index, &plane) in planes.iter().enumerate() {
        velocity -= plane * (velocity.dot(plane) * BOUNCE);
        velocity = Vec3::select(velocity.abs().cmplt(Vec3::splat(0.1)), Vec3::ZERO, velocity);
        let mut others = planes[..index].iter().chain(&planes[index + 1..]);
        if others.all(|&other| velocity.dot(other) >= 0.0) {
            return velocity;
        }
    }
    let &[one, other] = planes else { return Vec3::ZERO };
    let crease = one.cross(other);
    crease * crease.dot(velocity)
}
