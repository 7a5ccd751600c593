//! The differences that are worth telling, in order and in words.

use super::figure::{Evidence, Figure};
use super::questions::Unit;
use crate::estimate::Estimate;
use serde::Serialize;
use std::collections::BTreeSet;

/// A smaller gap is of no use to a player, however sure it is.
const MIN_SIZE: f64 = 0.05;
/// A main figure with this gap and p-value is worth watching, though luck could explain it.
const MIN_UNPROVEN_SIZE: f64 = 0.25;
const MAX_UNPROVEN_P_VALUE: f64 = 0.3;

#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// A sentence with both figures.
    pub text: String,
    #[serde(flatten)]
    pub(super) figure: Figure,
}

impl Difference {
    /// The figure's name in the JSON.
    pub fn name(&self) -> &str {
        &self.figure.question.name
    }

    /// Of the two players.
    pub fn estimates(&self) -> [Estimate; 2] {
        [self.figure.a.estimate, self.figure.b.estimate]
    }

    /// Whether luck is an unlikely cause.
    pub fn is_clear(&self) -> bool {
        self.figure.evidence == Evidence::Clear
    }
}

/// The largest first.
pub(super) fn differences(
    figures: &[Figure],
    names: [&str; 2],
    name_maps: bool,
) -> Vec<Difference> {
    let mut notable =
        Vec::from_iter(figures.iter().filter(|it| is_notable(it) && !only_repeats(it, figures)));
    let by_size = |a: &&Figure, b: &&Figure| b.size.total_cmp(&a.size);
    notable.sort_by(by_size);
    notable.sort_by_key(|figure| figure.evidence);
    // A family is told once. Its breakdowns are told once for each player, as each may lead in one.
    let mut told = BTreeSet::new();
    notable.retain(|it| {
        told.insert((&it.question.family, &it.map, it.question.is_detail.then(|| it.leader())))
    });
    notable.sort_by(by_size);
    let difference = |figure: &Figure| Difference {
        text: sentence(figure, names, name_maps),
        figure: figure.clone(),
    };
    notable.into_iter().map(difference).collect()
}

fn is_notable(figure: &Figure) -> bool {
    match figure.evidence {
        Evidence::Unproven => {
            !figure.question.is_detail
                && figure.size >= MIN_UNPROVEN_SIZE
                && figure.p_value <= MAX_UNPROVEN_P_VALUE
        }
        _ => figure.size >= MIN_SIZE,
    }
}

/// Whether it is a breakdown that says what its family's main figure says as surely.
fn only_repeats(figure: &Figure, all: &[Figure]) -> bool {
    let is_main =
        |it: &&Figure| !it.question.is_detail && it.question.family == figure.question.family;
    figure.question.is_detail
        && all.iter().find(is_main).is_some_and(|main| {
            is_notable(main) && main.leader() == figure.leader() && main.evidence <= figure.evidence
        })
}

fn sentence(figure: &Figure, names: [&str; 2], name_map: bool) -> String {
    let (unit, claim) = (figure.question.unit, &figure.question.claim);
    let (leader, answers) = (figure.leader(), [figure.a, figure.b]);
    let (name, more, less) = (names[leader], answers[leader], answers[1 - leader]);
    let map =
        figure.map.as_ref().filter(|_| name_map).map_or(String::new(), |map| format!(" on {map}"));
    let counts = match unit {
        Unit::PerMinute => format!(" ({} and {} in all)", more.count, less.count),
        Unit::Share => format!(" ({}/{} and {}/{})", more.count, more.of, less.count, less.of),
        _ => String::new(),
    };
    let [more, less] = [more, less].map(|answer| unit.number(answer.estimate.value));
    format!("{name} {claim}{map}: {more} against {less}{}{counts}.", unit.suffix())
}

pub(super) fn verdict(differences: &[Difference], names: [&str; 2]) -> String {
    let figures = || differences.iter().map(|difference| &difference.figure);
    // Each player's largest main figure, of the surest kind that there is.
    let largest_of = |player: usize| {
        let own = figures().filter(|it| it.leader() == player && it.evidence != Evidence::Unproven);
        let figure = own.min_by_key(|it| (it.question.is_detail, it.evidence))?;
        let doubt = if figure.evidence == Evidence::Probable { " probably" } else { "" };
        Some(format!("{}{doubt} {}", names[player], figure.question.claim))
    };
    let largest = Vec::from_iter([0, 1].into_iter().filter_map(largest_of)).join(", and ");
    if largest.is_empty() {
        let [a, b] = names;
        return format!(
            "These demos show no difference between {a} and {b} that luck could not explain."
        );
    }
    let counts = Evidence::ALL.into_iter().filter_map(|evidence| {
        let count = figures().filter(|it| it.evidence == evidence).count();
        (count > 0).then(|| format!("{count} {}", evidence.word()))
    });
    format!("Above all, {largest} (differences: {}).", Vec::from_iter(counts).join(", "))
}
