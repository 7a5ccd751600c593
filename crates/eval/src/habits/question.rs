//! The figures that are asked of every track, and how each is worked out.

use super::{Missing, Topic, Unit};
use crate::Distribution;
use crate::conduct::{Conduct, Reach, Shot};
use fragmime_core::{Game, WeaponId};

const LEAST_SHOTS: usize = 15;
pub(super) const LEAST_EVENTS: usize = 5;
const LEAST_ALIVE_S: f32 = 30.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Question {
    Use(WeaponId, Option<Reach>),
    Accuracy(WeaponId, Option<Reach>),
    Aim(WeaponId),
    BlindFire,
    Reaction,
    Lifetime,
    Kills,
    Suicides,
    Pickups(&'static str),
    ArmourWait,
}

/// A figure, and roughly how much chance alone moves it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Answer {
    pub value: f32,
    pub error: f32,
}

impl Question {
    /// Leaves out the weapons and items that nobody used.
    pub fn all(game: Game, everyone: &Conduct) -> Vec<Self> {
        let mut questions =
            vec![Self::Reaction, Self::BlindFire, Self::Lifetime, Self::Kills, Self::Suicides];
        for weapon in game.weapon_ids() {
            if everyone.shots.iter().any(|shot| shot.weapon == weapon) {
                questions.push(Self::Aim(weapon));
                for reach in [None].into_iter().chain(Reach::ALL.map(Some)) {
                    questions.extend([Self::Use(weapon, reach), Self::Accuracy(weapon, reach)]);
                }
            }
        }
        questions.extend(everyone.pickups.keys().map(|item| Self::Pickups(item)));
        questions.push(Self::ArmourWait);
        questions
    }

    pub fn topic(self) -> Topic {
        match self {
            Self::Use(..) => Topic::WeaponUse,
            Self::Accuracy(..) => Topic::Accuracy,
            Self::Aim(_) => Topic::Aim,
            Self::BlindFire | Self::Reaction => Topic::Trigger,
            Self::Lifetime | Self::Kills | Self::Suicides => Topic::Survival,
            Self::Pickups(_) => Topic::Pickups,
            Self::ArmourWait => Topic::Timing,
        }
    }

    pub fn unit(self) -> Unit {
        match self {
            Self::Use(..) | Self::Accuracy(..) | Self::BlindFire => Unit::Share,
            Self::Aim(_) => Unit::Degrees,
            Self::Reaction | Self::Lifetime | Self::ArmourWait => Unit::Seconds,
            Self::Kills | Self::Suicides | Self::Pickups(_) => Unit::PerMinute,
        }
    }

    /// More players mean more fights, and fewer items for each.
    pub fn depends_on_crowd(self) -> bool {
        matches!(self, Self::Lifetime | Self::Kills | Self::Pickups(_) | Self::ArmourWait)
    }

    pub fn reach(self) -> Option<Reach> {
        match self {
            Self::Use(_, reach) | Self::Accuracy(_, reach) => reach,
            _ => None,
        }
    }

    /// The name for scripts, and the label for people.
    pub fn names(self, game: Game) -> (String, String) {
        let gun = |weapon| game.weapon(weapon).name;
        let (key, label) = match self {
            Self::Use(w, _) => (format!("use.{}", gun(w)), format!("{} share of firing", gun(w))),
            Self::Accuracy(w, _) => {
                (format!("accuracy.{}", gun(w)), format!("{} accuracy", gun(w)))
            }
            Self::Aim(w) => {
                (format!("aim.{}", gun(w)), format!("{} angle of aim from the opponent", gun(w)))
            }
            Self::BlindFire => ("blind_fire".into(), "firing with no opponent in view".into()),
            Self::Reaction => ("reaction".into(), "time from first sight to first shot".into()),
            Self::Lifetime => ("lifetime".into(), "time alive for each death".into()),
            Self::Kills => ("kills".into(), "rate of kills".into()),
            Self::Suicides => ("suicides".into(), "rate of suicides".into()),
            Self::Pickups(item) => (format!("pickups.{item}"), format!("{item} pickup rate")),
            Self::ArmourWait => ("armour_wait".into(), "delay in taking returned armour".into()),
        };
        match self.reach() {
            Some(reach) => {
                (format!("{key}.{}", reach.name()), format!("{label} {}", reach.phrase()))
            }
            None => (key, label),
        }
    }

