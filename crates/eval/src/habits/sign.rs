//! The figures that somebody who watches a player notices at once.

use super::answer::{Answer, MIN_EVENTS};
use super::{Missing, Topic, Unit};
use crate::behaviour::{Count, Signs};
use crate::pace::Pace;

#[derive(Clone, Copy, Debug)]
pub(super) enum Sign {
    MouseRest,
    KeyValues,
    HeavyInHand,
    QuickRespawn,
    SlowRespawn,
    RespawnSpread,
    FacingWall,
    ViewReversals,
    Pace(Pace),
}

impl Sign {
    pub fn all() -> impl Iterator<Item = Self> {
        let hands = [Self::MouseRest, Self::KeyValues, Self::HeavyInHand];
        let respawns = [Self::QuickRespawn, Self::SlowRespawn, Self::RespawnSpread];
        let gaze = [Self::FacingWall, Self::ViewReversals];
        hands.into_iter().chain(respawns).chain(gaze).chain(Pace::ALL.map(Self::Pace))
    }

    pub fn topic(self) -> Topic {
        match self {
            Self::MouseRest | Self::KeyValues | Self::HeavyInHand => Topic::Hands,
            Self::QuickRespawn | Self::SlowRespawn | Self::RespawnSpread => Topic::Respawn,
            Self::FacingWall | Self::ViewReversals => Topic::Gaze,
            Self::Pace(_) => Topic::Pace,
        }
    }

    pub fn unit(self) -> Unit {
        match self {
            Self::MouseRest | Self::HeavyInHand | Self::FacingWall | Self::Pace(_) => Unit::Share,
            Self::KeyValues => Unit::Count,
            Self::QuickRespawn | Self::SlowRespawn | Self::RespawnSpread => Unit::Seconds,
            Self::ViewReversals => Unit::PerSecond,
        }
    }

    /// The name for scripts, and the label for people.
    pub fn names(self) -> (String, String) {
        let (name, label) = match self {
            Self::MouseRest => ("mouse_rest", "share of time with the mouse at rest"),
            Self::KeyValues => ("key_values", "number of distinct values of the movement keys"),
            Self::HeavyInHand => ("heavy_in_hand", "share of time with a heavy weapon in hand"),
            Self::QuickRespawn => ("respawn.quick", "delay before a quick respawn"),
            Self::SlowRespawn => ("respawn.slow", "delay before a slow respawn"),
            Self::RespawnSpread => ("respawn.spread", "gap between quick and slow respawns"),
            Self::FacingWall => ("facing_wall", "share of time staring at a near wall"),
            Self::ViewReversals => {
                ("view_reversals", "rate of looking to and fro, with nobody in view")
            }
            Self::Pace(Pace::Standing) => ("pace.standing", "share of time standing"),
            Self::Pace(Pace::Walking) => ("pace.walking", "share of time at a walk"),
            Self::Pace(Pace::Running) => ("pace.running", "share of time at a run"),
            Self::Pace(Pace::Faster) => ("pace.faster", "share of time faster than a run"),
        };
        (name.into(), label.into())
    }

    pub fn answer(self, signs: &Signs) -> Result<Answer, Missing> {
        let respawn = |figure: fn([f32; 5]) -> f32| {
            Answer::of_quantiles(signs.respawns_s.iter().copied(), MIN_EVENTS, figure)
        };
        Ok(match self {
            Self::MouseRest => Answer::share_of_time(signs.mouse_rest),
            Self::HeavyInHand => Answer::share_of_time(signs.heavy_in_hand),
            Self::FacingWall => Answer::share_of_time(signs.facing_wall),
            Self::Pace(pace) => Answer::share_of_time(signs.paces[pace as usize]),
            Self::KeyValues if signs.key_values.is_empty() => return Err(Missing::Commands),
            Self::KeyValues => {
                Answer::median(signs.key_values.values().map(|it| it.len() as f32), 1)
            }
            Self::QuickRespawn => respawn(|[quick, ..]| quick),
            Self::SlowRespawn => respawn(|[.., slow]| slow),
            Self::RespawnSpread => respawn(|[quick, .., slow]| slow - quick),
            Self::ViewReversals => {
                let Count { held, moments } = signs.view_reversals;
                Answer::rate(held, moments as f32 / Count::MOMENTS_A_SECOND).scaled(1.0 / 60.0)
            }
        })
    }
}
