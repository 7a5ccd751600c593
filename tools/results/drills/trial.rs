//! One jump of a drill, and whether a bot repeats it. Nothing here depends on what the bot learned.
//!
//! The bot starts at rest, with any yaw, on safe ground near the start of the drill's run-up. It is sent
//! to the landing and picks its own route. It succeeds if it stands there in time, stays, and came by a
//! flight of the right kind that is at least half as long as the drill's.

use fragmime_arena::{MatchSettings, Start, play_alone};
use fragmime_bot::Stage;
use fragmime_core::quakeworld::{AXE, ROCKET_LAUNCHER, ROCKETS};
use fragmime_core::{Angles, Body, EventKind, Inventory, PlayerId, Recording, Rules, Step, Vec3};
use fragmime_dataset::inverse_dynamics::steps;
use fragmime_world::{Contents, Hull, Space, World};
use rand::Rng as _;

/// A run-up starts where the player last stood slower than this.
const STANDING_SPEED: f32 = 100.0;
/// A tenth above running speed.
const LONG_JUMP_SPEED: f32 = 352.0;
const SCATTER: f32 = 32.0;
const STEP_HEIGHT: f32 = 18.0;
/// On top of one and a half times the drill's time, to turn round and find the start.
const GRACE_MS: u32 = 2000;
const LANDING_RADIUS: f32 = 64.0;
/// The flight itself may end this far from the landing, and the bot must stay as near.
const LANDING_AREA: f32 = 160.0;
const HOLD_MS: u32 = 500;
/// A gap is this much lower than both ends of a flight.
const GAP_DEPTH: f32 = 40.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Rocket,
    Long,
}

pub struct Trial {
    kind: Kind,
    start: Vec3,
    pub take_off: Vec3,
    pub landing: Vec3,
    /// From the start of the run-up to the landing.
    pub drill_ms: u32,
}

impl Trial {
    /// Of the flight that the drill's player is on at `flying_ms`.
    pub fn of(drill: &Recording, flying_ms: u32, kind: Kind, world: &World) -> Option<Self> {
        let stretches = steps(drill, *drill.followed().first()?, world);
        let steps = stretches.iter().rfind(|steps| steps[0].time_ms <= flying_ms)?;
        let (before, after) = steps.split_at(steps.partition_point(|it| it.time_ms < flying_ms));
        let mut grounded = before.iter().filter(|step| step.body.on_ground);
        let start = grounded.clone().rfind(|step| step.body.speed() < STANDING_SPEED);
        let start = start.or(grounded.clone().next())?;
        let landing = after.iter().find(|step| step.body.on_ground)?;
        Some(Self {
            kind,
            start: start.body.origin,
            take_off: grounded.next_back()?.body.origin,
            landing: landing.body.origin,
            drill_ms: landing.time_ms - start.time_ms,
        })
    }

    pub fn limit_ms(&self) -> u32 {
        self.drill_ms * 3 / 2 + GRACE_MS
    }

    /// When the bot stood at the landing, if it made the jump.
    pub fn run(
        &self,
        stage: &Stage,
        world: &World,
        rules: Rules,
        seed: u64,
    ) -> super::Result<Option<u32>> {
        let mut player = stage.player(seed);
        player.send_to(self.landing);
        let settings = MatchSettings { rules, duration_ms: self.limit_ms() + HOLD_MS + 50, seed };
        let played = play_alone(world, &settings, player, &self.start(world, seed)?)?;
        let lives = steps(&played, PlayerId(0), world);
        Ok(lives.first().and_then(|steps| self.arrival_ms(steps, &played, world)))
    }

    fn start(&self, world: &World, seed: u64) -> super::Result<Start> {
        let mut rng = fragmime_learn::rng(seed, 0);
        let view = Angles::new(0.0, rng.gen_range(-180.0..180.0));
        let mut scatter = || rng.gen_range(-SCATTER..=SCATTER);
        let origin = (0..100)
            .find_map(|_| safe_ground(self.start, Vec3::new(scatter(), scatter(), 0.0), world))
            .ok_or_else(|| {
                format!("there is no safe ground around the drill's start, {}", self.start)
            })?;
        let mut inventory = Inventory { health: 100, weapon: AXE, ..Inventory::default() };
        inventory.weapons.insert(AXE);
        if self.kind == Kind::Rocket {
            inventory.weapons.insert(ROCKET_LAUNCHER);
            inventory.ammo[usize::from(ROCKETS.0)] = 10;
            (inventory.armour, inventory.armour_share) = (150, 0.6);
        }
        Ok(Start { body: Body::at(origin), view, inventory })
    }

