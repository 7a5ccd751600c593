//! The games' items by class name, and what each is in the other game.

use crate::entity::Entity;
use fragmime_core::{Game, ItemKind, quake2 as q2, quakeworld as qw};

/// Each class with what it is in Quake II and in QuakeWorld. The other way round, the first row counts.
const QUAKE2_ITEMS: [(&str, ItemKind, Option<ItemKind>); 34] = [
    ("item_armor_jacket", q2::JACKET_ARMOUR, Some(qw::GREEN_ARMOUR)),
    ("item_armor_combat", q2::COMBAT_ARMOUR, Some(qw::YELLOW_ARMOUR)),
    ("item_armor_body", q2::BODY_ARMOUR, Some(qw::RED_ARMOUR)),
    ("item_armor_shard", q2::SHARD, None),
    ("item_health_small", q2::STIMPACK, None),
    ("item_health", q2::HEALTH, Some(qw::SMALL_HEALTH)),
    ("item_health_large", q2::LARGE_HEALTH, Some(qw::HEALTH)),
    ("item_health_mega", q2::MEGA, Some(qw::MEGA)),
    ("item_adrenaline", q2::ADRENALINE, Some(qw::HEALTH)),
    ("item_ancient_head", q2::ANCIENT_HEAD, None),
    ("ammo_shells", q2::SHELLS_ITEM, Some(qw::SMALL_SHELLS)),
    ("ammo_bullets", q2::BULLETS_ITEM, Some(qw::SMALL_NAILS)),
    ("ammo_rockets", q2::ROCKETS_ITEM, Some(qw::SMALL_ROCKETS)),
    ("ammo_grenades", q2::GRENADES_ITEM, Some(qw::SMALL_ROCKETS)),
    ("ammo_slugs", q2::SLUGS_ITEM, Some(qw::SMALL_CELLS)),
    ("ammo_cells", q2::CELLS_ITEM, Some(qw::SMALL_NAILS)),
    ("item_bandolier", q2::BANDOLIER, None),
    ("item_pack", q2::AMMO_PACK, None),
    ("weapon_supershotgun", q2::SUPER_SHOTGUN_ITEM, Some(qw::SUPER_SHOTGUN_ITEM)),
    ("weapon_shotgun", q2::SHOTGUN_ITEM, Some(qw::SUPER_SHOTGUN_ITEM)),
    ("weapon_machinegun", q2::MACHINEGUN_ITEM, Some(qw::NAILGUN_ITEM)),
    ("weapon_chaingun", q2::CHAINGUN_ITEM, Some(qw::SUPER_NAILGUN_ITEM)),
    ("weapon_hyperblaster", q2::HYPERBLASTER_ITEM, Some(qw::SUPER_NAILGUN_ITEM)),
    ("weapon_grenadelauncher", q2::GRENADE_LAUNCHER_ITEM, Some(qw::GRENADE_LAUNCHER_ITEM)),
    ("weapon_rocketlauncher", q2::ROCKET_LAUNCHER_ITEM, Some(qw::ROCKET_LAUNCHER_ITEM)),
    ("weapon_railgun", q2::RAILGUN_ITEM, Some(qw::LIGHTNING_GUN_ITEM)),
    ("weapon_bfg", q2::BFG_ITEM, None),
    ("item_quad", q2::QUAD, Some(qw::QUAD)),
    ("item_invulnerability", q2::INVULNERABILITY, Some(qw::PENT)),
    ("item_enviro", q2::SUIT, Some(qw::SUIT)),
    ("item_breather", q2::BREATHER, Some(qw::SUIT)),
    ("item_silencer", q2::SILENCER, None),
    ("item_power_screen", q2::POWER_SCREEN, None),
    ("item_power_shield", q2::POWER_SHIELD, None),
];

/// The game whose class names the entities use most; QuakeWorld if they do not tell.
pub(crate) fn dialect(entities: &[Entity]) -> Game {
    let leaning = |entity: &Entity| {
        let is_quake2 = quake2_item(entity).is_some() || entity.class() == "misc_teleporter";
        i64::from(is_quake2) - i64::from(quake_item(entity).is_some())
    };
    if entities.iter().map(leaning).sum::<i64>() > 0 { Game::Quake2 } else { Game::QuakeWorld }
}

