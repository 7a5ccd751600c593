//! Plays the strategy: picks a goal, keeps the route to it, and notices when it is time for another.

use super::ambition::{Ambition, dread};
use super::errands::STAYING;
use super::gates::{Opener, bid_shot, opener_ahead};
use super::goals::Purpose;
use super::musing::opportunities;
use super::pheromones::Pheromones;
use super::{Pace, Route, Strategy};
use crate::config::Layer;
use crate::memory::Moment;
use crate::motion::Skill;
use crate::proposal::{Bids, Channel, Proposal};
use crate::tactics::Prospect;
use crate::terrain::Terrain;
use crate::thoughts::{Opportunity, Thoughts};
use fragmime_core::{Aabb, SoundKind, SoundSource, Vec3};
use fragmime_learn::{Rng, roulette, softmax};
use fragmime_nav::{EdgeKind, NodeId};

const REVIEW_MS: u32 = 100;
const STAY_MS: u32 = 1300;
const STALL_MS: u32 = 2000;
const PROGRESS: f32 = 24.0;
const LONGEST_WAIT_S: f32 = 5.0;
const HAUNT_REACH: Vec3 = Vec3::new(72.0, 72.0, 56.0);
const PACE: std::ops::RangeInclusive<f32> = 150.0..=520.0;
/// The least pace toward an item, as a share of running speed. The bot wastes more of its pace than people did.
const ITEM_PACE: f32 = 1.1;
/// The cost of a jump that the bot cannot make, or cannot afford now.
const BEYOND_MEANS: f32 = 10_000.0;
/// A goal is given up if the bot's own way to it is this much longer than people's.
const LONGEST_DETOUR: f32 = 1200.0;
/// A way that dread makes this much dearer takes 1 from its goal's utility.
const DREADED_WAY: f32 = 700.0;
/// Above 1, the likelier goals are drawn more often than people chose them: people had reasons that the features miss.
const RESOLVE: f32 = 1.5;
const PRIORITY: f32 = 1.0;
/// An order that moves less than this is the same order.
const SAME_ORDER: f32 = 32.0;

pub(crate) struct Navigator<'a> {
    strategy: &'a Strategy,
    /// Each edge that takes more than running and jumping, and the skill for it if the bot has one.
    feats: Vec<(usize, Option<&'a Skill>)>,
    /// Without, every goal is as good as any other.
    uses_preference: bool,
    pheromone_strength: f32,
    pheromones: Pheromones,
    ambition: Ambition,
    rng: Rng,
    errand: Option<Underway>,
    review_ms: u32,
    opener: Option<Opener>,
    /// A place that it has been told to go to, whatever people did.
    order: Option<Vec3>,
    /// Kept only while somebody watches.
    options: Option<Vec<Opportunity>>,
}

struct Underway {
    route: Route,
    reason: &'static str,
    site: Option<usize>,
    started_ms: u32,
    in_contact: bool,
    /// The lowest cost so far, where it was reached and when.
    best: (f32, NodeId, u32),
    stalls: u32,
    /// The errand that a trip to a button interrupted.
    resume: Option<Box<Underway>>,
}

impl<'a> Navigator<'a> {
    pub fn new(
        strategy: &'a Strategy,
        skills: &'a [Skill],
        terrain: &Terrain,
        uses_preference: bool,
        pheromone_strength: f32,
        rng: Rng,
    ) -> Self {
        let pheromones = Pheromones::new(terrain, &strategy.goals);
        let edges = terrain
            .graph
            .edges
            .iter()
            .enumerate()
            .filter(|(_, edge)| matches!(edge.kind, EdgeKind::LongJump | EdgeKind::RocketJump));
        let feats = edges
            .map(|(index, edge)| (index, skills.iter().find(|skill| skill.is_edge(edge))))
            .collect();
        Self {
            strategy,
            feats,
            uses_preference,
            pheromone_strength,
            pheromones,
            ambition: Ambition::new(&strategy.goals),
            rng,
            errand: None,
            review_ms: 0,
            opener: None,
            order: None,
            options: None,
        }
    }

    pub fn send_to(&mut self, point: Vec3) {
        (self.order, self.errand) = (Some(point), None);
    }

