//! Entity deltas to the tracks of items, projectiles and movers.

use crate::quakeworld::assets::Model;
use crate::quakeworld::codec::{EntityDelta, EntityState};
use crate::scenery::{Scenery, Thing};
use std::collections::BTreeMap;

/// Sorted by entity number.
type Snapshot = Vec<(u16, EntityState)>;

/// A packet's deltas may be against any of this many packets before it.
const KEPT_SNAPSHOTS: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Entities {
    pub models: Vec<Model>,
    baselines: BTreeMap<u16, EntityState>,
    /// By sequence number modulo [`KEPT_SNAPSHOTS`], with that number.
    snapshots: BTreeMap<usize, (u32, Snapshot)>,
    pub scenery: Scenery,
}

impl Entities {
    pub fn model(&self, index: u16) -> Model {
        let row = usize::from(index).checked_sub(1);
        row.and_then(|row| self.models.get(row)).copied().unwrap_or_default()
    }

    pub fn set_baseline(&mut self, entity: u16, state: EntityState) {
        self.baselines.insert(entity, state);
    }

    /// `sequence` is the packet's; a server demo has none, and builds on its previous frame.
    pub fn update(
        &mut self,
        time_ms: u32,
        sequence: Option<u32>,
        base: Option<u8>,
        deltas: Vec<EntityDelta>,
    ) {
        let old = match (base, sequence) {
            (None, _) => &[][..],
            (Some(_), None) => self.snapshots.get(&0).map_or(&[][..], |kept| &kept.1),
            (Some(base), Some(_)) => {
                match self.snapshots.get(&(usize::from(base) % KEPT_SNAPSHOTS)) {
                    Some((kept, snapshot)) if *kept as u8 == base => snapshot,
                    // The recording began after the packet that this one builds on.
                    _ => return,
                }
            }
        };
        let snapshot = self.merged(old, deltas);
        self.observe(time_ms, &snapshot);
        let sequence = sequence.unwrap_or(0);
        self.snapshots.insert(sequence as usize % KEPT_SNAPSHOTS, (sequence, snapshot));
    }

    fn merged(&self, old: &[(u16, EntityState)], mut deltas: Vec<EntityDelta>) -> Snapshot {
        deltas.sort_by_key(|delta| delta.entity);
        deltas.dedup_by_key(|delta| delta.entity);
        let mut snapshot = Vec::with_capacity(old.len() + deltas.len());
        let mut old = old.iter().copied().peekable();
        for delta in deltas {
            snapshot.extend(std::iter::from_fn(|| old.next_if(|kept| kept.0 < delta.entity)));
            let before = old.next_if(|kept| kept.0 == delta.entity).map(|kept| kept.1);
            if !delta.remove {
                let before = before.or_else(|| self.baselines.get(&delta.entity).copied());
                snapshot.push((delta.entity, delta.applied_to(before.unwrap_or_default())));
            }
        }
        snapshot.extend(old);
        snapshot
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
