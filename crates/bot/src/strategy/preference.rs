//! What may make a goal attractive. How much each thing does is learned from people's errands.

use super::goals::Purpose;
use super::needs::{is_armed, need};
use super::{Goals, States};
use crate::memory::Moment;
use crate::tactics::Prospect;
use crate::terrain::Terrain;
use fragmime_core::{Game, Inventory, ItemKind, Vec2};
use fragmime_learn::Logit;
use fragmime_nav::NodeId;

type Features = Vec<(u32, f32)>;

/// A run of features with one purpose.
#[derive(Clone, Copy)]
enum Block {
    Goal,
    GoalInState,
    GoalFromHaunt,
    KindInState,
    Need,
    Supply,
    Travel,
    Heading,
    Prospect,
    Waiting,
    Opponent,
}

const BLOCKS: usize = Block::Opponent as usize + 1;
const TRAVEL_FEATURES: usize = 7;
const PROSPECTS: usize = 6;
const OPPONENT_FEATURES: usize = 4;
/// In sight, lately noticed, or long unheard of.
const CONTACTS: usize = 3;
const SUPPLY_HORIZON_MS: u32 = 5000;
const SUPPLY_SCALE: f32 = 700.0;
const FARTHEST_SUPPLY: f32 = 6000.0;

pub(crate) struct Preference<'a> {
    game: Game,
    states: &'a States,
    goals: &'a Goals,
    /// Each block's size and the penalty on its weights: the finer a block, the more evidence it needs.
    blocks: [(usize, f32); BLOCKS],
}

/// A goal that could be chosen now.
pub(crate) struct Candidate {
    pub goal: usize,
    pub node: NodeId,
    pub features: Features,
}

impl<'a> Preference<'a> {
    pub fn new(game: Game, states: &'a States, goals: &'a Goals) -> Self {
        let (count, kinds) = (goals.all.len(), game.items().len());
        let blocks = [
            (count, 0.3),
            (states.len() * count, 2.0),
            (goals.haunts * count, 1.5),
            (states.len() * kinds, 1.0),
            (kinds, 0.3),
            (kinds, 0.5),
            (TRAVEL_FEATURES, 0.05),
            (2, 0.1),
            (PROSPECTS * 2, 0.2),
            (2, 0.3),
            (CONTACTS * OPPONENT_FEATURES, 0.3),
        ];
        Self { game, states, goals, blocks }
    }

    pub fn penalties(&self) -> Vec<f32> {
        self.blocks.iter().flat_map(|&(size, penalty)| std::iter::repeat_n(penalty, size)).collect()
    }

    fn feature(&self, block: Block, index: usize, value: f32) -> (u32, f32) {
        let first: usize = self.blocks[..block as usize].iter().map(|block| block.0).sum();
        ((first + index) as u32, value)
    }

    /// The part of the preference that depends only on the state and the place: a well at every goal,
    /// as deep as it is wanted, on a slope down toward what the player lacks.
    pub fn potential(
        &self,
        logit: &Logit,
        state: usize,
        inventory: &Inventory,
        node: NodeId,
        terrain: &Terrain,
    ) -> f32 {
        let (rules, costs) =
            (terrain.rules, terrain.router.reach_from(node, &terrain.edge_costs).cost);
        let lack = |block, kind: ItemKind, scale: f32| {
            self.feature(block, usize::from(kind.0), need(rules, inventory, kind) * scale)
        };
        let well = |(goal, place): (usize, NodeId)| {
            let seconds = Some(costs[place.index()] / self.game.run_speed())
                .filter(|cost| cost.is_finite())?;
            let item = self.goals.item(goal, terrain.graph);
            let mut features = self.lasting_features(state, goal, seconds, terrain);
            features.extend(item.map(|kind| lack(Block::Need, kind, 1.0)));
            item.is_none_or(|kind| inventory.can_take(rules, kind))
                .then(|| logit.utility(&features).exp())
        };
        let slope = |kind: ItemKind| {
            let sources = terrain.sites.iter().filter(|site| site.kind == kind);
            let distance =
                sources.map(|site| costs[site.node.index()]).fold(FARTHEST_SUPPLY, f32::min);
            lack(Block::Supply, kind, distance / SUPPLY_SCALE)
        };
        let kinds = self.game.item_kinds();
        let slopes: Features =
            kinds.filter(|&kind| inventory.can_take(rules, kind)).map(slope).collect();
        logit.utility(&slopes) - self.goals.places().filter_map(well).sum::<f32>().max(1e-12).ln()
    }

