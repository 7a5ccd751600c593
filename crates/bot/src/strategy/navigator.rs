//! Plays the strategy: lays out the field, has the follower descend it, and notices when it is time for another.

use super::gates::bid_shot;
use super::pheromones::Pheromones;
use super::preference::{self, Candidate, LONGEST_WAIT_S, PREFERENCE_FEATURES, candidates};
use super::{Goal, Goals, Purpose};
use crate::config::Layer;
use crate::memory::Moment;
use crate::model::Stage;
use crate::policy::DECISION_S;
use crate::proposal::{Bidder, Proposal};
use crate::tactics::Prospect;
use crate::terrain::Terrain;
use crate::thoughts::{Opportunity, Thoughts};
use fragmime_core::{Aabb, ItemKind, Vec3};
use fragmime_learn::{Logit, Rng, softmax};
use fragmime_nav::{Destination, Edge, Field, Follower, NodeId, Situation};
use rand_distr::{Distribution, Gumbel};

const STAY_MS: u32 = 1300;
/// A goal that it got stuck at is left alone for this long.
const SHUN_MS: u32 = 20_000;
/// A bot that has been in one place for too long goes at least this far.
const ELSEWHERE: f32 = 600.0;
const HOTSPOT_REACH: Vec3 = Vec3::new(72.0, 72.0, 56.0);
/// The cost of a jump that the bot cannot make, or cannot afford now.
const BEYOND_MEANS: f32 = 10_000.0;
pub(crate) const PRIORITY: f32 = 1.0;
/// An order that moves less than this is the same order.
const SAME_ORDER: f32 = 32.0;
const OPTIONS_SHOWN: usize = 5;

pub(crate) struct Navigator<'a> {
    stage: &'a Stage<'a>,
    goals: &'a Goals,
    pheromones: Pheromones,
    rng: Rng,
    descent: Option<Descent>,
    pub follower: Follower,
    /// The last goal that it got stuck at, and until when it is shunned.
    shunned: Option<(NodeId, u32)>,
    /// A place that it has been told to go to, whatever people did.
    order: Option<Vec3>,
    /// Kept only while somebody watches.
    options: Option<Vec<Opportunity>>,
    /// What came of this decision, for practice to learn from.
    pub drawn: Option<GoalDraw>,
    pub has_arrived: bool,
    /// How much farther from its goal the bot is than at the last decision.
    pub setback: f32,
}

/// The gradient of a drawn goal's log-probability by the preference's weights.
#[derive(Clone, Debug)]
pub struct GoalDraw(pub Vec<f32>);

/// What the bot is going for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Objective {
    pub item: Option<ItemKind>,
    /// A row of the terrain's sites.
    pub site: Option<usize>,
    /// Of the rest of the way.
    pub cost: f32,
}

/// The way down one field.
struct Descent {
    field: Field,
    well: Well,
    started_ms: u32,
    in_contact: bool,
    /// Still to go.
    cost: f32,
}

struct Well {
    node: NodeId,
    point: Vec3,
    /// The player origins that count as being there.
    arrival: Aabb,
    purpose: Purpose,
    item: Option<ItemKind>,
    site: Option<usize>,
    reason: &'static str,
}

impl Well {
    fn place(node: NodeId, point: Vec3, reach: Vec3, reason: &'static str) -> Self {
        let arrival = Aabb::new(point, point).grown(reach);
        Self { node, point, arrival, purpose: Purpose::Travel, item: None, site: None, reason }
    }

    fn of(&Candidate { goal, node, item, .. }: &Candidate, now: Moment) -> Self {
        let terrain = now.terrain;
        let place = |reason| Self::place(node, terrain.graph.origin(node), HOTSPOT_REACH, reason);
        let fetch = |kind, origin, reason| Self {
            arrival: terrain.grasp(kind, origin),
            purpose: Purpose::Fetch,
            item,
            ..place(reason)
        };
        let site = terrain.sites.iter().position(|site| goal == Goal::Item(site.node));
        match (goal, site.map(|at| terrain.sites[at]), now.memory.pack()) {
            (_, Some(it), _) => {
                Self { site, ..fetch(it.kind, it.origin, "people in this state fetch it") }
            }
            (Goal::Pack, _, Some(pack)) => {
                let well = fetch(pack.kind, pack.origin, "people pick up packs");
                Self { point: well.arrival.centre(), ..well }
            }
            (Goal::Hotspot(_), ..) => place("people in this state go there"),
            _ => Self { purpose: Purpose::Stay, ..place("people wait here") },
        }
    }
}

