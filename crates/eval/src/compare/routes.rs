//! The usual way from each spawn point.

use super::appearance::Appearance;
use super::places::MapPlaces;
use super::spawns::{HEADING_S, Start};
use crate::titles::title;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Longer routes seldom repeat.
const ROUTE_ITEMS: usize = 2;

/// Both players' lives from one spawn point.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Departures {
    pub spawn: String,
    /// The commonest first.
    pub a: Vec<Route>,
    pub b: Vec<Route>,
    #[serde(skip)]
    pub starts: [Vec<Start>; 2],
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Route {
    /// The first major items taken.
    items: Vec<&'static str>,
    /// Where none was taken, the landmark that the player made for; `None` after an early death.
    towards: Option<String>,
    lives: usize,
}

impl Departures {
    pub fn all(places: &MapPlaces, players: &[Vec<&Appearance>; 2]) -> Vec<Self> {
        let from = |spawn: usize| {
            let starts = players.each_ref().map(|appearances| {
                let starts = appearances.iter().flat_map(|it| &it.blocks).flat_map(|it| &it.starts);
                Vec::from_iter(
                    starts.filter(|it| places.spawn_at(it.path[0]) == Some(spawn)).cloned(),
                )
            });
            let [a, b] = starts.each_ref().map(|starts| routes(places, starts));
            Self { spawn: places.spawn_title(spawn), a, b, starts }
        };
        (0..places.spawns.len()).map(from).collect()
    }

    /// The player's commonest way, and how common it is. A second item is named only if it repeats.
    pub fn usual(&self, player: usize) -> Option<(String, String)> {
        let routes = [&self.a, &self.b][player];
        let beginning = |route: &Route| (route.items.first().copied(), route.towards.clone());
        let lives = |route: &Route| -> usize {
            routes.iter().filter(|it| beginning(it) == beginning(route)).map(|it| it.lives).sum()
        };
        let route =
            routes.iter().min_by_key(|it| (beginning(it) == (None, None), Reverse(lives(it))))?;
        let (way, lives) = match (&route.towards, &route.items[..]) {
            (Some(place), _) => {
                (format!("no item, and near {place} after {HEADING_S} s"), route.lives)
            }
            (None, []) => (format!("dead within {HEADING_S} s"), route.lives),
            (None, [first, second]) if route.lives > 1 => {
                (format!("{}, then {}", title(first), title(second)), route.lives)
            }
            (None, [first, ..]) => (title(first).into(), lives(route)),
        };
        Some((way, format!("{lives} of {}", self.starts[player].len())))
    }
}

fn routes(places: &MapPlaces, starts: &[Start]) -> Vec<Route> {
    let mut lives = BTreeMap::<_, usize>::new();
    for start in starts {
        let items = Vec::from_iter(start.items.iter().copied().take(ROUTE_ITEMS));
        let towards =
            start.heading().filter(|_| items.is_empty()).and_then(|at| places.landmark_near(at));
        *lives.entry((items, towards)).or_default() += 1;
    }
    let mut routes = Vec::from_iter(lives.into_iter().map(|((items, towards), lives)| Route {
        items,
        towards: towards.map(|spot| places.landmarks[spot].name.clone()),
        lives,
    }));
    routes.sort_by_key(|route| Reverse((route.lives, route.items.len())));
    routes
}
