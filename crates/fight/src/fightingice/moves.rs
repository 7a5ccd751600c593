//! FightingICE's 56 actions, as the nearest that our game has.

use crate::Action;
use crate::utility::action_name;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Move {
    /// With right meaning forward.
    Chosen(Action),
    /// On the ground, with no say.
    Landing,
    /// In the air after whatever came before.
    Flying,
    Struck,
    Down,
}

impl TryFrom<String> for Move {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Ok(Self::Chosen(match name.as_str() {
            "LANDING" | "THROW_HIT" => return Ok(Self::Landing),
            "AIR" | "AIR_GUARD" | "AIR_GUARD_RECOV" => return Ok(Self::Flying),
            "STAND_RECOV" | "CROUCH_RECOV" | "AIR_RECOV" | "THROW_SUFFER" => {
                return Ok(Self::Struck);
            }
            "CHANGE_DOWN" | "DOWN" => return Ok(Self::Down),
            "NEUTRAL" | "STAND" => Action::Stand,
            "CROUCH" => Action::Crouch,
            "FORWARD_WALK" => Action::WalkRight,
            "BACK_STEP" => Action::WalkLeft,
            "DASH" => Action::DashRight,
            "JUMP" => Action::JumpNeutral,
            "FOR_JUMP" => Action::JumpRight,
            "BACK_JUMP" => Action::JumpLeft,
            "STAND_GUARD" | "STAND_GUARD_RECOV" => Action::StandBlock,
            "CROUCH_GUARD" | "CROUCH_GUARD_RECOV" => Action::CrouchBlock,
            "RISE" => Action::TechNeutral,
            "THROW_A" | "THROW_B" | "STAND_A" | "STAND_B" | "STAND_FA" => Action::Attack,
            "STAND_F_D_DFA" | "STAND_F_D_DFB" => Action::Dp,
            other if other.starts_with("CROUCH_") => Action::LowAttack,
            other if other.starts_with("AIR_") => Action::AirAttack,
            // The heavy kick, the leaps and the fireballs: all slow and far-reaching.
            other if other.starts_with("STAND_") => Action::Overhead,
            other => return Err(format!("FightingICE has no action {other:.40}")),
        }))
    }
}

impl Move {
    pub fn is_attack(self) -> bool {
        matches!(self, Self::Chosen(action) if action.is_attack())
    }

    /// What a table calls it, if it is the player's own choice.
    pub fn table_name(self) -> Option<&'static str> {
        match self {
            Self::Chosen(action) if !action.is_tech() => Some(action_name(action)),
            _ => None,
        }
    }
}
