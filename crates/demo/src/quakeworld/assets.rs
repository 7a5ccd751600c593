//! What the game's model and sound files stand for.

use super::text::plain;
use fragmime_core::quakeworld::*;
use fragmime_core::{Cause, ItemKind, SoundKind, WeaponId};

const LONGEST_LIST: usize = 4096;

pub(super) const PLAYER_MODEL: &str = "progs/player.mdl";
/// All that shows of a player with the ring.
pub(super) const EYES_MODEL: &str = "progs/eyes.mdl";

/// In the order of the item table. The three armours are the skins of one model.
pub(super) const ITEM_MODELS: [&str; ITEMS.len()] = [
    "progs/armor.mdl",
    "progs/armor.mdl",
    "progs/armor.mdl",
    "maps/b_bh10.bsp",
    "maps/b_bh25.bsp",
    "maps/b_bh100.bsp",
    "maps/b_shell0.bsp",
    "maps/b_shell1.bsp",
    "maps/b_nail0.bsp",
    "maps/b_nail1.bsp",
    "maps/b_rock0.bsp",
    "maps/b_rock1.bsp",
    "maps/b_batt0.bsp",
    "maps/b_batt1.bsp",
    "progs/g_shot.mdl",
    "progs/g_nail.mdl",
    "progs/g_nail2.mdl",
    "progs/g_rock.mdl",
    "progs/g_rock2.mdl",
    "progs/g_light.mdl",
    "progs/quaddama.mdl",
    "progs/invulner.mdl",
    "progs/invisibl.mdl",
    "progs/suit.mdl",
    "progs/backpack.mdl",
];

/// What a player sees in their own hands, in the order of the weapon table.
pub(super) const HELD_MODELS: [&str; WEAPONS.len()] = [
    "progs/v_axe.mdl",
    "progs/v_shot.mdl",
    "progs/v_shot2.mdl",
    "progs/v_nail.mdl",
    "progs/v_nail2.mdl",
    "progs/v_rock.mdl",
    "progs/v_rock2.mdl",
    "progs/v_light.mdl",
];

pub(super) const PROJECTILE_MODELS: [(&str, WeaponId); 4] = [
    ("progs/missile.mdl", ROCKET_LAUNCHER),
    ("progs/grenade.mdl", GRENADE_LAUNCHER),
    ("progs/spike.mdl", NAILGUN),
    ("progs/s_spike.mdl", SUPER_NAILGUN),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Model {
    Item(ItemKind),
    Projectile(WeaponId),
    /// One of the map's brush models.
    Brush(usize),
    Eyes,
    #[default]
    Other,
}

impl Model {
    pub fn named(name: &str) -> Self {
        if let Some(row) = ITEM_MODELS.iter().position(|&model| model == name) {
            Self::Item(ItemKind(row as u8))
        } else if let Some(&(_, weapon)) = PROJECTILE_MODELS.iter().find(|row| row.0 == name) {
            Self::Projectile(weapon)
        } else if let Some(Ok(number)) = name.strip_prefix('*').map(str::parse::<u16>) {
            Self::Brush(number.into())
        } else if name == EYES_MODEL {
            Self::Eyes
        } else {
            Self::Other
        }
    }

    /// A server's lists count from 1.
    #[inline]
    pub fn in_list(models: &[Self], index: u16) -> Self {
        let row = usize::from(index).checked_sub(1);
        row.and_then(|row| models.get(row)).copied().unwrap_or_default()
    }

    #[inline]
    pub fn with_skin(self, skin: u8) -> Self {
        match self {
            Self::Item(GREEN_ARMOUR) => Self::Item(ItemKind(GREEN_ARMOUR.0 + skin.min(2))),
            _ => self,
        }
    }
}

/// The sound of taking an item.
pub(super) fn pickup_sound(item: ItemKind) -> &'static str {
    match item {
        GREEN_ARMOUR | YELLOW_ARMOUR | RED_ARMOUR => "items/armor1.wav",
        SMALL_HEALTH => "items/r_item1.wav",
        HEALTH => "items/health1.wav",
        MEGA => "items/r_item2.wav",
        QUAD => "items/damage.wav",
        PENT => "items/protect.wav",
        RING => "items/inv1.wav",
        SUIT => "items/suit.wav",
        _ if (SUPER_SHOTGUN_ITEM..=LIGHTNING_GUN_ITEM).contains(&item) => "weapons/pkup.wav",
        _ => "weapons/lock4.wav",
    }
}

/// One item for each pickup sound: the one assumed when nothing says more.
const LIKELIEST_ITEMS: [ItemKind; 10] =
    [YELLOW_ARMOUR, SMALL_HEALTH, HEALTH, MEGA, QUAD, PENT, RING, SUIT, ROCKET_LAUNCHER_ITEM, PACK];