    fn arrival_ms(&self, steps: &[Step], played: &Recording, world: &World) -> Option<u32> {
        let grounded: Vec<_> = (0..steps.len()).filter(|&at| steps[at].body.on_ground).collect();
        let mut flights = grounded.windows(2).map(|ends| &steps[ends[0]..=ends[1]]);
        let landed_ms =
            flights.find(|flight| self.is_the_jump(flight, played, world))?.last()?.time_ms;
        let is_held = |from_ms: u32| {
            let stays = |step: &Step| {
                let offset = step.body.origin - self.landing;
                offset.truncate().length() < LANDING_AREA && offset.z > -2.0 * STEP_HEIGHT
            };
            let mut hold =
                steps.iter().filter(|step| (from_ms..from_ms + HOLD_MS).contains(&step.time_ms));
            steps[steps.len() - 1].time_ms >= from_ms + HOLD_MS && hold.all(stays)
        };
        let in_time =
            steps.iter().filter(|step| (landed_ms..=self.limit_ms()).contains(&step.time_ms));
        in_time
            .filter(|step| self.stands_within(step, LANDING_RADIUS))
            .map(|step| step.time_ms)
            .find(|&time_ms| is_held(time_ms))
    }

    fn stands_within(&self, step: &Step, radius: f32) -> bool {
        let offset = step.body.origin - self.landing;
        step.body.on_ground && offset.truncate().length() < radius && offset.z.abs() <= STEP_HEIGHT
    }

    /// `flight` runs from one step on the ground to the next.
    fn is_the_jump(&self, flight: &[Step], played: &Recording, world: &World) -> bool {
        let (first, last) = (&flight[0], &flight[flight.len() - 1]);
        let travel = last.body.origin - first.body.origin;
        if !self.stands_within(last, LANDING_AREA)
            || travel.length() < self.take_off.distance(self.landing) / 2.0
            || flight.iter().any(|step| step.teleported)
        {
            return false;
        }
        if self.kind == Kind::Rocket {
            let events = played.events_in(first.time_ms.saturating_sub(200)..last.time_ms);
            let fired = events
                .iter()
                .any(|event| matches!(event.kind, EventKind::Shot { weapon: ROCKET_LAUNCHER, .. }));
            return fired && flight.iter().any(|step| step.knocked);
        }
        let depth = first.body.origin.z.min(last.body.origin.z) - GAP_DEPTH;
        let is_over_a_gap = |step: &Step| {
            world.trace(Hull::Player, step.body.origin, step.body.origin.with_z(depth)).fraction
                >= 1.0
        };
        flight.iter().any(|step| is_over_a_gap(step) && step.body.speed() > LONG_JUMP_SPEED)
    }
}

/// Dry, level ground that one can step to from `centre`.
fn safe_ground(centre: Vec3, offset: Vec3, world: &World) -> Option<Vec3> {
    let solids = world.layout().solids(&world.layout().rest_offsets());
    let space = Space { world, solids: &solids };
    let raised = space.trace(Hull::Player, centre + Vec3::Z, centre + Vec3::Z * STEP_HEIGHT).end;
    let across = space.trace(Hull::Player, raised, raised + offset);
    let down = space.trace(Hull::Player, across.end, across.end - Vec3::Z * 3.0 * STEP_HEIGHT);
    let feet = down.end + Vec3::Z * (world.game().player_box().min.z + 1.0);
    let is_safe = !across.start_solid
        && across.fraction >= 1.0
        && down.fraction < 1.0
        && down.normal.z >= 0.7
        && world.contents(feet) == Contents::Empty;
    is_safe.then_some(down.end)
}
