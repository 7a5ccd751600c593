//! QuakeWorld's weapons and items, as KTX has them. Bot files store the row numbers: only append.

use crate::{
    Aabb, AmmoId, Delivery, Effect, GameSpec, ItemKind, ItemSpec, Physics, Powerup, TICK_MS,
    WeaponId, WeaponSpec,
};
use glam::vec3;

pub const PLAYER_BOX: Aabb = Aabb::new(vec3(-16.0, -16.0, -24.0), vec3(16.0, 16.0, 32.0));
pub const EYE_HEIGHT: f32 = 22.0;
pub const MUZZLE_HEIGHT: f32 = 16.0;

pub(crate) const SPEC: GameSpec = GameSpec {
    name: "quakeworld",
    title: "QuakeWorld",
    weapons: &WEAPONS,
    items: &ITEMS,
    ammo_limits: &[&AMMO_LIMITS],
    player_box: PLAYER_BOX,
    eye_height: EYE_HEIGHT,
    muzzle_height: MUZZLE_HEIGHT,
    crouch: None,
    has_ladders: false,
    pitch_limits: [-70.0, 80.0],
    step_height: 18.0,
    jump_speed: 270.0,
    fall_damage: |speed| if speed > 650.0 { 5.0 } else { 0.0 },
    logic_tick_ms: TICK_MS,
    usual_mode: 3,
    physics: Physics {
        gravity: 800.0,
        stop_speed: 100.0,
        max_speed: 320.0,
        accelerate: 10.0,
        air_accelerate: 0.0,
        water_accelerate: 10.0,
        friction: 4.0,
        water_friction: 4.0,
        full_jumps: true,
    },
};

pub const SHELLS: AmmoId = AmmoId(0);
pub const NAILS: AmmoId = AmmoId(1);
pub const ROCKETS: AmmoId = AmmoId(2);
pub const CELLS: AmmoId = AmmoId(3);
pub const AMMO_LIMITS: [u16; 4] = [100, 200, 100, 100];

// A weapon's impulse is its row plus one.
pub const AXE: WeaponId = WeaponId(0);
pub const SHOTGUN: WeaponId = WeaponId(1);
pub const SUPER_SHOTGUN: WeaponId = WeaponId(2);
pub const NAILGUN: WeaponId = WeaponId(3);
pub const SUPER_NAILGUN: WeaponId = WeaponId(4);
pub const GRENADE_LAUNCHER: WeaponId = WeaponId(5);
pub const ROCKET_LAUNCHER: WeaponId = WeaponId(6);
pub const LIGHTNING_GUN: WeaponId = WeaponId(7);

pub const WEAPONS: [WeaponSpec; 8] = [
    WeaponSpec {
        name: "axe",
        refire_ms: 500,
        ammo: None,
        delivery: Delivery::Melee { reach: 64.0 },
        damage: 20.0,
        ..WeaponSpec::PLAIN
    },
    WeaponSpec {
        name: "sg",
        refire_ms: 500,
        ammo: Some((SHELLS, 1)),
        delivery: Delivery::Pellets { count: 6, spread: [0.04, 0.04], range: 2048.0 },
        damage: 4.0,
        ..WeaponSpec::PLAIN
    },
    WeaponSpec {
        name: "ssg",
        refire_ms: 700,
        ammo: Some((SHELLS, 2)),
        delivery: Delivery::Pellets { count: 14, spread: [0.14, 0.08], range: 2048.0 },
        damage: 4.0,
        ..WeaponSpec::PLAIN
    },
    WeaponSpec {
        name: "ng",
        refire_ms: 100,
        ammo: Some((NAILS, 1)),
        delivery: Delivery::Missile { speed: 1000.0 },
        damage: 9.0,
        ..WeaponSpec::PLAIN
    },
    WeaponSpec {
        name: "sng",
        refire_ms: 100,
        ammo: Some((NAILS, 2)),
        delivery: Delivery::Missile { speed: 1000.0 },
        damage: 18.0,
        ..WeaponSpec::PLAIN
    },
    WeaponSpec {
        name: "gl",
        refire_ms: 600,
        ammo: Some((ROCKETS, 1)),
        delivery: Delivery::Lobbed { speed: 600.0, lift: 200.0, fuse_ms: 2500 },
        damage: 0.0,
        splash: 120.0,
        splash_radius: 160.0,
        ..WeaponSpec::PLAIN
    },
    WeaponSpec {
        name: "rl",
        refire_ms: 800,
        ammo: Some((ROCKETS, 1)),
        delivery: Delivery::Missile { speed: 1000.0 },
        damage: 110.0,
        splash: 120.0,
        splash_radius: 160.0,
        ..WeaponSpec::PLAIN
    },
    WeaponSpec {
        name: "lg",
        refire_ms: 100,
        ammo: Some((CELLS, 1)),
        delivery: Delivery::Beam { range: 600.0 },
        damage: 30.0,
        ..WeaponSpec::PLAIN
    },
];

