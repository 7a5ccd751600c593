//! What may make a goal attractive, in terms that mean the same on every map.
//!
//! A conditional logit weighs these features. Those that depend only on the game state and the goal
//! give the depths of that state's field; the rest deepen or fill its wells as the situation asks.

use super::goals::{Goal, Goals, Trip};
use super::needs::{need, strength};
use super::situation::Situation;
use crate::memory::Moment;
use crate::tactics::Prospect;
use crate::terrain::Terrain;
use crate::weapons::{SLOTS, slot};
use fragmime_core::{Effect, Game, Inventory, ItemKind, Powerup, Vec3};
use fragmime_learn::Logit;
use fragmime_nav::{Field, NodeId};

/// A player who gets no farther than this is staying put.
pub const STAYING: f32 = 160.0;
/// An item that is due later than this after the player gets there is not waited for.
pub(super) const LONGEST_WAIT_S: f32 = 5.0;
/// The unit of the cost of travel.
pub(super) const FAR: f32 = 1000.0;
/// A field is never flatter than this for each `FAR`, or it would have one well.
const LEAST_SLOPE: f32 = 1.0;
/// An item at this cost from a goal half counts as being near it.
const SUPPLY_REACH: f32 = 600.0;

const ITEM_CLASSES: usize = 10 + 2 * SLOTS;
const HOTSPOT: usize = ITEM_CLASSES;
const STAY: usize = ITEM_CLASSES + 1;
const CLASSES: usize = ITEM_CLASSES + 2;
/// Major items, other items, hotspots and staying.
const SORTS: usize = 4;

/// A run of features with one purpose.
#[derive(Clone, Copy)]
pub(super) enum Block {
    Class,
    Popularity,
    Supply,
    Cost,
    Travel,
    Prospect,
    Waiting,
    Opponent,
    Teammate,
    Timing,
    Support,
}

/// Each block's rows and columns, and the penalty on its weights: the finer, the more evidence it needs.
const BLOCKS: [(usize, usize, f32); 11] = [
    (CLASSES, 4, 1.0),
    (SORTS, 3, 1.0),
    (ITEM_CLASSES, 1, 1.0),
    (1, 1, 0.1),
    (SORTS, 3, 0.3),
    (6, 3, 0.5),
    (SORTS, 2, 0.5),
    (3, 12, 0.5),
    (SORTS, 7, 0.5),
    (1, 6, 0.5),
    (2, 4, 0.5),
];

const fn start(block: usize) -> usize {
    if block == 0 { 0 } else { start(block - 1) + BLOCKS[block - 1].0 * BLOCKS[block - 1].1 }
}

pub const PREFERENCE_FEATURES: usize = start(BLOCKS.len());

pub fn penalties() -> Vec<f32> {
    BLOCKS.iter().flat_map(|&(rows, columns, it)| std::iter::repeat_n(it, rows * columns)).collect()
}

/// A goal that could be chosen now.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub goal: Goal,
    pub node: NodeId,
    pub item: Option<ItemKind>,
    pub features: Vec<(u32, f32)>,
    pub(super) sort: usize,
}

impl Candidate {
    pub(super) fn add<const N: usize>(&mut self, block: Block, row: usize, values: [f32; N]) {
        const STARTS: [usize; BLOCKS.len()] = {
            let (mut starts, mut block) = ([0; BLOCKS.len()], 0);
            while block < BLOCKS.len() {
                starts[block] = start(block);
                block += 1;
            }
            starts
        };
        debug_assert!(row < BLOCKS[block as usize].0 && N == BLOCKS[block as usize].1);
        let first = (STARTS[block as usize] + row * N) as u32;
        self.features.extend((first..).zip(values).filter(|it| it.1 != 0.0));
    }
}

/// Items of both games, by what they do.
fn class(game: Game, kind: ItemKind) -> usize {
    match game.item(kind).effect {
        Effect::Armour { share, .. } => usize::from(share > 0.45) + usize::from(share > 0.7),
        Effect::Shard { .. } | Effect::Pouch { .. } => 3,
        Effect::Health { points: 100.., .. } => 4,
        Effect::Health { .. } | Effect::Vigour { .. } => 5,
        Effect::Powerup(Powerup::Damage) => 6,
        Effect::Powerup(powerup) => 7 + usize::from(!powerup.is_decisive()),
        Effect::Pack | Effect::Dropped { .. } => 9,
        Effect::Weapon { weapon, .. } => 10 + slot(game, weapon),
        Effect::Ammo { ammo, .. } => {
            let users =
                game.weapon_ids().filter(|&it| game.weapon(it).ammo.is_some_and(|it| it.0 == ammo));
            10 + SLOTS
                + users.map(|it| slot(game, it)).filter(|&it| it < SLOTS - 1).max().unwrap_or(0)
        }
    }
}

