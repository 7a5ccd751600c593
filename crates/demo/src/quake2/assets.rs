//! What the names of models, sounds, pictures and items stand for. Mods renumber them all.

use super::codec::effect;
use fragmime_core::quake2::*;
use fragmime_core::{Effect, Game, ItemKind, Powerup, SoundKind, WeaponId};

pub(super) struct WeaponAssets {
    /// Its folder is `v_` or `g_` and this, in the hand or on the ground.
    stem: &'static str,
    /// As others see it held.
    pub held_model: &'static str,
    pub ammo_icon: &'static str,
    pub flash: Option<u8>,
    /// The frame of the model in the hand at which firing is over.
    pub idle_frame: u8,
}

const fn weapon(
    stem: &'static str,
    held_model: &'static str,
    ammo_icon: &'static str,
    flash: Option<u8>,
    idle_frame: u8,
) -> WeaponAssets {
    WeaponAssets { stem, held_model, ammo_icon, flash, idle_frame }
}

/// In the order of the weapon table.
pub(super) const WEAPON_ASSETS: [WeaponAssets; WEAPONS.len()] = [
    weapon("blast", "#w_blaster.md2", "", Some(0), 9),
    weapon("shotg", "#w_shotgun.md2", "a_shells", Some(2), 19),
    weapon("shotg2", "#w_sshotgun.md2", "a_shells", Some(13), 18),
    weapon("machn", "#w_machinegun.md2", "a_bullets", Some(1), 6),
    weapon("chain", "#w_chaingun.md2", "a_bullets", Some(3), 32),
    weapon("handgr", "#a_grenades.md2", "a_grenades", None, 16),
    weapon("launch", "#w_glauncher.md2", "a_grenades", Some(8), 17),
    weapon("rocket", "#w_rlauncher.md2", "a_rockets", Some(7), 13),
    weapon("hyperb", "#w_hyperblaster.md2", "a_cells", Some(14), 21),
    weapon("rail", "#w_railgun.md2", "a_slugs", Some(6), 19),
    weapon("bfg", "#w_bfg.md2", "a_cells", Some(12), 33),
];

/// The kind, its folder under `models/`, and the name that the screen shows when it is taken.
const ITEM_ASSETS: [(ItemKind, &str, &str); 34] = [
    (JACKET_ARMOUR, "items/armor/jacket", "Jacket Armor"),
    (COMBAT_ARMOUR, "items/armor/combat", "Combat Armor"),
    (BODY_ARMOUR, "items/armor/body", "Body Armor"),
    (SHARD, "items/armor/shard", "Armor Shard"),
    (STIMPACK, "items/healing/stimpack", "Health"),
    (HEALTH, "items/healing/medium", "Health"),
    (LARGE_HEALTH, "items/healing/large", "Health"),
    (MEGA, "items/mega_h", "Health"),
    (ADRENALINE, "items/adrenal", "Adrenaline"),
    (ANCIENT_HEAD, "items/c_head", "Ancient Head"),
    (SHELLS_ITEM, "items/ammo/shells/medium", "Shells"),
    (BULLETS_ITEM, "items/ammo/bullets/medium", "Bullets"),
    (GRENADES_ITEM, "items/ammo/grenades/medium", "Grenades"),
    (ROCKETS_ITEM, "items/ammo/rockets/medium", "Rockets"),
    (CELLS_ITEM, "items/ammo/cells/medium", "Cells"),
    (SLUGS_ITEM, "items/ammo/slugs/medium", "Slugs"),
    (BANDOLIER, "items/band", "Bandolier"),
    (AMMO_PACK, "items/pack", "Ammo Pack"),
    (SHOTGUN_ITEM, "weapons/g_shotg", "Shotgun"),
    (SUPER_SHOTGUN_ITEM, "weapons/g_shotg2", "Super Shotgun"),
    (MACHINEGUN_ITEM, "weapons/g_machn", "Machinegun"),
    (CHAINGUN_ITEM, "weapons/g_chain", "Chaingun"),
    (GRENADE_LAUNCHER_ITEM, "weapons/g_launch", "Grenade Launcher"),
    (ROCKET_LAUNCHER_ITEM, "weapons/g_rocket", "Rocket Launcher"),
    (HYPERBLASTER_ITEM, "weapons/g_hyperb", "HyperBlaster"),
    (RAILGUN_ITEM, "weapons/g_rail", "Railgun"),
    (BFG_ITEM, "weapons/g_bfg", "BFG10K"),
    (QUAD, "items/quaddama", "Quad Damage"),
    (INVULNERABILITY, "items/invulner", "Invulnerability"),
    (SUIT, "items/enviro", "Environment Suit"),
    (BREATHER, "items/breather", "Rebreather"),
    (SILENCER, "items/silencer", "Silencer"),
    (POWER_SCREEN, "items/armor/screen", "Power Screen"),
    (POWER_SHIELD, "items/armor/shield", "Power Shield"),
];

