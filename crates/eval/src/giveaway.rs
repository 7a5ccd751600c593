//! The ways in which a candidate differs from people, in plain words.

use crate::evaluation::Side;
use crate::titles::title;
use crate::{Comparison, Habit, Interval, Measure, Places, Score, Spread, Summary, Unit};
use fragmime_core::Vec3;
use serde::Serialize;

/// A ratio of the yardstick is telling from here if no human track is as far out.
const NOTABLE_RATIO: f32 = 1.5;
/// And from here in any case.
const GLARING_RATIO: f32 = 2.0;
/// Less standing still than this is not noticed, however rare it is in people.
const NOTABLE_STILL: f32 = 0.05;
const LANDMARK_REACH: f32 = 200.0;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Giveaway {
    /// The name of the measure or habit.
    pub name: String,
    /// How many times farther from people the candidate is than they are from one another.
    pub ratio: f32,
    pub ratio_interval: Option<Interval>,
    pub text: String,
}

/// The worst first.
pub(crate) fn find(
    score: &Score,
    human_still: Spread,
    habits: &[Habit],
    [candidate, humans]: [&Side; 2],
) -> Vec<Giveaway> {
    let is_telling = |row: &Comparison| {
        row.ratio >= GLARING_RATIO || row.ratio > row.highest_human_ratio.max(NOTABLE_RATIO)
    };
    let movement =
        score.measures.iter().filter(|(_, row)| is_telling(row)).map(|(&measure, row)| {
            let text = match measure {
                Measure::Place => about_place(candidate, humans),
                _ => about_motion(measure, row),
            };
            Giveaway {
                name: measure.name().into(),
                ratio: row.ratio,
                ratio_interval: row.ratio_interval,
                text,
            }
        });
    let topics = habits.chunk_by(|a, b| a.topic == b.topic).filter_map(about_topic);
    let mut all: Vec<_> = movement.chain(about_still(score, human_still)).chain(topics).collect();
    all.sort_by(|a, b| b.ratio.total_cmp(&a.ratio));
    all
}

fn about_still(score: &Score, humans: Spread) -> Option<Giveaway> {
    let (still, scale) = (score.still, humans.high.max(NOTABLE_STILL / 2.0));
    let scaled = |it: Interval| Interval { low: it.low / scale, high: it.high / scale };
    (still > NOTABLE_STILL.max(1.5 * humans.high)).then(|| Giveaway {
        name: "still".into(),
        ratio: still / scale,
        ratio_interval: score.still_interval.map(scaled),
        text: format!(
            "It stands about or gets stuck {} of the time; people do {}.",
            Unit::Share.show(still),
            Unit::Share.show_range(humans)
        ),
    })
}

fn about_motion(measure: Measure, row: &Comparison) -> String {
    let (Some(own), Some(theirs)) = (row.candidate, row.humans) else {
        let who = if row.candidate.is_none() { "It never runs" } else { "The people never run" };
        return format!("{who}, so there is no direction of travel to compare the view with.");
    };
    let (unit, shift) = (measure.unit(), own.mean - theirs.mean);
    let [less, more, subject] = match measure {
        Measure::Place | Measure::Speed => ["moves more slowly", "moves faster", "speed"],
        Measure::Turn => ["turns its view less", "turns its view more", "rate of turning"],
        Measure::Slip => [
            "looks away from where it is going less",
            "looks away from where it is going more",
            "angle between view and travel",
        ],
        Measure::Pitch => ["looks higher", "looks lower", "pitch of view"],
        Measure::Climb => ["jumps and drops less", "jumps and drops more", "vertical speed"],
    };
    // The distance is never less than the shift of the mean; the rest of it is shape.
    if shift.abs() >= row.distance / 2.0 {
        let verb = if shift < 0.0 { less } else { more };
        let (own, theirs) = (own.mean, theirs.mean);
        return format!(
            "It {verb} than people do: {own:.0} {unit} on average, against {theirs:.0}."
        );
    }
    let span = |Summary { quantiles: [low, _, middle, _, high], .. }| {
        format!("from {low:.0} to {high:.0} {unit} and typically {middle:.0}")
    };
    format!(
        "Its {subject} varies unlike people's. It is mostly {}; theirs is {}.",
        span(own),
        span(theirs)
    )
}

fn about_place(candidate: &Side, humans: &Side) -> String {
    let [own, theirs] = [candidate, humans].map(|side| side.sample.places());
    let mut text = "It spends its time in other places than people do".to_string();
    for (lead, more, less) in [(": ", &own, &theirs), (", and ", &theirs, &own)] {
        let excess = |at: Vec3| share_around(more, at) - share_around(less, at);
        let spots = more.shares().map(|(at, _)| (excess(at), at));
        if let Some((_, at)) = spots.max_by(|a, b| a.0.total_cmp(&b.0)) {
            let [own, theirs] =
                [&own, &theirs].map(|side| Unit::Share.show(share_around(side, at)));
            text += &format!("{lead}{own} {} against their {theirs}", name_of_place(at, humans));
        }
    }
    text + "."
}

fn share_around(places: &Places, centre: Vec3) -> f32 {
    let near = places.shares().filter(|(at, _)| at.distance(centre) < 1.5 * Places::CUBE);
    near.fold(0.0, |total, (_, share)| total + share)
}

fn name_of_place(at: Vec3, side: &Side) -> String {
    let gaps = side.setting.landmarks.iter().map(|(name, origin)| (origin.distance(at), name));
    let place = format!("({:.0} {:.0} {:.0})", at.x, at.y, at.z);
    match gaps.min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((..LANDMARK_REACH, name)) => format!("near the {} {place}", title(name)),
        _ => format!("around {place}"),
    }
}

/// One give-away for a topic, so that a dozen kinds of item do not crowd out everything else.
fn about_topic(habits: &[Habit]) -> Option<Giveaway> {
    let mut unusual: Vec<_> = (habits.iter().filter(|habit| habit.unusual && !habit.by_range))
        .filter_map(|habit| Some((habit.ratio?, habit, habit.candidate?, habit.humans?)))
        .collect();
    unusual.sort_by(|a, b| b.0.total_cmp(&a.0));
    let sentences = unusual.iter().take(3).map(|&(_, habit, own, humans)| {
        let [less, more] = match habit.unit {
            Unit::Seconds => ["short", "long"],
            Unit::Degrees | Unit::MapUnits => ["small", "large"],
            Unit::Share | Unit::PerMinute | Unit::PerSecond | Unit::Count => ["low", "high"],
        };
        let side = if own > humans.median { more } else { less };
        let (own, humans) = (habit.unit.show(own), habit.unit.show_range(humans));
        format!("Its {} is too {side}: {own}, against people's {humans}.", habit.label)
    });
    let (ratio, worst, ..) = unusual.first()?;
    let text = sentences.collect::<Vec<_>>().join(" ");
    Some(Giveaway {
        name: worst.name.clone(),
        ratio: *ratio,
        ratio_interval: worst.ratio_interval,
        text,
    })
}
