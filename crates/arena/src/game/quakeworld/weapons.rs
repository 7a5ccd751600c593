//! Choosing and firing weapons.

use super::damage::Blow;
use super::obstacles::Target;
use super::{Deathmatch, id, next_beat};
use fragmime_core::quakeworld::{
    AXE, CELLS, GRENADE_LAUNCHER, LIGHTNING_GUN, NAILGUN, ROCKET_LAUNCHER, SHOTGUN, SUPER_NAILGUN,
    SUPER_SHOTGUN,
};
use fragmime_core::{Cause, Delivery, EventKind, ImpactKind, SoundKind, Vec3, WeaponId};
use fragmime_world::Hull;
use rand::Rng;

/// What an empty gun gives way to, best first. Explosives are never drawn unasked.
const FALLBACKS: [WeaponId; 5] = [LIGHTNING_GUN, SUPER_NAILGUN, SUPER_SHOTGUN, NAILGUN, SHOTGUN];
/// A weapon that is picked up is drawn if it comes earlier here than the one in hand.
const RANKING: [WeaponId; 6] =
    [LIGHTNING_GUN, ROCKET_LAUNCHER, SUPER_NAILGUN, GRENADE_LAUNCHER, SUPER_SHOTGUN, NAILGUN];
const FULLY_ARMED_AXE_DAMAGE: f32 = 75.0;
const DISCHARGE_PER_CELL: f32 = 35.0;
const BEAM_SOUND_MS: u32 = 600;

impl Deathmatch<'_> {
    pub(super) fn handle_weapon(&mut self, slot: usize) {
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
            self.players[slot].life.beam_sound_ms = 0;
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
        if let Some((ammo, cost)) = spec.ammo.filter(|_| self.rules.uses_ammo()) {
            player.inventory.ammo[usize::from(ammo.0)] -= cost;
        }
        self.announce_shot(slot, weapon);
        match spec.delivery {
            Delivery::Melee { reach } => self.swing(slot, weapon, reach),
            Delivery::Pellets { count, spread, range } => {
                self.scatter(slot, weapon, count, spread, range);
            }
            Delivery::Beam { range } | Delivery::Rail { range } => {
                self.cast_beam(slot, weapon, range)
            }
            Delivery::Missile { speed } => self.launch_missile(slot, weapon, speed),
            Delivery::Lobbed { speed, lift, fuse_ms } => {
                self.lob(slot, weapon, speed, lift, fuse_ms)
            }
        }
    }

    fn announce_shot(&mut self, slot: usize, weapon: WeaponId) {
        self.emit(EventKind::Shot { player: id(slot), weapon });
        let life = &mut self.players[slot].life;
        if weapon == LIGHTNING_GUN {
            if self.now_ms < life.beam_sound_ms {
                return;
            }
            life.beam_sound_ms = self.now_ms + BEAM_SOUND_MS;
        }
        self.player_sound(slot, SoundKind::Shot(weapon));
    }

    /// The muzzle and the direction of fire.
    pub(super) fn aim(&self, slot: usize) -> (Vec3, Vec3) {
        let player = &self.players[slot];
        (self.rules.game.muzzle(player.body.origin), player.view.forward())
    }

    /// A random step across the line of fire, up to `spread` sideways and upward.
    pub(super) fn waver(&mut self, slot: usize, spread: [f32; 2]) -> Vec3 {
        let view = self.players[slot].view;
        let [across, up] = spread.map(|most| most * self.random.gen_range(-1.0..1.0_f32));
        view.right() * across + view.up() * up
    }

    /// An instant hit pushes away from the shooter.
    fn hit_at_once(&mut self, slot: usize, weapon: WeaponId, damage: f32, target: Target) {
        let from = self.players[slot].bounds().centre();
        self.strike(target, Blow::by(slot, Cause::Weapon(weapon), damage, from));
    }

    fn swing(&mut self, slot: usize, weapon: WeaponId, reach: f32) {
        let (muzzle, forward) = self.aim(slot);
        let (trace, Some(target)) = self.trace_shot(slot, muzzle, muzzle + forward * reach) else {
            return;
        };
        let usual = self.rules.game.weapon(weapon).damage;
        let damage = if self.is_fully_armed() { FULLY_ARMED_AXE_DAMAGE } else { usual };
        self.impact(mark(target, ImpactKind::Pellets), trace.end - forward * 4.0);
        self.hit_at_once(slot, weapon, damage, target);
    }

    /// The pellets that hit one target are one blow.
    fn scatter(&mut self, slot: usize, weapon: WeaponId, count: u8, spread: [f32; 2], range: f32) {
        let (muzzle, forward) = self.aim(slot);
        let each = self.rules.game.weapon(weapon).damage;
        let mut hits: Vec<(Target, f32, Vec3)> = Vec::new();
        for _ in 0..count {
            let direction = forward + self.waver(slot, spread);
            let (trace, target) = self.trace_shot(slot, muzzle, muzzle + direction * range);
            let Some(target) = target else { continue };
            match hits.iter_mut().find(|hit| hit.0 == target) {
                Some((_, damage, _)) => *damage += each,
                None => hits.push((target, each, trace.end - direction * 4.0)),
            }
        }
        for (target, damage, place) in hits {
            self.impact(mark(target, ImpactKind::Pellets), place);
            self.hit_at_once(slot, weapon, damage, target);
        }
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
            self.hit_at_once(slot, weapon, self.rules.game.weapon(weapon).damage, target);
        }
    }

    fn discharge(&mut self, slot: usize) {
        let player = &mut self.players[slot];
        let (at, cells) = (player.body.origin, player.inventory.ammo(CELLS));
        if self.rules.uses_ammo() {
            player.inventory.ammo[usize::from(CELLS.0)] = 0;
        }
        let power = DISCHARGE_PER_CELL * f32::from(cells);
        self.explode(at, Blow::by(slot, Cause::Discharge, power, at), None);
    }
}

/// Players bleed; everything else shows `otherwise`.
pub(super) fn mark(target: Target, otherwise: ImpactKind) -> ImpactKind {
    if let Target::Player(_) = target { ImpactKind::Blood } else { otherwise }
}
