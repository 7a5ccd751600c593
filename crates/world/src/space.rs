//! The world together with what moves in it.

use crate::trace::{box_holds, trace_box};
use crate::{Hull, Trace, World};
use fragmime_core::{Aabb, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Solid {
    /// One of the map's brush models, moved from where it is modelled. An unknown one is ignored.
    Model { model: usize, offset: Vec3 },
    /// In world coordinates.
    Box(Aabb),
}

#[derive(Clone, Copy, Debug)]
pub struct Space<'a> {
    pub world: &'a World,
    pub solids: &'a [Solid],
}

impl<'a> From<&'a World> for Space<'a> {
    fn from(world: &'a World) -> Self {
        Self { world, solids: &[] }
    }
}

impl Space<'_> {
    #[inline(always)]
    pub fn trace(&self, hull: Hull, start: Vec3, end: Vec3) -> Trace {
        match self.solids {
            [] => self.world.trace(hull, start, end),
            _ => self.trace_hit(hull, start, end).0,
        }
    }

    /// Also tells which of the solids, if any, was hit.
    pub fn trace_hit(&self, hull: Hull, start: Vec3, end: Vec3) -> (Trace, Option<usize>) {
        let mut nearest = (self.world.trace(hull, start, end), None);
        let swept = self.reach(hull, start, end);
        for (index, solid) in self.solids.iter().enumerate() {
            if !self.is_within(solid, swept) {
                continue;
            }
            let trace = self.trace_solid(solid, hull, start, end).for_hull(hull, start);
            let start_solid = nearest.0.start_solid || trace.start_solid;
            let all_solid = nearest.0.all_solid || trace.all_solid;
            if trace.fraction < nearest.0.fraction
                || trace.start_solid && !nearest.0.start_solid && trace.fraction == 0.0
            {
                nearest = (trace, Some(index));
            }
            nearest.0 = Trace { start_solid, all_solid, ..nearest.0 };
        }
        nearest
    }

    #[inline]
    pub fn is_solid(&self, hull: Hull, point: Vec3) -> bool {
        let reach = || self.reach(hull, point, point);
        self.world.is_solid(hull, point)
            || self
                .solids
                .iter()
                .any(|solid| self.is_within(solid, reach()) && self.holds(solid, hull, point))
    }

    /// Whether there is a line of sight. Liquids do not block it.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let trace = self.trace(Hull::Point, from, to);
        trace.fraction == 1.0 && !trace.start_solid
    }

    /// The box outside which nothing can touch the moving hull.
    #[inline]
    fn reach(&self, hull: Hull, start: Vec3, end: Vec3) -> Aabb {
        let shape = self.shape(hull).grown(Vec3::ONE);
        Aabb::new(start.min(end) + shape.min, start.max(end) + shape.max)
    }

    #[inline]
    fn shape(&self, hull: Hull) -> Aabb {
        hull.shape(self.world.game())
    }

    /// Where the hull's origin is when the hull overlaps the box.
    fn grown(&self, bounds: Aabb, hull: Hull) -> Aabb {
        let shape = self.shape(hull);
        Aabb::new(bounds.min - shape.max, bounds.max - shape.min)
    }

    #[inline]
    fn is_within(&self, solid: &Solid, reach: Aabb) -> bool {
        match *solid {
            Solid::Model { model, offset } => {
                self.world.model_bounds(model).is_some_and(|it| it.moved(offset).overlaps(reach))
            }
            Solid::Box(bounds) => bounds.overlaps(reach),
        }
    }

    fn holds(&self, solid: &Solid, hull: Hull, point: Vec3) -> bool {
        match *solid {
            Solid::Model { model, offset } => self.world.model_holds(model, hull, point - offset),
            Solid::Box(bounds) => box_holds(self.grown(bounds, hull), point),
        }
    }

    /// Against one solid, without the rule for players that start inside it.
    pub(crate) fn trace_solid(&self, solid: &Solid, hull: Hull, start: Vec3, end: Vec3) -> Trace {
        match *solid {
            Solid::Model { model, offset } => {
                let trace = self.world.trace_model(model, hull, start - offset, end - offset);
                Trace { end: start + (end - start) * trace.fraction, ..trace }
            }
            Solid::Box(bounds) => trace_box(self.grown(bounds, hull), start, end),
        }
    }
}
