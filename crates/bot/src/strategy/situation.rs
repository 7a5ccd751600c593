//! The features of a goal that depend on the moment: the way there, the items' timing and the other players.

use super::goals::Goal;
use super::needs::{need, size};
use super::preference::{Block, Candidate, FAR, LONGEST_WAIT_S};
use crate::memory::Moment;
use crate::tactics::{Prospect, Suspect, Teammate};
use crate::terrain::ItemSite;
use fragmime_core::{Effect, Inventory, Vec3};
use fragmime_nav::NodeId;

/// What is known beside the game state.
pub(super) struct Situation<'a> {
    now: Moment<'a>,
    strength: f32,
    /// The major items that come back and are known of, or will be in a while.
    appointments: Vec<Appointment>,
    /// With whether they are in contact, lately noticed or long unheard of.
    opponent: Option<(Suspect, usize)>,
    /// With their nodes, and how fresh the news is.
    teammates: Vec<(Teammate, NodeId, f32)>,
}

struct Appointment {
    node: NodeId,
    /// The square of the item's size, so that small ones count for next to nothing.
    prize: f32,
    prospect: Prospect,
    due_s: f32,
}

impl<'a> Situation<'a> {
    pub fn new(now: Moment<'a>, strength: f32) -> Self {
        let Moment { seen, memory, terrain } = now;
        let appointment = |(at, site): (usize, &ItemSite)| {
            let effect = terrain.game().item(site.kind).effect;
            let prospect = memory.items.prospect(at, seen.time_ms);
            let due_s = if let Prospect::Wait(seconds) = prospect { seconds } else { 0.0 };
            let counts = effect.is_major()
                && !matches!(effect, Effect::Weapon { .. })
                && terrain.rules.has_item(site.kind)
                && prospect != Prospect::Missing
                && due_s < 15.0;
            let prize = size(terrain.game(), site.kind).powi(2);
            counts.then_some(Appointment { node: site.node, prize, prospect, due_s })
        };
        let opponent = memory.beliefs.as_ref().map(|beliefs| {
            let suspect = beliefs.latest(seen.time_ms);
            (suspect, if memory.in_contact() { 0 } else { 1 + usize::from(suspect.age_s > 3.0) })
        });
        Self {
            now,
            strength,
            teammates: memory
                .teammates
                .known(seen.time_ms)
                .map(|(&mate, fresh)| (mate, terrain.locate(mate.origin), fresh))
                .collect(),
            appointments: terrain.sites.iter().enumerate().filter_map(appointment).collect(),
            opponent,
        }
    }

    /// How much going by way of `node` would make the player late for items that are timed, and for those that are not.
    fn lateness(&self, node: NodeId) -> [f32; 2] {
        let Moment { memory, terrain, .. } = self.now;
        let seconds = |from: NodeId, to: NodeId| {
            terrain.outlook(from).costs[to.index()].min(1e4) / terrain.game().run_speed()
        };
        let mut lateness = [0.0; 2];
        for it in &self.appointments {
            let soonest_s = seconds(memory.node, it.node).max(it.due_s);
            let late_s = (seconds(memory.node, node) + seconds(node, it.node) - soonest_s).max(0.0);
            lateness[usize::from(it.prospect == Prospect::Unknown)] +=
                it.prize * late_s / (late_s + 3.0);
        }
        lateness
    }

    /// An item that has a fixed place comes with its site and its prospect.
    pub fn describe(&self, it: &mut Candidate, site: Option<(usize, Prospect)>) {
        self.describe_way(it, site.map(|it| it.1));
        self.describe_team(it, site.map(|it| it.0));
        self.describe_support(it);
        self.describe_opponent(it);
    }

    fn describe_way(&self, it: &mut Candidate, prospect: Option<Prospect>) {
        let Moment { seen, memory, terrain } = self.now;
        let (here, there) = (terrain.outlook(memory.node), terrain.graph.origin(it.node));
        let cost = here.costs[it.node.index()] / FAR;
        let pace = seen.body.velocity.truncate() / terrain.game().run_speed();
        let first = terrain.graph.origin(here.first_steps[it.node.index()]) - seen.body.origin;
        let heading = match it.goal {
            Goal::Stay => pace.length(),
            _ => first.truncate().normalize_or_zero().dot(pace),
        };
        it.add(Block::Cost, 0, [cost]);
        it.add(Block::Travel, it.sort, [(cost * 3.0).ln_1p(), heading, memory.in_contact().into()]);

        let prize = it.item.map_or(0.0, |kind| size(terrain.game(), kind).powi(2));
        let wait = if let Some(Prospect::Wait(s)) = prospect {
            (s / LONGEST_WAIT_S).min(2.0)
        } else {
            0.0
        };
        let [late, late_untimed] = self.lateness(it.node);
        it.add(
            Block::Timing,
            0,
            [
                wait,
                wait * prize,
                (cost * 3.0).ln_1p() * prize,
                late,
                late_untimed,
                late * self.strength,
            ],
        );
        if let Some(prospect) = prospect {
            let row = match prospect {
                Prospect::Unknown => 0,
                Prospect::There => 1,
                Prospect::Returned(_) => 2,
                Prospect::Wait(seconds) => 3 + usize::from(seconds > LONGEST_WAIT_S),
                Prospect::Missing => 5,
            };
            it.add(Block::Prospect, row, [1.0, (it.sort == 0).into(), prize]);
        }
        let nearness =
            |other: Vec3, reach: f32| 1.0 / (1.0 + other.distance_squared(there) / (reach * reach));
        let returning = |reach| {
            let soon = self.appointments.iter().filter(|it| it.due_s > 0.0 && it.due_s < 8.0);
            soon.map(|it| it.prize * nearness(terrain.graph.origin(it.node), reach))
                .fold(0.0, f32::max)
        };
        it.add(Block::Waiting, it.sort, [returning(150.0), returning(500.0)]);
    }