    fn lasting_features(
        &self,
        state: usize,
        goal: usize,
        seconds: f32,
        terrain: &Terrain,
    ) -> Features {
        let mut features = vec![
            self.feature(Block::Goal, goal, 1.0),
            self.feature(Block::GoalInState, state * self.goals.all.len() + goal, 1.0),
        ];
        let is_haunt = goal < self.goals.haunts;
        let travel = [seconds / 2.0, seconds.ln_1p(), f32::from(is_haunt)];
        features.extend(travel.into_iter().enumerate().map(|(index, value)| {
            self.feature(Block::Travel, index + 3 * usize::from(is_haunt), value)
        }));
        if let Some(kind) = self.goals.item(goal, terrain.graph) {
            features.push(self.feature(
                Block::KindInState,
                state * self.game.items().len() + usize::from(kind.0),
                1.0,
            ));
        }
        features
    }

    /// Every goal that can be reached and, if it is an item, taken.
    pub fn candidates(&self, now: Moment) -> Vec<Candidate> {
        let pack = now.memory.pack().map(|pack| {
            (
                self.goals.all.len() - 1,
                now.terrain.locate(pack.origin + fragmime_core::Vec3::Z * 25.0),
            )
        });
        let state = self.states.of(now.terrain.rules, &now.seen.inventory);
        let mut candidates: Vec<_> = self
            .goals
            .places()
            .chain(pack)
            .filter_map(|(goal, node)| self.candidate(now, state, goal, node))
            .collect();
        self.add_supply_features(now, &mut candidates);
        candidates
    }

    /// A far item is reached in several errands, so each goal is also judged by how much nearer it is to what the player lacks.
    fn add_supply_features(&self, now: Moment, candidates: &mut [Candidate]) {
        let Moment { seen, memory, terrain } = now;
        let mut sources = vec![Vec::new(); self.game.items().len()];
        for (index, site) in terrain.sites.iter().enumerate() {
            let is_expected = !matches!(
                memory.items.prospect(index, seen.time_ms + SUPPLY_HORIZON_MS),
                Prospect::Wait(_) | Prospect::Missing
            );
            if is_expected && seen.inventory.can_take(terrain.rules, site.kind) {
                sources[usize::from(site.kind.0)].push(site.node);
            }
        }
        for (kind, nodes) in sources.iter().enumerate().filter(|(_, nodes)| !nodes.is_empty()) {
            let lack = need(terrain.rules, &seen.inventory, ItemKind(kind as u8));
            let distance = |from: NodeId| {
                nodes
                    .iter()
                    .map(|node| terrain.outlook(from).reach.cost[node.index()])
                    .fold(FARTHEST_SUPPLY, f32::min)
            };
            let present = distance(memory.node);
            for candidate in candidates.iter_mut().filter(|_| lack > 0.05) {
                let approach = lack * ((present - distance(candidate.node)) / SUPPLY_SCALE).tanh();
                candidate.features.push(self.feature(Block::Supply, kind, approach));
            }
        }
    }

