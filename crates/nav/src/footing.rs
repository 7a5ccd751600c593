//! Projects a track onto the ground, so that hopping along a corridor is the same route as walking it.

use crate::probe::{
    exit_footing, floor_below, is_harmful, launching_pad, standing_place, teleporter_between,
};
use fragmime_core::{Step, Vec3};
use fragmime_world::{Hull, Space};

/// Higher than a jump goes.
const HOP_HEIGHT: f32 = 64.0;
/// A floor farther than this from the take-off's height is a pit or a ledge that the player only flew over.
const SAME_LEVEL: f32 = 20.0;

/// For each step, where the player stood, swam or could have stood.
/// `None` in flight, in lava, on a ladder, on a raised lift and in an open door; `space` has the movers at rest.
pub(crate) fn footings(steps: &[Step], space: Space) -> Vec<Option<Vec3>> {
    let mut take_off_z = None;
    let mut entered: Option<Vec3> = None;
    let footing = |step: &Step| {
        let body = &step.body;
        let exit = entered.and_then(|before| teleporter_between(space, before, body.origin));
        entered = step.teleported.then_some(body.origin);
        let found = if let Some(teleporter) = exit {
            Some(exit_footing(teleporter, space))
        } else if !body.on_ground && launching_pad(space, body).is_some() {
            take_off_z = None;
            None
        } else if body.is_swimming() {
            take_off_z = None;
            Some(body.origin).filter(|&origin| !space.is_solid(Hull::Player, origin))
        } else if body.on_ground {
            take_off_z = Some(body.origin.z);
            standing_place(space, body.origin)
        } else if body.on_ladder {
            take_off_z = None;
            None
        } else {
            floor_below(space, body.origin, HOP_HEIGHT)
                .filter(|floor| take_off_z.is_some_and(|z| (floor.z - z).abs() <= SAME_LEVEL))
        };
        if step.teleported {
            take_off_z = None;
        }
        found.filter(|&origin| !is_harmful(space, origin))
    };
    steps.iter().map(footing).collect()
}
