//! Chooses the places that become nodes, and gives every other place a node that it can walk to and from.

use super::lattice::{CELL, Lattice, Medium, STROKE};
use crate::placement::stand_at_item;
use crate::probe::{exit_footing, floor_below, is_harmful, is_walkable};
use crate::switches::{TOUCH_RANGE, switches};
use crate::{Locator, Node, Role};
use fragmime_core::Vec3;
use fragmime_learn::{neural_gas, rng};
use fragmime_world::ItemSpot;

/// Beyond this many, the neural gas is spread more thinly: what is seen from where takes time by the square.
const MAX_GAS_NODES: f32 = 1100.0;
/// What a bot can hold.
pub(super) const MAX_NODES: usize = 10_000;
/// Builds of one map drop their items to slightly different heights.
const SAME_SPOT: f32 = 48.0;

pub(super) struct Nodes<'a> {
    pub lattice: Lattice<'a>,
    pub nodes: Vec<Node>,
    /// The place of each node.
    pub places: Vec<usize>,
    /// The node of each place; `None` only on a map with too many.
    pub owners: Vec<Option<usize>>,
    pub spacing: f32,
}

impl<'a> Nodes<'a> {
    /// Floods the lattice from the `known` nodes that are usable and from the map's landmarks. Known nodes keep their rows.
    pub fn place(lattice: Lattice<'a>, known: &[Node], is_usable: &[bool], spacing: f32) -> Self {
        let (nodes, places, owners) = Default::default();
        let mut this = Self { lattice, nodes, places, owners, spacing };
        for (node, &is_usable) in known.iter().zip(is_usable) {
            this.nodes.push(Node { role: Role::Place, ..node.clone() });
            this.places.push(if is_usable { this.lattice.pin(node.origin) } else { usize::MAX });
        }
        this.add_arrivals(known);
        let platforms = this.lattice.add_rides();
        for platform in platforms {
            this.landmark(this.lattice.places[platform].origin, Role::Lift, known);
        }
        this.lattice.flood();
        this.add_items(known);
        this.lattice.flood();
        this.add_posts();
        this.spread_gas();
        this.adopt_the_rest();
        this
    }

    /// Makes a node of the place, unless it is one.
    pub fn promote(&mut self, place: usize) -> usize {
        let node = self.node_at(place).unwrap_or_else(|| self.push(place, Role::Place));
        self.owners[place] = Some(node);
        node
    }

    pub fn node_at(&self, place: usize) -> Option<usize> {
        self.owners[place].filter(|&node| self.places[node] == place)
    }

    fn push(&mut self, place: usize, role: Role) -> usize {
        self.nodes.push(Node { origin: self.lattice.places[place].origin, role, time_share: 0.0 });
        self.places.push(place);
        self.nodes.len() - 1
    }

    /// Gives its role back to the known node that had it, or adds a node.
    fn landmark(&mut self, origin: Vec3, role: Role, known: &[Node]) {
        let is_it = |it: &Node| it.role == role && it.origin.distance(origin) < SAME_SPOT / 2.0;
        if let Some(node) = self.vacant(known, is_it) {
            self.nodes[node].role = role;
        } else if self.nodes.len() < MAX_NODES / 2 && !self.nodes.iter().any(is_it) {
            let place = self.lattice.pin(origin);
            self.push(place, role);
        }
    }

    fn vacant(&self, known: &[Node], is_it: impl Fn(&Node) -> bool) -> Option<usize> {
        let is_vacant =
            |row: usize| self.nodes[row].role == Role::Place && self.places[row] != usize::MAX;
        (0..known.len()).find(|&row| is_it(&known[row]) && is_vacant(row))
    }

    fn add_arrivals(&mut self, known: &[Node]) {
        let space = self.lattice.sim.space;
        for spawn in &space.world.layout().spawns {
            let origin = floor_below(space, spawn.origin, 256.0).unwrap_or(spawn.origin);
            self.landmark(origin, Role::Spawn, known);
        }
        for teleporter in space.world.layout().teleporters.iter().filter(|it| it.name.is_none()) {
            self.landmark(exit_footing(teleporter, space), Role::Exit, known);
        }
    }

    fn add_items(&mut self, known: &[Node]) {
        let space = self.lattice.sim.space;
        let places = self.lattice.places.iter().filter(|it| it.medium != Medium::Air);
        let points = Vec::from_iter(places.map(|it| it.origin));
        let (game, reached) = (space.world.game(), Locator::over(points.clone()));
        for spot @ &ItemSpot { kind, origin, .. } in &space.world.layout().items {
            let (role, touch) = (Role::Item { kind, origin }, game.item(kind).touch.moved(origin));
            let touches = |point: &Vec3| touch.overlaps(game.player_box().moved(*point));
            let is_it = |it: &Node| match it.role {
                Role::Item { kind: own, .. } => own == kind && touches(&it.origin),
                _ => false,
            };
            if let Some(node) = self.vacant(known, is_it) {
                self.nodes[node].role = role;
                continue;
            }
            // Beside it will do, if nobody can get onto it.
            let mut beside = reached.nearest(touch.centre(), 12).map(|it| points[it.index()]);
            let on_it = stand_at_item(spot, space, &points, &reached).filter(|&it| {
                !is_harmful(space, it) && crate::is_supported(&self.lattice.sim.body_at(it))
            });
            let covered = on_it.filter(|&it| self.lattice.covers(it));
            if let Some(stand) = covered.or_else(|| beside.find(touches)).or(on_it) {
                self.landmark(stand, role, &[]);
            }
        }
    }

