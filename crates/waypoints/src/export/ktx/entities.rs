//! The markers that KTX makes of a map's own entities, which take the first numbers.

use crate::reduce::{Ground, at_rest};
use fragmime_core::Vec3;
use fragmime_nav::{Node, Role};
use fragmime_world::Placed;

/// KTX lowers a marker to a floor that is this near.
const SETTLING: f32 = 56.0;
const ARRIVAL_HEIGHT: f32 = 27.0;
const WAIST: f32 = 24.0;

const ITEMS: [&str; 19] = [
    "item_armor1",
    "item_armor2",
    "item_armorInv",
    "item_health",
    "item_shells",
    "item_spikes",
    "item_rockets",
    "item_cells",
    "item_weapon",
    "item_artifact_envirosuit",
    "item_artifact_invisibility",
    "item_artifact_invulnerability",
    "item_artifact_super_damage",
    "weapon_supershotgun",
    "weapon_nailgun",
    "weapon_supernailgun",
    "weapon_grenadelauncher",
    "weapon_rocketlauncher",
    "weapon_lightning",
];
/// KTX would number `trigger_setskill` too, but has removed it in a deathmatch.
const TRIGGERS: [&str; 7] =
    ["changelevel", "counter", "hurt", "multiple", "once", "onlyregistered", "secret"];

pub(super) struct OwnMarker {
    /// Where a bot steers for.
    pub node: Node,
    pub class: Class,
    /// Of a door or a button.
    pub model: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    /// An item, a spawn, an exit or a lift.
    Landmark,
    Teleporter {
        exit: Option<Vec3>,
    },
    Pad,
    /// A door or a button, which a bot can find itself at.
    Obstacle,
    /// It only takes up a number.
    Unused,
}

pub(super) fn own_markers(ground: &Ground) -> Vec<OwnMarker> {
    ground.world.entities().iter().filter_map(|entity| marker(entity, ground)).collect()
}

fn marker(entity: &Placed, ground: &Ground) -> Option<OwnMarker> {
    let layout = ground.world.layout();
    let bounds = entity.volume;
    let middle = bounds.map_or(entity.origin, |bounds| bounds.centre());
    let (origin, role, class) = match entity.class.as_str() {
        class if ITEMS.contains(&class) => item(entity, ground),
        "info_player_deathmatch" => (entity.origin, Role::Spawn, Class::Landmark),
        "info_teleport_destination" => {
            (entity.origin + Vec3::Z * ARRIVAL_HEIGHT, Role::Exit, Class::Landmark)
        }
        "func_plat" => {
            let lift =
                layout.movers.iter().find(|mover| Some(mover.model) == entity.model).map(at_rest);
            (
                lift.map_or(middle, |it| it.centre().with_z(it.max.z + WAIST)),
                Role::Lift,
                Class::Landmark,
            )
        }
        "trigger_teleport" | "trigger_custom_teleport" => {
            let teleporter = layout.teleporters.iter().find(|it| Some(it.bounds) == bounds);
            (middle, Role::Place, Class::Teleporter { exit: teleporter.map(|it| it.exit) })
        }
        "trigger_push" | "trigger_custom_push" => (middle, Role::Place, Class::Pad),
        "func_door" | "func_door_secret" => (
            bounds.map_or(middle, |it| middle.with_z(it.min.z + WAIST)),
            Role::Place,
            Class::Obstacle,
        ),
        "func_button" => (middle, Role::Place, Class::Obstacle),
        "func_train" => (middle, Role::Place, Class::Unused),
        class if TRIGGERS.contains(&class.strip_prefix("trigger_")?) => {
            (middle, Role::Place, Class::Unused)
        }
        _ => return None,
    };
    let origin = ground.stand(origin, SETTLING).unwrap_or(origin);
    Some(OwnMarker { node: Node { origin, role, time_share: 0.0 }, class, model: entity.model })
}

fn item(entity: &Placed, ground: &Ground) -> (Vec3, Role, Class) {
    let below = |origin: Vec3| {
        origin.truncate() == entity.origin.truncate() && origin.z < entity.origin.z + 8.0
    };
    let items = ground.world.layout().items.iter().filter(|item| below(item.origin));
    let Some(item) = items.max_by(|a, b| a.origin.z.total_cmp(&b.origin.z)) else {
        return (entity.origin, Role::Place, Class::Unused);
    };
    let touch = ground.world.game().item(item.kind).touch.moved(item.origin);
    let role = Role::Item { kind: item.kind, origin: item.origin };
    (touch.centre().with_z(touch.min.z + WAIST), role, Class::Landmark)
}
