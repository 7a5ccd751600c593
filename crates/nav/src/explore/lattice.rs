//! Every place that a player can get to, a stride apart, found by running, jumping and swimming outward.

use super::movers::{Circuit, circuits};
use super::trial::{Gait, Outcome, Trial};
use crate::probe::{exit_footing, needs_crouching, step_height};
use crate::{EdgeKind, Simulator, is_supported};
use fragmime_core::{Vec2, Vec3};
use fragmime_world::Hull;
use std::collections::HashMap;

/// No wider than a player, so that no wall can run through the middle of a cell.
pub(super) const CELL: f32 = 32.0;
/// Places this much above one another are told apart, on the ground and in water.
const STAIR: f32 = 15.0;
pub(super) const STROKE: f32 = 48.0;
/// Several times what a large map needs.
const MAX_PLACES: usize = 150_000;
/// A player on the edge of a map is this far outside its bounds at most.
const OUTSKIRTS: f32 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Medium {
    Ground,
    Water,
    /// A spawn or a teleporter's exit, from which one falls.
    Air,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub origin: Vec3,
    pub medium: Medium,
    /// Of the eight ways from it, those that end at a wall, a drop or a hazard.
    pub cramped: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub from: usize,
    pub to: usize,
    pub kind: EdgeKind,
    pub via: Option<Vec3>,
    pub needs: Needs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Needs {
    Nothing,
    /// The doors of the circuit in this row, open.
    Doors(usize),
    /// The mover in this row, to ride on.
    Ride(usize),
}

pub(super) struct Lattice<'a> {
    pub sim: Simulator<'a>,
    pub places: Vec<Place>,
    pub moves: Vec<Move>,
    pub circuits: Vec<Circuit>,
    columns: HashMap<[i32; 2], Vec<usize>>,
    /// The places before this one have been set out from.
    explored: usize,
}

fn column(origin: Vec3) -> [i32; 2] {
    (origin.truncate() / CELL).round().as_ivec2().to_array()
}

pub(super) fn sides() -> impl Iterator<Item = Vec2> + Clone {
    (0..9i8).filter(|&it| it != 4).map(|it| Vec2::new((it % 3 - 1).into(), (it / 3 - 1).into()))
}

impl<'a> Lattice<'a> {
    /// `sim` has the movers at rest.
    pub fn new(sim: Simulator<'a>) -> Self {
        let (places, moves, columns) = Default::default();
        Self { sim, places, moves, circuits: circuits(sim.space), columns, explored: 0 }
    }

    /// A place at this very point, joined to the one that has its cell.
    pub fn pin(&mut self, origin: Vec3) -> usize {
        let place = self.place_at(origin);
        let mut column = self.columns.get(&column(origin)).into_iter().flatten().copied();
        if let Some(same) = column.find(|&it| self.places[it].origin == origin) {
            return same;
        }
        let (neighbour, new) = (self.find(&place), self.push(place));
        if let Some(neighbour) = neighbour {
            self.join(neighbour, new, EdgeKind::Walk, None);
            self.join(new, neighbour, EdgeKind::Walk, None);
        }
        new
    }

    /// Whether some place stands for this point.
    pub fn covers(&self, origin: Vec3) -> bool {
        self.find(&self.place_at(origin)).is_some()
    }

    /// The place that stands for this point, which is new if there was none.
    pub fn add(&mut self, origin: Vec3) -> usize {
        let place = self.place_at(origin);
        self.find(&place).unwrap_or_else(|| self.push(place))
    }

    pub fn join(&mut self, from: usize, to: usize, kind: EdgeKind, via: Option<Vec3>) {
        self.moves.push(Move { from, to, kind, via, needs: Needs::Nothing });
    }

    fn place_at(&self, origin: Vec3) -> Place {
        let body = self.sim.body_at(origin);
        let medium = match () {
            () if body.is_swimming() => Medium::Water,
            () if is_supported(&body) => Medium::Ground,
            () => Medium::Air,
        };
        Place { origin, medium, cramped: 0 }
    }

    fn find(&self, place: &Place) -> Option<usize> {
        let height = if place.medium == Medium::Water { 0.75 * STROKE } else { STAIR };
        self.columns.get(&column(place.origin))?.iter().copied().find(|&other| {
            let other = &self.places[other];
            other.medium == place.medium && (other.origin.z - place.origin.z).abs() < height
        })
    }

    fn push(&mut self, place: Place) -> usize {
        self.columns.entry(column(place.origin)).or_default().push(self.places.len());
        self.places.push(place);
        self.places.len() - 1
    }

    /// Sets out from every new place, and from those that this finds.
    pub fn flood(&mut self) {
        while self.explored < self.places.len().min(MAX_PLACES) {
            self.explore(self.explored);
            self.explored += 1;
        }
    }