impl<'a> Navigator<'a> {
    pub fn new(stage: &'a Stage<'a>, rng: Rng) -> Self {
        let goals = &stage.knowledge.goals;
        Self {
            stage,
            goals,
            pheromones: Pheromones::new(&stage.time_shares, goals),
            rng,
            descent: None,
            follower: Follower::default(),
            shunned: None,
            order: None,
            options: None,
            drawn: None,
            has_arrived: false,
            setback: 0.0,
        }
    }

    /// Goes there in place of its own goals, until it is given `None`.
    pub fn obey(&mut self, order: Option<Vec3>) {
        let is_same = match (order, self.order) {
            (Some(new), Some(old)) => new.distance(old) < SAME_ORDER,
            (new, old) => new == old,
        };
        if !is_same {
            (self.order, self.descent) = (order, None);
        }
    }

    pub fn think_aloud(&mut self) {
        self.options = Some(Vec::new());
    }

    pub fn tell(&self, here: NodeId, thoughts: &mut Thoughts) {
        let terrain = &self.stage.terrain;
        self.pheromones.tell(terrain, self.goals, thoughts);
        thoughts.stuck_edges = self.follower.stuck_edges();
        if let Some(descent) = &self.descent {
            thoughts.route = descent.field.path(here, &terrain.graph).collect();
            thoughts.options = self.options.clone().unwrap_or_default();
        }
    }

    pub fn objective(&self) -> Objective {
        self.descent.as_ref().map_or_else(Objective::default, |it| Objective {
            item: it.well.item,
            site: it.well.site,
            cost: (it.cost - it.field.cost[it.well.node.index()]).max(0.0),
        })
    }

    pub fn abandon(&mut self) {
        (self.descent, self.follower.shot) = (None, None);
    }

    /// The edges from `node` down to the well.
    pub fn path(&self, node: NodeId) -> impl Iterator<Item = &Edge> {
        self.descent.iter().flat_map(move |descent| descent.path(node, &self.stage.terrain))
    }

    /// At each decision. While `committed` to a jump, the bot is not thought to be stuck.
    pub fn advance(&mut self, now: Moment, preference: &Logit, committed: bool) {
        self.pheromones.tread(self.goals.region(now.memory.node), DECISION_S);
        (self.drawn, self.has_arrived, self.setback) = (None, false, 0.0);
        let Moment { seen, memory, terrain } = now;
        if seen.relocated {
            self.follower.relocate();
        }
        if committed {
            self.follower.excuse();
        }
        let is_held = committed || self.follower.is_committed();
        let descent = self.descent.take();
        let descent = if is_held { descent } else { descent.and_then(|it| self.review(it, now)) };
        let mut descent = descent.unwrap_or_else(|| {
            self.follower.restart();
            self.draw(now, preference)
        });
        let Descent { field, well, .. } = &descent;
        let is_waiting = well.site.is_some() && well.arrival.contains(seen.body.origin);
        let purpose = if is_waiting { Purpose::Stay } else { well.purpose };
        let (node, footing, is_fighting) = (memory.node, memory.footing, memory.in_contact());
        self.follower.advance(
            Situation { map: terrain, seen, node, footing, is_fighting },
            Destination { field, point: well.point, purpose },
        );
        descent.cost = field.cost[node.index()] - self.follower.route.progress();
        (self.setback, self.descent) = (self.follower.setback, Some(descent));
    }

