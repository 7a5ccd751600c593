//! Items, packs, projectiles and movers as entities.

use super::check_count;
use super::precache::Precache;
use super::stream::Stream;
use crate::WriteError;
use crate::quakeworld::assets::{ITEM_MODELS, PROJECTILE_MODELS};
use crate::quakeworld::codec::{Dialect, EntityDelta, EntityState, Message, SLOTS};
use fragmime_core::quakeworld::{GREEN_ARMOUR, PACK, RED_ARMOUR};
use fragmime_core::{Angles, ItemTrack, MoverTrack, Player, ProjectileTrack, Recording, Vec3};
use std::collections::{BTreeMap, VecDeque};

const FIRST_ENTITY: u16 = SLOTS as u16 + 1;
/// Numbers kept free for packs and projectiles. When they run out, newcomers are not shown.
const MIN_PASSING: usize = 64;
/// ezQuake stops at a frame with more.
const MAX_IN_A_FRAME: usize = 300;

#[derive(Clone, Copy, Debug)]
enum Track<'a> {
    Item(&'a ItemTrack),
    Projectile(&'a ProjectileTrack),
    Mover(&'a MoverTrack),
}

#[derive(Clone, Copy, Debug)]
struct Thing<'a> {
    track: Track<'a>,
    model: u16,
    first_ms: u32,
    /// `None` for what keeps its number throughout.
    last_ms: Option<u32>,
}

pub(super) struct Entities<'a> {
    dialect: Dialect,
    players: &'a [Player],
    numbered: BTreeMap<u16, Thing<'a>>,
    /// In order of appearance.
    waiting: VecDeque<Thing<'a>>,
    /// Longest unused first, so that a viewer does not take a newcomer for what had its number.
    free: VecDeque<u16>,
    baselines: BTreeMap<u16, EntityState>,
    shown: Option<BTreeMap<u16, EntityState>>,
    frames: u8,
}

impl<'a> Entities<'a> {
    pub fn new(
        recording: &'a Recording,
        precache: &Precache,
        dialect: Dialect,
    ) -> Result<Self, WriteError> {
        let movers = recording.movers.iter().map(Track::Mover);
        let items = recording.items.iter().map(Track::Item);
        let tracks = movers.chain(items).chain(recording.projectiles.iter().map(Track::Projectile));
        let things = tracks.filter_map(|track| Thing::new(track, precache));
        let (fixed, mut passing): (Vec<_>, Vec<_>) =
            things.partition(|thing| thing.last_ms.is_none());
        let numbers = FIRST_ENTITY..EntityDelta::ENTITY_LIMIT;
        check_count("items and movers", fixed.len(), numbers.len() - MIN_PASSING)?;
        passing.sort_by_key(|thing| thing.first_ms);
        let numbered: BTreeMap<_, _> = numbers.clone().zip(fixed).collect();
        let baselines = numbered.iter().filter_map(|(&entity, thing)| {
            Some((entity, thing.state_at(thing.first_ms, dialect)?))
        });
        Ok(Self {
            dialect,
            players: &recording.players,
            baselines: baselines.collect(),
            free: numbers.skip(numbered.len()).collect(),
            numbered,
            waiting: passing.into(),
            shown: None,
            frames: 0,
        })
    }

    pub fn baselines(&self) -> impl Iterator<Item = (u16, EntityState)> {
        self.baselines.iter().map(|(&entity, &state)| (entity, state))
    }

    pub fn show(&mut self, stream: &mut Stream, time_ms: u32) {
        self.renumber(time_ms);
        let mut now: BTreeMap<_, _> = (self.numbered.iter())
            .filter_map(|(&entity, thing)| Some((entity, thing.state_at(time_ms, self.dialect)?)))
            .collect();
        self.thin_out(&mut now, time_ms);
        let base = self.shown.is_some().then_some(self.frames);
        let before = self.shown.take().unwrap_or_default();
        let gone = before.keys().filter(|entity| !now.contains_key(entity));
        let mut deltas: Vec<_> = gone
            .map(|&entity| EntityDelta { entity, remove: true, ..EntityDelta::default() })
            .collect();
        for (entity, state) in
            now.iter().filter(|(entity, state)| before.get(entity) != Some(state))
        {
            let from =
                before.get(entity).or(self.baselines.get(entity)).copied().unwrap_or_default();
            // Some readers take a delta without fields for the end of the list.
            let frame = (from == *state).then_some(state.frame);
            let delta = EntityDelta::between(*entity, &from, state);
            deltas.push(EntityDelta { frame: delta.frame.or(frame), ..delta });
        }
        deltas.sort_by_key(|delta| delta.entity);
        stream.broadcast(&Message::Entities { base, deltas });
        self.shown = Some(now);
        self.frames = self.frames.wrapping_add(1);
    }

