//! The real movement step, with the teleporters, pads and hazards that it meets.

use fragmime_arena::{Carried, Movement, StepOutcome, carry};
use fragmime_core::{Angles, Body, Command, Vec3};
use fragmime_world::{Contents, Hull, Space};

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

    /// Whether falling short on the way between these would end in lava or the like.
    pub(crate) fn is_over_harm(&self, from: Vec3, to: Vec3) -> bool {
        [0.5, 0.8].into_iter().any(|share| {
            let above = from.lerp(to, share).with_z(from.z.max(to.z));
            let floor = self.space.trace(Hull::Player, above, above - Vec3::Z * 1024.0).end;
            self.step(&mut Body::at(floor), &Command::idle(Angles::default())).harmful
        })
    }

    /// A body at rest at `origin`, crouching if it must.
    pub(crate) fn body_at(&self, origin: Vec3) -> Body {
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
