//! The moves that take a door, a bridge, a lift or a train. Each begins and ends where the map at rest has a floor.

use super::lattice::{CELL, Lattice, Move, Needs, sides};
use super::trial::{Gait, Trial};
use crate::probe::{standing_place, way};
use crate::switches::{bounds_at, far_stop, is_door, returns, runs, standing_spot, switches};
use crate::{EdgeKind, Simulator, is_supported};
use fragmime_core::{Aabb, Body, Vec2, Vec3};
use fragmime_world::{Hull, Mover, MoverKind, Solid, Space};
use std::collections::BTreeSet;

/// Several times what a server allows.
const MAX_MOVERS: usize = 256;
const MAX_TRAIN_STOPS: usize = 16;
/// A door is tried from this near, and a bridge may be that long.
const DOOR_REACH: f32 = 72.0;
const LONGEST_BRIDGE: f32 = 768.0;
/// A mover that goes less far is a step.
const SHORTEST_RIDE: f32 = 32.0;

/// The doors that one switch moves.
pub(super) struct Circuit {
    /// Every mover, with those doors at their far stops, and the doors that open by themselves too.
    pub solids: Vec<Solid>,
    /// Around each of those doors, at either end.
    reaches: Vec<Aabb>,
}

pub(super) fn circuits(at_rest: Space) -> Vec<Circuit> {
    let layout = at_rest.world.layout();
    let doors = switches(layout).into_iter().map(|switch| {
        let rows = switch.starts.into_iter().map(|start| start.0);
        BTreeSet::from_iter(rows.filter(|&row| is_door(&layout.movers[row])))
    });
    let circuit = |doors: BTreeSet<usize>| {
        let reaches = doors.iter().map(|&row| &layout.movers[row]).flat_map(|door| {
            [0, far_stop(door)].map(|stop| bounds_at(door, stop).grown(Vec3::splat(DOOR_REACH)))
        });
        let solids = with_doors_open(at_rest, |row| doors.contains(&row));
        Circuit { solids, reaches: reaches.collect() }
    };
    let distinct = BTreeSet::from_iter(doors.filter(|doors| !doors.is_empty()));
    distinct.into_iter().take(MAX_MOVERS).map(circuit).collect()
}

/// Opens those that open by themselves, and the rows that are `wanted`.
fn with_doors_open(at_rest: Space, wanted: impl Fn(usize) -> bool) -> Vec<Solid> {
    let movers = at_rest.world.layout().movers.iter().zip(at_rest.solids).enumerate();
    let solid = |(row, (mover, &resting)): (usize, (&Mover, &Solid))| {
        let opens = is_door(mover) && (mover.zone.is_some() || wanted(row));
        if opens { placed(mover, far_stop(mover)) } else { resting }
    };
    movers.map(solid).collect()
}

fn placed(mover: &Mover, stop: usize) -> Solid {
    Solid::Model { model: mover.model, offset: mover.stops[stop].offset }
}

/// Whether the body could be just where it is with every mover at rest.
fn is_ashore(body: &Body, at_rest: Space) -> bool {
    match body.is_swimming() {
        true => !at_rest.is_solid(Hull::of(body), body.origin),
        false => body.on_ground && standing_place(at_rest, body.origin).is_some(),
    }
}

