//! The surfaces that a plan of the level shows.

use crate::faces::Survey;
use crate::{Contents, Hull, MoverKind, World};
use fragmime_core::Vec3;

/// The steepest slope that a player can stand on.
const MIN_NORMAL_Z: f32 = 0.7;

/// A convex piece of an upward-facing surface.
#[derive(Clone, Debug, PartialEq)]
pub struct Floor {
    /// Anticlockwise from above.
    pub corners: Vec<Vec3>,
    /// `Solid` for ground, or the liquid whose surface it is.
    pub contents: Contents,
}

impl Floor {
    pub fn centre(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / self.corners.len() as f32
    }
}

impl World {
    /// The upward-facing surfaces inside the level, lowest first.
    pub fn floors(&self) -> Vec<Floor> {
        let survey = &mut Survey::new(self, MIN_NORMAL_Z);
        let mut floors = floors_of(survey, 0, Vec3::ZERO);
        for wall in self.layout().movers.iter().filter(|mover| mover.kind == MoverKind::Wall) {
            floors.extend(floors_of(survey, wall.model, wall.stops[0].offset));
        }
        // Map text still has the outside of its roof, which is all that lies under no ceiling.
        if self.layout().spawns.iter().all(|spawn| self.is_covered(spawn.origin))
            && floors.iter().any(|floor| self.is_covered(floor.centre()))
        {
            floors.retain(|floor| self.is_covered(floor.centre()));
        }
        floors.sort_by(|one, other| one.centre().z.total_cmp(&other.centre().z));
        floors
    }

    pub(crate) fn is_covered(&self, point: Vec3) -> bool {
        let top = point.with_z(self.bounds().max.z + 64.0);
        self.trace(Hull::Point, point + Vec3::Z * 0.5, top).fraction < 1.0
    }
}

fn floors_of(survey: &mut Survey, model: usize, offset: Vec3) -> Vec<Floor> {
    let faces = survey.faces_of(model, offset).into_iter();
    let floors = faces.filter(|face| face.contents != Contents::Sky);
    floors.map(|face| Floor { corners: face.corners, contents: face.contents }).collect()
}
