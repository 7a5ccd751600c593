//! A series of matches as text.

use super::scoreboard;
use crate::summary::PlayerSummary;
use crate::{Estimate, Series, Standing};
use fragmime_report::aligned;

const HEADER: [&str; 7] = ["", "won", "drawn", "lost", "share won", "frags a match", "difference"];

pub(super) fn describe(series: &Series) -> String {
    let Series { map, mode, matches, seed, .. } = series;
    let (length, plural) = (scoreboard::clock(series.duration_s), *matches != 1);
    let mut sides = Vec::from_iter(series.standings());
    sides.sort_by(|a, b| b.frags.value.total_cmp(&a.frags.value));
    let rows = [HEADER.map(String::from).into()].into_iter().chain(sides.iter().map(|it| row(it)));
    let others = if sides.len() > 2 { "the mean of the others" } else { "the other side" };
    [
        format!(
            "{map}, deathmatch {mode}, {matches} match{} of {length}, from seed {seed}",
            if plural { "es" } else { "" }
        ),
        if plural { verdict(&sides) } else { "One match cannot tell strength from luck.".into() },
        String::new(),
        aligned(&Vec::from_iter(rows)),
        format!("  In brackets, 95% intervals. The difference is in frags a match, to {others}."),
        "\nIn all:".into(),
        totals(series),
    ]
    .join("\n")
}

/// `sides` have the most frags first.
fn verdict(sides: &[&Standing]) -> String {
    let Standing { name, ahead_of, frag_difference, .. } = sides[0];
    let lead = format!("{} frags a match", figure(*frag_difference, |it| format!("{it:.1}")));
    let leads = sides.iter().filter(|side| !side.ahead_of.is_empty());
    let leads = Vec::from_iter(
        leads.map(|side| format!("{} is stronger than {}", side.name, side.ahead_of.join(", "))),
    );
    match sides {
        [_, other] if ahead_of.is_empty() => format!(
            "Neither is shown to be stronger: luck could explain the {lead} between {name} and {}.",
            other.name
        ),
        [_, other] => format!("{name} is stronger than {}, by {lead}.", other.name),
        _ if leads.is_empty() => "None is shown to be stronger: luck could explain it all.".into(),
        _ if ahead_of.len() + 1 == sides.len() => format!("{name} is the strongest, by {lead}."),
        _ => format!("{}. Luck could explain the rest.", leads.join("; ")),
    }
}

fn row(side: &Standing) -> Vec<String> {
    vec![
        format!("  {}", side.name),
        side.wins.to_string(),
        side.draws.to_string(),
        side.losses.to_string(),
        figure(side.win_share, |share| format!("{:.0}%", share * 100.0)),
        figure(side.frags, |frags| format!("{frags:.1}")),
        figure(side.frag_difference, |frags| format!("{frags:+.1}")),
    ]
}

fn figure(Estimate { value, low, high, .. }: Estimate, show: impl Fn(f64) -> String) -> String {
    match low.is_finite() {
        true => format!("{} ({} to {})", show(value), show(low), show(high)),
        false => show(value),
    }
}

fn totals(series: &Series) -> String {
    let players = series.players.iter().map(|total| PlayerSummary {
        name: &total.name,
        team: total.team,
        slot: 0,
        is_bot: true,
        followed: true,
        followed_s: 0.0,
        commands: 0,
        tally: total.tally.clone(),
        pace: None,
    });
    scoreboard::table(&Vec::from_iter(players), series.game, series.teams).join("\n")
}
