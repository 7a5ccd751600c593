//! Entity deltas to the tracks of items, projectiles and movers.

use crate::quakeworld::assets::Model;
use crate::quakeworld::codec::{EntityDelta, EntityState};
use fragmime_core::{ItemKind, ItemTrack, MoverTrack, ProjectileTrack, Vec3, WeaponId};
use std::collections::BTreeMap;

/// Sorted by entity number.
type Snapshot = Vec<(u16, EntityState)>;

/// A packet's deltas may be against any of this many packets before it.
const KEPT_SNAPSHOTS: usize = 64;
/// An item that shows again this near to where it was is the same item.
const SAME_SPOT: f32 = 16.0;
/// Units a millisecond; a projectile that moves faster is another one under the same number.
const TOP_SPEED: f32 = 2.5;
/// How much more a stored row costs than a look at an entity.
const ROW_WORK: usize = 32;

/// The track that an entity number last fed.
#[derive(Clone, Copy, Debug)]
struct Role {
    model: Model,
    row: usize,
    /// The frame that last showed it.
    frame: u64,
}

#[derive(Debug, Default)]
pub(super) struct Entities {
    pub models: Vec<Model>,
    baselines: BTreeMap<u16, EntityState>,
    /// By sequence number modulo [`KEPT_SNAPSHOTS`], with that number.
    snapshots: BTreeMap<usize, (u32, Snapshot)>,
    roles: Vec<Option<Role>>,
    /// The item tracks of the last frame, each with its entity.
    shown_items: Vec<(u16, usize)>,
    frame: u64,
    pub items: Vec<ItemTrack>,
    pub projectiles: Vec<ProjectileTrack>,
    pub movers: BTreeMap<usize, MoverTrack>,
    /// Unchanged entities take no bytes, so the effort spent on them has to be watched.
    pub work: usize,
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
        self.frame += 1;
        self.work += snapshot.len();
        let shown_before = std::mem::take(&mut self.shown_items);
        for &(entity, state) in snapshot {
            let number = usize::from(entity);
            if self.roles.len() <= number {
                self.roles.resize(number + 1, None);
            }
            let model = self.model(state.model).with_skin(state.skin);
            let role = self.roles[number].filter(|role| role.model == model);
            let row = match model {
                Model::Item(kind) => {
                    let row = self.show_item(time_ms, kind, state.origin, role);
                    self.shown_items.push((entity, row));
                    row
                }
                Model::Projectile(weapon) => {
                    self.show_projectile(time_ms, weapon, state.origin, role)
                }
                Model::Brush(brush) => {
                    self.show_mover(time_ms, brush, state.origin);
                    continue;
                }
                Model::Eyes | Model::Other => continue,
            };
            self.roles[number] = Some(Role { model, row, frame: self.frame });
        }
        for shown in shown_before {
            if self.shown_items.binary_search(&shown).is_err() {
                self.set_presence(shown.1, time_ms, false);
            }
        }
    }

    fn was_just_shown(&self, role: &Role) -> bool {
        role.frame + 1 == self.frame
    }

    fn show_item(
        &mut self,
        time_ms: u32,
        kind: ItemKind,
        origin: Vec3,
        role: Option<Role>,
    ) -> usize {
        let same = |role: &Role| {
            self.was_just_shown(role) || self.items[role.row].origin.distance(origin) <= SAME_SPOT
        };
        let row = role.filter(same).map_or(self.items.len(), |role| role.row);
        if row == self.items.len() {
            self.items.push(ItemTrack { kind, origin, time_ms: Vec::new(), present: Vec::new() });
        }
        self.items[row].origin = origin;
        self.set_presence(row, time_ms, true);
        row
    }

    fn set_presence(&mut self, row: usize, time_ms: u32, present: bool) {
        let item = &mut self.items[row];
        if item.present.last() != Some(&present) {
            item.time_ms.push(time_ms);
            item.present.push(present);
            self.work += ROW_WORK;
        }
    }

    fn show_projectile(
        &mut self,
        time_ms: u32,
        weapon: WeaponId,
        origin: Vec3,
        role: Option<Role>,
    ) -> usize {
        let same = |role: &Role| {
            let track = &self.projectiles[role.row];
            let last = track.time_ms.len() - 1;
            let reach = TOP_SPEED * (time_ms - track.time_ms[last] + 100) as f32;
            self.was_just_shown(role) && track.origin[last].distance(origin) <= reach
        };
        let row = role.filter(same).map_or(self.projectiles.len(), |role| role.row);
        if row == self.projectiles.len() {
            self.projectiles.push(ProjectileTrack { weapon, time_ms: vec![], origin: vec![] });
        }
        self.projectiles[row].time_ms.push(time_ms);
        self.projectiles[row].origin.push(origin);
        self.work += ROW_WORK;
        row
    }

    fn show_mover(&mut self, time_ms: u32, model: usize, offset: Vec3) {
        let empty = || MoverTrack { model, time_ms: Vec::new(), offset: Vec::new() };
        let track = self.movers.entry(model).or_insert_with(empty);
        if track.offset.last() != Some(&offset) {
            track.time_ms.push(time_ms);
            track.offset.push(offset);
            self.work += ROW_WORK;
        }
    }
}
