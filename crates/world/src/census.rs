//! A map's entities by class, for other programs' files that refer to them by their order.

use crate::World;
use crate::entity::Entity;
use crate::layout::{NOT_IN_DEATHMATCH, brush_model, volume};
use fragmime_core::{Aabb, Vec3};

/// An entity that is there in a deathmatch.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    pub class: String,
    /// As the map gives it: an item has not fallen yet.
    pub origin: Vec3,
    /// Its brush model.
    pub model: Option<usize>,
    pub volume: Option<Aabb>,
}

pub(crate) fn take(entities: &[Entity], world: &World) -> Vec<Placed> {
    let placed = |entity: &Entity| Placed {
        class: entity.class().to_owned(),
        origin: entity.origin(),
        model: brush_model(entity, world).map(|(model, _)| model),
        volume: volume(entity, world),
    };
    entities.iter().filter(|entity| !entity.has_flag(NOT_IN_DEATHMATCH)).map(placed).collect()
}
