//! What a map's entities mean in a deathmatch.

mod classes;
mod items;
mod movers;
mod triggers;

use crate::brushes::{Brush, Flags};
use crate::entity::Entity;
use crate::{Hull, MapError, Solid, World};
use fragmime_core::{Aabb, Game, ItemKind, Vec3, wrap_degrees};
use std::collections::BTreeMap;

pub(crate) use classes::{dialect, is_item};

pub(crate) const NOT_IN_DEATHMATCH: u32 = 2048;
/// Several times what a server allows. Each item is dropped on each, and each door tried with each.
const MAX_MODEL_ENTITIES: usize = 4096;

/// Each list is in the map's order. A volume's bounds are those of its brushes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub items: Vec<ItemSpot>,
    pub spawns: Vec<Spawn>,
    pub teleporters: Vec<Teleporter>,
    pub pushes: Vec<Push>,
    pub hurts: Vec<Hurt>,
    pub movers: Vec<Mover>,
    pub triggers: Vec<Trigger>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ItemSpot {
    pub kind: ItemKind,
    /// Dropped to the floor.
    pub origin: Vec3,
    /// The index of the first of the items that appear one at a time.
    pub team: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spawn {
    /// The player's.
    pub origin: Vec3,
    pub yaw: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Teleporter {
    pub bounds: Aabb,
    /// The player's origin on arrival.
    pub exit: Vec3,
    pub yaw: f32,
    /// One with a name works only just after being fired.
    pub name: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Push {
    pub bounds: Aabb,
    pub velocity: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hurt {
    pub bounds: Aabb,
    pub damage: f32,
    pub interval_ms: u32,
}

/// Fires whatever is named by its target when it is touched, shot or fired itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    /// `None` for a relay or a counter.
    pub bounds: Option<Aabb>,
    pub name: Option<String>,
    pub target: Option<String>,
    pub delay_s: f32,
    /// Until it can fire again; negative if it fires once.
    pub wait_s: f32,
    /// How often it must be set off before it fires.
    pub count: u32,
    /// Set off by damage instead of by touch.
    pub shootable: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mover {
    pub model: usize,
    /// As modelled.
    pub bounds: Aabb,
    pub kind: MoverKind,
    /// Where it rests, then its far end. A secret door has two more; a train has its corners.
    pub stops: Vec<Stop>,
    pub speed: f32,
    /// In units/s², both ways; `None` if it starts and stops at once.
    pub acceleration: Option<f32>,
    pub name: Option<String>,
    pub target: Option<String>,
    pub shootable: bool,
    /// A player whose box overlaps this starts the mover.
    pub zone: Option<Aabb>,
    pub crush_damage: f32,
    /// The index of the first of the doors that open together; any other mover's own.
    pub group: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    pub offset: Vec3,
    /// Negative if the mover stays until something starts it.
    pub wait_s: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoverKind {
    Lift,
    Door,
    SecretDoor,
    Button,
    Train,
    /// Never moves.
    Wall,
}

impl Layout {
    /// One for each mover, in order. A mover that is given no offset is at rest.
    pub fn solids(&self, offsets: &[Vec3]) -> Vec<Solid> {
        let solid = |(index, mover): (usize, &Mover)| Solid::Model {
            model: mover.model,
            offset: offsets.get(index).copied().unwrap_or(mover.stops[0].offset),
        };
        self.movers.iter().enumerate().map(solid).collect()
    }

    /// The spot of an item that a demo or a server shows.
    pub fn item_near(&self, kind: ItemKind, origin: Vec3) -> Option<usize> {
        /// Builds of one map differ a little.
        const TOLERANCE: f32 = 64.0;
        let alike = self.items.iter().enumerate().filter(|(_, spot)| spot.kind == kind);
        alike
            .map(|(row, spot)| (row, spot.origin.distance(origin)))
            .filter(|&(_, distance)| distance <= TOLERANCE)
            .min_by(|one, other| one.1.total_cmp(&other.1))
            .map(|(row, _)| row)
    }

    pub fn rest_offsets(&self) -> Vec<Vec3> {
        self.movers.iter().map(|mover| mover.stops[0].offset).collect()
    }

    pub(crate) fn read(
        entities: &[Entity],
        dialect: Game,
        world: &World,
    ) -> Result<Self, MapError> {
        let mut modelled = entities
            .iter()
            .filter(|entity| model_number(entity).is_some() || is_custom_trigger(entity));
        if let Some(extra) = modelled.nth(MAX_MODEL_ENTITIES) {
            let problem = format!("the map has over {MAX_MODEL_ENTITIES} entities with brushes");
            return Err(MapError::at(extra.line, problem));
        }
        let entities: Vec<_> =
            entities.iter().filter(|it| !it.has_flag(NOT_IN_DEATHMATCH)).collect();
        // Quake II's spots may lie a little in the floor.
        let is_quake = [dialect, world.game()] == [Game::QuakeWorld; 2];
        let spawns = spawns(&entities, if is_quake { 1.0 } else { 10.0 });
        let mut layout = Self { spawns, ..Self::default() };
        let names = Names::of(&entities);
        for entity in &entities {
            layout.add_trigger(entity, volume(entity, world), &names, dialect);
            if let Some((model, bounds)) = brush_model(entity, world) {
                layout.add_mover(entity, model, bounds, &names, dialect);
            }
        }
        match dialect {
            Game::QuakeWorld => movers::link_touching_doors(&mut layout.movers, &entities),
            Game::Quake2 => movers::link_door_teams(&mut layout.movers, &entities),
        }
        if world.game() == Game::Quake2 {
            layout.free_arrivals(world);
        }
        layout.items = items::place(&entities, dialect, world, &layout.solids(&[]));
        Ok(layout)
    }

    /// Some maps' spots are a little too low, and a box that only touches a brush is inside it.
    fn free_arrivals(&mut self, world: &World) {
        const MAX_LIFT: u8 = 18;
        let exits = self.teleporters.iter_mut().map(|teleporter| &mut teleporter.exit);
        for origin in self.spawns.iter_mut().map(|spawn| &mut spawn.origin).chain(exits) {
            let lifts = (0..=MAX_LIFT).map(|height| f32::from(height) + 0.125);
            let mut spots = [0.0].into_iter().chain(lifts).map(|lift| *origin + Vec3::Z * lift);
            *origin = spots.find(|&spot| !world.is_solid(Hull::Player, spot)).unwrap_or(*origin);
        }
        // Maps of mods that have no pads may have one spot under another's pad.
        let is_free = |spawn: &Spawn| !world.is_solid(Hull::Player, spawn.origin);
        if self.spawns.iter().any(is_free) {
            self.spawns.retain(is_free);
        }
    }
}

/// The low, solid plates that Quake II puts under its spawn spots and teleporters.
pub(crate) fn pads(entities: &[Entity], dialect: Game) -> impl Iterator<Item = Brush> {
    const PAD: Aabb = Aabb::new(Vec3::new(-32.0, -32.0, -24.0), Vec3::new(32.0, 32.0, -16.0));
    let has_pad = move |entity: &&Entity| {
        let classes = ["info_player_deathmatch", "misc_teleporter", "misc_teleporter_dest"];
        dialect == Game::Quake2
            && classes.contains(&entity.class())
            && !entity.has_flag(NOT_IN_DEATHMATCH)
    };
    entities.iter().filter(has_pad).map(|it| Brush::block(PAD.moved(it.origin()), Flags::SOLID))
}

/// The games start players `lift` above the spot.
fn spawns(entities: &[&Entity], lift: f32) -> Vec<Spawn> {
    let of_class = |class: &str| -> Vec<Spawn> {
        let spawn = |entity: &&Entity| Spawn {
            origin: entity.origin() + Vec3::Z * lift,
            yaw: wrap_degrees(entity.angles().yaw),
        };
        entities.iter().filter(|entity| entity.class() == class).map(spawn).collect()
    };
    let spawns = of_class("info_player_deathmatch");
    if spawns.is_empty() { of_class("info_player_start") } else { spawns }
}

pub(crate) fn brush_model(entity: &Entity, world: &World) -> Option<(usize, Aabb)> {
    let model = model_number(entity)?;
    Some((model, world.model_bounds(model)?))
}

/// That of its brushes. KTX's custom triggers need none: they reach `size` each way from their origin.
pub(crate) fn volume(entity: &Entity, world: &World) -> Option<Aabb> {
    let sized = || {
        let size = entity.vector("size").abs();
        is_custom_trigger(entity).then_some(Aabb::new(-size, size))
    };
    let bounds = brush_model(entity, world).map(|(_, bounds)| bounds).or_else(sized)?;
    Some(bounds.moved(entity.origin()))
}

fn is_custom_trigger(entity: &Entity) -> bool {
    entity.class().starts_with("trigger_custom_")
}

fn model_number(entity: &Entity) -> Option<usize> {
    entity.text("model")?.strip_prefix('*')?.parse().ok().filter(|&model| model > 0)
}

/// The first entity of each name.
struct Names<'a>(BTreeMap<&'a str, &'a Entity>);

impl<'a> Names<'a> {
    fn of(entities: &[&'a Entity]) -> Self {
        Self(entities.iter().rev().filter_map(|&it| Some((it.text("targetname")?, it))).collect())
    }

    fn target_of(&self, entity: &Entity) -> Option<&'a Entity> {
        self.0.get(entity.text("target")?).copied()
    }
}
