//! Plans of one map, with both players' fights, time and routes.

use super::MapReport;
use super::routes::Departures;
use fragmime_core::{Vec3, Vec3Swizzles};
use fragmime_report::{Colour, Plan, Point, Polygon, Stroke, Svg, floor_plan, square_shares};
use fragmime_world::World;

pub(super) const PLAYER_COLOURS: [Colour; 2] = [Colour::BLUE, Colour::ORANGE];
/// Text stays legible when a phone shrinks the plans.
const WIDTH: f32 = 440.0;
const ROUTE_WIDTH: f32 = 360.0;
const SQUARE: f32 = 64.0;
const MAX_SPAWNS: usize = 9;
const MAX_PATHS: usize = 15;
const MAX_FIGHTS: usize = 600;
/// A longer step between two points of a path is a teleport.
const MAX_STEP: f32 = 150.0;

pub(super) struct Pictures<'a> {
    map: &'a MapReport,
    names: [&'a str; 2],
    floors: Vec<Polygon>,
}

impl<'a> Pictures<'a> {
    pub fn new(map: &'a MapReport, names: [&'a str; 2], world: Option<&World>) -> Self {
        let trodden = || {
            let square = |centre: Point| Polygon {
                corners: [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
                    .map(|[x, y]| [centre[0] + x * SQUARE, centre[1] + y * SQUARE])
                    .into(),
                height: 0.0,
                tint: Some(Colour::PALE),
            };
            shares(&map.positions.concat()).into_iter().map(|(centre, _)| square(centre)).collect()
        };
        Self { map, names, floors: world.map_or_else(trodden, floor_plan) }
    }

    pub fn fights(&self) -> [Svg; 2] {
        [0, 1].map(|player| {
            let mut plan = self.plan(&format!("{}: fights", self.names[player]), WIDTH);
            let fights = &self.map.fights[player];
            for &(at, is_won) in spread(fights, MAX_FIGHTS) {
                let (colour, tip) =
                    if is_won { (Colour::GREEN, "won") } else { (Colour::RED, "lost") };
                plan.dot_with_tip(point(at), 4.0, colour, tip);
            }
            let won = fights.iter().filter(|(_, is_won)| *is_won).count();
            plan.legend_dot(&format!("{won} won"), Colour::GREEN);
            plan.legend_dot(&format!("{} lost", fights.len() - won), Colour::RED);
            self.labelled(plan)
        })
    }

    pub fn time(&self) -> [Svg; 2] {
        let shares = self.map.positions.each_ref().map(|positions| shares(positions));
        // The scale ends below the very hottest squares, or one camping spot would wash out the rest.
        let all: crate::Distribution = shares.iter().flatten().map(|(_, share)| *share).collect();
        let top = all.quantile(0.98).unwrap_or(1.0);
        [0, 1].map(|player| {
            let mut plan = self.plan(&format!("{}: time", self.names[player]), WIDTH);
            plan.heat(
                shares[player].iter().map(|&(at, share)| (at, (share / top).min(1.0))),
                SQUARE,
            );
            plan.legend_heat(&format!("0 to {:.1}% or more in a square", top * 100.0));
            self.labelled(plan)
        })
    }

    pub fn routes(&self) -> Vec<Svg> {
        let lives = |departures: &Departures| departures.starts.iter().map(Vec::len).sum::<usize>();
        let mut shown =
            Vec::from_iter(self.map.routes.iter().zip(&self.map.places.spawns).enumerate());
        shown.sort_by_key(|(_, (departures, _))| std::cmp::Reverse(lives(departures)));
        shown.truncate(MAX_SPAWNS);
        shown.sort_by_key(|(number, _)| *number);
        shown
            .into_iter()
            .map(|(_, (departures, spawn))| self.route(departures, spawn.origin))
            .collect()
    }

    fn route(&self, departures: &Departures, spawn: Vec3) -> Svg {
        let mut plan = self.plan(&departures.spawn, ROUTE_WIDTH);
        for (starts, colour) in departures.starts.iter().zip(PLAYER_COLOURS) {
            for start in spread(starts, MAX_PATHS) {
                let pieces = Vec::from_iter(start.path.chunk_by(|a, b| a.distance(*b) <= MAX_STEP));
                for piece in &pieces {
                    plan.path(
                        piece.iter().copied().map(point),
                        Stroke::new(colour, 2.0).faded(0.7),
                    );
                }
                for pair in pieces.windows(2) {
                    let (entry, exit) = (pair[0][pair[0].len() - 1], pair[1][0]);
                    plan.line(
                        point(entry),
                        point(exit),
                        Stroke::new(colour, 1.0).faded(0.5).dashed(),
                    );
                }
            }
        }
        plan.dot_with_tip(point(spawn), 6.0, Colour::WHITE, &departures.spawn);
        plan.label(point(spawn), "start");
        plan.svg()
    }

    fn plan(&self, title: &str, width: f32) -> Plan {
        Plan::over(
            title,
            &self.floors,
            self.map.positions.iter().flatten().copied().map(point),
            width,
        )
    }

    fn labelled(&self, mut plan: Plan) -> Svg {
        for place in &self.map.places.landmarks {
            let name = place.name.trim_start_matches("the ");
            plan.dot(point(place.origin), 2.0, Colour::INK);
            plan.label(point(place.origin), name);
        }
        plan.svg()
    }
}

fn point(at: Vec3) -> Point {
    at.xy().into()
}

fn spread<T>(all: &[T], most: usize) -> impl Iterator<Item = &T> {
    all.iter().step_by(all.len().div_ceil(most).max(1))
}

fn shares(points: &[Vec3]) -> Vec<(Point, f32)> {
    square_shares(points.iter().copied().map(point), SQUARE)
}
