//! Items, movers and projectiles as entities.

use super::precache::Precache;
use crate::WriteError;
use crate::error::check_count;
use crate::quake2::assets::{PROJECTILES, item_model};
use crate::quake2::codec::{Entity, FRAME_MS, MAX_ENTITIES, effect};
use fragmime_core::{Angles, Effect, Game, ItemTrack, MoverTrack, ProjectileTrack, Recording};
use std::ops::RangeInclusive;

/// A number rests this long before it is used again, so that no client slides one thing into another.
const REST_MS: u32 = 5 * FRAME_MS;
const FOR_EVER: RangeInclusive<u32> = 0..=u32::MAX;

#[derive(Clone, Copy)]
enum Source<'a> {
    Item(&'a ItemTrack),
    Mover(&'a MoverTrack),
    Projectile(&'a ProjectileTrack),
}

#[derive(Clone)]
struct Prop<'a> {
    source: Source<'a>,
    span_ms: RangeInclusive<u32>,
    /// What never changes.
    entity: Entity,
}

pub(super) struct Props<'a> {
    /// The latest first.
    coming: Vec<Prop<'a>>,
    current: Vec<Prop<'a>>,
}

impl<'a> Props<'a> {
    pub fn new(recording: &'a Recording, precache: &Precache) -> Result<Self, WriteError> {
        let movers = recording.movers.iter().map(|track| Prop::mover(track, precache));
        let items = recording.items.iter().filter_map(|track| Prop::item(track, precache));
        let flights =
            recording.projectiles.iter().filter_map(|track| Prop::projectile(track, precache));
        let mut coming: Vec<_> = movers.chain(items).chain(flights).collect();
        coming.sort_by_key(|prop| *prop.span_ms.start());
        let first = recording.players.len().max(1) + 1;
        let mut busy_until_ms: Vec<u32> = Vec::new();
        for prop in &mut coming {
            let free = busy_until_ms.iter().position(|until_ms| until_ms < prop.span_ms.start());
            let row = free.unwrap_or(busy_until_ms.len());
            check_count("items, movers and projectiles at once", row + 1, MAX_ENTITIES - first)?;
            busy_until_ms.resize(busy_until_ms.len().max(row + 1), 0);
            busy_until_ms[row] = prop.span_ms.end().saturating_add(REST_MS);
            prop.entity.number = (first + row) as u16;
        }
        coming.reverse();
        Ok(Self { coming, current: Vec::new() })
    }

    /// Before the first frame.
    pub fn baselines(&self) -> Vec<Entity> {
        self.coming
            .iter()
            .rev()
            .filter(|prop| prop.span_ms == FOR_EVER)
            .map(|prop| prop.entity)
            .collect()
    }

    /// Time must not go back.
    pub fn show(&mut self, time_ms: u32, entities: &mut Vec<Entity>) {
        while let Some(prop) = self.coming.pop_if(|prop| *prop.span_ms.start() <= time_ms) {
            self.current.push(prop);
        }
        self.current.retain(|prop| time_ms <= *prop.span_ms.end());
        entities.extend(self.current.iter().filter_map(|prop| prop.at(time_ms)));
    }
}

impl<'a> Prop<'a> {
    fn mover(track: &'a MoverTrack, precache: &Precache) -> Self {
        let model = precache.models.index(&format!("*{}", track.model));
        let entity = Entity { model, solid: Entity::BRUSH, ..Entity::default() };
        Self { source: Source::Mover(track), span_ms: FOR_EVER, entity }
    }

    fn item(track: &'a ItemTrack, precache: &Precache) -> Option<Self> {
        let gives = Game::Quake2.item(track.kind).effect;
        let last_ms = if *track.present.last()? { u32::MAX } else { *track.time_ms.last()? };
        let span_ms = if gives.is_loot() { track.time_ms[0]..=last_ms } else { FOR_EVER };
        let lies_still = matches!(gives, Effect::Health { .. } | Effect::Ammo { .. });
        let entity = Entity {
            model: precache.models.index(&item_model(track.kind)),
            effects: if lies_still { 0 } else { effect::ROTATING },
            origin: track.origin.into(),
            ..Entity::default()
        };
        Some(Self { source: Source::Item(track), span_ms, entity })
    }

    fn projectile(track: &'a ProjectileTrack, precache: &Precache) -> Option<Self> {
        let &(_, model, effects) = PROJECTILES.iter().find(|row| row.0 == track.weapon)?;
        let heading =
            Angles::along(*track.origin.get(1).or(track.origin.first())? - track.origin[0]);
        let (model, angles) = (precache.models.index(model), Entity::angles_of(heading));
        let span_ms = track.time_ms[0]..=*track.time_ms.last()?;
        let entity = Entity { model, effects, angles, ..Entity::default() };
        Some(Self { source: Source::Projectile(track), span_ms, entity })
    }

    fn at(&self, time_ms: u32) -> Option<Entity> {
        let origin = match self.source {
            Source::Item(track) => track.is_present(time_ms).then_some(track.origin)?,
            Source::Mover(track) => track.offset_at(time_ms)?,
            Source::Projectile(track) => {
                track.origin
                    [track.time_ms.partition_point(|&time| time <= time_ms).checked_sub(1)?]
            }
        };
        Some(Entity { origin: origin.into(), ..self.entity })
    }
}