    /// Takes over the goal that leads the bidding, for as long as it outbids its own.
    pub fn heed(&mut self, bids: &Bids) {
        let order = bids.leader(Channel::Goal).and_then(|bid| match bid.proposal {
            Proposal::Goal { point, .. } if bid.priority >= PRIORITY => Some(point),
            _ => None,
        });
        let is_same = match (order, self.order) {
            (Some(new), Some(old)) => new.distance(old) < SAME_ORDER,
            (new, old) => new == old,
        };
        if !is_same {
            (self.order, self.errand) = (order, None);
        }
    }

    pub fn think_aloud(&mut self) {
        self.options = Some(Vec::new());
    }

    pub fn tell(&self, here: NodeId, terrain: &Terrain, thoughts: &mut Thoughts) {
        self.pheromones.tell(terrain, &self.strategy.goals, thoughts);
        if let Some(errand) = &self.errand {
            thoughts.route = errand.route.field.path(here, terrain.graph).collect();
            thoughts.options = self.options.clone().unwrap_or_default();
        }
    }

    pub fn abandon(&mut self) {
        self.errand = None;
    }

    /// While `committed` to a jump, the bot is not thought to be stuck.
    pub fn bid(&mut self, now: Moment, committed: bool, bids: &mut Bids) -> &Route {
        self.pheromones.tread(self.strategy.goals.haunt_at(now.memory.node));
        let mut errand = self.errand.take();
        if errand.as_ref().is_some_and(|errand| errand.is_done(now)) {
            errand = errand.and_then(|errand| errand.resume).map(|resumed| resumed.restarted(now));
        }
        if committed {
            errand = errand.map(|errand| errand.restarted(now));
        } else if now.seen.time_ms >= self.review_ms {
            self.review_ms = now.seen.time_ms + REVIEW_MS;
            errand = errand.and_then(|errand| self.review(errand, now));
        }
        let errand = errand.unwrap_or_else(|| self.choose(now));
        bids.bid(
            Layer::Strategy.name(),
            Proposal::Goal { point: errand.route.point, item: errand.route.item },
            PRIORITY,
            errand.reason,
        );
        if let Some(Opener::Shoot(point)) = self.opener {
            bid_shot(point, now, bids);
        }
        &self.errand.insert(errand).route
    }

