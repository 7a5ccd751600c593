//! Combat and strategy, each figure beside the spread of the human tracks.

mod answer;
mod question;
mod sign;
mod team;
mod unit;

pub use unit::Unit;

use crate::behaviour::Behaviour;
use crate::resampling::{Group, all_but};
use crate::{Distribution, Interval, Places};
use answer::{Answer, MIN_EVENTS};
use fragmime_core::Game;
use question::Question;
use serde::Serialize;
use std::fmt;

/// A figure outside the human range is unusual from this ratio on.
const UNUSUAL_RATIO: f32 = 3.0;
/// However well a few people agree, others are taken to differ by this share of the figure.
const MIN_SCATTER: f32 = 0.1;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Habit {
    /// Such as `accuracy.lg`, `use.rl.far` or `pickups.ra`.
    pub name: String,
    pub label: String,
    pub topic: Topic,
    pub unit: Unit,
    /// It breaks another habit down by range.
    pub by_range: bool,
    pub candidate: Option<f32>,
    pub candidate_interval: Option<Interval>,
    pub humans: Option<Spread>,
    /// Whether the candidate is between the lowest and the highest of the humans.
    pub in_range: Option<bool>,
    /// Why there is no `candidate`.
    pub candidate_missing: Option<Missing>,
    /// Why there are no `humans`.
    pub humans_missing: Option<Missing>,
    /// How far the candidate is from the humans' median, over how far they are from one another.
    pub ratio: Option<f32>,
    pub ratio_interval: Option<Interval>,
    pub unusual: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Trigger,
    Survival,
    KillPlaces,
    WeaponUse,
    Accuracy,
    Aim,
    Pickups,
    Timing,
    Hands,
    Respawn,
    Gaze,
    Pace,
    FireRate,
    Team,
}

/// What a figure lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Missing {
    Cases,
    Map,
    Damage,
    SecondDemo,
    Players,
    Commands,
    Teams,
}

/// A figure over the human tracks that have it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Spread {
    pub low: f32,
    pub median: f32,
    pub high: f32,
    pub tracks: usize,
}

impl Spread {
    pub(crate) fn of(values: &Distribution) -> Option<Self> {
        let (low, median, high) = (values.quantile(0.0)?, values.median()?, values.quantile(1.0)?);
        Some(Self { low, median, high, tracks: values.values().len() })
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cases => "too few cases",
            Self::Map => "needs the map",
            Self::Damage => "no hits known",
            Self::SecondDemo => "needs two demos",
            Self::Players => "other numbers of players",
            Self::Commands => "no commands recorded",
            Self::Teams => "no teammates",
        })
    }
}

/// The human tracks, grouped by demo. The first `compared` are those that the candidate is set against.
pub(crate) struct People<'a> {
    pub demos: Vec<Vec<&'a Behaviour>>,
    pub compared: usize,
}

/// A figure of the candidate's: of all its play, and without each of its groups.
struct Own {
    answer: Result<Answer, Missing>,
    replicates: Vec<f32>,
}

pub(crate) fn compare(
    candidate: &Behaviour,
    groups: &[Group],
    people: &People,
    game: Game,
) -> Vec<Habit> {
    let without = |out| Behaviour::pooled(all_but(groups, out).map(|group| &group.behaviour));
    let replicates = Vec::from_iter((0..groups.len()).map(without));
    let own = |answer: &dyn Fn(&Behaviour) -> Result<Answer, Missing>| Own {
        answer: answer(candidate).and_then(Answer::if_enough),
        replicates: replicates.iter().flat_map(answer).map(|it| it.value).collect(),
    };
    let humans = people.demos.concat();
    let everyone = Behaviour::pooled(humans.iter().copied().chain([candidate]));
    let habit = |question: Question| {
        let answer = |human: &&Behaviour| {
            if question.depends_on_crowd() && human.crowds.is_disjoint(&candidate.crowds) {
                return Err(Missing::Players);
            }
            question.answer(human, game)?.if_enough()
        };
        let theirs: Vec<_> = humans.iter().map(answer).collect();
        let own = own(&|behaviour| question.answer(behaviour, game));
        let mut habit =
            Habit::new(question.names(game), question.topic(), question.unit(), &own, &theirs);
        habit.by_range = question.reach().is_some();
        let scale = own.answer.ok().and_then(|own| scale(own, &theirs, question.min_scatter()));
        if let Some((humans, scale)) = habit.humans.zip(scale) {
            habit.rate(humans.median, scale);
        }
        habit.unusual |=
            matches!(habit.topic, Topic::Hands | Topic::Gaze) && habit.is_far_outside();
        // Whole presses take fewer values than people's part presses, and nobody sees that.
        habit.unusual &=
            habit.unit != Unit::Count || habit.candidate > habit.humans.map(|it| it.high);
        habit
    };
    let mut habits: Vec<Habit> = Question::all(game, &everyone).into_iter().map(habit).collect();
    let compared = &people.demos[..people.compared];
    let kills = own(&|behaviour| Ok(kill_distance(behaviour, compared.iter())));
    habits.push(kill_places(&kills, &people.demos));
    habits.sort_by_key(|habit| habit.topic);
    habits
}

