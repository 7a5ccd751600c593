//! Zones. A Frogbot goes to the nearest marker of its target's zone, and from there only by links within it.
//! So the markers of a zone must lead to one another.

use super::{MAX_IN_A_ZONE, MAX_ZONES};
use crate::reduce::Net;
use fragmime_nav::Role;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// KTX adds a marker of its own to a zone of some maps.
const FULL: usize = MAX_IN_A_ZONE - 1;
/// Leaves room for the markers that only lead into the zone.
const LARGEST_CORE: usize = 24;

/// Each spot's zone, from 1. The `first` spots, if any, have zone 1 to themselves.
pub(super) fn assign(net: &Net, first: &[usize]) -> Vec<usize> {
    let first = &first[..first.len().min(FULL)];
    // What lies behind gates has zones of its own, or the nearest marker of an open zone could lie there.
    let open = net.from(net.hub, f32::INFINITY, |_, link| !link.is_gate());
    let at_all = net.from(net.hub, f32::INFINITY, |_, _| true);
    let (sealed, others): (Vec<_>, Vec<_>) = net
        .ids()
        .filter(|it| !first.contains(it))
        .partition(|&spot| at_all.reach(spot) && !open.reach(spot));
    let reserved = usize::from(!first.is_empty());
    let most = MAX_ZONES - reserved - sealed.len().div_ceil(FULL);
    let mut zones = open_zones(net, &others, most);
    for (zone, spots) in (most..).zip(sealed.chunks(FULL)) {
        spots.iter().for_each(|&spot| zones[spot] = Some(zone));
    }
    zones.into_iter().map(|zone| zone.map_or(1, |zone| zone + 1 + reserved)).collect()
}

/// The cores that matter most, and each other spot in a zone that it leads into.
fn open_zones(net: &Net, spots: &[usize], most: usize) -> Vec<Option<usize>> {
    let mut cores = cores(net, spots, most);
    let reached = net.from(net.hub, f32::INFINITY, |_, link| link.is_easy());
    let is_goal = |&spot: &usize| {
        reached.reach(spot) && matches!(net.spots[spot].node.role, Role::Item { .. })
    };
    cores.sort_by_key(|core| Reverse((core.iter().any(is_goal), core.len())));
    let mut rest: Vec<usize> = cores.split_off(cores.len().min(most)).concat();
    let mut zones = vec![None; net.spots.len()];
    cores
        .iter()
        .enumerate()
        .for_each(|(zone, core)| core.iter().for_each(|&spot| zones[spot] = Some(zone)));
    let mut sizes: Vec<usize> = cores.iter().map(Vec::len).collect();
    while !rest.is_empty() {
        let has_room = |zone: &usize| sizes[*zone] < FULL;
        let led_into = |row: usize| {
            let links = net.spots[rest[row]].links.iter();
            let onward =
                links.filter_map(|link| Some((!link.is_easy(), zones[link.to].filter(has_room)?)));
            Some((row, onward.min()?.1))
        };
        let emptiest = || (0, (0..sizes.len()).min_by_key(|&zone| sizes[zone]).unwrap_or_default());
        let (row, zone) = (0..rest.len()).find_map(led_into).unwrap_or_else(emptiest);
        zones[rest.remove(row)] = Some(zone);
        sizes[zone] += 1;
    }
    zones
}

/// Groups within which every spot leads to every other: two merge when each has a link into the other.
fn cores(net: &Net, spots: &[usize], most: usize) -> Vec<Vec<usize>> {
    let mut cores: BTreeMap<usize, Vec<usize>> =
        spots.iter().map(|&spot| (spot, vec![spot])).collect();
    let mut core_of: Vec<usize> = (0..net.spots.len()).collect();
    loop {
        let easy = net
            .links()
            .filter(|(from, link)| link.is_easy() && cores.contains_key(&core_of[*from]));
        let joined: BTreeSet<_> =
            easy.map(|(from, link)| (core_of[from], core_of[link.to])).collect();
        let size = |&(one, other): &(usize, usize)| cores[&one].len() + cores[&other].len();
        let mutual = joined
            .iter()
            .copied()
            .filter(|&(one, other)| one < other && joined.contains(&(other, one)));
        let mergeable: Vec<_> = mutual.filter(|pair| size(pair) <= LARGEST_CORE).collect();
        let has_item = |core: &[usize]| matches!(net.spots[core[0]].node.role, Role::Item { .. });
        let can_grow = |id: usize| mergeable.iter().any(|&(one, other)| id == one || id == other);
        let wanting =
            cores.iter().filter(|&(&id, core)| core.len() > 1 || has_item(core) || can_grow(id));
        let smallest =
            mergeable.iter().copied().min_by_key(size).filter(|_| wanting.count() > most);
        let Some((one, other)) = smallest else { return cores.into_values().collect() };
        let moved = cores.remove(&other).unwrap_or_default();
        moved.iter().for_each(|&spot| core_of[spot] = one);
        cores.entry(one).or_default().extend(moved);
    }
}
