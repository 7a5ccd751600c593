//! Combat and strategy, each figure beside the spread of the human tracks.

mod question;

use crate::conduct::Conduct;
use crate::{Distribution, Places};
use fragmime_core::Game;
use question::{Answer, LEAST_EVENTS, Question};
use serde::Serialize;
use std::fmt;

/// A figure outside the human range is unusual from this ratio on.
const UNUSUAL_RATIO: f32 = 3.0;
/// However well a few people agree, others are taken to differ by this share of the figure.
const LEAST_SCATTER: f32 = 0.1;
/// The same for shares near 0, as a share of the whole.
const LEAST_SHARE_SCATTER: f32 = 0.02;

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
    pub humans: Option<Spread>,
    /// Why there is no `candidate`.
    pub candidate_missing: Option<Missing>,
    /// Why there are no `humans`.
    pub humans_missing: Option<Missing>,
    /// How far the candidate is from the humans' median, over how far they are from one another.
    pub ratio: Option<f32>,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    /// From 0 to 1.
    Share,
    Seconds,
    Degrees,
    /// For each minute alive.
    PerMinute,
    MapUnits,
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

impl Unit {
    pub fn show(self, value: f32) -> String {
        self.number(value) + self.suffix()
    }

    pub fn show_range(self, spread: Spread) -> String {
        let (low, high) = (self.number(spread.low), self.number(spread.high));
        if low == high { high + self.suffix() } else { format!("{low} to {high}{}", self.suffix()) }
    }

    fn number(self, value: f32) -> String {
        match self {
            Self::Share => format!("{:.0}", value * 100.0),
            Self::MapUnits => format!("{value:.0}"),
            Self::Seconds if value < 10.0 => format!("{value:.2}"),
            Self::PerMinute => format!("{value:.2}"),
            Self::Seconds | Self::Degrees => format!("{value:.1}"),
        }
    }

    fn suffix(self) -> &'static str {
        match self {
            Self::Share => "%",
            Self::Seconds => " s",
            Self::Degrees => "°",
            Self::PerMinute => " a minute",
            Self::MapUnits => " units",
        }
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
        })
    }
}

/// `demos` holds the human tracks, grouped by demo.
pub(crate) fn compare(candidate: &Conduct, demos: &[Vec<&Conduct>], game: Game) -> Vec<Habit> {
    let humans = demos.concat();
    let everyone = Conduct::pooled(humans.iter().copied().chain([candidate]));
    let habit = |question: Question| {
        let answer = |human: &&Conduct| {
            if question.depends_on_crowd() && human.crowds.is_disjoint(&candidate.crowds) {
                return Err(Missing::Players);
            }
            question.answer(human, game)
        };
        let theirs: Vec<_> = humans.iter().map(answer).collect();
        let own = question.answer(candidate, game);
        let (name, label) = question.names(game);
        let mut habit = Habit::new(name, label, question.topic(), question.unit(), own, &theirs);
        habit.by_range = question.reach().is_some();
        habit.rate(own.ok().and_then(|own| oddness(own, &theirs, question.unit())));
        habit
    };
    let mut habits: Vec<Habit> = Question::all(game, &everyone).into_iter().map(habit).collect();
    habits.push(kill_places(candidate, demos));
    habits.sort_by_key(|habit| habit.topic);
    habits
}

impl Habit {
    fn new(
        name: String,
        label: String,
        topic: Topic,
        unit: Unit,
        own: Result<Answer, Missing>,
        theirs: &[Result<Answer, Missing>],
    ) -> Self {
        let humans = Spread::of(&theirs.iter().flatten().map(|answer| answer.value).collect());
        let lacks = theirs.iter().filter_map(|answer| answer.err());
        Self {
            name,
            label,
            topic,
            unit,
            by_range: false,
            candidate: own.ok().map(|answer| answer.value),
            humans,
            candidate_missing: own.err(),
            humans_missing: lacks.min().filter(|_| humans.is_none()),
            ratio: None,
            unusual: false,
        }
    }

    fn rate(&mut self, ratio: Option<f32>) {
        let pair = self.candidate.zip(self.humans);
        let is_outside = pair.is_some_and(|(own, humans)| own < humans.low || own > humans.high);
        self.ratio = ratio;
        self.unusual = is_outside && ratio.is_some_and(|ratio| ratio >= UNUSUAL_RATIO);
    }
}

/// `None` with fewer than two human tracks, which show no scatter.
fn oddness(own: Answer, theirs: &[Result<Answer, Missing>], unit: Unit) -> Option<f32> {
    let values: Distribution = theirs.iter().flatten().map(|answer| answer.value).collect();
    let errors: Distribution = theirs.iter().flatten().map(|answer| answer.error).collect();
    let others = values.values().len().checked_sub(1).filter(|&others| others > 0)?;
    let median = values.median()?;
    let scatter = values.values().iter().map(|value| (value - median).abs()).sum::<f32>();
    let least = if unit == Unit::Share { LEAST_SHARE_SCATTER } else { 0.01 };
    let scales = [scatter / others as f32, own.error, errors.median()?, LEAST_SCATTER * median];
    // A few tracks understate how much people differ, as Student's t allows for.
    let caution = 1.0 + 1.5 / others as f32;
    Some((own.value - median).abs() / (caution * scales.into_iter().fold(least, f32::max)))
}

/// Compares where kills are made as the yardstick compares `place`.
fn kill_places(candidate: &Conduct, demos: &[Vec<&Conduct>]) -> Habit {
    let distance = |track: &Conduct, left_out: Option<usize>| {
        let others = demos.iter().enumerate().filter(|(demo, _)| Some(*demo) != left_out);
        let pool: Places =
            others.flat_map(|(_, demo)| demo).flat_map(|c| c.kills.clone()).collect();
        if left_out.is_some() && demos.len() < 2 {
            return Err(Missing::SecondDemo);
        }
        if track.kills.len().min(pool.total() as usize) < LEAST_EVENTS {
            return Err(Missing::Cases);
        }
        Ok(Answer { value: Places::from_iter(track.kills.clone()).distance(&pool), error: 0.0 })
    };
    let tracks = demos.iter().enumerate().flat_map(|(i, demo)| demo.iter().map(move |t| (i, t)));
    let theirs: Vec<_> = tracks.map(|(demo, track)| distance(track, Some(demo))).collect();
    let (name, label) =
        ("kill_places".into(), "distance from where people make their kills".into());
    let own = distance(candidate, None);
    let mut habit = Habit::new(name, label, Topic::KillPlaces, Unit::MapUnits, own, &theirs);
    habit.rate(habit.candidate.zip(habit.humans).map(|(own, humans)| own / humans.median.max(1.0)));
    habit
}
