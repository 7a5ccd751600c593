//! A scouting report: what two players do differently, and whether luck explains it.
//!
//! Each [`Appearance`] holds counts for each minute of a match. Every figure is a ratio of two
//! counts, and its interval comes from leaving out one match, or one minute, at a time.

mod appearance;
mod combat;
mod counts;
mod figure;
mod items;
mod page;
mod pictures;
mod places;
mod questions;
mod ranking;
mod routes;
mod spawns;
mod text;

pub use appearance::Appearance;
pub use ranking::Difference;

use appearance::{Block, Setting};
use counts::{Count, Counts};
use figure::{Clusters, Figure};
use fragmime_core::{Game, Vec3};
use places::MapPlaces;
use routes::Departures;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// With fewer matches of a player, an interval over them would span nearly everything,
/// so their minutes stand in for them.
const MIN_MATCHES: usize = 4;

/// Each player's appearances.
type Pair<'a> = [Vec<&'a Appearance>; 2];

/// Scripts depend on the field names: only add to them.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    game: Game,
    pub verdict: String,
    a: Player,
    b: Player,
    /// In which both played.
    shared_matches: usize,
    /// What the intervals take to be independent: "matches" or "minutes".
    resampled: &'static str,
    pub differences: Vec<Difference>,
    figures: Vec<Figure>,
    maps: Vec<MapReport>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct Player {
    name: String,
    is_bot: bool,
    matches: usize,
    minutes: f64,
}

/// The play on one map under one set of rules.
#[derive(Clone, Debug, Serialize)]
struct MapReport {
    title: String,
    #[serde(flatten)]
    setting: Setting,
    /// Whether the map's file was at hand.
    has_geometry: bool,
    minutes: [f64; 2],
    #[serde(flatten)]
    places: MapPlaces,
    routes: Vec<Departures>,
    #[serde(skip)]
    fights: [Vec<(Vec3, bool)>; 2],
    #[serde(skip)]
    positions: [Vec<Vec3>; 2],
}

impl Report {
    /// All the appearances are of one game. `None` if either player has no time in a match.
    pub fn of(a: &[Appearance], b: &[Appearance]) -> Option<Self> {
        let all = [a, b].map(|own| Vec::from_iter(own.iter().filter(|it| it.minutes() > 0.0)));
        let (game, _) = (all[0].first()?.game, all[1].first()?);
        let (shared, unshared) = by_setting(&all, Setting::clone);
        let by_map = if shared.is_empty() {
            by_setting(&all, Setting::of_any_rules).0
        } else {
            shared.clone()
        };
        let pair = match shared.is_empty() {
            true => all,
            false => {
                [0, 1].map(|it| shared.iter().flat_map(|(_, pair)| pair[it].clone()).collect())
            }
        };
        let weight = |player: usize, setting: &Setting| {
            let pair = shared.iter().find(|it| it.0 == *setting).map(|(_, pair)| minutes(pair));
            pair.map_or(1.0, |minutes| minutes[0].min(minutes[1]) / minutes[player])
        };
        let general = clusters(&pair, weight, |block| block.counts.clone());
        let questions = questions::general(game).into_iter();
        let mut figures = Vec::from_iter(questions.filter_map(|it| general.answer(it, None)));
        let maps =
            Vec::from_iter(by_map.iter().map(|(setting, pair)| MapReport::of(setting, pair)));
        for (map, (_, pair)) in maps.iter().zip(&by_map) {
            let local = clusters(pair, |_, _| 1.0, |block| map.places.counts(block));
            let questions = questions::local(game, &map.places).into_iter();
            figures.extend(questions.filter_map(|it| local.answer(it, Some(&map.title))));
        }
        figure::weigh_evidence(&mut figures);

        let [a, b] = [0, 1].map(|player| Player {
            name: pair[player][0].name.clone(),
            is_bot: pair[player].iter().any(|it| it.is_bot),
            matches: matches(&pair[player]).len(),
            minutes: minutes(&pair)[player],
        });
        let names = [a.name.as_str(), b.name.as_str()];
        let differences = ranking::differences(&figures, names, maps.len() > 1);
        Some(Self {
            game,
            verdict: ranking::verdict(&differences, names),
            shared_matches: matches(&pair[0]).intersection(&matches(&pair[1])).count(),
            resampled: if has_many_matches(&pair) { "matches" } else { "minutes" },
            warnings: warnings(&pair, names, shared.is_empty(), &unshared),
            differences,
            figures,
            maps,
            a,
            b,
        })
    }