    fn explore(&mut self, from: usize) {
        let (Place { origin, medium, .. }, sim) = (self.places[from], self.sim);
        let trial = |target, gait| Trial::new(sim, origin, target, gait);
        if medium == Medium::Air {
            return self.fall(from);
        }
        let centre = ((origin.truncate() / CELL).round() * CELL).extend(origin.z);
        let is_low = needs_crouching(sim.space, origin);
        for side in sides() {
            let (target, heading) = (centre + side.extend(0.0) * CELL, side.normalize());
            let run = trial(target, if is_low { Gait::Crawl } else { Gait::Run });
            let outcome = run.run();
            let is_plain = |it: &Outcome| {
                matches!(it.kind, EdgeKind::Walk | EdgeKind::Swim | EdgeKind::Crouch)
                    && it.end.truncate().distance(target.truncate()) < CELL / 2.0
            };
            self.note(from, outcome);
            if outcome.as_ref().is_some_and(is_plain) {
                continue;
            }
            self.places[from].cramped += 1;
            match outcome.map(|it| it.kind) {
                // Whoever does not steer may bounce on a pad for ever.
                kind if kind == Some(EdgeKind::Push) || self.is_on_a_pad(target) => {
                    sides().for_each(|drift| self.note(from, Trial { drift, ..run }.run()));
                }
                Some(EdgeKind::Drop) | None if medium == Medium::Ground => {
                    self.note(from, trial(target, Gait::Creep).run());
                }
                _ if self.invites_a_crawl(origin, heading) => {
                    self.note(from, trial(target, Gait::Crawl).run());
                }
                _ => {}
            }
        }
        for heading in sides().map(Vec2::normalize) {
            if medium == Medium::Ground && !is_low && self.invites_a_jump(origin, heading) {
                self.note(from, trial(origin + heading.extend(0.0) * 2.0 * CELL, Gait::Leap).run());
            }
        }
        if medium == Medium::Water {
            for rise in [-STROKE, STROKE] {
                self.note(from, trial(origin + Vec3::Z * rise, Gait::Run).run());
            }
        }
        self.try_doors(from);
    }

    /// From a place in the air: straight down, or onward as a teleporter throws a player.
    fn fall(&mut self, from: usize) {
        let (origin, sim) = (self.places[from].origin, self.sim);
        let teleporters = sim.space.world.layout().teleporters.iter();
        let mut arriving = teleporters.filter(|it| exit_footing(it, sim.space) == origin);
        let heading = arriving.next().map(|it| Vec2::from_angle(it.yaw.to_radians()));
        let target = origin + heading.unwrap_or_default().extend(0.0);
        let fall = Trial::new(sim, origin, target, Gait::Run).run_until(|_| true);
        let kind = |it: &Outcome| if it.via.is_none() { EdgeKind::Drop } else { it.kind };
        self.note(from, fall.map(|it| Outcome { kind: kind(&it), ..it }));
    }

    fn note(&mut self, from: usize, outcome: Option<Outcome>) {
        let space = self.sim.space;
        // The floor of a damaged map may go on for ever.
        let bounds = space.world.bounds().grown(Vec3::splat(OUTSKIRTS));
        let Some(Outcome { end, kind, via, teleporter }) =
            outcome.filter(|it| bounds.contains(it.end))
        else {
            return;
        };
        let to = match teleporter {
            Some(row) => self.pin(exit_footing(&space.world.layout().teleporters[row], space)),
            None if self.place_at(end).medium == Medium::Air => return,
            None => self.add(end),
        };
        if to != from {
            self.join(from, to, kind, via);
        }
    }

    fn is_on_a_pad(&self, origin: Vec3) -> bool {
        let world = self.sim.space.world;
        let reach = world.game().player_box().moved(origin).grown(Vec3::new(4.0, 4.0, STAIR));
        world.layout().pushes.iter().any(|pad| pad.bounds.overlaps(reach))
    }

    /// Whether there is a low obstacle or a gap just ahead.
    fn invites_a_jump(&self, origin: Vec3, heading: Vec2) -> bool {
        let (space, ahead) = (self.sim.space, heading.extend(0.0) * 2.0 * CELL);
        let reach = |rise: f32| {
            let start = space.trace(Hull::Player, origin, origin + Vec3::Z * rise).end;
            space.trace(Hull::Player, start, start + ahead)
        };
        let low = reach(step_height(space));
        let depth = Vec3::Z * 2.2 * step_height(space);
        let ground = space.trace(Hull::Player, low.end, low.end - depth);
        ground.fraction == 1.0
            || crate::probe::is_harmful(space, ground.end)
            || low.fraction < 1.0 && reach(58.0).fraction > low.fraction + 0.01
            || low.fraction < 1.0 && reach(42.0).fraction > low.fraction + 0.01
    }

    fn invites_a_crawl(&self, origin: Vec3, heading: Vec2) -> bool {
        let space = self.sim.space;
        let reach = |hull, rise: f32| {
            let start = origin + Vec3::Z * rise;
            space.trace(hull, start, start + heading.extend(0.0) * CELL).fraction
        };
        space.world.game().spec().crouch.is_some()
            && [1.0, step_height(space)]
                .into_iter()
                .any(|rise| reach(Hull::Crouched, rise) > reach(Hull::Player, 1.0) + 0.1)
    }
}
