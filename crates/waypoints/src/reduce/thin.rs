//! Removes spots and links until the limits hold, and never a way from one spot that stays to another.

use super::ground::Ground;
use super::net::{Link, Net, ROCKET_JUMP_COST};
use fragmime_core::Vec3;
use fragmime_nav::{EdgeKind, Role};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

/// What removing one spot may cost. Each stage is used up before the next begins.
#[derive(Clone, Copy)]
struct Stage {
    detour: f32,
    longest_link: f32,
    /// Without a map: how far a new link may pass from the spot that it replaces.
    cut: f32,
}

const STAGES: [Stage; 5] = [
    Stage { detour: 32.0, longest_link: 200.0, cut: 12.0 },
    Stage { detour: 96.0, longest_link: 280.0, cut: 20.0 },
    Stage { detour: 250.0, longest_link: 420.0, cut: 32.0 },
    Stage { detour: 700.0, longest_link: 800.0, cut: 40.0 },
    Stage { detour: ROCKET_JUMP_COST - 200.0, longest_link: 1600.0, cut: 48.0 },
];

pub(super) struct Thinner<'a> {
    net: &'a mut Net,
    ground: Option<&'a Ground<'a>>,
    /// The ends of links that may not be made, since they would make a one-way edge two-way.
    forbidden: &'a BTreeSet<(usize, usize)>,
    tried: BTreeMap<(usize, usize), Option<Link>>,
}

impl<'a> Thinner<'a> {
    pub fn new(
        net: &'a mut Net,
        ground: Option<&'a Ground<'a>>,
        forbidden: &'a BTreeSet<(usize, usize)>,
    ) -> Self {
        Self { net, ground, forbidden, tried: BTreeMap::new() }
    }

    /// Removes the most crowded spots first. Returns how many are left, not counting the engine's own.
    pub fn limit_spots(&mut self, budget: usize) -> usize {
        let mut count =
            self.net.ids().filter(|&spot| self.net.spots[spot].marker.is_none()).count();
        for stage in STAGES {
            while count > budget {
                let removed = self.sweep(stage, count - budget);
                count -= removed;
                if removed == 0 {
                    break;
                }
            }
        }
        count
    }

    fn sweep(&mut self, stage: Stage, excess: usize) -> usize {
        let is_spare = |&id: &usize| {
            let spot = &self.net.spots[id];
            !spot.is_landmark() && spot.marker.is_none()
        };
        let entry = |net: &Net, spot| Reverse((worth(net, spot).to_bits(), spot));
        let mut queue: BinaryHeap<_> =
            self.net.ids().filter(is_spare).map(|it| entry(self.net, it)).collect();
        let mut removed = 0;
        while let Some(queued @ Reverse((_, spot))) = queue.pop().filter(|_| removed < excess) {
            let now = entry(self.net, spot);
            if now < queued {
                queue.push(now);
            } else if self.bypass(spot, stage) {
                let neighbour = self.net.spots[spot].links.first().map(|link| link.to);
                self.net.hub = neighbour.filter(|_| self.net.hub == spot).unwrap_or(self.net.hub);
                self.net.remove(spot);
                removed += 1;
            }
        }
        removed
    }

    /// Makes sure that every way through the spot has another, or else changes nothing.
    fn bypass(&mut self, spot: usize, stage: Stage) -> bool {
        let entering = self.net.links().filter(|(_, link)| link.to == spot);
        let entering: Vec<(usize, Link)> = entering.map(|(from, link)| (from, *link)).collect();
        let mut ways = Vec::new();
        for &(from, first) in &entering {
            for &second in self.net.spots[spot].links.iter().filter(|link| link.to != from) {
                let cost = self.net.cost(from, &first) + self.net.cost(spot, &second);
                ways.push((cost, from, first, second));
            }
        }
        ways.sort_by(|a, b| a.0.total_cmp(&b.0));
        let before: Vec<_> =
            entering.iter().map(|&(from, _)| self.net.spots[from].links.clone()).collect();
        let is_bypassed = ways.into_iter().all(|(cost, from, first, second)| {
            let limit = cost + stage.detour;
            self.net.from(from, limit, |_, link| link.to != spot).reach(second.to)
                || (self.shortcut(from, first, second, stage))
                    .filter(|link| self.net.cost(from, link) <= limit)
                    .map(|link| self.net.join(from, link))
                    .is_some()
        });
        let strands = |&(from, _): &(usize, Link)| self.net.spots[from].links.len() == 1;
        let is_dead_end = self.net.spots[spot].links.is_empty();
        if is_bypassed && (is_dead_end || !entering.iter().any(strands)) {
            return true;
        }
        entering
            .iter()
            .zip(before)
            .for_each(|(&(from, _), links)| self.net.spots[from].links = links);
        false
    }

