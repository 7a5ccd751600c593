//! What each spawn gives a player.

use super::play::{Life, Play};
use fragmime_core::{Effect, Rules};
use fragmime_nav::NavMap;
use serde::Serialize;

/// A death this soon after spawning is early.
pub(super) const EARLY_S: u32 = 10;

#[derive(Clone, Serialize)]
pub(super) struct Spawn {
    pub origin: [f32; 3],
    pub lives: usize,
    pub weapon: Supply,
    pub armour: Supply,
    pub early_deaths: usize,
    /// Of its lives, and of all spawns' early deaths.
    pub early_death_rate: Option<f32>,
    pub early_death_share: Option<f32>,
}

/// The way from a spawn to the first item of one sort.
#[derive(Clone, Serialize)]
pub(super) struct Supply {
    /// At running speed, by the cheapest route to the nearest.
    pub route_s: Option<f32>,
    /// Over the lives that got one.
    pub median_s: Option<f32>,
    pub lives: usize,
}

pub(super) fn assess(plays: &[Play], nav: &NavMap, rules: Rules) -> Vec<Spawn> {
    let (layout, costs) = (nav.world.layout(), nav.costs_on_foot());
    let all = || plays.iter().flat_map(|play| &play.lives);
    let is_early = |life: &&Life| life.death_ms.is_some_and(|ms| ms < EARLY_S * 1000);
    let ratio = |part: usize, whole: usize| (whole > 0).then(|| part as f32 / whole as f32);
    let field_to = |is_meant: fn(Effect) -> bool| {
        let spots = layout.items.iter().filter(|it| rules.has_item(it.kind));
        let spots = spots.filter(|it| is_meant(rules.game.item(it.kind).effect));
        nav.router.field_to_any(spots.filter_map(|it| Some((nav.node_of(it)?, 0.0))), &costs)
    };
    let weapons = field_to(|effect| matches!(effect, Effect::Weapon { .. }));
    let armours = field_to(|effect| matches!(effect, Effect::Armour { .. }));
    let spawn = |(row, spawn): (usize, &fragmime_world::Spawn)| {
        let (lives, node) = (|| all().filter(|life| life.spawn == row), nav.locate(spawn.origin));
        let supply = |field: &fragmime_nav::Field, first_ms: fn(&Life) -> Option<u32>| {
            let mut times = Vec::from_iter(lives().filter_map(first_ms));
            times.sort_unstable();
            let edges = field.path(node, &nav.graph).map(|edge| &nav.graph.edges[edge]);
            let length = edges.fold(0.0, |sum, edge| sum + edge.length(&nav.graph));
            let is_reached = field.cost.get(node.index()).is_some_and(|cost| cost.is_finite());
            Supply {
                route_s: is_reached.then(|| length / rules.game.run_speed()),
                median_s: times.get(times.len() / 2).map(|&ms| ms as f32 / 1000.0),
                lives: times.len(),
            }
        };
        let early_deaths = lives().filter(is_early).count();
        Spawn {
            origin: spawn.origin.round().into(),
            lives: lives().count(),
            weapon: supply(&weapons, |life| life.weapon_ms),
            armour: supply(&armours, |life| life.armour_ms),
            early_deaths,
            early_death_rate: ratio(early_deaths, lives().count()),
            early_death_share: ratio(early_deaths, all().filter(is_early).count()),
        }
    };
    layout.spawns.iter().enumerate().map(spawn).collect()
}
