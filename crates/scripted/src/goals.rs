//! Which item to go for.

use super::routes::Routes;
use super::style::Style;
use fragmime_core::{AmmoId, Effect, Inventory, ItemKind, Observation, Rules, Vec3, WeaponId};
use fragmime_nav::NodeId;
use fragmime_world::World;

const RETHINK_MS: u32 = 200;
/// The present goal counts for this much more, against dithering.
const PERSISTENCE: f32 = 1.3;
/// One with a circuit leaves it for no longer than this, unless in need.
const DETOUR_MS: u32 = 500;
/// An item that was found missing is expected back after this share of its time away.
const EXPECTED_ABSENCE: f32 = 0.5;
/// The time on top of its travel that a goal is given before it is put aside for as long.
const PATIENCE_MS: u32 = 12_000;
/// One that has been in one place for too long goes at least this far.
const ELSEWHERE_MS: u32 = 2000;

/// How often one with a circuit leaves it to look in on the place that it has not seen for longest.
const EXCURSION_MS: u32 = 25_000;

// What things are worth.
const NEED: f32 = 4.0;
const STATION: f32 = 0.2;
const IDLE_VISIT: f32 = 0.02;

pub(super) struct Goals<'a> {
    world: &'a World,
    rules: Rules,
    style: &'static Style,
    spots: Vec<Memory>,
    /// Spots, and the one of them that is next.
    circuit: Vec<usize>,
    station: usize,
    /// A spot to visit before the next station, and when the next one is due.
    excursion: Option<usize>,
    excursion_ms: u32,
    goal: Option<usize>,
    give_up_ms: u32,
    rethink_ms: u32,
}

#[derive(Clone, Copy, Default)]
struct Memory {
    back_ms: u32,
    visited_ms: u32,
    shunned_until_ms: u32,
}

impl<'a> Goals<'a> {
    pub fn new(world: &'a World, rules: Rules, style: &'static Style, routes: &Routes) -> Self {
        let spots = vec![Memory::default(); routes.spots.len()];
        let circuit = circuit(world, style, routes);
        Self {
            world,
            rules,
            style,
            spots,
            circuit,
            station: 0,
            excursion: None,
            excursion_ms: EXCURSION_MS,
            goal: None,
            give_up_ms: 0,
            rethink_ms: 0,
        }
    }

    /// One of the routes' spots.
    pub fn choose(
        &mut self,
        seen: &Observation,
        routes: &Routes,
        node: Option<NodeId>,
        is_loitering: bool,
    ) -> Option<usize> {
        self.remember(seen, routes);
        let Some(node) = node.filter(|_| seen.time_ms >= self.rethink_ms) else { return self.goal };
        self.rethink_ms = seen.time_ms + RETHINK_MS;
        let to_node_ms = routes.run_ms(seen.body.origin, node);
        let travel_ms = |spot: usize| {
            routes
                .remaining_ms(spot, node)
                .map(|ms| ms + to_node_ms)
                .filter(|_| self.spots[spot].shunned_until_ms <= seen.time_ms)
        };
        if self.circuit.get(self.station).is_some_and(|&spot| travel_ms(spot).is_none()) {
            self.station = (self.station + 1) % self.circuit.len();
        }
        let options = (0..self.spots.len()).filter_map(|spot| Some((spot, travel_ms(spot)?)));
        if seen.time_ms >= self.excursion_ms && !self.circuit.is_empty() {
            self.excursion =
                options.clone().map(|it| it.0).min_by_key(|&it| self.spots[it].visited_ms);
            self.excursion_ms = seen.time_ms + EXCURSION_MS;
        }
        let is_far =
            |it: &(usize, u32)| it.1 > ELSEWHERE_MS || self.goal == Some(it.0) && it.1 > DETOUR_MS;
        let must_leave = is_loitering && options.clone().any(|it| is_far(&it));
        let options = options.filter(|it| !must_leave || is_far(it));
        let scored = options.map(|(spot, ms)| (self.appeal(seen, spot, ms), spot, ms));
        let (_, spot, travel_ms) = scored.max_by(|one, other| one.0.total_cmp(&other.0))?;
        if self.goal.replace(spot) != Some(spot) || seen.relocated {
            self.give_up_ms = seen.time_ms + travel_ms + PATIENCE_MS;
        }
        self.goal
    }

    fn remember(&mut self, seen: &Observation, routes: &Routes) {
        let (game, now_ms) = (self.rules.game, seen.time_ms);
        let absence_ms = |kind| self.rules.return_ms(kind).unwrap_or(u32::MAX);
        for item in &seen.items {
            let Some(memory) = item.spot.and_then(|spot| self.spots.get_mut(spot)) else {
                continue;
            };
            if item.present {
                memory.back_ms = 0;
            } else if memory.back_ms <= now_ms {
                let away_ms = (absence_ms(item.kind) as f32 * EXPECTED_ABSENCE).max(5000.0);
                memory.back_ms = now_ms.saturating_add(away_ms as u32);
            }
        }
        // A little inside its reach, so that the pickup is certain.
        let body = game.player_box().moved(seen.body.origin).grown(Vec3::splat(-2.0));
        for (spot, place) in routes.spots.iter().map(|it| it.point).enumerate() {
            let item = self.world.layout().items.get(spot);
            let lookout = game.player_box().moved(place);
            if !item.map_or(lookout, |it| game.item(it.kind).touch.moved(it.origin)).overlaps(body)
            {
                continue;
            }
            let memory = &mut self.spots[spot];
            memory.visited_ms = now_ms;
            self.excursion.take_if(|excursion| *excursion == spot);
            if let Some(item) = item.filter(|_| memory.back_ms <= now_ms) {
                memory.back_ms = now_ms.saturating_add(absence_ms(item.kind).max(1000));
            }
            if let Some(station) = self.circuit.iter().position(|&station| station == spot) {
                self.station = (station + 1) % self.circuit.len();
            }
            if self.goal == Some(spot) {
                (self.rethink_ms, self.give_up_ms) = (now_ms, now_ms + PATIENCE_MS);
            }
        }
        if let Some(goal) = self.goal.take_if(|_| now_ms > self.give_up_ms) {
            let memory = &mut self.spots[goal];
            (memory.visited_ms, memory.shunned_until_ms) = (now_ms, now_ms + PATIENCE_MS);
            self.excursion = None;
        }
    }

