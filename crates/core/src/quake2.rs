//! Quake II's weapons and items, as baseq2 has them. Bot files store the row numbers: only append.

use crate::{
    Aabb, AmmoId, Crouch, Delivery, Effect, GameSpec, Inventory, ItemKind, ItemSpec, Physics,
    Powerup, WeaponId, WeaponSpec,
};
use glam::vec3;

pub const PLAYER_BOX: Aabb = Aabb::new(vec3(-16.0, -16.0, -24.0), vec3(16.0, 16.0, 32.0));
pub const CROUCHED_BOX: Aabb = Aabb::new(vec3(-16.0, -16.0, -24.0), vec3(16.0, 16.0, 4.0));
pub const EYE_HEIGHT: f32 = 22.0;
pub const CROUCHED_EYE_HEIGHT: f32 = -2.0;
/// The game logic runs, and demos are written, once in this time.
pub const FRAME_MS: u32 = 100;

/// The [`Rules::mode`](crate::Rules::mode) of ordinary deathmatch.
pub const ORDINARY: u8 = 1;
/// The mode in which weapons stay (dmflags 4), numbered as in QuakeWorld.
pub const WEAPONS_STAY: u8 = 3;

pub(crate) const SPEC: GameSpec = GameSpec {
    name: "quake2",
    title: "Quake II",
    weapons: &WEAPONS,
    items: &ITEMS,
    ammo_limits: &[AMMO_LIMITS[0].as_slice(), &AMMO_LIMITS[1], &AMMO_LIMITS[2]],
    player_box: PLAYER_BOX,
    eye_height: EYE_HEIGHT,
    muzzle_height: EYE_HEIGHT - 8.0,
    crouch: Some(Crouch {
        player_box: CROUCHED_BOX,
        eye_height: CROUCHED_EYE_HEIGHT,
        speed: 100.0,
    }),
    has_ladders: true,
    pitch_limits: [-89.0, 89.0],
    step_height: 18.0,
    jump_speed: 270.0,
    fall_damage: |speed| match speed * speed / 10_000.0 - 30.0 {
        excess if excess > 0.0 => (excess / 2.0).max(1.0),
        _ => 0.0,
    },
    logic_tick_ms: FRAME_MS,
    usual_mode: ORDINARY,
    physics: Physics {
        gravity: 800.0,
        stop_speed: 100.0,
        max_speed: 300.0,
        accelerate: 10.0,
        air_accelerate: 0.0,
        water_accelerate: 10.0,
        friction: 6.0,
        water_friction: 1.0,
        full_jumps: true,
    },
};

pub const SHELLS: AmmoId = AmmoId(0);
pub const BULLETS: AmmoId = AmmoId(1);
pub const GRENADES: AmmoId = AmmoId(2);
pub const ROCKETS: AmmoId = AmmoId(3);
pub const CELLS: AmmoId = AmmoId(4);
pub const SLUGS: AmmoId = AmmoId(5);
/// By [`Inventory::pouch`]: plain, with the bandolier, with the ammo pack.
pub const AMMO_LIMITS: [[u16; 6]; 3] =
    [[100, 200, 50, 50, 200, 50], [150, 250, 50, 50, 250, 75], [200, 300, 100, 100, 300, 100]];

// In demos, the weapon byte of a player's skin is the row plus one.
pub const BLASTER: WeaponId = WeaponId(0);
pub const SHOTGUN: WeaponId = WeaponId(1);
pub const SUPER_SHOTGUN: WeaponId = WeaponId(2);
pub const MACHINEGUN: WeaponId = WeaponId(3);
pub const CHAINGUN: WeaponId = WeaponId(4);
/// Owned from the start: the ammunition is the weapon.
pub const HAND_GRENADES: WeaponId = WeaponId(5);
pub const GRENADE_LAUNCHER: WeaponId = WeaponId(6);
pub const ROCKET_LAUNCHER: WeaponId = WeaponId(7);
pub const HYPERBLASTER: WeaponId = WeaponId(8);
pub const RAILGUN: WeaponId = WeaponId(9);
pub const BFG: WeaponId = WeaponId(10);

