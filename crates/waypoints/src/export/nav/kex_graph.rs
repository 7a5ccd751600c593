//! What the re-release's nodes and links mean.

use super::Site;
use super::kex::{self, File, Traversal};
use crate::reduce::{Link, at_rest};
use fragmime_core::Vec3;
use fragmime_nav::is_place;
use fragmime_nav::{Edge, EdgeKind, Graph, Node, NodeId, Role};
use fragmime_world::Hull;

/// From a node, which is half a unit above the floor, to the origin of a player who stands there.
const STANDING: Vec3 = Vec3::new(0.0, 0.0, 23.5);
const NO_FUNNEL: Vec3 = Vec3::splat(1e30);
const RUN_UP: f32 = 32.0;
const HEURISTIC: f32 = 0.8;

const ON_TELEPORTER: i16 = 1;
const ON_PAD: i16 = 1 << 1;
const ON_LIFT: i16 = 1 << 2;
const ON_LADDER: i16 = 1 << 3;
const UNDER_WATER: i16 = 1 << 4;
const CHECK_FLOOR: i16 = 1 << 6;
const LOW: i16 = 1 << 9;
const CHECK_DOORS: i16 = 1 << 12;

const BOTH_TEAMS: u8 = 3;
const DISABLED: u8 = 1 << 6;

const WALK: u8 = 0;
const LONG_JUMP: u8 = 1;
const TELEPORT: u8 = 2;
const WALK_OFF_LEDGE: u8 = 3;
const PUSHER: u8 = 4;
const BARRIER_JUMP: u8 = 5;
const ELEVATOR: u8 = 6;
const TRAIN: u8 = 7;
const MANUAL_LONG_JUMP: u8 = 8;
const CROUCH: u8 = 9;
const LADDER: u8 = 10;
const MANUAL_BARRIER_JUMP: u8 = 11;
const PIVOT_AND_JUMP: u8 = 12;
const ROCKET_JUMP: u8 = 13;

impl File {
    pub(super) fn of(site: &Site) -> Self {
        let mut file = Self {
            version: kex::VERSION,
            heuristic: HEURISTIC,
            nodes: Vec::new(),
            links: Vec::new(),
            traversals: Vec::new(),
            movers: Vec::new(),
            trailer: Vec::new(),
        };
        for (id, spot) in site.net.spots.iter().enumerate() {
            let flags = node_flags(site, id);
            // A bot is at a node once it is within the radius.
            let radius = match flags {
                _ if flags & ON_LADDER != 0 => 4,
                _ if flags & (ON_TELEPORTER | ON_PAD | ON_LIFT | LOW) != 0 => 16,
                _ if spot.links.iter().any(|link| link.flight.is_some()) => 16,
                _ => 32,
            };
            let (links, first_link) = (spot.links.len() as i16, file.links.len() as i16);
            file.nodes.push(kex::Node {
                flags,
                links,
                first_link,
                radius,
                origin: spot.node.origin - STANDING,
            });
            spot.links.iter().for_each(|link| file.add_link(site, id, link));
        }
        file
    }

    fn add_link(&mut self, site: &Site, from: usize, link: &Link) {
        let (start, end) = (site.net.origin(from), site.net.origin(link.to));
        let mover = site.ground.and_then(|ground| match link.kind {
            EdgeKind::Lift => ground.lift_under(start),
            EdgeKind::Door => ground.door_between(start, end),
            _ => None,
        });
        // The game's model indices count from 1.
        self.movers.extend(mover.map(|mover| kex::Mover {
            link: self.links.len() as i16,
            model: mover.model as i32 + 1,
            bounds: at_rest(mover).grown(Vec3::ONE),
        }));
        let kind = link_kind(link, start, end);
        let traversal = traversal(site, from, link, kind);
        let row = traversal.map_or(-1, |_| self.traversals.len() as i16);
        self.traversals.extend(traversal);
        self.links.push(kex::Link { to: link.to as i16, kind, flags: BOTH_TEAMS, traversal: row });
    }

    /// Without the links that are disabled or of no known type.
    pub(super) fn to_graph(&self) -> Graph {
        let node = |node: &kex::Node| Node {
            origin: node.origin + STANDING,
            role: if node.flags & ON_LIFT != 0 { Role::Lift } else { Role::Place },
            time_share: 0.0,
        };
        let mut edges = Vec::new();
        for (from, start) in (0..).map(NodeId).zip(&self.nodes) {
            let links = self.links.get(start.link_rows()).unwrap_or_default();
            edges.extend(links.iter().filter(|link| link.flags & DISABLED == 0).filter_map(
                |link| {
                    let kind = edge_kind(link.kind, start.flags)?;
                    let traversal =
                        usize::try_from(link.traversal).ok().map(|row| self.traversals[row].start);
                    let via = traversal.filter(|&at| is_place(at)).map(|at| at + STANDING);
                    Some(Edge {
                        from,
                        to: NodeId(link.to as u32),
                        kind,
                        traffic: 0.0,
                        via,
                        is_explored: false,
                    })
                },
            ));
        }
        Graph { nodes: self.nodes.iter().map(node).collect(), edges }
    }
}

