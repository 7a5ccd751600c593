use crate::conduct::Conduct;
use crate::play::Setting;
use crate::{
    EvalError, Floor, Giveaway, Habit, Play, Sample, Score, Spread, giveaway, habits, score,
};
use fragmime_report::printable;
use serde::Serialize;
use std::collections::BTreeSet;
use std::fmt;

/// With less, chance alone raises the score.
const LEAST_MINUTES: f32 = 3.0;

/// The whole verdict on a candidate. It displays as a summary for a terminal.
#[derive(Clone, Debug, Serialize)]
pub struct Evaluation {
    #[serde(flatten)]
    pub yardstick: Score,
    /// Of the human tracks behind the floor, each against the other demos.
    pub human_scores: Spread,
    pub human_still: Spread,
    pub habits: Vec<Habit>,
    /// The worst first.
    pub giveaways: Vec<Giveaway>,
    /// Reasons to doubt the comparison. The caller may add its own.
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub(crate) candidate: Side,
    #[serde(skip)]
    pub(crate) humans: Side,
}

/// The plays of the candidate or of the humans, pooled.
#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub names: BTreeSet<String>,
    pub tracks: usize,
    pub sample: Sample,
    pub conduct: Conduct,
    /// Of the first play.
    pub setting: Setting,
}

impl Side {
    fn of(plays: &[&Play]) -> Option<Self> {
        Some(Self {
            setting: plays.first()?.setting.clone(),
            names: plays.iter().map(|play| printable(&play.name)).collect(),
            tracks: plays.len(),
            sample: Sample::pooled(plays.iter().map(|play| &play.sample)),
            conduct: Conduct::pooled(plays.iter().map(|play| &play.conduct)),
        })
    }
}

/// Judges the pooled candidate against human plays grouped by demo.
///
/// Without a `floor`, it is taken from those demos.
pub fn evaluate(
    candidate: &[Play],
    humans: &[Vec<Play>],
    floor: Option<&Floor>,
) -> Result<Evaluation, EvalError> {
    let demos: Vec<_> = humans.iter().map(|d| with_movement(d)).filter(|d| !d.is_empty()).collect();
    let (own_plays, human_plays) = (with_movement(candidate), demos.concat());
    let candidate = Side::of(&own_plays).ok_or(EvalError::NoCandidate)?;
    let humans = Side::of(&human_plays).ok_or(EvalError::NoHumans)?;
    let floor = match floor {
        Some(floor) => floor,
        None => &Floor::of(&each(&demos, |play| play.sample.clone()))?,
    };
    let [own_pool, human_pool] = [&candidate, &humans].map(|s| std::slice::from_ref(&s.sample));
    let yardstick = score(own_pool, human_pool, floor)?;
    let stills = human_plays.iter().map(|play| play.sample.still()).collect();
    let human_still = Spread::of(&stills).ok_or(EvalError::NoHumans)?;
    let conducts = each(&demos, |play| &play.conduct);
    let habits = habits::compare(&candidate.conduct, &conducts, candidate.setting.rules.game);
    Ok(Evaluation {
        human_scores: Spread::of(&floor.human_scores()).ok_or(EvalError::NoHumans)?,
        giveaways: giveaway::find(&yardstick, human_still, &habits, [&candidate, &humans]),
        warnings: warnings(&yardstick, &own_plays, &human_plays),
        yardstick,
        human_still,
        habits,
        candidate,
        humans,
    })
}

fn with_movement(plays: &[Play]) -> Vec<&Play> {
    plays.iter().filter(|play| !play.sample.is_empty()).collect()
}

fn each<'a, T>(demos: &[Vec<&'a Play>], part: impl Fn(&'a Play) -> T) -> Vec<Vec<T>> {
    demos.iter().map(|demo| demo.iter().map(|play| part(play)).collect()).collect()
}

fn warnings(score: &Score, candidate: &[&Play], humans: &[&Play]) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut compare = |what: &str, effect: &str, describe: fn(&Setting) -> String| {
        let [own, theirs] = [candidate, humans].map(|plays| {
            plays.iter().map(|play| printable(&describe(&play.setting))).collect::<BTreeSet<_>>()
        });
        if own != theirs || own.len() > 1 {
            let [own, theirs] = [own, theirs].map(|set| Vec::from_iter(set).join(", "));
            warnings
                .push(format!("The {what} differ (candidate: {own}; humans: {theirs}), {effect}."));
        }
    };
    compare("maps", "so places cannot be compared", |setting| setting.map.clone());
    compare("deathmatch modes", "which changes what is worth doing", |setting| {
        let variant = setting.variant.iter().map(|variant| format!(" {variant}"));
        setting.rules.mode.to_string() + &String::from_iter(variant)
    });
    let effect = "so kills, lifetime and pickups are compared only with matches of the same size";
    compare("numbers of players", effect, |setting| setting.players.to_string());
    if score.floor_from_halves {
        warnings.push("There is only one human demo, so the floor compares its halves.".into());
    }
    if humans.len() == 1 {
        let effect = "so combat and strategy are shown but cannot give anybody away";
        warnings.push(format!("There is only one human track, {effect}."));
    }
    if score.minutes < LEAST_MINUTES {
        let minutes = score.minutes;
        warnings.push(format!(
            "The candidate is alive for only {minutes:.1} minutes, which by itself raises the score."
        ));
    }
    if humans.iter().any(|play| play.is_bot) {
        warnings.push("Some of the players compared with are bots, not people.".into());
    }
    warnings
}

/// Leaves out the warnings, which belong on standard error.
impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Spread { low, high, .. } = self.human_scores;
        write!(f, "{}\nThe humans score {low:.2} to {high:.2}. ", self.yardstick)?;
        if self.giveaways.is_empty() {
            return f.write_str("No measure gives this player away.");
        }
        f.write_str("What gives this player away, worst first:")?;
        (1..)
            .zip(&self.giveaways)
            .try_for_each(|(rank, item)| write!(f, "\n{rank:>2}. {}", item.text))
    }
}
