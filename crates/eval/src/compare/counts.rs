//! The sums that every figure is a ratio of.

use crate::behaviour::Reach;
use fragmime_core::WeaponId;
use std::collections::BTreeMap;

/// A landmark or a spawn point, by its place in a map's [`MapPlaces`](super::places::MapPlaces).
pub(super) type Spot = usize;

/// Where a weapon, range or item is `None`, all count. Items go by their short names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Count {
    /// In the match, alive or dead.
    Minutes,
    /// Those of recordings that say who hurt whom.
    MinutesWithDamage,
    DamageDealt,
    DamageTaken,
    DamageToSelf,
    Kills(Option<WeaponId>),
    Deaths,
    Suicides,
    Fights(Circumstance),
    FightsWon(Circumstance),
    /// Those whose first hit is known.
    FightsWithOpening,

    FiringSeconds(Option<WeaponId>, Option<Reach>),
    /// Those of which it is known whether they hit.
    Shots(WeaponId, Option<Reach>),
    Hits(WeaponId, Option<Reach>),

    Armours,
    Pickups(&'static str),
    /// Pickups for which it is known how long the item had been back.
    TimedPickups(Option<&'static str>),
    WaitSeconds(&'static str),
    PickupsOnTime,
    /// Of a landmark's item, by anybody.
    Takings(Spot),
    OwnTakings(Spot),
    StackSamples,
    Stack,

    Spawns(Option<Spot>),
    EarlyDeaths(Option<Spot>),
    EarlyPickups(Option<Spot>, &'static str),
    /// From a spawn point to a landmark.
    Headings(Spot, Spot),
    Respawns,
    RespawnSeconds,

    Steps,
    Speed,
    Turn,
    /// By the place in `Pace::ALL`.
    MomentsAtPace(usize),
    Moments,
    Jumps,
    Positions(Option<Spot>),
}

/// How a fight began, or where it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Circumstance {
    Any,
    Above,
    Level,
    Below,
    Stronger,
    Weaker,
    HitFirst,
    Near(Spot),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Counts(BTreeMap<Count, f64>);

impl Counts {
    pub fn add(&mut self, count: Count, amount: impl Into<f64>) {
        *self.0.entry(count).or_default() += amount.into();
    }

    pub fn add_all(&mut self, other: &Self, weight: f64) {
        other.0.iter().for_each(|(&count, amount)| self.add(count, amount * weight));
    }

    pub fn add_fight(&mut self, circumstance: Circumstance, is_won: bool) {
        self.add(Count::Fights(circumstance), 1);
        self.add(Count::FightsWon(circumstance), is_won);
    }

    pub fn get(&self, count: Count) -> f64 {
        self.0.get(&count).copied().unwrap_or(0.0)
    }
}
