//! Quake II's collision: boxes of any size against the brushes themselves.

mod brush;
mod cells;
mod flags;

use crate::Trace;
use brush::Sweep;
use cells::{Cells, REACH};
use fragmime_core::{Aabb, Vec3};

pub(crate) use brush::{Brush, Side};
pub(crate) use flags::Flags;
pub use flags::Surface;

/// A trace that would cross more cells than this tries every brush instead.
const MAX_PIECES: f32 = 128.0;

/// The brushes of each model.
pub(crate) type BrushSets = Vec<Vec<Brush>>;

pub(crate) struct Brushes {
    /// Those that stop players.
    solid: BrushSets,
    /// Over the level's own, which are the first set.
    cells: Cells,
    /// The level's liquids that flow.
    streams: Vec<Brush>,
    /// All that is special about any solid side.
    pub surfaces: Surface,
}

impl Brushes {
    /// `sets` is not empty.
    pub fn new(mut sets: BrushSets, bounds: Aabb) -> Self {
        let flows = |brush: &&Brush| {
            brush.flags.contents().is_liquid() && brush.flags.surface(0).current() != Vec3::ZERO
        };
        let streams = sets[0].iter().filter(flows).cloned().collect();
        for set in &mut sets {
            set.retain(|brush| brush.flags.stops_players() && !brush.sides.is_empty());
        }
        let sides = sets.iter().flatten().flat_map(|brush| &brush.sides);
        let surfaces = sides.fold(Surface::PLAIN, |all, side| all.with(side.surface));
        Self { cells: Cells::new(&sets[0], bounds), solid: sets, streams, surfaces }
    }

    /// A box that starts in a brush passes through that one. `shape` is no larger than a player.
    pub fn sweep(&self, model: usize, shape: Aabb, start: Vec3, end: Vec3) -> Trace {
        let mut sweep = Sweep::new(shape, start, end);
        let brushes = self.solid.get(model).map_or(&[][..], Vec::as_slice);
        let length = (end - start).abs().max_element();
        let mut meet_near = |from: Vec3, to: Vec3| {
            self.cells.near(from.min(to)).iter().for_each(|&it| sweep.meet(&brushes[it as usize]));
            sweep.found.fraction
        };
        if model == 0 && length <= REACH {
            meet_near(start, end);
        } else if model == 0 && length <= REACH * MAX_PIECES {
            let pieces = (length / REACH).ceil();
            for piece in 0..pieces as u16 {
                let [from, to] = [piece, piece + 1].map(|it| f32::from(it) / pieces);
                if meet_near(start.lerp(end, from), start.lerp(end, to)) < to {
                    break;
                }
            }
        } else {
            brushes.iter().for_each(|brush| sweep.meet(brush));
        }
        sweep.found
    }

    pub fn current(&self, point: Vec3) -> Vec3 {
        let around = self.streams.iter().filter(|brush| brush.bounds.contains(point));
        let mut sides = around.filter_map(|brush| brush.nearest_side(point));
        sides.find(|side| side.1 <= 0.0).map_or(Vec3::ZERO, |side| side.0.current())
    }

    /// Whether the point lies on a side that shows the sky.
    pub fn is_sky(&self, point: Vec3) -> bool {
        let near = self.cells.near(point).iter().map(|&it| &self.solid[0][it as usize]);
        let mut sides = near.filter_map(|brush| brush.nearest_side(point));
        sides.any(|(surface, height)| surface.is_sky() && height.abs() < 0.25)
    }
}
