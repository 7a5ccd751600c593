//! Asks the geometry what lies under and between positions.

use crate::EdgeKind;
use fragmime_core::{Body, Vec2, Vec3};
use fragmime_world::{Contents, Hull, MoverKind, Space, Teleporter};

const STRIDE: f32 = 12.0;
const FLOOR_NORMAL_Z: f32 = 0.7;
const DEEPEST_DROP: f32 = 400.0;

/// Where a player at `origin` would stand after falling at most `depth`.
pub(crate) fn floor_below(space: Space, origin: Vec3, depth: f32) -> Option<Vec3> {
    floor_for(space, Hull::Player, origin, depth)
}

pub(crate) fn floor_for(space: Space, hull: Hull, origin: Vec3, depth: f32) -> Option<Vec3> {
    let trace = space.trace(hull, origin + Vec3::Z * 0.25, origin - Vec3::Z * depth);
    let stands = !trace.start_solid && trace.fraction < 1.0 && trace.normal.z >= FLOOR_NORMAL_Z;
    stands.then_some(trace.end)
}

/// Where a player stands who is at `origin` and about on a floor. A sketch's stairs are less exact than the player.
pub(crate) fn standing_place(space: Space, origin: Vec3) -> Option<Vec3> {
    if space.world.is_sketch() {
        return floor_below(space, origin, step_height(space) + 6.0).map(|_| origin);
    }
    let crouching =
        || floor_for(space, Hull::Crouched, origin, 4.0).filter(|_| needs_crouching(space, origin));
    floor_below(space, origin, 4.0).or_else(crouching)
}

pub(crate) fn needs_crouching(space: Space, origin: Vec3) -> bool {
    let lifted = origin + Vec3::Z * 0.25;
    space.is_solid(Hull::Player, lifted) && !space.is_solid(Hull::Crouched, lifted)
}

pub(crate) fn step_height(space: Space) -> f32 {
    space.world.game().spec().step_height
}

pub(crate) fn exit_footing(teleporter: &Teleporter, space: Space) -> Vec3 {
    floor_below(space, teleporter.exit, 48.0).unwrap_or(teleporter.exit)
}

/// The teleporter that explains a leap between two positions, which may be a slow demo's frames apart.
pub(crate) fn teleporter_between<'a>(
    space: Space<'a>,
    before: Vec3,
    after: Vec3,
) -> Option<&'a Teleporter> {
    let reach = space.world.game().player_box().moved(before).grown(Vec3::splat(48.0));
    space.world.layout().teleporters.iter().find(|teleporter| {
        teleporter.bounds.overlaps(reach) && teleporter.exit.distance(after) < 96.0
    })
}

/// The middle of the pad that has just thrown the player. A thin one is left within a tick.
pub(crate) fn launching_pad(space: Space, body: &Body) -> Option<Vec3> {
    let reach = space.world.game().player_box().moved(body.origin).grown(Vec3::splat(32.0));
    let mut pads = space.world.layout().pushes.iter();
    let pad = pads.find(|pad| {
        pad.bounds.overlaps(reach)
            && pad.velocity.distance(body.velocity) < pad.velocity.length() / 6.0
    })?;
    Some(pad.bounds.centre().with_z(body.origin.z))
}

pub(crate) fn is_harmful(space: Space, origin: Vec3) -> bool {
    let body = space.world.game().player_box().moved(origin);
    let feet = origin.with_z(body.min.z + 1.0);
    matches!(space.world.contents(feet), Contents::Lava | Contents::Slime)
        || space.world.layout().hurts.iter().any(|hurt| hurt.bounds.overlaps(body))
}

/// A place just inside the door that blocks the straight line; `space` has one solid for each mover.
pub(crate) fn door_between(space: Space, from: Vec3, to: Vec3) -> Option<Vec3> {
    let (trace, solid) = space.trace_hit(Hull::Player, from + Vec3::Z, to + Vec3::Z);
    let is_door =
        matches!(space.world.layout().movers[solid?].kind, MoverKind::Door | MoverKind::SecretDoor);
    (is_door && trace.normal.z.abs() < FLOOR_NORMAL_Z).then(|| trace.end - trace.normal * 8.0)
}

