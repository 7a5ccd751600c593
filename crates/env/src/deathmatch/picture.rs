//! The arena from above.

use crate::Picture;
use crate::picture::Canvas;
use fragmime_arena::Environment;
use fragmime_core::{PlayerId, Recording, Vec2};
use fragmime_report::{Colour, floor_plan};
use fragmime_world::World;

const SIZE: [usize; 2] = [400, 400];
const MARGIN: f32 = 32.0;

/// The higher, the lighter.
pub(super) fn floors(world: &World) -> Canvas {
    let mut floors = floor_plan(world);
    floors.sort_by(|a, b| a.height.total_cmp(&b.height));
    let corners = || floors.iter().flat_map(|floor| &floor.corners).copied().map(Vec2::from);
    let [min, max] = [Vec2::min, Vec2::max].map(|end| corners().reduce(end).unwrap_or_default());
    let mut canvas = Canvas::new(SIZE, (min - MARGIN, max + MARGIN), Colour::INK);
    for floor in &floors {
        let (lowest, highest) = (floors[0].height, floors[floors.len() - 1].height);
        let grey = Colour::GREY.mix(Colour::PALE, (floor.height - lowest) / (highest - lowest));
        let corners = Vec::from_iter(floor.corners.iter().copied().map(Vec2::from));
        canvas.polygon(&corners, floor.tint.unwrap_or(grey));
    }
    canvas
}

/// The first player and their team are blue, and the others red. Each points where they look.
pub(super) fn with_play(
    mut canvas: Canvas,
    world: &World,
    arena: &Environment,
    header: &Recording,
) -> Picture {
    let (scene, pixel) = (arena.scene(), canvas.units(1.0));
    let spots = world.layout().items.iter().zip(&scene.spots).filter(|(_, present)| **present);
    let packs = scene.packs.iter().map(|pack| pack.origin);
    for origin in spots.map(|(spot, _)| spot.origin).chain(packs) {
        canvas.dot(origin.truncate(), 2.5 * pixel, Colour::GREEN);
    }
    for flight in &scene.flights {
        canvas.dot(flight.projectile.origin.truncate(), 2.0 * pixel, Colour::YELLOW);
    }
    for figure in &scene.figures {
        let is_ours = figure.id == PlayerId(0) || header.are_teammates(figure.id, PlayerId(0));
        let colour = if is_ours { Colour::BLUE } else { Colour::RED };
        let (centre, radius) = (figure.origin.truncate(), 5.0 * pixel);
        let ahead = arena.viewer(figure.id).view.heading() * radius;
        canvas.dot(centre, radius, colour);
        canvas
            .polygon(&[centre + ahead.perp(), centre - ahead.perp(), centre + ahead * 2.5], colour);
    }
    canvas.picture
}