    /// The nearest place from which each button or trigger is touched.
    fn add_posts(&mut self) {
        let space = self.lattice.sim.space;
        let locator = Locator::over(self.lattice.places.iter().map(|it| it.origin).collect());
        for switch in switches(space.world.layout()).iter().filter(|it| !it.is_shot) {
            let works = |origin: Vec3| switch.worked_from(origin, space).is_some();
            let centre = switch.bounds.centre();
            let is_near = |it: &Node| it.origin.distance(centre) < TOUCH_RANGE / 2.0;
            let mut near = locator.nearest(centre, 24).map(|it| it.index());
            if !self.nodes.iter().any(|it| is_near(it) && works(it.origin))
                && self.nodes.len() < MAX_NODES / 2
                && let Some(place) = near.find(|&it| works(self.lattice.places[it].origin))
            {
                self.push(place, Role::Place);
            }
        }
    }

    /// Fits a neural gas to the places that have no node near.
    fn spread_gas(&mut self) {
        self.assign(self.spacing * 0.9);
        let places = &self.lattice.places;
        let is_bare = |&it: &usize| self.owners[it].is_none() && places[it].medium != Medium::Air;
        let bare = Vec::from_iter((0..places.len()).filter(is_bare));
        let share = |&place: &usize| match places[place].medium {
            Medium::Water => STROKE / (2.0 * self.spacing),
            _ => 1.0 - f32::from(places[place].cramped) / 12.0,
        };
        let wanted = bare.iter().map(share).sum::<f32>() * (CELL / self.spacing).powi(2);
        self.spacing *= (wanted / MAX_GAS_NODES).max(1.0).sqrt();
        let points = Vec::from_iter(bare.iter().map(|&it| places[it].origin));
        let arrays = Vec::from_iter(points.iter().map(|it| it.to_array()));
        let (locator, count) = (Locator::over(points), wanted.min(MAX_GAS_NODES) as usize);
        let units =
            if count == 0 { Vec::new() } else { neural_gas(&arrays, count, &mut rng(0, 0)) };
        for unit in units.into_iter().map(Vec3::from) {
            // A unit can settle in a wall or over a pit. It moves to a place near by that has room.
            let misfit = |&it: &usize| {
                let place = self.lattice.places[it];
                (place.origin.distance(unit) + 8.0 * f32::from(place.cramped)) as u32
            };
            let near = locator.nearest(unit, 8).map(|it| bare[it.index()]);
            let Some(place) = near.min_by_key(misfit) else { continue };
            let origin = self.lattice.places[place].origin;
            if self.nodes.iter().all(|it| it.origin.distance(origin) > self.spacing / 2.0) {
                self.push(place, Role::Place);
            }
        }
    }

    fn owns(&self, node: usize, place: usize, reach: f32) -> bool {
        let (places, space) = (&self.lattice.places, self.lattice.sim.space);
        let Some(own) = places.get(self.places[node]) else { return false };
        let (one, other) = (own.origin, places[place].origin);
        own.medium != Medium::Air
            && one.distance(other) <= reach
            && is_walkable(space, other, one)
            && is_walkable(space, one, other)
    }

    fn assign(&mut self, reach: f32) {
        self.owners.resize(self.lattice.places.len(), None);
        let locator = Locator::new(&self.nodes);
        for place in 0..self.owners.len() {
            let (origin, known) = (self.lattice.places[place].origin, self.owners[place]);
            let mut near = locator.nearest(origin, 5).map(|it| it.index());
            self.owners[place] =
                near.find(|&node| known == Some(node) || self.owns(node, place, reach)).or(known);
        }
        for (node, &place) in self.places.iter().enumerate().rev() {
            self.owners.get_mut(place).into_iter().for_each(|owner| *owner = Some(node));
        }
    }

    /// What no node can walk to gets a node of its own, the roomiest places first.
    fn adopt_the_rest(&mut self) {
        let reach = self.spacing * 1.5;
        self.assign(reach);
        let mut rest =
            Vec::from_iter((0..self.owners.len()).filter(|&it| self.owners[it].is_none()));
        rest.sort_by_key(|&it| self.lattice.places[it].cramped);
        let first = self.nodes.len();
        for place in rest {
            self.owners[place] = (first..self.nodes.len()).find(|&it| self.owns(it, place, reach));
            if self.owners[place].is_none() && self.nodes.len() < MAX_NODES * 3 / 4 {
                self.promote(place);
            }
        }
    }
}