impl Habit {
    fn new(
        (name, label): (String, String),
        topic: Topic,
        unit: Unit,
        own: &Own,
        theirs: &[Result<Answer, Missing>],
    ) -> Self {
        let candidate = own.answer.ok().map(|answer| answer.value);
        let interval = candidate.and_then(|value| Interval::jackknife(value, &[&own.replicates]));
        let bounded = if unit == Unit::Share { Interval::share } else { Interval::positive };
        let humans = Spread::of(&theirs.iter().flatten().map(|answer| answer.value).collect());
        let lacks = theirs.iter().filter_map(|answer| answer.err());
        Self {
            name,
            label,
            topic,
            unit,
            by_range: false,
            candidate,
            candidate_interval: interval.map(bounded),
            humans,
            in_range: candidate.zip(humans).map(|(own, it)| (it.low..=it.high).contains(&own)),
            candidate_missing: own.answer.err(),
            humans_missing: lacks.min().filter(|_| humans.is_none()),
            ratio: None,
            ratio_interval: None,
            unusual: false,
        }
    }

    /// People can differ so much that even 0 has a small ratio, as for the mouse at rest.
    fn is_far_outside(&self) -> bool {
        let (Some(own), Some(interval), Some(humans)) =
            (self.candidate, self.candidate_interval, self.humans)
        else {
            return false;
        };
        let is_below = 2.0 * own < humans.low && interval.high < humans.low;
        let is_above = own > 2.0 * humans.high && interval.low > humans.high;
        humans.tracks >= 3 && (is_below || is_above)
    }

    /// The ratio is the gap to `centre`, over `scale`.
    fn rate(&mut self, centre: f32, scale: f32) {
        let ratio = |value: f32| (value - centre).abs() / scale;
        self.ratio = self.candidate.map(ratio);
        self.ratio_interval = self.candidate_interval.map(|Interval { low, high }| Interval {
            low: ratio(centre.clamp(low, high)),
            high: ratio(low).max(ratio(high)),
        });
        self.unusual =
            self.in_range == Some(false) && self.ratio.is_some_and(|ratio| ratio >= UNUSUAL_RATIO);
    }
}

/// How much people differ. `None` with fewer than two human tracks, which show no scatter.
fn scale(own: Answer, theirs: &[Result<Answer, Missing>], min_scatter: f32) -> Option<f32> {
    let values: Distribution = theirs.iter().flatten().map(|answer| answer.value).collect();
    let errors: Distribution = theirs.iter().flatten().map(|answer| answer.error).collect();
    let others = values.values().len().checked_sub(1).filter(|&others| others > 0)?;
    let median = values.median()?;
    let scatter = values.values().iter().map(|value| (value - median).abs()).sum::<f32>();
    let scales = [scatter / others as f32, own.error, errors.median()?, MIN_SCATTER * median];
    // A few tracks understate how much people differ, as Student's t allows for.
    let caution = 1.0 + 1.5 / others as f32;
    Some(caution * scales.into_iter().fold(min_scatter, f32::max))
}

/// Compares where kills are made as the yardstick compares `place`.
fn kill_distance<'a>(
    track: &Behaviour,
    demos: impl Iterator<Item = &'a Vec<&'a Behaviour>>,
) -> Answer {
    let pool: Places = demos.flatten().flat_map(|it| it.kills.iter().copied()).collect();
    Answer {
        value: Places::from_iter(track.kills.iter().copied()).distance(&pool),
        error: 0.0,
        has_enough_cases: track.kills.len().min(pool.total() as usize) >= MIN_EVENTS,
    }
}

fn kill_places(own: &Own, demos: &[Vec<&Behaviour>]) -> Habit {
    let distance = |(demo, track): (usize, &&Behaviour)| match demos.len() {
        1 => Err(Missing::SecondDemo),
        _ => kill_distance(track, all_but(demos, demo)).if_enough(),
    };
    let tracks = demos.iter().enumerate().flat_map(|(i, demo)| demo.iter().map(move |t| (i, t)));
    let theirs: Vec<_> = tracks.map(distance).collect();
    let names = ("kill_places".into(), "distance from where people make their kills".into());
    let mut habit = Habit::new(names, Topic::KillPlaces, Unit::MapUnits, own, &theirs);
    if let Some(humans) = habit.humans {
        habit.rate(0.0, humans.median.max(1.0));
    }
    habit
}
