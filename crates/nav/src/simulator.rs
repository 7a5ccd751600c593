//! The real movement step, with the teleporters, pads and hazards that it meets.

use fragmime_arena::{Carried, Movement, StepOutcome, carry};
use fragmime_core::{Body, Command};
use fragmime_world::{Contents, Space};

/// Trials take steps of two ticks, to save time.
pub(crate) const STEP_MS: u8 = 26;
/// A fall that costs more health than this is no way to travel.
const MAX_FALL_DAMAGE: f32 = 25.0;

#[derive(Clone, Copy)]
pub struct Simulator<'a> {
    pub space: Space<'a>,
    pub movement: &'a dyn Movement,
}

pub struct Tick {
    pub outcome: StepOutcome,
    pub carried: Option<Carried>,
    pub harmful: bool,
}

impl Simulator<'_> {
    pub fn step(&self, body: &mut Body, command: &Command) -> Tick {
        let (world, outcome) = (self.space.world, self.movement.step(body, command, self.space));
        let shape = world.game().posed_box(body.crouched).moved(body.origin);
        let fall_damage = outcome.landing_speed.map_or(0.0, world.game().spec().fall_damage);
        let harmful = matches!(outcome.liquid, Contents::Lava | Contents::Slime)
            || world.layout().hurts.iter().any(|hurt| hurt.bounds.overlaps(shape))
            || (fall_damage > MAX_FALL_DAMAGE && body.water_level == 0)
            || body.origin.z < world.bounds().min.z;
        Tick { outcome, harmful, carried: carry(body, world) }
    }

    /// A body at rest at `origin`, crouching if it must.
    pub(crate) fn body_at(&self, origin: fragmime_core::Vec3) -> Body {
        let crouched = crate::probe::needs_crouching(self.space, origin);
        let mut body = Body { crouched, ..Body::at(origin) };
        self.movement.settle(&mut body, self.space);
        body
    }
}

/// Standing or swimming, and not in the leap out of water.
pub fn is_supported(body: &Body) -> bool {
    (body.on_ground || body.is_swimming()) && body.water_jump_s <= 0.0 && !body.timer.water_jump
}