    /// Leaves out what is farthest from any player, until the frame is small enough.
    fn thin_out(&self, frame: &mut BTreeMap<u16, EntityState>, time_ms: u32) {
        if frame.len() <= MAX_IN_A_FRAME {
            return;
        }
        let tracks = self.players.iter().map(|player| &player.track);
        let places =
            Vec::from_iter(tracks.filter_map(|track| Some(track.origin[track.row_at(time_ms)?])));
        let remoteness = |entity, state: &EntityState| match self.numbered[entity].track {
            // Its origin is only an offset.
            Track::Mover(_) => 0.0,
            _ => places.iter().map(|it| it.distance(state.origin)).fold(f32::INFINITY, f32::min),
        };
        let mut ranked = Vec::from_iter(
            frame.iter().map(|(entity, state)| (remoteness(entity, state), *entity)),
        );
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
        ranked[MAX_IN_A_FRAME..].iter().for_each(|(_, entity)| _ = frame.remove(entity));
    }

    fn renumber(&mut self, time_ms: u32) {
        while let Some(thing) = self.waiting.pop_front_if(|thing| thing.first_ms <= time_ms) {
            self.numbered.extend(self.free.pop_front().map(|entity| (entity, thing)));
        }
        let over =
            |_: &u16, thing: &mut Thing| thing.last_ms.is_some_and(|last_ms| last_ms < time_ms);
        self.free.extend(self.numbered.extract_if(.., over).map(|(entity, _)| entity));
    }
}

impl<'a> Thing<'a> {
    /// `None` for a track without rows.
    fn new(track: Track<'a>, precache: &Precache) -> Option<Self> {
        let (name, first_ms, last_ms) = match track {
            Track::Mover(mover) => (format!("*{}", mover.model), *mover.time_ms.first()?, None),
            Track::Item(item) => {
                let first_ms = item.time_ms[item.present.iter().position(|&present| present)?];
                let taken_ms = item.time_ms.last().filter(|_| item.present.last() == Some(&false));
                let last_ms = (item.kind == PACK).then(|| taken_ms.copied().unwrap_or(u32::MAX));
                (ITEM_MODELS[usize::from(item.kind.0)].to_owned(), first_ms, last_ms)
            }
            Track::Projectile(flight) => {
                let name = PROJECTILE_MODELS.iter().find(|row| row.1 == flight.weapon)?.0;
                (name.to_owned(), *flight.time_ms.first()?, flight.time_ms.last().copied())
            }
        };
        Some(Self { track, model: precache.model(&name).into(), first_ms, last_ms })
    }

    fn state_at(&self, time_ms: u32, dialect: Dialect) -> Option<EntityState> {
        let mut state = EntityState { model: self.model, ..EntityState::default() };
        state.origin = dialect.rounded(match self.track {
            Track::Mover(mover) => mover.offset_at(time_ms)?,
            Track::Item(item) => {
                if (GREEN_ARMOUR..=RED_ARMOUR).contains(&item.kind) {
                    state.skin = item.kind.0 - GREEN_ARMOUR.0;
                }
                item.is_present(time_ms).then_some(item.origin)?
            }
            Track::Projectile(flight) => {
                let heading = Angles::along(
                    *flight.origin.get(1).unwrap_or(&flight.origin[0]) - flight.origin[0],
                );
                state.angles = Vec3::new(-heading.pitch, heading.yaw, 0.0);
                flight.origin
                    [flight.time_ms.partition_point(|&time| time <= time_ms).checked_sub(1)?]
            }
        });
        Some(state)
    }
}
