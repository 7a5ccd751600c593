use super::ItemSpot;
use crate::entity::Entity;
use crate::{Hull, Solid, Space, World};
use fragmime_core::{ItemKind, Vec3, quakeworld as qw};

/// An item is lifted a little and then dropped.
const LIFT: f32 = 6.0;
const LONGEST_DROP: f32 = 256.0;
/// How much wider than an item its touch box is.
const TOUCH_REACH: Vec3 = Vec3::new(15.0, 15.0, 0.0);

pub(super) fn place(entities: &[&Entity], world: &World, solids: &[Solid]) -> Vec<ItemSpot> {
    let space = Space { world, solids };
    entities.iter().filter_map(|entity| dropped(kind(entity)?, entity.origin(), space)).collect()
}

/// As in the game, an item that is buried or has no floor under it is left out.
fn dropped(kind: ItemKind, origin: Vec3, space: Space) -> Option<ItemSpot> {
    let (world, game) = (space.world, space.world.game());
    // Items fall as a player's box whose lowest corner is on theirs.
    let shift = game.item(kind).touch.min + TOUCH_REACH - game.player_box().min;
    let start = origin + shift + Vec3::Z * LIFT;
    let end = start - Vec3::Z * LONGEST_DROP;
    let ground = world.tree.trace(world.root(0, Hull::Player), start, end);
    let movers = space.solids.iter().map(|it| space.trace_solid(it, Hull::Player, start, end));
    let fraction = movers.map(|trace| trace.fraction).fold(ground.fraction, f32::min);
    let origin = origin + Vec3::Z * (LIFT - LONGEST_DROP * fraction);
    (fraction < 1.0 && !ground.all_solid).then_some(ItemSpot { kind, origin })
}

fn kind(entity: &Entity) -> Option<ItemKind> {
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
