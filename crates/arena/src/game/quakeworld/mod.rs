//! QuakeWorld deathmatch, as KTX plays it.

mod weapons;

use super::deathmatch::{
    Burn, Deathmatch, Hit, Loot, POWERUP_MS, Player, Projectile, Rulebook, Table, Target,
};
use crate::movement::StepOutcome;
use fragmime_core::quakeworld::{
    AMMO_LIMITS, AXE, GRENADE_LAUNCHER, ROCKET_LAUNCHER, ROCKETS, SHELLS, SHOTGUN,
};
use fragmime_core::{
    AMMO_KINDS, Cause, Effect, FULL_HEALTH, ImpactKind, Inventory, Powerup, SoundKind,
};
use fragmime_world::Contents;

const AUDIBLE_LANDING_SPEED: f32 = 300.0;
const PAINFUL_LANDING_SPEED: f32 = 650.0;
const FALL_DAMAGE: f32 = 5.0;
const SPAWN_PROTECTION_MS: u32 = 2000;
/// What a pack gives in mode 4, where ammunition is worthless.
const PACK_HEALTH: Effect = Effect::Health { points: 10, limit: 300 };
/// In mode 3, a pack with a launcher leaves its taker with at least this many rockets.
const PACK_ROCKETS: u16 = 5;

pub(super) struct QuakeWorld;

type Match<'a> = Deathmatch<'a, QuakeWorld>;

#[derive(Default)]
pub(super) struct Life {
    beam_sound_ms: u32,
    left_barrel: bool,
    axe_lands_ms: Option<u32>,
}

impl Rulebook for QuakeWorld {
    const TABLE: Table = Table {
        modes: &[1, 3, 4],
        knock_back: [8.0, 8.0],
        boosts_on_impact: true,
        head_start_s: 0.05,
        rocket_ahead: 8.0,
        thrown_by_pads: GRENADE_LAUNCHER,
        spawn_guard_ms: 2600,
        redraws_spawn: true,
        dying_ms: 800,
        gibbed_below: -40,
        telefrags_rebound: true,
        teleport_speed: 300.0,
        loot_life_ms: 120_000,
        loot_height: 0.0,
        lava: Burn { damage: 10.0, period_ms: 200 },
        lava_in_suit: Burn { damage: 10.0, period_ms: 1000 },
        slime: Burn { damage: 4.0, period_ms: 1000 },
        drowning: &[4.0, 6.0, 8.0, 10.0, 12.0, 14.0],
        drowning_repeats_from: 3,
        crush_ms: 0,
    };

    type Life = Life;

    fn equip(game: &mut Match, slot: usize) {
        let fully_armed = game.rules.is_fully_armed();
        let player = &mut game.players[slot];
        let inventory = &mut player.inventory;
        if fully_armed {
            (inventory.health, inventory.armour, inventory.armour_share) = (250, 200, 0.8);
            inventory.weapons = game.rules.game.weapon_ids().collect();
            inventory.weapon = ROCKET_LAUNCHER;
            inventory.ammo[..AMMO_LIMITS.len()].fill(255);
            player.grant(Powerup::Invulnerability, game.now_ms + SPAWN_PROTECTION_MS);
        } else {
            inventory.health = FULL_HEALTH;
            inventory.weapons = [AXE, SHOTGUN].into_iter().collect();
            inventory.weapon = SHOTGUN;
            inventory.ammo[usize::from(SHELLS.0)] = 25;
        }
    }

    fn feel_ground(game: &mut Match, slot: usize, outcome: &StepOutcome) {
        let speed = outcome.landing_speed.map_or(0.0, f32::abs);
        if speed > AUDIBLE_LANDING_SPEED {
            game.player_sound(slot, SoundKind::Land);
        }
        if speed > PAINFUL_LANDING_SPEED && outcome.liquid != Contents::Water {
            game.hurt(slot, Hit::of_the_world(Cause::Fall, FALL_DAMAGE));
        }
    }

    fn handle_weapon(game: &mut Match, slot: usize) {
        game.handle_weapon(slot);
    }

    fn burst(game: &mut Match, missile: &Projectile, target: Target) -> ImpactKind {
        let explodes = game.rules.game.weapon(missile.flight.weapon).splash > 0.0;
        if explodes { ImpactKind::Explosion } else { target.mark(ImpactKind::Nail) }
    }

    /// Armour wears out even on the invulnerable.
    fn absorb(victim: &mut Player<Self>, _: &Hit, damage: f32, immune: bool) -> (f32, f32) {
        let saved = victim.spend_armour(damage, victim.inventory.armour_share);
        (saved, if immune { 0.0 } else { (damage - saved).ceil().max(0.0) })
    }

    fn took(game: &mut Match, slot: usize, effect: Effect, _: &Inventory) {
        match effect {
            Effect::Weapon { weapon, .. } => game.give_weapon(slot, weapon),
            Effect::Powerup(powerup) => game.players[slot].grant(powerup, game.now_ms + POWERUP_MS),
            _ => {}
        }
    }

    fn leaves_loot(inventory: &Inventory) -> bool {
        inventory.ammo != [0; AMMO_KINDS] || ![AXE, SHOTGUN].contains(&inventory.weapon)
    }

    fn open_loot(game: &mut Match, slot: usize, loot: &Loot) {
        if game.rules.is_fully_armed() {
            return game.players[slot].inventory.take(game.rules.game, PACK_HEALTH);
        }
        let (inventory, weapon) = (&mut game.players[slot].inventory, loot.belongings.weapon);
        inventory.add_all_ammo(game.rules.game, loot.belongings.ammo);
        if game.rules.weapons_stay() && [GRENADE_LAUNCHER, ROCKET_LAUNCHER].contains(&weapon) {
            inventory.ammo[usize::from(ROCKETS.0)] = inventory.ammo(ROCKETS).max(PACK_ROCKETS);
        }
        game.give_weapon(slot, weapon);
    }
}
