//! Trying out movements on a map.

use fragmime_arena::{Carried, Movement, StepOutcome, carry, movement};
use fragmime_core::{Body, Command, Game, Vec3};
use fragmime_world::{Contents, Hull, Mover, MoverKind, Solid, Space, World};

pub(super) const STEP_HEIGHT: f32 = 18.0;

const LANDING_MARGIN: f32 = 12.0;
const AFLOAT_DEPTH: f32 = 40.0;

pub(super) struct Terrain<'a> {
    pub world: &'a World,
    /// One for each of the layout's movers.
    pub solids: Vec<Solid>,
    movement: Box<dyn Movement>,
}

pub(super) struct Tick {
    pub outcome: StepOutcome,
    pub carried: Option<Carried>,
    pub harmful: bool,
}

impl<'a> Terrain<'a> {
    /// The map as a route may count on finding it: with every door open that opens on the way.
    pub fn passable(world: &'a World) -> Self {
        let layout = world.layout();
        let offset = |mover: &Mover| {
            let tripped = layout.triggers.iter().any(|trigger| {
                trigger.bounds.is_some() && !trigger.shootable && trigger.target == mover.name
            });
            let is_door = matches!(mover.kind, MoverKind::Door | MoverKind::SecretDoor);
            let opens = is_door && (mover.zone.is_some() || mover.shootable || tripped);
            match mover.kind {
                // Nowhere, as it cannot be counted on.
                MoverKind::Train => world.bounds().size() * 2.0,
                _ => mover.stops[if opens { mover.stops.len() - 1 } else { 0 }].offset,
            }
        };
        let solids = layout.solids(&layout.movers.iter().map(offset).collect::<Vec<_>>());
        Self { world, solids, movement: movement(world.game(), world.game().physics()) }
    }

    pub fn space(&self) -> Space<'_> {
        Space { world: self.world, solids: &self.solids }
    }

    pub fn place(&mut self, mover: usize, offset: Vec3) {
        self.solids[mover] =
            Solid::Model { model: self.world.layout().movers[mover].model, offset };
    }

    pub fn settle(&self, body: &mut Body) {
        self.movement.settle(body, self.space());
    }

    pub fn step(&self, body: &mut Body, command: &Command) -> Tick {
        let outcome =
            self.movement.step(body, &upright(*command, body, self.world.game()), self.space());
        let shape = self.world.game().player_box().moved(body.origin);
        let harmful = matches!(outcome.liquid, Contents::Lava | Contents::Slime)
            || self.world.layout().hurts.iter().any(|hurt| hurt.bounds.overlaps(shape))
            || body.origin.z < self.world.bounds().min.z;
        Tick { outcome, harmful, carried: carry(body, self.world) }
    }

    /// Whether a swimmer at `origin` has air just overhead.
    pub fn is_afloat(&self, origin: Vec3) -> bool {
        self.world.contents(origin + Vec3::Z * AFLOAT_DEPTH) == Contents::Empty
    }

    /// Whether a landing here would still be one if it were a little off in any direction.
    pub fn is_firm(&self, body: &Body) -> bool {
        let has_ground = |way: Vec3| {
            let start = body.origin + way * LANDING_MARGIN;
            self.space().trace(Hull::Player, start, start - Vec3::Z * 2.0 * STEP_HEIGHT).fraction
                < 1.0
        };
        body.is_swimming()
            || [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y].into_iter().all(has_ground)
    }

    /// The lift that a player at `origin` stands on.
    pub fn lift_under(&self, origin: Vec3) -> Option<usize> {
        let (_, mover) = self.space().trace_hit(Hull::Player, origin, origin - Vec3::Z * 2.0);
        mover.filter(|&mover| self.world.layout().movers[mover].kind == MoverKind::Lift)
    }
}

pub(super) fn is_supported(body: &Body) -> bool {
    (body.on_ground || body.is_swimming()) && !is_leaving_water(body)
}

pub(super) fn is_leaving_water(body: &Body) -> bool {
    body.water_jump_s > 0.0 || body.timer.water_jump
}

/// Where the keys for swimming up and down also jump and crouch, they are for swimming only.
pub(super) fn upright(command: Command, body: &Body, game: Game) -> Command {
    let is_wading = game.spec().crouch.is_some() && !body.is_swimming();
    Command { up: if is_wading { 0 } else { command.up }, ..command }
}
