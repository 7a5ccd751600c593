//! The features that the classifier relies on most, in plain words.

use super::Track;
use super::auc::{Ranking, Scored};
use super::features::{FEATURES, Feature, Signal, Statistic};
use crate::resampling::Grouping;
use crate::{Distribution, Interval};
use serde::Serialize;

const MAX_TELLS: usize = 4;
/// A feature with less matters only together with others, which no sentence can say.
const MIN_AUC: f32 = 0.6;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tell {
    /// Such as `yaw_rate.reversals`.
    pub name: String,
    /// Of this feature alone.
    pub auc: f32,
    pub auc_interval: Option<Interval>,
    /// Means over the windows.
    pub candidate: f32,
    pub humans: f32,
    pub text: String,
}

/// At most one for each signal, in order of what they gained the trees.
pub(super) fn strongest(gains: &[f32], sides: [&[Vec<&Track>]; 2]) -> Vec<Tell> {
    let mut order = Vec::from_iter(0..gains.len());
    order.sort_by(|&a, &b| gains[b].total_cmp(&gains[a]));
    let (mut tells, mut signals) = (Vec::new(), Vec::new());
    for at in order.into_iter().take(4 * MAX_TELLS) {
        if tells.len() < MAX_TELLS
            && !signals.contains(&FEATURES[at].signal)
            && let Some(tell) = tell(at, sides)
        {
            signals.push(FEATURES[at].signal);
            tells.push(tell);
        }
    }
    tells
}

fn tell(at: usize, sides: [&[Vec<&Track>]; 2]) -> Option<Tell> {
    let cases = [cases(at, sides[0], true), cases(at, sides[1], false)];
    let mean = |cases: &[Scored]| Distribution::from_iter(cases.iter().map(|it| it.score)).mean();
    let (candidate, humans) = (mean(&cases[0])?, mean(&cases[1])?);
    let signed =
        |case: Scored| Scored { score: case.score * (candidate - humans).signum(), ..case };
    let ranking = Ranking::from_iter(cases.into_iter().flatten().map(signed));
    let auc = ranking.auc().filter(|&auc| auc >= MIN_AUC)?;
    let (name, text) = (FEATURES[at].name(), FEATURES[at].sentence(candidate, humans));
    Some(Tell { name, auc, auc_interval: ranking.interval(), candidate, humans, text })
}

fn cases(at: usize, matches: &[Vec<&Track>], is_candidate: bool) -> Vec<Scored> {
    let grouping = Grouping::for_resampling(matches.len());
    let of_match = |(number, tracks): (usize, &Vec<&Track>)| {
        Vec::from_iter(tracks.iter().flat_map(|track| &track.windows).map(|window| {
            let group = grouping.group_of(number, window.blocks[0]);
            Scored { score: window.features[at], is_candidate, weight: 1.0, group }
        }))
    };
    matches.iter().enumerate().flat_map(of_match).collect()
}

impl Signal {
    /// The name for scripts, the words for people, and the unit.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Speed => ["speed", "speed", "units/s"],
            Self::Forward => ["forward", "forward speed", "units/s"],
            Self::Sideways => ["sideways", "sideways speed", "units/s"],
            Self::Climb => ["climb", "vertical speed", "units/s"],
            Self::YawRate => ["yaw_rate", "turning left and right", "degrees/s"],
            Self::Pitch => ["pitch", "downward tilt of the view", "degrees"],
            Self::PitchRate => ["pitch_rate", "turning up and down", "degrees/s"],
            Self::Slip => ["slip", "angle between view and travel", "degrees"],
        }
    }
}

impl Feature {
    fn name(self) -> String {
        let statistic = match self.statistic {
            Statistic::Quantile(percent) => format!("percentile_{percent}"),
            Statistic::Deviation => "deviation".into(),
            Statistic::TypicalChange => "typical_change".into(),
            Statistic::LargeChange => "large_change".into(),
            Statistic::Autocorrelation(lag) => format!("autocorrelation_{lag}"),
            Statistic::Reversals => "reversals".into(),
            Statistic::Correlation(other) => format!("with_{}", other.words()[0]),
            Statistic::SizeCorrelation(other) => format!("size_with_{}", other.words()[0]),
        };
        format!("{}.{statistic}", self.signal.words()[0])
    }

    fn sentence(self, own: f32, theirs: f32) -> String {
        let [_, subject, unit] = self.signal.words();
        let pick = |more, less| if own > theirs { more } else { less };
        let (higher, more) = (pick("higher", "lower"), pick("more", "less"));
        let decimals = usize::from(own.abs().max(theirs.abs()) < 20.0);
        let amounts = format!("{own:.decimals$} {unit}, against people's {theirs:.decimals$}");
        let correlations = format!("a correlation of {own:.2}, against people's {theirs:.2}");
        let claim = match self.statistic {
            Statistic::Quantile(..50) => format!("is {higher} at its lowest: {amounts}"),
            Statistic::Quantile(50) => format!("is typically {higher}: {amounts}"),
            Statistic::Quantile(_) => format!("is {higher} at its peaks: {amounts}"),
            Statistic::Deviation => format!("varies {more} within 5 s: by {amounts}"),
            Statistic::TypicalChange => {
                format!("is {}: in 0.1 s it changes by {amounts}", pick("jerkier", "smoother"))
            }
            Statistic::LargeChange => {
                format!("changes {more} abruptly: its larger steps in 0.1 s are {amounts}")
            }
            Statistic::Autocorrelation(lag) => {
                format!("is {more} steady over 0.{lag} s: {correlations}")
            }
            Statistic::Reversals => {
                let verb = if self.signal.has_direction() { "reverses" } else { "rises and falls" };
                format!(
                    "{verb} {more} often: {own:.2} times a second, against people's {theirs:.2}"
                )
            }
            Statistic::Correlation(other) | Statistic::SizeCorrelation(other) => {
                format!("goes with its {} in another way: {correlations}", other.words()[1])
            }
        };
        format!("Its {subject} {claim}.")
    }
}