impl Lattice<'_> {
    /// Runs from the place through each door near it, and over each bridge.
    pub(super) fn try_doors(&mut self, from: usize) {
        let (origin, at_rest) = (self.places[from].origin, self.sim.space);
        let mut found = Vec::new();
        for (row, circuit) in self.circuits.iter().enumerate() {
            if !circuit.reaches.iter().any(|reach| reach.contains(origin)) {
                continue;
            }
            let sim = Simulator { space: Space { solids: &circuit.solids, ..at_rest }, ..self.sim };
            let start = sim.body_at(origin);
            if !is_supported(&start) || start.origin.distance(origin) > 1.0 {
                continue;
            }
            let vertical = [Vec3::Z, Vec3::NEG_Z].into_iter().filter(|_| start.is_swimming());
            for heading in sides().map(|side| side.normalize().extend(0.0)).chain(vertical) {
                found.extend(cross(sim, at_rest, origin, heading).map(|it| (row, it)));
            }
        }
        for (circuit, (via, end)) in found {
            let (to, via, needs) = (self.add(end), Some(via), Needs::Doors(circuit));
            self.moves.push(Move { from, to, kind: EdgeKind::Door, via, needs });
        }
    }

    /// Adds every ride, and returns the places on the movers at rest where rides begin or end.
    pub(super) fn add_rides(&mut self) -> Vec<usize> {
        let (layout, at_rest) = (self.sim.space.world.layout(), self.sim.space);
        let started = switches(layout).into_iter().flat_map(|it| it.starts).map(|start| start.0);
        let started = BTreeSet::from_iter(started);
        let mut platforms = Vec::new();
        for (row, mover) in layout.movers.iter().enumerate().take(MAX_MOVERS) {
            let Some(spot) = standing_spot(mover, at_rest) else { continue };
            if runs(mover) && mover.stops.len() <= MAX_TRAIN_STOPS {
                self.add_train(row, spot);
            } else if started.contains(&row) && returns(mover) && mover.stops.len() == 2 {
                platforms.extend(self.add_lift(row, spot));
            }
        }
        platforms
    }

    fn add_lift(&mut self, row: usize, spot: Vec3) -> Option<usize> {
        let (at_rest, mover) = (self.sim.space, &self.sim.space.world.layout().movers[row]);
        let [near, far] = [0, 1].map(|stop| spot + mover.stops[stop].offset);
        let docks = self.docks(row, 1, spot);
        if near.distance(far) < SHORTEST_RIDE || !self.is_clear(near, far) || docks.is_empty() {
            return None;
        }
        let platform = self.pin(standing_place(at_rest, near + Vec3::Z)?);
        for (dock, is_boarded) in docks {
            let dock = self.pin(dock);
            self.add_ride(row, [platform, dock], near);
            // A lift of the usual kind stays up for as long as it is stood on.
            if is_boarded && mover.kind != MoverKind::Lift {
                self.add_ride(row, [dock, platform], far);
            }
        }
        Some(platform)
    }

    fn add_train(&mut self, row: usize, spot: Vec3) {
        let stops = &self.sim.space.world.layout().movers[row].stops;
        let at = |stop: usize| spot + stops[stop % stops.len()].offset;
        let docks = Vec::from_iter((0..stops.len()).map(|stop| self.docks(row, stop, spot)));
        for board in 0..stops.len() {
            let onward = board + 1..board + stops.len();
            let onward = Vec::from_iter(onward.take_while(|&it| self.is_clear(at(it - 1), at(it))));
            for &(start, _) in docks[board].iter().filter(|dock| dock.1) {
                for &(end, _) in onward.iter().flat_map(|alight| &docks[alight % stops.len()]) {
                    let (from, to) = (self.pin(start), self.pin(end));
                    self.add_ride(row, [from, to], at(board));
                }
            }
        }
    }

    fn add_ride(&mut self, mover: usize, [from, to]: [usize; 2], boarding: Vec3) {
        let (via, needs) = (Some(boarding), Needs::Ride(mover));
        self.moves.push(Move { from, to, kind: EdgeKind::Lift, via, needs });
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let trace = self.sim.space.world.trace(Hull::Player, from + Vec3::Z, to + Vec3::Z);
        trace.fraction >= 1.0 && !trace.start_solid
    }

    /// Where one gets to by running off the mover at that stop, and whether one can also walk on from there.
    fn docks(&self, row: usize, stop: usize, spot: Vec3) -> Vec<(Vec3, bool)> {
        let (at_rest, mover) = (self.sim.space, &self.sim.space.world.layout().movers[row]);
        // What starts it may open a door at its far end too.
        let own = self.circuits.iter().filter(|it| it.solids[row] != at_rest.solids[row]);
        let own = own.max_by_key(|it| it.reaches.len());
        let mut solids =
            own.map_or_else(|| with_doors_open(at_rest, |_| false), |it| it.solids.clone());
        solids[row] = placed(mover, stop);
        let sim = Simulator { space: Space { solids: &solids, ..at_rest }, ..self.sim };
        let start = spot + mover.stops[stop].offset;
        let shaft = bounds_at(mover, stop).grown(Vec3::new(CELL, CELL, f32::MAX));
        let is_off = |body: &Body| !shaft.contains(body.origin) && is_ashore(body, at_rest);
        let dock = |side: Vec2| {
            let trial = Trial::new(sim, start, start + side.extend(0.0), Gait::Run);
            let outcome = trial.run_until(is_off)?;
            let is_easy = matches!(outcome.kind, EdgeKind::Walk | EdgeKind::Swim | EdgeKind::Drop);
            let is_level = outcome.end.z > start.z - 2.0 * CELL;
            let is_out = !bounds_at(mover, stop)
                .grown(Vec3::new(14.0, 14.0, f32::MAX))
                .contains(outcome.end);
            (is_easy && is_level && is_out && is_ashore(&sim.body_at(outcome.end), at_rest))
                .then(|| (outcome.end, way(sim.space, outcome.end, start).is_some()))
        };
        sides().filter_map(dock).collect()
    }
}

/// The first place on a straight run that the doors at rest forbid, and the first one after it that they allow.
fn cross(sim: Simulator, at_rest: Space, start: Vec3, heading: Vec3) -> Option<(Vec3, Vec3)> {
    let (mut via, mut last_in) = (None, start);
    let trial = Trial::new(sim, start, start + heading, Gait::Run);
    let outcome = trial.run_until(|body| {
        let is_forbidden = at_rest.is_solid(Hull::of(body), body.origin)
            || body.on_ground && !is_ashore(body, at_rest);
        if is_forbidden {
            (via, last_in) = (via.or(Some(body.origin)), body.origin);
        }
        let reach = if via.is_some() { LONGEST_BRIDGE } else { DOOR_REACH };
        body.origin.distance(start) > reach || via.is_some() && body.origin.distance(last_in) > 12.0
    })?;
    let is_easy = matches!(outcome.kind, EdgeKind::Walk | EdgeKind::Swim | EdgeKind::Drop);
    let (via, mut end) = (via.filter(|_| is_easy)?, outcome.end);
    // Water may come right up to a hatch.
    if sim.body_at(end).is_swimming() && !is_ashore(&sim.body_at(end), at_rest) {
        let dive = Trial::new(sim, end, end - Vec3::Z, Gait::Run);
        end = dive.run_until(|body| is_ashore(body, at_rest))?.end;
    }
    is_ashore(&sim.body_at(end), at_rest).then_some((via, end))
}
