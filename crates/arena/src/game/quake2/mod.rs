//! Quake II deathmatch, as baseq2 plays it with instant powerups.

mod armour;
mod bfg;
mod firing;
mod hands;

use super::deathmatch::{
    Burn, Deathmatch, Hit, POWERUP_MS, Player, Projectile, Rulebook, Table, Target,
};
use crate::movement::StepOutcome;
use fragmime_core::quake2::{
    self, BFG, BLASTER, FRAME_MS, GRENADES, HAND_GRENADES, ORDINARY, WEAPONS_STAY,
};
use fragmime_core::{Cause, Effect, Game, ImpactKind, Inventory, MoveTimer, Powerup, SoundKind};
use fragmime_world::Spawn;
use hands::Hands;

/// A player who has spawned is held still for 112 ms.
const SPAWN_HOLD: MoveTimer =
    MoveTimer { left: 14, teleport: true, landing: false, water_jump: false };
const SHUNNED_SPAWNS: usize = 2;
const SILENCED_SHOTS: u32 = 30;
const FOOTSTEP_SPEED: f32 = 225.0;
const FOOTSTEP_MS: u32 = 400;
/// The game takes the speed of a fall from its last frame in the air, half a frame early on average.
const UNSEEN_FALL_S: f32 = FRAME_MS as f32 / 2000.0;
/// Landing speeds.
const AUDIBLE_FALL: f32 = 100.0;
const LOUD_FALL: f32 = 387.0;
/// What each depth of water leaves of the square of that speed.
const CUSHIONS: [f32; 4] = [1.0, 0.5, 0.25, 0.0];

pub(super) struct Quake2;

type Match<'a> = Deathmatch<'a, Quake2>;

#[derive(Default)]
pub(super) struct Life {
    hands: Hands,
    silenced_shots: u32,
    footstep_ms: u32,
}

impl Rulebook for Quake2 {
    const TABLE: Table = Table {
        modes: &[ORDINARY, WEAPONS_STAY],
        knock_back: [2.5, 8.0],
        boosts_on_impact: false,
        head_start_s: 0.0,
        rocket_ahead: 8.0,
        thrown_by_pads: quake2::GRENADE_LAUNCHER,
        spawn_guard_ms: u32::MAX,
        redraws_spawn: false,
        dying_ms: 1000,
        gibbed_below: i16::MIN,
        telefrags_rebound: false,
        teleport_speed: 0.0,
        loot_life_ms: 30_000,
        loot_height: 15.0,
        lava: Burn { damage: 3.0, period_ms: FRAME_MS },
        lava_in_suit: Burn { damage: 1.0, period_ms: FRAME_MS },
        slime: Burn { damage: 1.0, period_ms: FRAME_MS },
        drowning: &[4.0, 6.0, 8.0, 10.0, 12.0, 14.0, 15.0],
        drowning_repeats_from: 6,
        crush_ms: FRAME_MS,
    };

    type Life = Life;

    fn shun_spawns(game: &Match, spawns: &mut Vec<Spawn>) {
        if spawns.len() <= SHUNNED_SPAWNS || game.living().next().is_none() {
            return;
        }
        let gap = |spawn: &Spawn| {
            let gaps = game.living().map(|(_, each)| each.body.origin.distance(spawn.origin));
            gaps.fold(f32::INFINITY, f32::min)
        };
        spawns.sort_by(|one, other| gap(one).total_cmp(&gap(other)));
        spawns.drain(..SHUNNED_SPAWNS);
    }

    fn equip(game: &mut Match, slot: usize) {
        let player = &mut game.players[slot];
        player.inventory = quake2::starting_inventory();
        player.body.timer = SPAWN_HOLD;
        player.life.gun_ready_ms = game.now_ms + Game::Quake2.weapon(BLASTER).raise_ms;
    }

    fn feel_ground(game: &mut Match, slot: usize, outcome: &StepOutcome) {
        let body = game.players[slot].body;
        let speed = outcome.landing_speed.map_or(0.0, f32::abs) - game.gravity * UNSEEN_FALL_S;
        let speed = speed * CUSHIONS[usize::from(body.water_level.min(3))].sqrt();
        let footstep_ms = &mut game.players[slot].life.own.footstep_ms;
        let strides =
            body.on_ground && body.speed() > FOOTSTEP_SPEED && game.now_ms >= *footstep_ms;
        if strides || speed >= AUDIBLE_FALL {
            *footstep_ms = game.now_ms + FOOTSTEP_MS;
            let sound = if speed >= LOUD_FALL { SoundKind::Land } else { SoundKind::Footstep };
            game.player_sound(slot, sound);
        }
        let damage = (Game::Quake2.spec().fall_damage)(speed.max(0.0));
        if damage > 0.0 {
            game.hurt(slot, Hit::of_the_world(Cause::Fall, damage));
        }
    }

    fn handle_weapon(game: &mut Match, slot: usize) {
        game.handle_weapon(slot);
    }

    fn radiate(game: &mut Match, missile: &Projectile) {
        if missile.flight.weapon == BFG {
            game.cast_lasers(missile);
        }
    }

    fn burst(game: &mut Match, missile: &Projectile, target: Target) -> ImpactKind {
        match missile.flight.weapon {
            BFG => {
                game.flash(missile);
                ImpactKind::Plasma
            }
            weapon if Game::Quake2.weapon(weapon).splash > 0.0 => ImpactKind::Explosion,
            _ => target.mark(ImpactKind::Bolt),
        }
    }

    fn absorb(victim: &mut Player<Self>, hit: &Hit, damage: f32, immune: bool) -> (f32, f32) {
        if immune { (0.0, 0.0) } else { armour::absorb(victim, hit, damage) }
    }

    fn took(game: &mut Match, slot: usize, effect: Effect, before: &Inventory) {
        let player = &mut game.players[slot];
        let new_weapon = match effect {
            Effect::Powerup(powerup) => return switch_on(player, powerup, game.now_ms),
            Effect::Ammo { ammo: GRENADES, .. } | Effect::Dropped { weapon: HAND_GRENADES, .. } => {
                Some(HAND_GRENADES).filter(|_| before.ammo(GRENADES) == 0)
            }
            Effect::Weapon { weapon, .. } | Effect::Dropped { weapon, .. } => {
                Some(weapon).filter(|&weapon| !before.weapons.contains(weapon))
            }
            _ => None,
        };
        if let (Some(weapon), BLASTER) = (new_weapon, before.weapon) {
            player.life.own.hands.next = Some(weapon);
        }
    }

    fn leaves_loot(inventory: &Inventory) -> bool {
        Game::Quake2.weapon(inventory.weapon).ammo.is_some_and(|(ammo, _)| inventory.ammo(ammo) > 0)
    }
}

/// A second powerup of a kind adds to what is left of the first.
fn switch_on(player: &mut Player<Quake2>, powerup: Powerup, now_ms: u32) {
    let until_ms = match powerup {
        Powerup::Screen | Powerup::Shield => u32::MAX,
        Powerup::Silencer => {
            player.life.own.silenced_shots += SILENCED_SHOTS;
            u32::MAX
        }
        _ => player.life.powerup_ends_ms[powerup as usize].max(now_ms) + POWERUP_MS,
    };
    player.grant(powerup, until_ms);
}
