//! Turns edges, which may curve and pass through teleporters, into straight links.

use super::ground::Ground;
use super::net::{Link, Net};
use fragmime_core::{Aabb, Vec3};
use fragmime_nav::{Edge, EdgeKind, Graph, Node, Role, footsteps};

/// A spot this near a wanted place serves for it.
const SAME_PLACE: f32 = 20.0;
const SAME_PORTAL: f32 = 96.0;
const RUN_UPS: [f32; 3] = [32.0, 56.0, 96.0];

/// Also returns the edges that were given and that only a wall kept out: a mapper's slips.
pub(super) fn straighten<'a>(graph: &'a Graph, ground: Option<&Ground>) -> (Net, Vec<&'a Edge>) {
    let mut work = Work { net: Net::default(), ground };
    graph.nodes.iter().for_each(|node| _ = work.net.add(node.clone()));
    let mut legs: Vec<Leg> = graph.edges.iter().flat_map(|edge| work.legs(edge)).collect();
    let Some(ground) = ground else {
        legs.iter().for_each(|leg| work.net.join(leg.from, leg.as_given(&work.net)));
        return (work.net, Vec::new());
    };
    legs.retain(|leg| !work.lay_plain(leg, ground));
    legs.sort_by(|a, b| b.edge.traffic.total_cmp(&a.edge.traffic));
    legs.retain(|leg| !work.lay_needed(leg, ground));
    legs.retain(|leg| !work.lay_doubtful(leg, ground));
    legs.retain(|leg| !work.lay_along_floor(leg, ground));
    let walled = legs.iter().map(|leg| leg.edge).filter(|edge| edge.is_given());
    (work.net, walled.collect())
}

/// The part of an edge that the player steers.
struct Leg<'a> {
    edge: &'a Edge,
    from: usize,
    to: usize,
    kind: EdgeKind,
    via: Option<Vec3>,
}

impl Leg<'_> {
    fn as_given(&self, net: &Net) -> Link {
        let is_flight = !matches!(self.kind, EdgeKind::Walk | EdgeKind::Door);
        Link {
            flight: self.via.filter(|_| is_flight).map(|via| [via, net.origin(self.to)]),
            is_doubtful: self.kind == EdgeKind::LongJump && !self.edge.is_given(),
            ..Link::new(self.to, self.kind, self.edge.traffic)
        }
    }
}

struct Work<'a> {
    net: Net,
    ground: Option<&'a Ground<'a>>,
}