    pub fn names(&self) -> [&str; 2] {
        [&self.a.name, &self.b.name]
    }
}

impl MapReport {
    fn of(setting: &Setting, pair: &Pair) -> Self {
        let places = MapPlaces::of(&pair.concat());
        let blocks = |player: usize| pair[player].iter().flat_map(|it| &it.blocks);
        Self {
            title: setting.title(),
            setting: setting.clone(),
            has_geometry: pair.iter().flatten().all(|it| it.has_map),
            minutes: minutes(pair),
            routes: Departures::all(&places, pair),
            fights: [0, 1].map(|it| blocks(it).flat_map(|block| block.fights.clone()).collect()),
            positions: [0, 1].map(|it| blocks(it).flat_map(|it| it.positions.clone()).collect()),
            places,
        }
    }
}

type Settings<'a> = Vec<(Setting, Pair<'a>)>;

/// The settings that both played, the most played first, and those that only one did.
fn by_setting<'a>(all: &Pair<'a>, key: fn(&Setting) -> Setting) -> (Settings<'a>, Settings<'a>) {
    let mut settings = BTreeMap::<Setting, Pair>::new();
    for (player, appearances) in all.iter().enumerate() {
        appearances
            .iter()
            .for_each(|it| settings.entry(key(&it.setting)).or_default()[player].push(it));
    }
    let mut settings = Vec::from_iter(settings);
    let played = |pair: &Pair| minutes(pair).iter().sum::<f64>();
    settings.sort_by(|a, b| played(&b.1).total_cmp(&played(&a.1)));
    settings.into_iter().partition(|(_, pair)| pair.iter().all(|own| !own.is_empty()))
}

fn minutes(pair: &Pair) -> [f64; 2] {
    pair.each_ref().map(|own| own.iter().map(|it| it.minutes()).sum())
}

fn matches(appearances: &[&Appearance]) -> BTreeSet<usize> {
    appearances.iter().map(|it| it.match_id).collect()
}

fn has_many_matches(pair: &Pair) -> bool {
    pair.iter().all(|own| matches(own).len() >= MIN_MATCHES)
}

fn clusters(
    pair: &Pair,
    weight: impl Fn(usize, &Setting) -> f64,
    counts: impl Fn(&Block) -> Counts,
) -> Clusters {
    let (mut clusters, by_match) = (Clusters::default(), has_many_matches(pair));
    for (player, appearances) in pair.iter().enumerate() {
        for appearance in appearances {
            let weight = weight(player, &appearance.setting);
            for (number, block) in appearance.blocks.iter().enumerate() {
                let cluster = (appearance.match_id, if by_match { 0 } else { number });
                clusters.add(cluster, player, &counts(block), weight);
            }
        }
    }
    clusters
}

fn warnings(pair: &Pair, names: [&str; 2], shares_none: bool, unshared: &Settings) -> Vec<String> {
    let mut warnings = Vec::new();
    for (player, name) in names.into_iter().enumerate() {
        let own = unshared.iter().filter(|(_, pair)| !pair[player].is_empty());
        let own = Vec::from_iter(own.map(|(setting, _)| setting.title())).join(", ");
        if shares_none {
            warnings.push(format!(
                "{name} played only {own}, and {} never did, so a difference may be the map's or the rules'.",
                names[1 - player]
            ));
        } else if !own.is_empty() {
            warnings.push(format!("Only {name} played {own}, so that play is left out."));
        }
        if pair[player].iter().any(|it| it.is_bot) {
            warnings.push(format!("{name} is a bot, not a person."));
        }
        let mut blocks = pair[player].iter().flat_map(|it| &it.blocks);
        if blocks.all(|block| block.counts.get(Count::MinutesWithDamage) == 0.0) {
            warnings
                .push(format!("{name}'s demos show no hits, so accuracy and damage are left out."));
        }
    }
    let unmapped = pair.iter().flatten().filter(|it| !it.has_map).map(|it| it.setting.map.as_str());
    let unmapped = Vec::from_iter(BTreeSet::from_iter(unmapped)).join(", ");
    if !unmapped.is_empty() {
        warnings.push(format!(
            "No map file is at hand for {unmapped}, so an opponent behind a wall counts as in view in the figures by range."
        ));
    }
    warnings
}
