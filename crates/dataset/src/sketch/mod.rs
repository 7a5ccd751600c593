//! Without a map, the learners get a sketch of it, carved out of solid by what the demos show to be open.
//!
//! Floors and room to move are where the followed players stood and flew. Lines of sight are where any
//! player, projectile, beam or pellet was, with the air above and below up to the next floor. Steps are
//! recovered on a level floor that follows the player's feet. The walls are wherever nobody went, so the
//! policy is not shown them.

mod landmarks;
mod sight;

use crate::Demonstration;
use fragmime_core::{Aabb, Recording, Step, Vec3};
use fragmime_world::{Carving, Finding, World};

const ROOM_CELL: f32 = 8.0;
/// How far to the side of a known place a player is taken to fit. Twice this is less than a body and a thin wall.
const LEEWAY: f32 = 14.0;
const HEADROOM: f32 = 40.0;
/// Under a flight, no floor is supposed within the height of a jump.
const DEPTH_UNDER_FLIGHT: f32 = 72.0;
const FLOOR_THICKNESS: f32 = 16.0;

/// The demonstrations must have been followed on `blank`.
pub fn sketch(demonstrations: &[Demonstration], blank: &World) -> World {
    let mut recordings: Vec<&Recording> = demonstrations.iter().map(|it| it.recording).collect();
    recordings.dedup_by(|one, other| std::ptr::eq(*one, *other));
    let (room, sight) = rayon::join(
        || room(trodden(demonstrations)),
        || sight::carve(trodden(demonstrations), &recordings, blank.game()),
    );
    World::sketch(
        blank.name(),
        blank.game(),
        sight,
        room,
        landmarks::find(demonstrations, &recordings),
    )
}

/// The steps that say something new: each a little way from the last, or a landing or a take-off.
fn trodden<'a>(demonstrations: &'a [Demonstration]) -> impl Iterator<Item = &'a Step> {
    let mut last: Option<&Step> = None;
    demonstrations.iter().flat_map(Demonstration::steps).filter(move |step| {
        let is_new = last.is_none_or(|last| {
            last.body.on_ground != step.body.on_ground
                || last.body.origin.distance(step.body.origin) > ROOM_CELL / 2.0
        });
        last = if is_new { Some(step) } else { last };
        is_new
    })
}

/// A box around `middle`, from `low` to `high` above it.
fn upright(middle: Vec3, reach: f32, low: f32, high: f32) -> Aabb {
    Aabb::new(Vec3::new(-reach, -reach, low), Vec3::new(reach, reach, high)).moved(middle)
}

fn room<'a>(steps: impl Iterator<Item = &'a Step>) -> Carving {
    let mut room = Carving::new(ROOM_CELL);
    for Step { body, .. } in steps {
        let mut note =
            |finding, low, high| room.note(finding, upright(body.origin, LEEWAY, low, high));
        note(Finding::Open, -0.1, HEADROOM);
        if body.on_ground {
            note(Finding::Floor, -FLOOR_THICKNESS, 0.0);
        } else {
            note(Finding::LikelyOpen, -DEPTH_UNDER_FLIGHT, 0.0);
        }
    }
    room
}