    /// The descent, or `None` if it has ended or lost its point.
    fn review(&mut self, mut descent: Descent, now: Moment) -> Option<Descent> {
        let Moment { seen, memory, terrain } = now;
        let (well, age_ms) = (&descent.well, seen.time_ms.saturating_sub(descent.started_ms));
        if well.purpose == Purpose::Stay {
            return (age_ms < STAY_MS).then_some(descent);
        }
        let cost = terrain.outlook(memory.node).costs[well.node.index()];
        let arrival_ms =
            seen.time_ms + (cost.min(1e5) / terrain.game().run_speed() * 1000.0) as u32;
        let prospect = well.site.map(|site| memory.items.prospect(site, arrival_ms));
        let is_due = matches!(prospect, Some(Prospect::Wait(it)) if it < LONGEST_WAIT_S);
        let is_gone = matches!(prospect, Some(Prospect::Missing | Prospect::Wait(_))) && !is_due;
        let is_useless =
            well.item.is_some_and(|kind| !seen.inventory.can_take(terrain.rules, kind));
        // A runner can pass through an item between two decisions.
        let reach = if is_gone || is_useless { 24.0 } else { 0.0 };
        if well.arrival.grown(Vec3::splat(reach)).contains(seen.body.origin)
            && (!is_due || is_useless)
        {
            self.has_arrived = age_ms > 300;
            return None;
        }
        let met_somebody = memory.in_contact() && !descent.in_contact && age_ms > 1000;
        let is_lost =
            descent.path(memory.node, terrain).last().map_or(memory.node, |it| it.to) != well.node;
        let is_too_dear =
            descent.path(memory.node, terrain).take(3).any(|it| !self.can_take(it, now));
        let lost_pack = well.item.is_some() && well.site.is_none() && memory.pack().is_none();
        if is_useless
            || lost_pack
            || (age_ms > 300 && (is_gone || is_lost))
            || met_somebody
            || (is_too_dear && age_ms > 1000)
        {
            return None;
        }

        if self.follower.is_stalled {
            let is_nearly_there = cost < HOTSPOT_REACH.x * 2.0 && !memory.in_contact();
            self.shunned =
                is_nearly_there.then_some((well.node, seen.time_ms + SHUN_MS)).or(self.shunned);
            return None;
        }
        descent.in_contact &= memory.in_contact() || age_ms < 2000;
        Some(descent)
    }

    /// The goals to draw from: all but those that have kept the bot in one place, or would drown it.
    fn open_goals(&self, now: Moment) -> Vec<Candidate> {
        let mut all = candidates(now, self.goals, None);
        let is_open = |it: &Candidate| {
            let distance = now.terrain.graph.origin(it.node).distance(now.seen.body.origin);
            let drowns = it.goal == Goal::Stay && now.seen.body.is_swimming();
            !drowns
                && (!self.follower.is_loitering || distance >= ELSEWHERE)
                && self.shunned.is_none_or(|(node, ms)| node != it.node || now.seen.time_ms >= ms)
        };
        if all.iter().any(is_open) {
            all.retain(is_open);
        }
        all
    }

    fn can_take(&self, edge: &Edge, now: Moment) -> bool {
        let skill = || self.stage.skills().iter().find(|skill| skill.is_edge(edge));
        !edge.kind.is_skill()
            || skill().is_some_and(|it| it.is_affordable(now.terrain.rules, &now.seen.inventory))
    }

    fn edge_costs(&mut self, now: Moment) -> Vec<f32> {
        let mut costs = self.follower.edge_costs(now.terrain, now.seen);
        self.pheromones.fade(now.seen.time_ms);
        for &edge in &now.terrain.skill_edges {
            costs[edge] +=
                if self.can_take(&now.terrain.graph.edges[edge], now) { 0.0 } else { BEYOND_MEANS };
        }
        costs
    }

    fn descend_to(&mut self, well: Well, now: Moment) -> Descent {
        Descent::new(now.terrain.router.field_to(well.node, &self.edge_costs(now)), well, now)
    }