fn node_flags(site: &Site, id: usize) -> i16 {
    let spot = &site.net.spots[id];
    let flags = [
        (spot.leads_by(EdgeKind::Teleport), ON_TELEPORTER),
        (spot.leads_by(EdgeKind::Push), ON_PAD),
        (spot.leads_by(EdgeKind::Lift), ON_LIFT | CHECK_FLOOR),
        (spot.leads_by(EdgeKind::Door), CHECK_DOORS),
        (site.climbs(id), ON_LADDER),
        (site.is_under_water(id), UNDER_WATER),
        (site.is_low(id), LOW),
    ];
    flags.into_iter().filter(|(is_set, _)| *is_set).fold(0, |all, (_, flag)| all | flag)
}

fn link_kind(link: &Link, start: Vec3, end: Vec3) -> u8 {
    let [take_off, landing] = link.flight.unwrap_or([start, end]);
    let is_onto_barrier =
        landing.z > take_off.z + 18.0 && (landing - take_off).truncate().length() < 160.0;
    match link.kind {
        EdgeKind::Walk | EdgeKind::Swim | EdgeKind::Door => WALK,
        EdgeKind::Jump if is_onto_barrier => BARRIER_JUMP,
        EdgeKind::Jump => LONG_JUMP,
        EdgeKind::LongJump => MANUAL_LONG_JUMP,
        EdgeKind::RocketJump => ROCKET_JUMP,
        EdgeKind::Ladder if end.z > start.z => LADDER,
        // The game's own files have bots drop down ladders.
        EdgeKind::Drop | EdgeKind::Ladder => WALK_OFF_LEDGE,
        EdgeKind::Teleport => TELEPORT,
        EdgeKind::Push => PUSHER,
        EdgeKind::Lift => ELEVATOR,
        EdgeKind::Crouch => CROUCH,
    }
}

fn edge_kind(kind: u8, node_flags: i16) -> Option<EdgeKind> {
    Some(match kind {
        WALK if node_flags & UNDER_WATER != 0 => EdgeKind::Swim,
        WALK => EdgeKind::Walk,
        LONG_JUMP | BARRIER_JUMP | MANUAL_BARRIER_JUMP | PIVOT_AND_JUMP => EdgeKind::Jump,
        MANUAL_LONG_JUMP => EdgeKind::LongJump,
        ROCKET_JUMP => EdgeKind::RocketJump,
        WALK_OFF_LEDGE => EdgeKind::Drop,
        TELEPORT => EdgeKind::Teleport,
        PUSHER => EdgeKind::Push,
        ELEVATOR | TRAIN => EdgeKind::Lift,
        CROUCH => EdgeKind::Crouch,
        LADDER => EdgeKind::Ladder,
        _ => return None,
    })
}

fn traversal(site: &Site, from: usize, link: &Link, kind: u8) -> Option<Traversal> {
    let ends = [site.net.origin(from), site.net.origin(link.to)];
    let [start, end] = link.flight.filter(|_| link.kind != EdgeKind::Ladder).unwrap_or(ends);
    let plain = Traversal {
        funnel: NO_FUNNEL,
        start: start - STANDING,
        end: end - STANDING,
        ladder: Vec3::ZERO,
    };
    let run_up = (end - start).with_z(0.0).normalize_or_zero() * RUN_UP;
    Some(match kind {
        WALK | CROUCH | TELEPORT => return None,
        LONG_JUMP | BARRIER_JUMP | ROCKET_JUMP => {
            Traversal { funnel: plain.start - run_up, ..plain }
        }
        ELEVATOR => Traversal {
            funnel: waiting_place(site, from).map_or(NO_FUNNEL, |at| at - STANDING),
            ..plain
        },
        LADDER => Traversal { ladder: facing(site, start, end), ..plain },
        _ => plain,
    })
}

/// The nearest spot beside the lift that leads onto it.
fn waiting_place(site: &Site, lift: usize) -> Option<Vec3> {
    let middle = site.net.origin(lift);
    let boarding =
        site.net.links().filter(|(_, link)| link.to == lift && link.kind == EdgeKind::Walk);
    let is_beside = |at: &Vec3| site.ground.is_none_or(|ground| ground.lift_under(*at).is_none());
    let places = boarding.map(|(from, _)| site.net.origin(from)).filter(is_beside);
    places.min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))
}

/// Into the wall that lies toward the top of the climb; without a map, along the nearest axis.
fn facing(site: &Site, foot: Vec3, top: Vec3) -> Vec3 {
    let onward = (top - foot).with_z(0.0);
    let halfway = foot.with_z(foot.midpoint(top).z);
    let wall = site.ground.map(|ground| {
        let ahead = halfway + onward + onward.normalize_or_zero() * RUN_UP;
        -ground.world.trace(Hull::Player, halfway, ahead).normal.with_z(0.0)
    });
    let axes = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].into_iter();
    let axis = axes.max_by(|a, b| a.dot(onward).total_cmp(&b.dot(onward)));
    wall.and_then(Vec3::try_normalize).or(axis).unwrap_or_default()
}
