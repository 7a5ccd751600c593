//! The meanings of the numbers that a level gives to models, sounds, pictures and items.

use super::notes::Vitals;
use crate::quake2::assets::{self, Icon, Model};
use crate::quake2::codec::{Entity, PlayerState, config, effect, stat};
use crate::scenery::Thing;
use fragmime_core::quake2::{BLASTER, HYPERBLASTER, WEAPONS};
use fragmime_core::{ItemKind, Powerup, Powerups, SoundKind, WeaponId};

const LENGTH: usize = 256;

#[derive(Debug)]
pub(super) struct Lists {
    models: [Option<Model>; LENGTH],
    sounds: [Option<SoundKind>; LENGTH],
    icons: [Option<Icon>; LENGTH],
    items: [Option<ItemKind>; LENGTH],
}

impl Default for Lists {
    fn default() -> Self {
        Self {
            models: [None; LENGTH],
            sounds: [None; LENGTH],
            icons: [None; LENGTH],
            items: [None; LENGTH],
        }
    }
}

impl Lists {
    /// `name` is in lower case.
    pub fn set(&mut self, index: u16, name: &str) {
        let row = usize::from(index.wrapping_sub(config::MODELS)) % LENGTH;
        match index {
            config::MODELS..config::SOUNDS => self.models[row] = assets::model_named(name),
            config::SOUNDS..config::IMAGES => self.sounds[row] = assets::sound_named(name),
            config::IMAGES..config::LIGHTS => self.icons[row] = assets::icon_named(name),
            config::ITEMS..config::PLAYERS => self.items[row] = assets::item_named(name),
            _ => {}
        }
    }

    pub fn sound(&self, index: u8) -> Option<SoundKind> {
        self.sounds[usize::from(index)]
    }

    #[inline]
    pub fn is_flag(&self, entity: &Entity) -> bool {
        self.models[usize::from(entity.model)] == Some(Model::Flag)
    }

    #[inline]
    pub fn thing(&self, entity: &Entity) -> Option<Thing> {
        Some(match self.models[usize::from(entity.model)]? {
            Model::Item(kind) => Thing::Item(kind),
            Model::Projectile(BLASTER) if entity.effects & effect::BLASTER == 0 => {
                Thing::Projectile(HYPERBLASTER)
            }
            Model::Projectile(weapon) => Thing::Projectile(weapon),
            Model::Brush(model) => Thing::Mover(model),
            Model::InHand(_) | Model::Flag => return None,
        })
    }

    /// `body` is the player's entity, which tells their weapon if the demo leaves out guns.
    #[inline(always)]
    pub fn vitals(&self, state: &PlayerState, body: Option<&Entity>) -> Vitals {
        let stats = &state.stats;
        let icon = |stat: usize| *self.icons.get(stats[stat] as usize)?;
        let points = stats[stat::ARMOUR].clamp(0, 999);
        let armour = match icon(stat::ARMOUR_ICON) {
            Some(Icon::PowerArmour) => None,
            Some(Icon::Armour(share)) if points > 0 => Some((points, share)),
            _ => Some((0, 0.0)),
        };
        let weapon = match self.models[usize::from(state.gun)] {
            Some(Model::InHand(weapon)) => Some(weapon),
            _ => body.and_then(held_weapon).filter(|_| state.gun == 0),
        };
        let mut powerups = body.map(glow).unwrap_or_default();
        if let Some(Icon::Timer(powerup)) = icon(stat::TIMER_ICON) {
            powerups.set(powerup, true);
        }
        let name = (stats[stat::PICKUP_NAME] as u16).wrapping_sub(config::ITEMS);
        Vitals {
            health: stats[stat::HEALTH].clamp(-999, 9999),
            armour,
            weapon,
            ammo: stats[stat::AMMO].clamp(0, 9999) as u16,
            powerups,
            taken: self.items.get(usize::from(name)).copied().flatten(),
            is_hurt: stats[stat::FLASHES] != 0,
        }
    }
}

fn held_weapon(body: &Entity) -> Option<WeaponId> {
    let row = ((body.skin >> 8) as u8).checked_sub(1)?;
    (usize::from(row) < WEAPONS.len()).then_some(WeaponId(row))
}

pub(super) fn glow(body: &Entity) -> Powerups {
    let mut powerups = Powerups::default();
    powerups.set(Powerup::Damage, body.effects & effect::QUAD != 0);
    powerups.set(Powerup::Invulnerability, body.effects & effect::INVULNERABLE != 0);
    powerups
}