/// A player in one game state, on one map.
struct Chooser<'a> {
    terrain: &'a Terrain<'a>,
    goals: &'a Goals,
    inventory: &'a Inventory,
    state: usize,
    /// Whether they are armed, and their endurance on a log scale.
    strength: [f32; 2],
    /// The node, class and need of each major item that they could take and may find.
    supplies: Vec<(NodeId, usize, f32)>,
}

impl<'a> Chooser<'a> {
    fn new(
        terrain: &'a Terrain,
        goals: &'a Goals,
        inventory: &'a Inventory,
        state: usize,
        is_expected: impl Fn(usize) -> bool,
    ) -> Self {
        let (rules, game) = (terrain.rules, terrain.game());
        let strength = strength(rules, inventory);
        let mut chooser = Self { terrain, goals, inventory, state, strength, supplies: Vec::new() };
        let majors =
            chooser.takeable().filter(|&at| game.item(terrain.sites[at].kind).effect.is_major());
        let supplies = majors.filter(|&at| is_expected(at)).map(|at| terrain.sites[at]);
        let supplies =
            supplies.map(|it| (it.node, class(game, it.kind), need(rules, inventory, it.kind)));
        chooser.supplies = supplies.filter(|it| it.2 > 0.05).collect();
        chooser
    }

    /// Rows of the terrain's sites.
    fn takeable(&self) -> impl Iterator<Item = usize> {
        let (rules, sites) = (self.terrain.rules, &self.terrain.sites);
        (0..sites.len()).filter(move |&at| {
            rules.has_item(sites[at].kind) && self.inventory.can_take(rules, sites[at].kind)
        })
    }

    /// The goals that have a fixed place, each with its site if it is an item.
    fn places(&self) -> impl Iterator<Item = (Goal, NodeId, Option<usize>)> {
        let hotspots =
            (0..).zip(&self.goals.hotspots).map(|(at, &node)| (Goal::Hotspot(at), node, None));
        let items = self.takeable().map(|at| (self.terrain.sites[at].node, at));
        hotspots.chain(items.map(|(node, at)| (Goal::Item(node), node, Some(at))))
    }

    /// With the features of the state's field. `own` is a trip that the counts are taken without.
    fn candidate(
        &self,
        (goal, node, item): (Goal, NodeId, Option<ItemKind>),
        region: Option<usize>,
        own: Option<&Trip>,
    ) -> Candidate {
        let (rules, game) = (self.terrain.rules, self.terrain.game());
        let (class, sort) = match (item, goal) {
            (Some(kind), _) => (class(game, kind), usize::from(!game.item(kind).effect.is_major())),
            (None, Goal::Stay) => (STAY, 3),
            (None, _) => (HOTSPOT, 2),
        };
        let mut it = Candidate { goal, node, item, features: Vec::with_capacity(32), sort };
        let lack = item.map_or(0.0, |kind| need(rules, self.inventory, kind));
        it.add(Block::Class, class, [1.0, lack, self.strength[0], self.strength[1]]);

        let seen = self.goals.popularity(goal, self.state, region);
        let without = |count: f32, is_counted: &dyn Fn(&Trip) -> bool| {
            let own = own.filter(|trip| trip.goal == goal && is_counted(trip));
            (count - own.map_or(0.0, |trip| trip.weight)).max(0.0)
        };
        let all = without(seen.all, &|_| true);
        let in_state = without(seen.in_state, &|trip| trip.state == Some(self.state));
        let from_region =
            without(seen.from_region, &|trip| trip.from.map(|it| self.goals.region(it)) == region);
        let share = self.goals.states.shares[self.state];
        // Staying and packs are no places, and their totals would only tell the size of the data.
        let is_place = f32::from(matches!(goal, Goal::Hotspot(_) | Goal::Item(_)));
        let lift = ((in_state + 1.0) / (all * share + 1.0)).ln();
        let usual = self.goals.usual_count();
        let all = is_place * ((all + 1.0) / (usual + 1.0)).ln();
        it.add(Block::Popularity, sort, [all, lift, from_region.ln_1p()]);

        // A far item is reached in several trips, so a goal also counts by what it is near to.
        let costs = &self.terrain.outlook(node).costs;
        for &(supply, class, lack) in self.supplies.iter().filter(|it| it.0 != node) {
            let nearness = 1.0 / (1.0 + (costs[supply.index()] / SUPPLY_REACH).powi(2));
            it.add(Block::Supply, class, [if nearness > 0.05 { lack * nearness } else { 0.0 }]);
        }
        it
    }
}