const RANGE: f32 = 8192.0;

/// `spread` is in units at the end of the range.
const fn pellets(count: u8, spread: [f32; 2]) -> Delivery {
    Delivery::Pellets { count, spread: [spread[0] / RANGE, spread[1] / RANGE], range: RANGE }
}

/// `frames` are those of the refire, of raising the weapon and of lowering it.
const fn weapon(
    name: &'static str,
    ammo: Option<(AmmoId, u16)>,
    delivery: Delivery,
    damage: f32,
    frames: [u32; 3],
) -> WeaponSpec {
    WeaponSpec {
        name,
        refire_ms: frames[0] * FRAME_MS,
        raise_ms: frames[1] * FRAME_MS,
        lower_ms: frames[2] * FRAME_MS,
        ammo,
        delivery,
        damage,
        ..WeaponSpec::PLAIN
    }
}

const BOLT: Delivery = Delivery::Missile { speed: 1000.0 };

const fn lobbed(speed: f32, fuse_ms: u32) -> Delivery {
    Delivery::Lobbed { speed, lift: 200.0, fuse_ms }
}

pub const WEAPONS: [WeaponSpec; 11] = [
    weapon("blaster", None, BOLT, 15.0, [5, 5, 3]),
    weapon("sg", Some((SHELLS, 1)), pellets(12, [500.0, 500.0]), 4.0, [12, 8, 3]),
    // Two fans, 1000 wide each and 5 degrees to either side.
    weapon("ssg", Some((SHELLS, 2)), pellets(20, [1717.0, 500.0]), 6.0, [12, 7, 4]),
    weapon("mg", Some((BULLETS, 1)), pellets(1, [300.0, 500.0]), 8.0, [1, 4, 4]),
    WeaponSpec {
        rounds: 3,
        ..weapon("cg", Some((BULLETS, 1)), pellets(1, [300.0, 500.0]), 6.0, [1, 5, 3])
    },
    // As thrown at the first moment; holding it shortens the fuse and lengthens the throw.
    WeaponSpec {
        splash: 125.0,
        splash_radius: 165.0,
        wind_up_ms: 1200,
        ..weapon("hg", Some((GRENADES, 1)), lobbed(413.0, 3100), 0.0, [22, 1, 0])
    },
    WeaponSpec {
        splash: 120.0,
        splash_radius: 160.0,
        ..weapon("gl", Some((GRENADES, 1)), lobbed(600.0, 2500), 0.0, [12, 6, 5])
    },
    WeaponSpec {
        splash: 120.0,
        splash_radius: 120.0,
        ..weapon("rl", Some((ROCKETS, 1)), Delivery::Missile { speed: 650.0 }, 110.0, [9, 5, 4])
    },
    weapon("hb", Some((CELLS, 1)), BOLT, 15.0, [1, 6, 4]),
    weapon("rg", Some((SLUGS, 1)), Delivery::Rail { range: RANGE }, 100.0, [16, 4, 5]),
    WeaponSpec {
        splash: 200.0,
        splash_radius: 100.0,
        wind_up_ms: 800,
        ..weapon("bfg", Some((CELLS, 50)), Delivery::Missile { speed: 400.0 }, 200.0, [25, 9, 3])
    },
];

