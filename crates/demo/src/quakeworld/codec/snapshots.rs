//! The entities of recent packets, on which later packets' deltas build.

use super::{EntityDelta, EntityState};
use std::collections::BTreeMap;

/// Sorted by entity number.
pub type Snapshot = Vec<(u16, EntityState)>;

/// A packet's deltas may be against any of this many packets before it.
const KEPT: u32 = 64;

/// A `sequence` is a packet's. A server demo has none, and builds on its previous frame.
#[derive(Debug, Default)]
pub struct Snapshots {
    baselines: BTreeMap<u16, EntityState>,
    /// By sequence number modulo [`KEPT`], with that number.
    kept: BTreeMap<u32, (u32, Snapshot)>,
}

impl Snapshots {
    pub fn set_baseline(&mut self, entity: u16, state: EntityState) {
        self.baselines.insert(entity, state);
    }

    pub fn baselines(&self) -> impl Iterator<Item = &EntityState> {
        self.baselines.values()
    }

    /// Empty if that packet never came, or is too old.
    pub fn of(&self, sequence: u32) -> &[(u16, EntityState)] {
        let kept = self.kept.get(&(sequence % KEPT)).filter(|kept| kept.0 == sequence);
        kept.map_or(&[], |kept| &kept.1)
    }

    /// `None` if the packet that the deltas build on is not kept.
    pub fn patched(
        &self,
        sequence: Option<u32>,
        base: Option<u8>,
        deltas: Vec<EntityDelta>,
    ) -> Option<Snapshot> {
        let old = match (base, sequence) {
            (None, _) => &[],
            (Some(_), None) => self.of(0),
            (Some(base), Some(_)) => {
                let kept = self.kept.get(&(u32::from(base) % KEPT));
                &kept.filter(|kept| kept.0 as u8 == base)?.1[..]
            }
        };
        Some(self.merged(old, deltas))
    }

    pub fn keep(&mut self, sequence: Option<u32>, snapshot: Snapshot) {
        let sequence = sequence.unwrap_or(0);
        self.kept.insert(sequence % KEPT, (sequence, snapshot));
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
}