    /// Draws a goal with the chance that people in this situation chose it, less the pheromones on the way.
    fn choose(&mut self, now: Moment) -> Underway {
        let Moment { memory, terrain, seen } = now;
        let goals = &self.strategy.goals;
        self.pheromones.fade(seen.time_ms);
        self.opener = None;
        if let Some(point) = self.order {
            let route = self.route(
                terrain.locate(point),
                point,
                Aabb::new(point, point).grown(HAUNT_REACH / 2.0),
                Pace::Travel(now.terrain.game().run_speed()),
                now,
            );
            return Underway::new(route, "it was sent there", now);
        }
        let mut candidates = self.strategy.preference(terrain.game()).candidates(now);
        candidates.retain(|candidate| {
            site_at(candidate.node, terrain)
                .filter(|_| candidate.goal >= goals.haunts)
                .is_none_or(|site| is_worth_the_way(site, now))
        });
        let reach = terrain.router.reach_from(memory.node, &self.edge_costs(now));
        let is_in_reach = |node: NodeId| {
            reach.cost[node.index()]
                < terrain.outlook(memory.node).reach.cost[node.index()] + LONGEST_DETOUR
        };
        candidates.retain(|candidate| is_in_reach(candidate.node));
        let wary = terrain.router.reach_from(memory.node, &self.wary_edge_costs(now));
        let utility = |candidate: &super::preference::Candidate| {
            let (goal, node) = (candidate.goal, candidate.node);
            let repulsion = self.pheromones.repulsion(memory.node, node, terrain, goals);
            let site = site_at(node, terrain).filter(|_| goal >= goals.haunts);
            let pull = site.map_or(0.0, |site| self.ambition.pull(goal, site, now));
            let danger = (wary.cost[node.index()] - reach.cost[node.index()]) / DREADED_WAY;
            let learned = self.strategy.logit.utility(&candidate.features);
            RESOLVE * (learned + pull - danger) - self.pheromone_strength * repulsion
        };
        let mut chances: Vec<f32> = candidates
            .iter()
            .map(|candidate| if self.uses_preference { utility(candidate) } else { 0.0 })
            .collect();
        softmax(&mut chances);
        if let Some(options) = &mut self.options {
            *options = opportunities(&candidates, &chances, goals, &wary, terrain);
        }
        let Some(chosen) = roulette(&chances, &mut self.rng).map(|index| &candidates[index]) else {
            return self.stay(now);
        };
        let goal = &goals.all[chosen.goal];
        let trip = goals.draw_trip(chosen.goal, false, &mut self.rng);
        let pace = match trip.map(|trip| trip.pace) {
            Some(Pace::Travel(pace)) => {
                let is_for_an_item = chosen.goal >= goals.haunts;
                let slowest = if is_for_an_item {
                    terrain.game().run_speed() * ITEM_PACE
                } else {
                    *PACE.start()
                };
                Pace::Travel(pace.clamp(slowest, *PACE.end()))
            }
            _ => Pace::Travel(now.terrain.game().run_speed()),
        };
        let cost_to = |node: NodeId| terrain.outlook(memory.node).reach.cost[node.index()];
        match (goal.purpose, memory.pack(), site_at(chosen.node, terrain)) {
            (Purpose::Item(node), _, Some(index)) => {
                let site = terrain.sites[index];
                let route = self.route(
                    node,
                    terrain.graph.origin(node),
                    terrain.grasp(site.kind, site.origin),
                    pace,
                    now,
                );
                Underway {
                    site: Some(index),
                    ..Underway::new(
                        Route { item: Some(site.kind), ..route },
                        "people in this state fetch it",
                        now,
                    )
                }
            }
            (Purpose::Pack, Some(pack), _) => {
                let arrival = terrain.grasp(pack.kind, pack.origin);
                let route = self.route(chosen.node, arrival.centre(), arrival, pace, now);
                Underway::new(Route { item: Some(pack.kind), ..route }, "people pick up packs", now)
            }
            _ => {
                let node = trip
                    .map(|trip| trip.destination)
                    .filter(|&node| is_in_reach(node))
                    .unwrap_or(chosen.node);
                if chosen.node == memory.node || cost_to(node) < STAYING / 2.0 {
                    return self.stay(now);
                }
                let point = terrain.graph.origin(node);
                Underway::new(
                    self.route(node, point, Aabb::new(point, point).grown(HAUNT_REACH), pace, now),
                    "people in this state go there",
                    now,
                )
            }
        }
    }

    fn edge_costs(&self, now: Moment) -> Vec<f32> {
        let mut costs = self.pheromones.edge_costs(now.terrain);
        for &(edge, skill) in &self.feats {
            if !skill
                .is_some_and(|skill| skill.is_affordable(now.terrain.rules, &now.seen.inventory))
            {
                costs[edge] += BEYOND_MEANS;
            }
        }
        costs
    }

    fn wary_edge_costs(&self, now: Moment) -> Vec<f32> {
        let mut costs = self.edge_costs(now);
        if let Some(dread) = dread(now) {
            let edges = now.terrain.graph.edges.iter().zip(&now.terrain.edge_costs);
            for (cost, (edge, plain)) in costs.iter_mut().zip(edges) {
                *cost += plain * dread(edge.to);
            }
        }
        costs
    }

    fn stay(&mut self, now: Moment) -> Underway {
        let goals = &self.strategy.goals;
        let pace = goals
            .draw_trip(goals.haunt_at(now.memory.node), true, &mut self.rng)
            .map_or(Pace::Stay(now.terrain.game().run_speed() / 2.0), |trip| trip.pace);
        let (node, point) = (now.memory.node, now.terrain.graph.origin(now.memory.node));
        Underway::new(
            self.route(node, point, Aabb::new(point, point), pace, now),
            "people wait here",
            now,
        )
    }

    fn route(&self, goal: NodeId, point: Vec3, arrival: Aabb, pace: Pace, now: Moment) -> Route {
        let field = now.terrain.router.field_to(goal, &self.wary_edge_costs(now));
        Route { goal, point, item: None, arrival, pace, field }
    }

