//! The parts of a map that move a player who touches them.

use fragmime_core::{Angles, Body, Game, MoveTimer, Vec3};
use fragmime_world::World;

const TELEPORT_EXIT_SPEED: f32 = 300.0;
const TELEPORT_HOLD: MoveTimer =
    MoveTimer { left: 160 / 8, teleport: true, landing: false, water_jump: false };
/// The server grows both the player's box and the trigger's by one unit.
const TOUCH_MARGIN: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Carried {
    /// `teleporter` is a row of the layout's; the player now faces `yaw`.
    Teleported {
        teleporter: usize,
        yaw: f32,
    },
    Pushed,
}

/// Applies the always-on teleporter or push trigger that the body touches after a step.
pub fn carry(body: &mut Body, world: &World) -> Option<Carried> {
    let layout = world.layout();
    let reach =
        world.game().posed_box(body.crouched).moved(body.origin).grown(Vec3::splat(TOUCH_MARGIN));
    let touched = layout
        .teleporters
        .iter()
        .position(|teleporter| teleporter.name.is_none() && teleporter.bounds.overlaps(reach));
    if let Some(teleporter) = touched {
        let (exit, yaw) = (layout.teleporters[teleporter].exit, layout.teleporters[teleporter].yaw);
        *body = Body { jump_held: body.jump_held, crouched: body.crouched, ..Body::at(exit) };
        match world.game() {
            Game::QuakeWorld => {
                body.velocity = Angles::new(0.0, yaw).forward() * TELEPORT_EXIT_SPEED
            }
            Game::Quake2 => body.timer = TELEPORT_HOLD,
        }
        return Some(Carried::Teleported { teleporter, yaw });
    }
    body.velocity = layout.pushes.iter().find(|push| push.bounds.overlaps(reach))?.velocity;
    Some(Carried::Pushed)
}
