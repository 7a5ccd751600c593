//! The entities of each frame to the tracks of items, projectiles and movers.

use fragmime_core::{ItemKind, ItemTrack, MoverTrack, ProjectileTrack, Vec3, WeaponId};
use std::collections::BTreeMap;

/// An item that shows again this near to where it was is the same item.
const SAME_SPOT: f32 = 16.0;
/// Units a millisecond; a projectile that moves faster is another one under the same number.
const TOP_SPEED: f32 = 2.5;
/// How much more a stored row costs than a look at an entity.
const ROW_WORK: usize = 32;

/// The track that an entity number last fed.
#[derive(Clone, Copy, Debug)]
struct Role {
    thing: Thing,
    row: usize,
    /// The frame that last showed it.
    frame: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Thing {
    Item(ItemKind),
    Projectile(WeaponId),
    /// With the map's brush model.
    Mover(usize),
}

#[derive(Debug, Default)]
pub(crate) struct Scenery {
    roles: Vec<Option<Role>>,
    /// The item tracks of the last frame, each with its entity.
    shown_items: Vec<(u16, usize)>,
    shown_before: Vec<(u16, usize)>,
    frame: u64,
    pub items: Vec<ItemTrack>,
    pub projectiles: Vec<ProjectileTrack>,
    pub movers: BTreeMap<usize, MoverTrack>,
    /// Unchanged entities take no bytes, so the effort spent on them has to be watched.
    pub work: usize,
}

impl Scenery {
    /// Takes one frame's entities, in order of number.
    pub fn observe(
        &mut self,
        time_ms: u32,
        entities: impl ExactSizeIterator<Item = (u16, Option<Thing>, Vec3)>,
    ) {
        self.frame += 1;
        self.work += entities.len();
        std::mem::swap(&mut self.shown_items, &mut self.shown_before);
        self.shown_items.clear();
        for (entity, thing, origin) in entities {
            let (number, Some(thing)) = (usize::from(entity), thing) else { continue };
            if self.roles.len() <= number {
                self.roles.resize(number + 1, None);
            }
            let role = self.roles[number].filter(|role| role.thing == thing);
            let row = match thing {
                Thing::Item(kind) => {
                    let row = self.show_item(time_ms, kind, origin, role);
                    self.shown_items.push((entity, row));
                    row
                }
                Thing::Projectile(weapon) => self.show_projectile(time_ms, weapon, origin, role),
                Thing::Mover(model) => {
                    self.show_mover(time_ms, model, origin);
                    continue;
                }
            };
            self.roles[number] = Some(Role { thing, row, frame: self.frame });
        }
        if self.shown_before != self.shown_items {
            self.hide_missing_items(time_ms);
        }
    }

    fn hide_missing_items(&mut self, time_ms: u32) {
        for index in 0..self.shown_before.len() {
            let shown = self.shown_before[index];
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
