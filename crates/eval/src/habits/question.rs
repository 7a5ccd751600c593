//! The figures that are asked of every track, and how each is worked out.

use super::answer::{Answer, MIN_EVENTS, MIN_SHOTS};
use super::sign::Sign;
use super::team::TeamHabit;
use super::{Missing, Topic, Unit};
use crate::behaviour::{Behaviour, Reach, Shot};
use crate::titles::title;
use fragmime_core::{Game, WeaponId};

/// A match has few of the slowest items.
const MIN_WAITS: usize = 3;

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
    Wait(&'static str),
    FirstTaking(&'static str),
    FireRate(WeaponId),
    Sign(Sign),
    Team(TeamHabit),
}

impl Question {
    /// Leaves out the weapons and items that nobody used.
    pub fn all(game: Game, everyone: &Behaviour) -> Vec<Self> {
        let mut questions =
            vec![Self::Reaction, Self::BlindFire, Self::Lifetime, Self::Kills, Self::Suicides];
        for weapon in game.weapon_ids() {
            if everyone.shots.iter().any(|shot| shot.weapon == weapon) {
                questions.extend([Self::Aim(weapon), Self::FireRate(weapon)]);
                for reach in [None].into_iter().chain(Reach::ALL.map(Some)) {
                    questions.extend([Self::Use(weapon, reach), Self::Accuracy(weapon, reach)]);
                }
            }
        }
        questions.extend(everyone.pickups.keys().map(|item| Self::Pickups(item)));
        questions.push(Self::ArmourWait);
        questions.extend(everyone.timing.waits_s.keys().map(|item| Self::Wait(item)));
        questions
            .extend(everyone.timing.first_takings_s.keys().map(|item| Self::FirstTaking(item)));
        questions.extend(Sign::all().map(Self::Sign));
        if everyone.team.has_teammates {
            questions.extend(TeamHabit::ALL.map(Self::Team));
        }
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
            Self::ArmourWait | Self::Wait(_) | Self::FirstTaking(_) => Topic::Timing,
            Self::FireRate(_) => Topic::FireRate,
            Self::Sign(sign) => sign.topic(),
            Self::Team(_) => Topic::Team,
        }
    }

    pub fn unit(self) -> Unit {
        match self {
            Self::Use(..) | Self::Accuracy(..) | Self::BlindFire => Unit::Share,
            Self::Aim(_) => Unit::Degrees,
            Self::Reaction | Self::Lifetime | Self::ArmourWait => Unit::Seconds,
            Self::Wait(_) | Self::FirstTaking(_) => Unit::Seconds,
            Self::Kills | Self::Suicides | Self::Pickups(_) | Self::FireRate(_) => Unit::PerMinute,
            Self::Sign(sign) => sign.unit(),
            Self::Team(habit) => habit.unit(),
        }
    }

    /// More players mean more fights, and fewer items for each.
    pub fn depends_on_crowd(self) -> bool {
        matches!(self, Self::Lifetime | Self::Kills | Self::Pickups(_))
            || matches!(self.topic(), Topic::Timing | Topic::Team)
    }

    /// However well a few people agree, others are taken to differ by this much.
    pub fn min_scatter(self) -> f32 {
        match (self, self.unit()) {
            (Self::Sign(Sign::FacingWall), _) => 0.002,
            (Self::Wait(_) | Self::FirstTaking(_), _) => 0.5,
            (Self::FireRate(_), _) => 0.5,
            (_, Unit::Share) => 0.02,
            _ => 0.01,
        }
    }

    pub fn reach(self) -> Option<Reach> {
        match self {
            Self::Use(_, reach) | Self::Accuracy(_, reach) => reach,
            _ => None,
        }
    }

    /// The name for scripts, and the label for people.
    pub fn names(self, game: Game) -> (String, String) {
        let plain = |name: &str, label: &str| (name.to_owned(), label.to_owned());
        let of = |family: &str, short_name: &str, label: &str| {
            (format!("{family}.{short_name}"), label.replace("{}", title(short_name)))
        };
        let gun = |weapon| game.weapon(weapon).name;
        let (key, label) = match self {
            Self::Use(w, _) => of("use", gun(w), "{} share of firing"),
            Self::Accuracy(w, _) => of("accuracy", gun(w), "{} accuracy"),
            Self::Aim(w) => of("aim", gun(w), "{} angle of aim from the opponent"),
            Self::FireRate(w) => of("shots", gun(w), "{} rate of fire"),
            Self::BlindFire => plain("blind_fire", "firing with no opponent in view"),
            Self::Reaction => plain("reaction", "time from first sight to first shot"),
            Self::Lifetime => plain("lifetime", "time alive for each death"),
            Self::Kills => plain("kills", "rate of kills"),
            Self::Suicides => plain("suicides", "rate of suicides"),
            Self::Pickups(item) => of("pickups", item, "{} pickup rate"),
            Self::ArmourWait => plain("armour_wait", "delay in taking returned armour"),
            Self::Wait(item) => of("wait", item, "delay in taking the returned {}"),
            Self::FirstTaking(item) => of("first", item, "time to the match's first {}"),
            Self::Sign(sign) => sign.names(),
            Self::Team(habit) => habit.names(),
        };
        match self.reach() {
            Some(reach) => {
                (format!("{key}.{}", reach.name()), format!("{label} {}", reach.phrase()))
            }
            None => (key, label),
        }
    }

    /// It may rest on too few cases.
    pub fn answer(self, behaviour: &Behaviour, game: Game) -> Result<Answer, Missing> {
        self.check_sources(behaviour)?;
        let (reach, timing) = (self.reach(), &behaviour.timing);
        let shots = behaviour.shots.iter().filter(|shot| reach.is_none() || shot.reach == reach);
        let of = |weapon| shots.clone().filter(move |shot| shot.weapon == weapon);
        // By time, or a beam's ten cells a second would drown every other weapon.
        let firing_ms = |shot: &Shot| game.weapon(shot.weapon).refire_ms as f32;
        let rate = |count: usize| Answer::rate(count as u32, behaviour.alive_s);
        let median = |values: Option<&Vec<f32>>, min_cases| {
            Answer::median(values.into_iter().flatten().copied(), min_cases)
        };
        Ok(match self {
            Self::Use(weapon, _) => {
                Answer::share(shots.map(|s| (s.weapon == weapon, firing_ms(s))))
            }
            Self::Accuracy(weapon, _) => {
                Answer::share(of(weapon).filter_map(|s| Some((s.hurt_opponent?, 1.0))))
            }
            Self::Aim(weapon) => {
                Answer::median(of(weapon).filter_map(|s| s.degrees_off), MIN_SHOTS)
            }
            Self::BlindFire => {
                Answer::share(shots.filter_map(|s| Some((s.reach? == Reach::Unseen, firing_ms(s)))))
            }
            Self::Reaction => median(Some(&behaviour.reactions_s), MIN_EVENTS),
            Self::Lifetime => Answer::lifetime(behaviour.lives_s.len(), behaviour.alive_s),
            Self::Kills => rate(behaviour.kills.len()),
            Self::Suicides => rate(behaviour.suicides as usize),
            Self::Pickups(item) => rate(behaviour.pickups.get(item).map_or(0, |&it| it as usize)),
            Self::FireRate(weapon) => rate(of(weapon).count()),
            Self::ArmourWait => median(Some(&timing.armour_waits_s), MIN_EVENTS),
            Self::Wait(item) => median(timing.waits_s.get(item), MIN_WAITS),
            Self::FirstTaking(item) => median(timing.first_takings_s.get(item), 1),
            Self::Sign(sign) => sign.answer(&behaviour.signs)?,
            Self::Team(habit) => habit.answer(behaviour)?,
        })
    }

    fn check_sources(self, behaviour: &Behaviour) -> Result<(), Missing> {
        let needs_sight = matches!(self, Self::Aim(_) | Self::BlindFire | Self::Reaction)
            || matches!(self, Self::Sign(Sign::FacingWall | Sign::ViewReversals));
        if matches!(self, Self::Accuracy(..)) && !behaviour.has_damage {
            Err(Missing::Damage)
        } else if (needs_sight || self.reach().is_some()) && !behaviour.has_sight {
            Err(Missing::Map)
        } else {
            Ok(())
        }
    }
}