    /// The errand, or `None` if it has lost its point.
    fn review(&mut self, mut errand: Underway, now: Moment) -> Option<Underway> {
        let Moment { seen, memory, terrain } = now;
        let met_somebody = memory.sightings.in_contact()
            && !errand.in_contact
            && seen.time_ms > errand.started_ms + 1000;
        if met_somebody || errand.site.is_some_and(|site| !is_worth_the_way(site, now)) {
            return None;
        }
        // The rocket or the health for a jump may have gone since the route was made.
        let ahead: Vec<_> = errand.route.field.path(memory.node, terrain.graph).take(8).collect();
        if self.feats.iter().any(|(edge, skill)| {
            ahead.contains(edge)
                && skill.is_some_and(|skill| !skill.is_affordable(terrain.rules, &seen.inventory))
        }) {
            errand.route.field =
                terrain.router.field_to(errand.route.goal, &self.wary_edge_costs(now));
        }
        self.opener = opener_ahead(&errand.route, now);
        if let (Some(Opener::Touch(bounds)), None) = (self.opener, &errand.resume) {
            return Some(self.press(bounds, errand, now));
        }
        let cost = errand.route.cost_at(seen.body.origin, terrain);
        if cost < errand.best.0 - PROGRESS || errand.route.is_a_stay() {
            errand.best = (cost, memory.node, seen.time_ms);
        }
        if seen.time_ms < errand.best.2 + STALL_MS {
            return Some(errand);
        }
        // A fight, not the map, may be what holds the bot up.
        if memory.sightings.in_contact() || errand.stalls == 2 {
            return None;
        }
        errand
            .route
            .field
            .path(errand.best.1, terrain.graph)
            .take(2)
            .for_each(|edge| self.pheromones.mark_stuck(edge));
        errand.route.field = terrain.router.field_to(errand.route.goal, &self.wary_edge_costs(now));
        Some(Underway {
            stalls: errand.stalls + 1,
            reason: "a way round what stopped it",
            ..errand.restarted(now)
        })
    }

    fn press(&self, button: Aabb, errand: Underway, now: Moment) -> Underway {
        let player = now.terrain.game().player_box();
        let arrival =
            Aabb::new(button.min - player.max, button.max - player.min).grown(Vec3::splat(0.5));
        let route = self.route(
            now.terrain.locate(button.centre()),
            button.centre(),
            arrival,
            Pace::Travel(now.terrain.game().run_speed()),
            now,
        );
        Underway {
            resume: Some(Box::new(errand)),
            ..Underway::new(route, "it opens the door ahead", now)
        }
    }
}

impl Underway {
    fn new(route: Route, reason: &'static str, now: Moment) -> Self {
        let (started_ms, in_contact) = (now.seen.time_ms, now.memory.sightings.in_contact());
        Self {
            route,
            reason,
            site: None,
            started_ms,
            in_contact,
            best: (f32::INFINITY, now.memory.node, started_ms),
            stalls: 0,
            resume: None,
        }
    }

    fn restarted(self, now: Moment) -> Self {
        Self { best: (f32::INFINITY, now.memory.node, now.seen.time_ms), ..self }
    }

    fn is_done(&self, now: Moment) -> bool {
        let seen = now.seen;
        if self.route.is_a_stay() {
            return seen.time_ms >= self.started_ms + STAY_MS;
        }
        let took_something = seen.sounds.iter().any(|sound| {
            sound.source == SoundSource::Own && matches!(sound.kind, SoundKind::Pickup(_))
        });
        let is_due = self.site.is_some_and(|site| {
            matches!(now.memory.items.prospect(site, seen.time_ms), Prospect::Wait(_))
        });
        self.route.arrival.contains(seen.body.origin) && (took_something || !is_due)
    }
}

fn site_at(node: NodeId, terrain: &Terrain) -> Option<usize> {
    terrain.sites.iter().position(|site| site.node == node)
}

/// Whether the item can be taken, and is not known to be away for long after the bot gets there.
fn is_worth_the_way(index: usize, now: Moment) -> bool {
    let site = now.terrain.sites[index];
    let seconds = now.terrain.outlook(now.memory.node).reach.cost[site.node.index()].min(1e5)
        / now.terrain.game().run_speed();
    let expected =
        match now.memory.items.prospect(index, now.seen.time_ms + (seconds * 1000.0) as u32) {
            Prospect::Missing => false,
            Prospect::Wait(seconds) => seconds < LONGEST_WAIT_S,
            _ => true,
        };
    expected && now.seen.inventory.can_take(now.terrain.rules, site.kind)
}