    fn candidate(&self, now: Moment, state: usize, goal: usize, node: NodeId) -> Option<Candidate> {
        let Moment { seen, memory, terrain } = now;
        let haunt = self.goals.haunt_at(memory.node);
        let node = if goal == haunt { memory.node } else { node };
        let seconds =
            Some(terrain.outlook(memory.node).reach.cost[node.index()] / self.game.run_speed())
                .filter(|cost| cost.is_finite())?;
        let arrival_ms = seen.time_ms + (seconds * 1000.0) as u32;
        let mut features = self.lasting_features(state, goal, seconds, terrain);
        features.push(self.feature(Block::GoalFromHaunt, haunt * self.goals.all.len() + goal, 1.0));
        if goal == haunt {
            features.push(self.feature(Block::Travel, TRAVEL_FEATURES - 1, 1.0));
            features.push(self.feature(
                Block::Heading,
                1,
                seen.body.speed() / self.game.run_speed(),
            ));
        } else {
            features.push(self.feature(
                Block::Heading,
                0,
                first_heading(now, node).dot(seen.body.velocity.truncate()) / self.game.run_speed(),
            ));
        }
        match self.goals.all[goal].purpose {
            Purpose::Item(_) => {
                let site = terrain.sites.iter().position(|site| site.node == node)?;
                let kind = terrain.sites[site].kind;
                if !seen.inventory.can_take(terrain.rules, kind) {
                    return None;
                }
                features.push(self.feature(
                    Block::Need,
                    usize::from(kind.0),
                    need(terrain.rules, &seen.inventory, kind),
                ));
                let prospect = prospect_class(memory.items.prospect(site, arrival_ms));
                features.push(self.feature(Block::Prospect, prospect * 2, 1.0));
                features.push(self.feature(
                    Block::Prospect,
                    prospect * 2 + 1,
                    f32::from(self.game.item(kind).effect.is_major()),
                ));
            }
            Purpose::Haunt(_) => features.extend(self.waiting_features(now, node, arrival_ms)),
            Purpose::Pack => {}
        }
        features.extend(self.opponent_features(now, node));
        Some(Candidate { goal, node, features })
    }

    /// How near the haunt is to a major item that is about to return, and to one that should be there.
    fn waiting_features(&self, now: Moment, node: NodeId, arrival_ms: u32) -> [(u32, f32); 2] {
        let mut nearness = [0.0f32; 2];
        for (index, site) in now.terrain.sites.iter().enumerate() {
            if !self.game.item(site.kind).effect.is_major()
                || !now.seen.inventory.can_take(now.terrain.rules, site.kind)
            {
                continue;
            }
            let which = match now.memory.items.prospect(index, arrival_ms) {
                Prospect::Wait(seconds) if seconds < 7.0 => 0,
                Prospect::There | Prospect::Returned(_) => 1,
                _ => continue,
            };
            nearness[which] = nearness[which]
                .max((-now.terrain.outlook(node).reach.cost[site.node.index()] / 600.0).exp());
        }
        [0, 1].map(|which| self.feature(Block::Waiting, which, nearness[which]))
    }

    /// Chasing and retreating are going nearer or farther; an ambush is a place with a view of the opponent's way.
    fn opponent_features(&self, now: Moment, node: NodeId) -> Features {
        let Moment { seen, memory, terrain } = now;
        let Some(belief) = &memory.belief else { return Vec::new() };
        let theirs = terrain.outlook(belief.likeliest());
        let distance = |node: NodeId| {
            terrain
                .graph
                .origin(node)
                .distance(terrain.graph.origin(belief.likeliest()))
                .midpoint(theirs.reach.cost[node.index()].min(3000.0))
        };
        let approach = ((distance(memory.node) - distance(node)) / 500.0).tanh();
        let armed = is_armed(terrain.rules, &seen.inventory);
        let strength = (seen.inventory.endurance().max(20.0) / 150.0).ln() + f32::from(armed) - 0.5;
        let contact = if memory.sightings.in_contact() {
            0
        } else {
            1 + usize::from(belief.age_s(seen.time_ms) > 3.0)
        };
        let exposed = f32::from(theirs.visible[node.index()]);
        let values = [approach, approach * strength, exposed, exposed * strength];
        values
            .into_iter()
            .enumerate()
            .map(|(index, value)| {
                self.feature(Block::Opponent, contact * OPPONENT_FEATURES + index, value)
            })
            .collect()
    }
}

/// The direction in which the way to `node` sets off.
fn first_heading(now: Moment, node: NodeId) -> Vec2 {
    let (graph, reach) = (now.terrain.graph, &now.terrain.outlook(now.memory.node).reach);
    let early = reach
        .path_back(node, graph)
        .map(|edge| &graph.edges[edge])
        .find(|edge| reach.cost[edge.from.index()] < 150.0);
    early.map_or(Vec2::ZERO, |edge| {
        (edge.entrance(graph) - now.seen.body.origin).truncate().normalize_or_zero()
    })
}

fn prospect_class(prospect: Prospect) -> usize {
    match prospect {
        Prospect::Unknown => 0,
        Prospect::There => 1,
        Prospect::Returned(_) => 2,
        Prospect::Wait(seconds) if seconds < 2.0 => 3,
        Prospect::Wait(_) => 4,
        Prospect::Missing => 5,
    }
}
