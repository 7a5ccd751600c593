//! Says by what means a player got from one node to the next.

use crate::EdgeKind;
use crate::probe::{
    is_harmful, launching_pad, needs_crouching, standing_place, step_height, teleporter_between,
};
use fragmime_core::{Aabb, Game, Step, TICK_S, Vec3};
use fragmime_world::{Mover, MoverKind, Space};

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
        return crossing(EdgeKind::Lift, Some(middle))
            .filter(|_| reached.z > left.z + step_height(space));
    }
    if thrown {
        return None;
    }
    let rise = reached.z - left.z;
    if let Some(held) =
        steps.iter().find(|step| step.body.on_ladder).filter(|_| rise > step_height(space))
    {
        return crossing(EdgeKind::Ladder, Some(held.body.origin));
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
    if standing_place(space, left).is_none() {
        return crossing(EdgeKind::Drop, None);
    }
    if steps.len() <= 2 && rise.abs() <= step_height(space) {
        // A sketch has no ceilings, so there people's own crouching has to tell.
        let is_low = |step: &Step| {
            step.body.crouched
                && (space.world.is_sketch() || needs_crouching(space, step.body.origin))
        };
        return crossing(
            if steps.iter().any(is_low) { EdgeKind::Crouch } else { EdgeKind::Walk },
            None,
        );
    }
    let kind = flight_kind(space.world.game(), (reached - left).truncate().length(), rise);
    crossing(kind, Some(take_off(steps, left)))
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

fn flight_kind(game: Game, gap: f32, rise: f32) -> EdgeKind {
    let gravity = game.physics().gravity;
    let range = |launch: f32| {
        let squared = launch * launch - 2.0 * gravity * (rise - 2.0);
        if squared < 0.0 { -1.0 } else { game.run_speed() * (launch + squared.sqrt()) / gravity }
    };
    if rise < -game.spec().step_height && gap <= range(0.0) + 16.0 {
        EdgeKind::Drop
    } else if gap <= range(game.spec().jump_speed) {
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
        assert_eq!(flight_kind(Game::QuakeWorld, 100.0, -128.0), EdgeKind::Drop);
        assert_eq!(flight_kind(Game::QuakeWorld, 280.0, -128.0), EdgeKind::Jump);
        assert_eq!(flight_kind(Game::QuakeWorld, 200.0, 0.0), EdgeKind::Jump);
        assert_eq!(flight_kind(Game::QuakeWorld, 10.0, 40.0), EdgeKind::Jump);
        assert_eq!(flight_kind(Game::QuakeWorld, 212.0, 0.0), EdgeKind::Jump);
        assert_eq!(flight_kind(Game::Quake2, 212.0, 0.0), EdgeKind::LongJump);
        assert_eq!(flight_kind(Game::QuakeWorld, 260.0, 0.0), EdgeKind::LongJump);
        assert_eq!(flight_kind(Game::QuakeWorld, 10.0, 60.0), EdgeKind::LongJump);
    }
}