pub(crate) fn is_item(entity: &Entity) -> bool {
    quake_item(entity).or(quake2_item(entity)).is_some()
}

/// An item as the map has it.
#[derive(Clone, Copy)]
pub(super) struct Written {
    pub game: Game,
    pub kind: ItemKind,
}

impl Written {
    /// `dialect` decides about the few class names that the games share.
    pub fn of(entity: &Entity, dialect: Game) -> Option<Self> {
        let quake = quake_item(entity).map(|kind| Self { game: Game::QuakeWorld, kind });
        let quake2 = quake2_item(entity).map(|kind| Self { game: Game::Quake2, kind });
        if dialect == Game::Quake2 { quake2.or(quake) } else { quake.or(quake2) }
    }

    /// `None` if the game has nothing like it.
    pub fn kind_in(self, game: Game) -> Option<ItemKind> {
        let like = match (self.game, game) {
            (Game::Quake2, Game::QuakeWorld) => {
                return QUAKE2_ITEMS.iter().find(|row| row.1 == self.kind)?.2;
            }
            (Game::QuakeWorld, Game::Quake2) => match self.kind {
                qw::LARGE_SHELLS => qw::SMALL_SHELLS,
                qw::LARGE_NAILS => qw::SMALL_NAILS,
                qw::LARGE_ROCKETS => qw::SMALL_ROCKETS,
                qw::LARGE_CELLS => qw::SMALL_CELLS,
                kind => kind,
            },
            _ => return Some(self.kind),
        };
        QUAKE2_ITEMS.iter().find(|row| row.2 == Some(like)).map(|row| row.1)
    }
}

fn quake2_item(entity: &Entity) -> Option<ItemKind> {
    QUAKE2_ITEMS.iter().find(|row| row.0 == entity.class()).map(|row| row.1)
}

fn quake_item(entity: &Entity) -> Option<ItemKind> {
    let sized = |flag, small, large| if entity.has_flag(flag) { large } else { small };
    Some(match entity.class() {
        "item_armor1" => qw::GREEN_ARMOUR,
        "item_armor2" => qw::YELLOW_ARMOUR,
        "item_armorInv" => qw::RED_ARMOUR,
        "item_health" if entity.has_flag(1) => qw::SMALL_HEALTH,
        "item_health" => sized(2, qw::HEALTH, qw::MEGA),
        "item_shells" => sized(1, qw::SMALL_SHELLS, qw::LARGE_SHELLS),
        "item_spikes" => sized(1, qw::SMALL_NAILS, qw::LARGE_NAILS),
        "item_rockets" => sized(1, qw::SMALL_ROCKETS, qw::LARGE_ROCKETS),
        "item_cells" => sized(1, qw::SMALL_CELLS, qw::LARGE_CELLS),
        // The oldest maps have one class for all ammunition.
        "item_weapon" if entity.has_flag(2) => sized(8, qw::SMALL_ROCKETS, qw::LARGE_ROCKETS),
        "item_weapon" if entity.has_flag(4) => sized(8, qw::SMALL_NAILS, qw::LARGE_NAILS),
        "item_weapon" if entity.has_flag(1) => sized(8, qw::SMALL_SHELLS, qw::LARGE_SHELLS),
        "weapon_supershotgun" => qw::SUPER_SHOTGUN_ITEM,
        "weapon_nailgun" => qw::NAILGUN_ITEM,
        "weapon_supernailgun" => qw::SUPER_NAILGUN_ITEM,
        "weapon_grenadelauncher" => qw::GRENADE_LAUNCHER_ITEM,
        "weapon_rocketlauncher" => qw::ROCKET_LAUNCHER_ITEM,
        "weapon_lightning" => qw::LIGHTNING_GUN_ITEM,
        "item_artifact_super_damage" => qw::QUAD,
        "item_artifact_invulnerability" => qw::PENT,
        "item_artifact_invisibility" => qw::RING,
        "item_artifact_envirosuit" => qw::SUIT,
        _ => return None,
    })
}
