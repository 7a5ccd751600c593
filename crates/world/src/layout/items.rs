use super::ItemSpot;
use super::classes::Written;
use crate::brushes::Brushes;
use crate::entity::Entity;
use crate::{Hull, Solid, Space, World};
use fragmime_core::{Aabb, Game, ItemKind, Vec3};
use std::collections::BTreeMap;

/// An item of Quake is lifted a little and then dropped.
const LIFT: f32 = 6.0;
const LONGEST_DROP: f32 = 256.0;
/// How much wider than an item its touch box is.
const TOUCH_REACH: Vec3 = Vec3::new(15.0, 15.0, 0.0);
const QUAKE2_BOX: Aabb = Aabb::new(Vec3::splat(-15.0), Vec3::splat(15.0));
/// An item of Quake II falls for as long as it takes.
const QUAKE2_DROP: f32 = 2048.0;

pub(super) fn place(
    entities: &[&Entity],
    dialect: Game,
    world: &World,
    solids: &[Solid],
) -> Vec<ItemSpot> {
    let (space, mut spots, mut teams) = (Space { world, solids }, Vec::new(), BTreeMap::new());
    for entity in entities {
        let Some((kind, origin)) = settled(entity, dialect, space) else { continue };
        let team = entity.text("team").filter(|_| world.game() == Game::Quake2);
        let team = team.map(|name| *teams.entry(name).or_insert(spots.len()));
        spots.push(ItemSpot { kind, origin, team });
    }
    spots
}

/// As in the games, an item that is buried or has no floor under it is left out.
fn settled(entity: &Entity, dialect: Game, space: Space) -> Option<(ItemKind, Vec3)> {
    let (written, game) = (Written::of(entity, dialect)?, space.world.game());
    let kind = written.kind_in(game)?;
    let mut origin = entity.origin();
    if written.game != game {
        origin += foot(written.game, written.kind) - foot(game, kind) + Vec3::Z;
    }
    let origin = match &space.world.brushes {
        Some(brushes) => dropped_as_box(origin, brushes, space.solids),
        None => dropped_as_player(kind, origin, space),
    };
    Some((kind, origin?))
}

/// The middle of an item's underside, relative to its origin.
fn foot(game: Game, kind: ItemKind) -> Vec3 {
    let shape = if game == Game::Quake2 { QUAKE2_BOX } else { game.item(kind).touch };
    shape.centre().with_z(shape.min.z)
}

fn dropped_as_player(kind: ItemKind, origin: Vec3, space: Space) -> Option<Vec3> {
    let (world, game) = (space.world, space.world.game());
    // Items fall as a player's box whose lowest corner is on theirs.
    let shift = game.item(kind).touch.min + TOUCH_REACH - game.player_box().min;
    let start = origin + shift + Vec3::Z * LIFT;
    let end = start - Vec3::Z * LONGEST_DROP;
    let ground = world.trace_model(0, Hull::Player, start, end);
    let movers = space.solids.iter().map(|it| space.trace_solid(it, Hull::Player, start, end));
    let fraction = movers.map(|trace| trace.fraction).fold(ground.fraction, f32::min);
    (fraction < 1.0 && !ground.all_solid)
        .then_some(origin + Vec3::Z * (LIFT - LONGEST_DROP * fraction))
}

fn dropped_as_box(origin: Vec3, brushes: &Brushes, solids: &[Solid]) -> Option<Vec3> {
    let fall = |model, from| brushes.sweep(model, QUAKE2_BOX, from, from - Vec3::Z * QUAKE2_DROP);
    let ground = fall(0, origin);
    let movers = solids.iter().filter_map(|solid| match *solid {
        Solid::Model { model, offset } => Some(fall(model, origin - offset).fraction),
        Solid::Box(_) => None,
    });
    let fraction = movers.fold(ground.fraction, f32::min);
    (fraction < 1.0 && !ground.start_solid).then_some(origin - Vec3::Z * QUAKE2_DROP * fraction)
}
