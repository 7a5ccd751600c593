//! Says by what means a player got from one node to the next.

use crate::EdgeKind;
use crate::probe::{floor_below, is_harmful, launching_pad, teleporter_between};
use fragmime_core::{Aabb, Step, TICK_S, Vec3};
use fragmime_world::{Mover, MoverKind, Space};

const JUMP_SPEED: f32 = 270.0;
const GRAVITY: f32 = 800.0;
const RUNNING_SPEED: f32 = 320.0;
const STEP_HEIGHT: f32 = 18.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub kind: EdgeKind,
    pub via: Option<Vec3>,
}

/// `steps` run from the last footing `left` at one node to the first footing `reached` at the next.
/// `None` for a way that nobody should copy: through lava, or thrown by an explosion.
pub(crate) fn classify(
    steps: &[Step],
    left: Vec3,
    reached: Vec3,
    thrown: bool,
    space: Space,
) -> Option<Crossing> {
    let crossing = |kind, via| Some(Crossing { kind, via });
    let (layout, player) = (space.world.layout(), space.world.game().player_box());
    if steps.iter().any(|step| is_harmful(space, step.body.origin)) {
        return None;
    }
    let touching = |bounds: Aabb| {
        steps
            .iter()
            .find(|step| bounds.overlaps(player.moved(step.body.origin)))
            .map(|step| step.body.origin)
    };
    if let Some(leap) = steps.windows(2).find(|pair| pair[0].teleported) {
        let before = leap[0].body.origin;
        let bounds = teleporter_between(space, before, leap[1].body.origin)?.bounds;
        let triggering =
            Aabb::new(bounds.min - player.max, bounds.max - player.min).grown(Vec3::splat(-10.0));
        return crossing(EdgeKind::Teleport, Some(before.clamp(triggering.min, triggering.max)))
            .filter(|_| !thrown);
    }
    let touched_pad = || layout.pushes.iter().find_map(|push| touching(push.bounds));
    let launch = steps.iter().find_map(|step| launching_pad(space, &step.body));
    if let Some(pad) = launch.or_else(touched_pad) {
        return crossing(EdgeKind::Push, Some(pad));
    }
    if let Some(lift) = layout.movers.iter().find(|mover| rides(steps, mover, player)) {
        let middle = at_rest(lift).centre().with_z(left.z);
        return crossing(EdgeKind::Lift, Some(middle)).filter(|_| reached.z > left.z + STEP_HEIGHT);
    }
    if thrown {
        return None;
    }
    let mut doors = layout
        .movers
        .iter()
        .filter(|mover| matches!(mover.kind, MoverKind::Door | MoverKind::SecretDoor));
    if let Some(doorway) = doors.find_map(|door| touching(at_rest(door).grown(Vec3::splat(-2.0)))) {
        return crossing(EdgeKind::Door, Some(doorway));
    }
    if steps[0].body.is_swimming() {
        return crossing(EdgeKind::Swim, None);
    }
    if floor_below(space, left, 4.0).is_none() {
        return crossing(EdgeKind::Drop, None);
    }
    let rise = reached.z - left.z;
    if steps.len() <= 2 && rise.abs() <= STEP_HEIGHT {
        return crossing(EdgeKind::Walk, None);
    }
    crossing(flight_kind((reached - left).truncate().length(), rise), Some(take_off(steps, left)))
}

fn at_rest(mover: &Mover) -> Aabb {
    mover.bounds.moved(mover.stops.first().map_or(Vec3::ZERO, |stop| stop.offset))
}

/// Whether the player stood on the mover well above where it rests.
fn rides(steps: &[Step], mover: &Mover, player: Aabb) -> bool {
    let rest = at_rest(mover);
    let rise = mover
        .stops
        .iter()
        .map(|stop| mover.bounds.max.z + stop.offset.z - rest.max.z)
        .fold(0.0, f32::max);
    let shaft =
        Aabb::new(rest.min.with_z(rest.max.z + 8.0), rest.max.with_z(rest.max.z + rise - 8.0));
    let stands_in_shaft = |step: &&Step| {
        let body = player.moved(step.body.origin);
        step.body.on_ground && shaft.overlaps(Aabb::new(body.min, body.max.with_z(body.min.z)))
    };
    rise > 32.0
        && steps.len() > 2
        && steps[1..steps.len() - 1].iter().any(|step| stands_in_shaft(&step))
}

/// A little beyond the brink, so that heading for it carries a player over.
fn take_off(steps: &[Step], left: Vec3) -> Vec3 {
    let beyond = steps[steps.len().min((0.06 / TICK_S) as usize) - 1].body.origin;
    beyond.with_z(left.z)
}

fn flight_kind(gap: f32, rise: f32) -> EdgeKind {
    let range = |launch: f32| {
        let squared = launch * launch - 2.0 * GRAVITY * (rise - 2.0);
        if squared < 0.0 { -1.0 } else { RUNNING_SPEED * (launch + squared.sqrt()) / GRAVITY }
    };
    if rise < -STEP_HEIGHT && gap <= range(0.0) + 16.0 {
        EdgeKind::Drop
    } else if gap <= range(JUMP_SPEED) {
        EdgeKind::Jump
    } else {
        EdgeKind::LongJump
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flights_are_told_apart_by_what_running_speed_makes() {
        assert_eq!(flight_kind(100.0, -128.0), EdgeKind::Drop);
        assert_eq!(flight_kind(280.0, -128.0), EdgeKind::Jump);
        assert_eq!(flight_kind(200.0, 0.0), EdgeKind::Jump);
        assert_eq!(flight_kind(10.0, 40.0), EdgeKind::Jump);
        assert_eq!(flight_kind(260.0, 0.0), EdgeKind::LongJump);
        assert_eq!(flight_kind(10.0, 60.0), EdgeKind::LongJump);
    }
}
