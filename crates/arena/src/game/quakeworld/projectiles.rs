//! Nails, rockets and grenades in flight.

use super::Deathmatch;
use super::damage::Blow;
use super::obstacles::Target;
use super::weapons::mark;
use fragmime_core::quakeworld::{NAILGUN, ROCKET_LAUNCHER};
use fragmime_core::{Angles, Game};
use fragmime_core::{
    Cause, Delivery, ImpactKind, SeenProjectile, SoundKind, TICK_S, Vec3, WeaponId,
};
use fragmime_world::{Contents, Hull, Space};

/// A server flies a new projectile this far at once.
const HEAD_START_S: f32 = 0.05;
const ROCKET_AHEAD: f32 = 8.0;
const ROCKET_LIFE_MS: u32 = 10_000;
const NAIL_LIFE_MS: u32 = 6000;
const GRENADE_WAVER: f32 = 10.0;
/// A bounce takes away this many times the speed into the surface.
const BOUNCE: f32 = 1.5;
/// A grenade that leaves a floor more slowly than this stays there.
const REST_SPEED: f32 = 60.0;
const FLOOR_NORMAL_Z: f32 = 0.7;
/// A rocket's explosion is drawn this far back from where it hit.
const FLASH_SETBACK: f32 = 8.0;

pub(super) struct Projectile {
    pub serial: usize,
    pub flight: SeenProjectile,
    owner: usize,
    ends_ms: u32,
}

pub(in crate::game) fn missile_flight(
    weapon: WeaponId,
    origin: Vec3,
    view: Angles,
    space: Space,
) -> Option<(Vec3, usize)> {
    let Delivery::Missile { speed } = Game::QuakeWorld.weapon(weapon).delivery else { return None };
    let start = Game::QuakeWorld.muzzle(origin) + view.forward() * ROCKET_AHEAD;
    let trace = space.trace(Hull::Point, start, start + view.forward() * speed);
    let ticks = ((trace.fraction - HEAD_START_S) / TICK_S).ceil().max(0.0) as usize;
    (trace.fraction < 1.0).then_some((trace.end, ticks))
}

impl Deathmatch<'_> {
    pub(super) fn launch_missile(&mut self, slot: usize, weapon: WeaponId, speed: f32) {
        let (muzzle, forward) = self.aim(slot);
        let player = &mut self.players[slot];
        let (offset, life_ms) = match weapon {
            ROCKET_LAUNCHER => (forward * ROCKET_AHEAD, ROCKET_LIFE_MS),
            NAILGUN => {
                player.life.left_barrel ^= true;
                let side = if player.life.left_barrel { -4.0 } else { 4.0 };
                (player.view.right() * side, NAIL_LIFE_MS)
            }
            _ => (Vec3::ZERO, NAIL_LIFE_MS),
        };
        let flight = SeenProjectile { weapon, origin: muzzle + offset, velocity: forward * speed };
        self.launch(slot, flight, life_ms);
    }

    pub(super) fn lob(
        &mut self,
        slot: usize,
        weapon: WeaponId,
        speed: f32,
        lift: f32,
        fuse_ms: u32,
    ) {
        let (origin, view) = (self.players[slot].body.origin, self.players[slot].view);
        let waver = self.waver(slot, [GRENADE_WAVER; 2]);
        let velocity = view.forward() * speed + view.up() * lift + waver;
        self.launch(slot, SeenProjectile { weapon, origin, velocity }, fuse_ms);
    }

    fn launch(&mut self, owner: usize, flight: SeenProjectile, life_ms: u32) {
        let (serial, ends_ms) = (self.projectiles_launched, self.now_ms + life_ms);
        let mut projectile = Projectile { serial, flight, owner, ends_ms };
        if self.fly(&mut projectile, HEAD_START_S) {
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
        let Some(target) = target else { return true };
        if self.world.contents(trace.end) == Contents::Sky {
            return false;
        }
        let spec = self.rules.game.weapon(weapon);
        let blow = Blow::by(missile.owner, Cause::Weapon(weapon), spec.damage, trace.end);
        self.strike(target, blow);
        if spec.splash > 0.0 {
            self.explode(trace.end, Blow { damage: spec.splash, ..blow }, Some(target));
            let flash = trace.end - velocity.normalize_or_zero() * FLASH_SETBACK;
            self.impact(ImpactKind::Explosion, flash);
        } else {
            self.impact(mark(target, ImpactKind::Nail), trace.end);
        }
        false
    }

    fn fly_grenade(&mut self, grenade: &mut Projectile, seconds: f32) -> bool {
        if self.now_ms < grenade.ends_ms && !self.tumble(grenade, seconds) {
            return true;
        }
        let SeenProjectile { weapon, origin, .. } = grenade.flight;
        let power = self.rules.game.weapon(weapon).splash;
        self.explode(origin, Blow::by(grenade.owner, Cause::Weapon(weapon), power, origin), None);
        self.impact(ImpactKind::Explosion, origin);
        false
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
