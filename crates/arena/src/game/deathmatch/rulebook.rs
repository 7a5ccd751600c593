//! All in which one game's deathmatch differs from another's.

use super::{Deathmatch, Hit, Loot, Player, Projectile, Target};
use crate::movement::StepOutcome;
use fragmime_core::{Effect, ImpactKind, Inventory, WeaponId};
use fragmime_world::Spawn;

pub(in crate::game) trait Rulebook: Sized + 'static {
    const TABLE: Table;

    /// What the game keeps for each life, beside what all games keep.
    type Life: Default + Send;

    /// Takes out the spawn points that are not to be used now. One must remain.
    fn shun_spawns(_game: &Deathmatch<Self>, _spawns: &mut Vec<Spawn>) {}

    /// Gives a player who has just spawned their belongings.
    fn equip(game: &mut Deathmatch<Self>, slot: usize);

    /// The sounds of a step, and the harm of a fall.
    fn feel_ground(game: &mut Deathmatch<Self>, slot: usize, outcome: &StepOutcome);

    /// A living player's tick of choosing and firing weapons.
    fn handle_weapon(game: &mut Deathmatch<Self>, slot: usize);

    /// What a missile does at each tick, beside flying.
    fn radiate(_game: &mut Deathmatch<Self>, _missile: &Projectile) {}

    /// What a missile does, beside its own damage and splash, when it hits. Returns its mark.
    fn burst(game: &mut Deathmatch<Self>, missile: &Projectile, target: Target) -> ImpactKind;

    /// Spends the victim's armour, and returns the damage that was stopped and that got through.
    fn absorb(victim: &mut Player<Self>, hit: &Hit, damage: f32, immune: bool) -> (f32, f32);

    /// What follows from an item that the inventory has just taken.
    fn took(game: &mut Deathmatch<Self>, slot: usize, effect: Effect, before: &Inventory);

    /// Whether a player who dies with these belongings drops anything.
    fn leaves_loot(inventory: &Inventory) -> bool;

    /// Gives what the loot holds beyond its item's own effect.
    fn open_loot(_game: &mut Deathmatch<Self>, _slot: usize, _loot: &Loot) {}
}

pub(in crate::game) struct Table {
    pub modes: &'static [u8],
    /// Units a second for each point of damage: from another's weapon, and from one's own.
    pub knock_back: [f32; 2],
    /// Whether the damage powerup counts when a shot lands, and not when it is fired.
    pub boosts_on_impact: bool,
    /// How long a new projectile flies at once.
    pub head_start_s: f32,
    /// How far in front of the muzzle a rocket starts.
    pub rocket_ahead: f32,
    /// The weapon whose projectiles push triggers throw.
    pub thrown_by_pads: WeaponId,
    /// For how long after spawning a player keeps others from a spawn point nearby.
    pub spawn_guard_ms: u32,
    /// Whether a player who draws the spawn point of their last life draws once more.
    pub redraws_spawn: bool,
    /// How long the dead must wait, unless their health is below `gibbed_below`.
    pub dying_ms: u32,
    pub gibbed_below: i16,
    /// Whether whoever arrives inside an invulnerable player dies, in their place or, if also invulnerable, with them.
    pub telefrags_rebound: bool,
    /// On leaving a teleporter that works only when fired.
    pub teleport_speed: f32,
    pub loot_life_ms: u32,
    /// Above the floor.
    pub loot_height: f32,
    pub lava: Burn,
    pub lava_in_suit: Burn,
    pub slime: Burn,
    /// The damage of each second without air; after the last, from `drowning_repeats_from` again.
    pub drowning: &'static [f32],
    pub drowning_repeats_from: usize,
    /// How often a blocked lift or door hurts.
    pub crush_ms: u32,
}

#[derive(Clone, Copy)]
pub(in crate::game) struct Burn {
    /// For each level of depth.
    pub damage: f32,
    pub period_ms: u32,
}