pub const JACKET_ARMOUR: ItemKind = ItemKind(0);
pub const COMBAT_ARMOUR: ItemKind = ItemKind(1);
pub const BODY_ARMOUR: ItemKind = ItemKind(2);
pub const SHARD: ItemKind = ItemKind(3);
pub const STIMPACK: ItemKind = ItemKind(4);
pub const HEALTH: ItemKind = ItemKind(5);
pub const LARGE_HEALTH: ItemKind = ItemKind(6);
pub const MEGA: ItemKind = ItemKind(7);
pub const ADRENALINE: ItemKind = ItemKind(8);
pub const ANCIENT_HEAD: ItemKind = ItemKind(9);
pub const SHELLS_ITEM: ItemKind = ItemKind(10);
pub const BULLETS_ITEM: ItemKind = ItemKind(11);
pub const GRENADES_ITEM: ItemKind = ItemKind(12);
pub const ROCKETS_ITEM: ItemKind = ItemKind(13);
pub const CELLS_ITEM: ItemKind = ItemKind(14);
pub const SLUGS_ITEM: ItemKind = ItemKind(15);
pub const BANDOLIER: ItemKind = ItemKind(16);
pub const AMMO_PACK: ItemKind = ItemKind(17);
pub const SHOTGUN_ITEM: ItemKind = ItemKind(18);
pub const SUPER_SHOTGUN_ITEM: ItemKind = ItemKind(19);
pub const MACHINEGUN_ITEM: ItemKind = ItemKind(20);
pub const CHAINGUN_ITEM: ItemKind = ItemKind(21);
pub const GRENADE_LAUNCHER_ITEM: ItemKind = ItemKind(22);
pub const ROCKET_LAUNCHER_ITEM: ItemKind = ItemKind(23);
pub const HYPERBLASTER_ITEM: ItemKind = ItemKind(24);
pub const RAILGUN_ITEM: ItemKind = ItemKind(25);
pub const BFG_ITEM: ItemKind = ItemKind(26);
pub const QUAD: ItemKind = ItemKind(27);
pub const INVULNERABILITY: ItemKind = ItemKind(28);
pub const SUIT: ItemKind = ItemKind(29);
pub const BREATHER: ItemKind = ItemKind(30);
pub const SILENCER: ItemKind = ItemKind(31);
pub const POWER_SCREEN: ItemKind = ItemKind(32);
pub const POWER_SHIELD: ItemKind = ItemKind(33);
// The weapons of the dead follow: see `Game::dropped`.

/// The limit of health that has none in the game.
const UNCAPPED: i16 = 999;

/// Boxes that only touch count, since the engine widens both by a unit.
const TOUCH: Aabb = Aabb::new(vec3(-17.0, -17.0, -17.0), vec3(17.0, 17.0, 17.0));

const fn item(name: &'static str, effect: Effect) -> ItemSpec {
    ItemSpec { name, effect, touch: TOUCH }
}

/// What a box of each ammunition holds.
const BOXES: [u16; 6] = [10, 50, 5, 5, 50, 10];

const fn ammo(name: &'static str, ammo: AmmoId) -> ItemSpec {
    item(name, Effect::Ammo { ammo, amount: BOXES[ammo.0 as usize] })
}

const fn box_for(weapon: WeaponId) -> u16 {
    match WEAPONS[weapon.0 as usize].ammo {
        Some((ammo, _)) => BOXES[ammo.0 as usize],
        None => 0,
    }
}

const fn gun(weapon: WeaponId) -> ItemSpec {
    item(WEAPONS[weapon.0 as usize].name, Effect::Weapon { weapon, ammo: box_for(weapon) })
}

const fn dropped(weapon: WeaponId) -> ItemSpec {
    item(WEAPONS[weapon.0 as usize].name, Effect::Dropped { weapon, ammo: box_for(weapon) })
}

