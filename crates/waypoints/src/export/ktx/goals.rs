//! Goals. A Frogbot weighs only the nearest item of each goal, so items share one only if they must.

use super::MAX_GOALS;
use crate::reduce::Net;
use fragmime_core::{Effect, Game, ItemKind};
use fragmime_nav::Role;

type Item = (usize, ItemKind);

/// Each spot's goal, from 1. An item behind a gate that no bot can work has none, or bots would wait there for it.
pub(super) fn assign(net: &Net, game: Game) -> Vec<Option<usize>> {
    let open = net.from(net.hub, f32::INFINITY, |_, link| !link.is_gate());
    let alone = |spot: usize| match net.spots[spot].node.role {
        Role::Item { kind, .. } if open.reach(spot) => Some(vec![(spot, kind)]),
        _ => None,
    };
    let mut groups: Vec<Vec<Item>> = net.ids().filter_map(alone).collect();
    while groups.len() > MAX_GOALS {
        let pairs =
            (0..groups.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        let harm = |&(one, other): &(usize, usize)| harm(&groups[one], &groups[other], net, game);
        let Some((one, other)) = pairs.min_by_key(harm) else { break };
        let moved = groups.remove(other);
        groups[one].extend(moved);
    }
    let mut goals = vec![None; net.spots.len()];
    (1..)
        .zip(groups)
        .for_each(|(goal, group)| group.iter().for_each(|&(spot, _)| goals[spot] = Some(goal)));
    goals
}

/// Least for supplies of one sort that lie together, and most for what people fight over.
fn harm(one: &[Item], other: &[Item], net: &Net, game: Game) -> (bool, bool, u32) {
    let sort = |&(_, kind): &Item| match game.item(kind).effect {
        Effect::Health { points: ..100, .. } => (false, "health"),
        Effect::Ammo { .. } => (false, game.item(kind).name),
        _ => (true, game.item(kind).name),
    };
    let gaps = one
        .iter()
        .flat_map(|a| other.iter().map(|b| net.origin(a.0).distance(net.origin(b.0)) as u32));
    let (first, second) = (sort(&one[0]), sort(&other[0]));
    (first.0 || second.0, first.1 != second.1, gaps.max().unwrap_or_default())
}
