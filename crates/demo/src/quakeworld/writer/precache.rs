//! The lists of models and sounds, by whose rows everything else names them.

use super::{check_count, safe};
use crate::WriteError;
use crate::quakeworld::assets::{
    self, EYES_MODEL, HELD_MODELS, ITEM_MODELS, PLAYER_MODEL, PROJECTILE_MODELS,
};
use crate::quakeworld::codec::EntityDelta;
use fragmime_core::Recording;

pub(super) struct Precache {
    pub models: Vec<String>,
    pub sounds: Vec<String>,
}

impl Precache {
    pub fn new(recording: &Recording) -> Result<Self, WriteError> {
        let mut stock = vec![PLAYER_MODEL, EYES_MODEL];
        stock.extend(
            HELD_MODELS.into_iter().chain(ITEM_MODELS).chain(PROJECTILE_MODELS.map(|row| row.0)),
        );
        stock.dedup();
        let room = usize::from(EntityDelta::MODEL_LIMIT) - 2 - stock.len();
        check_count("lifts, doors and buttons", recording.movers.len(), room)?;
        let mut models = vec![format!("maps/{}.bsp", safe(&recording.map))];
        models.extend(stock.into_iter().map(str::to_owned));
        models.extend(recording.movers.iter().map(|mover| format!("*{}", mover.model)));
        Ok(Self { models, sounds: assets::sound_names().map(str::to_owned).collect() })
    }

    pub fn model(&self, name: &str) -> u8 {
        index_in(&self.models, name)
    }

    pub fn sound(&self, name: &str) -> u8 {
        index_in(&self.sounds, name)
    }
}

/// 0, which means none, for a name that is not listed.
fn index_in(list: &[String], name: &str) -> u8 {
    list.iter().position(|listed| listed == name).map_or(0, |row| row as u8 + 1)
}