    fn appeal(&self, seen: &Observation, spot: usize, travel_ms: u32) -> f32 {
        let (memory, item) = (self.spots[spot], self.world.layout().items.get(spot));
        let is_there = memory.back_ms <= seen.time_ms + travel_ms / 2;
        let mut worth =
            item.filter(|_| is_there).map_or(0.0, |it| self.worth(&seen.inventory, it.kind));
        let is_near = travel_ms < DETOUR_MS * if self.goal == Some(spot) { 2 } else { 1 };
        if !self.circuit.is_empty() && worth < NEED && !is_near {
            worth = 0.0;
        }
        // With nothing to want, it looks in on the places that it has not seen for longest.
        let unseen = (seen.time_ms.saturating_sub(memory.visited_ms) as f32 / 60_000.0).min(1.0);
        let mut appeal = (worth + IDLE_VISIT * unseen) / (1.0 + travel_ms as f32 / 1000.0);
        if self.excursion.or(self.circuit.get(self.station).copied()) == Some(spot) {
            appeal = appeal.max(STATION);
        }
        appeal * if self.goal == Some(spot) { PERSISTENCE } else { 1.0 }
    }

    fn worth(&self, inventory: &Inventory, kind: ItemKind) -> f32 {
        let game = self.rules.game;
        let ammo_worth = |ammo: AmmoId| {
            let uses = |weapon: &WeaponId| game.weapon(*weapon).ammo.is_some_and(|it| it.0 == ammo);
            let owned = game.weapon_ids().filter(|&weapon| inventory.weapons.contains(weapon));
            let worth = |weapon: WeaponId| {
                let lasts_ms = u32::from(inventory.ammo(ammo)) * game.weapon(weapon).refire_ms;
                self.weapon_worth(weapon) * if lasts_ms < 1000 { 1.0 } else { 0.15 }
            };
            owned.filter(uses).map(worth).fold(0.0, f32::max)
        };
        match game.item(kind).effect {
            _ if !inventory.can_take(self.rules, kind) => 0.0,
            Effect::Weapon { .. } | Effect::Ammo { .. } if !self.rules.uses_ammo() => 0.0,
            Effect::Weapon { weapon, .. } if !inventory.weapons.contains(weapon) => {
                self.weapon_worth(weapon)
            }
            Effect::Weapon { weapon, .. } => {
                game.weapon(weapon).ammo.map_or(0.0, |it| ammo_worth(it.0))
            }
            Effect::Ammo { ammo, .. } => ammo_worth(ammo),
            Effect::Armour { points, share } => {
                let (points, share) =
                    inventory.armour_with(game, points, share).unwrap_or_default();
                (f32::from(points) * share - f32::from(inventory.armour) * inventory.armour_share)
                    / 50.0
            }
            Effect::Health { points, limit } => {
                f32::from(points.min(limit - inventory.health)) / 45.0
            }
            Effect::Shard { points, .. } => f32::from(points) / 45.0,
            _ => 1.0,
        }
    }

    fn weapon_worth(&self, weapon: WeaponId) -> f32 {
        match self.style.weapons_in(self.rules.game).position(|liked| liked == weapon) {
            Some(0) => NEED,
            Some(1) if self.style.picks_by_range => NEED,
            _ => 0.5,
        }
    }
}

/// One spot for each of the style's items that the map has, each nearest to those before it.
fn circuit(world: &World, style: &Style, routes: &Routes) -> Vec<usize> {
    let items = &world.layout().items;

    let mut circuit: Vec<usize> = Vec::new();
    for &name in style.circuit {
        let round_trips_ms = |spot: usize| -> Option<u32> {
            let others = circuit.iter().chain([&spot]);
            others
                .map(|&other| {
                    Some(routes.between_ms(spot, other)? + routes.between_ms(other, spot)?)
                })
                .sum()
        };
        let spots =
            (0..items.len()).filter(|&spot| world.game().item(items[spot].kind).name == name);
        let spots = spots.filter(|&spot| routes.remaining_ms(spot, routes.map.hub).is_some());
        let nearest = spots.filter_map(|spot| Some((round_trips_ms(spot)?, spot))).min();
        circuit.extend(nearest.map(|(_, spot)| spot));
    }
    // One place is no circuit, nor are two side by side.
    let is_apart = |&it: &usize| routes.between_ms(circuit[0], it) > Some(2 * DETOUR_MS);
    if circuit.iter().any(is_apart) { circuit } else { Vec::new() }
}
