//! What is kept of one player in one match, and figures over several.

use crate::travel::Travel;
use fragmime_core::{Recording, Tally};
use fragmime_eval::{Distribution, Measure, Sample};
use fragmime_world::World;

#[derive(Clone)]
pub struct Figures {
    pub name: String,
    pub sample: Sample,
    pub tally: Tally,
    pub travel: Travel,
    /// Of the match.
    pub minutes: f32,
}

impl Figures {
    /// One for each player who can be followed.
    pub fn all(recording: &Recording, world: &World) -> Vec<Self> {
        let of = |id| Self {
            name: recording.player(id).name.clone(),
            sample: Sample::of(recording, id),
            tally: recording.tally(id),
            travel: Travel::of(recording, id, world),
            minutes: recording.match_ms.len() as f32 / 60_000.0,
        };
        recording.followed().into_iter().map(of).collect()
    }

    pub fn samples(players: &[Self]) -> Vec<Sample> {
        players.iter().map(|player| player.sample.clone()).collect()
    }
}

fn pooled(players: &[Figures]) -> Sample {
    Sample::pooled(players.iter().map(|player| &player.sample))
}

pub fn speed(players: &[Figures]) -> f32 {
    pooled(players).values(Measure::Speed).mean().unwrap_or(f32::NAN)
}

/// In percent.
pub fn still(players: &[Figures]) -> f32 {
    100.0 * pooled(players).still()
}

pub fn kills(players: &[Figures]) -> f32 {
    total(players, |player| player.tally.kills as f32)
}

/// In percent; not a number if the weapon was never fired.
pub fn accuracy(players: &[Figures], weapon: &str) -> f32 {
    let hits = total(players, |player| *player.tally.hits.get(weapon).unwrap_or(&0) as f32);
    100.0 * hits / total(players, |player| *player.tally.shots.get(weapon).unwrap_or(&0) as f32)
}

pub fn total<T>(cases: &[T], figure: impl Fn(&T) -> f32) -> f32 {
    cases.iter().map(figure).fold(0.0, |sum, value| sum + value)
}

pub fn least<T>(cases: &[T], figure: impl Fn(&T) -> f32) -> f32 {
    cases.iter().map(figure).fold(f32::NAN, f32::min)
}

pub fn most<T>(cases: &[T], figure: impl Fn(&T) -> f32) -> f32 {
    cases.iter().map(figure).fold(f32::NAN, f32::max)
}

/// Over the cases that have the figure.
pub fn median<T>(cases: &[T], figure: impl Fn(&T) -> f32) -> f32 {
    let values: Distribution = cases.iter().map(figure).filter(|value| !value.is_nan()).collect();
    values.median().unwrap_or(f32::NAN)
}