    /// How near the teammates are to it, and whether one of them is better placed or has more use for it.
    fn describe_team(&self, it: &mut Candidate, site: Option<usize>) {
        let Moment { seen, memory, terrain } = self.now;
        let (rules, mut values) = (terrain.rules, [0.0f32; 7]);
        let own_cost = terrain.outlook(memory.node).costs[it.node.index()];
        let lack = |inventory: &Inventory| it.item.map_or(0.0, |kind| need(rules, inventory, kind));
        let prize = it.item.filter(|_| it.sort == 0).map_or(0.0, |kind| size(rules.game, kind));
        for &(mate, node, freshness) in &self.teammates {
            let cost = terrain.outlook(node).costs[it.node.index()].min(1e5);
            let [close, near] =
                [300.0, 900.0].map(|reach| freshness / (1.0 + (cost / reach).powi(2)));
            let lead = freshness * bounded((own_cost - cost) / 400.0).max(0.0);
            let theirs = mate.inventory.as_ref().map_or(0.5, lack);
            let outranks = near * prize * (theirs - lack(&seen.inventory)).max(0.0);
            let shelter = near * self.strength;
            (values[0], values[1]) = (values[0] + close, values[1] + near);
            values[2] += shelter;
            for (most, value) in values[3..].iter_mut().zip([lead, lead * prize * theirs, outranks])
            {
                *most = most.max(value);
            }
        }
        values[6] = site.is_some_and(|site| memory.teammates.is_claimed(site)).into();
        it.add(Block::Teammate, it.sort, values);
    }

    /// How far it leads toward teammates, and toward those who are fighting.
    fn describe_support(&self, it: &mut Candidate) {
        let Moment { seen, memory, terrain } = self.now;
        let (mut joining, mut helping) = (0.0, 0.0);
        for &(mate, node, freshness) in &self.teammates {
            let [now, then] = [memory.node, it.node]
                .map(|from| terrain.outlook(from).costs[node.index()].min(3000.0));
            let approach = freshness * bounded((now - then) / 500.0) / (now / 800.0).hypot(1.0);
            joining += approach;
            helping += approach * mate.engagement(seen.time_ms);
        }
        let values = [joining, helping, joining * self.strength, helping * self.strength];
        it.add(Block::Support, memory.in_contact().into(), values);
    }

    /// Chasing and retreating are going nearer or farther; an ambush is a place with a view of their way.
    fn describe_opponent(&self, it: &mut Candidate) {
        let Moment { seen, memory, terrain } = self.now;
        let here = terrain.outlook(memory.node);
        let cost = here.costs[it.node.index()] / FAR;
        let Some((Suspect { node: opponent, estimate, .. }, contact)) = self.opponent else {
            return;
        };
        let (theirs, origin) = (terrain.outlook(opponent), terrain.graph.origin(opponent));
        let distance = |node: NodeId| {
            terrain
                .graph
                .origin(node)
                .distance(origin)
                .midpoint(theirs.costs[node.index()].min(3000.0))
        };
        let approach = bounded((distance(memory.node) - distance(it.node)) / 500.0);
        let exposed = f32::from(theirs.sees(it.node));
        let head_start =
            f32::from(it.sort == 0) * bounded(theirs.costs[it.node.index()].min(1e5) / FAR - cost);
        let detour = here.costs[opponent.index()] + theirs.costs[it.node.index()] - cost * FAR;
        let values = [approach, exposed, head_start, 1.0 / (1.0 + (detour / 300.0).powi(2))];
        let factors = [1.0, self.strength, estimate.strength(seen.time_ms).iter().sum()];
        it.add::<12>(
            Block::Opponent,
            contact,
            std::array::from_fn(|at| values[at % 4] * factors[at / 4]),
        );
    }
}

fn bounded(x: f32) -> f32 {
    x / (1.0 + x * x).sqrt()
}
