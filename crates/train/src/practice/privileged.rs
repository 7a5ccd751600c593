//! What the critic is told beside the policy's inputs: the other players and the items as they truly are.

use super::reward::control;
use fragmime_arena::Viewer;
use fragmime_bot::strategy::strength;
use fragmime_bot::weapons::{Class, is_heavy};
use fragmime_bot::{Sampled, Terrain};
use fragmime_core::{Effect, Inventory, ItemKind, Observation, Rules, Vec3};
use fragmime_nav::NodeId;

pub(super) type Privileged = [f32; 11 + 6 + 2 * PROSPECTS + TEAMS];
const PROSPECTS: usize = 6;
const TEAMS: usize = PROSPECTS + 2 * SIDE;
const SIDE: usize = 5;

/// When each of the terrain's items is back.
pub(super) struct Timers<'a> {
    terrain: &'a Terrain<'a>,
    due_ms: Vec<u32>,
    majors: Vec<usize>,
}

impl<'a> Timers<'a> {
    pub fn new(terrain: &'a Terrain<'a>, rules: Rules) -> Self {
        let is_major = |&at: &usize| {
            let kind = terrain.sites[at].kind;
            rules.has_item(kind) && rules.game.item(kind).effect.is_major()
        };
        let count = terrain.sites.len();
        Self { terrain, due_ms: vec![0; count], majors: (0..count).filter(is_major).collect() }
    }

    pub fn taken(&mut self, rules: Rules, (kind, origin): (ItemKind, Vec3), now_ms: u32) {
        let node = self.terrain.item_node(kind, origin);
        if let Some(at) = self.terrain.sites.iter().position(|site| Some(site.node) == node) {
            self.due_ms[at] = now_ms + rules.return_ms(kind).unwrap_or(0);
        }
    }

    /// How soon an item could be had, at this cost of the way.
    fn seconds(&self, site: Option<usize>, cost: f32, now_ms: u32) -> f32 {
        let wait_ms = site.map_or(0, |at| self.due_ms[at].saturating_sub(now_ms));
        (cost / self.terrain.game().run_speed()).max(wait_ms as f32 / 1000.0)
    }

    /// The best of what a player could soon have, and could in a while: armour, health and the rest.
    fn prospects(&self, node: NodeId, inventory: &Inventory, now_ms: u32) -> [f32; PROSPECTS] {
        let (game, costs) = (self.terrain.game(), self.terrain.costs_from(node));
        let mut prospects = [0.0f32; PROSPECTS];
        for &at in &self.majors {
            let site = self.terrain.sites[at];
            let sort = match game.item(site.kind).effect {
                Effect::Armour { .. } => 0,
                Effect::Health { .. } => 2,
                _ => 4,
            };
            let seconds = self.seconds(Some(at), costs[site.node.index()], now_ms);
            for (best, scale_s) in prospects[sort..].iter_mut().zip([2.0, 7.0]) {
                *best = best.max(
                    2.0 * control(self.terrain.rules, site.kind, inventory)
                        * fade(seconds, scale_s),
                );
            }
        }
        prospects
    }

    /// The other players are the living ones, with their nodes.
    pub fn privileged(
        &self,
        (seen, sampled): (&Observation, &Sampled),
        [teammates, opponents]: [&[(Viewer, NodeId)]; 2],
    ) -> Privileged {
        let (mut inputs, rules, now_ms) = ([0.0; _], self.terrain.rules, seen.time_ms);
        // With these a goal is credited as it is drawn, and not only through all that happens on the way.
        let objective = sampled.objective;
        let prize = objective.item.map_or(0.0, |kind| 2.0 * control(rules, kind, &seen.inventory));
        let seconds = self.seconds(objective.site, objective.cost, now_ms);
        let [soon, later] = [1.5, 5.0].map(|scale_s| fade(seconds, scale_s));
        let travel = fade(objective.cost, 800.0);
        inputs[..6].copy_from_slice(&[
            prize,
            prize * later,
            prize * soon,
            later,
            travel,
            objective.item.is_some().into(),
        ]);
        inputs[6..][..PROSPECTS].copy_from_slice(&self.prospects(
            sampled.node,
            &seen.inventory,
            now_ms,
        ));

        let distance = |it: &Viewer| it.body.origin.distance(seen.body.origin);
        let (duel, teams) = inputs[6 + PROSPECTS..].split_at_mut(PROSPECTS + 11);
        if let Some((opponent, node)) =
            opponents.iter().min_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0)))
        {
            duel[..PROSPECTS].copy_from_slice(&self.prospects(*node, &opponent.inventory, now_ms));
            duel[PROSPECTS..].copy_from_slice(&of_opponent(rules, seen, opponent));
        }
        // Without these, nothing that is left to a teammate would be worth anything until they had it.
        for (teammate, node) in teammates {
            let prospects = self.prospects(*node, &teammate.inventory, now_ms);
            teams.iter_mut().zip(prospects).for_each(|(best, it)| *best = best.max(it));
        }
        if !teammates.is_empty() || opponents.len() > 1 {
            let sides = [[teammates, opponents], [opponents, teammates]];
            let sides = sides.map(|it| of_side(rules, seen.body.origin, it));
            teams[PROSPECTS..].copy_from_slice(sides.as_flattened());
        }
        inputs
    }
}

fn fade(value: f32, scale: f32) -> f32 {
    1.0 / (1.0 + (value / scale).powi(2))
}

/// Sums over some players: of their strength, and of their nearness to `origin` and to their rivals.
fn of_side(rules: Rules, origin: Vec3, [side, rivals]: [&[(Viewer, NodeId)]; 2]) -> [f32; SIDE] {
    let mut sums = [0.0; SIDE];
    for (player, _) in side {
        let nearness = |to: Vec3| fade(player.body.origin.distance(to), 400.0);
        let contact = rivals.iter().map(|it| nearness(it.0.body.origin)).fold(0.0, f32::max);
        let [armed, endurance] = strength(rules, &player.inventory);
        let near = nearness(origin);
        let values = [armed, endurance, near, near * (armed + endurance), contact];
        sums.iter_mut().zip(values).for_each(|(sum, it)| *sum += it);
    }
    sums
}

fn of_opponent(rules: Rules, seen: &Observation, opponent: &Viewer) -> [f32; 11] {
    let (inventory, toward) =
        (opponent.inventory, (opponent.body.origin - seen.body.origin).normalize_or_zero());
    let loaded = || {
        rules
            .game
            .weapon_ids()
            .filter(|&it| inventory.can_fire(rules, it))
            .map(|it| rules.game.weapon(it))
    };
    let has = |class| f32::from(loaded().any(|it| Class::of(it) == class));
    let (facing, faced) = (seen.view.forward().dot(toward), -opponent.view.forward().dot(toward));
    [
        1.0,
        3.0 / (1.0 + opponent.body.origin.distance(seen.body.origin) / 400.0),
        toward.z * 2.0,
        facing,
        faced,
        faced.max(0.0).powi(64) * 2.0,
        (inventory.endurance().max(10.0) / 150.0).ln() * 1.5,
        50.0 / inventory.endurance().max(20.0),
        has(Class::Rocket),
        has(Class::Beam),
        loaded().any(is_heavy).into(),
    ]
}
