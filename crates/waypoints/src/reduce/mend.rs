//! Finds easier ways to where people went only by tricks.

use super::ground::Ground;
use super::net::{Link, Net};
use std::collections::BTreeSet;

const FARTHEST: f32 = 320.0;

/// Adds the shortest links that the pilot manages into what is behind gates: on foot, or else by rocket jump.
pub(super) fn mend(net: &mut Net, ground: &Ground, forbidden: &BTreeSet<(usize, usize)>) {
    let on_foot = |from, to| ground.is_open(from, to).then(|| ground.passage(from, to)).flatten();
    let blasted = |from, to| {
        ground.is_open_over_lip(from, to).then(|| ground.rocket_jump(from, to)).flatten()
    };
    for may_blast in [false, true] {
        let mut tried = forbidden.clone();
        loop {
            let found = frontier(net, may_blast)
                .into_iter()
                .filter(|&ends| tried.insert(ends))
                .find_map(|(from, to)| {
                    let (start, end) = (net.origin(from), net.origin(to));
                    let passage = on_foot(start, end)
                        .or_else(|| may_blast.then(|| blasted(start, end)).flatten())?;
                    Some((from, Link::by(passage, to, 0.0)))
                });
            let Some((from, link)) = found else { break };
            net.join(from, Link { is_doubtful: !link.is_easy(), ..link });
        }
    }
}

/// Pairs of a spot that bots get to and a near one that only people do, the nearest first.
fn frontier(net: &Net, may_blast: bool) -> Vec<(usize, usize)> {
    let open =
        net.from(net.hub, f32::INFINITY, |_, link| link.is_easy() || may_blast && !link.is_gate());
    let at_all = net.from(net.hub, f32::INFINITY, |_, _| true);
    let is_start =
        |&spot: &usize| open.reach(spot) && !net.spots[spot].links.iter().any(Link::is_carried);
    let ends = net.ids().filter(|&spot| at_all.reach(spot) && !open.reach(spot));
    let gap = |&(from, to): &(usize, usize)| net.origin(from).distance(net.origin(to));
    let pairs = ends.flat_map(|to| net.ids().map(move |from| (from, to)));
    let mut pairs: Vec<_> =
        pairs.filter(|pair| gap(pair) < FARTHEST && is_start(&pair.0)).collect();
    pairs.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
    pairs
}