/// Every goal that can be reached and, if it is an item, taken.
///
/// In training `own` is the trip to be explained, which must not vouch for itself.
pub fn candidates(now: Moment, goals: &Goals, own: Option<&Trip>) -> Vec<Candidate> {
    let Moment { seen, memory, terrain } = now;
    let (here, state) = (memory.node, goals.states.of(terrain.rules, &seen.inventory));
    let costs = &terrain.outlook(here).costs;
    let prospect = |site: usize, node: NodeId| {
        let travel_s = costs[node.index()].min(1e5) / terrain.game().run_speed();
        memory.items.prospect(site, seen.time_ms + (travel_s * 1000.0) as u32)
    };
    let is_expected = |site: usize| match prospect(site, terrain.sites[site].node) {
        Prospect::Wait(seconds) => seconds < 3.0,
        prospect => prospect != Prospect::Missing,
    };
    let chooser = Chooser::new(terrain, goals, &seen.inventory, state, is_expected);
    let situation = Situation::new(now, chooser.strength.iter().sum());
    let is_open = |&(_, node, site): &(Goal, NodeId, Option<usize>)| {
        costs[node.index()].is_finite() && (site.is_some() || costs[node.index()] > STAYING)
    };
    let places = chooser.places().filter(is_open);
    let places =
        places.map(|(goal, node, site)| (goal, node, site.map(|it| terrain.sites[it].kind), site));
    let pack = memory.pack().map(|pack| (terrain.locate(pack.origin + Vec3::Z * 25.0), pack.kind));
    let pack = pack.filter(|it| costs[it.0.index()].is_finite());
    let pack = pack.map(|(node, kind)| (Goal::Pack, node, Some(kind), None));
    let candidate = |(goal, node, item, site): (Goal, NodeId, Option<ItemKind>, Option<usize>)| {
        let mut it = chooser.candidate((goal, node, item), Some(goals.region(here)), own);
        situation.describe(&mut it, site.map(|site| (site, prospect(site, node))));
        it
    };
    places.chain(pack).chain([(Goal::Stay, here, None, None)]).map(candidate).collect()
}

/// How much potential a unit of route cost is worth.
pub(super) fn slope(preference: &Logit) -> f32 {
    (-preference.weight(start(Block::Cost as usize))).max(LEAST_SLOPE) / FAR
}

/// The field of wells at these nodes and depths: from each node, the least of the climb to a well less its depth.
/// Its costs are the potential over the slope, counted from the bottom of the deepest well.
pub(super) fn field(
    terrain: &Terrain,
    wells: &[(NodeId, f32)],
    slope: f32,
    edge_costs: &[f32],
) -> Field {
    let deepest = wells.iter().map(|it| it.1).fold(f32::MIN, f32::max);
    let sources = wells.iter().map(|&(node, depth)| (node, (deepest - depth) / slope));
    terrain.router.field_to_any(sources, edge_costs)
}

/// The potential of each node for a typical player in one state, who knows nothing else.
pub(crate) fn state_field(
    terrain: &Terrain,
    goals: &Goals,
    preference: &Logit,
    state: usize,
) -> Vec<f32> {
    let inventory = goals.states.typical(terrain.game(), state);
    let chooser = Chooser::new(terrain, goals, &inventory, state, |_| true);
    let well = |(goal, node, site): (Goal, NodeId, Option<usize>)| {
        let candidate =
            chooser.candidate((goal, node, site.map(|it| terrain.sites[it].kind)), None, None);
        (node, preference.utility(&candidate.features))
    };
    let slope = slope(preference);
    let costs =
        field(terrain, &Vec::from_iter(chooser.places().map(well)), slope, &terrain.edge_costs)
            .cost;
    let highest = costs.iter().copied().filter(|cost| cost.is_finite()).fold(0.0, f32::max);
    costs.iter().map(|cost| cost.min(highest) * slope).collect()
}
