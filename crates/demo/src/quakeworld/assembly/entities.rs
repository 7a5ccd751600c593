//! Entity deltas to the tracks of items, projectiles and movers.

use crate::quakeworld::assets::Model;
use crate::quakeworld::codec::{EntityDelta, EntityState, Snapshot, Snapshots};
use crate::scenery::{Scenery, Thing};

#[derive(Debug, Default)]
pub(super) struct Entities {
    pub models: Vec<Model>,
    snapshots: Snapshots,
    pub scenery: Scenery,
}

impl Entities {
    pub fn model(&self, index: u16) -> Model {
        Model::in_list(&self.models, index)
    }

    pub fn set_baseline(&mut self, entity: u16, state: EntityState) {
        self.snapshots.set_baseline(entity, state);
    }

    /// `sequence` is the packet's; a server demo has none, and builds on its previous frame.
    pub fn update(
        &mut self,
        time_ms: u32,
        sequence: Option<u32>,
        base: Option<u8>,
        deltas: Vec<EntityDelta>,
    ) {
        // There is none if the recording began after the packet that this one builds on.
        if let Some(snapshot) = self.snapshots.patched(sequence, base, deltas) {
            self.observe(time_ms, &snapshot);
            self.snapshots.keep(sequence, snapshot);
        }
    }

    fn observe(&mut self, time_ms: u32, snapshot: &Snapshot) {
        let mut scenery = std::mem::take(&mut self.scenery);
        let seen = |&(entity, state): &(u16, EntityState)| {
            let thing = match self.model(state.model).with_skin(state.skin) {
                Model::Item(kind) => Some(Thing::Item(kind)),
                Model::Projectile(weapon) => Some(Thing::Projectile(weapon)),
                Model::Brush(model) => Some(Thing::Mover(model)),
                Model::Eyes | Model::Other => None,
            };
            (entity, thing, state.origin)
        };
        scenery.observe(time_ms, snapshot.iter().map(seen));
        self.scenery = scenery;
    }
}
