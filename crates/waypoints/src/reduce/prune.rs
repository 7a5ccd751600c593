//! Takes out what would lead a bot astray.

use super::net::{Link, Net, Paths};
use fragmime_nav::{EdgeKind, Role};
use std::collections::BTreeSet;

const HUBS_TRIED: usize = 12;
/// A way past a gate that saves less than this tempts no bot.
const TEMPTING: f32 = 64.0;
/// Bounds the time spent on a map that is all gates.
const MAX_CUTS: usize = 64;

type Ends = (usize, usize);

/// Keeps a doubtful link only if a landmark cannot be reached or left without it.
///
/// Bots take the shortest way whether they can or not, so none may lead in by a gate and out again.
pub(super) fn drop_needless_doubt(net: &mut Net) {
    let mut sparing = without_needless_doubt(net);
    for _ in 0..MAX_CUTS {
        let cuts = tempting_ways(&sparing);
        let Some((from, to)) = cuts.iter().find_map(|way| cheapest_cut(net, way)) else { break };
        net.spots[from].links.retain(|link| link.to != to);
        sparing = without_needless_doubt(net);
    }
    *net = sparing;
}

fn without_needless_doubt(net: &Net) -> Net {
    let (outward, inward) = net.around_hub(|_, _| true);
    let mut needed = BTreeSet::new();
    for spot in net.ids().filter(|&spot| net.spots[spot].node.role != Role::Place) {
        if is_item(net, spot) {
            needed.extend(outward.steps(spot).map(|(to, from)| (from, to)));
        }
        needed.extend(inward.steps(spot));
    }
    let mut net = net.clone();
    for (from, spot) in net.spots.iter_mut().enumerate() {
        spot.links.retain(|link| !link.is_doubtful || needed.contains(&(from, link.to)));
    }
    net
}

/// For each gate that is a short cut between places that need none: the links from it to the first of those.
fn tempting_ways(net: &Net) -> Vec<Vec<Ends>> {
    let open = net.from(net.hub, f32::INFINITY, |_, link| link.is_easy());
    let mut heedless = net.clone();
    for link in
        heedless.spots.iter_mut().flat_map(|spot| &mut spot.links).filter(|link| link.is_gate())
    {
        (link.kind, link.is_doubtful) = (EdgeKind::Walk, false);
    }
    let way = |(from, gate): (usize, &Link)| {
        let around = net.from(from, f32::INFINITY, |_, link| link.is_easy());
        let through = heedless.from(from, f32::INFINITY, |start, link| match start == from {
            true => link.to == gate.to,
            false => link.is_easy() && !open.reach(start),
        });
        let is_nearer =
            |&spot: &usize| open.reach(spot) && through.cost[spot] + TEMPTING < around.cost[spot];
        let end = net.ids().find(is_nearer)?;
        let back: Vec<Ends> = through.steps(end).map(|(to, from)| (from, to)).collect();
        Some(back.into_iter().rev().collect())
    };
    net.links().filter(|&(from, link)| link.is_gate() && open.reach(from)).filter_map(way).collect()
}

/// The first link that every item can be reached without, and if possible every landmark left without.
fn cheapest_cut(net: &Net, way: &[Ends]) -> Option<Ends> {
    let counts = |cut: Option<Ends>| {
        let (outward, inward) = net.around_hub(|from, link| Some((from, link.to)) != cut);
        let with = |is_meant: fn(Role) -> bool, paths: &Paths| {
            net.ids()
                .filter(|&spot| is_meant(net.spots[spot].node.role) && paths.reach(spot))
                .count()
        };
        let is_item = |role| matches!(role, Role::Item { .. });
        [with(is_item, &outward), with(|role| role == Role::Spawn, &inward), with(is_item, &inward)]
    };
    let before = counts(None);
    let is_steered = |&(from, _): &Ends| !net.spots[from].links.iter().any(Link::is_carried);
    let cuts = way.iter().copied().filter(is_steered).map(|cut| (cut, counts(Some(cut))));
    let harmless = cuts.filter(|(_, after)| after[..2] == before[..2]);
    harmless.min_by_key(|(_, after)| before[2] - after[2]).map(|(cut, _)| cut)
}

/// Removes the places with no way back to the hub, unless the way to an item leads through them.
pub(super) fn drop_traps(net: &mut Net) {
    let (outward, inward) = net.around_hub(|_, _| true);
    let items = net.ids().filter(|&spot| is_item(net, spot));
    let needed: BTreeSet<_> =
        items.flat_map(|item| outward.steps(item)).map(|(spot, _)| spot).collect();
    let is_trap = |spot: usize| !inward.reach(spot) && !needed.contains(&spot);
    for (from, spot) in net.spots.iter_mut().enumerate() {
        spot.is_removed |= is_trap(from) && spot.node.role == Role::Place;
    }
    let is_gone: Vec<bool> = net.spots.iter().map(|spot| spot.is_removed).collect();
    for (from, spot) in net.spots.iter_mut().enumerate() {
        spot.links.retain(|link| !is_gone[link.to] && (is_trap(from) || !is_trap(link.to)));
    }
}

/// Removes the places from `first` on that no link touches.
pub(super) fn drop_loose(net: &mut Net, first: usize) {
    let entered: BTreeSet<_> = net.links().map(|(_, link)| link.to).collect();
    for (id, spot) in net.spots.iter_mut().enumerate().skip(first) {
        spot.is_removed |= spot.links.is_empty() && !entered.contains(&id);
    }
}

fn is_item(net: &Net, spot: usize) -> bool {
    matches!(net.spots[spot].node.role, Role::Item { .. })
}

/// Of the busiest spot and a spread of others, the one from which most can be reached and returned from.
pub(super) fn hub(net: &Net) -> usize {
    let mut spots: Vec<usize> = net.ids().collect();
    let share = |spot: &usize| net.spots[*spot].node.time_share;
    spots.sort_by(|a, b| share(b).total_cmp(&share(a)));
    let round_trips = |&hub: &usize| {
        let outward = net.from(hub, f32::INFINITY, |_, link| link.is_easy());
        let inward = net.toward(hub, |_, link| link.is_easy());
        let returning = net.ids().filter(|&spot| outward.reach(spot) && inward.reach(spot));
        (returning.count(), net.ids().filter(|&spot| outward.reach(spot)).count())
    };
    let spread = spots.iter().copied().step_by(spots.len().div_ceil(HUBS_TRIED).max(1));
    spread.rev().max_by_key(round_trips).unwrap_or_default()
}
