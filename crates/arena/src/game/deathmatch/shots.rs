//! What the weapons of all games have in common.

use super::{Deathmatch, Hit, Rulebook, Target, id};
use fragmime_core::{Angles, Cause, EventKind, ImpactKind, Powerup, SoundKind, Vec3, WeaponId};
use rand::Rng;

/// Pellets fired along one direction.
#[derive(Clone, Copy)]
pub(in crate::game) struct Fan {
    pub view: Angles,
    pub count: u8,
    pub spread: [f32; 2],
    pub range: f32,
}

impl<R: Rulebook> Deathmatch<'_, R> {
    /// The muzzle and the direction of fire.
    pub fn aim(&self, slot: usize) -> (Vec3, Vec3) {
        let player = &self.players[slot];
        let muzzle = self.rules.game.posed_muzzle(player.body.origin, player.body.crouched);
        (muzzle, player.view.forward())
    }

    /// What this player's damage is multiplied by now.
    pub fn boost(&self, slot: usize) -> f32 {
        if self.players[slot].has(Powerup::Damage) { self.rules.damage_boost() } else { 1.0 }
    }

    /// What a shot that this player fires now carries with it.
    pub fn firing_boost(&self, slot: usize) -> f32 {
        if R::TABLE.boosts_on_impact { 1.0 } else { self.boost(slot) }
    }

    pub fn spend_ammo(&mut self, slot: usize, weapon: WeaponId) {
        let ammo = self.rules.game.weapon(weapon).ammo.filter(|_| self.rules.uses_ammo());
        if let Some((ammo, cost)) = ammo {
            self.players[slot].inventory.ammo[usize::from(ammo.0)] -= cost;
        }
    }

    pub fn announce_shot(&mut self, slot: usize, weapon: WeaponId, audible: bool) {
        self.emit(EventKind::Shot { player: id(slot), weapon });
        if audible {
            self.player_sound(slot, SoundKind::Shot(weapon));
        }
    }

    /// A random step across the line of fire, up to `spread` sideways and upward.
    pub fn waver(&mut self, view: Angles, spread: [f32; 2]) -> Vec3 {
        let [across, up] = spread.map(|most| most * self.random.gen_range(-1.0..1.0_f32));
        view.right() * across + view.up() * up
    }

    /// The hit of a weapon that hits at once, which comes from the shooter.
    pub fn instant_hit(&self, slot: usize, weapon: WeaponId) -> Hit {
        let damage = self.rules.game.weapon(weapon).damage * self.firing_boost(slot);
        Hit::by(slot, Cause::Weapon(weapon), damage, self.players[slot].bounds().centre())
    }

    /// `each` is one pellet's hit. The pellets that hit one target are one hit.
    pub fn scatter(&mut self, slot: usize, each: Hit, fans: &[Fan]) {
        let (muzzle, _) = self.aim(slot);
        let mut hits: Vec<(Target, u8, Vec3)> = Vec::new();
        for fan in fans.iter().flat_map(|fan| std::iter::repeat_n(fan, fan.count.into())) {
            let direction = fan.view.forward() + self.waver(fan.view, fan.spread);
            let (trace, target) = self.trace_shot(slot, muzzle, muzzle + direction * fan.range);
            let Some(target) = target else { continue };
            match hits.iter_mut().find(|hit| hit.0 == target) {
                Some((_, pellets, _)) => *pellets += 1,
                None => hits.push((target, 1, trace.end - direction * 4.0)),
            }
        }
        for (target, pellets, place) in hits {
            self.impact(target.mark(ImpactKind::Pellets), place);
            self.strike(target, Hit { damage: each.damage * f32::from(pellets), pellets, ..each });
        }
    }
}
