//! What a player has made of their observations so far. Training and play fill it in the same way.

mod gun;
mod hands;
mod rhythm;
mod sightings;

pub use gun::GunState;
pub use hands::Hands;
pub use rhythm::Rhythm;
pub(crate) use sightings::{Clue, Sightings, Target};

use crate::policy::DECISION_TICKS;
use crate::tactics::{Beliefs, ItemClock, Teammates};
use crate::terrain::Terrain;
use fragmime_core::{Command, Observation, SeenItem, TeamReport, Topic, Vec3, WeaponId};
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
    heeds_team: bool,
    pub(crate) items: ItemClock,
    /// The last pack seen, and when.
    pack: Option<(SeenItem, u32)>,
    position: Position,
    /// Since the last decision; `None` while dead.
    ticks: Option<usize>,
}

/// How sharp a player's mind is.
#[derive(Clone, Copy)]
pub struct Faculties<'a> {
    pub delay_ms: u32,
    /// How people move from node to node. Without it there is no tactics layer.
    pub wandering: Option<&'a Transitions>,
    /// The share of the items that they time.
    pub timing: f32,
    pub heeds_team: bool,
}

impl<'a> Faculties<'a> {
    pub fn full(delay_ms: u32, wandering: Option<&'a Transitions>) -> Self {
        Self { delay_ms, wandering, timing: 1.0, heeds_team: true }
    }
}

/// Everything that a layer may base a decision on.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub seen: &'a Observation,
    pub memory: &'a Memory<'a>,
    pub terrain: &'a Terrain<'a>,
}

impl<'a> Memory<'a> {
    pub fn new(
        terrain: &Terrain,
        Faculties { delay_ms, wandering, timing, heeds_team }: Faculties<'a>,
    ) -> Self {
        Self {
            node: NodeId::default(),
            footing: Vec3::ZERO,
            hands: Hands::default(),
            gun: GunState::default(),
            sightings: Sightings::new(delay_ms),
            beliefs: wandering.map(|wandering| Beliefs::new(terrain, wandering)),
            teammates: Teammates::default(),
            heeds_team: heeds_team && wandering.is_some(),
            items: ItemClock::new(terrain, if wandering.is_some() { timing } else { 0.0 }),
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
        }
        if self.heeds_team {
            self.teammates.update(seen, terrain);
            seen.reports.iter().for_each(|it| self.heed(it.1, seen.time_ms, terrain));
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

    fn heed(&mut self, TeamReport { topic, spot }: TeamReport, now_ms: u32, terrain: &Terrain) {
        let (Some(site), Some(beliefs)) = (terrain.site_of_spot(spot.into()), &mut self.beliefs)
        else {
            return;
        };
        match topic {
            Topic::Took => self.items.told_taken(site, now_ms, terrain),
            Topic::Lost | Topic::Enemy => {
                let place = terrain.graph.origin(terrain.sites[site].node);
                beliefs.note(Clue::Told(place), now_ms, terrain);
            }
            Topic::Need => {}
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

    /// How many ticks of the decision have passed.
    pub(crate) fn tick(&self) -> usize {
        self.ticks.unwrap_or(0)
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
