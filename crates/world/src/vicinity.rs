//! A space, made ready for the many short queries of one movement step.

use crate::grid::Cell;
use crate::tree::Link;
use crate::{Contents, Hull, Space, Trace};
use fragmime_core::Vec3;

/// Answers as its space does, to within rounding, and sooner near the player that it was made for.
pub struct Vicinity<'a> {
    space: Space<'a>,
    /// Of the player's hull. It holds nothing if more than the level's tree is in the way.
    solid: Cell,
    liquid: Cell,
}

impl<'a> Vicinity<'a> {
    #[inline(always)]
    pub fn of(origin: Vec3, space: Space<'a>) -> Self {
        let (world, origin) = (space.world, origin.into());
        let is_plain = space.solids.is_empty() && world.brushes.is_none();
        let solid =
            if is_plain { world.grids.of(Hull::Player).cell_around(origin) } else { Cell::NOWHERE };
        Self { space, solid, liquid: world.grids.liquids.cell_around(origin) }
    }

    #[inline]
    pub fn space(&self) -> Space<'a> {
        self.space
    }

    /// Of the standing player's hull.
    #[inline(always)]
    pub fn trace(&self, start: Vec3, end: Vec3) -> Trace {
        let (from, to) = (start.into(), end.into());
        if self.solid.holds(from, to) {
            let passage = self.space.world.tree.trace(self.solid.root, from, to);
            passage.along(start, end).for_hull(Hull::Player, start)
        } else {
            self.trace_afar(start, end)
        }
    }

    #[inline(never)]
    fn trace_afar(&self, start: Vec3, end: Vec3) -> Trace {
        self.space.trace(Hull::Player, start, end)
    }

    /// For the standing player's hull.
    #[inline(always)]
    pub fn is_solid(&self, point: Vec3) -> bool {
        let at = point.into();
        if self.solid.holds(at, at) {
            self.space.world.tree.leaf_at(self.solid.root, at) == Link::SOLID
        } else {
            self.space.is_solid(Hull::Player, point)
        }
    }

    #[inline(always)]
    pub fn liquid(&self, point: Vec3) -> Option<Contents> {
        let is_dry = self.liquid.is_empty() && self.liquid.holds(point.into(), point.into());
        if is_dry { None } else { self.liquid_afar(point) }
    }

    #[inline(never)]
    fn liquid_afar(&self, point: Vec3) -> Option<Contents> {
        self.space.world.liquid(point)
    }
}
