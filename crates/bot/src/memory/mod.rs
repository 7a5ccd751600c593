//! What a player has made of their observations so far. Training and play fill it in the same way.

mod habits;
mod sightings;

pub(crate) use habits::{Habits, PERIOD_TICKS, wish_of};
pub(crate) use sightings::{Clue, Sightings, Target};

use crate::tactics::{Belief, ItemClock};
use crate::terrain::Terrain;
use fragmime_core::{Observation, SeenItem, Vec3};
use fragmime_learn::Transitions;
use fragmime_nav::NodeId;

const PACK_MEMORY_MS: u32 = 6000;

pub(crate) struct Memory<'a> {
    pub node: NodeId,
    pub habits: Habits,
    pub sightings: Sightings,
    /// `None` without the tactics layer.
    pub belief: Option<Belief<'a>>,
    pub items: ItemClock,
    /// The last pack seen, and when.
    pack: Option<(SeenItem, u32)>,
    located_at: Option<Vec3>,
}

/// Everything that a layer may base a decision on.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub seen: &'a Observation,
    pub memory: &'a Memory<'a>,
    pub terrain: &'a Terrain<'a>,
}

impl<'a> Memory<'a> {
    /// `wandering` is how people move from node to node; without it there is no belief and no item timing.
    pub fn new(terrain: &Terrain, delay_ms: u32, wandering: Option<&'a Transitions>) -> Self {
        Self {
            node: NodeId::default(),
            habits: Habits::default(),
            sightings: Sightings::new(delay_ms),
            belief: wandering.map(|wandering| Belief::new(terrain, wandering)),
            items: ItemClock::new(terrain, wandering.is_some()),
            pack: None,
            located_at: None,
        }
    }

    pub fn update(&mut self, seen: &Observation, terrain: &Terrain) {
        self.locate(seen, terrain);
        self.habits.update(seen);
        let clues = self.sightings.update(seen);
        if let Some(belief) = &mut self.belief {
            belief.update(&clues, seen, self.node, terrain);
        }
        self.items.update(seen, terrain);
        self.remember_pack(seen, terrain);
    }

    /// In the air a player still belongs to the node that they left.
    fn locate(&mut self, seen: &Observation, terrain: &Terrain) {
        let body = &seen.body;
        let moved = self.located_at.map_or(f32::INFINITY, |then| then.distance(body.origin));
        if seen.relocated
            || moved > 300.0
            || (moved > 12.0 && (body.on_ground || body.is_swimming()))
        {
            (self.node, self.located_at) = (terrain.locate(body.origin), Some(body.origin));
        } else if moved > 32.0
            && let Some(node) = terrain.locator.reachable(body.origin, terrain.at_rest())
            && (0.0..56.0).contains(&(body.origin.z - terrain.graph.origin(node).z))
        {
            (self.node, self.located_at) = (node, Some(body.origin));
        }
    }

    fn remember_pack(&mut self, seen: &Observation, terrain: &Terrain) {
        let distance = |item: &SeenItem| item.origin.distance(seen.body.origin);
        let packs = seen.items.iter().filter(|item| item.spot.is_none() && item.present);
        if let Some(&pack) = packs.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            self.pack = Some((pack, seen.time_ms));
        }
        self.pack = self.pack.filter(|(pack, then)| {
            seen.time_ms < then + PACK_MEMORY_MS
                && !terrain.grasp(pack.kind, pack.origin).contains(seen.body.origin)
        });
    }

    pub fn pack(&self) -> Option<SeenItem> {
        self.pack.map(|(pack, _)| pack)
    }
}
