//! What a player has made of their observations so far. Training and play fill it in the same way.

mod gun;
mod hands;
mod sightings;

pub use gun::GunState;
pub use hands::Hands;
pub(crate) use sightings::{Clue, Sightings, Target};

use crate::policy::DECISION_TICKS;
use crate::tactics::{Beliefs, ItemClock, Teammates};
use crate::terrain::Terrain;
use fragmime_core::{Command, Observation, SeenItem, Vec3, WeaponId};
use fragmime_learn::Transitions;
use fragmime_nav::{NodeId, Position};

const PACK_MEMORY_MS: u32 = 6000;

pub struct Memory<'a> {
    pub node: NodeId,
    /// Where the player stands, or would if they were not hopping.
    pub footing: Vec3,
    pub hands: Hands,
    pub gun: GunState,
    pub(crate) sightings: Sightings,
    /// `None` without the tactics layer.
    pub(crate) beliefs: Option<Beliefs<'a>>,
    pub(crate) teammates: Teammates,
    pub(crate) items: ItemClock,
    /// The last pack seen, and when.
    pack: Option<(SeenItem, u32)>,
    position: Position,
    /// Since the last decision; `None` while dead.
    ticks: Option<usize>,
}

/// Everything that a layer may base a decision on.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub seen: &'a Observation,
    pub memory: &'a Memory<'a>,
    pub terrain: &'a Terrain<'a>,
}

impl<'a> Memory<'a> {
    /// `wandering` is how people move from node to node; without it there is no belief and no item timing.
    pub fn new(terrain: &Terrain, delay_ms: u32, wandering: Option<&'a Transitions>) -> Self {
        Self {
            node: NodeId::default(),
            footing: Vec3::ZERO,
            hands: Hands::default(),
            gun: GunState::default(),
            sightings: Sightings::new(delay_ms),
            beliefs: wandering.map(|wandering| Beliefs::new(terrain, wandering)),
            teammates: Teammates::default(),
            items: ItemClock::new(terrain, wandering.is_some()),
            pack: None,
            position: Position::default(),
            ticks: None,
        }
    }

    /// Each tick, dead or alive.
    pub fn update(&mut self, seen: &Observation, terrain: &Terrain) {
        let clues = self.sightings.update(seen);
        self.items.update(seen, terrain);
        if let Some(beliefs) = &mut self.beliefs {
            clues.into_iter().for_each(|clue| beliefs.note(clue, seen.time_ms, terrain));
            self.teammates.update(seen);
        }
        if !seen.alive {
            return self.end_life();
        }
        let is_relocated = seen.relocated || self.ticks.is_none();
        self.ticks =
            Some(self.ticks.filter(|_| !is_relocated).map_or(0, |it| (it + 1) % DECISION_TICKS));
        self.remember_pack(seen, terrain);
        self.hands.feel(&seen.body);
        if is_relocated {
            self.hands.relocate(&seen.body, seen.view);
        }
        if self.is_deciding() {
            self.hands.look_back(&seen.body, seen.view);
            self.gun.look_back(terrain.rules, &seen.inventory);
            self.position.update(&seen.body, is_relocated, terrain);
            (self.node, self.footing) = (self.position.node, self.position.footing);
            if let Some(beliefs) = &mut self.beliefs {
                beliefs.advance(seen, self.node, terrain);
            }
        }
    }

    pub fn end_life(&mut self) {
        (self.ticks, self.gun) = (None, GunState::default());
        self.sightings.forget_pain();
    }

    /// Whether a decision begins with this tick: every few, and at once after a spawn or teleport.
    pub fn is_deciding(&self) -> bool {
        self.ticks == Some(0)
    }

    /// Each living tick, with what was sent. `weapon` is the one meant, whether or not it was in hand already.
    pub fn note(
        &mut self,
        seen: &Observation,
        command: &Command,
        weapon: WeaponId,
        terrain: &Terrain,
    ) {
        self.hands.note(command);
        self.gun.note(terrain.game(), seen.time_ms, command.fire, weapon);
    }

    pub fn in_contact(&self) -> bool {
        self.sightings.in_contact()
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

    pub(crate) fn pack(&self) -> Option<SeenItem> {
        self.pack.map(|(pack, _)| pack)
    }
}
