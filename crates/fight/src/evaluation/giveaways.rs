//! The habits in which a player is farther from the references than their matches are from each other.

use super::words::action_phrase;
use crate::game::FRAMES_A_SECOND;
use crate::measures::mean;
use crate::utility::action_name;
use crate::{Action, Demonstration, View};
use serde::Serialize;

/// In standard deviations of the references' matches.
const MIN_RATIO: f64 = 2.0;
/// In standard errors. Some 30 habits are looked at, so 2 would often be luck.
const MIN_SURENESS: f64 = 3.0;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Giveaway {
    pub name: &'static str,
    pub text: String,
    pub candidate: f64,
    pub reference: f64,
    /// The gap over the spread of the references' matches.
    pub ratio: f64,
}

#[derive(Clone, Copy)]
enum Habit {
    Hits,
    HitsTaken,
    Actions,
    Begins(Action),
    Distance,
    Time(&'static str, &'static str, fn(&View) -> bool),
}

const TIMES: [Habit; 4] = [
    Habit::Time("time_in_air", "in the air", |view| !view.own.grounded),
    Habit::Time("time_standing", "standing still", |view| view.own.action == Action::Stand),
    Habit::Time("time_crouched", "crouched", |view| view.own.action.is_crouched()),
    Habit::Time("time_blocking", "blocking", |view| view.own.action.is_block()),
];

/// The actions of a match, with right meaning forward.
pub(super) fn oriented_actions(played: Demonstration<'_>) -> impl Iterator<Item = Action> {
    played
        .events()
        .map(move |it| played.view(it.start).map_or(it.action, |view| view.oriented(it.action)))
}

fn minutes(played: Demonstration) -> f64 {
    played.frames().count().max(1) as f64 / f64::from(FRAMES_A_SECOND * 60)
}

impl Habit {
    fn all() -> impl Iterator<Item = Self> {
        let general = [Self::Hits, Self::HitsTaken, Self::Actions, Self::Distance];
        // Standing comes between any two actions, so its count says only how many there are.
        let actions = Action::ALL.into_iter().filter(|&action| action != Action::Stand);
        general.into_iter().chain(TIMES).chain(actions.map(Self::Begins))
    }

    fn of(self, played: Demonstration) -> f64 {
        let over_time =
            |of: &dyn Fn(&View) -> f64| mean(played.frames().map(|it| of(&it.0))).unwrap_or(0.0);
        let count = match self {
            Self::Hits => played.hits(),
            Self::HitsTaken => played.recording.of(played.side.other()).hits(),
            Self::Actions => played.events().count(),
            Self::Begins(action) => oriented_actions(played).filter(|&it| it == action).count(),
            Self::Distance => return over_time(&|view| view.distance().into()),
            Self::Time(.., holds) => return over_time(&|view| holds(view).into()),
        };
        count as f64 / minutes(played)
    }

    /// A few matches can be alike by chance. Counts are taken to vary as Poisson's do, at least.
    fn min_spread(self, usual: f64, minutes: f64) -> f64 {
        match self {
            Self::Distance => 0.3,
            Self::Time(..) => 0.04,
            _ => (usual * minutes).max(1.0).sqrt() / minutes,
        }
    }

    fn words(self, own: f64, theirs: f64) -> (&'static str, String) {
        let word = |more, less| if own > theirs { more } else { less };
        let rates = format!("{own:.0} a minute against {theirs:.0}");
        match self {
            Self::Hits => ("hits", format!("Lands too {} hits: {rates}.", word("many", "few"))),
            Self::HitsTaken => {
                ("hits_taken", format!("Takes too {} hits: {rates}.", word("many", "few")))
            }
            Self::Actions => {
                ("actions", format!("Changes action too {}: {rates}.", word("often", "seldom")))
            }
            Self::Begins(action) => (
                action_name(action),
                format!("{} too {}: {rates}.", action_phrase(action), word("often", "seldom")),
            ),
            Self::Distance => (
                "distance",
                format!(
                    "Keeps too {} the opponent: {own:.1} body widths against {theirs:.1}.",
                    word("far from", "near to")
                ),
            ),
            Self::Time(name, state, _) => {
                let (amount, own, theirs) = (word("much", "little"), own * 100.0, theirs * 100.0);
                (name, format!("Spends too {amount} time {state}: {own:.0}% against {theirs:.0}%."))
            }
        }
    }
}

/// The worst first.
pub(super) fn giveaways(own: &[Demonstration], references: &[Demonstration]) -> Vec<Giveaway> {
    let giveaway = |habit: Habit| {
        let [(candidate, own_spread), (reference, spread)] = [own, references]
            .map(|matches| mean_and_spread(matches.iter().map(|&it| habit.of(it))));
        let minutes = mean(references.iter().map(|&it| minutes(it)))?;
        let spread = spread.max(habit.min_spread(reference.midpoint(candidate), minutes));
        let variance = spread.powi(2) / references.len() as f64
            + own_spread.max(spread).powi(2) / own.len() as f64;
        let gap = (candidate - reference).abs();
        let (ratio, (name, text)) = (gap / spread, habit.words(candidate, reference));
        (ratio >= MIN_RATIO && gap >= MIN_SURENESS * variance.sqrt()).then_some(Giveaway {
            name,
            text,
            candidate,
            reference,
            ratio,
        })
    };
    let mut giveaways = Vec::from_iter(Habit::all().filter_map(giveaway));
    giveaways.sort_by(|a, b| b.ratio.total_cmp(&a.ratio));
    giveaways
}

fn mean_and_spread(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let values = Vec::from_iter(values);
    let middle = mean(values.iter().copied()).unwrap_or(0.0);
    let squares: f64 = values.iter().map(|value| (value - middle).powi(2)).sum();
    (middle, (squares / (values.len().max(2) - 1) as f64).sqrt())
}
