//! Entity deltas to the tracks of items, projectiles and movers.

use crate::quakeworld::assets::{Model, extend_list};
use crate::quakeworld::codec::{EntityDelta, EntityState, Snapshots};
use crate::scenery::{Scenery, Thing, differences};
use fragmime_core::Vec3;

#[derive(Debug, Default)]
pub(super) struct Entities {
    models: Vec<Model>,
    /// The list has changed since the last frame, so any entity may be another thing.
    pub models_changed: bool,
    /// Of the frame being read; kept so that nothing is allocated.
    pub deltas: Vec<EntityDelta>,
    snapshots: Snapshots,
    /// A server demo's entities, by number. Each of its frames builds on the one before.
    standing: Vec<Option<EntityState>>,
    /// A first-person demo's latest packet with entities, and those.
    latest: Option<u32>,
    shown: Vec<(u16, EntityState)>,
    /// A packet was lost to damage. The recorder had it, so later ones build on it.
    pub misses_packets: bool,
    pub scenery: Scenery,
}

#[inline(always)]
fn thing(models: &[Model], state: &EntityState) -> Option<(Thing, Vec3)> {
    let thing = match Model::in_list(models, state.model).with_skin(state.skin) {
        Model::Item(kind) => Thing::Item(kind),
        Model::Projectile(weapon) => Thing::Projectile(weapon),
        Model::Brush(model) => Thing::Mover(model as u16),
        Model::Eyes | Model::Other => return None,
    };
    Some((thing, state.origin))
}

#[inline(always)]
fn patch(
    standing: &mut Vec<Option<EntityState>>,
    snapshots: &Snapshots,
    delta: &EntityDelta,
) -> Option<EntityState> {
    let number = usize::from(delta.entity);
    if standing.len() <= number {
        standing.resize(number + 1, None);
    }
    // A recording has no use for these, so they need not be worked out.
    let state = snapshots.patched(standing[number].as_ref(), delta);
    let state = state.map(|state| EntityState { frame: 0, angles: Vec3::ZERO, ..state });
    standing[number] = state;
    state
}

impl Entities {
    #[inline]
    pub fn model(&self, index: u16) -> Model {
        Model::in_list(&self.models, index)
    }

    pub fn has_models(&self) -> bool {
        !self.models.is_empty()
    }

    pub fn list_models(&mut self, skipped: Option<u16>, names: &[&[u8]]) {
        extend_list(&mut self.models, skipped, names, Model::named);
        self.models_changed = true;
    }

    pub fn set_baseline(&mut self, entity: u16, state: EntityState) {
        self.snapshots.set_baseline(entity, state);
    }

    /// A part of a server demo's frame.
    #[inline(always)]
    pub fn show_change(&mut self, time_ms: u32, delta: &EntityDelta) {
        let state = patch(&mut self.standing, &self.snapshots, delta);
        self.scenery.show(time_ms, delta.entity, state.and_then(|it| thing(&self.models, &it)));
    }

    /// A whole frame of a server demo. Unless `is_change`, the deltas list every entity.
    pub fn show_frame(&mut self, time_ms: u32, is_change: bool) {
        if !is_change {
            self.standing.fill(None);
        }
        self.deltas.iter().for_each(|delta| _ = patch(&mut self.standing, &self.snapshots, delta));
        for (entity, state) in (0..).zip(&self.standing) {
            self.scenery.show(time_ms, entity, state.and_then(|it| thing(&self.models, &it)));
        }
        self.scenery.work += self.standing.len();
        self.models_changed = false;
    }

    /// A packet of a first-person demo. Returns false if the recording began after its `base`.
    pub fn show_packet(&mut self, time_ms: u32, sequence: u32, base: Option<u8>) -> bool {
        let is_lost = self.misses_packets && base.is_some_and(|base| !self.snapshots.has(base));
        let base = if is_lost { self.latest.map(|latest| latest as u8) } else { base };
        if !self.snapshots.update(sequence, base, &self.deltas) {
            return false;
        }
        let (new, is_stale) =
            (self.snapshots.of(sequence), std::mem::take(&mut self.models_changed));
        let look = |(_, state): &(u16, EntityState)| (state.model, state.skin, state.origin);
        differences(
            (&self.shown, new),
            |entity| entity.0,
            |old, new| look(old) == look(new) && !is_stale,
            |entity, now| {
                self.scenery.show(time_ms, entity, now.and_then(|it| thing(&self.models, &it.1)));
            },
        );
        self.scenery.work += new.len();
        new.clone_into(&mut self.shown);
        self.latest = Some(sequence);
        true
    }
}
