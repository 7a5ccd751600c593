//! Keeps bots off deadly edges. They overshoot a node and dodge without looking, so exploration's corners kill them.

use super::{Ground, Net};
use fragmime_core::{Aabb, Vec2, Vec3};
use fragmime_world::{Contents, Hull};
use std::collections::BTreeSet;

/// About what a runner needs to stop.
const MARGIN: f32 = 48.0;
const DEEPEST_FALL: f32 = 1024.0;
/// The way between the hub and a landmark may grow by this factor, and that much more.
const DETOUR: f32 = 1.25;
const SLACK: f32 = 300.0;
/// Bounds the time spent on a map that is all brinks.
const MAX_TRIED: usize = 400;

/// Removes the places beside a deadly fall that nobody stood at and that no landmark needs.
pub(super) fn drop_brinks(net: &mut Net, ground: &Ground) {
    let (outward, inward) = net.around_hub(|_, link| link.is_easy());
    let hard_ends = net.links().filter(|it| !it.1.is_easy()).flat_map(|it| [it.0, it.1.to]);
    let landmarks = net.ids().filter(|&it| net.spots[it].is_landmark());
    let kept = BTreeSet::from_iter(landmarks.chain(hard_ends).chain([net.hub]));
    // Behind a gate, the ways from the hub cannot tell what is needed.
    let is_spare = |&spot: &usize| {
        !kept.contains(&spot)
            && outward.reach(spot)
            && net.spots[spot].node.time_share == 0.0
            && is_brink(net.origin(spot), ground)
    };
    for spot in Vec::from_iter(net.ids().filter(is_spare).take(MAX_TRIED)) {
        let (there, back) =
            net.around_hub(|from, link| link.is_easy() && from != spot && link.to != spot);
        let is_served = |&it: &usize| {
            [(&outward, &there), (&inward, &back)]
                .iter()
                .all(|(old, new)| new.cost[it] <= old.cost[it] * DETOUR + SLACK)
        };
        if kept.iter().all(is_served) {
            net.remove(spot);
        }
    }
}

fn is_brink(origin: Vec3, ground: &Ground) -> bool {
    let (world, body) = (ground.world, ground.world.game().player_box());
    let trace = |from: Vec3, way: Vec3| ground.space().trace(Hull::Player, from, from + way).end;
    let raised = trace(origin, Vec3::Z * world.game().spec().step_height);
    (0..8u8).any(|side| {
        let heading = Vec2::from_angle(f32::from(side) * std::f32::consts::FRAC_PI_4);
        let beside = trace(raised, heading.extend(0.0) * MARGIN);
        let below = trace(beside, Vec3::NEG_Z * DEEPEST_FALL);
        let fall = Aabb::new(below + body.min, beside + body.max);
        let feet = below + Vec3::Z * (body.min.z + 1.0);
        matches!(world.contents(feet), Contents::Lava | Contents::Slime)
            || world.layout().hurts.iter().any(|hurt| hurt.bounds.overlaps(fall))
    })
}
