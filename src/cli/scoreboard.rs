//! Players' totals as a table.

use super::console::printable;
use crate::summary::{LevelSummary, PlayerSummary};
use fragmime_core::Game;
use fragmime_report::aligned_by;
use std::collections::BTreeMap;

struct Column {
    title: &'static str,
    is_text: bool,
    cell: fn(&PlayerSummary) -> String,
}

const fn text(title: &'static str, cell: fn(&PlayerSummary) -> String) -> Column {
    Column { title, is_text: true, cell }
}

const fn figure(title: &'static str, cell: fn(&PlayerSummary) -> String) -> Column {
    Column { title, is_text: false, cell }
}

const TEAM: &str = "team";
const COLUMNS: [Column; 11] = [
    text("player", |player| printable(player.name) + if player.is_bot { " (bot)" } else { "" }),
    text(TEAM, |player| printable(player.team)),
    figure("frags", |player| player.tally.frags.to_string()),
    figure("kills", |player| player.tally.kills.to_string()),
    figure("deaths", |player| player.tally.deaths.to_string()),
    figure("suicides", |player| player.tally.suicides.to_string()),
    figure("rl hits", |player| accuracy(player, "rl")),
    figure("lg hits", |player| accuracy(player, "lg")),
    figure("rg hits", |player| accuracy(player, "rg")),
    figure("armours", |player| taken(player, &["ga", "ya", "ra", "ja", "ca", "ba"])),
    figure("megas", |player| taken(player, &["mega"])),
];

const PACE: [Column; 3] = [
    figure("speed", |player| {
        player.pace.map_or(UNKNOWN.into(), |it| format!("{:.0}", it.mean_speed))
    }),
    figure("still", |player| {
        player.pace.map_or(UNKNOWN.into(), |it| format!("{:.1}%", it.still * 100.0))
    }),
    figure("stay", |player| {
        player.pace.map_or(UNKNOWN.into(), |it| format!("{:.0} s", it.longest_stay_s))
    }),
];

/// Stands for what a first-person demo shows only in part.
const UNKNOWN: &str = "-";

fn accuracy(player: &PlayerSummary, weapon: &str) -> String {
    let [hits, shots] =
        [&player.tally.hits, &player.tally.shots].map(|of| of.get(weapon).unwrap_or(&0));
    match shots {
        _ if !player.followed => UNKNOWN.to_owned(),
        0 => format!("{hits}/{shots}"),
        _ => format!("{hits}/{shots} {:2.0}%", 100.0 * f64::from(*hits) / f64::from(*shots)),
    }
}

fn taken(player: &PlayerSummary, items: &[&str]) -> String {
    let count: u32 = items.iter().filter_map(|item| player.tally.pickups.get(item)).sum();
    if player.followed { count.to_string() } else { UNKNOWN.to_owned() }
}

/// A heading and a line for each player, best first.
pub(super) fn lines(level: &LevelSummary) -> Vec<String> {
    table(&level.players, level.game, level.teams)
}

pub(super) fn table(players: &[PlayerSummary], game: Game, teams: bool) -> Vec<String> {
    let mut players: Vec<_> = players.iter().collect();
    players.sort_by_key(|player| std::cmp::Reverse(player.tally.frags));
    let pace = PACE.iter().filter(|_| players.iter().any(|player| player.pace.is_some()));
    let applies = |column: &&Column| match column.title.strip_suffix(" hits") {
        Some(weapon) => game.weapons().iter().any(|spec| spec.name == weapon),
        None => teams || column.title != TEAM,
    };
    let columns = Vec::from_iter(COLUMNS.iter().chain(pace).filter(applies));
    let mut rows = vec![Vec::from_iter(columns.iter().map(|column| column.title.to_owned()))];
    rows.extend(players.iter().map(|it| columns.iter().map(|column| (column.cell)(it)).collect()));
    let table = aligned_by(&rows, |column| columns[column].is_text);
    table.lines().map(|line| format!("  {line}")).collect()
}

/// `None` where there are no teams.
pub(super) fn team_totals(level: &LevelSummary) -> Option<String> {
    let mut frags = BTreeMap::<&str, i32>::new();
    for player in &level.players {
        *frags.entry(player.team).or_default() += player.tally.frags;
    }
    let totals = frags.iter().map(|(team, frags)| format!("{} {frags}", printable(team)));
    level.teams.then(|| format!("  teams: {}", Vec::from_iter(totals).join(", ")))
}

pub(super) fn clock(seconds: f64) -> String {
    let seconds = seconds.round() as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