    pub fn answer(self, conduct: &Conduct, game: Game) -> Result<Answer, Missing> {
        self.check_sources(conduct)?;
        let reach = self.reach();
        let shots = conduct.shots.iter().filter(|shot| reach.is_none() || shot.reach == reach);
        let of = |weapon| shots.clone().filter(move |shot| shot.weapon == weapon);
        // By time, or a beam's ten cells a second would drown every other weapon.
        let firing_ms = |shot: &Shot| game.weapon(shot.weapon).refire_ms as f32;
        match self {
            Self::Use(weapon, _) => share(shots.map(|s| (s.weapon == weapon, firing_ms(s)))),
            Self::Accuracy(weapon, _) => {
                share(of(weapon).filter_map(|s| Some((s.hurt_opponent?, 1.0))))
            }
            Self::Aim(weapon) => median(of(weapon).filter_map(|s| s.degrees_off), LEAST_SHOTS),
            Self::BlindFire => {
                share(shots.filter_map(|s| Some((s.reach? == Reach::Unseen, firing_ms(s)))))
            }
            Self::Reaction => median(conduct.reactions_s.iter().copied(), LEAST_EVENTS),
            Self::Lifetime => lifetime(conduct),
            Self::Kills => rate(conduct.kills.len() as u32, conduct),
            Self::Suicides => rate(conduct.suicides, conduct),
            Self::Pickups(item) => rate(conduct.pickups.get(item).copied().unwrap_or(0), conduct),
            Self::ArmourWait => median(conduct.armour_waits_s.iter().copied(), LEAST_EVENTS),
        }
    }

    fn check_sources(self, conduct: &Conduct) -> Result<(), Missing> {
        let needs_sight = matches!(self, Self::Aim(_) | Self::BlindFire | Self::Reaction);
        if matches!(self, Self::Accuracy(..)) && !conduct.has_damage {
            Err(Missing::Damage)
        } else if (needs_sight || self.reach().is_some()) && !conduct.has_sight {
            Err(Missing::Map)
        } else {
            Ok(())
        }
    }
}

/// The weighted share of the cases that hold.
fn share(cases: impl Iterator<Item = (bool, f32)>) -> Result<Answer, Missing> {
    let (mut count, mut held, mut total) = (0, 0.0, 0.0);
    for (holds, weight) in cases {
        count += 1;
        total += weight;
        held += if holds { weight } else { 0.0 };
    }
    let value = held / total;
    let error = ((value * (1.0 - value)).max(0.05) / count as f32).sqrt();
    (count >= LEAST_SHOTS).then_some(Answer { value, error }).ok_or(Missing::Cases)
}

fn median(values: impl Iterator<Item = f32>, least: usize) -> Result<Answer, Missing> {
    let values: Distribution = values.collect();
    let count = values.values().len();
    let summary = values.summary().filter(|_| count >= least).ok_or(Missing::Cases)?;
    let [_, lower, value, upper, _] = summary.quantiles;
    Ok(Answer { value, error: (upper - lower) / (count as f32).sqrt() })
}

/// For each minute alive.
fn rate(count: u32, conduct: &Conduct) -> Result<Answer, Missing> {
    let (count, minutes) = (count as f32, conduct.alive_s / 60.0);
    let answer = Answer { value: count / minutes, error: count.max(1.0).sqrt() / minutes };
    (conduct.alive_s >= LEAST_ALIVE_S).then_some(answer).ok_or(Missing::Cases)
}

/// A player who never died lived at least this long, and leaving them out would hide the best.
fn lifetime(conduct: &Conduct) -> Result<Answer, Missing> {
    let deaths = conduct.lives_s.len().max(1) as f32;
    let value = conduct.alive_s / deaths;
    let answer = Answer { value, error: value / deaths.sqrt() };
    (conduct.alive_s >= LEAST_ALIVE_S).then_some(answer).ok_or(Missing::Cases)
}