impl Work<'_> {
    /// A climb starts at the ladder's foot, where a bot can face it.
    fn legs<'a>(&mut self, edge: &'a Edge) -> Vec<Leg<'a>> {
        let Some(leg) = self.leg_on_foot(edge) else { return Vec::new() };
        let Some(held) = leg.via.filter(|_| leg.kind == EdgeKind::Ladder) else { return vec![leg] };
        let floor = self.ground.and_then(|ground| ground.stand(held, SAME_PORTAL));
        let foot = floor.unwrap_or(held.with_z(self.net.origin(leg.from).z));
        let foot = self
            .net
            .nearest(foot, SAME_PLACE, |_| true)
            .unwrap_or_else(|| self.add(foot, Role::Place));
        let approach = Leg { to: foot, kind: EdgeKind::Walk, via: None, ..leg };
        let legs = [approach, Leg { from: foot, via: None, ..leg }];
        legs.into_iter().filter(|leg| leg.from != leg.to).collect()
    }

    /// Links what the map does for the player, and returns the way to where it starts.
    fn leg_on_foot<'a>(&mut self, edge: &'a Edge) -> Option<Leg<'a>> {
        let (from, to) = (edge.from.index(), edge.to.index());
        let via = edge.via.unwrap_or(self.net.origin(from));
        let start = match edge.kind {
            EdgeKind::Teleport | EdgeKind::Push => self.portal(via, edge.kind, to),
            EdgeKind::Lift => self.lift(via),
            kind => return (from != to).then_some(Leg { edge, from, to, kind, via: edge.via }),
        };
        let ends = (self.net.origin(start), self.net.origin(to));
        let link = Link::new(to, edge.kind, edge.traffic);
        match self.ground.filter(|_| edge.kind == EdgeKind::Lift) {
            Some(ground) if ground.ride(ends.0, ends.1).is_none() => {
                if ground.is_open_over_lip(ends.0, ends.1) {
                    self.net.join(start, Link { is_doubtful: !edge.is_given(), ..link });
                }
            }
            _ => self.net.join(start, link),
        }
        (from != start).then_some(Leg { edge, from, to: start, kind: EdgeKind::Walk, via: None })
    }

    /// One spot for each teleporter or pad, in its middle.
    fn portal(&mut self, via: Vec3, kind: EdgeKind, exit: usize) -> usize {
        let middle = self.ground.and_then(|ground| portal_middle(ground, via, kind));
        let is_same = |spot: &super::net::Spot| match middle {
            Some(_) => spot.leads_by(kind),
            None => spot.links.iter().any(|link| link.kind == kind && link.to == exit),
        };
        let (origin, reach) = middle.map_or((via, SAME_PORTAL), |middle| (middle, 1.0));
        (self.net.nearest(origin, reach, is_same))
            .or_else(|| self.net.nearest(origin, 1.0, |spot| spot.node.role == Role::Place))
            .unwrap_or_else(|| self.add(origin, Role::Place))
    }

    fn lift(&mut self, via: Vec3) -> usize {
        let known = self.net.nearest(via, SAME_PORTAL, |spot| spot.node.role == Role::Lift);
        known
            .or_else(|| self.net.nearest(via, 1.0, |_| true))
            .unwrap_or_else(|| self.add(via, Role::Lift))
    }

    fn add(&mut self, origin: Vec3, role: Role) -> usize {
        self.net.add(Node { origin, role, time_share: 0.0 })
    }

    fn lay_plain(&mut self, leg: &Leg, ground: &Ground) -> bool {
        let (start, end) = (self.net.origin(leg.from), self.net.origin(leg.to));
        let is_plain = |kind| matches!(kind, EdgeKind::Walk | EdgeKind::Swim | EdgeKind::Door);
        let link = if leg.kind == EdgeKind::Ladder {
            ground.is_open_over_lip(start, end).then(|| leg.as_given(&self.net))
        } else if is_plain(leg.kind) {
            straight(ground, start, end, leg).filter(|link| is_plain(link.kind))
        } else {
            None
        };
        link.map(|link| self.net.join(leg.from, link)).is_some()
    }

    /// Lays a leg unless the links so far go nearly as well; `false` if it is needed and cannot be laid.
    fn lay_needed(&mut self, leg: &Leg, ground: &Ground) -> bool {
        let (start, end) = (self.net.origin(leg.from), self.net.origin(leg.to));
        if leg.edge.is_given() && self.lay_on_trust(leg, ground) {
            return true;
        }
        let worthwhile = start.distance(end) * 1.6 + 200.0;
        if !leg.edge.is_given()
            && self.net.from(leg.from, worthwhile, |_, it| it.is_easy()).reach(leg.to)
        {
            return true;
        }
        if let Some(link) = straight(ground, start, end, leg) {
            self.net.join(leg.from, link);
            return true;
        }
        // A mapper's edge through a wall is a slip to report, and not one to mend.
        let may_bend = !leg.edge.is_given() || leg.via.is_some() || start.z > end.z + 18.0;
        may_bend
            && bends(ground, start, end, leg.via)
                .into_iter()
                .any(|bend| self.lay_bent(leg, bend, ground))
    }

    /// A given edge is its maker's word.
    fn lay_on_trust(&mut self, leg: &Leg, ground: &Ground) -> bool {
        let (start, end) = (self.net.origin(leg.from), self.net.origin(leg.to));
        let given = leg.as_given(&self.net);
        let link = match leg.kind {
            EdgeKind::Walk => straight(ground, start, end, leg),
            EdgeKind::RocketJump => ground.is_open_over_lip(start, end).then_some(given),
            _ => straight(ground, start, end, leg).filter(|link| link.kind == leg.kind),
        };
        let is_doubtful = ground.is_near_a_train(start, end);
        let link =
            link.or_else(|| ground.is_open(start, end).then_some(Link { is_doubtful, ..given }));
        link.map(|link| self.net.join(leg.from, link)).is_some()
    }

    fn lay_bent(&mut self, leg: &Leg, bend: Vec3, ground: &Ground) -> bool {
        let known =
            self.net.nearest(bend, SAME_PLACE, |spot| !spot.links.iter().any(Link::is_carried));
        let ends = (self.net.origin(leg.from), self.net.origin(leg.to));
        let by = |bend| {
            Some((straight(ground, bend, ends.1, leg)?, straight(ground, ends.0, bend, leg)?))
        };
        let reused = known.and_then(|spot| Some((spot, by(self.net.origin(spot))?)));
        let made = reused.or_else(|| by(bend).map(|links| (self.add(bend, Role::Place), links)));
        let Some((spot, (second, first))) = made else { return false };
        self.net.join(leg.from, Link { to: spot, ..first });
        self.net.join(spot, second);
        true
    }

    /// A way over a rise or off a far ledge is straight only from above: its line cuts the floor. It gets spots between.
    fn lay_along_floor(&mut self, leg: &Leg, ground: &Ground) -> bool {
        let (start, end) = (self.net.origin(leg.from), self.net.origin(leg.to));
        let Some(mut places) = footsteps(ground.space(), start, end) else { return false };
        places.pop();
        places.push(end);
        let (mut here, mut ahead, mut hops) = (start, &places[..], Vec::new());
        while !ahead.is_empty() {
            let mut farthest_first = ahead.iter().copied().enumerate().rev();
            let piloted = farthest_first
                .clone()
                .find_map(|(row, place)| Some((row, straight(ground, here, place, leg)?)));
            let trusted = || {
                let (row, place) =
                    farthest_first.find(|&(_, place)| ground.is_open(here, place))?;
                let drops = here.z - place.z > ground.world.game().spec().step_height;
                let kind = if drops { EdgeKind::Drop } else { EdgeKind::Walk };
                Some((row, Link::new(leg.to, kind, leg.edge.traffic)))
            };
            let Some((row, link)) = piloted.or_else(trusted) else { return false };
            (here, ahead) = (ahead[row], &ahead[row + 1..]);
            hops.push((here, link));
        }
        let mut from = leg.from;
        for (place, link) in hops {
            let to = if place == end { leg.to } else { self.add(place, Role::Place) };
            self.net.join(from, Link { to, ..link });
            from = to;
        }
        true
    }

    /// Lays the leg clear of walls, although a bot may fail at it.
    fn lay_doubtful(&mut self, leg: &Leg, ground: &Ground) -> bool {
        if leg.edge.is_given() && leg.via.is_none() {
            return false;
        }
        let (start, end) = (self.net.origin(leg.from), self.net.origin(leg.to));
        let link = Link { is_doubtful: true, ..leg.as_given(&self.net) };
        let is_leap = matches!(leg.kind, EdgeKind::Jump | EdgeKind::LongJump);
        let blast = is_leap.then(|| ground.rocket_jump(start, end)).flatten();
        if let Some(blast) = blast.filter(|_| ground.is_open_over_lip(start, end)) {
            self.net.join(
                leg.from,
                Link { is_doubtful: true, ..Link::by(blast, leg.to, link.traffic) },
            );
        } else if ground.is_open(start, end) {
            self.net.join(leg.from, link);
        } else {
            let is_way = |&bend: &Vec3| ground.is_open(start, bend) && ground.is_open(bend, end);
            let Some(bend) = corners(start, end, leg.via).into_iter().find(is_way) else {
                return false;
            };
            let spot = self.add(bend, Role::Place);
            self.net.join(leg.from, Link { to: spot, flight: None, ..link });
            self.net.join(spot, Link { flight: None, ..link });
        }
        true
    }
}

