//! What leaves each weapon.

use super::Match;
use crate::game::deathmatch::{Fan, Hit, Payload, Rulebook, Target, id};
use fragmime_core::quake2::{
    BLASTER, CHAINGUN, HYPERBLASTER, MACHINEGUN, RAILGUN, ROCKET_LAUNCHER, SHOTGUN, SUPER_SHOTGUN,
};
use fragmime_core::{
    Angles, Delivery, EventKind, ImpactKind, Powerup, SeenProjectile, Vec3, WeaponId,
};
use fragmime_world::Hull;
use rand::Rng;

const BOLT_AHEAD: f32 = 24.0;
const BOLT_LIFE_MS: u32 = 2000;
/// Rockets and the BFG's ball vanish after flying this far.
const LONGEST_FLIGHT: f32 = 8000.0;
const ROCKET_DAMAGE: std::ops::Range<u8> = 100..120;
const MACHINEGUN_JITTER_DEGREES: f32 = 0.7;
/// The super shotgun's two fans point this far to either side.
const FAN_DEGREES: f32 = 5.0;
/// Of a hand grenade that was held to the end of its fuse.
const HARDEST_THROW: f32 = 800.0;

/// The knock-back of a direct hit, for each point of its damage.
fn knock(weapon: WeaponId) -> f32 {
    match weapon {
        SHOTGUN | SUPER_SHOTGUN | RAILGUN => 2.0,
        MACHINEGUN => 2.0 / 8.0,
        CHAINGUN => 2.0 / 6.0,
        BLASTER | HYPERBLASTER => 1.0 / 15.0,
        _ => 0.0,
    }
}

impl Match<'_> {
    pub(super) fn fire(&mut self, slot: usize, weapon: WeaponId) {
        self.spend_ammo(slot, weapon);
        self.report(slot, weapon);
        self.deliver(slot, weapon);
    }

    pub(super) fn report(&mut self, slot: usize, weapon: WeaponId) {
        let player = &mut self.players[slot];
        let silenced = &mut player.life.own.silenced_shots;
        let audible = *silenced == 0;
        *silenced = silenced.saturating_sub(1);
        player.inventory.powerups.set(Powerup::Silencer, *silenced > 0);
        self.announce_shot(slot, weapon, audible);
    }

    pub(super) fn deliver(&mut self, slot: usize, weapon: WeaponId) {
        let view = self.players[slot].view;
        match self.rules.game.weapon(weapon).delivery {
            Delivery::Pellets { count, spread, range } => {
                self.fire_pellets(slot, weapon, Fan { view, count, spread, range });
            }
            Delivery::Missile { speed } => self.launch_missile(slot, weapon, speed),
            Delivery::Lobbed { .. } => self.throw(slot, weapon, 0),
            instant => self.fire_rail(slot, weapon, instant.reach()),
        }
    }

    /// It pushes along the line of fire.
    fn direct_hit(&self, slot: usize, weapon: WeaponId) -> Hit {
        let heading = Some(self.players[slot].view.forward());
        Hit { knock: knock(weapon), heading, ..self.instant_hit(slot, weapon) }
    }

    fn fire_pellets(&mut self, slot: usize, weapon: WeaponId, whole: Fan) {
        let each = self.direct_hit(slot, weapon);
        let turned = |fan: Fan, degrees: f32| Fan {
            view: Angles { yaw: fan.view.yaw + degrees, ..fan.view },
            ..fan
        };
        match weapon {
            SUPER_SHOTGUN => {
                let spread = [whole.spread[0] - FAN_DEGREES.to_radians().tan(), whole.spread[1]];
                let half = Fan { count: whole.count / 2, spread, ..whole };
                self.scatter(slot, each, &[turned(half, -FAN_DEGREES), turned(half, FAN_DEGREES)]);
            }
            MACHINEGUN => {
                let jitter = self.random.gen_range(-1.0..1.0) * MACHINEGUN_JITTER_DEGREES;
                self.scatter(slot, each, &[turned(whole, jitter)]);
            }
            _ => self.scatter(slot, each, &[whole]),
        }
    }

    fn fire_rail(&mut self, slot: usize, weapon: WeaponId, range: f32) {
        let (start, forward) = self.aim(slot);
        let reach = start + forward * range;
        let end = self.scenery().trace(Hull::Point, start, reach).end;
        self.emit(EventKind::Beam { player: id(slot), start, end });
        let hit = self.direct_hit(slot, weapon);
        let mut pierced = vec![slot];
        while let (trace, Some(target)) = self.trace_shot_past(&pierced, start, reach) {
            let Target::Player(victim) = target else { return self.strike(target, hit) };
            self.impact(ImpactKind::Blood, trace.end);
            self.hurt(victim, hit);
            pierced.push(victim);
        }
    }

    /// A projectile starts in front of the muzzle, but not beyond what is in the way.
    fn ahead_of_muzzle(&self, slot: usize, distance: f32) -> Vec3 {
        let (muzzle, forward) = self.aim(slot);
        self.trace_shot(slot, muzzle, muzzle + forward * distance).0.end
    }

    fn launch_missile(&mut self, slot: usize, weapon: WeaponId, speed: f32) {
        let spec = self.rules.game.weapon(weapon);
        let is_bolt = spec.splash == 0.0;
        let (ahead, life_ms) = if is_bolt {
            (BOLT_AHEAD, BOLT_LIFE_MS)
        } else {
            (super::Quake2::TABLE.rocket_ahead, (LONGEST_FLIGHT / speed * 1000.0) as u32)
        };
        let damage = match weapon {
            ROCKET_LAUNCHER => self.random.gen_range(ROCKET_DAMAGE).into(),
            _ => spec.damage,
        };
        let (origin, velocity) = (self.ahead_of_muzzle(slot, ahead), self.aim(slot).1 * speed);
        let payload = Payload { damage, knock: knock(weapon), energy: is_bolt };
        self.launch(slot, SeenProjectile { weapon, origin, velocity }, payload, life_ms);
    }

    /// Holding a grenade burns its fuse and strengthens the throw.
    pub(super) fn throw(&mut self, slot: usize, weapon: WeaponId, held_ms: u32) {
        let Delivery::Lobbed { speed, lift, fuse_ms } = self.rules.game.weapon(weapon).delivery
        else {
            return;
        };
        let speed = speed + (HARDEST_THROW - speed) * held_ms as f32 / fuse_ms as f32;
        let origin = self.ahead_of_muzzle(slot, super::Quake2::TABLE.rocket_ahead);
        self.lob(slot, weapon, origin, [speed, lift], fuse_ms.saturating_sub(held_ms));
    }
}
