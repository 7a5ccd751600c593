//! A graph and its map to a .bot file.

use super::entities::{Class, OwnMarker, own_markers};
use super::{BotFile, MAX_MARKERS, MAX_PATHS, Marker, Path, gates, goals, zones};
use crate::reduce::{ExportError, Ground, Limits, Link, Net, Reduced, Spot, hard_to_reach, reduce};
use crate::{Exported, Waypoints};
use fragmime_core::{Game, Vec3};
use fragmime_nav::{EdgeKind, Role};
use fragmime_world::World;
use std::mem::discriminant;

/// How far a node may lie from the map's own marker that stands for it.
const SAME_PLACE: f32 = 56.0;
/// A marker that the graph does not use gets this many ways out, to spots this near.
const WAYS_OUT: usize = 2;
const FARTHEST_WAY_OUT: f32 = 400.0;

impl Waypoints {
    /// `markers` counts the map's own too.
    pub fn to_ktx(&self, world: &World, markers: Option<usize>) -> Result<Exported, ExportError> {
        if self.game != Game::QuakeWorld || world.game() != Game::QuakeWorld {
            return Err(ExportError::WrongGame);
        }
        let ground = Ground::new(world);
        let own = own_markers(&ground);
        let limits = Limits {
            markers: MAX_MARKERS,
            engines_own: own.len(),
            links: MAX_PATHS,
            has_rocket_jumps: true,
        };
        // KTX adds a marker of its own to some maps, and does not check that there is room.
        let limits = limits.within(markers)?;
        let limits = Limits { markers: limits.markers.min(MAX_MARKERS - 1), ..limits };
        let Reduced { mut net, mut warnings, items } =
            reduce(self, Some(&ground), limits, |net| claim(net, &own))?;
        let created = number_the_rest(&mut net, own.len());
        add_unclaimed(&mut net, &own, &ground);

        let openings = gates::open(&mut net, &own, &ground);
        warnings.extend(hard_to_reach(&net, &items, self.game));

        let zones = zones::assign(&net, &openings.behind_shot_door);
        let goals = goals::assign(&net, self.game);
        let marker = |id: usize| {
            let spot = &net.spots[id];
            let path = |link: &Link| Path {
                to: net.spots[link.to].marker,
                flags: match openings.shot_links.contains(&(id, link.to)) {
                    true => "6".into(),
                    false => flags(&net, id, link, &ground),
                },
            };
            // A bot that touched a marker with no way out would stand there.
            let untouched = if spot.links.is_empty() { "n" } else { "" };
            let flags =
                [untouched, openings.marker_flags.get(&spot.marker?).unwrap_or(&"")].concat();
            let paths = spot.links.iter().map(path).enumerate().collect();
            Some((spot.marker?, Marker { zone: Some(zones[id]), goal: goals[id], flags, paths }))
        };
        let file = BotFile { markers: net.ids().filter_map(marker).collect(), created };
        let (markers, links) = (own.len() + file.created.len(), file.paths().count());
        let summary =
            format!("{markers} markers, {} of them the map's own, and {links} links", own.len());
        let bytes = format!("// Frogbot routes, written by fragmime\n{file}").into_bytes();
        Ok(Exported { bytes, summary, warnings })
    }
}

fn claim(net: &mut Net, own: &[OwnMarker]) {
    for (index, marker) in own.iter().enumerate() {
        let is_meant = |spot: &Spot| match (marker.class, spot.node.role, marker.node.role) {
            (Class::Teleporter { .. }, ..) => spot.leads_by(EdgeKind::Teleport),
            (_, Role::Item { kind, origin }, Role::Item { kind: own_kind, origin: own_origin }) => {
                kind == own_kind && origin.distance(own_origin) < 16.0
            }
            (class, role, own_role) => {
                class == Class::Landmark && discriminant(&role) == discriminant(&own_role)
            }
        };
        // A bot steers for a teleporter or an item until it has touched it, so their height does not matter.
        let is_touched = !matches!(marker.node.role, Role::Spawn | Role::Exit);
        let reach = if is_touched { SAME_PLACE * 2.0 } else { SAME_PLACE };
        if let Some(spot) =
            net.nearest(marker.node.origin, reach, |spot| spot.marker.is_none() && is_meant(spot))
        {
            net.spots[spot].marker = Some(index);
        }
    }
}

