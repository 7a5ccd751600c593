//! A map's surfaces as triangles, and the creases between them as lines.

use super::sheet::{Sheet, Table};
use fragmime_core::Vec3;
use fragmime_world::{Contents, Face, World};

/// A side of a face is tested for a crease in pieces about this long.
const PIECE: f32 = 24.0;
const MAX_PIECES: f32 = 64.0;
const OUTLINE: f32 = 5.0;

/// Tables for each model, as modelled and not as it rests. A row is a corner, its normal and its material.
pub(super) fn mesh(world: &World) -> Vec<u8> {
    let (faces, mut sheet) = (world.faces(), Sheet::default());
    for part in faces.chunk_by(|a, b| a.model == b.model) {
        let model = part[0].model;
        let mover = world.layout().movers.iter().find(|mover| mover.model == model);
        let rest = mover.map_or(Vec3::ZERO, |mover| mover.stops[0].offset);
        let row = move |corner: Vec3, Face { normal, .. }: &Face, material| {
            let at = corner - rest;
            [at.x, at.y, at.z, normal.x, normal.y, normal.z, material]
        };
        for (table, wanted) in [(Table::Triangles, false), (Table::Liquids, true)] {
            let corners = part.iter().filter(|face| is_clear(face) == wanted).flat_map(|face| {
                face.triangles().flatten().map(move |corner| row(corner, face, material(face)))
            });
            sheet.add(table, model, corners);
        }
        let ends = part.iter().filter(|face| face.contents == Contents::Solid).flat_map(|face| {
            creases(face, world).into_iter().flatten().map(move |end| row(end, face, OUTLINE))
        });
        sheet.add(Table::Outlines, model, ends);
    }
    sheet.into_bytes()
}

fn is_clear(face: &Face) -> bool {
    matches!(face.contents, Contents::Water | Contents::Slime)
}

fn material(face: &Face) -> f32 {
    match face.contents {
        Contents::Sky => 1.0,
        Contents::Lava => 2.0,
        Contents::Water => 3.0,
        Contents::Slime => 4.0,
        _ => 0.0,
    }
}

/// Faces are cut wherever the map's tree cuts space, so most of their sides lie in the middle of a wall.
fn creases(face: &Face, world: &World) -> Vec<[Vec3; 2]> {
    let is_solid = |point| world.contents(point) == Contents::Solid;
    let mut creases: Vec<[Vec3; 2]> = Vec::new();
    for (&from, &to) in face.corners.iter().zip(face.corners.iter().cycle().skip(1)) {
        let outward = (to - from).cross(face.normal).normalize_or_zero();
        let pieces = (from.distance(to) / PIECE).ceil().min(MAX_PIECES);
        let mut is_open = false;
        for piece in 0..pieces as usize {
            let [start, end] = [0, 1].map(|step| from.lerp(to, (piece + step) as f32 / pieces));
            let (beyond, lift) = (start.midpoint(end) + outward, face.normal * 0.1);
            let is_crease = face.model != 0 || is_solid(beyond + lift) || !is_solid(beyond - lift);
            match creases.last_mut() {
                Some([_, last]) if is_crease && is_open => *last = end,
                _ if is_crease => creases.push([start, end]),
                _ => {}
            }
            is_open = is_crease;
        }
    }
    creases
}
