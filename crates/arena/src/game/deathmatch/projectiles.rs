//! Missiles and grenades in flight.

use super::{Deathmatch, Hit, Rulebook, Target};
use fragmime_core::{
    Angles, Cause, Delivery, Game, ImpactKind, SeenProjectile, SoundKind, TICK_S, Vec3, WeaponId,
};
use fragmime_world::{Hull, Space};

const GRENADE_WAVER: f32 = 10.0;
/// A bounce takes away this many times the speed into the surface.
const BOUNCE: f32 = 1.5;
/// A grenade that leaves a floor more slowly than this stays there.
const REST_SPEED: f32 = 60.0;
const FLOOR_NORMAL_Z: f32 = 0.7;
/// The server grows both the grenade's box and the trigger's by one unit.
const TOUCH_MARGIN: Vec3 = Vec3::splat(2.0);
const MAX_VELOCITY: Vec3 = Vec3::splat(2000.0);
/// A rocket's explosion is drawn this far back from where it hit.
const FLASH_SETBACK: f32 = 8.0;

pub(in crate::game) struct Projectile {
    pub serial: usize,
    pub flight: SeenProjectile,
    pub owner: usize,
    /// What its damage is multiplied by.
    pub boost: f32,
    payload: Payload,
    ends_ms: u32,
}

impl Projectile {
    fn hit(&self, damage: f32) -> Hit {
        let SeenProjectile { weapon, origin, .. } = self.flight;
        Hit::by(self.owner, Cause::Weapon(weapon), damage * self.boost, origin)
    }
}

/// What a direct hit does; the fields are a [`Hit`]'s.
#[derive(Clone, Copy, Default)]
pub(in crate::game) struct Payload {
    pub damage: f32,
    pub knock: f32,
    pub energy: bool,
}

pub(in crate::game) fn missile_flight<R: Rulebook>(
    game: Game,
    weapon: WeaponId,
    origin: Vec3,
    view: Angles,
    space: Space,
) -> Option<(Vec3, usize)> {
    let Delivery::Missile { speed } = game.weapon(weapon).delivery else { return None };
    let start = game.muzzle(origin) + view.forward() * R::TABLE.rocket_ahead;
    let trace = space.trace(Hull::Point, start, start + view.forward() * speed);
    let ticks = ((trace.fraction - R::TABLE.head_start_s) / TICK_S).ceil().max(0.0) as usize;
    (trace.fraction < 1.0).then_some((trace.end, ticks))
}

impl<R: Rulebook> Deathmatch<'_, R> {
    pub fn lob(
        &mut self,
        slot: usize,
        weapon: WeaponId,
        origin: Vec3,
        [speed, lift]: [f32; 2],
        fuse_ms: u32,
    ) {
        let view = self.players[slot].view;
        let waver = self.waver(view, [GRENADE_WAVER; 2]);
        let velocity = view.forward() * speed + view.up() * lift + waver;
        self.launch(slot, SeenProjectile { weapon, origin, velocity }, Payload::default(), fuse_ms);
    }

    pub fn launch(&mut self, owner: usize, flight: SeenProjectile, payload: Payload, life_ms: u32) {
        let (serial, ends_ms) = (self.projectiles_launched, self.now_ms + life_ms);
        let boost = self.firing_boost(owner);
        let mut projectile = Projectile { serial, flight, owner, boost, payload, ends_ms };
        if self.fly(&mut projectile, R::TABLE.head_start_s) {
            self.projectiles_launched += 1;
            self.projectiles.push(projectile);
        }
    }

    pub(super) fn fly_projectiles(&mut self) {
        let mut projectiles = std::mem::take(&mut self.projectiles);
        projectiles.retain_mut(|projectile| self.fly(projectile, TICK_S));
        self.projectiles = projectiles;
    }

    /// Returns whether it is still there.
    fn fly(&mut self, projectile: &mut Projectile, seconds: f32) -> bool {
        match self.rules.game.weapon(projectile.flight.weapon).delivery {
            Delivery::Lobbed { .. } => self.fly_grenade(projectile, seconds),
            _ => self.now_ms < projectile.ends_ms && self.fly_missile(projectile, seconds),
        }
    }

    fn fly_missile(&mut self, missile: &mut Projectile, seconds: f32) -> bool {
        let SeenProjectile { weapon, origin, velocity } = missile.flight;
        let (trace, target) = self.trace_shot(missile.owner, origin, origin + velocity * seconds);
        missile.flight.origin = trace.end;
        let Some(target) = target else {
            R::radiate(self, missile);
            return true;
        };
        if self.world.is_sky(trace.end) {
            return false;
        }
        let Payload { damage, knock, energy } = missile.payload;
        self.strike(target, Hit { knock, energy, ..missile.hit(damage) });
        let mut place = trace.end;
        if self.rules.game.weapon(weapon).splash > 0.0 {
            self.splash(missile, Some(target));
            place -= velocity.normalize_or_zero() * FLASH_SETBACK;
        }
        let mark = R::burst(self, missile, target);
        self.impact(mark, place);
        false
    }

    fn splash(&mut self, projectile: &Projectile, spared: Option<Target>) {
        let spec = self.rules.game.weapon(projectile.flight.weapon);
        let blast = projectile.hit(spec.splash);
        self.explode(projectile.flight.origin, blast, spec.splash_radius, spared);
    }

    fn fly_grenade(&mut self, grenade: &mut Projectile, seconds: f32) -> bool {
        if self.now_ms < grenade.ends_ms && !self.tumble(grenade, seconds) {
            self.touch_pads(&mut grenade.flight);
            return true;
        }
        self.splash(grenade, None);
        self.impact(ImpactKind::Explosion, grenade.flight.origin);
        false
    }

    fn touch_pads(&self, flight: &mut SeenProjectile) {
        let mut pads = self.world.layout().pushes.iter();
        if flight.weapon == R::TABLE.thrown_by_pads
            && let Some(pad) =
                pads.find(|pad| pad.bounds.grown(TOUCH_MARGIN).contains(flight.origin))
        {
            flight.velocity = pad.velocity.clamp(-MAX_VELOCITY, MAX_VELOCITY);
        }
    }

    /// Moves a grenade, and returns whether it met a player.
    fn tumble(&mut self, grenade: &mut Projectile, seconds: f32) -> bool {
        let SeenProjectile { origin, velocity, .. } = &mut grenade.flight;
        if *velocity == Vec3::ZERO {
            let below = self.scenery().trace(Hull::Point, *origin, *origin - Vec3::Z);
            if below.fraction < 1.0 || below.start_solid {
                return false;
            }
        }
        velocity.z -= self.gravity * seconds;
        let (trace, target) =
            self.trace_shot(grenade.owner, *origin, *origin + *velocity * seconds);
        *origin = trace.end;
        match target {
            None => return false,
            Some(Target::Player(_)) => return true,
            Some(_) => self.world_sound(SoundKind::Bounce, trace.end),
        }
        *velocity -= trace.normal * velocity.dot(trace.normal) * BOUNCE;
        if trace.all_solid || trace.normal.z > FLOOR_NORMAL_Z && velocity.z < REST_SPEED {
            *velocity = Vec3::ZERO;
        }
        false
    }
}
