//! The entities of recent packets, on which later packets' deltas build.

use super::{EntityDelta, EntityState};

/// Sorted by entity number.
type Snapshot = Vec<(u16, EntityState)>;

/// A packet's deltas may be against any of this many packets before it.
const KEPT: usize = 64;

#[derive(Debug, Default)]
pub struct Snapshots {
    /// By entity number.
    baselines: Vec<Option<EntityState>>,
    /// By sequence number modulo [`KEPT`], with that number.
    kept: Vec<Option<(u32, Snapshot)>>,
    /// Changes places with a kept one, so that nothing is allocated.
    spare: Snapshot,
}

impl Snapshots {
    pub fn set_baseline(&mut self, entity: u16, state: EntityState) {
        let number = usize::from(entity);
        if number < EntityDelta::EXTENDED_ENTITY_LIMIT {
            self.baselines.resize(self.baselines.len().max(number + 1), None);
            self.baselines[number] = Some(state);
        }
    }

    pub fn baselines(&self) -> impl Iterator<Item = &EntityState> {
        self.baselines.iter().flatten()
    }

    /// Empty if that packet never came, or is too old.
    pub fn of(&self, sequence: u32) -> &[(u16, EntityState)] {
        let kept = self.in_place_of(sequence as u8).filter(|kept| kept.0 == sequence);
        kept.map_or(&[], |kept| &kept.1)
    }

    fn in_place_of(&self, sequence: u8) -> Option<&(u32, Snapshot)> {
        self.kept.get(usize::from(sequence) % KEPT)?.as_ref()
    }

    /// The packet whose sequence number has this low byte.
    fn base(&self, base: u8) -> Option<&Snapshot> {
        self.in_place_of(base).filter(|kept| kept.0 as u8 == base).map(|kept| &kept.1)
    }

    pub(crate) fn has(&self, base: u8) -> bool {
        self.base(base).is_some()
    }

    /// Works out a packet's entities. Returns false if the packet that they build on is not kept.
    /// `deltas` are in order of entity.
    pub fn update(&mut self, sequence: u32, base: Option<u8>, deltas: &[EntityDelta]) -> bool {
        let mut new = std::mem::take(&mut self.spare);
        let Some(old) = base.map_or(Some(&[][..]), |base| Some(self.base(base)?)) else {
            return false;
        };
        self.merge(old, deltas, &mut new);
        self.kept.resize(KEPT, None);
        let replaced = self.kept[sequence as usize % KEPT].replace((sequence, new));
        self.spare = replaced.map(|kept| kept.1).unwrap_or_default();
        true
    }

    fn merge(&self, mut old: &[(u16, EntityState)], deltas: &[EntityDelta], new: &mut Snapshot) {
        new.clear();
        for delta in deltas {
            let mut before = None;
            while let Some(kept) = old.first().filter(|kept| kept.0 <= delta.entity) {
                old = &old[1..];
                if kept.0 == delta.entity {
                    before = Some(&kept.1);
                    break;
                }
                new.push(*kept);
            }
            if let Some(state) = self.patched(before, delta) {
                new.push((delta.entity, state));
            }
        }
        new.extend_from_slice(old);
    }

    /// What a delta makes of an entity. One that was not there starts from its baseline.
    #[inline(always)]
    pub(crate) fn patched(
        &self,
        before: Option<&EntityState>,
        delta: &EntityDelta,
    ) -> Option<EntityState> {
        let before = before.or_else(|| self.baselines.get(usize::from(delta.entity))?.as_ref());
        (!delta.remove).then(|| delta.applied_to(before.copied().unwrap_or_default()))
    }
}
