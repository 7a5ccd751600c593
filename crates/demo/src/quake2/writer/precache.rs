//! The lists of models, sounds and pictures that a demo announces.

use crate::WriteError;
use crate::error::check_count;
use crate::quake2::assets::{self, ICONS, PROJECTILES, SOUNDS, WEAPON_ASSETS};
use crate::wording::safe;
use fragmime_core::{Game, Recording};

/// The last number stands for a player's own model.
const MAX_MODELS: usize = 254;
pub(super) const HEALTH_ICON: &str = "i_health";

/// Names, numbered from 1.
#[derive(Default)]
pub(super) struct List(pub Vec<String>);

impl List {
    /// 0 for a name that is not listed.
    pub fn index(&self, name: &str) -> u8 {
        self.0.iter().position(|listed| listed == name).map_or(0, |row| row as u8 + 1)
    }

    fn add<T: Into<String>>(&mut self, names: impl IntoIterator<Item = T>) {
        for name in names.into_iter().map(T::into).filter(|name| !name.is_empty()) {
            if !self.0.contains(&name) {
                self.0.push(name);
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Precache {
    pub models: List,
    pub sounds: List,
    pub images: List,
}

impl Precache {
    pub fn new(recording: &Recording) -> Result<Self, WriteError> {
        let Self { mut models, mut sounds, mut images } = Self::default();
        let map: String = safe(&recording.map).replace('/', "_").chars().take(54).collect();
        models.add([format!("maps/{map}.bsp")]);
        models.add(WEAPON_ASSETS.iter().map(|assets| assets.held_model));
        models.add(Game::Quake2.weapon_ids().map(assets::model_in_hand));
        models.add(PROJECTILES.map(|row| row.1));
        models.add(recording.items.iter().map(|item| assets::item_model(item.kind)));
        check_count("movers", recording.movers.len(), MAX_MODELS - models.0.len())?;
        models.add(recording.movers.iter().map(|mover| format!("*{}", mover.model)));
        sounds.add(SOUNDS.map(|row| row.0));
        images.add([HEALTH_ICON].into_iter().chain(ICONS.map(|row| row.0)));
        images.add(WEAPON_ASSETS.iter().map(|assets| assets.ammo_icon));
        Ok(Self { models, sounds, images })
    }
}