/// The weapon, the model and the effect that draws its trail.
pub(super) const PROJECTILES: [(WeaponId, &str, u32); 6] = [
    (BLASTER, "models/objects/laser/tris.md2", effect::BLASTER),
    (HYPERBLASTER, "models/objects/laser/tris.md2", effect::HYPERBLASTER),
    (HAND_GRENADES, "models/objects/grenade2/tris.md2", effect::GRENADE),
    (GRENADE_LAUNCHER, "models/objects/grenade/tris.md2", effect::GRENADE),
    (ROCKET_LAUNCHER, "models/objects/rocket/tris.md2", effect::ROCKET),
    (BFG, "sprites/s_bfg1.sp2", effect::BFG),
];

/// The first of each kind is the one written. An item stands for all that sound like it.
pub(super) const SOUNDS: [(&str, SoundKind); 22] = [
    ("misc/w_pkup.wav", SoundKind::Pickup(SHOTGUN_ITEM)),
    ("misc/am_pkup.wav", SoundKind::Pickup(SHELLS_ITEM)),
    ("misc/ar1_pkup.wav", SoundKind::Pickup(JACKET_ARMOUR)),
    ("misc/ar2_pkup.wav", SoundKind::Pickup(SHARD)),
    ("misc/ar3_pkup.wav", SoundKind::Pickup(POWER_SHIELD)),
    ("items/pkup.wav", SoundKind::Pickup(ADRENALINE)),
    ("items/s_health.wav", SoundKind::Pickup(STIMPACK)),
    ("items/n_health.wav", SoundKind::Pickup(HEALTH)),
    ("items/l_health.wav", SoundKind::Pickup(LARGE_HEALTH)),
    ("items/m_health.wav", SoundKind::Pickup(MEGA)),
    ("items/respawn1.wav", SoundKind::ItemReturn),
    ("weapons/hgrent1a.wav", SoundKind::Shot(HAND_GRENADES)),
    ("*jump1.wav", SoundKind::Jump),
    ("player/land1.wav", SoundKind::Land),
    ("*pain75_1.wav", SoundKind::Pain),
    ("*death1.wav", SoundKind::Death),
    ("misc/udeath.wav", SoundKind::Death),
    ("player/watr_in.wav", SoundKind::Water),
    ("misc/tele1.wav", SoundKind::Teleport),
    ("plats/pt1_strt.wav", SoundKind::Mover),
    ("weapons/grenlb1b.wav", SoundKind::Bounce),
    ("player/step1.wav", SoundKind::Footstep),
];

const SOUND_FAMILIES: [(&str, SoundKind); 9] = [
    ("*pain", SoundKind::Pain),
    ("player/burn", SoundKind::Pain),
    ("*death", SoundKind::Death),
    ("player/watr_", SoundKind::Water),
    ("player/gasp", SoundKind::Water),
    ("plats/", SoundKind::Mover),
    ("doors/", SoundKind::Mover),
    ("switches/", SoundKind::Mover),
    ("weapons/hgrenb", SoundKind::Bounce),
];