pub const ITEMS: [ItemSpec; 44] = [
    item("ja", Effect::Armour { points: 25, share: ARMOURS[0].share }),
    item("ca", Effect::Armour { points: 50, share: ARMOURS[1].share }),
    item("ba", Effect::Armour { points: 100, share: ARMOURS[2].share }),
    item("shard", Effect::Shard { points: 2, share: ARMOURS[0].share }),
    item("health_2", Effect::Health { points: 2, limit: UNCAPPED }),
    item("health_10", Effect::Health { points: 10, limit: 100 }),
    item("health_25", Effect::Health { points: 25, limit: 100 }),
    item("mega", Effect::Health { points: 100, limit: UNCAPPED }),
    item("adrenaline", Effect::Vigour { heals: true, extra_health: 0 }),
    item("ancient_head", Effect::Vigour { heals: false, extra_health: 2 }),
    ammo("shells", SHELLS),
    ammo("bullets", BULLETS),
    ammo("grenades", GRENADES),
    ammo("rockets", ROCKETS),
    ammo("cells", CELLS),
    ammo("slugs", SLUGS),
    item("bandolier", Effect::Pouch { size: 1, ammo: [BOXES[0], BOXES[1], 0, 0, 0, 0] }),
    item("ammo_pack", Effect::Pouch { size: 2, ammo: BOXES }),
    gun(SHOTGUN),
    gun(SUPER_SHOTGUN),
    gun(MACHINEGUN),
    gun(CHAINGUN),
    gun(GRENADE_LAUNCHER),
    gun(ROCKET_LAUNCHER),
    gun(HYPERBLASTER),
    gun(RAILGUN),
    gun(BFG),
    item("quad", Effect::Powerup(Powerup::Damage)),
    item("invulnerability", Effect::Powerup(Powerup::Invulnerability)),
    item("suit", Effect::Powerup(Powerup::Suit)),
    item("breather", Effect::Powerup(Powerup::Breather)),
    item("silencer", Effect::Powerup(Powerup::Silencer)),
    item("power_screen", Effect::Powerup(Powerup::Screen)),
    item("power_shield", Effect::Powerup(Powerup::Shield)),
    dropped(SHOTGUN),
    dropped(SUPER_SHOTGUN),
    dropped(MACHINEGUN),
    dropped(CHAINGUN),
    dropped(HAND_GRENADES),
    dropped(GRENADE_LAUNCHER),
    dropped(ROCKET_LAUNCHER),
    dropped(HYPERBLASTER),
    dropped(RAILGUN),
    dropped(BFG),
];

#[derive(Clone, Copy, Debug)]
pub struct ArmourSpec {
    pub share: f32,
    /// The share that it takes of bolts and of the BFG's lasers.
    pub energy_share: f32,
    /// The most that suits of armour add up to; shards go beyond it.
    pub limit: i16,
}

/// Jacket, combat and body armour.
pub const ARMOURS: [ArmourSpec; 3] = [
    ArmourSpec { share: 0.3, energy_share: 0.0, limit: 50 },
    ArmourSpec { share: 0.6, energy_share: 0.3, limit: 100 },
    ArmourSpec { share: 0.8, energy_share: 0.6, limit: 200 },
];

/// The armour that takes this share of damage.
pub fn armour(share: f32) -> Option<&'static ArmourSpec> {
    ARMOURS.iter().find(|armour| armour.share == share)
}

/// The better armour is kept, and the worse is converted into it.
pub(crate) fn added_armour(worn: (i16, f32), found: (i16, f32)) -> (i16, f32) {
    let (better, worse) =
        if worn.0 <= 0 || found.1 > worn.1 { (found, worn) } else { (worn, found) };
    let salvaged = (worse.1 / better.1 * f32::from(worse.0)) as i16;
    let limit = armour(better.1).map_or(i16::MAX, |armour| armour.limit);
    (better.0.saturating_add(salvaged).min(limit), better.1)
}

/// What a player spawns with.
pub fn starting_inventory() -> Inventory {
    let weapons = [BLASTER, HAND_GRENADES].into_iter().collect();
    Inventory { health: 100, weapons, weapon: BLASTER, ..Inventory::default() }
}

pub(crate) fn return_ms(kind: ItemKind, mode: u8) -> Option<u32> {
    Some(match ITEMS[usize::from(kind.0)].effect {
        Effect::Pack | Effect::Dropped { .. } => return None,
        Effect::Armour { .. } | Effect::Shard { .. } => 20_000,
        Effect::Health { .. } if kind == MEGA => 20_000,
        Effect::Weapon { .. } if mode == WEAPONS_STAY => 0,
        Effect::Health { .. } | Effect::Weapon { .. } | Effect::Ammo { .. } => 30_000,
        Effect::Pouch { .. } if kind == AMMO_PACK => 180_000,
        Effect::Powerup(Powerup::Invulnerability) => 300_000,
        Effect::Pouch { .. } | Effect::Vigour { .. } | Effect::Powerup(_) => 60_000,
    })
}