fn is_carried_off(space: Space, origin: Vec3) -> bool {
    let (layout, body) = (space.world.layout(), space.world.game().player_box().moved(origin));
    layout.teleporters.iter().any(|it| it.name.is_none() && it.bounds.overlaps(body))
        || layout.pushes.iter().any(|push| push.bounds.overlaps(body))
}

/// How a player gets along the straight line without jumping, if they do.
pub(crate) fn straight_way(space: Space, from: Vec3, to: Vec3) -> Option<EdgeKind> {
    if [from, to].iter().all(|&end| space.world.contents(end) == Contents::Water) {
        let trace = space.trace(Hull::Player, from, to);
        let is_safe = [0.25, 0.5, 0.75]
            .map(|share| from.lerp(to, share))
            .into_iter()
            .all(|place| !is_harmful(space, place) && !is_carried_off(space, place));
        return (trace.fraction >= 1.0 && !trace.start_solid && is_safe).then_some(EdgeKind::Swim);
    }
    way_on_foot(space, Hull::Player, from, to)
}

/// The same for a player who crouches where they must.
pub(crate) fn way(space: Space, from: Vec3, to: Vec3) -> Option<EdgeKind> {
    let crawl = || {
        space.world.game().spec().crouch?;
        way_on_foot(space, Hull::Crouched, from, to).filter(|&kind| kind == EdgeKind::Walk)
    };
    straight_way(space, from, to).or_else(|| crawl().map(|_| EdgeKind::Crouch))
}

/// Whether a player gets along the straight line without leaving the ground or the water.
pub fn is_walkable(space: Space, from: Vec3, to: Vec3) -> bool {
    way(space, from, to).is_some_and(|kind| kind != EdgeKind::Drop)
}

pub(crate) fn way_on_foot(space: Space, hull: Hull, from: Vec3, to: Vec3) -> Option<EdgeKind> {
    stride_to(space, hull, from, to, |_| {})
}

/// Each place at which a player stands who walks and drops straight toward `to`, if that gets them there.
pub fn footsteps(space: Space, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
    let mut places = Vec::new();
    stride_to(space, Hull::Player, from, to, |place| places.push(place)).map(|_| places)
}

fn stride_to(
    space: Space,
    hull: Hull,
    from: Vec3,
    to: Vec3,
    visit: impl FnMut(Vec3),
) -> Option<EdgeKind> {
    let (end, kind) = stride_along(space, hull, from, (to - from).truncate(), visit)?;
    ((end.z - to.z).abs() < step_height(space) / 2.0).then_some(kind)
}

/// Where a player ends up who walks `way` from `from`, and whether they dropped; `None` if it is blocked or unsafe.
pub(crate) fn stride_along(
    space: Space,
    hull: Hull,
    from: Vec3,
    way: Vec2,
    mut visit: impl FnMut(Vec3),
) -> Option<(Vec3, EdgeKind)> {
    let strides = (way.length() / STRIDE).ceil().max(1.0);
    let stride = (way / strides).extend(0.0);
    let (mut here, mut kind) = (from, EdgeKind::Walk);
    for _ in 0..strides as usize {
        let raised = space.trace(hull, here, here + Vec3::Z * step_height(space)).end;
        let across = space.trace(hull, raised, raised + stride);
        if across.start_solid || across.fraction < 1.0 {
            return None;
        }
        let next = floor_for(space, hull, across.end, DEEPEST_DROP)?;
        if is_harmful(space, next) || is_carried_off(space, next) {
            return None;
        }
        if here.z - next.z > step_height(space) + 0.5 {
            kind = EdgeKind::Drop;
        }
        here = next;
        visit(here);
    }
    Some((here, kind))
}
