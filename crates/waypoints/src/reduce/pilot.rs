//! Tries a link as an engine's bot takes it: by running straight at its end.

use fragmime_arena::Movement;
use fragmime_core::{Aabb, Angles, Body, Command, TICK_S, Vec2, Vec3};
use fragmime_nav::EdgeKind;
use fragmime_world::{Contents, Hull, Space};

const ARRIVED: Vec2 = Vec2::new(14.0, 20.0);
/// Sliding along a wall may take the pilot this far from the line.
const WIDEST_SWERVE: f32 = 12.0;
const LONGEST_TRIAL_S: f32 = 8.0;
/// Engine bots jump before the very brink, and before they touch what they jump onto.
const BRINK_MARGIN: f32 = 16.0;
const BARRIER_MARGIN: f32 = 28.0;
const RUN_UP: f32 = 24.0;
/// What a jump on a rocket fired at the feet leaves with.
const BLAST_SPEED: f32 = 600.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gait {
    Run,
    Jump,
    Crawl,
    RocketJump,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage {
    pub kind: EdgeKind,
    /// Where the pilot left the ground, and came down.
    pub flight: Option<[Vec3; 2]>,
}

pub(super) struct Pilot<'a> {
    pub space: Space<'a>,
    pub movement: &'a dyn Movement,
    pub gait: Gait,
    pub from: Vec3,
    pub to: Vec3,
}

impl Pilot<'_> {
    pub fn fly(&self) -> Option<Passage> {
        let game = self.space.world.game();
        let mut body = Body::at(self.from + Vec3::Z * 0.125);
        body.crouched = self.gait == Gait::Crawl;
        self.movement.settle(&mut body, self.space);
        let seconds = 1.5 + 3.0 * self.from.distance(self.to) / game.run_speed();
        let mut log = Log::default();
        for _ in 0..(seconds.min(LONGEST_TRIAL_S) / TICK_S) as usize {
            let before = body;
            let jump = !log.jumped && body.on_ground && self.wants_to_jump(&body);
            let outcome =
                self.movement.step_on(&mut body, &self.command(&before, jump), self.space);
            if jump && self.gait == Gait::RocketJump {
                body.velocity.z = BLAST_SPEED;
            }
            log.note(&before, &body, jump, || self.is_over_a_fall(before.origin, body.origin));
            log.ducked |= body.crouched && self.space.is_solid(Hull::Player, body.origin);
            let reach = game.posed_box(body.crouched).moved(body.origin);
            if let Some(portal) = self.portal_at(reach) {
                let is_meant = portal.overlaps(game.player_box().moved(self.to));
                return log.passage(self.gait, body.origin).filter(|_| is_meant);
            }
            if matches!(outcome.liquid, Contents::Lava | Contents::Slime) || self.is_astray(&body) {
                return None;
            }
            if self.space.world.layout().hurts.iter().any(|hurt| hurt.bounds.overlaps(reach)) {
                return None;
            }
            if self.has_arrived(&body) {
                return log.passage(self.gait, body.origin);
            }
        }
        None
    }

    fn heading(&self) -> Vec3 {
        (self.to - self.from).with_z(0.0).normalize_or_zero()
    }

    fn command(&self, body: &Body, jump: bool) -> Command {
        let way = self.to - body.origin;
        let view = Angles::along(if body.is_swimming() { way } else { way.with_z(0.0) });
        let up = match self.gait {
            Gait::Crawl => -400,
            _ if body.is_swimming() && way.z > 0.0 => 200,
            _ => 0,
        };
        Command { forward: 400, up, jump, ..Command::idle(view) }
    }

    fn wants_to_jump(&self, body: &Body) -> bool {
        let raised = body.origin + Vec3::Z * self.space.world.game().spec().step_height;
        let ahead = |reach| self.space.trace(Hull::Player, raised, raised + self.heading() * reach);
        match self.gait {
            Gait::Run | Gait::Crawl => false,
            Gait::RocketJump => {
                body.origin.distance(self.from) > RUN_UP || ahead(4.0).fraction < 1.0
            }
            Gait::Jump => {
                ahead(BARRIER_MARGIN).fraction < 1.0
                    || self.is_over_a_fall(body.origin, ahead(BRINK_MARGIN).end)
            }
        }
    }

    /// Whether the ground under `at` lies more than stairs would take it below `stood`.
    fn is_over_a_fall(&self, stood: Vec3, at: Vec3) -> bool {
        let lowest = stood.z - self.space.world.game().spec().step_height - 1.0;
        self.space.trace(Hull::Player, at, at.with_z(lowest)).fraction >= 1.0
    }

    fn portal_at(&self, reach: Aabb) -> Option<Aabb> {
        let layout = self.space.world.layout();
        let teleporters = layout.teleporters.iter().map(|it| it.bounds);
        teleporters.chain(layout.pushes.iter().map(|it| it.bounds)).find(|it| it.overlaps(reach))
    }

    fn is_astray(&self, body: &Body) -> bool {
        let swerve = self.heading().truncate().perp_dot((body.origin - self.from).truncate());
        let has_fallen = body.origin.z < self.to.z.min(self.from.z) - 96.0;
        swerve.abs() > WIDEST_SWERVE || has_fallen
    }

    fn has_arrived(&self, body: &Body) -> bool {
        let way = self.to - body.origin;
        way.truncate().length() < ARRIVED.x
            && way.z.abs() < ARRIVED.y
            && (body.on_ground || body.is_swimming() || body.velocity.z < 0.0)
    }
}

#[derive(Default)]
struct Log {
    jumped: bool,
    swam: bool,
    ducked: bool,
    take_off: Option<Vec3>,
    landing: Option<Vec3>,
}

impl Log {
    fn note(&mut self, before: &Body, after: &Body, jump: bool, falls: impl Fn() -> bool) {
        self.swam |= before.is_swimming() && self.take_off.is_none();
        self.jumped |= jump;
        if jump || (self.take_off.is_none() && before.on_ground && !after.on_ground && falls()) {
            (self.take_off, self.landing) = (Some(after.origin.with_z(before.origin.z)), None);
        } else if self.take_off.is_some() && (after.on_ground || after.is_swimming()) {
            self.landing.get_or_insert(after.origin);
        }
    }

    fn passage(&self, gait: Gait, end: Vec3) -> Option<Passage> {
        let kind = match gait {
            Gait::RocketJump if self.jumped => EdgeKind::RocketJump,
            Gait::Crawl if self.ducked => EdgeKind::Crouch,
            // Only its slowness got the pilot there.
            Gait::Crawl => return None,
            _ if self.jumped => EdgeKind::Jump,
            _ if self.swam => EdgeKind::Swim,
            _ if self.take_off.is_some() => EdgeKind::Drop,
            _ => EdgeKind::Walk,
        };
        let flight = self.take_off.map(|start| [start, self.landing.unwrap_or(end)]);
        Some(Passage { kind, flight })
    }
}
