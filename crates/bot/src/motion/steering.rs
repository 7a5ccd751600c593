//! Coded movement: for a bot without the motion layer, for ladders and ducts, and for the safety filter's way out.

use super::{Footwork, Keys};
use crate::policy::Stance;
use crate::strategy::Route;
use fragmime_core::{Angles, Body, Vec2, Vec3};
use fragmime_nav::EdgeKind;

pub(crate) const REASON: &str = "steering along the route";
const LOOK_AHEAD: f32 = 56.0;
const PAST_A_LADDER: f32 = 400.0;
const SPEED: f32 = 384.0;

/// The keys that push nearest to `direction` under `view`.
pub(crate) fn push(direction: Vec2, view: Angles) -> Keys {
    Keys::toward((view.heading() * Vec2::new(1.0, -1.0)).rotate(direction))
}

pub(crate) fn brake(body: &Body, view: Angles) -> Footwork {
    Footwork { keys: push(-body.velocity.truncate() / 150.0, view), stance: Stance::Stand }
}

/// Pushing against the sideways drift as well turns corners tightly, and steers in the air.
pub(crate) fn head_for(point: Vec3, body: &Body, view: Angles) -> Keys {
    let wanted = ((point - body.origin).truncate() * SPEED / 32.0)
        .clamp_length_max(SPEED.max(body.speed() * 1.2));
    push((wanted - body.velocity.truncate() * 0.7) / 150.0, view)
}

pub(crate) fn climbs_or_crawls(route: &Route) -> bool {
    route.edges().any(|(kind, distance)| {
        matches!(kind, EdgeKind::Ladder | EdgeKind::Crouch) && distance < LOOK_AHEAD
    })
}

pub(crate) fn follow(route: &Route, body: &Body, view: Angles) -> Footwork {
    let point = route.ahead(LOOK_AHEAD);
    let is_at = |kind, reach| route.edges().any(|it| it.0 == kind && it.1 < reach);
    let floats = body.is_swimming() || body.on_ladder;
    let stance =
        if (floats && point.z > body.origin.z - 8.0) || (!floats && is_at(EdgeKind::Jump, 24.0)) {
            Stance::Jump
        } else if floats || is_at(EdgeKind::Crouch, 64.0) {
            Stance::Crouch
        } else {
            Stance::Stand
        };
    let point = if is_at(EdgeKind::Ladder, 16.0) {
        route.ahead(PAST_A_LADDER).lerp(point, 0.7)
    } else {
        point
    };
    Footwork { keys: head_for(point, body, view), stance }
}

/// A level view along the route.
pub(crate) fn gaze(route: &Route, body: &Body, view: Angles) -> Angles {
    // A ladder is climbed facing it, and only the way beyond its top tells where that is.
    let is_climbing = route.edges().any(|it| it.0 == EdgeKind::Ladder && it.1 < LOOK_AHEAD);
    let reach = if is_climbing { PAST_A_LADDER } else { 2.0 * LOOK_AHEAD };
    let offset = (route.ahead(reach) - body.origin).with_z(0.0);
    if offset.length() < 8.0 { view } else { Angles::along(offset) }
}