pub(super) const ICONS: [(&str, Icon); 7] = [
    ("i_jacketarmor", Icon::Armour(ARMOURS[0].share)),
    ("i_combatarmor", Icon::Armour(ARMOURS[1].share)),
    ("i_bodyarmor", Icon::Armour(ARMOURS[2].share)),
    ("p_quad", Icon::Timer(Powerup::Damage)),
    ("p_invulnerability", Icon::Timer(Powerup::Invulnerability)),
    ("p_envirosuit", Icon::Timer(Powerup::Suit)),
    ("p_rebreather", Icon::Timer(Powerup::Breather)),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Icon {
    /// With the share of damage that it takes.
    Armour(f32),
    Timer(Powerup),
    /// Takes the armour's place on the screen, and shows cells instead of points.
    PowerArmour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Model {
    Item(ItemKind),
    /// Bolts are the blaster's until their effect says otherwise.
    Projectile(WeaponId),
    Brush(u16),
    InHand(WeaponId),
    Flag,
}

pub(super) fn model_named(name: &str) -> Option<Model> {
    if let Some(number) = name.strip_prefix('*') {
        return number.parse().ok().map(Model::Brush);
    }
    if let Some(row) = PROJECTILES.iter().find(|row| row.1 == name) {
        return Some(Model::Projectile(row.0));
    }
    if name.ends_with("/flag1.md2") {
        return Some(Model::Flag);
    }
    let folder = name.strip_prefix("models/")?.strip_suffix("/tris.md2")?;
    match folder.strip_prefix("weapons/v_") {
        Some(stem) => weapon_where(|assets| assets.stem == stem).map(Model::InHand),
        None => ITEM_ASSETS.iter().find(|row| row.1 == folder).map(|row| Model::Item(row.0)),
    }
}

pub(super) fn weapon_where(fits: impl Fn(&WeaponAssets) -> bool) -> Option<WeaponId> {
    WEAPON_ASSETS.iter().position(fits).map(|row| WeaponId(row as u8))
}

pub(super) fn sound_named(name: &str) -> Option<SoundKind> {
    let family = || SOUND_FAMILIES.iter().find(|row| name.starts_with(row.0));
    SOUNDS.iter().find(|row| row.0 == name).or_else(family).map(|row| row.1)
}

pub(super) fn icon_named(name: &str) -> Option<Icon> {
    let power = (name == "i_powershield").then_some(Icon::PowerArmour);
    ICONS.iter().find(|row| row.0 == name).map(|row| row.1).or(power)
}

/// All health has one name, and gives the stimpack.
pub(super) fn item_named(name: &str) -> Option<ItemKind> {
    ITEM_ASSETS.iter().find(|row| row.2.eq_ignore_ascii_case(name)).map(|row| row.0)
}

/// The item of a map that this one looks like: itself, unless a player dropped it.
pub(super) fn lookalike(kind: ItemKind) -> ItemKind {
    let game = Game::Quake2;
    let Effect::Dropped { weapon, ammo } = game.item(kind).effect else { return kind };
    let mut kinds = game.item_kinds();
    kinds
        .find(|&it| game.item(it).effect == Effect::Weapon { weapon, ammo })
        .unwrap_or(GRENADES_ITEM)
}

pub(super) fn item_model(kind: ItemKind) -> String {
    format!("models/{}/tris.md2", ITEM_ASSETS[usize::from(lookalike(kind).0)].1)
}

pub(super) fn item_names() -> impl Iterator<Item = (ItemKind, &'static str)> {
    ITEM_ASSETS.iter().map(|row| (row.0, row.2))
}

pub(super) fn model_in_hand(weapon: WeaponId) -> String {
    format!("models/weapons/v_{}/tris.md2", WEAPON_ASSETS[usize::from(weapon.0)].stem)
}

/// The item of [`SOUNDS`] that sounds like this one.
pub(super) fn soundalike(kind: ItemKind) -> ItemKind {
    match Game::Quake2.item(lookalike(kind)).effect {
        Effect::Health { .. } | Effect::Shard { .. } => kind,
        Effect::Armour { .. } => JACKET_ARMOUR,
        Effect::Ammo { .. } => SHELLS_ITEM,
        Effect::Weapon { .. } => SHOTGUN_ITEM,
        Effect::Powerup(Powerup::Screen | Powerup::Shield) => POWER_SHIELD,
        _ => ADRENALINE,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_has_a_model_and_a_sound_that_read_back() {
        for kind in Game::Quake2.item_kinds() {
            assert_eq!(model_named(&item_model(kind)), Some(Model::Item(lookalike(kind))));
            assert!(SOUNDS.iter().any(|row| row.1 == SoundKind::Pickup(soundalike(kind))));
        }
    }
}