fn straight(ground: &Ground, start: Vec3, end: Vec3, leg: &Leg) -> Option<Link> {
    let on_foot = || ground.is_open(start, end).then(|| ground.passage(start, end)).flatten();
    let blasted = || {
        let may = leg.kind == EdgeKind::RocketJump && ground.is_open_over_lip(start, end);
        may.then(|| ground.rocket_jump(start, end)).flatten()
    };
    Some(Link::by(on_foot().or_else(blasted)?, leg.to, leg.edge.traffic))
}

/// Places to stand that may split a curved way into two straight ones, the likeliest first.
fn bends(ground: &Ground, start: Vec3, end: Vec3, via: Option<Vec3>) -> Vec<Vec3> {
    let brink =
        ground.passage(start, end).and_then(|passage| passage.flight).map(|[brink, _]| brink);
    let before = |take_off: Vec3| {
        let back = [(take_off - end).with_z(0.0), start - take_off].map(Vec3::normalize_or_zero);
        back.into_iter().flat_map(move |back| RUN_UPS.map(|run_up| take_off + back * run_up))
    };
    let places = via.into_iter().flat_map(before).chain(corners(start, end, via));
    let standing = places.filter_map(|place| match ground.is_under_water(place) {
        true => Some(place),
        false => ground.stand(place + Vec3::Z * 18.0, 64.0),
    });
    let at_brink = brink.map(|brink| brink.move_towards(start, 6.0));
    at_brink.into_iter().chain(standing).collect()
}

/// Points round which a way may turn.
fn corners(start: Vec3, end: Vec3, via: Option<Vec3>) -> Vec<Vec3> {
    let (top, middle) = (start.z.max(end.z), start.midpoint(end));
    let aside = (end - start).with_z(0.0).normalize_or_zero().cross(Vec3::Z);
    let square = [start.with_x(end.x), start.with_y(end.y), end.with_z(top), start.with_z(top)];
    let bowed = [0.0, 32.0, -32.0, 72.0, -72.0, 128.0, -128.0].map(|by| middle + aside * by);
    let level = square.into_iter().chain(bowed).flat_map(|at| [at, at.with_z(top)]);
    let mut corners: Vec<Vec3> = via.into_iter().chain(level).collect();
    corners.dedup();
    corners
}

/// Where engines aim at the teleporter or pad that a player at `via` touches.
fn portal_middle(ground: &Ground, via: Vec3, kind: EdgeKind) -> Option<Vec3> {
    let layout = ground.world.layout();
    let volumes: Vec<Aabb> = match kind {
        EdgeKind::Teleport => layout.teleporters.iter().map(|it| it.bounds).collect(),
        _ => layout.pushes.iter().map(|it| it.bounds).collect(),
    };
    let gap = |bounds: &Aabb| via.distance(via.clamp(bounds.min, bounds.max));
    let bounds =
        volumes.into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).filter(|it| gap(it) < 80.0)?;
    let middle = bounds.centre().with_z(via.z.clamp(bounds.min.z - 24.0, bounds.max.z + 20.0));
    let touches = |at: &Vec3| ground.world.game().player_box().moved(*at).overlaps(bounds);
    let standing =
        [bounds.centre(), middle].into_iter().find_map(|at| ground.stand(at, 56.0).filter(touches));
    Some(standing.unwrap_or(bounds.centre()))
}
