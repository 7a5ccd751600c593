//! Heat maps of the candidate and the humans, side by side on one scale.

use crate::evaluation::Side;
use fragmime_core::{Vec2, Vec3, Vec3Swizzles};
use fragmime_report::{Colour, Plan, Point, Polygon, Svg, floor_plan, square_shares};
use fragmime_world::World;

const WIDTH: f32 = 548.0;

pub(super) struct Maps<'a> {
    sides: [&'a Side; 2],
    floors: Vec<Polygon>,
    extent: Vec<Point>,
}

impl<'a> Maps<'a> {
    pub fn new(sides: [&'a Side; 2], world: Option<&World>) -> Self {
        let origins = sides.iter().flat_map(|side| side.sample.origins());
        let corners = origins.flat_map(|origin| [origin.xy() - 64.0, origin.xy() + 64.0]);
        let floors = world.map(floor_plan).unwrap_or_default();
        Self { sides, floors, extent: corners.map(Point::from).collect() }
    }

    pub fn time(&self) -> [Svg; 2] {
        self.pair("time", 48.0, |side| side.sample.origins().collect())
    }

    pub fn kills(&self) -> [Svg; 2] {
        self.pair("kills", 128.0, |side| side.behaviour.kills.clone())
    }

    fn pair(&self, what: &str, square: f32, points: impl Fn(&Side) -> Vec<Vec3>) -> [Svg; 2] {
        let shares = self
            .sides
            .map(|side| square_shares(points(side).iter().map(|at| at.xy().into()), square));
        // The scale ends below the very hottest squares, or one camping spot would wash out the rest.
        let all: crate::Distribution = shares.iter().flatten().map(|(_, share)| *share).collect();
        let top = all.quantile(0.98).unwrap_or(1.0);
        [0, 1].map(|side| {
            let title = format!("{}: {what}", super::SIDES[side]);
            let mut plan = Plan::over(&title, &self.floors, self.extent.iter().copied(), WIDTH);
            plan.heat(shares[side].iter().map(|&(at, share)| (at, (share / top).min(1.0))), square);
            for (name, at) in labels(&self.sides[1].setting.landmarks) {
                plan.dot(at.into(), 2.5, Colour::INK);
                plan.label(at.into(), &name);
            }
            plan.legend_heat(&format!("0 to {:.1}% or more of {what} in a square", top * 100.0));
            plan.svg()
        })
    }
}

/// Items that lie one above another share a label.
fn labels(landmarks: &[(&str, Vec3)]) -> Vec<(String, Vec2)> {
    let mut labels: Vec<(String, Vec2)> = Vec::new();
    for &(name, origin) in landmarks {
        match labels.iter_mut().find(|(_, at)| at.distance(origin.xy()) < 64.0) {
            Some((names, _)) => names.extend([", ", name]),
            None => labels.push((name.into(), origin.xy())),
        }
    }
    labels
}
