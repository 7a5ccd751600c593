//! The entities of each frame to the tracks of items, projectiles and movers.
//!
//! Most entities are the same from frame to frame, so only those that change are looked at.

use crate::limits::{Census, ROW_WORK};
use fragmime_core::{ItemKind, ItemTrack, MoverTrack, ProjectileTrack, Vec3, WeaponId};
use std::collections::BTreeMap;

/// An item that shows again this near to where it was is the same item.
const SAME_SPOT: f32 = 16.0;
/// Units a millisecond; a projectile that moves faster is another one under the same number.
const TOP_SPEED: f32 = 2.5;
/// Room for this many rows is made at once.
const USUAL_FLIGHT: usize = 32;
/// After damage, a projectile that has not moved for this long is taken to be gone.
const FRAMES_TO_MOVE: u64 = 4;

/// The track that an entity number last fed.
#[derive(Clone, Copy, Debug)]
struct Role {
    thing: Thing,
    row: usize,
    is_shown: bool,
    /// The frame in which it last changed.
    frame: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Thing {
    Item(ItemKind),
    Projectile(WeaponId),
    /// With the map's brush model.
    Mover(u16),
}

#[derive(Debug, Default)]
pub(crate) struct Scenery {
    roles: Vec<Option<Role>>,
    /// The entities that are projectiles, which get a row in each frame even if they lie still.
    flying: Vec<u16>,
    frame: u64,
    /// The frame in which damage was last met.
    last_loss: Option<u64>,
    pub items: Vec<ItemTrack>,
    pub projectiles: Vec<ProjectileTrack>,
    pub movers: BTreeMap<usize, MoverTrack>,
    /// Unchanged entities take no bytes, so the effort spent on them has to be watched.
    pub work: usize,
}

impl Scenery {
    /// Takes an entity that may have changed. New tracks come in the order of these calls.
    /// It is `None` if it is gone, or of no interest.
    #[inline(always)]
    pub fn show(&mut self, time_ms: u32, entity: u16, seen: Option<(Thing, Vec3)>) {
        if let Some((thing @ Thing::Projectile(_), origin)) = seen
            && let Some(Some(role)) = self.roles.get_mut(usize::from(entity))
            && role.is_shown
            && role.thing == thing
            && let track = &mut self.projectiles[role.row]
            && is_in_reach(track, time_ms, origin)
        {
            track.time_ms.push(time_ms);
            track.origin.push(origin);
            role.frame = self.frame;
            self.work += ROW_WORK;
        } else if seen.is_some() || self.is_shown(entity) {
            self.recast(time_ms, entity, seen);
        }
    }

    #[inline(always)]
    fn is_shown(&self, entity: u16) -> bool {
        matches!(self.roles.get(usize::from(entity)), Some(Some(Role { is_shown: true, .. })))
    }

    /// For all but a projectile that flies on.
    fn recast(&mut self, time_ms: u32, entity: u16, seen: Option<(Thing, Vec3)>) {
        let number = usize::from(entity);
        if self.roles.len() <= number {
            self.roles.resize(number + 1, None);
        }
        let before = self.roles[number];
        let role = before.filter(|role| seen.is_some_and(|seen| seen.0 == role.thing));
        if let (Some(gone @ Role { is_shown: true, .. }), None) = (before, role) {
            self.roles[number] = Some(Role { is_shown: false, ..gone });
            match gone.thing {
                Thing::Item(_) => self.set_presence(gone.row, time_ms, false),
                _ => self.flying.retain(|&other| other != entity),
            }
        }
        let Some((thing, origin)) = seen else { return };
        let row = match thing {
            Thing::Item(kind) => self.show_item(time_ms, kind, origin, role),
            Thing::Projectile(weapon) => {
                self.flying.extend(role.is_none_or(|role| !role.is_shown).then_some(entity));
                self.launch(time_ms, weapon, origin)
            }
            Thing::Mover(model) => return self.show_mover(time_ms, model.into(), origin),
        };
        self.roles[number] = Some(Role { thing, row, is_shown: true, frame: self.frame });
    }

    #[inline(always)]
    pub fn end_frame(&mut self, time_ms: u32) {
        if let Some(loss) = self.last_loss.filter(|loss| loss + FRAMES_TO_MOVE == self.frame) {
            self.end_still_flights(loss);
        }
        for &entity in &self.flying {
            if let Some(role) = &self.roles[usize::from(entity)]
                && role.frame != self.frame
            {
                let track = &mut self.projectiles[role.row];
                track.time_ms.push(time_ms);
                track.origin.push(track.origin[track.origin.len() - 1]);
                self.work += ROW_WORK;
            }
        }
        self.frame += 1;
    }

    /// Damage has cost messages, perhaps the one that removed a projectile.
    pub fn note_loss(&mut self) {
        self.last_loss = Some(self.frame);
    }

    /// They would hang in the air until their numbers are used again.
    #[cold]
    fn end_still_flights(&mut self, since: u64) {
        self.flying.retain(|&entity| {
            let Some(role) = &mut self.roles[usize::from(entity)] else { return false };
            role.is_shown = role.frame > since;
            role.is_shown
        });
    }

    pub fn census(&self) -> Census {
        let (items, projectiles) = (self.items.len() + self.movers.len(), self.projectiles.len());
        Census { rows: self.work / ROW_WORK, items, projectiles, ..Census::default() }
    }

    fn show_item(
        &mut self,
        time_ms: u32,
        kind: ItemKind,
        origin: Vec3,
        role: Option<Role>,
    ) -> usize {
        let same = |role: &Role| {
            role.is_shown || self.items[role.row].origin.distance(origin) <= SAME_SPOT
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

    fn launch(&mut self, time_ms: u32, weapon: WeaponId, origin: Vec3) -> usize {
        fn column<T>(first: T) -> Vec<T> {
            let mut column = Vec::with_capacity(USUAL_FLIGHT);
            column.push(first);
            column
        }
        let (time_ms, origin) = (column(time_ms), column(origin));
        self.projectiles.push(ProjectileTrack { weapon, time_ms, origin });
        self.work += ROW_WORK;
        self.projectiles.len() - 1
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

#[inline(always)]
fn is_in_reach(track: &ProjectileTrack, time_ms: u32, origin: Vec3) -> bool {
    let last = track.time_ms.len() - 1;
    track.origin[last].distance(origin) <= TOP_SPEED * (time_ms - track.time_ms[last] + 100) as f32
}

/// Reports each entity that is gone from `old`, is `new` or is not `alike` in both.
/// The lists are in order of `number`.
#[inline]
pub(crate) fn differences<T>(
    (mut old, new): (&[T], &[T]),
    number: impl Fn(&T) -> u16,
    alike: impl Fn(&T, &T) -> bool,
    mut report: impl FnMut(u16, Option<&T>),
) {
    for entity in new {
        while let Some(gone) = old.first().filter(|first| number(first) < number(entity)) {
            report(number(gone), None);
            old = &old[1..];
        }
        if let Some(before) = old.first().filter(|first| number(first) == number(entity)) {
            old = &old[1..];
            if alike(before, entity) {
                continue;
            }
        }
        report(number(entity), Some(entity));
    }
    old.iter().for_each(|gone| report(number(gone), None));
}