/// The first row of a kind is the one written.
const SOUNDS: [(&str, SoundKind); 23] = [
    ("weapons/ax1.wav", SoundKind::Shot(AXE)),
    ("weapons/guncock.wav", SoundKind::Shot(SHOTGUN)),
    ("weapons/shotgn2.wav", SoundKind::Shot(SUPER_SHOTGUN)),
    ("weapons/rocket1i.wav", SoundKind::Shot(NAILGUN)),
    ("weapons/spike2.wav", SoundKind::Shot(SUPER_NAILGUN)),
    ("weapons/grenade.wav", SoundKind::Shot(GRENADE_LAUNCHER)),
    ("weapons/sgun1.wav", SoundKind::Shot(ROCKET_LAUNCHER)),
    ("weapons/lhit.wav", SoundKind::Shot(LIGHTNING_GUN)),
    ("weapons/lstart.wav", SoundKind::Shot(LIGHTNING_GUN)),
    ("weapons/bounce.wav", SoundKind::Bounce),
    ("items/itembk2.wav", SoundKind::ItemReturn),
    ("player/plyrjmp8.wav", SoundKind::Jump),
    ("player/land.wav", SoundKind::Land),
    ("player/land2.wav", SoundKind::Land),
    ("player/pain2.wav", SoundKind::Pain),
    ("player/death2.wav", SoundKind::Death),
    ("player/gib.wav", SoundKind::Death),
    ("player/udeath.wav", SoundKind::Death),
    ("player/teledth1.wav", SoundKind::Death),
    ("player/h2odeath.wav", SoundKind::Death),
    ("player/inh2o.wav", SoundKind::Water),
    ("misc/r_tele1.wav", SoundKind::Teleport),
    ("plats/plat1.wav", SoundKind::Mover),
];

const SOUND_FAMILIES: [(&str, SoundKind); 15] = [
    ("player/pain", SoundKind::Pain),
    ("player/lburn", SoundKind::Pain),
    ("player/drown", SoundKind::Pain),
    ("player/death", SoundKind::Death),
    ("player/h2ojump", SoundKind::Water),
    ("player/gasp", SoundKind::Water),
    ("player/inlava", SoundKind::Water),
    ("player/slimbrn", SoundKind::Water),
    ("misc/water", SoundKind::Water),
    ("misc/outwater", SoundKind::Water),
    ("misc/h2ohit", SoundKind::Water),
    ("misc/r_tele", SoundKind::Teleport),
    ("plats/", SoundKind::Mover),
    ("doors/", SoundKind::Mover),
    ("buttons/", SoundKind::Mover),
];

pub fn sound_named(name: &str) -> Option<SoundKind> {
    let known = SOUNDS.iter().find(|row| row.0 == name);
    let related = || SOUND_FAMILIES.iter().find(|row| name.starts_with(row.0));
    let taken = || LIKELIEST_ITEMS.into_iter().find(|&item| pickup_sound(item) == name);
    known.or_else(related).map(|row| row.1).or_else(|| taken().map(SoundKind::Pickup))
}

/// The cause of pain that a player's sound gives away. Slime sounds like lava.
pub(super) fn cause_of_cry(name: &str) -> Option<Cause> {
    let cries = [
        ("player/lburn", Cause::Lava),
        ("player/drown", Cause::Drowning),
        ("player/land2", Cause::Fall),
    ];
    cries.iter().find(|row| name.starts_with(row.0)).map(|row| row.1)
}

pub(super) fn sound_name(kind: SoundKind) -> Option<&'static str> {
    match kind {
        SoundKind::Pickup(item) => Some(pickup_sound(item)),
        _ => SOUNDS.iter().find(|row| row.1 == kind).map(|row| row.0),
    }
}

/// Every name that [`sound_name`] gives.
pub(super) fn sound_names() -> impl Iterator<Item = &'static str> {
    SOUNDS.iter().map(|row| row.0).chain(LIKELIEST_ITEMS.map(pickup_sound))
}

/// Adds one part of a server's list of models or sounds.
pub fn extend_list<T>(
    list: &mut Vec<T>,
    skipped: Option<u16>,
    names: &[&[u8]],
    meaning: fn(&str) -> T,
) {
    // A part may be sent twice. Past 255 names, a count of one byte has wrapped.
    if list.len() < 256 {
        list.truncate(skipped.map_or(0, usize::from));
    }
    let room = LONGEST_LIST - list.len();
    list.extend(names.iter().take(room).map(|name| meaning(&plain(name).to_lowercase())));
}