    /// Lays out the field anew. With Gumbel noise on each well's depth, the well that the bot
    /// descends into is a draw from the conditional logit.
    fn draw(&mut self, now: Moment, preference: &Logit) -> Descent {
        let (here, terrain) = (now.memory.node, now.terrain);
        if let Some(point) = self.order {
            let mut well =
                Well::place(terrain.locate(point), point, HOTSPOT_REACH / 2.0, "it was sent there");
            if well.arrival.contains(now.seen.body.origin) {
                well.purpose = Purpose::Stay;
            }
            return self.descend_to(well, now);
        }
        let (edge_costs, candidates) = (self.edge_costs(now), self.open_goals(now));
        let (crowding, bot) = (self.pheromones.crowding(self.goals), self.stage.bot);
        let utility = |it: &Candidate| match bot.uses(Layer::Strategy) {
            true => {
                preference.utility(&it.features) - bot.config.strategy.pheromone * crowding(it.node)
            }
            false => 0.0,
        };
        let mut chances = Vec::from_iter(candidates.iter().map(utility));
        let (slope, costs) = (preference::slope(preference), &terrain.outlook(here).costs);
        let gumbel = Gumbel::new(0.0f32, 1.0).expect("the scale is positive");
        // A utility is a well's depth less the climb to it.
        let well = |(it, utility): (&Candidate, &f32)| {
            (it.node, utility + slope * costs[it.node.index()] + gumbel.sample(&mut self.rng))
        };
        let wells = Vec::from_iter(candidates.iter().zip(&chances).map(well));
        let field = preference::field(terrain, &wells, slope, &edge_costs);
        let bottom =
            field.path(here, &terrain.graph).last().map_or(here, |it| terrain.graph.edges[it].to);
        let there = (0..wells.len()).filter(|&at| wells[at].0 == bottom);
        let chosen =
            there.max_by(|&a, &b| wells[a].1.total_cmp(&wells[b].1)).unwrap_or(wells.len() - 1);

        softmax(&mut chances);
        self.drawn = Some(GoalDraw::of(&candidates, &chances, chosen));
        if let Some(options) = &mut self.options {
            *options = opportunities(&candidates, &chances, here, terrain);
        }
        drop(crowding);
        let well = Well::of(&candidates[chosen], now);
        match well.purpose {
            // Its well is too narrow to lead a player back who shuffles out of it.
            Purpose::Stay => Descent::new(terrain.router.field_to(here, &edge_costs), well, now),
            _ => Descent::new(field, well, now),
        }
    }
}

impl fragmime_arbiter::Layer<Moment<'_>, Proposal> for Navigator<'_> {
    fn name(&self) -> &'static str {
        Layer::Strategy.name()
    }

    fn bid(&mut self, now: Moment, bids: &mut Bidder) {
        if let Some(Descent { well, .. }) = &self.descent {
            bids.bid(Proposal::Goal { point: well.point, item: well.item }, PRIORITY, well.reason);
        }
        if let Some(point) = self.follower.shot {
            bid_shot(point, now, bids);
        }
    }
}

impl Descent {
    fn new(field: Field, well: Well, now: Moment) -> Self {
        let (started_ms, in_contact) = (now.seen.time_ms, now.memory.in_contact());
        Self { field, well, started_ms, in_contact, cost: f32::NAN }
    }

    fn path<'a>(&'a self, node: NodeId, terrain: &'a Terrain) -> impl Iterator<Item = &'a Edge> {
        self.field.path(node, &terrain.graph).map(|edge| &terrain.graph.edges[edge])
    }
}

impl GoalDraw {
    fn of(candidates: &[Candidate], chances: &[f32], chosen: usize) -> Self {
        let mut slopes = vec![0.0; PREFERENCE_FEATURES];
        for (at, (candidate, chance)) in candidates.iter().zip(chances).enumerate() {
            let surprise = f32::from(at == chosen) - chance;
            candidate
                .features
                .iter()
                .for_each(|&(feature, it)| slopes[feature as usize] += surprise * it);
        }
        Self(slopes)
    }
}

fn opportunities(
    candidates: &[Candidate],
    chances: &[f32],
    here: NodeId,
    terrain: &Terrain,
) -> Vec<Opportunity> {
    let mut ranking = Vec::from_iter(candidates.iter().zip(chances));
    ranking.sort_by(|a, b| b.1.total_cmp(a.1));
    let reach = terrain.router.reach_from(here, &terrain.edge_costs);
    let opportunity = |(it, &chance): (&Candidate, &f32)| Opportunity {
        chance,
        name: it.item.map(|kind| terrain.game().item(kind).name),
        point: terrain.graph.origin(it.node),
        edges: reach.path_back(it.node, &terrain.graph).collect(),
    };
    ranking.into_iter().take(OPTIONS_SHOWN).map(opportunity).collect()
}