pub const GREEN_ARMOUR: ItemKind = ItemKind(0);
pub const YELLOW_ARMOUR: ItemKind = ItemKind(1);
pub const RED_ARMOUR: ItemKind = ItemKind(2);
pub const SMALL_HEALTH: ItemKind = ItemKind(3);
pub const HEALTH: ItemKind = ItemKind(4);
pub const MEGA: ItemKind = ItemKind(5);
pub const SMALL_SHELLS: ItemKind = ItemKind(6);
pub const LARGE_SHELLS: ItemKind = ItemKind(7);
pub const SMALL_NAILS: ItemKind = ItemKind(8);
pub const LARGE_NAILS: ItemKind = ItemKind(9);
pub const SMALL_ROCKETS: ItemKind = ItemKind(10);
pub const LARGE_ROCKETS: ItemKind = ItemKind(11);
pub const SMALL_CELLS: ItemKind = ItemKind(12);
pub const LARGE_CELLS: ItemKind = ItemKind(13);
pub const SUPER_SHOTGUN_ITEM: ItemKind = ItemKind(14);
pub const NAILGUN_ITEM: ItemKind = ItemKind(15);
pub const SUPER_NAILGUN_ITEM: ItemKind = ItemKind(16);
pub const GRENADE_LAUNCHER_ITEM: ItemKind = ItemKind(17);
pub const ROCKET_LAUNCHER_ITEM: ItemKind = ItemKind(18);
pub const LIGHTNING_GUN_ITEM: ItemKind = ItemKind(19);
pub const QUAD: ItemKind = ItemKind(20);
pub const PENT: ItemKind = ItemKind(21);
pub const RING: ItemKind = ItemKind(22);
pub const SUIT: ItemKind = ItemKind(23);
pub const PACK: ItemKind = ItemKind(24);

// The engine widens every item's box by 15 units each way, horizontally.
const CRATE: Aabb = Aabb::new(vec3(-15.0, -15.0, 0.0), vec3(47.0, 47.0, 56.0));
const STAND: Aabb = Aabb::new(vec3(-31.0, -31.0, 0.0), vec3(31.0, 31.0, 56.0));
const ARTIFACT: Aabb = Aabb::new(vec3(-31.0, -31.0, -24.0), vec3(31.0, 31.0, 32.0));

const fn item(name: &'static str, effect: Effect, touch: Aabb) -> ItemSpec {
    ItemSpec { name, effect, touch }
}

pub const ITEMS: [ItemSpec; 25] = [
    item("ga", Effect::Armour { points: 100, share: 0.3 }, STAND),
    item("ya", Effect::Armour { points: 150, share: 0.6 }, STAND),
    item("ra", Effect::Armour { points: 200, share: 0.8 }, STAND),
    item("health_15", Effect::Health { points: 15, limit: 100 }, CRATE),
    item("health_25", Effect::Health { points: 25, limit: 100 }, CRATE),
    item("mega", Effect::Health { points: 100, limit: 250 }, CRATE),
    item("shells", Effect::Ammo { ammo: SHELLS, amount: 20 }, CRATE),
    item("shells", Effect::Ammo { ammo: SHELLS, amount: 40 }, CRATE),
    item("nails", Effect::Ammo { ammo: NAILS, amount: 25 }, CRATE),
    item("nails", Effect::Ammo { ammo: NAILS, amount: 50 }, CRATE),
    item("rockets", Effect::Ammo { ammo: ROCKETS, amount: 5 }, CRATE),
    item("rockets", Effect::Ammo { ammo: ROCKETS, amount: 10 }, CRATE),
    item("cells", Effect::Ammo { ammo: CELLS, amount: 6 }, CRATE),
    item("cells", Effect::Ammo { ammo: CELLS, amount: 12 }, CRATE),
    item("ssg", Effect::Weapon { weapon: SUPER_SHOTGUN, ammo: 5 }, STAND),
    item("ng", Effect::Weapon { weapon: NAILGUN, ammo: 30 }, STAND),
    item("sng", Effect::Weapon { weapon: SUPER_NAILGUN, ammo: 30 }, STAND),
    item("gl", Effect::Weapon { weapon: GRENADE_LAUNCHER, ammo: 5 }, STAND),
    item("rl", Effect::Weapon { weapon: ROCKET_LAUNCHER, ammo: 5 }, STAND),
    item("lg", Effect::Weapon { weapon: LIGHTNING_GUN, ammo: 15 }, STAND),
    item("quad", Effect::Powerup(Powerup::Damage), ARTIFACT),
    item("pent", Effect::Powerup(Powerup::Invulnerability), ARTIFACT),
    item("ring", Effect::Powerup(Powerup::Invisibility), ARTIFACT),
    item("suit", Effect::Powerup(Powerup::Suit), ARTIFACT),
    item("pack", Effect::Pack, STAND),
];

pub(crate) fn weapons_stay(mode: u8) -> bool {
    matches!(mode, 2 | 3 | 5)
}

pub(crate) fn return_ms(kind: ItemKind, mode: u8) -> Option<u32> {
    match ITEMS[usize::from(kind.0)].effect {
        Effect::Health { .. } if kind == MEGA && mode == 4 => None,
        Effect::Armour { .. } | Effect::Health { .. } => Some(20_000),
        Effect::Weapon { .. } if weapons_stay(mode) => Some(0),
        Effect::Ammo { .. } if mode == 3 => Some(15_000),
        Effect::Weapon { .. } | Effect::Ammo { .. } => Some(30_000),
        Effect::Powerup(Powerup::Damage | Powerup::Suit) => Some(60_000),
        Effect::Powerup(_) => Some(300_000),
        _ => None,
    }
}
