//! Choosing and firing weapons.

use super::{Match, QuakeWorld};
use crate::game::deathmatch::{Fan, Hit, Payload, Rulebook, Target, id, next_beat};
use fragmime_core::quakeworld::{
    AXE, CELLS, GRENADE_LAUNCHER, LIGHTNING_GUN, NAILGUN, ROCKET_LAUNCHER, SHOTGUN, SUPER_NAILGUN,
    SUPER_SHOTGUN,
};
use fragmime_core::{Cause, Delivery, EventKind, ImpactKind, SeenProjectile, Vec3, WeaponId};
use fragmime_world::Hull;
use rand::Rng;

/// What an empty gun gives way to, best first. Explosives are never drawn unasked.
const FALLBACKS: [WeaponId; 5] = [LIGHTNING_GUN, SUPER_NAILGUN, SUPER_SHOTGUN, NAILGUN, SHOTGUN];
/// A weapon that is picked up is drawn if it comes earlier here than the one in hand.
const RANKING: [WeaponId; 6] =
    [LIGHTNING_GUN, ROCKET_LAUNCHER, SUPER_NAILGUN, GRENADE_LAUNCHER, SUPER_SHOTGUN, NAILGUN];
const FULLY_ARMED_AXE_DAMAGE: f32 = 75.0;
/// From the press to the hit, which goes where the player then looks.
const AXE_SWING_MS: u32 = 200;
/// What half of the discharges in mode 4 do, to the shooter alone.
const BACKFIRE_DAMAGE: f32 = 4000.0;
const DISCHARGE_PER_CELL: f32 = 35.0;
/// How much further than its damage a discharge reaches.
const DISCHARGE_MARGIN: f32 = 40.0;
const BEAM_SOUND_MS: u32 = 600;
const ROCKET_LIFE_MS: u32 = 10_000;
const NAIL_LIFE_MS: u32 = 6000;

