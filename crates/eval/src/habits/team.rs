//! The figures of team play.

use super::answer::{Answer, MIN_SHOTS};
use super::{Missing, Unit};
use crate::behaviour::Behaviour;

#[derive(Clone, Copy, Debug)]
pub(super) enum TeamHabit {
    Together,
    Distance,
    SameItem,
    WeaponsDenied,
    Damage,
    Kills,
}

impl TeamHabit {
    pub const ALL: [Self; 6] = [
        Self::Together,
        Self::Distance,
        Self::SameItem,
        Self::WeaponsDenied,
        Self::Damage,
        Self::Kills,
    ];

    pub fn unit(self) -> Unit {
        match self {
            Self::Together | Self::SameItem | Self::Damage | Self::Kills => Unit::Share,
            Self::Distance => Unit::MapUnits,
            Self::WeaponsDenied => Unit::PerMinute,
        }
    }

    /// The name for scripts, and the label for people.
    pub fn names(self) -> (String, String) {
        let (name, label) = match self {
            Self::Together => ("together", "share of time with a teammate in sight"),
            Self::Distance => ("distance", "distance to the nearest teammate in sight"),
            Self::SameItem => ("same_item", "share of time going for the same item as a teammate"),
            Self::WeaponsDenied => {
                ("weapons_denied", "rate of retaking a weapon that a teammate near by lacks")
            }
            Self::Damage => ("damage", "share of damage dealt to teammates"),
            Self::Kills => ("kills", "share of kills that are teammates"),
        };
        (format!("team.{name}"), label.into())
    }

    pub fn answer(self, behaviour: &Behaviour) -> Result<Answer, Missing> {
        let team = &behaviour.team;
        Ok(match self {
            _ if !team.has_teammates => return Err(Missing::Teams),
            Self::Kills => Answer::share(team.kills.iter().map(|&is_mate| (is_mate, 1.0))),
            Self::Damage if !behaviour.has_damage => return Err(Missing::Damage),
            Self::Damage => Answer::share(team.hits.iter().copied()),
            _ if !behaviour.has_sight => return Err(Missing::Map),
            Self::Together => Answer::share_of_time(team.together),
            Self::Distance => Answer::median(team.distances.iter().copied(), MIN_SHOTS),
            Self::SameItem => Answer::share_of_time(team.same_item),
            Self::WeaponsDenied => Answer::rate(team.weapons_denied, behaviour.alive_s),
        })
    }
}