    fn shortcut(&mut self, from: usize, first: Link, second: Link, stage: Stage) -> Option<Link> {
        let [start, middle, end] = [from, first.to, second.to].map(|spot| self.net.origin(spot));
        if first.is_carried() || start.distance(end) > stage.longest_link {
            return None;
        }
        let traffic = first.traffic.min(second.traffic);
        if self.ground.is_some() {
            return self.proven(from, second.to).map(|link| Link { traffic, ..link });
        }
        let is_level = matches!(first.kind, EdgeKind::Walk | EdgeKind::Swim | EdgeKind::Crouch);
        let is_straight = distance_to_line(middle, start, end) <= stage.cut;
        let is_allowed = !self.forbidden.contains(&(from, second.to));
        (is_level && first.kind == second.kind && is_straight && is_allowed)
            .then_some(Link { traffic, ..second })
    }

    /// A new link that the pilot manages.
    fn proven(&mut self, from: usize, to: usize) -> Option<Link> {
        let ground = self.ground.filter(|_| !self.forbidden.contains(&(from, to)))?;
        let (start, end) = (self.net.origin(from), self.net.origin(to));
        let is_lift = self.net.spots[from].node.role == Role::Lift;
        *self.tried.entry((from, to)).or_insert_with(|| {
            let ridden = is_lift.then(|| ground.ride(start, end)).flatten();
            let on_foot =
                || ground.is_open(start, end).then(|| ground.passage(start, end)).flatten();
            ridden.or_else(on_foot).map(|passage| Link::by(passage, to, 0.0))
        })
    }

    /// Removes the links whose loss makes the shortest detours.
    pub fn limit_links(&mut self, most: usize) {
        for spot in 0..self.net.spots.len() {
            while self.net.spots[spot].links.len() > most {
                let links = self.net.spots[spot].links.clone();
                let detours = links.iter().map(|link| self.detour(spot, link));
                let (detour, slot) =
                    detours.zip(0..).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
                let handed_over = (detour >= ROCKET_JUMP_COST / 2.0)
                    .then(|| (0..links.len()).find(|&slot| self.hand_over(spot, links[slot], most)))
                    .flatten();
                self.net.spots[spot].links.remove(handed_over.unwrap_or(slot));
            }
        }
    }

    fn detour(&self, from: usize, link: &Link) -> f32 {
        let cost = self.net.cost(from, link);
        let without =
            |limit| self.net.from(from, limit, |start, other| (start, other.to) != (from, link.to));
        let near = without(cost * 2.0).cost[link.to];
        (if near.is_finite() { near } else { without(f32::INFINITY).cost[link.to] }) - cost
    }

    /// Lets a neighbour that has room lead where the link does.
    fn hand_over(&mut self, from: usize, link: Link, most: usize) -> bool {
        let neighbours = self.net.spots[from].links.clone();
        neighbours.iter().filter(|other| other.to != link.to && other.is_easy()).any(|other| {
            let links = &self.net.spots[other.to].links;
            let has_room = links.len() < most && !links.iter().any(Link::is_carried);
            let onward = has_room.then(|| self.proven(other.to, link.to)).flatten();
            onward
                .map(|onward| self.net.join(other.to, Link { traffic: link.traffic, ..onward }))
                .is_some()
        })
    }
}

/// Low for a spot that has close neighbours and little traffic.
fn worth(net: &Net, spot: usize) -> f32 {
    let links = &net.spots[spot].links;
    let mut gaps: Vec<f32> =
        links.iter().map(|link| net.origin(spot).distance(net.origin(link.to))).collect();
    gaps.sort_by(f32::total_cmp);
    let room = gaps.first().map_or(0.0, |nearest| nearest + gaps.get(1).unwrap_or(nearest));
    let traffic: f32 = links.iter().map(|link| link.traffic).sum();
    room * (1.0 + 0.1 * traffic.ln_1p())
}

fn distance_to_line(point: Vec3, start: Vec3, end: Vec3) -> f32 {
    let share = (point - start).dot(end - start) / start.distance_squared(end).max(1.0);
    point.distance(start.lerp(end, share.clamp(0.0, 1.0)))
}