impl Match<'_> {
    pub(super) fn handle_weapon(&mut self, slot: usize) {
        let axe_lands_ms = &mut self.players[slot].life.own.axe_lands_ms;
        if axe_lands_ms.take_if(|due_ms| self.now_ms >= *due_ms).is_some() {
            self.land_axe(slot);
        }
        if self.now_ms < self.players[slot].life.gun_ready_ms {
            return;
        }
        let wanted = self.players[slot].life.wanted_weapon.take();
        let inventory = &self.players[slot].inventory;
        let fallbacks = FALLBACKS.into_iter().filter(|&weapon| self.is_safe_to_draw(slot, weapon));
        let weapon = (wanted.into_iter().chain([inventory.weapon]).chain(fallbacks))
            .find(|&weapon| inventory.can_fire(self.rules, weapon))
            .unwrap_or(AXE);
        self.players[slot].inventory.weapon = weapon;
        if self.players[slot].command.fire {
            self.fire(slot, weapon);
        } else {
            self.players[slot].life.own.beam_sound_ms = 0;
        }
    }

    fn is_safe_to_draw(&self, slot: usize, weapon: WeaponId) -> bool {
        weapon != LIGHTNING_GUN || !self.players[slot].body.is_swimming()
    }

    pub(super) fn give_weapon(&mut self, slot: usize, weapon: WeaponId) {
        let rank = |weapon| RANKING.iter().position(|&w| w == weapon).unwrap_or(RANKING.len());
        let safe = self.is_safe_to_draw(slot, weapon);
        let inventory = &mut self.players[slot].inventory;
        inventory.weapons.insert(weapon);
        if safe && rank(weapon) < rank(inventory.weapon) {
            inventory.weapon = weapon;
        }
    }

    fn fire(&mut self, slot: usize, weapon: WeaponId) {
        let spec = self.rules.game.weapon(weapon);
        let player = &mut self.players[slot];
        player.life.gun_ready_ms = next_beat(player.life.gun_ready_ms, self.now_ms, spec.refire_ms);
        if weapon == LIGHTNING_GUN && player.body.is_swimming() {
            return self.discharge(slot);
        }
        let (origin, view) = (player.body.origin, player.view);
        self.spend_ammo(slot, weapon);
        let audible = weapon != LIGHTNING_GUN || self.is_beam_sound_due(slot);
        self.announce_shot(slot, weapon, audible);
        match spec.delivery {
            Delivery::Melee { .. } => {
                self.players[slot].life.own.axe_lands_ms = Some(self.now_ms + AXE_SWING_MS);
            }
            Delivery::Pellets { count, spread, range } => {
                let each = self.instant_hit(slot, weapon);
                self.scatter(slot, each, &[Fan { view, count, spread, range }]);
            }
            Delivery::Beam { range } | Delivery::Rail { range } => {
                self.cast_beam(slot, weapon, range)
            }
            Delivery::Missile { speed } => self.launch_missile(slot, weapon, speed),
            Delivery::Lobbed { speed, lift, fuse_ms } => {
                self.lob(slot, weapon, origin, [speed, lift], fuse_ms);
            }
        }
    }

    fn is_beam_sound_due(&mut self, slot: usize) -> bool {
        let due_ms = &mut self.players[slot].life.own.beam_sound_ms;
        let is_due = self.now_ms >= *due_ms;
        if is_due {
            *due_ms = self.now_ms + BEAM_SOUND_MS;
        }
        is_due
    }

    fn launch_missile(&mut self, slot: usize, weapon: WeaponId, speed: f32) {
        let (muzzle, forward) = self.aim(slot);
        let player = &mut self.players[slot];
        let (offset, life_ms) = match weapon {
            ROCKET_LAUNCHER => (forward * QuakeWorld::TABLE.rocket_ahead, ROCKET_LIFE_MS),
            NAILGUN => {
                player.life.own.left_barrel ^= true;
                let side = if player.life.own.left_barrel { -4.0 } else { 4.0 };
                (player.view.right() * side, NAIL_LIFE_MS)
            }
            _ => (Vec3::ZERO, NAIL_LIFE_MS),
        };
        let flight = SeenProjectile { weapon, origin: muzzle + offset, velocity: forward * speed };
        let damage = self.rules.game.weapon(weapon).damage;
        self.launch(slot, flight, Payload { damage, knock: 1.0, energy: false }, life_ms);
    }

    fn land_axe(&mut self, slot: usize) {
        let Delivery::Melee { reach } = self.rules.game.weapon(AXE).delivery else { return };
        let (muzzle, forward) = self.aim(slot);
        let (trace, Some(target)) = self.trace_shot(slot, muzzle, muzzle + forward * reach) else {
            return;
        };
        let usual = self.instant_hit(slot, AXE);
        let damage =
            if self.rules.is_fully_armed() { FULLY_ARMED_AXE_DAMAGE } else { usual.damage };
        self.impact(target.mark(ImpactKind::Pellets), trace.end - forward * 4.0);
        self.strike(target, Hit { damage, ..usual });
    }

    fn cast_beam(&mut self, slot: usize, weapon: WeaponId, range: f32) {
        let (start, forward) = self.aim(slot);
        let reach = start + forward * range;
        // The bolt is drawn through players, but hurts only the first.
        let end = self.scenery().trace(Hull::Point, start, reach).end;
        self.emit(EventKind::Beam { player: id(slot), start, end });
        if let (trace, Some(target)) = self.trace_shot(slot, start, reach) {
            if let Target::Player(_) = target {
                self.impact(ImpactKind::Blood, trace.end);
            }
            self.strike(target, self.instant_hit(slot, weapon));
        }
    }

    fn discharge(&mut self, slot: usize) {
        if self.rules.is_fully_armed() && self.random.gen_bool(0.5) {
            let hit = Hit::of_the_world(Cause::Discharge, BACKFIRE_DAMAGE);
            return self.hurt(slot, Hit { attacker: Some(slot), ..hit });
        }
        let player = &mut self.players[slot];
        let (at, cells) = (player.body.origin, player.inventory.ammo(CELLS));
        player.inventory.ammo[usize::from(CELLS.0)] = 0;
        let power = DISCHARGE_PER_CELL * f32::from(cells);
        self.explode(
            at,
            Hit::by(slot, Cause::Discharge, power, at),
            power + DISCHARGE_MARGIN,
            None,
        );
    }
}
