//! The route follower's coded steering, as keys.

use super::{Footwork, Keys};
use crate::policy::Stance;
use fragmime_core::{Angles, Body, Vec2, Vec3};
use fragmime_nav::{Steering, Vertical};

pub(crate) const REASON: &str = "steering along the route";

/// The keys that push nearest to `direction` under `view`.
pub(crate) fn push(direction: Vec2, view: Angles) -> Keys {
    Keys::toward((view.heading() * Vec2::new(1.0, -1.0)).rotate(direction))
}

pub(crate) fn brake(body: &Body, view: Angles) -> Footwork {
    Footwork { keys: push(fragmime_nav::brake(body), view), stance: Stance::Stand }
}

pub(crate) fn head_for(point: Vec3, body: &Body, view: Angles) -> Keys {
    push(fragmime_nav::head_for(point, body), view)
}

pub(crate) fn follow(steering: &Steering, view: Angles) -> Footwork {
    let stance = match steering.vertical {
        Vertical::Level => Stance::Stand,
        Vertical::Up => Stance::Jump,
        Vertical::Down => Stance::Crouch,
    };
    Footwork { keys: push(steering.push, view), stance }
}
