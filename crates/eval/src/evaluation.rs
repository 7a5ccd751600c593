use crate::behaviour::Behaviour;
use crate::play::Setting;
use crate::resampling::Group;
use crate::{
    Classifier, EvalError, Floor, Giveaway, Grouping, Groupings, Habit, Play, Sample, Score,
    Spread, giveaway, habits, score, warnings,
};
use fragmime_report::printable;
use serde::Serialize;
use std::collections::BTreeSet;

/// The whole verdict on a candidate. It displays as a summary for a terminal.
#[derive(Clone, Debug, Serialize)]
pub struct Evaluation {
    /// `None` if a side has too few unbroken stretches of 5 s.
    pub classifier: Option<Classifier>,
    #[serde(flatten)]
    pub yardstick: Score,
    /// Of the human tracks behind the floor, each against the other demos.
    pub human_scores: Spread,
    pub human_still: Spread,
    pub habits: Vec<Habit>,
    /// The worst first.
    pub giveaways: Vec<Giveaway>,
    /// What the intervals come from.
    pub resampled: Groupings,
    /// Whether all who are compared with are bots.
    pub reference_is_scripted: bool,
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
    pub behaviour: Behaviour,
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
            behaviour: Behaviour::pooled(plays.iter().map(|play| &play.behaviour)),
        })
    }
}

/// Judges the pooled candidate against the `humans`. Each argument holds plays grouped by match.
///
/// The people in `floor`, if any, give the floor, widen the habits' ranges and are trained on by
/// the classifier. The candidate's own tracks are taken out of both.
pub fn evaluate(
    candidate: &[Vec<Play>],
    humans: &[Vec<Play>],
    floor: &[Vec<Play>],
) -> Result<Evaluation, EvalError> {
    let own = without(&with_movement(candidate), &[]);
    let own_plays = own.concat();
    let candidate = Side::of(&own_plays).ok_or(EvalError::NoCandidate)?;
    let offered = with_movement(humans);
    let reference = without(&offered, &own_plays);
    let human_plays = reference.concat();
    let own_among_humans = offered.concat().len() - human_plays.len();
    let nobody = if own_among_humans > 0 { EvalError::OnlyOwnTracks } else { EvalError::NoHumans };
    let humans = Side::of(&human_plays).ok_or(nobody)?;
    let floor = without(&with_movement(floor), &own_plays);
    let others = without(&floor, &human_plays);
    let everybody = [&reference[..], &others].concat();

    let floor = if floor.is_empty() { &reference } else { &floor };
    let floor = Floor::of(&each(floor, |play| play.sample.clone()))?;
    let [own_pool, human_pool] = [&candidate, &humans].map(|s| std::slice::from_ref(&s.sample));
    let mut yardstick = score(own_pool, human_pool, &floor)?;
    let groups = [&own, &reference].map(|matches| Group::all(matches));
    let (classifier, ()) = rayon::join(
        || Classifier::of(&own, &reference, &others),
        || yardstick.add_intervals([&groups[0], &groups[1]], &floor),
    );
    let stills = everybody.iter().flatten().map(|play| play.sample.still()).collect();
    let human_still = Spread::of(&stills).ok_or(EvalError::NoHumans)?;
    let people =
        habits::People { demos: each(&everybody, |it| &it.behaviour), compared: reference.len() };
    let habits =
        habits::compare(&candidate.behaviour, &groups[0], &people, candidate.setting.rules.game);

    let mut warnings = warnings::of(&yardstick, &own_plays, &human_plays, human_still.tracks);
    if own_among_humans > 0 {
        let warning = "The candidate's own tracks are left out of those that it is compared with.";
        warnings.insert(0, warning.into());
    }
    let [own_groups, human_groups] =
        [&own, &reference].map(|it| Grouping::for_resampling(it.len()));
    Ok(Evaluation {
        classifier,
        human_scores: Spread::of(&floor.human_scores()).ok_or(EvalError::NoHumans)?,
        giveaways: giveaway::find(&yardstick, human_still, &habits, [&candidate, &humans]),
        resampled: Groupings { candidate: own_groups, humans: human_groups },
        reference_is_scripted: human_plays.iter().all(|play| play.is_bot),
        warnings,
        yardstick,
        human_still,
        habits,
        candidate,
        humans,
    })
}

fn with_movement(matches: &[Vec<Play>]) -> Vec<Vec<&Play>> {
    matches.iter().map(|plays| plays.iter().filter(|it| !it.sample.is_empty()).collect()).collect()
}

/// Drops the copies of the `unwanted`, and then the matches in which nobody is left.
fn without<'a>(matches: &[Vec<&'a Play>], unwanted: &[&Play]) -> Vec<Vec<&'a Play>> {
    let is_wanted = |play: &&Play| !unwanted.iter().any(|other| other.is_copy_of(play));
    let kept = matches.iter().map(|plays| Vec::from_iter(plays.iter().copied().filter(is_wanted)));
    kept.filter(|plays| !plays.is_empty()).collect()
}

fn each<'a, T>(demos: &[Vec<&'a Play>], part: impl Fn(&'a Play) -> T) -> Vec<Vec<T>> {
    demos.iter().map(|demo| demo.iter().map(|play| part(play)).collect()).collect()
}