/// Returns the places of the markers to create.
fn number_the_rest(net: &mut Net, own: usize) -> Vec<Vec3> {
    let rest = net.spots.iter_mut().filter(|spot| spot.marker.is_none());
    let create = |(index, spot): (usize, &mut Spot)| {
        spot.marker = Some(index);
        spot.node.origin
    };
    (own..).zip(rest).map(create).collect()
}

/// Gives a spot, and ways out, to each of the map's markers that the graph has none for.
fn add_unclaimed(net: &mut Net, own: &[OwnMarker], ground: &Ground) {
    let inward = net.toward(net.hub, |_, _| true);
    let is_onward = |&spot: &usize| inward.reach(spot) && !net.spots[spot].links.is_empty();
    let onward: Vec<usize> = net.ids().filter(is_onward).collect();
    for (index, marker) in own.iter().enumerate() {
        let claimed = net.ids().find(|&spot| net.spots[spot].marker == Some(index));
        let spot = claimed.unwrap_or_else(|| net.add(marker.node.clone()));
        net.spots[spot].marker = Some(index);
        if net.spots[spot].links.is_empty() && claimed.is_none() {
            net.spots[spot].links = match marker.class {
                Class::Unused | Class::Pad | Class::Teleporter { exit: None } => Vec::new(),
                Class::Teleporter { exit: Some(exit) } => {
                    let arrival =
                        net.nearest(exit, SAME_PLACE * 2.0, |spot| spot.node.role == Role::Exit);
                    Vec::from_iter(arrival.map(|to| Link::new(to, EdgeKind::Teleport, 0.0)))
                }
                Class::Landmark | Class::Obstacle => {
                    ways_out(net, marker.node.origin, &onward, ground)
                }
            };
        }
    }
}

fn ways_out(net: &Net, from: Vec3, onward: &[usize], ground: &Ground) -> Vec<Link> {
    let distance = |spot: &usize| net.origin(*spot).distance(from);
    let is_in_sight =
        |spot: &usize| distance(spot) < FARTHEST_WAY_OUT && ground.is_open(from, net.origin(*spot));
    let mut near: Vec<usize> = onward.iter().copied().filter(is_in_sight).collect();
    near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let proven = |&to: &usize| Some(Link::by(ground.passage(from, net.origin(to))?, to, 0.0));
    let links: Vec<Link> = near.iter().filter_map(proven).take(WAYS_OUT).collect();
    // The marker of a door or a button lies inside it, where no trial can start.
    let guessed = near.iter().take(1).map(|&to| Link::new(to, EdgeKind::Walk, 0.0));
    if links.is_empty() { guessed.collect() } else { links }
}

fn flags(net: &Net, from: usize, link: &Link, ground: &Ground) -> String {
    let (start, end) = (&net.spots[from].node, &net.spots[link.to].node);
    let leaves_water = ground.is_under_water(start.origin) && !ground.is_under_water(end.origin);
    let letter = match link.kind {
        // No Frogbot gains speed by hopping, and only one that can rocket jump tries these.
        EdgeKind::RocketJump | EdgeKind::LongJump => "r",
        EdgeKind::Jump if link.is_doubtful => "r",
        EdgeKind::Jump => "j",
        EdgeKind::Swim if leaves_water && end.origin.z > start.origin.z => "w",
        // KTX closes such a way onto a lift while the lift is up.
        _ if end.role == Role::Lift && start.origin.z < end.origin.z + 32.0 => "v",
        _ => "",
    };
    letter.into()
}
